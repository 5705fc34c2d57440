"""How numbers, names and tables are written, so that they look the same everywhere."""

import html
import math
import re
from collections.abc import Collection, Iterable, Sequence


def decimal(value: float, *, sign: bool = False) -> str:
    """Four decimal places, as in the books; more where four would hide the number."""
    if math.isinf(value):
        digits = "∞"
    elif value == 0:
        return "0"
    elif abs(value) < 0.001:
        digits = f"{abs(value):.3g}"
    else:
        digits = f"{abs(value):.4f}"
    return ("−" if value < 0 else "+" if sign else "") + digits


def signed(side: int) -> str:
    return "+1" if side > 0 else "−1"


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[object], most: int = 8) -> str:
    """Write "1, 2 and 3", or the first few and how many more."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def numbered(noun: str, numbers: Collection[object]) -> str:
    """Write "point 4", or "points 4, 5 and 6"."""
    return f"{noun}{'s' * (len(numbers) > 1)} {listing(numbers)}"


def as_html(text: object) -> str:
    """Keep text as text. Jupyter reads $…$ as a formula, unless a tag comes between."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(text)))


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """Columns padded with spaces. The first row is the header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def html_table(rows: Sequence[Sequence[str]]) -> str:
    """The same table for a notebook."""

    def line(row: Sequence[str], tag: str) -> str:
        cells = (f'<{tag} style="text-align:left">{as_html(c)}</{tag}>' for c in row)
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
