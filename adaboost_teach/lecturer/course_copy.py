"""A user's copy of the lessons. What they removed stays out, and nothing is overwritten.

A ledger, like a homework's marked.json, has the version of each file that the folder was given.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from os.path import lexists
from pathlib import Path

from ..jupyter.files import asset, write_whole
from ..words.language import codes
from .copies import free_path
from .homework.stored import as_json, fingerprint, read_record

LEDGER = ".adaboost-lessons.json"
LEDGER_FORMAT = 1
REPLACED = "replaced"  # the folder that a user's file moves to when they take a newer one

Versions = dict[str, str]  # by the file's name, such as "zh/00-start.ipynb"


def version_of(file: Path) -> str:
    """A fingerprint that neither running a notebook nor Windows' line endings change."""
    content = file.read_bytes()
    with suppress(ValueError, LookupError, TypeError):  # then it is no notebook
        notebook = json.loads(content)
        if "text_hash" in notebook["metadata"]:  # this one outlasts a user's edits too
            return str(notebook["metadata"]["text_hash"])
        content = json.dumps(["".join(cell["source"]) for cell in notebook["cells"]]).encode()
    return fingerprint(content.replace(b"\r\n", b"\n"))


def _files(source: Path) -> Iterator[Path]:
    """The files of every edition, since each start page links to the others."""
    translations = [source / code for code in codes() if code != "en"]
    for edition in (source, *translations):
        yield from sorted(edition.glob("*.ipynb"))
        yield from sorted(edition.glob("data/*.*"))


def _versions_in(folder: Path) -> Versions:
    return {file.relative_to(folder).as_posix(): version_of(file) for file in _files(folder)}


def _given_before_ledgers(folder: Path) -> Versions:
    """Work out the ledger of a folder that version 0.1.0 or 0.2.0 copied, if one did."""
    first, second = json.loads(asset("lecturer/released_lessons.json")).values()
    oldest = second | first
    found = {name: version_of(folder / name) for name in oldest if (folder / name).is_file()}
    # A data file's name may be chance, and one lesson alone may be a download.
    ours = [name for name in found if name.endswith(".ipynb") or found[name] == second[name]]
    if len(ours) < 2:
        return {}
    of_second = dict((found.items() & second.items()) - first.items())
    had_second = of_second or set(ours) - first.keys()
    # An edited file no longer shows its version, so it counts as the oldest that it can be.
    return (oldest if had_second else first) | of_second


class CourseCopy:
    def __init__(self, source: Path, folder: Path) -> None:
        self.source = source
        self.folder = folder
        self.latest = _versions_in(source)
        self.given = self._read_ledger()

    def deliver(self) -> int:
        """Copy the files that the folder was never given, and count them."""
        new = [name for name in self.latest if name not in self.given and self._lacks(name)]
        self._write_ledger()  # first, or half a copy would pass for one with lessons removed
        for name in new:
            write_whole(self.folder / name, (self.source / name).read_bytes())
        for name, version in self.latest.items() - self.given.items():
            file = self.folder / name
            if file.is_file() and version_of(file) == version:
                self.given[name] = version
        self._write_ledger()
        return len(new)

    def removed(self) -> list[str]:
        """The files that were deleted, renamed or moved."""
        return [name for name in self.latest if name in self.given and self._lacks(name)]

    def outdated(self) -> list[str]:
        """The files that we have changed since the folder was given them."""
        kept = [name for name in self.latest if name in self.given and not self._lacks(name)]
        return [name for name in kept if self.given[name] != self.latest[name]]

    def ask_again(self, name: str) -> None:
        """Make way for the next delivery to bring this file. The user's own is kept."""
        file = Path(name)
        text = file.parent / "text" / f"{file.stem}.md"  # or refresh would restore its cells
        for theirs in (file, text):
            if not self._lacks(theirs):
                aside = free_path(self.folder / REPLACED / theirs, lambda _taken: False)
                aside.parent.mkdir(parents=True, exist_ok=True)
                (self.folder / theirs).rename(aside)
        del self.given[name]

    def _lacks(self, name: str | Path) -> bool:
        return not lexists(self.folder / name)

    def _read_ledger(self) -> Versions:
        if self._lacks(LEDGER):
            return _given_before_ledgers(self.folder)
        content = (self.folder / LEDGER).read_bytes()
        return dict(read_record(content, LEDGER, LEDGER_FORMAT, "written")["written"])

    def _write_ledger(self) -> None:
        path = self.folder / LEDGER
        content = as_json({"format": LEDGER_FORMAT, "written": self.given})
        if self._lacks(LEDGER) or path.read_bytes() != content:
            with suppress(OSError):  # a folder that is read-only still opens
                write_whole(path, content)
