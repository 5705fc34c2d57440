"""A lecture notebook as a deck of reveal.js slides, in one file."""

import json
import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from .content import is_hidden, markdown, output_html, outputs_of, slide_type
from .document import Layout, document, write_page
from .moments import MOMENTS

NEW_SLIDE = "\0"
SHOW_MOMENTS = """import adaboost_teach.lecturer.pages.moments
adaboost_teach.lecturer.pages.moments.show_moments()"""


def slides(notebook: str | Path, path: str | Path | None = None) -> Path:
    """Run a notebook, and write it as a deck of slides in one file.

    A heading starts a slide. Each paragraph, formula, list item and answer takes a click.

    Args:
        notebook: The path of an .ipynb file. It is run, and is not changed.
        path: The .html file to write: handouts/NAME.html beside the notebook, unless given.
            A page that you have edited is kept, and the new one is "NAME (2).html".

    Returns:
        The path that was written.

    Example:
        >>> import nbformat
        >>> cell = nbformat.v4.new_markdown_cell("# Boosting")
        >>> nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "lecture.ipynb")
        >>> ab.slides("lecture.ipynb").as_posix()
        'handouts/lecture.html'
    """
    return write_page(notebook, path, DECK)


def _deck(notebook: NotebookNode, content: str) -> bytes:
    sections = re.split(f"(?=<h[12][ >])|{NEW_SLIDE}", content)
    deck = "".join(f"<section>{section}</section>" for section in sections if section.strip())
    body = f'<div class="reveal"><div class="slides">{deck}</div></div>'
    scripts = ["vendor/reveal.js", "vendor/notes.js", "slides.js"]
    return document(notebook, body, ["vendor/reveal.css", "slides.css"], scripts)


def _content(cell: NotebookNode) -> str:
    if is_hidden(cell):
        return ""
    if cell.cell_type == "markdown":
        content = markdown(cell.source, cell.get("attachments"))
    else:
        content = "".join(map(_output, outputs_of(cell)))
    if slide_type(cell) == "notes":
        return f'<aside class="notes">{_on_one_slide(content)}</aside>'
    return NEW_SLIDE + content if slide_type(cell) in ("slide", "subslide") else content


def _output(output: NotebookNode) -> str:
    if moments := output.get("data", {}).get(MOMENTS):
        return _player(**moments)
    html = output_html(output)
    return f'<div class="output">{_on_one_slide(html)}</div>' if html else ""


def _on_one_slide(html: str) -> str:
    """Lower the headings in a note or an output, so that they start no slide."""
    return re.sub("(</?)h[12]", r"\1h3", html)


def _player(page: str, moments: list[dict[str, object]]) -> str:
    first, *later = (escape(json.dumps(moment)) for moment in moments)
    clicks = "".join(f'<i class="fragment" data-moment="{moment}"></i>' for moment in later)
    frame = f'<iframe name="slide" srcdoc="{escape(page)}"></iframe>'
    return f'<div class="player" data-moment="{first}">{frame}{clicks}</div>'


DECK = Layout(SHOW_MOMENTS, _content, _deck)
