"""What a picture is made of. Both painters understand these, and nothing else.

A place runs from 0 to 1, across a panel and up it. Sizes and nudges are in pixels, on a
panel of the usual size. One mark holds arrays, and so draws many things in one style.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics import Floats, Ints
from ..words.language import _, sentences
from .axes import NO_TICKS, Ticks
from .styles import LABEL, SMALL, Style

PANEL_WIDTH = 440  # the usual size, in pixels
PANEL_HEIGHT = 280

Anchor = Literal["start", "middle", "end"]
Pixels = NDArray[np.complex128]  # positions as x + iy, so that abs(a − b) is a distance


@dataclass
class Placed:
    """What every mark has."""

    style: Style
    x: Floats
    y: Floats
    dx: Floats | None = field(default=None, kw_only=True)  # a nudge away from (x, y)
    dy: Floats | None = field(default=None, kw_only=True)
    rows: Ints | None = field(default=None, kw_only=True)  # the data row of each
    glide: bool = field(default=False, kw_only=True)  # move smoothly from step to step


@dataclass
class Points(Placed):
    size: Floats  # the radius; a square has the same area
    kind: Literal["points"] = "points"


@dataclass
class Boxes(Placed):
    """Rectangles, each from the corner (x, y) to the corner (x2, y2)."""

    x2: Floats
    y2: Floats
    kind: Literal["boxes"] = "boxes"


@dataclass
class Line(Placed):
    """A line through the places in turn. A NaN makes a gap in it."""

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
    """A sample of one style, and the words that say what it means."""

    kind: Literal["points", "boxes", "line"]
    style: Style
    words: str


@dataclass
class Panel:
    """One plot. It drops any empty mark, and any legend entry whose style is not drawn."""

    name: str  # marks glide between panels of one name
    title: str
    marks: Sequence[Mark]
    x: Ticks = NO_TICKS
    y: Ticks = NO_TICKS
    legend: Sequence[LegendEntry] = ()
    note: str = ""
    summary: str = ""  # its point in a sentence or two, for a reader who cannot see it

    def __post_init__(self) -> None:
        self.marks = [mark for mark in self.marks if len(mark.x)]
        drawn = {mark.style.name for mark in self.marks}
        self.legend = [entry for entry in self.legend if entry.style.name in drawn]

    @property
    def description(self) -> str:
        """The panel in words. The browser fills the same pattern, to name its picture."""
        said = _("{title}. {summary}", title=self.title, summary=self.summary)
        return sentences(said.strip(), self.note)

    @property
    def is_main(self) -> bool:
        """Is this the picture of the data, and not a chart?"""
        return self.name in ("data", "table")


def in_pixels(x: Floats, y: Floats) -> Pixels:
    """Return where these places are on a panel of the usual size."""
    return np.asarray(x * PANEL_WIDTH + 1j * y * PANEL_HEIGHT, np.complex128)


def spread(*values: ArrayLike) -> list[Floats]:
    """Make arrays of one length. A single number is repeated to match the others."""
    arrays = [np.array(value, float, ndmin=1) for value in values]
    n = next((len(array) for array in arrays if len(array) != 1), 1)
    return [array if len(array) == n else array.repeat(n) for array in arrays]


def within(mark: Mark, left: float, low: float, right: float, high: float) -> Mark:
    """Shrink a mark into a part of the panel."""
    width = right - left
    height = high - low
    if isinstance(mark, Boxes):
        mark = replace(mark, x2=left + mark.x2 * width, y2=low + mark.y2 * height)
    return replace(mark, x=left + mark.x * width, y=low + mark.y * height)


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
    """Make separate straight lines, each from (x, y) to (x2, y2)."""
    x, y, x2, y2, gap = spread(x, y, x2, y2, np.nan)
    xs = np.column_stack([x, x2, gap])
    ys = np.column_stack([y, y2, gap])
    return Line(style, xs.ravel(), ys.ravel())


def staircase(style: Style, edges: Floats, heights: Floats) -> Line:
    """Make a line that keeps each height from one edge to the next."""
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
    one_for_each_text = np.empty(len(text))
    x, y, dx, dy, _length = spread(x, y, dx, dy, one_for_each_text)
    if not (dx.any() or dy.any()):
        return Text(style, x, y, text, anchor, glide=glide)
    return Text(style, x, y, text, anchor, dx=dx, dy=dy, glide=glide)


def fractions(
    values: Sequence[Fraction], x: Floats, y: ArrayLike, dy: float = 0
) -> StackedFractions:
    above = [str(value.numerator) for value in values]
    below = [str(value.denominator) for value in values]
    x, y, lift = spread(x, y, dy)
    return StackedFractions(SMALL, x, y, above, below, dy=lift, glide=True)
