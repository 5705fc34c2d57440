"""A scene's marks as matplotlib's artists.

Places become the axes' own units. Sizes and nudges are worked out as the figure is drawn, so
they stay right when the axes move, are resized, or get other limits.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib import rc_context, rcParams, rcParamsDefault
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import (
    Affine2D,
    Affine2DBase,
    Bbox,
    ScaledTranslation,
    TransformedBbox,
)
from matplotlib.typing import ColorType

from ..numerics import Floats
from ..scenes import marks
from ..scenes.axes import Axis
from ..scenes.marks import PANEL_HEIGHT, PANEL_WIDTH, LegendEntry, Mark
from ..scenes.styles import FLIPPED, INK, LABEL, PAPER, Style
from .fonts import chinese_font

Keywords = dict[str, Any]  # keyword arguments for matplotlib

LAYER = 0.9  # under all that a user adds, of which patches are the lowest, at 1
LEAST_TEXT = 7  # points
FIRST_CHINESE = "\u2e80"
CIRCLE = Path.unit_circle()
SQUARE = Path.unit_rectangle().transformed(
    Affine2D().translate(-0.5, -0.5).scale(np.pi**0.5)
)  # of equal area
ALIGN = {"start": "left", "middle": "center", "end": "right"}


def defaults(*groups: str, but: Keywords | None = None) -> AbstractContextManager[None]:
    """Put groups of rcParams, such as "lines", back to matplotlib's defaults for a while."""
    usual = dict.items(rcParamsDefault)  # its own items() would choose a backend
    wanted: dict[Any, Any] = {key: value for key, value in usual if key.startswith(groups)}
    wanted |= but or {}
    return rc_context({key: value for key, value in wanted.items() if rcParams[key] != value})


def font(text: str) -> Keywords:
    """The user's fonts, and then others for any signs or Chinese that theirs may lack."""
    families = list(rcParams["font.family"])
    if not text.isascii():  # Each further font takes time.
        families.append("DejaVu Sans")
    if max(text, default="") >= FIRST_CHINESE:
        families += chinese_font()
    # A name such as "$5 or $6" stays text, and TeX would refuse α.
    return {"family": list(dict.fromkeys(families)), "parse_math": False, "usetex": False}


@dataclass(frozen=True)
class Pen:
    """Draws one panel's marks."""

    across: Axis
    up: Axis
    is_main: bool
    size: float  # of a label, in points, where there is room
    least: float  # the smallest that any text may become
    ink: ColorType
    paper: ColorType

    def text_size(self, ax: Axes, pixels: float = LABEL.font) -> float:
        """Return points. Text shrinks with its panel, but later than the picture does."""
        wanted = min(self.size / LABEL.font, 1.35 * _room(ax))
        return max(self.least, pixels * wanted)

    def scale(self, ax: Axes) -> float:
        """Return the points to one of the scene's pixels. A chart's marks go with its text."""
        if not self.is_main:
            return self.text_size(ax) / LABEL.font
        return min(max(_room(ax), 0.3), 1.4 * self.size / LABEL.font)

    def swatch(self, ax: Axes, entry: LegendEntry) -> tuple[Artist, ...]:
        """Make the small sample that stands before a legend entry's words."""
        style = entry.style
        if entry.kind == "line":
            return (Line2D([], [], **self._stroke(ax, style)),)
        if entry.kind == "boxes":
            return tuple(self._patches(ax, style, Path(np.empty((0, 2)))))
        point = Line2D(
            [],
            [],
            linestyle="",
            marker="s" if style.square else "o",
            markersize=self.size * (0.35 if style.name == FLIPPED.name else 0.8),
            markerfacecolor=to_rgba(self._color(style), style.fill),
            markeredgecolor=self._color(style),
            markeredgewidth=self._width(ax, style),
        )
        return (point,)

    def artists(self, ax: Axes, mark: Mark) -> list[Any]:
        style = mark.style
        x = self.across.value_at(mark.x)
        y = self.up.value_at(mark.y)
        match mark:
            case marks.Line(dx=None):
                return [Line2D(x, y, **self._stroke(ax, style))]
            case marks.Line():  # Each spoke has a start, a nudged end and a gap.
                spokes = [Path(ends[:2]) for ends in _nudges(mark).reshape(-1, 3, 2)]
                return [self._shapes(ax, style, spokes, x[::3], y[::3], np.ones(1))]
            case marks.Points():
                return [self._shapes(ax, style, _outlines(mark), x, y, mark.size)]
            case marks.Boxes():
                x2 = self.across.value_at(mark.x2)
                y2 = self.up.value_at(mark.y2)
                corners = np.array([[x, y], [x2, y], [x2, y2], [x, y2]]).transpose(2, 0, 1)
                return self._patches(ax, style, Path.make_compound_path_from_polys(corners))
            case marks.Bands():  # Every other band is paler, to tell neighbours apart.
                edges = np.dstack(np.broadcast_arrays(x, y.reshape(-1, len(x))))
                bands = np.hstack([edges[:-1], edges[1:, ::-1]])
                even, odd = map(Path.make_compound_path_from_polys, (bands[::2], bands[1::2]))
                return self._patches(ax, style, even) + self._patches(ax, style, odd, 0.7)
            case marks.Text():
                looks = {"ha": ALIGN[mark.anchor], "va": "center_baseline"}
                return self._labels(ax, mark, x, y, mark.text, looks)
            case marks.StackedFractions():  # Like a chart's marks, they go with their text.
                return replace(self, is_main=False)._fractions(ax, mark, x, y)

    def _fractions(
        self, ax: Axes, mark: marks.StackedFractions, x: Floats, y: Floats
    ) -> list[Any]:
        text = [f"{a}\n{b}" for a, b in zip(mark.above, mark.below, strict=True)]
        halves = [3.5 * len(below) + 1 for below in mark.below]
        rules = [
            Path(nudge + [(-half, 1), (half, 1)])
            for nudge, half in zip(_nudges(mark), halves, strict=True)
        ]
        looks = {"ha": "center", "va": "center", "linespacing": 1.15}
        drawn = self._shapes(ax, replace(mark.style, width=0.8), rules, x, y, np.ones(1))
        return [*self._labels(ax, mark, x, y, text, looks), drawn]

    def _shapes(
        self, ax: Axes, style: Style, paths: list[Path], x: Floats, y: Floats, size: Floats
    ) -> PathCollection:
        return PathCollection(
            paths,
            sizes=size**2,
            offsets=np.column_stack([x, y]),
            offset_transform=ax.transData,
            transform=Zoom(ax, self),
            facecolors=[to_rgba(self._color(style), style.fill)],
            edgecolors=[self._color(style)],
            linewidths=self._width(ax, style),
        )

    def _patches(self, ax: Axes, style: Style, path: Path, strength: float = 1) -> list[Any]:
        """Fill and outline a path. It may hold many shapes, and then no seams show."""
        looks = self._stroke(ax, style)
        edge = looks.pop("color") if style.width else "none"
        looks["color"] = None
        face = to_rgba(self._color(style), style.fill * strength)
        patches = [PathPatch(path, facecolor=face, edgecolor=edge, **looks)]
        if style.hatch:  # In a PDF, hatching would be as faint as a fill that came with it.
            patches.append(PathPatch(path, fill=False, hatch=style.hatch, ec=self.ink, lw=0))
        return patches

    def _labels(
        self, ax: Axes, mark: Mark, x: Floats, y: Floats, text: Sequence[str], looks: Keywords
    ) -> list[Text]:
        style = mark.style
        looks |= font("".join(text))
        looks |= {"color": self._color(style), "weight": "bold" if style.bold else None}
        if style.halo:
            looks["path_effects"] = [withStroke(linewidth=self.size / 5, foreground=self.paper)]
        pixels: Any = Zoom(ax, self) + ax.figure.dpi_scale_trans
        labels: list[Text] = []
        for i, (dx, dy) in enumerate(_nudges(mark) / 72):
            place = ax.transData + ScaledTranslation(dx, dy, pixels)
            label = Label(x[i], y[i], text[i], transform=place, clip_on=False, **looks)
            label.set_fontsize(self.text_size(ax, style.font))
            label.pen = self
            label.pixels = style.font
            labels.append(label)
        return labels

    def _color(self, style: Style) -> ColorType:
        return {INK: self.ink, PAPER: self.paper}.get(style.color, style.color)

    def _width(self, ax: Axes, style: Style) -> float:
        return style.width * 0.9 * self.text_size(ax) / LABEL.font

    def _stroke(self, ax: Axes, style: Style) -> Keywords:
        dashes = [length / style.width for length in style.dash]  # matplotlib counts in widths
        return {
            "color": self._color(style),
            "linewidth": self._width(ax, style),
            "linestyle": (0, dashes) if dashes else "-",
        }


def draw_mark(ax: Axes, pen: Pen, mark: Mark) -> None:
    for artist in pen.artists(ax, mark):
        artist.set_zorder(LAYER)
        artist.set_in_layout(False)
        ax.add_artist(artist)
        if isinstance(artist, PathPatch) and artist.get_linewidth():  # it may lie on the edge
            artist.set_clip_box(TransformedBbox(Bbox.unit().padded(0.01), ax.transAxes))


class Zoom(Affine2DBase):
    """From the scene's pixels to points, for the size that the axes have at this moment."""

    def __init__(self, ax: Axes, pen: Pen) -> None:
        super().__init__()
        self.ax = ax
        self.pen = pen
        self.set_children(ax.bbox)

    def get_matrix(self) -> Floats:
        self._invalid = 0  # or matplotlib would not pass the next change on
        scale = self.pen.scale(self.ax)
        return np.diag([scale, scale, 1])


class Label(Text):
    """Text that fits its panel, and is left out when the limits leave out its place."""

    pen: Pen
    pixels: float
    axes: Axes

    def draw(self, renderer: RendererBase) -> None:
        self.get_fontproperties().set_size(self.pen.text_size(self.axes, self.pixels))
        place = self.axes.transData.transform(self.get_position())
        if self.axes.bbox.padded(1).contains(*place):
            super().draw(renderer)


def paper_of(ax: Axes, ink: ColorType) -> ColorType:
    """Return the colour behind the marks. If all is clear, it is the opposite of the ink."""
    opposite = (0, 0, 0, 1) if sum(to_rgb(ink)) > 1.5 else (1, 1, 1, 1)
    behind = [to_rgba(ax.get_facecolor()), to_rgba(ax.figure.get_facecolor()), opposite]
    return next(color for color in behind if color[3] == 1)


def _room(ax: Axes) -> float:
    """Return the points to a pixel at which a panel of the usual size would just fit."""
    box = ax.bbox
    return min(box.width / PANEL_WIDTH, box.height / PANEL_HEIGHT) * 72 / ax.figure.dpi


def _nudges(mark: Mark) -> Floats:
    none = np.zeros(len(mark.x))
    return np.column_stack([none if nudge is None else nudge for nudge in (mark.dx, mark.dy)])


def _outlines(mark: marks.Points) -> list[Path]:
    """Return the points' one shape. If they are nudged, each has its own, off centre."""
    shape = SQUARE if mark.style.square else CIRCLE
    if mark.dx is None:
        return [shape]
    shifts = _nudges(mark) / mark.size[:, None]
    return [Path(shape.vertices + shift, shape.codes) for shift in shifts]
