"""Which notebooks and files are published: only those that the start page leads to."""

import posixpath
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

import nbformat
from nbformat import NotebookNode

from adaboost_teach.lecturer.pages.content import is_hidden, markdown
from adaboost_teach.words.language import codes, speaking

from . import public
from .handouts import layout_of
from .kept import Kept, Value, digest
from .lesson import Lesson
from .links import edition_of, links_in, place_of
from .runs import Runs
from .tools import CannotBuild

ANSWERS_AND_MARKS = re.compile(
    r"(^|/)(key( \(.*)?\.html|(homework|marked|handed_in)\.json|grades.*|report.*|.* \(filled.*"
    r"|(feedback|hand-ins)/.*)$"
)


class Course:
    """Each notebook and file goes by its path from the course's folder."""

    def __init__(self, folder: Path, copy: Path, site: Path, kept: Kept) -> None:
        """The notebooks run in `copy`, so that what they write stays out of your folder."""
        _copy(folder, copy, site)
        self.folder = copy
        self.own = _names_in(copy)  # before any notebook has written there
        self.notebooks = {
            name: _read(copy / name) for name in self.own if name.endswith(".ipynb")
        }
        self.at_home = {
            name
            for name, notebook in self.notebooks.items()
            if notebook and public.sets_or_marks_work(notebook)
        }
        self.start = self._start(folder)
        self.public: dict[str, NotebookNode] = {}
        self.lessons: dict[str, Lesson] = {}
        self.runs = Runs(folder, copy, self.start, kept)
        self._follow_links()

    def _start(self, folder: Path) -> str:
        on_top = (name for name in self.notebooks.keys() - self.at_home if "/" not in name)
        titled = [name for name in on_top if not re.match(r"Untitled|未命名", name)]
        if not titled:
            raise CannotBuild(
                f"{folder} has no notebook to start from. "
                "It needs one with a name of its own, which sets and marks no work."
            )
        first = min(titled, key=reading_order)
        leads_on = (self._written_links(first) - {first}) & self.notebooks.keys()
        if len(titled) > 1 and not (first.startswith("00") or leads_on):
            raise CannotBuild(
                f"Which is the start page? {first} is first, but links to no other notebook. "
                "Begin the start page's name with 00-, and link to all that is to be published."
            )
        return first

    def _follow_links(self) -> None:
        waiting = {self.start}
        seen = {self.start}
        while waiting:
            self._run(sorted(waiting - self.at_home))
            found = {link for name in waiting for link in self._leads_to(name)}
            waiting = (found & self.notebooks.keys()) - seen
            seen |= waiting
        if self.start in self.at_home:
            raise CannotBuild(f"Its start page, {self.start}, sets or marks work.")

    def _run(self, names: list[str]) -> None:
        for name in names:
            self.public[name] = public.less_private(self.notebook(name))
        for name, ran in self.runs.of({name: self.public[name] for name in names}).items():
            if ran is None:
                self.at_home.add(name)
                continue
            with speaking(edition_of(name)):
                self.lessons[name] = self.made(name, Lesson, ran, name)

    def made(self, name: str, make: Callable[..., Value], *given: object) -> Value:
        """Call `make`, unless the last build gave it the same for the file of this name."""
        place = f"{self.runs.course / name} {make.__name__}"
        return self.runs.kept.or_made(place, partial(make, *given), digest(*given))

    def _leads_to(self, name: str) -> set[str]:
        if name in self.lessons:
            return self.lessons[name].links
        # A notebook that stays home still leads to the lectures and the revision sheet.
        return set(filter(layout_of, self._written_links(name)))

    def _written_links(self, name: str) -> set[str]:
        """The links in a notebook's text, which can be read without running it."""
        cells = public.less_private(self.notebook(name)).cells
        texts = (c.source for c in cells if c.cell_type == "markdown" and not is_hidden(c))
        return links_in("".join(map(markdown, texts)), name)

    def notebook(self, name: str) -> NotebookNode:
        notebook = self.notebooks[name]
        if notebook is None:
            raise CannotBuild(f"{name} cannot be read as a notebook.")
        return notebook

    def editions(self) -> dict[str, list[Lesson]]:
        """Each language's lessons in reading order, with the start page first."""
        names = sorted(self.lessons, key=reading_order)
        lessons = [self.lessons[name] for name in names]
        lessons.sort(key=lambda lesson: f"{lesson.name}.ipynb" != self.start)
        found = {code: [each for each in lessons if each.language == code] for code in codes()}
        return {code: edition for code, edition in found.items() if edition}

    def private_files(self) -> dict[str, str]:
        """The files that stay home even if a page leads to them, each with the reason."""
        files = _names_in(self.folder) - self.notebooks.keys()
        reasons = {}
        for name in sorted(self.at_home):
            code = public.code_of(self.notebook(name))
            for file in files:
                if re.search(rf"(?i)[\"'/\\]{re.escape(posixpath.basename(file))}[\"']", code):
                    reasons[file] = f"the code of {name} names it"
        for file in files:
            nearest = (self.folder / file).parents[:2]
            is_homework = any((folder / "sheets.html").exists() for folder in nearest)
            if is_homework and ANSWERS_AND_MARKS.search(file):
                reasons[file] = "it holds a homework's answers or marks"
        return reasons

    def files(self) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The files that the pages link to, and the data that their code reads."""
        linked = {link for lesson in self.lessons.values() for link in lesson.links}
        data = {
            place_of(file, name)
            for name in self.lessons
            for file in public.files_named(self.public[name])
            if re.match(r"(\.\.?/)*data/.", file)
        }
        names = _names_in(self.folder) - self.private_files().keys()
        free = {name for name in names if not name.endswith(".ipynb")}
        return self._contents(linked & free), self._contents(data & free)

    def _contents(self, names: set[str]) -> dict[str, bytes]:
        contents = {name: (self.folder / name).read_bytes() for name in sorted(names)}
        pages = [name for name in contents if name.lower().endswith((".html", ".htm"))]
        return contents | {name: public.less_notes(contents[name]) for name in pages}


def reading_order(name: str) -> tuple[bool, str]:
    """A key to sort by: the lessons by name, and then the lectures and the lecturer's page."""
    path = PurePosixPath(name)
    return path.name.startswith("lectur"), str(path.with_suffix(""))


def _copy(folder: Path, copy: Path, site: Path) -> None:
    def left_out(parent: str, names: list[str]) -> list[str]:
        if Path(parent).name.lower() == "handouts" and Path(parent) != folder:
            return names  # the folder itself is copied, for notebooks that write there
        return [name for name in names if name.startswith(".") or Path(parent, name) == site]

    shutil.copytree(folder, copy, ignore=left_out, ignore_dangling_symlinks=True)


def _is_kept_back(name: str) -> bool:
    return name.startswith(".") or name.lower() == "handouts"


def _names_in(folder: Path) -> set[str]:
    """Its files' names, exactly as spelt: a web host minds the case, and Windows does not."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path.as_posix() for path in paths if not any(map(_is_kept_back, path.parts))}


def _read(path: Path) -> NotebookNode | None:
    """The notebook, or None if it is damaged. That matters only if a page leads to it."""
    try:
        notebook = nbformat.read(path, 4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        return None
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    for k, cell in enumerate(notebook.cells):
        cell.id = cell.get("id") or f"cell-{k}"
    return notebook
