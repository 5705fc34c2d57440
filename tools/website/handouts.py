"""A lecture's deck and the revision sheet's page to print, from the run that made its page."""

import posixpath
import warnings
from html import escape
from pathlib import Path
from string import Template

import nbformat
from nbformat import NotebookNode

from adaboost_teach.jupyter.files import asset
from adaboost_teach.lecturer.pages.document import Layout
from adaboost_teach.lecturer.pages.handout import SHEET
from adaboost_teach.lecturer.pages.slides import DECK
from adaboost_teach.words.markup import NO_ICON, html_page

from .in_kernel import FOR_THE_HANDOUT, for_a_script
from .tools import HERE
from .words import frame_words

LAYOUTS = {"lecture-": DECK, "revision-sheet": SHEET}  # by how the notebook's name begins


def layout_of(name: str) -> Layout | None:
    """The layout of a notebook's handout, if it has one."""
    file = posixpath.basename(name)
    return next((LAYOUTS[start] for start in LAYOUTS if file.startswith(start)), None)


def handout(layout: Layout, ran: NotebookNode, source: Path, path: Path) -> str:
    shown = nbformat.from_dict(ran)
    for cell in shown.cells:
        for output in cell.get("outputs", []):
            if FOR_THE_HANDOUT in output.get("data", {}):
                output.data = output.data[FOR_THE_HANDOUT]
    # A missing picture is in the report, as a dead link of the notebook's page.
    with warnings.catch_warnings(action="ignore"):
        return layout.page(shown, source, path).decode()


def self_unpacking(deck: str, title: str) -> bytes:
    """The deck at under half its size. It is still one file, to save and take to the hall."""
    words = {key: escape(text) for key, text in frame_words().items()}
    packed = for_a_script(deck.encode())
    body = Template(asset(HERE / "deck.html")).substitute(words, packed=packed)
    return html_page(title, NO_ICON, body).encode()
