"""A panel's legend. It stands above the axes, and breaks into lines to fit their width."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.legend import Legend
from matplotlib.offsetbox import HPacker
from matplotlib.text import Text
from matplotlib.transforms import Bbox, ScaledTranslation

from ..scenes.marks import LegendEntry
from ..words.formats import width
from .artists import Pen, font
from .fonts import LETTER, wrap

# These are shares of the font's size.
SWATCH = 1.5
AFTER_SWATCH = 0.3
GAP = 0.7


def draw_legend(ax: Axes, pen: Pen, entries: Sequence[LegendEntry], note: str = "") -> None:
    """Draw the entries, under a note that says what the panel leaves out."""
    swatches = [pen.swatch(ax, entry) for entry in entries]
    for swatch, entry in zip(swatches, entries, strict=True):  # for a user's own ax.legend()
        ax.add_artist(swatch[-1]).set_label(entry.words.replace("$", r"\$"))
    legend = ax.legend(
        swatches,
        [entry.words for entry in entries],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        frameon=False,
        borderpad=0,
        borderaxespad=0.25,
        handlelength=SWATCH,
        handletextpad=AFTER_SWATCH,
        labelspacing=0.2,
        alignment="left",
    )
    for text in legend.get_texts():
        text.set(**font(text.get_text()))
    legend.get_title().set(size=pen.least, **font(note))
    ax.add_artist(Fitter(legend, note))


def lines_of(words: Sequence[str], room: float) -> list[list[int]]:
    """Share the entries' numbers among lines. `room` is a line's length, in font sizes."""
    lines: list[list[int]] = []
    left = 0.0
    for k, text in enumerate(words):
        length = SWATCH + AFTER_SWATCH + LETTER * width(text)
        if length > left:
            lines.append([])
            left = room
        lines[-1].append(k)
        left -= length + GAP
    return lines


class Fitter(Artist):
    """It draws nothing. Before its axes are measured or drawn, it fits the legend to them."""

    zorder = -1
    axes: Axes

    def __init__(self, legend: Legend, note: str) -> None:
        super().__init__()
        self.set_clip_on(False)  # or a layout would not ask it
        self.legend = legend
        self.note = note
        # A legend is a box with a title and columns. Its one column gets lines of entries.
        _title, body = legend.get_children()[0].get_children()
        columns = body.get_children()
        self.column = columns[0].get_children() if columns else []
        self.entries = list(self.column)

    def draw(self, renderer: RendererBase) -> None:
        self._fit(renderer, share=1)

    def get_tightbbox(self, renderer: RendererBase | None = None) -> Bbox | None:
        # tight_layout measures only once, and may then make the axes narrower.
        return self._fit(
            renderer, share=1 if self.axes.figure.get_constrained_layout() else 0.85
        )

    def _fit(self, renderer: RendererBase | None, share: float) -> Bbox | None:
        """Fit it to a share of the width, lift any titles over it, and return their box."""
        ax = self.axes
        if ax.get_legend() is not self.legend or not self.legend.get_visible():
            return None
        self._break_lines(share * ax.bbox.width * 72 / ax.figure.dpi)
        texts = [child for child in ax.get_children() if isinstance(child, Text)]
        titles = [text for text in texts if text.get_text() and text not in ax.texts]
        if not titles:
            return None
        height = self.legend.get_window_extent(renderer).y1 - ax.bbox.y1
        lift = ScaledTranslation(0, height / ax.figure.dpi, ax.figure.dpi_scale_trans)
        usual = ax.transAxes + ax.titleOffsetTrans  # type: ignore[attr-defined]
        for title in titles:
            title.set_transform(usual + lift)
        return Bbox.union([title.get_window_extent(renderer) for title in titles])

    def _break_lines(self, points: float) -> None:
        size = self.legend.get_title().get_fontproperties().get_size()
        self.legend.set_title(wrap(self.note, int(points / (LETTER * size)), 4))
        size = self.legend.prop.get_size_in_points()
        words = [text.get_text() for text in self.legend.get_texts()]
        self.column[:] = [
            HPacker(pad=0, sep=GAP * size, children=[self.entries[k] for k in line])
            for line in lines_of(words, points / size)
        ]
        for line in self.column:
            line.set_figure(self.legend.figure)
