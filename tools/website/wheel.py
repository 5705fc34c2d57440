"""The package alone, as a wheel that a notebook installs into somebody else's Jupyter."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

import adaboost_teach as ab

from .tools import ROOT

WHEEL = f"adaboost_teach-{ab.__version__}-py3-none-any.whl"
# By their endings, so that a class list or a notebook that was left in the package stays home.
OUR_KINDS = {
    ".py",
    ".typed",
    ".js",
    ".css",
    ".html",
    ".json",
    ".po",
    ".mo",
    ".woff2",
    ".LICENSE",
}
# The host has its own Jupyter, and a student makes no decks and no homework.
NOT_FOR_A_LESSON = ("jupyterlab", "nbclient", "nbconvert", "nbformat", "jinja2")


def package_files() -> dict[str, bytes]:
    paths = sorted((ROOT / "adaboost_teach").rglob("*"))
    names = [path.relative_to(ROOT).as_posix() for path in paths if path.suffix in OUR_KINDS]
    return {name: (ROOT / name).read_bytes() for name in names if "/." not in name}


def wheel() -> bytes:
    """The same source always gives the same bytes."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    # With no lowest versions, pip is content with those that the host has.
    libraries = [Requirement(library).name for library in project["dependencies"]]
    project["dependencies"] = [
        name for name in libraries if not name.startswith(NOT_FOR_A_LESSON)
    ]
    for unwanted in ("readme", "optional-dependencies", "scripts"):  # the script copies lessons
        del project[unwanted]
    del settings["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]  # only for -e
    with TemporaryDirectory() as scratch:
        for name, content in package_files().items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        (built,) = WheelBuilder(scratch, config=settings).build(versions=["standard"])
        return Path(built).read_bytes()
