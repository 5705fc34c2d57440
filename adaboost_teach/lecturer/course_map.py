"""The start page's table of lessons, kept up to date around what a lecturer wrote there."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat

from ..words.language import _

RULE = re.compile(r"\s*\|[-:| ]+")
ROW = re.compile(r"\s*\|.*?\]\((?:\./)?(\d\d-.*?\.ipynb)\)")


def lesson_rows(start: Path) -> dict[str, str]:
    """A row for each numbered lesson beside the start page, by its file's name."""
    paths = sorted(start.parent.glob("[0-9][0-9]-*.ipynb"))
    return {p.name: _row(p) for p in paths if p.name != start.name and p.name[:2] != "00"}


def _row(path: Path) -> str:
    """From the lesson's title and opening question."""
    texts = (c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    title, _gap, rest = str(next(texts, "")).strip().partition("\n\n")
    question = rest.partition("\n\n")[0]
    title = _one_cell(title.lstrip("# ") or path.stem)
    return f"| [{title}]({quote(path.name)}) | {_one_cell(question.strip('*'))} |"


def _one_cell(text: str) -> str:
    return re.sub(r"(?<!\\)\|", "&#124;", " ".join(text.split()))


def _lesson(line: str) -> str:
    match = ROW.match(line)
    return unquote(match[1]) if match else ""


def update_map(cell: Any, start: Path) -> list[str]:
    """Change only rows that were made here. Return the lessons whose row was left alone."""
    rows = lesson_rows(start)
    made = set(cell.metadata.get("map_rows", []))
    made |= {row.replace(quote(name), name) for name, row in rows.items()}  # a broken link
    renewed = (
        rows.get(_lesson(old)) if old in made else old for old in cell.source.split("\n")
    )
    lines = [line for line in renewed if line is not None]
    if not any(map(RULE.fullmatch, lines)):
        headings = " | ".join([_("Lesson"), _("The question it answers")])
        lines += ["", f"| {headings} |", "|:--|:--|"]
    for name in sorted(rows.keys() - map(_lesson, lines)):
        lines.insert(_place(name, lines), rows[name])
    cell.source, cell.metadata["map_rows"] = "\n".join(lines).strip("\n"), list(rows.values())
    return [name for name, row in rows.items() if row not in lines]


def _place(name: str, lines: list[str]) -> int:
    """After the lesson before it, or else at the top of the lessons' table."""
    earlier = [i + 1 for i, line in enumerate(lines) if "" < _lesson(line) < name]
    listed = [i for i, line in enumerate(lines) if _lesson(line)]
    rules = [i + 1 for i, line in enumerate(lines) if RULE.fullmatch(line)]
    return (earlier[-1:] or listed or rules[-1:])[0]
