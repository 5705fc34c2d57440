"""An edition of the lessons, made from the English notebooks and a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from babel.messages.catalog import Catalog

from adaboost_teach.lecturer.course_map import update_map
from adaboost_teach.words.language import speaking

from . import NOTEBOOKS
from .catalogues import NUMBER
from .passages import Translate, in_code, in_markdown

IMPORT = re.compile(r"(?m)^import adaboost_teach as ab$")


def lessons_catalogue(code: str) -> Path:
    return NOTEBOOKS / "text" / f"{code}.po"


def english() -> dict[str, Any]:
    """The start page is last, because its map is made from the others."""
    paths = sorted(NOTEBOOKS.glob("*.ipynb"), key=lambda path: (path.name[:2] == "00", path))
    return {path.name: nbformat.read(path, 4) for path in paths}


def _is_map(cell: Any) -> bool:
    return "course-map" in cell.metadata.get("tags", [])


def _source(cell: Any, translate: Translate) -> str:
    if _is_map(cell):
        return ""
    return (in_code if cell.cell_type == "code" else in_markdown)(cell.source, translate)


def passages(notebooks: dict[str, Any]) -> Catalog:
    found = Catalog()
    for name, notebook in notebooks.items():
        for k, cell in enumerate(notebook.cells, 1):

            def note(text: str, where: str = f"{name}#cell-{k}") -> str:
                found.add(text, locations=[(where, 0)])
                return text

            _source(cell, note)
    return found


def translated(notebook: Any, name: str, code: str, catalogue: Catalog) -> Any:
    """With no outputs yet. Its code differs only in its words, and in choosing the language."""
    made, chosen = nbformat.from_dict(notebook), False
    made.metadata.pop("text_hash", None)
    for cell in made.cells:
        cell.source = _source(cell, lambda text: str(catalogue[text].string))
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if not chosen and IMPORT.search(cell.source):
                cell.source = IMPORT.sub(rf'\g<0>\n\nab.language("{code}")', cell.source)
                chosen = True
        if _is_map(cell):
            with speaking(code):
                update_map(cell, NOTEBOOKS / code / name)
    return made


def stale_cells(made: Any, path: Path) -> Iterator[str]:
    stored = nbformat.read(path, 4).cells if path.exists() else []
    for k, cell in enumerate(made.cells):
        if k >= len(stored) or (stored[k].source, stored[k].metadata) != (
            cell.source,
            cell.metadata,
        ):
            yield f"{path.name}#cell-{k + 1}"
    if len(stored) > len(made.cells):
        yield f"{path.name}#cell-{len(made.cells) + 1}"


def other_numbers(notebook: Any, edition: Any, name: str) -> Iterator[str]:
    """The cells whose outputs have other numbers in the two editions."""
    for k, (ours, theirs) in enumerate(zip(notebook.cells, edition.cells, strict=False), 1):
        a, b = _numbers(ours), _numbers(theirs)
        if differing := sorted((a - b) | (b - a)):
            yield f"{name}#cell-{k}: the two editions print other numbers: {differing}"


def _numbers(cell: Any) -> Counter[str]:
    outputs = cell.get("outputs", [])
    text = "\n".join(o.text if "text" in o else o.data.get("text/plain", "") for o in outputs)
    return Counter(NUMBER.findall(text))
