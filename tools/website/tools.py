"""What the builder fetches and runs: Pyodide from npm, NumPy from PyPI, KaTeX under Node."""

import base64
import json
import locale
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VENDOR = ROOT / "adaboost_teach" / "lecturer" / "pages" / "vendor"
# These three must suit each other: the wheel is built for this Pyodide's Python and platform.
PYODIDE = "314.0.8"
NUMPY = "2.6.0"
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
CACHE = HERE / ".python_cache" / f"{PYODIDE}-{NUMPY}"


class CannotBuild(Exception):
    """The site cannot be built. The message tells the lecturer why."""


class Formula(NamedTuple):
    tex: str
    has_own_line: bool


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise CannotBuild(
            f"It needs Node.js and npm, and {name} is not on PATH. "
            "Install Node.js 20 or later from nodejs.org, and run this again."
        )
    return path


def _run(*line: str | Path, given: str = "") -> bytes:
    done = subprocess.run(line, input=given.encode(), capture_output=True)
    if done.returncode:
        raise CannotBuild(f"{Path(line[0]).name} failed:\n{_readable(done.stderr)[-2000:]}")
    return done.stdout


def _readable(message: bytes) -> str:
    """Node writes UTF-8. On Windows, pip and cmd write the system's encoding, such as GBK."""
    try:
        return message.decode()
    except UnicodeDecodeError:
        return message.decode(locale.getencoding(), "replace")


def python_for_the_page() -> tuple[Path, Path]:
    """Pyodide's folder and NumPy's wheel. They are fetched once."""
    if not CACHE.exists():
        # An interrupted download leaves no cache. A temporary folder would not serve: on
        # Windows, only its owner could read what came from it.
        draft = CACHE.with_name(secrets.token_hex(4))
        draft.mkdir(parents=True)
        try:
            install = ["install", "--ignore-scripts", "--no-audit", f"pyodide@{PYODIDE}"]
            _run(program("npm"), *install, "--prefix", draft)
            wheel = ["--no-deps", "--only-binary=:all:", *PLATFORM, f"numpy=={NUMPY}"]
            _run(sys.executable, "-m", "pip", "download", "-d", draft, *wheel)
            if not CACHE.exists():  # another build may have fetched them meanwhile
                draft.rename(CACHE)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return CACHE / "node_modules" / "pyodide", next(CACHE.glob("numpy-*.whl"))


def bytecode(packages: bytes) -> dict[str, bytes]:
    """The bytecode of each module that a page imports, by the name of its source."""
    pyodide, _wheel = python_for_the_page()
    with TemporaryDirectory() as scratch:
        archive = Path(scratch, "packages.zip")
        archive.write_bytes(packages)
        result = Path(scratch, "bytecode.json")
        _run(program("node"), HERE / "bytecode.mjs", pyodide, archive, result)
        compiled = json.loads(result.read_bytes())
    return {name: base64.b64decode(code) for name, code in compiled.items()}


def typeset(pages: list[list[Formula]]) -> list[list[str]]:
    """Each page's formulas as HTML."""
    return list(
        json.loads(_run(program("node"), HERE / "typeset.cjs", given=json.dumps(pages)))
    )
