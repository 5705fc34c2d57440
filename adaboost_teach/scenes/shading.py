"""Cells as marks: shading, the boundary, and the value written in each."""

from typing import Any

import numpy as np

from ..numerics import Floats, Ints, Mask
from ..words.formats import decimal
from .marks import Mark, boxes, labels, segments
from .points import USUAL
from .regions import Cells
from .styles import CLASSES, HAIRLINE, LEVELS, TIE_REGION, VALUE, Style

MOST_BOXES, FEW_CELLS = 4_000, 20
LABEL = np.array([31, 13])  # half of the room that a value needs, in pixels


def shading(cells: Cells, surest: float | None = None) -> list[Mark]:
    """Rectangles by the sign of f. Given the `surest` vote, they darken with |f|."""
    levels = np.sign(cells.f).astype(int)
    if surest:
        levels *= np.ceil(LEVELS * (abs(cells.f) / surest).clip(1e-9, 1) - 1e-12).astype(int)
    joined = Cells(cells.xs, cells.ys, levels).joined()
    i, start, end = _stretches(joined.f)
    if surest and len(i) > MOST_BOXES:
        return shading(cells)
    xs, ys, level, marks = joined.xs, joined.ys, joined.f[i, start], list[Mark]()
    for k in np.unique(level).tolist():
        styles, on = CLASSES[1 if k > 0 else -1], level == k
        style = TIE_REGION if k == 0 else styles.sure[abs(k) - 1] if surest else styles.region
        marks.append(boxes(style, (xs[i[on]], ys[start[on]]), (xs[i[on] + 1], ys[end[on]])))
    return marks


def _stretches(values: Any) -> tuple[Ints, Ints, Ints]:
    """Each stretch of equal values along a row: its row, its start and its end."""
    begins = np.ones(values.shape, bool)
    begins[:, 1:] = values[:, 1:] != values[:, :-1]
    row, start = np.nonzero(begins)
    end = np.append(start[1:], 0)
    return row, start, np.where(end == 0, values.shape[1], end)


def _changes(differs: Mask) -> tuple[Ints, Ints, Ints]:
    if not differs.size:
        return np.empty(0, int), np.empty(0, int), np.empty(0, int)
    row, start, end = _stretches(differs)
    on = differs[row, start]
    return row[on], start[on], end[on]


def boundary(style: Style, cells: Cells) -> list[Mark]:
    """The line where the prediction changes, unless there is too much of it to read."""
    plus, xs, ys = cells.f >= 0, cells.xs, cells.ys
    i, low, high = _changes(plus[1:] != plus[:-1])
    j, left, right = _changes((plus[:, 1:] != plus[:, :-1]).T)
    if len(i) + len(j) > 600:
        return []
    upright = segments(style, xs[i + 1], ys[low], xs[i + 1], ys[high])
    return [upright, segments(style, xs[left], ys[j + 1], xs[right], ys[j + 1])]


def short_vote(f: float) -> str:
    return f"{f:+.2f}".replace("-", "−") if 0.005 < abs(f) < np.inf else decimal(f, sign=True)


def values(cells: Cells, points: Any, room: Floats) -> list[Mark]:
    """If the cells are few, their edges, and f in each that has a place clear of the points."""
    cells = cells.joined()
    if cells.f.size > FEW_CELLS or not cells.exact:
        return []
    xs, ys, words, places = cells.xs * USUAL[0], cells.ys * USUAL[1], [], []
    for (i, j), f in np.ndenumerate(cells.f):
        if place := _clear_place(xs[i : i + 2], ys[j : j + 2], points, room):
            words.append(short_vote(f))
            places.append(place)
    x, y = cells.xs[1:-1], cells.ys[1:-1]
    edges: list[Mark] = [segments(HAIRLINE, x, 0, x, 1), segments(HAIRLINE, 0, y, 1, y)]
    at = np.array(places)
    return (
        [*edges, labels(words, at.real / USUAL[0], at.imag / USUAL[1], VALUE)]
        if words
        else edges
    )


def _clear_place(xs: Floats, ys: Floats, points: Any, room: Floats) -> complex | None:
    """As near to the cell's middle as the points allow."""
    spare = np.array([xs[1] - xs[0], ys[1] - ys[0]]) / 2 - LABEL
    if (spare < 0).any():
        return None
    steps = np.linspace(-1, 1, 9)
    offsets = (steps[:, None] * spare[0] + 1j * steps * spare[1]).ravel()
    tried = xs.mean() + 1j * ys.mean() + offsets[np.argsort(abs(offsets), kind="stable")]
    away = tried[:, None] - points
    gaps = np.hypot((abs(away.real) - LABEL[0]).clip(0), (abs(away.imag) - LABEL[1]).clip(0))
    clear = (gaps >= room).all(axis=1)
    return complex(tried[clear.argmax()]) if clear.any() else None
