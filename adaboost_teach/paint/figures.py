"""The painter for print: a frame as a matplotlib Figure."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import call
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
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
from ..jupyter import kernel_shell
from ..scenes.axes import Ticks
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
BOLD = {"weight": "bold"}

# A line may break at a space, or between two Chinese characters, but never before punctuation.
LINE_BREAK = re.compile(r" |(?<=[^\0-\u2e7f])[一-鿿]")

Keywords = dict[str, Any]  # keyword arguments for matplotlib
# put(draw, figure or axes, *details) draws one part of a picture. A film remembers its parts.
Put = Callable[..., Any]


class Area(NamedTuple):
    """A part of the figure, measured from its top left corner."""

    left: float
    top: float
    width: float
    height: float


def check_text(artist: Artist) -> None:
    if not chinese_font():  # gathering the text is slow, and needless with a font
        check_font("".join(text.get_text() for text in artist.findobj(FigureText)))


class Picture(Figure):
    """A Figure that shows itself in a notebook, with or without pyplot."""

    alt = ""  # what to see in it

    def draw(self, renderer: RendererBase) -> None:
        check_text(self)
        super().draw(renderer)

    def _repr_png_(self) -> tuple[bytes, dict[str, str]]:
        return png(self), {"alt": self.alt}


if shell := kernel_shell():  # or pyplot, once it is used, would show it with no alt text
    shell.display_formatter.formatters["image/png"].for_type(Picture, Picture._repr_png_)


def plot_points(data: Dataset) -> Picture:
    """Draw the numbered points alone."""
    height = 380 if data.X.shape[1] > 1 else 170
    figure = blank(560, height)
    _draw_panel(figure, points_panel(data), Area(10, 6, 540, height - 12), call)
    return figure


def paint(frame: Frame) -> Picture:
    """Draw a frame as a slide, in a figure of its own."""
    figure = blank()
    draw_frame(figure, frame, call)
    return figure


def draw_frame(figure: Figure, frame: Frame, put: Put) -> None:
    """Draw the heading, the panels, the sentence and the formula."""
    put(_write, figure, 20, 14, frame.heading, _font(20) | BOLD)
    for panel, area in zip(frame.panels, _layout(frame), strict=False):
        _draw_panel(figure, panel, area, put)
    sentence = _wrap(frame.sentence, 118)
    put(_write, figure, 20, 470, sentence, _font(14.5))
    below = 498 + 18 * sentence.count("\n")
    put(_write, figure, 20, below, _wrap(frame.formula, 106), _font(16))


def blank(across: float = SLIDE_WIDTH, up: float = SLIDE_HEIGHT) -> Picture:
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


def _write(figure: Figure, x: float, y: float, text: str, font: Keywords) -> None:
    figure.text(*_share(figure, x, y), text, va="top", **font)


def _draw_panel(figure: Figure, panel: Panel, area: Area, put: Put) -> None:
    """Draw the title, the note and the legend, and then the marks in the room that is left."""
    put(_write, figure, area.left, area.top, panel.title, _font(13.5) | BOLD)
    bottom = area.top + area.height
    if panel.note:
        note = _wrap(panel.note, int(area.width / 6))
        bottom -= 14 * (1 + note.count("\n"))
        put(_write, figure, area.left, bottom + 3, note, _font(10.5, MUTED))
    top = area.top + 22
    if panel.legend:
        top += put(_draw_legend, figure, panel.legend, area)

    # Leave room for the ticks' labels and the axes' titles.
    left = area.left + 7.5 * panel.y.room + (26 if panel.y.title else 8)
    bottom -= 4 + (18 if panel.x.labels else 0) + (17 if panel.x.title else 0)
    x0, y0 = _share(figure, left, bottom)
    x1, y1 = _share(figure, area.left + area.width, top)
    ax = put(_draw_axes, figure, (x0, y0, x1 - x0, y1 - y0), panel.x, panel.y)
    for layer, mark in enumerate(panel.marks, start=3):  # above matplotlib's own layers
        put(_draw_mark, ax, mark, layer)


def _draw_axes(
    figure: Figure, box: tuple[float, float, float, float], x: Ticks, y: Ticks
) -> Axes:
    ax = figure.add_axes(box, xlim=(0, 1), ylim=(0, 1), fc="white")
    ax.grid(False)  # before there are many ticks to change
    ax.tick_params(color=PALE, length=3, pad=2)
    for axis, ticks in ((ax.xaxis, x), (ax.yaxis, y)):
        axis.set_ticks(ticks.at, ticks.labels, **_font(11.5, MUTED))
        axis.set_label_text(ticks.title, **_font(12, MUTED))
        axis.labelpad = 3
    ax.spines[:].set(color=PALE, visible=False)
    ax.spines["bottom"].set_visible(bool(x.labels or y.labels))
    ax.spines["left"].set_visible(bool(y.labels))
    return ax


def _draw_legend(figure: Figure, entries: Sequence[LegendEntry], area: Area) -> float:
    """Draw the legend under the title, and return its height."""
    words = [entry.words for entry in entries]
    length = sum(7 * width(text) + 34 for text in words)
    lines = 1 if length <= area.width else 2
    legend = figure.legend(
        [_swatch(entry) for entry in entries],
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
    size = 3 if style == FLIPPED else 7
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
    across, up = np.multiply(ax.bbox.size, 100 / ax.figure.dpi)  # in the scene's pixels
    x = mark.x if mark.dx is None else mark.x + mark.dx / across
    y = mark.y if mark.dy is None else mark.y + mark.dy / up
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
