"""The same words as plain text and as HTML.

The HTML has no styling of its own: nbval compares it, and a new look must not fail a course.
"""

import html
import re
from collections.abc import Sequence

from .formats import width

Table = Sequence[Sequence[str]]  # the first row is the header


def as_html(text: object) -> str:
    """Keep text as text. Jupyter reads $…$ as a formula, unless a tag comes between."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(text)))


def paragraph(text: str) -> str:
    return "<p>" + "<br>".join(map(as_html, text.splitlines())) + "</p>" if text else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def text_table(rows: Table) -> str:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> str:
        cells = zip(row, widths, strict=True)
        return "  ".join(cell + " " * (room - width(cell)) for cell, room in cells).rstrip()

    return "\n".join(map(line, rows))


def html_table(rows: Table) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{as_html(cell)}</{tag}>" for cell in row) + "</tr>"

    if not rows:
        return ""
    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
