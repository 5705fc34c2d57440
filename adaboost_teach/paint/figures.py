"""The painter for print: a frame as a matplotlib Figure."""

import math
import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text as FigureText
from matplotlib.typing import ColorType

from ..core.dataset import Dataset
from ..scenes.frames import Frame
from ..scenes.marks import (
    Bands,
    Boxes,
    LegendEntry,
    Line,
    Mark,
    Panel,
    Points,
    StackedFractions,
    Text,
)
from ..scenes.points import points_panel
from ..scenes.styles import FLIPPED, INK, Style
from ..words.formats import shorten, width
from .fonts import check_font, chinese_font
from .still import png

# Lengths here are in the scene's pixels, at 100 to the inch.
SLIDE_WIDTH = 1000
SLIDE_HEIGHT = 562.5  # 16:9
PT = 0.72  # points to a pixel

DARK = "#1f2328"
MUTED = "#596069"
PALE = "#c4c8cd"

# A line may break at a space, or between two Chinese characters, but never before punctuation.
LINE_BREAK = re.compile(r" |(?<=[^\0-\u2e7f])[一-鿿]")

Keywords = dict[str, Any]  # keyword arguments for matplotlib


class Area(NamedTuple):
    """A part of the figure, measured from its top left corner."""

    left: float
    top: float
    width: float
    height: float


class Picture(Figure):
    """A Figure that shows itself in a notebook, with or without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        if not chinese_font():  # gathering the text is slow, and needless with a font
            check_font("".join(text.get_text() for text in self.findobj(FigureText)))
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return png(self)


def plot_points(data: Dataset) -> Figure:
    """Draw the numbered points alone."""
    height = 380 if data.X.shape[1] > 1 else 170
    figure = _blank(560, height)
    _draw_panel(figure, points_panel(data), Area(10, 6, 540, height - 12))
    return figure


def paint(frame: Frame) -> Figure:
    """Draw a frame as a slide: the heading, the panels, the sentence and the formula."""
    figure = _blank(SLIDE_WIDTH, SLIDE_HEIGHT)
    _write(figure, 20, 14, frame.heading, 20, weight="bold")
    for panel, area in zip(frame.panels, _layout(frame), strict=False):
        _draw_panel(figure, panel, area)
    sentence = _wrap(frame.sentence, 118)
    _write(figure, 20, 470, sentence, 14.5)
    _write(figure, 20, 498 + 18 * sentence.count("\n"), _wrap(frame.formula, 106), 16)
    return figure


def _blank(across: float, up: float) -> Picture:
    return Picture(figsize=(across / 100, up / 100), dpi=100, facecolor="white")


def _layout(frame: Frame) -> list[Area]:
    """Put the main panel on the left, and one or two others on the right."""
    main = Area(20, 52, 530, 408)
    if len(frame.panels) < 3:
        return [main, Area(580, 52, 400, 408)]
    upper = 276 if frame.panels[2].name == "shares" else 232  # one bar needs little height
    return [main, Area(580, 52, 400, upper), Area(580, 62 + upper, 400, 398 - upper)]


def _wrap(text: str, letters: int) -> str:
    """Break a long text into two lines of at most so many letters."""
    first = shorten(text, letters)
    if first == text:
        return text
    breaks = [found.start() for found in LINE_BREAK.finditer(first[:-1])]
    at = breaks[-1] if breaks else len(first) - 1
    return text[:at] + "\n" + shorten(text[at:].lstrip(), letters)


def _font(size: float, color: str = DARK) -> Keywords:
    return {
        "size": size * PT,
        "color": color,
        "family": ["DejaVu Sans", *chinese_font()],
        "parse_math": False,  # a name such as "$5 or $6" stays text
    }


def _share(figure: Figure, x: float, y: float) -> tuple[float, float]:
    """Turn pixels right and down into matplotlib's shares of the figure, right and up."""
    return x / (100 * figure.get_figwidth()), 1 - y / (100 * figure.get_figheight())


def _write(figure: Figure, x: float, y: float, text: str, size: float, **more: Any) -> None:
    figure.text(*_share(figure, x, y), text, va="top", **(_font(size) | more))


def _draw_panel(figure: Figure, panel: Panel, area: Area) -> None:
    """Draw the title, the note and the legend, and then the marks in the room that is left."""
    _write(figure, area.left, area.top, panel.title, 13.5, weight="bold")
    bottom = area.top + area.height
    if panel.note:
        note = _wrap(panel.note, int(area.width / 6))
        bottom -= 14 * (1 + note.count("\n"))
        _write(figure, area.left, bottom + 3, note, 10.5, color=MUTED)
    top = area.top + 22 + _draw_legend(figure, panel, area)

    # Leave room for the ticks' labels and the axes' titles.
    left = area.left + 7.5 * panel.y.room + (26 if panel.y.title else 8)
    bottom -= 4 + (18 if panel.x.labels else 0) + (17 if panel.x.title else 0)
    x0, y0 = _share(figure, left, bottom)
    x1, y1 = _share(figure, area.left + area.width, top)
    ax = figure.add_axes((x0, y0, x1 - x0, y1 - y0), xlim=(0, 1), ylim=(0, 1), fc="white")
    _draw_axes(ax, panel)
    for layer, mark in enumerate(panel.marks, start=3):  # above matplotlib's own layers
        _draw_mark(ax, mark, layer)


def _draw_axes(ax: Axes, panel: Panel) -> None:
    for axis, ticks in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_ticks(ticks.at, ticks.labels, **_font(11.5, MUTED))
        axis.set_label_text(ticks.title, **_font(12, MUTED))
        axis.labelpad = 3
    ax.grid(False)
    ax.tick_params(color=PALE, length=3, pad=2)
    ax.spines[:].set(color=PALE, visible=False)
    ax.spines["bottom"].set_visible(bool(panel.x.labels or panel.y.labels))
    ax.spines["left"].set_visible(bool(panel.y.labels))


def _draw_legend(figure: Figure, panel: Panel, area: Area) -> float:
    """Draw the legend under the title, and return its height."""
    if not panel.legend:
        return 0
    words = [entry.words for entry in panel.legend]
    length = sum(7 * width(text) + 34 for text in words)
    lines = 1 if length <= area.width else 2
    legend = figure.legend(
        [_swatch(entry) for entry in panel.legend],
        words,
        loc="upper left",
        bbox_to_anchor=_share(figure, area.left, area.top + 20),
        ncols=math.ceil(len(words) / lines),
        frameon=False,
        fontsize=11.5 * PT,
        borderpad=0,
        borderaxespad=0,
        columnspacing=1,
        handletextpad=0.4,
        labelspacing=0.3,
    )
    for text in legend.get_texts():
        text.set(**_font(11.5, MUTED))
    return 2 + 17 * lines


def _swatch(entry: LegendEntry) -> Line2D | Patch:
    """Make the small sample that stands before a legend entry's words."""
    style = entry.style
    if entry.kind == "line":
        return Line2D([], [], **_stroke(style))
    if entry.kind == "boxes":
        return Patch(**_fill(style))
    size = 3 if style is FLIPPED else 7
    return Line2D(
        [], [], ls="", marker=_shape(style), ms=size, mfc=_face(style), mec=_edge(style)
    )


def _color(style: Style) -> str:
    return DARK if style.color == INK else style.color


def _face(style: Style, strength: float = 1) -> ColorType:
    return to_rgba(_color(style), style.fill * strength)


def _edge(style: Style) -> str:
    return _color(style) if style.width else "none"


def _shape(style: Style) -> str:
    return "s" if style.square else "o"


def _stroke(style: Style) -> Keywords:
    dashes = [length / style.width for length in style.dash]  # matplotlib counts in widths
    linestyle = (0, dashes) if dashes else "-"
    return {"color": _color(style), "linewidth": style.width * PT, "linestyle": linestyle}


def _fill(style: Style) -> Keywords:
    return _stroke(style) | {
        "color": None,
        "facecolor": _face(style),
        "edgecolor": _edge(style),
    }


def _draw_mark(ax: Axes, mark: Mark, layer: int) -> None:
    style = mark.style
    x = mark.x if mark.dx is None else mark.x + mark.dx / ax.bbox.width
    y = mark.y if mark.dy is None else mark.y + mark.dy / ax.bbox.height
    font: Keywords = _font(style.font, _color(style)) | {"zorder": layer, "ha": "center"}
    match mark:
        case Line():
            ax.add_line(Line2D(x, y, zorder=layer, **_stroke(style)))
        case Boxes(x2=x2, y2=y2):  # They are one path, so that no seams show between them.
            corners = np.array([[x, y], [x2, y], [x2, y2], [x, y2]]).transpose(2, 0, 1)
            path = Path.make_compound_path_from_polys(corners)
            ax.add_artist(PathPatch(path, zorder=layer, clip_on=False, **_fill(style)))
        case Bands():  # Every other band is paler, to tell neighbours apart.
            edges = y.reshape(-1, len(x))
            for k, (low, high) in enumerate(pairwise(edges)):
                face = _face(style, 0.7 if k % 2 else 1)
                ax.fill_between(x, low, high, facecolor=face, linewidth=0, zorder=layer)
        case Points():  # matplotlib wants the square of a marker's width.
            ax.scatter(
                x,
                y,
                (np.pi if style.square else 4) * (mark.size * PT) ** 2,
                marker=_shape(style),
                fc=[_face(style)],
                ec=_edge(style),
                linewidths=style.width * PT,
                zorder=layer,
                clip_on=False,
            )
        case Text():
            font["ha"] = {"start": "left", "middle": "center", "end": "right"}[mark.anchor]
            font["weight"] = "bold" if style.bold else "normal"
            if style.halo:
                font["path_effects"] = [withStroke(linewidth=2.5, foreground="white")]
            for i, text in enumerate(mark.text):
                ax.text(x[i], y[i], text, va="center_baseline", **font)
        case StackedFractions():
            font["parse_math"] = True
            for i, (above, below) in enumerate(zip(mark.above, mark.below, strict=True)):
                ax.text(x[i], y[i], rf"$\dfrac{{{above}}}{{{below}}}$", va="center", **font)
