"""What one build keeps for the next. It lies beside the builder, and never in the site."""

import hashlib
import json
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, TypeVar

from jupyter_client.kernelspec import KernelSpecManager

from adaboost_teach.jupyter.files import PACKAGE

from .tools import HERE, ROOT

FOLDER = HERE / ".builds_cache"
MOST_BYTES = 300_000_000  # this course needs about a third

Value = TypeVar("Value")


class Kept:
    """Each name holds one value, which only the key that it was stored with gives back."""

    def __init__(self, afresh: bool = False) -> None:
        self.afresh = afresh
        self.tools = _tools()

    def get(self, name: str, key: str = "") -> Any:
        """The value, or None if it is missing, out of date or damaged."""
        path = FOLDER / digest(name)
        with suppress(OSError):
            seal, _newline, content = path.read_bytes().partition(b"\n")
            if seal == self._seal(key, content) and not self.afresh:
                path.touch()  # `trim` goes by this
                return pickle.loads(content)
        return None

    def put(self, name: str, value: object, key: str = "") -> None:
        content = pickle.dumps(value)
        with suppress(OSError):  # then the next build only takes longer
            FOLDER.mkdir(mode=0o700, exist_ok=True)  # a run has the outputs of hidden cells
            (FOLDER / digest(name)).write_bytes(self._seal(key, content) + b"\n" + content)

    def or_made(self, name: str, make: Callable[[], Value], key: str = "") -> Value:
        value: Value | None = self.get(name, key)
        if value is None:
            value = make()
            self.put(name, value, key)
        return value

    def _seal(self, key: str, content: bytes) -> bytes:
        return hashlib.sha256(f"{self.tools} {key} ".encode() + content).hexdigest().encode()


def trim() -> None:
    """Delete what has gone unused for longest, until the rest fits."""
    room = MOST_BYTES
    with suppress(OSError):
        for path in sorted(FOLDER.iterdir(), key=lambda path: -path.stat().st_mtime):
            room -= max(path.stat().st_size, 4096)  # a disk gives no file less
            if room < 0:
                path.unlink()


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _paths_in(folder: Path) -> Iterator[Path]:
    """Its files and folders, less Python's bytecode and those that begin with a dot."""
    for path in folder.glob("*"):
        if path.name != "__pycache__" and not path.name.startswith("."):
            yield path
            yield from _paths_in(path) if path.is_dir() else ()


def _tools() -> str:
    """A digest of the package, the builder, Python, its libraries and the kernels."""
    paths = [path for top in {PACKAGE, ROOT / PACKAGE.name, HERE} for path in _paths_in(top)]
    files = {str(path): file_digest(path) for path in paths if path.is_file()}
    libraries = sorted(f"{library.name} {library.version}" for library in distributions())
    kernels = KernelSpecManager().get_all_specs()
    return digest(files, sys.executable, sys.version, libraries, kernels)
