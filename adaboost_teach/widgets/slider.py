"""One slider over a small matplotlib drawing, for a lesson's own experiments."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure

from ..paint.figures import Picture
from ..paint.fonts import chinese_font
from ..paint.still import png
from ..words.markup import as_html
from .live import Live

REMEMBERED = 500  # drawings, so that going back over a value takes no time


class Slider(Live):
    """An ipywidgets slider, `control`, over a drawing and its sentence."""

    def __init__(self, draw: Callable[..., str], control: widgets.Widget, panels: int) -> None:
        super().__init__()
        self.draw = draw
        self.control = control
        self.panels = panels
        self.picture = widgets.Image().add_class("ab-drawing")
        self.caption = widgets.HTML()
        self.lay_out(control.add_class("ab-controls"), self.picture, self.caption)
        self._drawn = lru_cache(REMEMBERED)(self._png_and_sentence)
        # An error in the first drawing belongs in the cell, with its traceback.
        self._drawn(control.value, False)
        control.observe(self._update, "value")
        self.notice.observe(self._update, "narrow")
        self._update()

    def figure(self, value: float, narrow: bool = False) -> tuple[Figure, str]:
        """The drawing at this value, and its sentence. `narrow` is for a phone."""
        # The margins are fixed, so the axes never jump, and no time goes into layout.
        size = (8.4, 3.3)
        grid = (1, self.panels)
        margins = {"left": 0.08, "right": 0.98, "bottom": 0.16, "top": 0.9, "wspace": 0.33}
        if narrow:  # the panels stand one above another, so that their text keeps its size
            height = 2.9 * self.panels
            size = (3.9, height)
            grid = (self.panels, 1)
            margins |= {"left": 0.18, "right": 0.96, "hspace": 0.42}
            margins |= {"bottom": 0.52 / height, "top": 1 - 0.33 / height}
        with rc_context({"font.family": [*rcParams["font.family"], *chinese_font()]}):
            figure = Picture(figsize=size)
            axes = figure.subplots(*grid, squeeze=False, gridspec_kw=margins).ravel()
            for ax in axes:
                ax.spines[["top", "right"]].set_visible(False)
            return figure, self.draw(value, *axes)

    def _png_and_sentence(self, value: float, narrow: bool) -> tuple[bytes, str]:
        figure, sentence = self.figure(value, narrow)
        if narrow:  # a tight box grows to hold every label
            return png(figure, transparent=True, dpi=200, bbox_inches="tight"), sentence
        return png(figure, transparent=True), sentence

    def _update(self, change: object = None) -> None:
        with self.errors_shown():
            self.picture.value, sentence = self._drawn(self.control.value, self.notice.narrow)
            words = as_html(sentence)
            self.caption.value = f'<p role="status" class="ab-caption-line">{words}</p>'

    def __repr__(self) -> str:
        _png, sentence = self._drawn(self.control.value, False)
        return sentence

    def _still(self) -> Figure:
        figure, _sentence = self.figure(self.control.value)
        return figure


def webp(figure: Figure, **options: Any) -> bytes:
    """A slider's drawing for a deck or a web page, which hold many and so want them small."""
    picture = io.BytesIO()
    figure.savefig(picture, format="webp", **options)
    return picture.getvalue()


def slider(
    draw: Callable[..., str],
    name: str,
    low: float,
    high: float,
    step: float = 1,
    *,
    value: float | None = None,
    panels: int = 1,
) -> Slider:
    """Redraw a small matplotlib picture as a slider moves.

    Args:
        draw: It is called as `draw(value, *axes)`, and returns a sentence to show below.
        name: The slider's label.
        low: Its lowest value.
        high: Its highest value.
        step: The gap between values. If this, `low` and `high` are ints, the values are too.
        value: Where it starts. By default that is `low`.
        panels: How many axes `draw` gets.

    Example:
        >>> def draw(e, ax):
        ...     ax.bar(["wrong", "right"], [e, 1 - e])
        ...     return f"α = {ab.vote_weight(e):.4f}"
        >>> ab.slider(draw, "e", 0.05, 0.95, 0.05, value=0.3)
        α = 0.4236
    """
    is_whole = all(isinstance(number, int) for number in (low, high, step))
    kind = widgets.IntSlider if is_whole else widgets.FloatSlider
    control = kind(
        low if value is None else value,
        min=low,
        max=high,
        step=step,
        description=name,
        layout={"width": "520px", "max_width": "98%"},
    )
    return Slider(draw, control, panels)
