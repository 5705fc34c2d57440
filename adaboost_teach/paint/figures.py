"""The painter for print: a frame as a matplotlib Figure. panels.py draws each of its panels."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from operator import call
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from ..core.dataset import Dataset
from ..jupyter import kernel_shell
from ..scenes.axes import Ticks
from ..scenes.frames import Frame
from ..scenes.marks import Panel
from ..scenes.points import points_panel
from ..words.language import _, sentences
from .artists import Keywords, defaults, draw_mark, font
from .fonts import LETTER, check_text, wrap
from .legends import draw_legend, lines_of
from .panels import HATCH, OF_MARKS, draw_alone, draw_axes, pen_for
from .still import png

# Lengths here are in points. In a column of 700 pixels, a point is about one pixel.
SLIDE_WIDTH = 720
SLIDE_HEIGHT = 405  # 16:9
MARGIN = 12
TEXT = 11  # the size of all but headings
LINE = 14  # the height of a line of it
CAPTION_TOP = 344

DARK = "#232323"
MUTED = "#5f5f5f"
PALE = "#c8c8c8"
SLIDE_STYLE = {
    "font.family": ["DejaVu Sans"],
    "font.size": TEXT,
    "text.color": DARK,
    "axes.axisbelow": True,
    "axes.labelcolor": MUTED,
    "axes.labelpad": 2,
    "axes.edgecolor": PALE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1,  # so that no time goes into placing a title that is not there
    **{f"{side}tick.color": PALE for side in "xy"},
    **{f"{side}tick.labelcolor": MUTED for side in "xy"},
    **{f"{side}tick.major.pad": 2 for side in "xy"},
}
OF_THE_REST = ("axes", "figure", "font", "mathtext", "xaxis", "xtick", "yaxis", "ytick")

# put(draw, figure or axes, *details) draws one part of a picture. A film remembers its parts.
Put = Callable[..., Any]


class Area(NamedTuple):
    """A part of the figure, measured from its top left corner."""

    left: float
    top: float
    width: float
    height: float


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


class Slide(Picture):
    """Its text is dark whatever the user's style, so no style may save it on a dark ground."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with rc_context({"savefig.facecolor": "auto"}):
            super().savefig(*arguments, **options)


def slide_style() -> AbstractContextManager[None]:
    """A slide's layout is fixed, and so its style must be."""
    return defaults(*OF_MARKS, *OF_THE_REST, but=SLIDE_STYLE | HATCH)


def blank(across: float = SLIDE_WIDTH, up: float = SLIDE_HEIGHT) -> Picture:
    with slide_style():
        return Slide(figsize=(across / 72, up / 72))


def plot_points(data: Dataset) -> Picture:
    """Draw the numbered points alone."""
    panel = points_panel(data)
    figure = blank(400, 280)
    figure.alt = panel.description
    with slide_style():
        _draw_panel(figure, panel, Area(8, 5, 384, 270), call)
    return figure


def paint(frame: Frame) -> Picture:
    """Draw a frame as a slide, in a figure of its own."""
    figure = blank()
    heading = _("{title}. {summary}", title=frame.heading, summary=frame.description)
    figure.alt = sentences(heading, frame.sentence, frame.formula)
    draw_frame(figure, frame, call)
    return figure


def paint_alone(panel: Panel) -> Picture:
    """Draw one panel in a figure of its own, in the user's size and style."""
    figure = Picture(layout="constrained")
    figure.alt = panel.description
    draw_alone(figure.subplots(), panel)
    return figure


def draw_frame(figure: Figure, frame: Frame, put: Put) -> None:
    """Draw the heading, the panels, the sentence and the formula."""
    letters = int((SLIDE_WIDTH - 2 * MARGIN) / (LETTER * TEXT))
    sentence = wrap(frame.sentence, letters + 8)  # prose has narrow letters
    formula = wrap(frame.formula, letters)
    below = CAPTION_TOP + 3 + LINE * (1 + sentence.count("\n"))
    placed = zip(frame.panels, _layout(frame), strict=False)
    with slide_style():
        put(_write, figure, MARGIN, 8, frame.heading, {"size": 15, "weight": "bold"})
        for panel, area in sorted(placed, key=lambda pair: not pair[0].is_main):
            _draw_panel(figure, panel, area, put)  # the data first, to be figure.axes[0]
        put(_write, figure, MARGIN, CAPTION_TOP, sentence, {})
        put(_write, figure, MARGIN, below, formula, {})


def _layout(frame: Frame) -> list[Area]:
    """Put the main panel on the left, and one or two others on the right."""
    main = Area(MARGIN, 32, 364, 306)
    side = main._replace(left=390, width=318)
    if len(frame.panels) < 3:
        return [main, side]
    upper = 220 if frame.panels[2].name == "shares" else 176  # one bar needs little height
    lower = side._replace(top=side.top + upper + 4, height=side.height - upper - 4)
    return [main, side._replace(height=upper), lower]


def _share(figure: Figure, x: float, y: float) -> tuple[float, float]:
    """Turn points right and down into matplotlib's shares of the figure, right and up."""
    return x / (72 * figure.get_figwidth()), 1 - y / (72 * figure.get_figheight())


def _write(figure: Figure, x: float, y: float, text: str, looks: Keywords) -> None:
    across, up = _share(figure, x, y)
    figure.text(across, up, text, va="top", **font(text), **looks)


def _draw_panel(figure: Figure, panel: Panel, area: Area, put: Put) -> None:
    """Draw the title and the note, and then the axes in the room that is left."""
    put(_write, figure, area.left, area.top, panel.title, {"weight": "bold"})
    bottom = area.top + area.height
    if panel.note:
        note = wrap(panel.note, int(area.width / (LETTER * TEXT)) + 4, lines=3)
        bottom -= LINE * (1 + note.count("\n"))
        put(_write, figure, area.left, bottom + 2, note, {"color": MUTED})

    # Leave room for the ticks' labels, the axes' titles and the legend.
    left = area.left + LETTER * TEXT * panel.y.room + (22 if panel.y.title else 6)
    right = area.left + area.width
    bottom -= 3 + LINE * (bool(panel.x.labels) + bool(panel.x.title))
    legend = lines_of([entry.words for entry in panel.legend], (right - left) / TEXT)
    x0, y0 = _share(figure, left, bottom)
    x1, y1 = _share(figure, right, area.top + 4 + LINE * (1 + len(legend)))
    ax = put(_add_axes, figure, (x0, y0, x1 - x0, y1 - y0), panel.x, panel.y)

    pen = pen_for(ax, panel, least=TEXT)
    for mark in panel.marks:
        put(draw_mark, ax, pen, mark)
    if panel.legend:
        put(draw_legend, ax, pen, panel.legend)


def _add_axes(
    figure: Figure, box: tuple[float, float, float, float], x: Ticks, y: Ticks
) -> Axes:
    ax = figure.add_axes(box)
    ax.spines[:].set_zorder(0)  # under the marks, as in a film
    draw_axes(ax, x, y, TEXT)
    return ax
