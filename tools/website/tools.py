"""What the builder fetches and runs: Pyodide from npm, NumPy from PyPI, KaTeX under Node."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VENDOR = ROOT / "adaboost_teach" / "lecturer" / "pages" / "vendor"
# These three must suit each other: the wheel is built for this Pyodide's Python and platform.
PYODIDE, NUMPY = "314.0.8", "2.6.0"
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
CACHE = HERE / ".python_cache" / f"{PYODIDE}-{NUMPY}"


class CannotBuild(Exception):
    """With a message for the lecturer."""


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise CannotBuild(
            f"It needs Node.js and npm, and {name} is not on PATH. "
            "Install Node.js 20 or later from nodejs.org, and run this again."
        )
    return path


def run(*line: str | Path, given: str = "") -> str:
    done = subprocess.run(line, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CannotBuild(f"{Path(line[0]).name} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def python_for_the_page() -> tuple[Path, Path]:
    """Pyodide's folder and NumPy's wheel. They are fetched once."""
    if not CACHE.exists():
        CACHE.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE.parent) as beside:
            draft = Path(beside, "whole")  # an interrupted download leaves no cache
            run(
                program("npm"),
                "install",
                "--ignore-scripts",
                "--no-audit",
                "--prefix",
                draft,
                f"pyodide@{PYODIDE}",
            )
            wheel = ["--no-deps", "--only-binary=:all:", *PLATFORM, f"numpy=={NUMPY}"]
            run(sys.executable, "-m", "pip", "download", "-d", draft, *wheel)
            draft.rename(CACHE)
    return CACHE / "node_modules" / "pyodide", next(CACHE.glob("numpy-*.whl"))


def typeset(pages: list[list[tuple[str, bool]]]) -> list[list[str]]:
    """A page's formulas are each its TeX, and whether it has a line to itself."""
    return list(json.loads(run(program("node"), HERE / "typeset.cjs", given=json.dumps(pages))))
