"""What a picture is made of. Both painters understand these, and nothing else.

Places run from 0 to 1 across a panel. Sizes and nudges are pixels on a usual panel.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..numerics import Floats, Ints
from .axes import NO_TICKS, Ticks
from .styles import LABEL, SMALL, Style

Anchor = Literal["start", "middle", "end"]


@dataclass
class Placed:
    style: Style
    x: Floats
    y: Floats
    dx: Floats | None = field(default=None, kw_only=True)
    dy: Floats | None = field(default=None, kw_only=True)
    rows: Ints | None = field(default=None, kw_only=True)  # the data row of each
    glide: bool = field(default=False, kw_only=True)  # move smoothly from step to step


@dataclass
class Points(Placed):
    size: Floats  # the radius; a square has the same area
    kind: Literal["points"] = "points"


@dataclass
class Boxes(Placed):
    x2: Floats
    y2: Floats
    kind: Literal["boxes"] = "boxes"


@dataclass
class Line(Placed):
    """NaN lifts the pen."""

    kind: Literal["line"] = "line"


@dataclass
class Text(Placed):
    text: Sequence[str]
    anchor: Anchor = "middle"
    kind: Literal["text"] = "text"


@dataclass
class StackedFractions(Placed):
    above: Sequence[str]
    below: Sequence[str]
    kind: Literal["fraction"] = "fraction"


@dataclass
class Bands(Placed):
    """Ribbons stacked over x. `y` is their edges from the lowest up, one after another."""

    kind: Literal["bands"] = "bands"


Mark = Points | Boxes | Line | Text | StackedFractions | Bands


@dataclass(frozen=True)
class LegendEntry:
    """An entry of a legend."""

    kind: Literal["points", "boxes", "line"]
    style: Style
    words: str


@dataclass
class Panel:
    name: str  # marks glide between panels of one name
    title: str
    marks: Sequence[Mark]
    x: Ticks = NO_TICKS
    y: Ticks = NO_TICKS
    legend: Sequence[LegendEntry] = ()
    note: str = ""

    def __post_init__(self) -> None:
        self.marks = [mark for mark in self.marks if len(mark.x)]
        drawn = {mark.style.name for mark in self.marks}
        self.legend = [key for key in self.legend if key.style.name in drawn]


def spread(*values: ArrayLike) -> list[Floats]:
    """Arrays of one length, where one number may stand for all."""
    arrays = [np.array(value, float, ndmin=1, copy=None) for value in values]
    n = next((len(array) for array in arrays if len(array) != 1), 1)
    return [array if len(array) == n else array.repeat(n) for array in arrays]


def within(mark: Mark, left: float, low: float, right: float, high: float) -> Mark:
    """The same mark, drawn small in a part of the panel."""
    across, up = (right - left), (high - low)
    if isinstance(mark, Boxes):
        mark = replace(mark, x2=left + mark.x2 * across, y2=low + mark.y2 * up)
    return replace(mark, x=left + mark.x * across, y=low + mark.y * up)


def dots(style: Style, x: ArrayLike, y: ArrayLike, size: ArrayLike) -> Points:
    x, y, size = spread(x, y, size)
    return Points(style, x, y, size)


def boxes(
    style: Style,
    corner: tuple[ArrayLike, ArrayLike],
    opposite: tuple[ArrayLike, ArrayLike],
    *,
    rows: Ints | None = None,
    glide: bool = False,
) -> Boxes:
    x, y, x2, y2 = spread(*corner, *opposite)
    return Boxes(style, x, y, x2, y2, rows=rows, glide=glide)


def segments(style: Style, x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike) -> Line:
    x, y, x2, y2, lift = spread(x, y, x2, y2, np.nan)
    xs, ys = np.column_stack([x, x2, lift]), np.column_stack([y, y2, lift])
    return Line(style, xs.ravel(), ys.ravel())


def staircase(style: Style, edges: Floats, heights: Floats) -> Line:
    return Line(style, np.repeat(edges, 2)[1:-1], np.repeat(heights, 2))


def labels(
    text: Sequence[str],
    x: ArrayLike,
    y: ArrayLike,
    style: Style = LABEL,
    *,
    anchor: Anchor = "middle",
    dx: ArrayLike = 0,
    dy: ArrayLike = 0,
    glide: bool = False,
) -> Text:
    x, y, dx, dy, _each = spread(x, y, dx, dy, np.empty(len(text)))
    if not (dx.any() or dy.any()):
        return Text(style, x, y, text, anchor, glide=glide)
    return Text(style, x, y, text, anchor, dx=dx, dy=dy, glide=glide)


def fractions(
    values: Sequence[Fraction], x: Floats, y: ArrayLike, dy: float = 0
) -> StackedFractions:
    above, below = [str(v.numerator) for v in values], [str(v.denominator) for v in values]
    x, y, lift = spread(x, y, dy)
    return StackedFractions(SMALL, x, y, above, below, dy=lift, glide=True)
