"""Set homework: printable sheets, a key, a page for each student, and what `mark` will need."""

import html
import re
import secrets
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ...engine.progress import progress
from ...jupyter.files import show_file, write_new, write_whole
from ...words.formats import listing
from ...words.language import N_, _
from ..problems import Problem, problem, settings_given
from ..questions import Record, as_shown, in_english, record_of
from .everyone import everyone_page
from .pages import document, key, sheet
from .stored import (
    HOMEWORK_FORMAT,
    SPOILED_ID,
    as_json,
    file_names,
    fingerprint,
    read_homework,
    student_id,
)
from .student_page import student_page

LONGEST_ID = 100  # characters; more would push a sheet onto a second page
# A page's ids, seeds and numbers. The same homework in other words or styles is the same.
FACTS = re.compile(
    r'<bdi>(.*?)</bdi>|data-(?:homework|class)="(\w+)"|<td[^>]*>([+−]?\d[\d./]*|✗)</td>'.encode()
)


KEY_SEED = re.compile(r"<bdi>(.*?)</bdi></h1><p>[^<]*<bdi>(.*?)\1</bdi>")  # id, and salt
MISREAD_BOM = ("ï»¿", "锘")  # as Windows shows one, in the West and in China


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
    students, folder = _names(ids), Path(folder).expanduser()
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


class EarlierHomework:
    """What the folder holds already, if anything."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record = read_homework(folder) if (folder / "homework.json").exists() else {}
        self.questions = {one["id"]: one["question"] for one in self.record.get("students", [])}
        self.code: str = self.record.get("homework") or self._code_of_a_page()

    def _text(self, path: Path) -> str:
        return path.read_text("utf-8", errors="replace") if path.is_file() else ""

    def _code_of_a_page(self) -> str:
        page = next(self.folder.glob("students/*.html"), self.folder / "everyone.html")
        return "".join(re.findall(r'<main data-homework="(\w+)"', self._text(page)))

    def salt(self) -> str:
        """homework.json may lack it, but the key shows it in front of each id."""
        if "salt" in self.record:
            return str(self.record["salt"])
        if seed := KEY_SEED.search(self._text(self.folder / "key.html")):
            return html.unescape(re.sub("</?span>", "", seed[2]))
        is_set = self.code or (self.folder / "sheets.html").exists()
        return "" if is_set else secrets.token_hex(6)

    def check_class(self, students: list[str]) -> None:
        if gone := sorted(self.questions.keys() - set(students)):
            raise FileExistsError(
                _(
                    "{folder} has homework for {ids}, who are not in this list. "
                    "Keep them in it, or choose another folder.",
                    folder=self.folder,
                    ids=listing(gone),
                )
            )

    def question(self, student: str, task: Problem, code: str) -> Record:
        """The one that was set, if it differs only in the language of its names."""
        new = record_of(task.trace)
        old = self.questions.get(student, new)
        is_same = in_english(old) in (in_english(new), as_shown(new))
        if not is_same or self.code not in ("", code):
            raise FileExistsError(
                _("{folder} holds another homework. Choose another folder.", folder=self.folder)
            )
        return old if in_english(old) == in_english(new) else new  # which adds the English


def _write(earlier: EarlierHomework, tasks: dict[str, Problem], code: str, salt: str) -> None:
    students = [
        {"id": student, "question": earlier.question(student, task, code)}
        for student, task in tasks.items()
    ]
    record = {"format": HOMEWORK_FORMAT, "homework": code, "salt": salt, "students": students}
    folder = earlier.folder
    files = {folder / name: content for name, content in _pages(tasks, code).items()}
    before = {student: tasks[student] for student in earlier.questions}
    replaced = {}
    for name, content in (_class_pages(before, code) if [*before] != [*tasks] else {}).items():
        path = folder / name  # it gives way if it is the page for the earlier class list
        if before and path.exists() and _same_homework(old := path.read_bytes(), content):
            replaced[path] = files.pop(path)
            if old != content:  # the lecturer may have edited it
                files[path.with_stem(f"{path.stem} ({len(before)} ids)")] = old
    write_new(files, _same_homework)
    for path, content in replaced.items():
        write_whole(path, content)
    if record != earlier.record:
        write_whole(folder / "homework.json", as_json(record))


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


def _names(ids: Iterable[Any]) -> list[str]:
    listed = isinstance(ids, Iterable) and not isinstance(ids, str | bytes)
    names = [_name(one) for one in ids] if listed and not hasattr(ids, "columns") else []
    if not names:
        raise ValueError(
            _('ids is a list with an id for each student, such as ["s01", "s02"].')
        )
    if repeated := sorted(name for name, uses in Counter(names).items() if uses > 1):
        raise ValueError(
            _("Each id must differ, but these repeat: {ids}.", ids=listing(repeated))
        )
    if len(longest := max(names, key=len)) > LONGEST_ID:
        raise ValueError(
            _("An id has at most {n} characters: shorten {id!r}.", n=LONGEST_ID, id=longest)
        )
    return names


def _name(given: Any) -> str:
    """One blank makes pandas read a column of ids as floats, which lose digits."""
    if str(given).strip(" \ufeff") in ("", "nan", "<NA>"):
        raise ValueError(
            _("An id is blank. With pandas, read the list with dtype=str, and use dropna().")
        )
    name = student_id(given)
    is_rounded = isinstance(given, float | np.floating) and abs(np.spacing(given)) > 1
    if is_rounded or SPOILED_ID.fullmatch(name):
        raise ValueError(
            _(
                "The id {id} was read as a number, and may have changed. "
                "Read the list as text: with pandas, give dtype=str.",
                id=name,
            )
        )
    if name.startswith(MISREAD_BOM):
        raise ValueError(
            _('The id {id} was misread. Open the list with encoding="utf-8-sig".', id=name)
        )
    return name
