"""The start page's table of lessons, kept up to date around what a lecturer wrote there."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from ..words.language import _

RULE = re.compile(r"\s*\|[-:| ]+")  # the line under a table's headings
ROW = re.compile(r"\s*\|.*?\]\((?:\./)?(\d\d-.*?\.ipynb)\)")  # one that links to a lesson


def is_map(cell: NotebookNode) -> bool:
    return "course-map" in cell.metadata.get("tags", [])


def start_page_last(notebook: Path) -> tuple[bool, Path]:
    """A key to sort by. The start page runs last, because its map is made from the others."""
    return notebook.name.startswith("00"), notebook


def _lesson_rows(start: Path) -> dict[str, str]:
    """A row for each numbered lesson beside the start page, by its file's name."""
    paths = sorted(start.parent.glob("[0-9][0-9]-*.ipynb"))
    lessons = [path for path in paths if path != start and not path.name.startswith("00")]
    return {path.name: _row(path) for path in lessons}


def _row(path: Path) -> str:
    """The lesson's row: a link with its title, and its opening question."""
    texts = (c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    title, _gap, rest = str(next(texts, "")).strip().partition("\n\n")
    question = rest.partition("\n\n")[0]
    title = _one_cell(title.lstrip("# ") or path.stem)
    return f"| [{title}]({quote(path.name)}) | {_one_cell(question.strip('*'))} |"


def _one_cell(text: str) -> str:
    return re.sub(r"(?<!\\)\|", "&#124;", " ".join(text.split()))


def _lesson(line: str) -> str:
    """The name of the lesson that this line is a row for, if it is one."""
    match = ROW.match(line)
    return unquote(match[1]) if match else ""


def update_map(cell: NotebookNode, start: Path) -> list[str]:
    """Change only rows that were made here. Return the lessons whose row was left alone."""
    rows = _lesson_rows(start)
    made_here = set(cell.metadata.get("map_rows", []))
    # A row that lacks only the quoting of its link is ours too, and its link is broken.
    made_here |= {row.replace(quote(name), name) for name, row in rows.items()}
    lines = []
    for line in cell.source.split("\n"):
        if line not in made_here:
            lines.append(line)
        elif _lesson(line) in rows:
            lines.append(rows[_lesson(line)])
    if not any(map(RULE.fullmatch, lines)):
        headings = " | ".join([_("Lesson"), _("The question it answers")])
        lines += ["", f"| {headings} |", "|:--|:--|"]
    for name in sorted(rows.keys() - map(_lesson, lines)):
        lines.insert(_place(name, lines), rows[name])
    cell.source = "\n".join(lines).strip("\n")
    cell.metadata["map_rows"] = list(rows.values())
    return [name for name, row in rows.items() if row not in lines]


def _place(name: str, lines: list[str]) -> int:
    """Where a new row goes: after the lesson before it, or else at the top of the table."""
    listed = [i for i, line in enumerate(lines) if _lesson(line)]
    earlier = [i for i in listed if _lesson(lines[i]) < name]
    if earlier:
        return earlier[-1] + 1
    if listed:
        return listed[0]
    rules = [i for i, line in enumerate(lines) if RULE.fullmatch(line)]
    return rules[-1] + 1
