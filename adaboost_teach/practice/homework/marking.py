"""mark: from hand-ins to grades, feedback and the class's commonest slips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ...engine.progress import progress
from ...jupyter.files import show_file
from ...trace import Trace
from ...words import language
from ...words.formats import listing
from ...words.language import N_, _
from ..squared_paper import standing_alone
from .credit import Paper
from .feedback_page import feedback_page
from .gradebook import Grade, Ledger, grades_csv
from .hand_ins import collect
from .handed_in import HandedIn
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
    notes = [*handed_in.passed_over, *_shared_uploaders(handed_in.hand_ins)]
    theirs = defaultdict(list)
    for hand_in in handed_in.hand_ins:
        theirs[hand_in.student].append(hand_in)
    grades = []
    for student in progress(list(homework.questions), N_("Marking {n:,} of {total:,}")):
        trace, override = homework.questions[student], handed_in.overrides.get(student)
        grades.append(_grade(student, trace, theirs[student], override, notes))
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


def _shared_uploaders(hand_ins: list[HandIn]) -> Iterator[Note]:
    students = defaultdict(list)
    for hand_in in hand_ins:
        students[hand_in.uploader].append(hand_in)
    for uploader, theirs in students.items():
        if uploader and len(ids := sorted({one.student for one in theirs})) > 1:
            why = _(
                "One uploader handed in for {ids}: {files}.",
                ids=listing(ids),
                files=listing(one.file for one in theirs),
            )
            yield Note("same uploader", uploader, why)


def _grade(
    student: str,
    trace: Trace,
    hand_ins: list[HandIn],
    override: float | None,
    notes: list[Note],
) -> Grade:
    hand_ins = sorted(hand_ins, key=lambda hand_in: hand_in.saved or 0)
    papers = [Paper(trace, hand_in.answers) for hand_in in hand_ins]
    doubt = _doubt(hand_ins, [paper.score for paper in papers])
    paper = papers[-1] if papers and not doubt else None
    # With each one's score, so that a last file that is nearly empty stands out.
    scored = [
        _("{file} (score {n})", file=hand_in.file, n=one.score)
        for hand_in, one in zip(hand_ins, papers, strict=True)
    ]
    files = listing(scored, most=len(scored))
    if override is not None:
        status, why = "overridden", _("You set the score to {score:g}.", score=override)
        why = language.sentences(why, _("Handed in: {files}.", files=files) if files else "")
        paper = paper or min(papers, key=lambda one: abs(one.score - override), default=None)
    elif not hand_ins:
        status, why = "missing", _("No hand-in was found.")
    elif doubt:
        status = "held"
        mend = _("There are {files}. Decide, and give the score in overrides.", files=files)
        why = language.sentences(doubt, mend)
    elif hand_ins[1:]:
        status = "repeated"
        why = _(
            "There are {files}. The last saved, {file}, was marked.",
            files=files,
            file=hand_ins[-1].file,
        )
    else:
        status, why = "marked", ""
    notes += [Note(status, student, why)] if why else []
    notes += _to_look_at(student, paper) if paper and override is None else []
    return Grade(
        student, trace, status, paper, override, hand_ins[-1].language if hand_ins else ""
    )


def _doubt(hand_ins: list[HandIn], scores: list[int]) -> str:
    """A student may revise. If the last file may be no revision, do not guess."""
    if all(hand_in.answers == hand_ins[-1].answers for hand_in in hand_ins):
        return ""
    uploaders = sorted({hand_in.uploader for hand_in in hand_ins} - {""})
    if uploaders[1:]:
        return _("No score yet: the files come from {names}.", names=listing(uploaders))
    last = hand_ins[-1]
    others = [hand_in for hand_in in hand_ins if hand_in.answers != last.answers]
    if any(hand_in.saved in (None, last.saved) for hand_in in others):
        return _("No score yet: the files differ, and none is the latest.")
    if all(hand_in.uploader for hand_in in hand_ins):
        return ""
    is_emptier = any(hand_in.answered > last.answered for hand_in in others)
    came_another_way = bool(uploaders) and scores[-1] < max(scores)
    if is_emptier or came_another_way:
        return _("No score yet: the latest file is worse, and may be someone else's.")
    return ""


def _to_look_at(student: str, paper: Paper) -> Iterator[Note]:
    marks = paper.marks.values()
    for one in marks:
        if one.finding.unread:
            why = _("{box} got no mark. {reason}", box=one.box, reason=one.finding.message)
            yield Note("unread answer", student, why)
    if withheld := sum(one.withheld for one in marks):
        why = _(
            "The rounds are repeats, or show no search and no weighing. "
            "So only right answers earned marks: {score}, in place of {full}.",
            score=paper.score,
            full=paper.score + withheld,
        )
        yield Note("withheld", student, why)
    elif guessed := [one.box for one in marks if one.repeats and not one.finding.causes]:
        why = _(
            "No known slip explains {boxes}. It was taken for an earlier one, made again.",
            boxes=listing(guessed),
        )
        yield Note("same slip", student, why)


def _language(grade: Grade, page: Path) -> str:
    """Of the page that was handed in from; or else of the page that was given out."""
    given = page.read_text("utf-8", errors="replace") if page.is_file() else ""
    wanted = [grade.language, *re.findall(r'<html lang="(\w+)"', given)]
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
