"""What a reader can take home: each notebook, its files, and all of it with the package."""

import nbformat
from nbformat import NotebookNode

from adaboost_teach.words.language import speaking
from adaboost_teach.words.markup import for_a_script

from .alone import NO_ADDRESS, linked_to_site, with_first_cells
from .links import edition_of
from .python_bundle import as_zip
from .tools import ROOT
from .wheel import WHEEL, package_files, wheel


def downloads(
    notebooks: dict[str, NotebookNode], their_files: dict[str, bytes], address: str | None
) -> dict[str, bytes]:
    address = address or NO_ADDRESS
    published = {*notebooks, *their_files}
    whole = {}
    light = {}  # for the zip, and for a site that is opened as a folder: their links stay
    for name, notebook in notebooks.items():
        with speaking(edition_of(name)):
            alone = with_first_cells(notebook, name, their_files, address)
        whole[name] = nbformat.writes(linked_to_site(alone, name, published, address)).encode()
        light[name] = _less_pictures(alone)
    scripts = {f"{name}.js": _as_script(content) for name, content in light.items()}
    home = _package() | _inside("notebooks", their_files | light)
    archive = as_zip(_inside("adaboost-course", home))
    singly = _inside("notebooks", their_files | whole | scripts)
    return singly | {"adaboost-course.zip": archive, WHEEL: wheel()}


def _inside(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _package() -> dict[str, bytes]:
    beside = (
        "run.py",
        "pyproject.toml",
        "requirements.txt",
        "README.md",
        "hatch_build.py",
        "tools/install_with_uv.py",
    )
    return package_files() | {name: (ROOT / name).read_bytes() for name in beside}


def _less_pictures(notebook: NotebookNode) -> bytes:
    """The notebook less its pictures. They are most of its size, and a run draws them again."""
    notebook = nbformat.from_dict(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("image/png", None)
    return str(nbformat.writes(notebook)).encode()


def _as_script(notebook: bytes) -> bytes:
    """A page that is opened from a folder can save only what a script has handed to it."""
    packed = for_a_script(notebook)
    return f'notebookData(document.currentScript, "{packed}");\n'.encode()
