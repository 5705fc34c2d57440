"""Keep what a cell prints folded, so that a reader can predict it even after Run All."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape

from ..words.language import _
from ..words.markup import as_html
from . import kernel_shell


@contextmanager
def answer() -> Iterator[None]:
    """Fold away what is printed under `with ab.answer():`, until the reader asks for it.

    Outside a notebook it prints as usual.

    Example:
        >>> with ab.answer():
        ...     print(len(ab.boost(ab.datasets.textbook_1d())), "rounds")
        3 rounds
    """
    if not kernel_shell():  # a script has nothing to click
        yield
        return
    printed = io.StringIO()
    try:
        with redirect_stdout(printed):
            yield
    finally:  # what came before an exception helps to find it
        text = printed.getvalue().rstrip("\n")
        label = as_html(_("Show the result"))
        folded = f"<details><summary>{label}</summary><pre>{escape(text)}</pre></details>"
        words = {"text/plain": text, "text/html": folded}
        sys.modules["IPython.display"].display(words, raw=True)
