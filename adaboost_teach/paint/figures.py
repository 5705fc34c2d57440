"""The painter for print: a frame as a matplotlib Figure."""

import re
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text as Words

from ..core.dataset import Dataset
from ..core.new_rows import LabelledRows
from ..core.trace import Trace
from ..scenes.frames import Frame, Show
from ..scenes.marks import Bands, Boxes, Fractions, LegendEntry, Line, Mark, Panel, Points, Text
from ..scenes.points import points_panel
from ..scenes.replay import Replay
from ..scenes.styles import FLIPPED, INK, Style
from ..story.steps import Step
from ..words.formats import shorten
from ..words.formats import width as letters
from .fonts import check_font, chinese_font
from .still import png

WIDTH, HEIGHT = 1000, 562.5  # a 16:9 slide, in the scene's pixels
PT = 0.72  # points to such a pixel
DARK, MUTED = "#1f2328", "#596069"


class Picture(Figure):
    """Shows itself in a notebook, with or without pyplot."""

    def draw(self, renderer: Any) -> None:
        check_font("".join(text.get_text() for text in self.findobj(Words)))
        super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return png(self)


def plot(
    trace: Trace,
    round: int | None = None,
    step: Step = "vote",
    *,
    test: LabelledRows | None = None,
    show: Show | None = None,
) -> Figure:
    """Draw one of the player's pictures as a matplotlib Figure.

    Args:
        trace: A run, from `ab.boost`.
        round: The round to draw, counted from 1. By default it is the last.
        step: "weights", "stump", "error", "alpha", "reweight", "normalise" or "vote".
        test: Other rows, as a Dataset or a pair (X, y). Their error joins the error chart.
        show: The chart that goes with the vote, such as "sum", "errors" or "margins".

    Returns:
        A 16:9 figure. It shows itself in a notebook, and `savefig` writes it to a file.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> figure = ab.plot(trace, round=2, step="error")
        >>> figure.savefig("round-2.png")
    """
    return paint(Replay(trace, test).frame(round, step, show))


def plot_points(data: Dataset) -> Figure:
    """The numbered points alone."""
    height = 380 if data.X.shape[1] > 1 else 170
    figure = Picture(figsize=(5.6, height / 100), dpi=100, facecolor="white")
    _panel(figure, points_panel(data), (10, 6, 540, height - 12))
    return figure


def paint(frame: Frame) -> Figure:
    figure = Picture(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100, facecolor="white")
    _write(figure, 20, 14, frame.heading, 20, weight="bold")
    data, *side = frame.panels
    _panel(figure, data, (20, 52, 530, 408))
    split = 408 if len(side) < 2 else 276 if side[1].name == "shares" else 232
    boxes = (580, 52, 400, split), (580, 62 + split, 400, 398 - split)
    for panel, box in zip(side, boxes, strict=False):
        _panel(figure, panel, box)
    sentence = _wrap(frame.sentence, 118)
    _write(figure, 20, 470, sentence, 14.5)
    _write(figure, 20, 498 + 18 * sentence.count("\n"), _wrap(frame.formula, 106), 16)
    return figure


def _wrap(text: str, width: int) -> str:
    first = shorten(text, width)
    if first == text:
        return text
    # At a space, or between two Chinese characters; but a line never starts with punctuation.
    breaks = [found.start() for found in re.finditer(r" |(?<=[^\0-\u2e7f])[一-鿿]", first[:-1])]
    at = breaks[-1] if breaks else len(first) - 1
    return text[:at] + "\n" + shorten(text[at:].lstrip(), width)


def _font(size: float, color: str = DARK) -> dict[str, Any]:
    # parse_math=False keeps a name such as "$5 or $6" as text.
    return {
        "size": size * PT,
        "color": color,
        "family": ["DejaVu Sans", *chinese_font()],
        "parse_math": False,
    }


def _share(figure: Figure, x: float, y: float) -> tuple[float, float]:
    """From pixels right and down, to matplotlib's shares right and up."""
    return x / (100 * figure.get_figwidth()), 1 - y / (100 * figure.get_figheight())


def _write(figure: Figure, x: float, y: float, text: str, size: float, **more: Any) -> None:
    figure.text(*_share(figure, x, y), text, va="top", **(_font(size) | more))


def _panel(figure: Figure, panel: Panel, box: tuple[float, float, float, float]) -> None:
    left, top, width, height = box
    _write(figure, left, top, panel.title, 13.5, weight="bold")
    x, y, bottom = panel.x, panel.y, top + height
    if panel.note:
        note = _wrap(panel.note, int(width / 6))
        bottom -= 14 * (1 + note.count("\n"))
        _write(figure, left, bottom + 3, note, 10.5, color=MUTED)
    top += 22 + _legend(figure, panel, left, top + 17, width)
    left, width = left + (inset := 7.5 * y.room + (26 if y.title else 8)), width - inset
    bottom -= 4 + (18 if x.labels else 0) + (17 if x.title else 0)
    (x0, y0), (x1, y1) = _share(figure, left, bottom), _share(figure, left + width, top)
    ax = figure.add_axes((x0, y0, x1 - x0, y1 - y0), xlim=(0, 1), ylim=(0, 1), fc="white")
    for axis, ticks in ((ax.xaxis, x), (ax.yaxis, y)):
        axis.set_ticks(ticks.at, ticks.labels, **_font(11.5, MUTED))
        axis.set_label_text(ticks.title, **_font(12, MUTED))
        axis.labelpad = 3
    ax.grid(False)
    ax.tick_params(color="#c4c8cd", length=3, pad=2)
    for name, spine in ax.spines.items():
        shown = {"bottom": x.labels or y.labels, "left": y.labels}.get(name)
        spine.set(color="#c4c8cd", visible=bool(shown))
    for layer, mark in enumerate(panel.marks, 3):
        _mark(ax, mark, layer)


def _legend(figure: Figure, panel: Panel, left: float, top: float, width: float) -> float:
    """Draw the legend under the title, and return its height."""
    if not panel.legend:
        return 0
    words = [key.words for key in panel.legend]
    lines = 1 if sum(7 * letters(text) + 34 for text in words) <= width else 2
    legend = figure.legend(
        [_key(key) for key in panel.legend],
        words,
        loc="upper left",
        bbox_to_anchor=_share(figure, left, top + 3),
        ncols=-(-len(words) // lines),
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


def _key(key: LegendEntry) -> Line2D | Patch:
    if key.kind == "line":
        return Line2D([], [], **_stroke(key.style))
    if key.kind == "boxes":
        return Patch(**_fill(key.style))
    face, edge, size = *_colors(key.style), 3 if key.style is FLIPPED else 7
    return Line2D([], [], ls="", marker=_shape(key.style), ms=size, mfc=face, mec=edge)


def _color(style: Style) -> str:
    return DARK if style.color == INK else style.color


def _colors(style: Style) -> tuple[Any, str]:
    """The face and the edge."""
    return to_rgba(_color(style), style.fill), _color(style) if style.width else "none"


def _shape(style: Style) -> str:
    return "s" if style.square else "o"


def _stroke(style: Style) -> dict[str, Any]:
    dashes = (0, [length / style.width for length in style.dash]) if style.dash else "-"
    return {"color": _color(style), "linewidth": style.width * PT, "linestyle": dashes}


def _fill(style: Style) -> dict[str, Any]:
    face, edge = _colors(style)
    return _stroke(style) | {"color": None, "facecolor": face, "edgecolor": edge}


def _mark(ax: Axes, mark: Mark, layer: int) -> None:
    style = mark.style
    x = mark.x if mark.dx is None else mark.x + mark.dx / ax.bbox.width
    y = mark.y if mark.dy is None else mark.y + mark.dy / ax.bbox.height
    font: dict[str, Any] = _font(style.font, _color(style)) | {"zorder": layer, "ha": "center"}
    match mark:
        case Line():
            ax.add_line(Line2D(x, y, zorder=layer, **_stroke(style)))
        case Boxes(x2=x2, y2=y2):  # one path, so that no seams show between neighbours
            corners = np.array([[x, y], [x2, y], [x2, y2], [x, y2]]).transpose(2, 0, 1)
            path = Path.make_compound_path_from_polys(corners)
            ax.add_artist(PathPatch(path, zorder=layer, clip_on=False, **_fill(style)))
        case Bands():  # every other one paler, to tell neighbours apart
            edges = y.reshape(-1, len(x))
            for k, (low, high) in enumerate(pairwise(edges)):
                paint = to_rgba(_color(style), style.fill * (0.7 if k % 2 else 1))
                ax.fill_between(x, low, high, facecolor=paint, linewidth=0, zorder=layer)
        case Points():
            face, edge = _colors(style)
            area = (np.pi if style.square else 4) * (mark.size * PT) ** 2
            looks: Any = {"marker": _shape(style), "linewidths": style.width * PT}
            ax.scatter(x, y, area, fc=[face], ec=edge, zorder=layer, clip_on=False, **looks)
        case Text():
            font["ha"] = {"start": "left", "middle": "center", "end": "right"}[mark.anchor]
            font["weight"] = "bold" if style.bold else "normal"
            if style.halo:
                font["path_effects"] = [withStroke(linewidth=2.5, foreground="white")]
            for i, text in enumerate(mark.text):
                ax.text(x[i], y[i], text, va="center_baseline", **font)
        case Fractions():
            font["parse_math"] = True
            for i, (above, below) in enumerate(zip(mark.above, mark.below, strict=True)):
                ax.text(x[i], y[i], rf"$\dfrac{{{above}}}{{{below}}}$", va="center", **font)
