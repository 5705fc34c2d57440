"""grades.csv, and the rule that nothing a lecturer has edited is overwritten."""

import csv
import io
import itertools
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...core.trace import Trace
from ...jupyter.files import write_whole
from .credit import Paper, all_boxes
from .stored import as_json, fingerprint, read_record

LEDGER_FORMAT = 1
MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?"
)
# What a spreadsheet would run, or turn into a number, a date or a truth value.
CHANGED = re.compile(
    rf"[-=+@#'].*|true|false|[\d.]+e[-+]?\d+|(?=.*\d)([-\d\s.,:/%$€£¥()年月日]|{MONTH}|[ap]m)+",
    re.IGNORECASE | re.DOTALL,
)
SHORT_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")  # Excel shows a longer one as 2.03E+11


@dataclass(frozen=True)
class Grade:
    student: str
    trace: Trace
    status: str
    paper: Paper | None
    override: float | None
    language: str  # of the page that they handed in from, if the hand-in says

    @property
    def score(self) -> float | None:
        return self.paper.score if self.paper and self.override is None else self.override

    @property
    def boxes(self) -> list[str]:
        return all_boxes(self.trace)


def grades_csv(grades: list[Grade], feedback: list[str]) -> bytes:
    """No cell holds what a student typed. Excel needs the byte order mark to see UTF-8."""
    text, boxes = io.StringIO(), grades[0].boxes
    table = csv.writer(text)
    table.writerow(["id", "score", "out_of", "status", *boxes, "slips", "unread", "feedback"])
    for grade, page in zip(grades, feedback, strict=True):
        marks = list(grade.paper.marks.values()) if grade.paper else []
        earned = [f"{mark.earned:d}" for mark in marks] or [""] * len(boxes)
        slips = " ".join(
            dict.fromkeys(mark.finding.slip for mark in marks if mark.finding.slip)
        )
        unread = " ".join(mark.box for mark in marks if mark.finding.unread)
        row = [_as_text(grade.student), grade.score, len(boxes), grade.status]
        table.writerow([*row, *earned, slips, unread, page])
    return text.getvalue().encode("utf-8-sig")


def _as_text(student: str) -> str:
    changed = CHANGED.fullmatch(student) and not SHORT_NUMBER.fullmatch(student)
    return f"'{student}" if changed else student


class Ledger:
    """marked.json has a fingerprint of each file that `mark` wrote, so that an edit shows."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "marked.json"
        self.written: dict[str, str] = {}
        self.kept: dict[str, str] = {}  # an edited file's name, and the new file's
        with suppress(FileNotFoundError, ValueError):  # then every file counts as edited
            record = read_record(
                self.path.read_bytes(), self.path.name, LEDGER_FORMAT, "written"
            )
            self.written = record["written"]

    def write(self, wanted: str, content: bytes) -> str:
        """Return the name that it went under: "grades.csv", or else "grades (2).csv"."""
        (stem, suffix), name, copies = wanted.rsplit(".", 1), wanted, itertools.count(2)
        while (path := self.folder / name).exists():
            if fingerprint(path.read_bytes()) in (self.written.get(name), fingerprint(content)):
                break
            name = self.kept[wanted] = f"{stem} ({next(copies)}).{suffix}"
        write_whole(path, content)
        self.written[name] = fingerprint(content)
        return name

    def save(self) -> None:
        write_whole(self.path, as_json({"format": LEDGER_FORMAT, "written": self.written}))
