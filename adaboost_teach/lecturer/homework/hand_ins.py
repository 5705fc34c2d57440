"""Find the hand-ins in what a course system gave: a folder, a zip, or one file."""

import base64
import csv
import html
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...inputs.typed_numbers import flat
from ...words.language import _
from .report import Note
from .stored import LARGEST_HAND_IN, HandIn, read_hand_in

MOST_ZIPPED_FILES = 20_000
MOST_ZIPPED_BYTES = 1_000_000_000
LARGEST_TABLE = 10_000_000  # bytes; one CSV may hold the text of a whole class
AS_TEXT = re.compile(r"ADABOOST:(.*?)(:END|(?=ADABOOST:)|$)", re.DOTALL)  # from hand_in.js
LITTER = re.compile(  # what Jupyter, macOS and Windows leave in a folder
    r"(^|/)(\.ipynb_checkpoints/|__MACOSX/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)
# Each has the uploader's number in a file's name. Moodle's worksheet has "Participant 11".
UPLOADERS = {
    "Participant": re.compile(r"_(\d+)_assignsubmission_"),
    "Canvas user": re.compile(r"(anon_[^\W_]+|(?<=_)\d+)_(?:\d+_[^/]*|text\.html)$"),
}


class Pasted(NamedTuple):
    """A hand-in that was pasted as text."""

    uploader: str  # the first cell of its row, if it is in a table
    packed: str  # in base64


class File(NamedTuple):
    name: str  # as the lecturer will look for it
    size: int
    read: Callable[[], bytes]


def collect(source: Path, folder: Path, notes: list[Note]) -> list[HandIn]:
    """The hand-ins in `source`, less the homework's own files. Faults go into `notes`."""
    found: list[HandIn] = []
    for file in _files(source, folder, notes):
        if LITTER.search(file.name):
            continue
        limit = LARGEST_TABLE if _is_table(file.name) else LARGEST_HAND_IN
        if file.size > limit:
            why = _("A hand-in has at most {n:,} bytes.", n=limit)
            notes.append(Note("oversized", file.name, why))
        else:
            found += _hand_ins_in(file, notes)
    return _with_uploaders(found)


def _files(source: Path, folder: Path, notes: list[Note]) -> Iterator[File]:
    if not source.exists():
        raise FileNotFoundError(_("There is no folder or zip file at {path}.", path=source))
    if source.is_file():
        yield from _contents(source, source.name, prefix="")
        return
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source).as_posix().encode(errors="replace").decode()
        if not path.is_file() or _is_ours(path.resolve(), folder.resolve()):
            continue
        try:
            yield from _contents(path, name, prefix=f"{name}/")
        except (ValueError, OSError) as fault:
            notes.append(Note("unreadable", name, str(fault)))


def _contents(path: Path, name: str, prefix: str) -> Iterator[File]:
    """The file under this `name`; or if it is a zip, its files, each after the `prefix`."""
    if path.suffix.lower() == ".zip":
        yield from _zipped(path, prefix)
    else:
        yield File(name, path.stat().st_size, path.read_bytes)


def _is_table(name: str) -> bool:
    return name.lower().endswith(".csv")


def _is_ours(path: Path, folder: Path) -> bool:
    if path.parent not in (folder, folder / "students", folder / "feedback"):
        return False
    records = "homework.json", "marked.json", "handed_in.json"
    return path.suffix in (".html", ".csv", ".svg") or path.name in records


def _zipped(path: Path, prefix: str) -> Iterator[File]:
    """Nothing is unpacked to the disk, and no file is read past the size that it states."""
    try:
        archive = ZipFile(path)
    except BadZipFile:
        raise ValueError(_("{file} is damaged. Download it again.", file=path.name)) from None
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        size = sum(member.file_size for member in members)
        if len(members) > MOST_ZIPPED_FILES or size > MOST_ZIPPED_BYTES:
            raise ValueError(
                _(
                    "{file} unpacks to more than {files:,} files or {size:,} MB. "
                    "Unzip it yourself, and give the folder.",
                    file=path.name,
                    files=MOST_ZIPPED_FILES,
                    size=MOST_ZIPPED_BYTES // 10**6,
                )
            )
        for member in members:
            read = partial(_unpacked, archive, member)
            yield File(prefix + member.filename, member.file_size, read)


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception:  # each way of packing has errors of its own
        raise ValueError(_("It is damaged, or has a password.")) from None


def _hand_ins_in(file: File, notes: list[Note]) -> Iterator[HandIn]:
    try:
        content = file.read()
        pasted = _pasted(content, file.name)
        if not pasted:
            _refuse_common_mix_ups(content)
            yield read_hand_in(content, file.name)
    except (ValueError, OSError, csv.Error) as fault:
        notes.append(Note("unreadable", file.name, str(fault)[:200]))
        return
    for uploader, packed in pasted:
        name = f"{file.name}: {uploader}" if uploader else file.name
        try:
            yield replace(read_hand_in(base64.b64decode(packed), name), uploader=uploader)
        except ValueError:
            why = _("Part of the pasted text is missing. Ask for it again.")
            notes.append(Note("unreadable", name, why))


def _pasted(content: bytes, file: str) -> list[Pasted]:
    """Each hand-in that is in the file as text."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "data-homework=" in text:  # a student's page, whose script has these words too
        return []
    if not _is_table(file):
        return _pasted_in(text, uploader="")
    pasted = []
    for row in filter(None, csv.reader(io.StringIO(text, newline=""))):
        first_cell = re.split("[;\t]|ADABOOST", row[0])[0]  # whatever the separator
        pasted += _pasted_in(" ".join(row), uploader=first_cell[:100])
    return pasted


def _pasted_in(text: str, uploader: str) -> list[Pasted]:
    found = AS_TEXT.finditer(flat(html.unescape(text)))
    return [Pasted(uploader, _unwrapped(one[1])) for one in found]


def _unwrapped(packed: str) -> str:
    """The base64 alone. A course system wraps pasted text in HTML, and may break its lines."""
    return re.sub(r"<[^<>]*>|[^A-Za-z0-9+/=]", "", packed)


def _refuse_common_mix_ups(content: bytes) -> None:
    if b"data-homework=" in content:
        raise ValueError(
            _("This is a student's page, and not the file that its Hand in button saves.")
        )
    if content.startswith(b"PK\3\4"):
        raise ValueError(_("This is a zip or an Office file. Take the hand-in out of it."))


def _with_uploaders(hand_ins: list[HandIn]) -> list[HandIn]:
    """Name each one's uploader. One with three ids or more is a batch, such as late/."""
    named = [replace(one, uploader=one.uploader or _uploader(one.file)) for one in hand_ins]
    students = defaultdict(set)
    for one in named:
        students[one.uploader].add(one.student)
    return [replace(h, uploader="") if len(students[h.uploader]) > 2 else h for h in named]


def _uploader(file: str) -> str:
    """The uploader's number in a course system's name for the file; or else its folder."""
    theirs = re.sub(r"adaboost-[^/]*$", "", file)  # our part of the name has the id in it
    for word, pattern in UPLOADERS.items():
        if found := pattern.search(theirs):
            return f"{word} {found[1]}"
    return file.rpartition("/")[0]
