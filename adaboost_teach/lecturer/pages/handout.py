"""A notebook's text and outputs as a page to print, in two columns."""

from pathlib import Path

from nbformat import NotebookNode

from .content import is_hidden, markdown, output_html, outputs_of, slide_type
from .document import Layout, document, write_page

SHOW_STILLS = """import adaboost_teach.lecturer.pages.moments
adaboost_teach.lecturer.pages.moments.show_stills()"""


def handout(notebook: str | Path, path: str | Path | None = None) -> Path:
    """Run a notebook, and write its text and outputs as one page to print.

    Args:
        notebook: The path of an .ipynb file. It is run, and is not changed.
        path: The .html file to write: handouts/NAME.html beside the notebook, unless given.
            A page that you have edited is kept, and the new one is "NAME (2).html".

    Returns:
        The path that was written.

    Example:
        >>> import nbformat
        >>> cell = nbformat.v4.new_markdown_cell("# Boosting")
        >>> nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "notes.ipynb")
        >>> ab.handout("notes.ipynb").as_posix()
        'handouts/notes.html'
    """
    return write_page(notebook, path, SHEET)


def _page(notebook: NotebookNode, content: str) -> bytes:
    return document(notebook, f"<main>{content}</main>", ["handout.css"], ["handout.js"])


def _content(cell: NotebookNode) -> str:
    if is_hidden(cell) or slide_type(cell) == "notes":
        return ""
    if cell.cell_type == "markdown":
        return markdown(cell.source, cell.get("attachments"))
    return "".join(map(output_html, outputs_of(cell)))


SHEET = Layout(SHOW_STILLS, _content, _page)
