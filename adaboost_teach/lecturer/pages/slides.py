"""A lecture notebook as a deck of reveal.js slides, in one file."""

import json
import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from ...jupyter.files import asset
from .content import is_hidden, markdown, output_html, outputs_of, slide_type
from .document import ASSETS, Layout, document, write_page
from .moments import MOMENTS, Moment

NEW_SLIDE = "\0"
SHOW_MOMENTS = """import adaboost_teach.lecturer.pages.moments
adaboost_teach.lecturer.pages.moments.show_moments()"""


def slides(notebook: str | Path, path: str | Path | None = None) -> Path:
    """Run a notebook, and write it as a deck of slides in one file.

    A heading starts a slide. Each paragraph, formula, list item and answer takes a click.
    A line `<address>…</address>` under the title gives each slide your name and course.
    Printing the deck gives one page for each slide.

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
    parts = re.split(f"(?=<h[12][ >])|{NEW_SLIDE}", content)
    deck = "".join(f"<section>{part}</section>" for part in parts if part.strip())
    body = f'<main class="reveal"><div class="slides">{deck}</div></main>'
    scripts = ["vendor/reveal.js", "vendor/notes.js", "arrange.js", "slides.js"]
    # On paper, a slide has only our own styles. On a screen, they win over a layer's.
    reveal = asset(ASSETS / "vendor/reveal.css")
    head = f'<style media="screen">@layer {{{reveal}}}</style>'
    return document(notebook, body, ["slides.css", "showing.css"], scripts, head)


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


def _player(page: str, title: str, moments: list[Moment], on_paper: Moment) -> str:
    printed, first, *later = (escape(json.dumps(moment)) for moment in [on_paper, *moments])
    clicks = "".join(f'<i class="fragment" data-moment="{moment}"></i>' for moment in later)
    frame = f'<iframe name="slide" title="{escape(title)}" srcdoc="{escape(page)}"></iframe>'
    about = f'data-moment="{first}" data-on-paper="{printed}"'
    return f'<div class="player" {about}>{frame}{clicks}</div>'


DECK = Layout(SHOW_MOMENTS, _content, _deck)
