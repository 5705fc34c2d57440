"""One student's page: boxes to type in, and the sheet to print. Its script is hand_in.js."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core.dataset import Dataset
from ...core.pool import Pool
from ...core.stumps import Stump
from ...core.trace import Round, Trace
from ...jupyter.files import asset
from ...practice.by_hand.formulas import LONGEST_ANSWER
from ...practice.problems import Problem
from ...practice.statement import first_weights
from ...words import language
from ...words.formats import signed
from ...words.language import _, english, speaking
from ...words.markup import Box, Table
from ...words.summary import if_else
from .pages import FOLDER, render, screen_page
from .sheet import PrintedQuestion, box_row, vote_heading
from .stored import HAND_IN_FORMAT, LARGEST_HAND_IN

GAP = "\1"  # where the threshold goes in a stump's sentence


class Option(NamedTuple):
    """One choice in a menu. A stump's answer is `value`, then a threshold, then `after`."""

    shown: str
    value: str
    after: str | None = None


class RoundFields(NamedTuple):
    m: int
    given: str | None  # the classifier, if the question gives it
    D: Sequence[str]
    D_next: list[Box]


class StudentPage:
    """The page for one problem. It is written twice: by itself, and into everyone.html."""

    def __init__(self, task: Problem, homework: str) -> None:
        self.task = task
        self.homework = homework
        self.printed = PrintedQuestion(task)
        self.fields = _fields(task.trace)

    def whole(self, student: str) -> bytes:
        title = _("AdaBoost homework")
        script = asset(FOLDER / "hand_in.js")
        body = f"{self.body(student)}\n<script>\n{script}openPaper();\n</script>"
        return screen_page(f"{title}: {student}", body)

    def body(self, student: str) -> str:
        paper = {
            "format": HAND_IN_FORMAT,
            "homework": self.homework,
            "id": student,
            "language": language.code,
        }
        about = {"paper": paper, "largest": LARGEST_HAND_IN, "words": _script_words()}
        return render(
            "student.html",
            student=student,
            homework=self.homework,
            about=json.dumps(about),
            printed=self.printed,
            points=_points(self.task),
            fields=self.fields,
        )


def _script_words() -> dict[str, str]:
    """What hand_in.js says. It fills in what stands in braces."""
    return {
        "kept": _("Your typing is kept in this browser."),
        "notKept": _("This browser cannot keep your typing. Press Hand in before you leave."),
        "saved": _(
            "Look for {file} in your downloads, and send it as your course asks. "
            "If no file came, send the text below in its place.",
            file="{file}",
        ),
        "copied": _("Copied. Paste all of it where your course asks."),
        "notCopied": _("Select all of the text, and copy it."),
        "empty": _("Boxes still empty: {n}.", n="{n}"),
        "replace": _("Replace what you have typed here with the answers in that file?"),
        "loaded": _("Your answers are loaded. Revise them, and press Hand in again."),
        "unreadable": _("That is not a file from the Hand in button. Nothing was changed."),
        "another": _("That file is for another homework or student. Nothing was changed."),
    }


def _points(task: Problem) -> Table:
    """A row for each point, since a phone is narrow. A pool keeps its row for each name."""
    table: Table = task.table()
    return list(zip(*table, strict=True)) if task.data.has_labels else table


def _fields(trace: Trace) -> str:
    return render(
        "fields.html",
        points=trace.data.point_names(),
        rounds=[_round_fields(trace, r) for r in trace],
        classifiers=_classifiers(trace.data),
        has_thresholds=trace.data.has_labels,
        vote_heading=vote_heading(trace),
        votes=box_row("vote", trace),
        sides=[Option(signed(side), signed(side)) for side in (1, -1)],
        longest_answer=LONGEST_ANSWER,
        longest_threshold=LONGEST_ANSWER // 5,
    )


def _round_fields(trace: Trace, r: Round) -> RoundFields:
    m = r.number
    given = str(r.stump) if m <= trace.chosen else None
    D = box_row(f"D{m}", trace) if m > 1 else first_weights(trace)
    return RoundFields(m, given, D, box_row(f"D{m + 1}", trace))


def _classifiers(data: Dataset) -> list[Option]:
    """Each way that a classifier can be written."""
    if isinstance(data, Pool):
        return [Option(one.name, one.name) for one in data.classifiers]
    with speaking("en"):  # so that a hand-in is the same in every language
        stored = _stump_sentences(data, data.class_name, english)
    shown = _stump_sentences(data, signed, str)
    options = []
    for label, sentence in zip(shown, stored, strict=True):
        before, gap, after = sentence.partition(GAP)
        options.append(Option(label.replace(GAP, "t"), before, after if gap else None))
    return options


def _stump_sentences(
    data: Dataset, name_of: Callable[[int], str], worded: Callable[[str], str]
) -> list[str]:
    """Each feature's stump, both ways round, and then the two constant stumps."""
    features = zip(map(worded, data.feature_names), data.kinds, strict=True)
    conditions = [name if kind == "yes/no" else f"{name} ≤ {GAP}" for name, kind in features]
    cuts = [
        if_else(name_of(side), condition, name_of(-side))
        for condition in conditions
        for side in (1, -1)
    ]
    constants = [str(Stump(0, float("inf"), side, data)) for side in (1, -1)]
    return cuts + constants
