"""Points and their places, as a sentence names them."""

from collections.abc import Iterable

from ..core.dataset import Dataset
from ..numerics import Floats, Mask
from ..words.formats import MOST_LISTED, count_rows, date_text, named_points, named_rows
from ..words.language import _, ngettext
from ..words.summary import Kind


def counted(data: Dataset, n: int) -> str:
    return count_rows(n) if data.from_file else ngettext("{n:,} point", "{n:,} points", n)


def which_points(data: Dataset, which: Mask) -> str:
    """Name a few points, or count many."""
    rows = which.nonzero()[0]
    if len(rows) > MOST_LISTED:
        return counted(data, len(rows))
    names = data.point_names(rows)
    return named_rows(names) if data.from_file else named_points(names)


def as_heavy(weight: Floats, i: int) -> Mask:
    """The points that weigh what point i does, but for rounding."""
    return abs(weight - weight[i]) <= 1e-9 * weight[i]


def value_text(value: float, kind: Kind) -> str:
    """Write a feature's value as it was typed, or briefly if it was computed."""
    if kind == "date":
        return date_text(value, "s" if value % 1 else "D")
    if kind == "yes/no" and value in (0, 1):
        return _("yes") if value else _("no")
    size = abs(value)
    text = f"{size:.12g}"
    if float(text) != size:
        text = f"{size:.2f}" if 100 <= size < 1e12 else f"{size:.4g}"
    return f"−{text}" if value < 0 else text


def place_text(data: Dataset, values: Iterable[float]) -> str:
    """Write a place as "3" with one feature, and as "(3, 5)" with two."""
    texts = [value_text(value, kind) for value, kind in zip(values, data.kinds, strict=True)]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"
