"""An edition of the lessons, made from the English notebooks and a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
from babel.messages.catalog import Catalog
from nbformat import NotebookNode

from adaboost_teach.lecturer.course_map import is_map, start_page_last, update_map
from adaboost_teach.words.language import speaking

from . import NOTEBOOKS
from .catalogues import NUMERAL
from .passages import Translate, in_code, in_markdown

IMPORT_LINE = re.compile(r"(?m)^import adaboost_teach as ab$")


def lessons_catalogue(code: str) -> Path:
    return NOTEBOOKS / "text" / f"{code}.po"


def english_notebooks() -> dict[str, NotebookNode]:
    """Each English notebook by its name, in the order in which they are to run."""
    paths = sorted(NOTEBOOKS.glob("*.ipynb"), key=start_page_last)
    return {path.name: nbformat.read(path, 4) for path in paths}


def _source(cell: NotebookNode, translate: Translate) -> str:
    if is_map(cell):  # the rows that `update_map` made, it makes again in the other language
        rows = cell.metadata.get("map_rows", [])
        lines = cell.source.split("\n")
        return "\n".join(
            line if line in rows else in_markdown(line, translate) for line in lines
        )
    if cell.cell_type == "code":
        return in_code(cell.source, translate)
    return in_markdown(cell.source, translate)


def passages(notebooks: dict[str, NotebookNode]) -> Catalog:
    """Every passage that is to be translated, with the cells that have it."""
    found = Catalog()
    for name, notebook in notebooks.items():
        for k, cell in enumerate(notebook.cells, 1):

            def note(text: str, where: str = f"{name}#cell-{k}") -> str:
                found.add(text, locations=[(where, 0)])
                return text

            _source(cell, note)
    return found


def translated(
    notebook: NotebookNode, name: str, code: str, catalogue: Catalog
) -> NotebookNode:
    """The notebook in another language, with no outputs yet. Its code does the same."""
    made = nbformat.from_dict(notebook)
    has_chosen_language = False
    made.metadata.pop("text_hash", None)
    for cell in made.cells:
        cell.source = _source(cell, lambda text: str(catalogue[text].string))
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
            if not has_chosen_language and IMPORT_LINE.search(cell.source):
                cell.source = IMPORT_LINE.sub(rf'\g<0>\n\nab.language("{code}")', cell.source)
                has_chosen_language = True
        if is_map(cell):
            with speaking(code):
                update_map(cell, NOTEBOOKS / code / name)
    return made


def stale_cells(made: NotebookNode, path: Path) -> Iterator[str]:
    """The cells of the stored notebook that differ from those just made."""
    stored = nbformat.read(path, 4).cells if path.exists() else []
    for k, cell in enumerate(made.cells):
        is_there = k < len(stored)
        if (
            not is_there
            or stored[k].source != cell.source
            or stored[k].metadata != cell.metadata
        ):
            yield f"{path.name}#cell-{k + 1}"
    if len(stored) > len(made.cells):
        yield f"{path.name}#cell-{len(made.cells) + 1}"


def other_numbers(notebook: NotebookNode, edition: NotebookNode, name: str) -> Iterator[str]:
    """The cells whose outputs have other numbers in the two editions."""
    for k, (ours, theirs) in enumerate(zip(notebook.cells, edition.cells, strict=False), 1):
        lost = _numbers(ours) - _numbers(theirs)
        added = _numbers(theirs) - _numbers(ours)
        if differing := sorted(lost | added):
            yield f"{name}#cell-{k}: the two editions print other numbers: {differing}"


def _numbers(cell: NotebookNode) -> Counter[str]:
    outputs = cell.get("outputs", [])
    text = "\n".join(o.text if "text" in o else o.data.get("text/plain", "") for o in outputs)
    return Counter(NUMERAL.findall(text))
