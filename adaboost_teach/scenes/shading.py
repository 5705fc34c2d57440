"""Cells as marks: shading, the boundary, and the value written in each."""

import numpy as np

from ..numerics import Floats, Ints, Mask
from ..words.formats import decimal
from .marks import PANEL_HEIGHT, PANEL_WIDTH, Mark, Pixels, boxes, labels, segments
from .regions import Cells
from .styles import CLASSES, HAIRLINE, SHADES, TIE_REGION, VALUE, Style

MOST_SHADED_BOXES = 4_000  # with more, the shading shows the sign of f and not its size
MOST_BOUNDARY_SEGMENTS = 600  # more could not be read
MOST_CELLS_WITH_VALUES = 20

# The room that a written value needs on each side of its middle, in pixels.
VALUE_HALF_WIDTH = 31
VALUE_HALF_HEIGHT = 13


def shading(cells: Cells, surest: float | None = None) -> list[Mark]:
    """Colour the cells by the sign of f. Given the `surest` vote, they darken with |f|."""
    levels = np.sign(cells.f).astype(int)
    if surest:
        sureness = (abs(cells.f) / surest).clip(1e-9, 1)
        levels *= np.ceil(SHADES * sureness - 1e-12).astype(int)
    joined = Cells(cells.xs, cells.ys, levels).joined()

    # Each stretch of one level up a column becomes a box.
    column, start, end = _stretches(joined.f)
    if surest and len(column) > MOST_SHADED_BOXES:
        return shading(cells)
    level_of_box = joined.f[column, start]
    marks: list[Mark] = []
    for level in np.unique(level_of_box).tolist():
        these = level_of_box == level
        corner = (joined.xs[column[these]], joined.ys[start[these]])
        opposite = (joined.xs[column[these] + 1], joined.ys[end[these]])
        marks.append(boxes(_shade(level, graded=bool(surest)), corner, opposite))
    return marks


def _shade(level: int, graded: bool) -> Style:
    if level == 0:
        return TIE_REGION
    styles = CLASSES[1 if level > 0 else -1]
    return styles.shades[abs(level) - 1] if graded else styles.region


def _stretches(values: Floats | Mask) -> tuple[Ints, Ints, Ints]:
    """Find the stretches of equal values in each values[i]. Return their i, starts and ends."""
    begins = np.ones(values.shape, bool)
    begins[:, 1:] = values[:, 1:] != values[:, :-1]
    i, start = np.nonzero(begins)
    next_start = np.append(start[1:], 0)
    return i, start, np.where(next_start == 0, values.shape[1], next_start)


def true_stretches(mask: Mask) -> tuple[Ints, Ints, Ints]:
    if not mask.size:
        return np.empty(0, int), np.empty(0, int), np.empty(0, int)
    i, start, end = _stretches(mask)
    true = mask[i, start]
    return i[true], start[true], end[true]


def boundary(style: Style, cells: Cells) -> list[Mark]:
    """Draw the line where the prediction changes, unless there is too much of it to read."""
    plus = cells.f >= 0
    column, low, high = true_stretches(plus[1:] != plus[:-1])
    row, left, right = true_stretches((plus[:, 1:] != plus[:, :-1]).T)
    if len(column) + len(row) > MOST_BOUNDARY_SEGMENTS:
        return []
    x = cells.xs[column + 1]
    y = cells.ys[row + 1]
    upright = segments(style, x, cells.ys[low], x, cells.ys[high])
    level = segments(style, cells.xs[left], y, cells.xs[right], y)
    return [upright, level]


def short_vote(f: float) -> str:
    """Write a vote with two places, unless it would then read as 0."""
    if 0.005 < abs(f) < np.inf:
        return f"{f:+.2f}".replace("-", "−")
    return decimal(f, sign=True)


def cell_values(cells: Cells, points: Pixels, room: Floats | float) -> list[Mark]:
    """If the cells are few, draw their edges, and write f in each that has room for it."""
    cells = cells.joined()
    if cells.f.size > MOST_CELLS_WITH_VALUES or not cells.exact:
        return []
    x = cells.xs[1:-1]
    y = cells.ys[1:-1]
    edges = [segments(HAIRLINE, x, 0, x, 1), segments(HAIRLINE, 0, y, 1, y)]

    words = []
    places = []
    for (i, j), f in np.ndenumerate(cells.f):
        xs = cells.xs[i : i + 2] * PANEL_WIDTH
        ys = cells.ys[j : j + 2] * PANEL_HEIGHT
        place = _clear_place(xs, ys, points, room)
        if place is not None:
            words.append(short_vote(f))
            places.append(place)
    if not words:
        return [*edges]
    at = np.array(places)
    return [*edges, labels(words, at.real / PANEL_WIDTH, at.imag / PANEL_HEIGHT, VALUE)]


def _clear_place(
    xs: Floats, ys: Floats, points: Pixels, room: Floats | float
) -> complex | None:
    """Find a place for a value between these edges, as near the middle as the points allow."""
    spare_x = (xs[1] - xs[0]) / 2 - VALUE_HALF_WIDTH
    spare_y = (ys[1] - ys[0]) / 2 - VALUE_HALF_HEIGHT
    if spare_x < 0 or spare_y < 0:
        return None
    steps = np.linspace(-1, 1, 9)
    offsets = (steps[:, None] * spare_x + 1j * steps * spare_y).ravel()
    nearest_first = offsets[np.argsort(abs(offsets), kind="stable")]
    tried = xs.mean() + 1j * ys.mean() + nearest_first

    away = tried[:, None] - points
    gap_x = (abs(away.real) - VALUE_HALF_WIDTH).clip(0)
    gap_y = (abs(away.imag) - VALUE_HALF_HEIGHT).clip(0)
    clear = (np.hypot(gap_x, gap_y) >= room).all(axis=1)
    return complex(tried[clear.argmax()]) if clear.any() else None
