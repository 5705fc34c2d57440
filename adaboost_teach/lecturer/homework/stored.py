"""The stored formats: homework.json, and a student's hand-in. docs/homework.md has them.

Every later version must read these. A key may be added; any other change takes a new
format number.
"""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from ...core.trace import Trace
from ...practice.problems import seed_text
from ...practice.questions import Record, trace_of
from ...words.language import _

HOMEWORK_FORMAT = 1
HAND_IN_FORMAT = 1
HANDED_IN_FORMAT = 1
LARGEST_HAND_IN = 250_000  # bytes
RESERVED = r"con|prn|aux|nul|(com|lpt)\d"  # Windows allows no file of these names

Answers = dict[str, str | list[str]]


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def as_json(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, sort_keys=True).encode()


def file_names(students: Iterable[str]) -> dict[str, str]:
    """A name for each id that every system allows, and that no disk confuses with another."""
    safe = {student: re.sub(r"^-|[^\w-]", "_", student)[:40] for student in students}
    uses = Counter(map(_folded, safe.values()))
    names = {}
    for student, name in safe.items():
        is_unique = uses[_folded(name)] == 1
        if name == student and is_unique and not re.fullmatch(RESERVED, _folded(name)):
            names[student] = name
        else:
            names[student] = f"{name}~{fingerprint(student.encode())[:8]}"
    return names


def _folded(name: str) -> str:
    """The name as a disk sees it, if that ignores case and how an accent is encoded."""
    return unicodedata.normalize("NFKD", name.upper()).casefold()


def damaged(file: str) -> ValueError:
    return ValueError(_("{file} is damaged, or is another kind of file.", file=file))


def read_record(content: bytes, file: str, version: int, *keys: str) -> Record:
    """Read one of our own JSON files, and check that it has this version and these keys."""
    try:
        record = json.loads(content)
    except (ValueError, RecursionError):
        record = None
    found = record.get("format") if isinstance(record, dict) else None
    if type(found) is int and found > version:
        raise ValueError(
            _("{file} was made by a later adaboost_teach. Upgrade to read it.", file=file)
        )
    if found != version or not set(keys) <= record.keys():
        raise damaged(file)
    return dict(record)


def read_homework(folder: Path) -> Record:
    path = folder / "homework.json"
    return read_record(path.read_bytes(), path.name, HOMEWORK_FORMAT, "homework", "students")


@dataclass(frozen=True)
class Homework:
    code: str  # each hand-in has it too
    questions: dict[str, Trace]

    @staticmethod
    def read(folder: Path) -> "Homework":
        if not (folder / "homework.json").is_file():
            raise FileNotFoundError(
                _(
                    "{folder} has no homework.json. Give the folder that ab.homework wrote, "
                    "and then the hand-ins. "
                    "The same call to ab.homework makes a missing file again.",
                    folder=folder,
                )
            )
        record = read_homework(folder)
        try:
            questions = {one["id"]: trace_of(one["question"]) for one in record["students"]}
        except (LookupError, TypeError, ValueError):
            raise damaged("homework.json") from None
        return Homework(record["homework"], questions)


@dataclass(frozen=True)
class HandIn:
    file: str  # as the lecturer will look for it
    homework: object  # its code, unless the file was tampered with
    student: str
    saved: float | None  # by the student's clock, so it orders only that student's files
    answers: Answers
    language: str = ""
    uploader: str = ""  # if the course system's download shows it

    @property
    def answered(self) -> int:
        return sum(any(typed) for typed in self.answers.values())


def read_hand_in(content: bytes, file: str) -> HandIn:
    name = PurePosixPath(file).name
    record = read_record(content, name, HAND_IN_FORMAT, "homework", "id", "answers")
    if not isinstance(record["answers"], dict):
        raise damaged(name)
    answers: Answers = {
        _text(box): [*map(_text, typed)] if isinstance(typed, list) else _text(typed)
        for box, typed in record["answers"].items()
    }
    student = _text(seed_text(record["id"]))
    saved = _time(record.get("saved"))
    language = _text(record.get("language"))
    return HandIn(file, record["homework"], student, saved, answers, language)


def _text(typed: object) -> str:
    """The value as text that a file can hold. JSON allows half of an emoji; UTF-8 does not."""
    return "" if typed is None else str(typed).encode(errors="replace").decode().strip()


def _time(saved: object) -> float | None:
    if not isinstance(saved, str):
        return None
    try:
        return datetime.fromisoformat(saved).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
