"""A notebook's text and outputs as a page to print, in two columns."""

from pathlib import Path
from typing import Any

from ..running import is_under_way, run_for_page
from .content import for_readers, is_hidden, markdown, output_html, outputs_of, slide_type
from .document import document, read_notebook, save, target, with_files

SET_UP = """import adaboost_teach.lecturer.pages.moments
adaboost_teach.lecturer.pages.moments.show_stills()"""


def handout(notebook: str | Path, path: str | Path | None = None) -> Path:
    """Run the notebook, and write its text and outputs to handouts/NAME.html or to `path`."""
    source = Path(notebook).expanduser()
    path = target(source, path)
    if is_under_way(source):
        return path
    ran = run_for_page(for_readers(read_notebook(source)), source, SET_UP)
    content = with_files("".join(map(_content, ran.cells)), source.parent, path.parent)
    return save(path, document(ran, f"<main>{content}</main>", ["handout.css"], ["handout.js"]))


def _content(cell: Any) -> str:
    if is_hidden(cell) or slide_type(cell) == "notes":
        return ""
    if cell.cell_type == "markdown":
        return markdown(cell.source, cell.get("attachments"))
    return "".join(map(output_html, outputs_of(cell)))
