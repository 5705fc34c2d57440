"""mark: from hand-ins to grades, feedback and the class's commonest slips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ...jupyter.files import show_file
from ...jupyter.progress import progress
from ...practice.squared_paper import standing_alone
from ...words import language
from ...words.language import N_, _
from . import grading
from .feedback_page import feedback_page
from .gradebook import Grade, Ledger, grades_csv
from .hand_ins import collect
from .handed_in import HandedIn
from .pages import read_page
from .report import Note, Report, slips_chart
from .stored import HandIn, Homework, file_names


def mark(
    folder: str | Path,
    hand_ins: str | Path | None = None,
    *,
    overrides: Mapping[Any, float | None] | None = None,
) -> Report:
    """Mark the hand-ins in a folder or a zip, against the homework in `folder`.

    What was marked before stays marked. `overrides={id: score}` sets scores, for later runs
    too; a score of None takes that back.

    Writes grades.csv, feedback/, report.html and slips.svg into `folder`. A file that you
    have edited since is kept, and the new one is written beside it.
    """
    folder = Path(folder).expanduser()
    homework = Homework.read(folder)
    handed_in = HandedIn(folder, homework)
    handed_in.override({} if overrides is None else overrides)
    if hand_ins is not None:
        handed_in.passed_over = passed_over = list[Note]()
        found = collect(Path(hand_ins).expanduser(), folder, passed_over)
        handed_in.add(list(_of_this_class(found, homework, passed_over)))
    notes = [*handed_in.passed_over, *grading.shared_uploaders(handed_in.hand_ins)]
    theirs = defaultdict(list)
    for hand_in in handed_in.hand_ins:
        theirs[hand_in.student].append(hand_in)
    grades = []
    for student in progress(list(homework.questions), N_("Marking {n:,} of {total:,}")):
        trace, override = homework.questions[student], handed_in.overrides.get(student)
        grades.append(grading.grade(student, trace, theirs[student], override, notes))
    handed_in.save()
    return _write(Ledger(folder), grades, notes)


def _of_this_class(
    found: list[HandIn], homework: Homework, notes: list[Note]
) -> Iterator[HandIn]:
    for hand_in in found:
        if hand_in.homework != homework.code:
            why = _("It is from another homework.")
            notes.append(Note("other homework", hand_in.file, why))
        elif hand_in.student not in homework.questions:
            why = _("Its id, {id!r}, is not in this class.", id=hand_in.student[:100])
            notes.append(Note("unknown", hand_in.file, why))
        else:
            yield hand_in


def _language(grade: Grade, page: Path) -> str:
    """Of the page that was handed in from; or else of the page that was given out."""
    wanted = [grade.language, *re.findall(r'<html lang="(\w+)"', read_page(page))]
    return next((code for code in wanted if code in language.codes()), language.code)


def _write_feedback(ledger: Ledger, grade: Grade, name: str) -> str:
    page = feedback_page(grade, _language(grade, ledger.folder / "students" / f"{name}.html"))
    return ledger.write(f"feedback/{name}.html", page)


def _write(ledger: Ledger, grades: list[Grade], notes: list[Note]) -> Report:
    names = file_names(grade.student for grade in grades)
    try:
        pages = [_write_feedback(ledger, grade, names[grade.student]) for grade in grades]
        table = ledger.write("grades.csv", grades_csv(grades, pages))
        for edited, new in ledger.kept.items():
            notes.append(
                Note("edited", edited, _("It is kept as you left it. See {file}.", file=new))
            )
        report = Report(ledger.folder / table, grades, notes)
        ledger.write("slips.svg", standing_alone(slips_chart(report.slips, report.marked)))
        ledger.write("report.html", report.page())
    finally:  # also when grades.csv is open in Excel, and cannot be written
        ledger.save()
    show_file(report.path)
    return report
