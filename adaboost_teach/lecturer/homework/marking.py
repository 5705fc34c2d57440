"""mark: from hand-ins to grades, feedback and the class's commonest slips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...jupyter.files import show_file, write_together
from ...jupyter.progress import progress
from ...practice.squared_paper import standing_alone
from ...words import language
from ...words.language import N_, _
from . import grading
from .class_list import Id
from .feedback_page import feedback_page
from .gradebook import Grade, Ledger, grades_csv
from .hand_ins import collect
from .handed_in import HandedIn
from .pages import read_page
from .privacy import refuse_while_building_a_site
from .report import Note, Report, slips_chart
from .stored import HandIn, Homework, file_names


def mark(
    folder: str | Path,
    hand_ins: str | Path | None = None,
    *,
    overrides: Mapping[Id, float | None] | None = None,
) -> Report:
    """Mark hand-ins, and write grades.csv, feedback/, report.html and slips.svg.

    What was marked before stays marked. A file that you have edited since is kept, and the
    new one is written beside it.

    Args:
        folder: The folder that `ab.homework` wrote. The results go there too.
        hand_ins: A course system's zip, a folder or one file. Leave it out to mark again.
        overrides: Scores to set by hand, as {id: score}, for later runs too. A score of None
            takes one back.

    Returns:
        A report, with `scores`, `slips`, `notes`, the `path` of the grades, and `fill`.

    Example:
        >>> sheets, key = ab.homework(["s001", "s002"], "week4")
        >>> report = ab.mark("week4", overrides={"s001": 14})
        >>> report.scores
        {'s001': 14, 's002': None}
    """
    refuse_while_building_a_site()
    folder = Path(folder).expanduser()
    homework = Homework.read(folder)
    handed_in = HandedIn(folder, homework)
    handed_in.override({} if overrides is None else overrides)
    if hand_ins is not None:
        passed_over: list[Note] = []
        found = collect(Path(hand_ins).expanduser(), folder, passed_over)
        handed_in.add(list(_of_this_class(found, homework, passed_over)))
        handed_in.passed_over = passed_over
    notes = [*handed_in.passed_over, *grading.shared_uploaders(handed_in.hand_ins)]
    grades = _grades(handed_in, notes)
    ledger = Ledger(folder)
    report = _report(ledger, grades, notes)
    write_together(
        {handed_in.path: handed_in.content(), **ledger.files, ledger.path: ledger.content()}
    )
    show_file(report.path)
    return report


def _grades(handed_in: HandedIn, notes: list[Note]) -> list[Grade]:
    """A grade for each student. What the lecturer should look at is added to `notes`."""
    by_student = defaultdict(list)
    for hand_in in handed_in.hand_ins:
        by_student[hand_in.student].append(hand_in)
    questions = handed_in.homework.questions
    grades = []
    for student in progress(list(questions), N_("Marking {n:,} of {total:,}")):
        trace = questions[student]
        override = handed_in.overrides.get(student)
        grades.append(grading.grade(student, trace, by_student[student], override, notes))
    return grades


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
    """The language that the student handed in from, or else that of their `page`."""
    wanted = [grade.language, *re.findall(r'<html lang="(\w+)"', read_page(page))]
    return next((code for code in wanted if code in language.codes()), language.code)


def _add_feedback(ledger: Ledger, grade: Grade, name: str) -> str:
    page = feedback_page(grade, _language(grade, ledger.folder / "students" / f"{name}.html"))
    return ledger.add(f"feedback/{name}.html", page)


def _report(ledger: Ledger, grades: list[Grade], notes: list[Note]) -> Report:
    """The report. Its files are added to the ledger."""
    names = file_names(grade.student for grade in grades)
    pages = [_add_feedback(ledger, grade, names[grade.student]) for grade in grades]
    table = ledger.add("grades.csv", grades_csv(grades, pages))
    for edited, new in ledger.kept.items():
        why = _("It is kept as you left it. See {file}.", file=new)
        notes.append(Note("edited", edited, why))
    report = Report(ledger.folder / table, grades, notes)
    ledger.add("slips.svg", standing_alone(slips_chart(report.slips, report.marked)))
    ledger.add("report.html", report.page())
    return report
