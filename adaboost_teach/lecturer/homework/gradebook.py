"""grades.csv, and the rule that nothing a lecturer has edited is overwritten."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...core.trace import Trace
from ...jupyter.files import read_whole
from ..copies import free_path
from .credit import Paper, all_boxes
from .stored import as_json, fingerprint, read_record

LEDGER_FORMAT = 1
ANY_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?"
)
# What a spreadsheet would run, or turn into a number, a date or a truth value.
CHANGED = re.compile(
    rf"[-=+@#'].*|true|false|[\d.]+e[-+]?\d+|(?=.*\d)([-\d\s.,:/%$€£¥()年月日]|{ANY_MONTH}|[ap]m)+",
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
    """The table of grades. No cell holds what a student typed."""
    boxes = grades[0].boxes
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["id", "score", "out_of", "status", *boxes, "slips", "unread", "feedback"])
    for grade, page in zip(grades, feedback, strict=True):
        marks = list(grade.paper.marks.values()) if grade.paper else []
        earned = [f"{mark.earned:d}" for mark in marks] or [""] * len(boxes)
        named = [mark.finding.slip for mark in marks if mark.finding.slip]
        slips = " ".join(dict.fromkeys(named))
        unread = " ".join(mark.box for mark in marks if mark.finding.unread)
        row = [_as_text(grade.student), grade.score, len(boxes), grade.status]
        table.writerow([*row, *earned, slips, unread, page])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def _as_text(student: str) -> str:
    """The id, with an apostrophe in front if a spreadsheet would change it."""
    changed = CHANGED.fullmatch(student) and not SHORT_NUMBER.fullmatch(student)
    return f"'{student}" if changed else student


class Ledger:
    """marked.json has a fingerprint of each file that `mark` wrote, so that an edit shows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "marked.json"
        self.written: dict[str, str] = {}
        self.kept: dict[str, str] = {}  # an edited file's name, and the new file's
        self.files: dict[Path, bytes] = {}  # to be written
        with suppress(FileNotFoundError, ValueError):  # then every file counts as edited
            record = read_record(
                self.path.read_bytes(), self.path.name, LEDGER_FORMAT, "written"
            )
            self.written = record["written"]

    def add(self, wanted: str, content: bytes) -> str:
        """Add a file, and return its name: "grades.csv", or else "grades (2).csv"."""

        def name_of(path: Path) -> str:
            return path.relative_to(self.folder).as_posix()

        def is_unedited(path: Path) -> bool:
            ours = (self.written.get(name_of(path)), fingerprint(content))
            return fingerprint(read_whole(path)) in ours

        path = free_path(self.folder / wanted, is_unedited)
        name = name_of(path)
        if name != wanted:
            self.kept[wanted] = name
        self.files[path] = content
        self.written[name] = fingerprint(content)
        return name

    def content(self) -> bytes:
        return as_json({"format": LEDGER_FORMAT, "written": self.written})
