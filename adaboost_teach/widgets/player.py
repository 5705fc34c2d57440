"""The player in Jupyter: an ipywidgets slider for the round, over the browser's picture."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..interactive.player import SENT_AT_ONCE, Player
from ..jupyter.files import asset
from ..paint.figures import Picture, paint
from ..paint.packing import SCRIPTS
from ..paint.page import page
from ..scenes.frames import last_round
from ..words.language import _
from .host import Host

INLINE_BYTES = 2_000_000  # of rounds in a page, since a notebook stores several


class Canvas(anywidget.AnyWidget):
    """The picture and its buttons, which the browser looks after with no delay."""

    _esm = asset(*SCRIPTS, "interactive/cursor.js", "interactive/edits.js", "widgets/canvas.js")
    _css = asset("paint/player.css")
    controls = traitlets.Dict().tag(sync=True)
    run = traitlets.Dict().tag(sync=True)
    round = traitlets.Int().tag(sync=True)
    step = traitlets.Unicode().tag(sync=True)
    show = traitlets.Unicode().tag(sync=True)
    predict = traitlets.Bool().tag(sync=True)
    editable = traitlets.Bool().tag(sync=True)


class PictureHost(Host):
    """What the player's widget and the playground's share."""

    # As traits, these can be linked and observed. The model checks their values.
    round: Any = traitlets.Any()
    step: Any = traitlets.Any()
    show: Any = traitlets.Any()
    predict: Any = traitlets.Any()

    def __init__(self, *tools: widgets.Widget) -> None:
        super().__init__()
        self.slider = widgets.IntSlider(description=_("Round"))
        self._fit_slider(self.round)
        self.slider.add_class("ab-round").add_class("ab-controls")
        self.canvas = Canvas(editable=bool(tools), **self.view()).add_class("ab-canvas")
        # The browser joins the slider to the picture, so a move does not wait for Python.
        self.links.append(widgets.jslink((self.slider, "value"), (self.canvas, "round")))
        traitlets.link((self, "round"), (self.slider, "value"))
        for name in ("step", "show", "predict"):
            traitlets.link((self, name), (self.canvas, name))
        self.add_class("adaboost-box")
        self._host(*tools, self.slider, self.canvas)

    def _fit_slider(self, m: int) -> None:
        """Widen the slider, move it, then narrow it. The browser clips a value to its range."""
        last = last_round(self.source)
        first = min(1, last - 1)  # Colab's slider breaks if its two ends are the same
        self.slider.min = min(self.slider.min, first)
        self.slider.max = max(self.slider.max, last)
        self.slider.value = m
        self.slider.min = first
        self.slider.max = last
        self.slider.disabled = last <= 1
        self.slider.readout = last > 1  # it could still be typed into

    def _still(self) -> Picture:
        return paint(self.frame())

    def _page(self) -> str:
        return page(self.source, self.view(), room=INLINE_BYTES).decode()


class PlayerWidget(Player, PictureHost):
    def __init__(self, *arguments: Any) -> None:
        Player.__init__(self, *arguments)
        self.publish_first_rounds()
        PictureHost.__init__(self)
        if last_round(self.source) <= SENT_AT_ONCE:  # it works from a notebook's stored state
            self.remove_class("ab-needs-kernel")

    def close(self) -> None:
        Player.close(self)
        PictureHost.close(self)
