"""handed_in.json: all that was ever handed in or overridden, so that marks add up over runs."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from numbers import Real
from pathlib import Path

from ...core.trace import Trace
from ...words.language import _
from .class_list import Id, student_id
from .credit import Paper, all_boxes
from .feedback_page import BETWEEN_ENTRIES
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

RECOVERED = 0.0  # the time of answers read back from feedback: earlier than any hand-in
SHOWN_ANSWER = re.compile(r"<small>([01])/1</small>.*?<bdi>(.*?)</bdi>", re.DOTALL)


class HandedIn:
    def __init__(self, folder: Path, homework: Homework) -> None:
        self.path = folder / "handed_in.json"
        self.homework = homework
        self.hand_ins: list[HandIn] = []
        self.overrides: dict[str, float] = {}
        self.passed_over: list[Note] = []  # files of the latest download
        if self.path.exists():
            self._read()
        else:
            self._recover(folder)

    def _read(self) -> None:
        name = self.path.name
        record = read_record(self.path.read_bytes(), name, HANDED_IN_FORMAT, "homework")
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
        feedback = folder / "feedback"
        for student, name in file_names(self.homework.questions).items():
            pages = [*feedback.glob(f"{name}.html"), *sorted(feedback.glob(f"{name} (*).html"))]
            for page in reversed(pages):
                if answers := _shown(page, self.homework.questions[student]):
                    file = f"feedback/{name}.html"
                    hand_in = HandIn(file, self.homework.code, student, RECOVERED, answers)
                    self.hand_ins.append(hand_in)
                    break

    def add(self, new: list[HandIn]) -> None:
        """A file that is read again takes its own place, so a lecturer can mend its typing."""
        files = {(one.file, one.student, one.saved) for one in new}
        answers = {(one.student, _typed(one)) for one in new}

        def is_replaced(old: HandIn) -> bool:
            is_read_again = (old.file, old.student, old.saved) in files
            is_found = old.saved == RECOVERED and (old.student, _typed(old)) in answers
            return is_read_again or is_found

        kept = [old for old in self.hand_ins if not is_replaced(old)]
        # A download that is unzipped, or moved, holds no second hand-in.
        distinct = {(h.student, h.saved, h.uploader, _typed(h)): h for h in [*kept, *new]}
        self.hand_ins = list(distinct.values())

    def override(self, overrides: Mapping[Id, float | None]) -> None:
        if not hasattr(overrides, "items"):
            raise ValueError(_('overrides gives a score for each id, as in {{"s001": 14}}.'))
        students = {student_id(student): student for student in self.homework.questions}
        for given, score in overrides.items():
            student = students.get(student_id(given))
            if student is None:
                raise ValueError(_("overrides has {id!r}, who is not in this class.", id=given))
            if score is None:
                self.overrides.pop(student, None)
            else:
                self.overrides[student] = self._score(student, score)

    def _score(self, student: str, score: float) -> float:
        most = len(all_boxes(self.homework.questions[student]))
        is_number = isinstance(score, Real) and not isinstance(score, bool)
        if not is_number or not 0 <= float(score) <= most:
            raise ValueError(
                _(
                    "A score is a number from 0 to {most}, but {id} has {score!r}.",
                    most=most,
                    id=student,
                    score=score,
                )
            )
        return int(float(score)) if float(score).is_integer() else float(score)

    def content(self) -> bytes:
        record = {
            "format": HANDED_IN_FORMAT,
            "homework": self.homework.code,
            "hand_ins": [asdict(one) for one in self.hand_ins],
            "overrides": self.overrides,
            "passed_over": self.passed_over,
        }
        return as_json(record)


def _typed(hand_in: HandIn) -> str:
    """The answers as one text, which is the same in whatever order they were listed."""
    return repr(sorted((box, typed) for box, typed in hand_in.answers.items() if any(typed)))


def _shown(page: Path, trace: Trace) -> Answers:
    """The answers on a feedback page, or none."""
    shown = SHOWN_ANSWER.findall(read_page(page))
    boxes = all_boxes(trace)
    if len(shown) != len(boxes):
        return {}
    answers = {box: _as_typed(typed) for box, (_mark, typed) in zip(boxes, shown, strict=True)}
    for box, (mark, typed) in zip(boxes, shown, strict=True):
        # Weights that were too long to show, but earned their mark, were as they should be.
        if box.startswith("D") and mark == "1" and typed.endswith("…"):
            m = int(box.removeprefix("D")) - 1  # the round that gives these weights
            checked = Paper(trace, answers).rounds[m - 1]
            answers[box] = [f"{w:.6f}" for w in checked.marking.due("D_next")[0]]
    return answers


def _as_typed(shown: str) -> str | list[str]:
    text = from_html(shown)
    return text.split(BETWEEN_ENTRIES) if BETWEEN_ENTRIES in text else text
