"""One slider over a small matplotlib drawing, for a lesson's own experiments."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache

import anywidget
import ipywidgets as widgets
import traitlets

from ..interactive.model import Message, failure
from ..jupyter.files import asset
from ..paint.figures import Picture
from ..paint.own_figures import check_alt
from ..paint.slider import Sketch
from ..words.language import _
from .live import Live


class Drawing(anywidget.AnyWidget):
    """The drawing and its sentence. The browser asks for frames ahead, and keeps them."""

    _esm = asset("paint/dom.js", "paint/slider.js", "widgets/slider.js")
    _css = asset("paint/slider.css")
    alt = traitlets.Unicode().tag(sync=True)
    setup = traitlets.Dict().tag(sync=True)
    value = traitlets.Float().tag(sync=True)


class Slider(Live):
    """An ipywidgets slider, `control`, over a drawing and its sentence."""

    def __init__(self, sketch: Sketch, control: widgets.Widget) -> None:
        super().__init__()
        self.sketch = sketch
        self.control = control.add_class("ab-controls")
        self._frame = lru_cache(maxsize=1)(sketch.frame)
        # An error in the first drawing belongs in the cell, with its traceback.
        first = self._frame(control.value) | {"value": control.value}
        setup = {"low": sketch.low, "high": sketch.high, "step": sketch.step, "first": first}
        self.drawing = Drawing(alt=sketch.alt, setup=setup, value=control.value)
        self.drawing.on_msg(lambda drawing, request, buffers: drawing.send(self.reply(request)))
        # The browser joins the slider to the drawing, so a move does not wait for Python.
        self.links.append(widgets.jsdlink((control, "value"), (self.drawing, "value")))
        self.lay_out(control, self.drawing)

    def reply(self, request: Message) -> Message:
        """The frame that slider.js asks for, and the seconds that it took."""
        # Some Jupyters answer widgets in a thread, while cells run. matplotlib cannot share.
        if request["isAhead"] and threading.current_thread() is not threading.main_thread():
            return {"declined": True}
        began = time.perf_counter()
        value = type(self.control.value)(round(request["value"], 10)) + 0  # −0.0 becomes 0.0
        try:
            frame = self.sketch.frame(value, request["narrow"])
        except Exception as error:
            frame = {"sentence": failure(error)}
        return {"key": request["key"], "frame": frame, "seconds": time.perf_counter() - began}

    def __repr__(self) -> str:
        return self._frame(self.control.value)["sentence"]

    def _still(self) -> Picture:
        figure, _sentence = self.sketch.figure(self.control.value)
        return figure

    def _page(self) -> str:
        return self.sketch.page(self.sketch.page_values(self.control.value), self.control.value)


def slider(
    draw: Callable[..., str],
    name: str,
    low: float,
    high: float,
    step: float = 1,
    *,
    value: float | None = None,
    panels: int = 1,
    alt: str = "",
) -> Slider:
    """Redraw a small matplotlib picture as a slider moves.

    Args:
        draw: It is called as `draw(value, *axes)`, and returns a sentence to show below.
            It is called ahead for nearby values too, so it should do nothing but draw.
        name: The slider's label.
        low: Its lowest value.
        high: Its highest value.
        step: The gap between values. If this, `low` and `high` are ints, the values are too.
        value: Where it starts. By default that is `low`.
        panels: How many axes `draw` gets.
        alt: What to see in the drawing, for a reader who cannot see it. With none, such a
            reader has only the sentence.

    Example:
        >>> def draw(e, ax):
        ...     ax.bar(["wrong", "right"], [e, 1 - e])
        ...     return f"α = {ab.vote_weight(e):.4f}"
        >>> ab.slider(draw, "e", 0.05, 0.95, 0.05, value=0.3)
        α = 0.4236
    """
    if not step > 0:
        raise ValueError(_("A slider's step must be above 0, not {step}.", step=step))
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
    sketch = Sketch(draw, panels, name, control.min, control.max, control.step, check_alt(alt))
    return Slider(sketch, control)
