"""handed_in.json: all that was ever handed in or overridden, so that marks add up over runs."""

import re
from dataclasses import asdict
from numbers import Real
from pathlib import Path
from typing import Any

from ...core.trace import Trace
from ...jupyter.files import write_whole
from ...words.language import _
from .class_list import student_id
from .credit import Paper, all_boxes
from .pages import from_html, read_page
from .report import Note
from .stored import (
    HANDED_IN_FORMAT,
    Answers,
    HandIn,
    Homework,
    as_json,
    damaged,
    file_names,
    read_record,
)

RECOVERED = 0.0  # as a time: earlier than any hand-in
SHOWN_ANSWER = re.compile(r"<small>([01])/1</small>.*?<bdi>(.*?)</bdi>", re.DOTALL)


class HandedIn:
    def __init__(self, folder: Path, homework: Homework) -> None:
        self.path, self.homework = folder / "handed_in.json", homework
        self.hand_ins: list[HandIn] = []
        self.overrides: dict[str, float] = {}
        self.passed_over: list[Note] = []  # files of the latest download
        if self.path.exists():
            self._read()
        else:
            self._recover(folder)

    def _read(self) -> None:
        content, name = self.path.read_bytes(), self.path.name
        record = read_record(content, name, HANDED_IN_FORMAT, "homework")
        if record["homework"] != self.homework.code:
            raise ValueError(
                _(
                    "{path} is from another homework. Move it and feedback/ away.",
                    path=self.path,
                )
            )
        try:
            self.hand_ins = [HandIn(**one) for one in record["hand_ins"]]
            self.overrides = dict(record["overrides"])
            self.passed_over = [Note(*note) for note in record["passed_over"]]
        except (LookupError, TypeError, ValueError):
            raise damaged(name) from None

    def _recover(self, folder: Path) -> None:
        """A folder may be marked and have no such file. Its feedback shows what was typed."""
        for student, name in file_names(self.homework.questions).items():
            feedback = folder / "feedback"
            pages = [*feedback.glob(f"{name}.html"), *sorted(feedback.glob(f"{name} (*).html"))]
            found = (_shown(page, self.homework.questions[student]) for page in reversed(pages))
            if answers := next(filter(None, found), None):
                file = f"feedback/{name}.html"
                self.hand_ins.append(
                    HandIn(file, self.homework.code, student, RECOVERED, answers)
                )

    def add(self, new: list[HandIn]) -> None:
        """A file that is read again takes its own place, so a lecturer can mend its typing."""
        again = {(one.file, one.student, one.saved) for one in new}
        kept = [one for one in self.hand_ins if (one.file, one.student, one.saved) not in again]
        typed = {(one.student, _typed(one)) for one in new}
        kept = [
            one
            for one in kept
            if one.saved != RECOVERED or (one.student, _typed(one)) not in typed
        ]
        # A download that is unzipped, or moved, holds no second hand-in.
        distinct = {(h.student, h.saved, h.uploader, _typed(h)): h for h in [*kept, *new]}
        self.hand_ins = list(distinct.values())

    def override(self, overrides: Any) -> None:
        if not hasattr(overrides, "items"):
            raise ValueError(_('overrides gives a score for each id, as in {{"s001": 14}}.'))
        students = {student_id(student): student for student in self.homework.questions}
        for given, score in overrides.items():
            if (student := students.get(student_id(given))) is None:
                raise ValueError(_("overrides has {id!r}, who is not in this class.", id=given))
            if score is None:
                self.overrides.pop(student, None)
            else:
                self.overrides[student] = self._score(student, score)

    def _score(self, student: str, score: Any) -> float:
        most = len(all_boxes(self.homework.questions[student]))
        if (
            isinstance(score, bool)
            or not isinstance(score, Real)
            or not 0 <= float(score) <= most
        ):
            raise ValueError(
                _(
                    "A score is a number from 0 to {most}, but {id} has {score!r}.",
                    most=most,
                    id=student,
                    score=score,
                )
            )
        return int(float(score)) if float(score).is_integer() else float(score)

    def save(self) -> None:
        record = {
            "format": HANDED_IN_FORMAT,
            "homework": self.homework.code,
            "hand_ins": [asdict(one) for one in self.hand_ins],
            "overrides": self.overrides,
            "passed_over": self.passed_over,
        }
        write_whole(self.path, as_json(record))


def _typed(hand_in: HandIn) -> str:
    """The same, however the answers were listed."""
    return repr(sorted((box, typed) for box, typed in hand_in.answers.items() if any(typed)))


def _shown(page: Path, trace: Trace) -> Answers:
    """The answers on a feedback page, or none."""
    shown = SHOWN_ANSWER.findall(read_page(page))
    if len(shown) != len(boxes := all_boxes(trace)):
        return {}
    answers = {box: _as_typed(typed) for box, (_mark, typed) in zip(boxes, shown, strict=True)}
    for box, (mark, typed) in zip(boxes, shown, strict=True):
        if box.startswith("D") and mark == "1" and typed.endswith("…"):  # too long to show
            checked = Paper(trace, answers).rounds[int(box[1:]) - 2]
            answers[box] = [f"{w:.6f}" for w in checked.marking.due("D_next")[0]]
    return answers


def _as_typed(shown: str) -> str | list[str]:
    text = from_html(shown)
    return text.split(";  ") if ";  " in text else text
