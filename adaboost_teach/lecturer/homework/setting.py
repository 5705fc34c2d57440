"""Set homework: printable sheets, a key, a page for each student, and what `mark` will need."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...jupyter.files import show_file, write_new, write_whole
from ...jupyter.progress import progress
from ...practice.problems import Problem, problem, settings_given
from ...practice.questions import Record, as_shown, in_english, record_of
from ...words.language import N_, _
from .class_list import LONGEST_ID, class_list
from .earlier import EarlierHomework
from .everyone import everyone_page
from .pages import document, key, sheet
from .stored import HOMEWORK_FORMAT, as_json, file_names, fingerprint
from .student_page import student_page

# A page's ids, seeds and numbers. The same homework in other words or styles is the same.
FACTS = re.compile(
    r'<bdi>(.*?)</bdi>|data-(?:homework|class)="(\w+)"|<td[^>]*>([+−]?\d[\d./]*|✗)</td>'.encode()
)


def homework(
    ids: Iterable[Any],
    folder: str | Path,
    *,
    points: int | None = None,
    features: int | None = None,
    rounds: int | None = None,
    solved: bool = False,
    salt: str | None = None,
    question: Any = None,
) -> tuple[Path, Path]:
    """Write sheets.html, key.html, everyone.html and students/; return the first two paths.

    A student's problem is `problem(salt + id)` with these settings; or, for everyone,
    `question`: any small trace. With no `salt`, a new folder gets a random one, and a folder
    that exists keeps its own. Call it again with a longer list when students join.
    """
    students, folder = class_list(ids), Path(folder).expanduser()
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
    used = earlier.salt() if salt is None else salt
    tasks = {
        student: shared or problem(used + student, **settings)
        for student in progress(students, N_("Writing sheet {n:,} of {total:,}"))
    }
    what = record_of(shared.trace) if shared else {k: int(v) for k, v in settings.items()}
    code = _code(used, in_english(what))
    # A folder keeps its code: it may come from a salt that is not stored, or translated names.
    if salt is None or earlier.code == _code(used, as_shown(what)):
        code = earlier.code or code
    _write(earlier, tasks, code, used)
    paths = folder / "sheets.html", folder / "key.html"
    for path in paths:
        show_file(path)
    show_file(folder / "everyone.html", N_("Give your class {file}."))
    return paths


def _code(salt: str, what: Record) -> str:
    return fingerprint(as_json({"salt": salt, "set": what}))


def _write(earlier: EarlierHomework, tasks: dict[str, Problem], code: str, salt: str) -> None:
    students = [
        {"id": student, "question": earlier.question(student, task, code)}
        for student, task in tasks.items()
    ]
    record = {"format": HOMEWORK_FORMAT, "homework": code, "salt": salt, "students": students}
    folder = earlier.folder
    files = {folder / name: content for name, content in _pages(tasks, code).items()}
    replaced = {}
    for path, content in _for_the_earlier_list(earlier, tasks, code).items():
        if path.exists() and _same_homework(old := path.read_bytes(), content):
            replaced[path] = files.pop(path)
            if old != content:  # the lecturer may have edited it
                files[path.with_stem(f"{path.stem} ({len(earlier.questions)} ids)")] = old
    write_new(files, _same_homework)
    for path, content in replaced.items():
        write_whole(path, content)
    if record != earlier.record:
        write_whole(folder / "homework.json", as_json(record))


def _for_the_earlier_list(
    earlier: EarlierHomework, tasks: dict[str, Problem], code: str
) -> dict[Path, bytes]:
    """The pages that give way when students join."""
    before = {student: tasks[student] for student in earlier.questions}
    if not before or list(before) == list(tasks):
        return {}
    return {earlier.folder / name: page for name, page in _class_pages(before, code).items()}


def _class_pages(tasks: dict[str, Problem], code: str) -> dict[str, bytes]:
    sheets = [sheet(student, task) for student, task in tasks.items()]
    keys = [key(student, task) for student, task in tasks.items()]
    return {
        "key.html": document(_("AdaBoost homework: key"), keys),
        "sheets.html": document(_("AdaBoost homework"), sheets),
        "everyone.html": everyone_page(tasks, code),
    }


def _pages(tasks: dict[str, Problem], code: str) -> dict[str, bytes]:
    return _class_pages(tasks, code) | {
        f"students/{name}.html": student_page(student, tasks[student], code)
        for student, name in file_names(tasks).items()
    }


def _same_homework(old: bytes, new: bytes) -> bool:
    return FACTS.findall(old) == FACTS.findall(new)
