"""One panel on matplotlib's axes, in the fonts and text colours that rcParams give."""

from contextlib import AbstractContextManager
from dataclasses import replace

from matplotlib import rcParams
from matplotlib.axes import Axes

from ..scenes.axes import Ticks
from ..scenes.marks import Panel
from ..words.language import _
from .artists import LEAST_TEXT, Pen, defaults, draw_mark, paper_of
from .fonts import check_text
from .legends import draw_legend
from .rulers import rule

# A style could use these groups of rcParams to hide a mark, or to make it look like another.
OF_MARKS = ("hatch", "legend", "lines", "markers", "patch", "path")
HATCH = {"hatch.linewidth": 0.35}


def check_axes(ax: object) -> Axes:
    if not isinstance(ax, Axes) or ax.name != "rectilinear":
        raise TypeError(
            _(
                "ax must be one plain matplotlib Axes, as from fig, ax = plt.subplots(); "
                "not {kind}.",
                kind=type(ax).__name__,
            )
        )
    return ax


def draw_alone(ax: Axes, panel: Panel) -> Axes:
    """Draw a panel with no title above it. That place is left to the user."""
    pen = pen_for(ax, panel, least=min(LEAST_TEXT, rcParams["font.size"]))
    ax.grid(False, which="both")  # its lines would pass for the edges of cells
    with _marks_as_meant():
        draw_axes(ax, *_titled_ticks(panel), pen.text_size(ax, 11))
        for mark in panel.marks:
            draw_mark(ax, pen, mark)
        if panel.legend or panel.note:
            draw_legend(ax, pen, panel.legend, panel.note)
    check_text(ax)
    return ax


def pen_for(ax: Axes, panel: Panel, least: float) -> Pen:
    ink = rcParams["text.color"]
    across = panel.x.axis.units()
    up = panel.y.axis.units()
    return Pen(across, up, panel.is_main, rcParams["font.size"], least, ink, paper_of(ax, ink))


def draw_axes(ax: Axes, x: Ticks, y: Ticks, name_size: float) -> None:
    rule(ax, x, y, name_size)
    if not y.labels:
        ax.spines[["left", "top", "right"]].set_visible(False)
    if not (x.labels or y.labels):
        ax.spines["bottom"].set_visible(False)


def _marks_as_meant() -> AbstractContextManager[None]:
    return defaults(*OF_MARKS, but=HATCH | {"legend.fontsize": rcParams["legend.fontsize"]})


def _titled_ticks(panel: Panel) -> tuple[Ticks, Ticks]:
    """A chart's title often says what it measures. It then goes to the side that has none."""
    x = panel.x
    y = panel.y
    if panel.is_main or y.title:
        return x, y
    if y.labels and y.axis.kind != "named":
        return x, replace(y, title=panel.title)
    return x if x.labels else replace(x, title=x.title or panel.title), y
