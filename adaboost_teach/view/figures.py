"""The painter for print: a frame as a matplotlib Figure."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from ..dataset import Dataset
from ..trace import Trace
from .marks import INK, STYLES, Mark, Panel, shorten
from .points import points_panel
from .scene import Frame, Scenes
from .still import png

WIDTH, HEIGHT = 1000, 562.5  # a 16:9 slide, in the scene's pixels
PT = 0.72  # points to such a pixel
DARK, MUTED = "#1f2328", "#596069"
CHINESE = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"),
    *("Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
    *("WenQuanYi Zen Hei", "WenQuanYi Micro Hei"),
)


class Picture(Figure):
    """Shows itself in a notebook, with or without pyplot."""

    def _repr_png_(self) -> bytes:
        return png(self)


def plot(
    trace: Trace,
    round: int | None = None,
    step: str = "vote",
    *,
    test: Any = None,
    show: str = "errors",
) -> Figure:
    """The player's picture as a Figure; of the last round, unless `round` says which."""
    return paint(Scenes(trace, test).frame(round, step, show))


def plot_points(data: Dataset) -> Figure:
    """The numbered points alone."""
    height = 380 if data.X.shape[1] > 1 else 170
    figure = Picture(figsize=(5.6, height / 100), dpi=100, facecolor="white")
    _panel(figure, points_panel(data), (10, 6, 540, height - 12))
    return figure


def paint(frame: Frame) -> Figure:
    figure = Picture(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100, facecolor="white")
    _write(figure, 20, 14, frame["heading"], 20, weight="bold")
    data, *side = frame["panels"]
    _panel(figure, data, (20, 52, 530, 408))
    boxes = [(580, 52, 400, 250), (580, 308, 400, 152)] if side[1:] else [(580, 52, 400, 408)]
    for panel, box in zip(side, boxes, strict=False):
        _panel(figure, panel, box)
    sentence = _wrap(frame["sentence"], 118)
    _write(figure, 20, 470, sentence, 14.5)
    _write(figure, 20, 498 + 18 * sentence.count("\n"), _wrap(frame["formula"], 106), 16)
    return figure


def _wrap(text: str, width: int) -> str:
    first = shorten(text, width)
    if first == text:
        return text
    first = first[:-1].rsplit(" ", 1)[0]
    return first + "\n" + shorten(text[len(first) :].lstrip(), width)


@cache
def _fonts() -> list[str]:
    installed = font_manager.get_font_names()
    return ["DejaVu Sans", *[name for name in CHINESE if name in installed][:1]]


def _font(size: float, color: str = DARK) -> dict[str, Any]:
    # parse_math=False keeps a name such as "$5 or $6" as text.
    return {"size": size * PT, "color": color, "family": _fonts(), "parse_math": False}


def _share(figure: Figure, x: float, y: float) -> tuple[float, float]:
    """From pixels right and down, to matplotlib's shares right and up."""
    return x / (100 * figure.get_figwidth()), 1 - y / (100 * figure.get_figheight())


def _write(figure: Figure, x: float, y: float, text: str, size: float, **more: Any) -> None:
    figure.text(*_share(figure, x, y), text, va="top", **(_font(size) | more))


def _panel(figure: Figure, panel: Panel, box: tuple[float, float, float, float]) -> None:
    left, top, width, height = box
    _write(figure, left, top, panel["title"], 13.5, weight="bold")
    x, y, bottom = panel["x"], panel["y"], top + height
    if panel["note"]:
        note = _wrap(panel["note"], int(width / 6))
        bottom -= 14 * (1 + note.count("\n"))
        _write(figure, left, bottom + 3, note, 10.5, color=MUTED)
    top += 22 + _legend(figure, panel, left, top + 17, width)
    inset = 7.5 * max(map(len, y["labels"]), default=0) + 8 + 18 * bool(y["title"])
    bottom -= 4 + 18 * bool(x["labels"]) + 17 * bool(x["title"])
    (x0, y0), (x1, y1) = _share(figure, left + inset, bottom), _share(figure, left + width, top)
    ax = figure.add_axes((x0, y0, x1 - x0, y1 - y0), xlim=(0, 1), ylim=(0, 1), fc="white")
    for axis, ticks in ((ax.xaxis, x), (ax.yaxis, y)):
        axis.set_ticks(ticks["at"], ticks["labels"], **_font(11.5, MUTED))
        axis.set_label_text(ticks["title"], **_font(12, MUTED))
        axis.labelpad = 3
    ax.grid(False)
    ax.tick_params(color="#c4c8cd", length=3, pad=2)
    for name, spine in ax.spines.items():
        shown = {"bottom": x["labels"] or y["labels"], "left": y["labels"]}.get(name)
        spine.set(color="#c4c8cd", visible=bool(shown))
    for layer, mark in enumerate(panel["marks"], 3):
        _mark(ax, mark, layer)


def _legend(figure: Figure, panel: Panel, left: float, top: float, width: float) -> float:
    """Draw the legend under the title, and return its height."""
    if not panel["legend"]:
        return 0
    keys: list[Any] = []
    for kind, name, _ in panel["legend"]:
        if kind == "line":
            keys.append(Line2D([], [], **_stroke(name)))
        elif kind == "boxes":
            keys.append(Patch(**_fill(name)))
        else:
            face, edge, size = *_colors(name), 3 if name == "flipped" else 7
            keys.append(Line2D([], [], ls="", marker=_shape(name), ms=size, mfc=face, mec=edge))
    words = [words for *_, words in panel["legend"]]
    lines = 1 if sum(7 * len(text) + 34 for text in words) <= width else 2
    legend = figure.legend(
        keys,
        words,
        loc="upper left",
        bbox_to_anchor=_share(figure, left, top + 3),
        ncols=-(-len(keys) // lines),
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


def _color(name: str) -> str:
    return DARK if STYLES[name]["color"] == INK else STYLES[name]["color"]


def _colors(name: str) -> tuple[Any, str]:
    """The face and the edge."""
    face = to_rgba(_color(name), STYLES[name].get("fill", 0))
    return face, _color(name) if "width" in STYLES[name] else "none"


def _shape(name: str) -> str:
    return "s" if STYLES[name].get("square") else "o"


def _stroke(name: str) -> dict[str, Any]:
    width, dash = STYLES[name].get("width", 0), STYLES[name].get("dash")
    dashes = (0, [length / width for length in dash]) if dash else "-"
    return {"color": _color(name), "linewidth": width * PT, "linestyle": dashes}


def _fill(name: str) -> dict[str, Any]:
    face, edge = _colors(name)
    return _stroke(name) | {"color": None, "facecolor": face, "edgecolor": edge}


def _mark(ax: Axes, mark: Mark, layer: int) -> None:
    kind, name, x, y = mark["kind"], mark["style"], mark["x"], mark["y"]
    style, zeros = STYLES[name], np.zeros(len(x))
    dx, dy = mark.get("dx", zeros), mark.get("dy", zeros)
    at = x + dx / ax.bbox.width, y + dy / ax.bbox.height
    if kind == "line":
        ax.add_line(Line2D(*at, zorder=layer, **_stroke(name)))
    elif kind == "boxes":  # one path, so that no seams show between neighbours
        x2, y2 = mark["x2"], mark["y2"]
        corners = np.array([[x, y], [x2, y], [x2, y2], [x, y2]]).transpose(2, 0, 1)
        path = Path.make_compound_path_from_polys(corners)
        ax.add_artist(PathPatch(path, zorder=layer, clip_on=False, **_fill(name)))
    elif kind == "points":
        face, edge = _colors(name)
        area = (np.pi if style.get("square") else 4) * (mark["size"] * PT) ** 2
        looks = {"marker": _shape(name), "linewidths": style.get("width", 0) * PT}
        ax.scatter(*at, area, fc=[face], ec=edge, zorder=layer, clip_on=False, **looks)
    else:
        font: dict[str, Any] = _font(style["font"], _color(name)) | {
            "zorder": layer,
            "va": "center_baseline",
        }
        font["ha"] = {"start": "left", "end": "right"}.get(mark.get("anchor", ""), "center")
        font["weight"] = "bold" if style.get("bold") else "normal"
        for i, text in enumerate(mark["text"]):
            if kind == "fraction":
                text = r"$\dfrac{" + text.replace("/", "}{") + "}$"
                font |= {"parse_math": True, "va": "center"}
            ax.text(at[0][i], at[1][i], text, **font)
