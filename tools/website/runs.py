"""Run a course's notebooks, but not one whose last run read only what is still the same."""

import json
import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode

from . import running
from .kept import Kept, digest, file_digest
from .public import files_named
from .watching import FILE, UNKNOWN, VARIABLE

# An edit to one of these matters only to a notebook that opened it. Any other file of the
# course matters to all, since a compiled library can read one without Python seeing it.
LESSONS = {".ipynb", ".md", ".po"}

Stamps = dict[Path, tuple[int, ...]]


class Runs:
    def __init__(self, course: Path, copy: Path, start: str, kept: Kept) -> None:
        self.course = course
        self.copy = copy
        self.start = start
        self.kept = kept
        self._digest = cache(lambda path, stamp: file_digest(Path(path)))

    def of(self, notebooks: dict[str, NotebookNode]) -> dict[str, NotebookNode | None]:
        """Each notebook with its outputs, or None for one that sets or marks work."""
        ran: dict[str, NotebookNode | None] = {}
        under_way: dict[str, Future[NotebookNode | None]] = {}
        with ThreadPoolExecutor(2) as two:
            for name, notebook in notebooks.items():
                ran[name] = self._last_run(name, notebook)
                if ran[name] and under_way:  # those before it may yet write what it reads
                    ran |= _results(under_way)
                    ran[name] = self._last_run(name, notebook)
                if not ran[name]:
                    is_writer = self.kept.get(f"{self.course / name} writes")
                    under_way[name] = two.submit(self._run, name, notebook)
                    if is_writer:
                        ran |= _results(under_way)
            return ran | _results(under_way)

    def _last_run(self, name: str, notebook: NotebookNode) -> NotebookNode | None:
        last = self.kept.get(str(self.course / name), self._key(name, notebook, self._stamps()))
        if last and last["state"] == self._state(last["read"]):
            return NotebookNode(last["ran"])
        return None

    def _run(self, name: str, notebook: NotebookNode) -> NotebookNode | None:
        began = time.time_ns()
        before = self._stamps()
        key = self._key(name, notebook, before)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            log = Path(scratch, "read")
            log.touch()
            ran = running.run(notebook, self.copy, name, name == self.start, log)
            read = self._read(notebook, log)
        state = self._state(read)
        # A notebook that writes files runs each time, since pages and notebooks may need them.
        is_writer = self._stamps() != before
        self.kept.put(f"{self.course / name} writes", is_writer)
        is_sure = ran and not (is_writer or read[UNKNOWN] or _any_newer(read[FILE], began))
        last = {"ran": ran, "read": read, "state": state} if is_sure else None
        self.kept.put(str(self.course / name), last, key)
        return ran

    def _stamps(self) -> Stamps:
        paths = (path for path in self.copy.rglob("*") if "__pycache__" not in path.parts)
        return {path: _stamp(path) if path.is_file() else () for path in paths}

    def _key(self, name: str, notebook: NotebookNode, stamps: Stamps) -> str:
        files = {
            str(path.relative_to(self.copy)): (
                self._file_state(str(path)) if stamp and path.suffix not in LESSONS else None
            )
            for path, stamp in stamps.items()
            if stamp or path.name != "handouts"  # ab.slides makes it, and it is copied empty
        }
        return digest(notebook, name == self.start, files)

    def _read(self, notebook: NotebookNode, log: Path) -> dict[str, list[str]]:
        """What the run read, by kind. A file of the course goes by its path from there."""
        read: dict[str, list[str]] = {FILE: [], VARIABLE: [], UNKNOWN: []}
        for kind, name in map(json.loads, log.read_text().splitlines()):
            read[kind].append(name.removeprefix(f"{self.copy}{os.sep}"))
        named = map(os.path.expanduser, files_named(notebook))
        read[FILE] += filter(os.path.isabs, named)
        # The key has the names in the course's folders already.
        folders = {str(self.copy), *(name for name in read[FILE] if self._is_own_folder(name))}
        read[FILE] = sorted(set(read[FILE]) - folders)
        return read

    def _is_own_folder(self, name: str) -> bool:
        return not os.path.isabs(name) and (self.copy / name).is_dir()

    def _state(self, read: dict[str, list[str]]) -> str:
        files = [self._file_state(os.path.join(self.copy, name)) for name in read[FILE]]
        return digest(files, [os.environ.get(name) for name in read[VARIABLE]])

    def _file_state(self, path: str) -> Any:
        """A file of the course goes by its content, since each build copies it anew."""
        try:
            if os.path.isdir(path):
                return sorted(set(os.listdir(path)) - {"__pycache__"})
            is_inside = path.startswith(f"{self.copy}{os.sep}")
            return self._digest(path, _stamp(path)) if is_inside else _stamp(path)
        except (OSError, ValueError):
            return None


def _results(under_way: dict[str, Future[Any]]) -> dict[str, Any]:
    """Wait for them all, and take them out."""
    return {name: under_way.pop(name).result() for name in list(under_way)}


def _stamp(path: str | Path) -> tuple[int, ...]:
    """When the file was last changed, by both of the system's dates, and its size."""
    try:
        about = os.stat(path)
    except (OSError, ValueError):
        return (0, 0, 0)
    return (about.st_mtime_ns, about.st_ctime_ns, about.st_size)


def _any_newer(files: list[str], moment: int) -> bool:
    """Whether a file outside the course has changed since then."""
    # A library's folder changes when Python first adds its bytecode.
    outside = (f for f in files if os.path.isabs(f) and not os.path.isdir(f"{f}/__pycache__"))
    return any(max(_stamp(file)[:2]) > moment for file in outside)
