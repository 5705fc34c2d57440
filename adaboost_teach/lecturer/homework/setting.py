"""Set homework: printable sheets, a key, a page for each student, and what `mark` will need."""

from __future__ import annotations  # so that help() shows the types by their short names

import re
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsFloat

from ...core.trace import Trace
from ...jupyter.files import missing, read_whole, show_file, write_together
from ...jupyter.progress import progress
from ...practice.problems import Problem, problem, settings_given
from ...practice.questions import Record, as_shown, in_english, record_of
from ...words.language import N_, _
from .class_list import LONGEST_ID, class_list
from .earlier import EarlierHomework
from .everyone import everyone_page
from .pages import printed_page, render
from .privacy import refuse_while_building_a_site
from .sheet import Solution
from .stored import HOMEWORK_FORMAT, as_json, file_names, fingerprint
from .student_page import StudentPage

# This finds a page's ids, seeds and numbers. Pages that agree on them hold the same homework,
# whatever their words and styles.
FACTS = re.compile(
    r'<bdi>(.*?)</bdi>|data-(?:homework|class)="(\w+)"|<td[^>]*>([+−]?\d[\d./]*|✗)</td>'.encode()
)


def homework(
    ids: Iterable[str | SupportsFloat],
    folder: str | Path,
    *,
    points: int | None = None,
    features: int | None = None,
    rounds: int | None = None,
    solved: bool = False,
    salt: str | None = None,
    question: Trace | Problem | None = None,
) -> tuple[Path, Path]:
    """Set homework: write sheets.html, key.html, everyone.html and a page for each student.

    Call it again with a longer list when students join.

    Args:
        ids: The class list: a text or a number for each student.
        folder: Where to write. Use a new folder for each homework.
        points: How many points each problem has: 10, unless given.
        features: 1 or 2 (the default).
        rounds: How many rounds are asked for: 3, unless given.
        solved: Whether the vote must end with no mistakes.
        salt: A student's problem is `ab.problem(salt + id)`. Unless it is given, a new
            folder gets a random one, and a folder that exists keeps its own.
        question: A small trace or a problem to set for everyone, in place of one each.

    Returns:
        The paths of sheets.html and key.html.

    Example:
        >>> sheets, key = ab.homework(["s001", "s002"], "week3", points=8)
        >>> sorted(page.name for page in sheets.parent.glob("students/*"))
        ['s001.html', 's002.html']
    """
    refuse_while_building_a_site()
    students = class_list(ids)
    folder = Path(folder).expanduser()
    if salt is not None and (not isinstance(salt, str) or len(salt) > LONGEST_ID):
        raise ValueError(
            _('salt is a short text, such as "week 3, heron", not {salt!r}.', salt=salt)
        )
    settings = settings_given(
        question, points=points, features=features, rounds=rounds, solved=solved
    )
    shared = None if question is None else Problem.of(question)
    earlier = EarlierHomework(folder)
    earlier.check_class(students)
    used_salt = earlier.salt() if salt is None else salt
    tasks = {
        student: shared or problem(used_salt + student, **settings)
        for student in progress(students, N_("Writing sheet {n:,} of {total:,}"))
    }
    what = record_of(shared.trace) if shared else {k: int(v) for k, v in settings.items()}
    code = _code(used_salt, in_english(what))
    # A folder keeps its code: it may come from a salt that is not stored, or translated names.
    if salt is None or earlier.code == _code(used_salt, as_shown(what)):
        code = earlier.code or code
    _write(earlier, tasks, code, used_salt)
    show_file(folder / "sheets.html")
    show_file(folder / "key.html")
    show_file(folder / "everyone.html", N_("Give your class {file}."))
    return folder / "sheets.html", folder / "key.html"


def _code(salt: str, what: Record) -> str:
    """The code that tells this homework from any other. Each hand-in carries it."""
    return fingerprint(as_json({"salt": salt, "set": what}))


def _write(earlier: EarlierHomework, tasks: dict[str, Problem], code: str, salt: str) -> None:
    students = [
        {"id": student, "question": earlier.question(student, task, code)}
        for student, task in tasks.items()
    ]
    pages = {student: StudentPage(task, code) for student, task in tasks.items()}
    folder = earlier.folder
    files = _class_files(folder, pages, code)
    for student, name in file_names(pages).items():
        files[folder / "students" / f"{name}.html"] = pages[student].whole(student)
    changes = _changes(earlier, files, outgrown=_outgrown_files(earlier, pages, code))
    record = {"format": HOMEWORK_FORMAT, "homework": code, "salt": salt, "students": students}
    if record != earlier.record:
        changes[folder / "homework.json"] = as_json(record)
    write_together(changes)


def _changes(
    earlier: EarlierHomework, files: dict[Path, bytes], outgrown: dict[Path, bytes]
) -> dict[Path, bytes]:
    """The files to write: those that are missing, and those that the class has outgrown."""
    replacements = {}
    for path, unedited in outgrown.items():
        if not path.exists():
            continue
        old = read_whole(path)
        if _same_homework(old, unedited):
            replacements[path] = files.pop(path)
            if old != unedited:  # the lecturer may have edited it, so keep a copy
                files[path.with_stem(f"{path.stem} ({len(earlier.questions)} ids)")] = old
    return missing(files, _same_homework) | replacements


def _outgrown_files(
    earlier: EarlierHomework, pages: dict[str, StudentPage], code: str
) -> dict[Path, bytes]:
    """If the class list has changed, the class's files as they would be for the earlier one."""
    before = {student: pages[student] for student in earlier.questions}
    if not before or list(before) == list(pages):
        return {}
    return _class_files(earlier.folder, before, code)


def _class_files(folder: Path, pages: dict[str, StudentPage], code: str) -> dict[Path, bytes]:
    """The three files that hold the whole class."""
    sheets = []
    keys = []
    for student, page in pages.items():
        answers = Solution(page.task.trace)
        sheets.append(render("sheet.html", student=student, printed=page.printed))
        keys.append(render("key.html", student=student, seed=page.task.seed, answers=answers))
    return {
        folder / "key.html": printed_page(_("AdaBoost homework: key"), keys),
        folder / "sheets.html": printed_page(_("AdaBoost homework"), sheets),
        folder / "everyone.html": everyone_page(pages, code),
    }


def _same_homework(old: bytes, new: bytes) -> bool:
    return FACTS.findall(old) == FACTS.findall(new)
