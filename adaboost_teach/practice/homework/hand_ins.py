"""Find the hand-ins in what a course system gave: a folder, a zip, or one file."""

import base64
import html
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...words.language import _
from .report import Note
from .stored import LARGEST_HAND_IN, HandIn, read_hand_in

MOST_ZIPPED_FILES, MOST_ZIPPED_BYTES = 20_000, 1_000_000_000
LARGEST_TABLE = 10_000_000  # bytes; one CSV may hold the text of a whole class
AS_TEXT = re.compile(r"ADABOOST:([A-Za-z0-9+/=]*)(:END)?")  # as hand_in.js writes it
LITTER = re.compile(  # what Jupyter, macOS and Windows leave in a folder
    r"(^|/)(\.ipynb_checkpoints/|__MACOSX/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)
UPLOADERS = (
    re.compile(r"([^/]*_\d+)_assignsubmission_"),  # Moodle: a name and a number
    re.compile(r"(?:^|/)([^\W_]+_)(?:LATE_)?(\d+)_(?:\d+_[^/]*|text\.html)$"),  # Canvas
)


class File(NamedTuple):
    name: str  # as the lecturer will look for it
    size: int
    read: Callable[[], bytes]


def collect(source: Path, folder: Path, notes: list[Note]) -> list[HandIn]:
    """What cannot be read goes into `notes`. The homework's own `folder` may be the source."""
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
        yield from _zipped(source, "") if _is_zip(source) else [_file(source, source.name)]
        return
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source).as_posix().encode(errors="replace").decode()
        if not path.is_file() or _is_ours(path.resolve(), folder.resolve()):
            continue
        try:
            yield from _zipped(path, f"{name}/") if _is_zip(path) else [_file(path, name)]
        except (ValueError, OSError) as fault:
            notes.append(Note("unreadable", name, str(fault)))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _is_table(name: str) -> bool:
    return name.lower().endswith(".csv")


def _is_ours(path: Path, folder: Path) -> bool:
    if path.parent not in (folder, folder / "students", folder / "feedback"):
        return False
    records = "homework.json", "marked.json", "handed_in.json"
    return path.suffix in (".html", ".csv", ".svg") or path.name in records


def _file(path: Path, name: str) -> File:
    return File(name, path.stat().st_size, path.read_bytes)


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
    except (ValueError, OSError) as fault:
        notes.append(Note("unreadable", file.name, str(fault)[:200]))
        return
    pasted = _pasted(content)
    for k, text in enumerate(pasted or [None], 1):
        name = f"{file.name} #{k}" if pasted[1:] else file.name
        try:
            hand_in = read_hand_in(_decoded(text) if text else _saved(content), name)
        except ValueError as fault:
            notes.append(Note("unreadable", name, str(fault)[:200]))
        else:  # each row of a table is another student's
            yield replace(hand_in, uploader=name) if _is_table(file.name) else hand_in


def _pasted(content: bytes) -> list[re.Match[str]]:
    """A course system wraps pasted text in HTML, and may break its lines."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "data-homework=" in text:  # a student's page, whose script has these words too
        return []
    text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    return list(AS_TEXT.finditer(re.sub(r"[\s\u200b\xad]", "", text)))


def _decoded(pasted: re.Match[str]) -> bytes:
    if not pasted[2] or len(pasted[1]) % 4:
        raise ValueError(_("Part of the pasted text is missing. Ask for it again."))
    return base64.b64decode(pasted[1])


def _saved(content: bytes) -> bytes:
    if b"data-homework=" in content:
        raise ValueError(
            _("This is a student's page, and not the file that its Hand in button saves.")
        )
    return content


def _with_uploaders(hand_ins: list[HandIn]) -> list[HandIn]:
    """From a course system's names for its files; or else a folder is one person's."""
    students = defaultdict(set)
    for hand_in in hand_ins:
        students[PurePosixPath(hand_in.file).parent].add(hand_in.student)

    def uploader(file: str) -> str:
        for pattern in UPLOADERS:
            if found := pattern.search(file):
                return "".join(found.groups())
        folder = PurePosixPath(file).parent
        is_a_batch = not folder.name or len(students[folder]) > 2  # such as "late"
        return "" if is_a_batch else str(folder)

    return [replace(one, uploader=one.uploader or uploader(one.file)) for one in hand_ins]
