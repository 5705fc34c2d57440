"""What a homework's folder holds already. Setting it again must not change that homework."""

import re
import secrets
from pathlib import Path

from ...practice.problems import Problem
from ...practice.questions import Record, as_shown, in_english, record_of
from ...words.formats import listing
from ...words.language import _
from .pages import from_html, read_page
from .stored import read_homework

KEY_SEED = re.compile(r"<bdi>(?P<id>.*?)</bdi></h1><p>[^<]*<bdi>(?P<salt>.*?)(?P=id)</bdi>")


class EarlierHomework:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record = read_homework(folder) if (folder / "homework.json").exists() else {}
        self.questions = {one["id"]: one["question"] for one in self.record.get("students", [])}
        self.code: str = self.record.get("homework") or self._code_of_a_page()

    def _code_of_a_page(self) -> str:
        page = next(self.folder.glob("students/*.html"), self.folder / "everyone.html")
        return "".join(re.findall(r'<main data-homework="(\w+)"', read_page(page)))

    def salt(self) -> str:
        """The folder's salt, or a new one. If homework.json lacks it, the key shows it."""
        if "salt" in self.record:
            return str(self.record["salt"])
        if seed := KEY_SEED.search(read_page(self.folder / "key.html")):
            return from_html(seed["salt"])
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
        """The student's question to store. Only the language of its names may have changed."""
        new = record_of(task.trace)
        old = self.questions.get(student, new)
        is_same = in_english(old) in (in_english(new), as_shown(new))
        if not is_same or self.code not in ("", code):
            raise FileExistsError(
                _("{folder} holds another homework. Choose another folder.", folder=self.folder)
            )
        # An old record may lack the English of its names. Then the new one takes its place.
        return old if in_english(old) == in_english(new) else new
