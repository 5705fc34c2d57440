"""The playground in Jupyter: tools for a Sandbox, over the player's picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from ..core.dataset import Dataset
from ..core.stumps import ExactStumps, Learner
from ..core.trace import Trace
from ..jupyter.cells import place_in_notebook
from ..scenes.drawing import Drawing
from ..scenes.frames import last_round
from ..scenes.sandbox import Challenge, Sandbox, start_names, tool_names
from ..words.language import _
from .viewer import Viewer

# What was drawn by hand, by the playground's place in the notebook and its first points.
_drawn: dict[object, list[Drawing]] = {}


class Playground(Viewer):
    source: Sandbox

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__(sandbox, last_round(sandbox), "vote", "errors", False)
        self._start, self._key = sandbox.now, tuple[object, ...]()  # the key is for _drawn
        self._wanted, self._updating = (
            sandbox.rounds,
            False,
        )  # the round that the reader looks at
        self.canvas.editable, self.verdict = True, widgets.HTML()
        self.lay_out(self.verdict, self._tools(), self.slider, self.canvas)
        self.observe(self._remember_round, "round")
        self._refresh()

    def _tools(self) -> Any:
        tools = [(words, tool) for tool, words in tool_names().items()]
        self.tool = widgets.ToggleButtons(options=tools, style={"button_width": "auto"})
        self.presets = widgets.Dropdown(
            options=[(words, name) for name, words in start_names().items()],
            description=_("Start from"),
            layout={"width": "auto"},
        )
        self.noise = widgets.FloatSlider(
            max=0.5,
            step=0.01,
            description=_("Noise"),
            readout_format=".0%",
            continuous_update=False,  # one slide is one step to undo
            layout={"flex": "1 1 200px"},
        )
        undo = widgets.Button(description=_("Undo"), layout={"width": "auto"})
        undo.on_click(self._on_undo)
        self.presets.observe(self._on_preset, "value")
        self.noise.observe(self._on_noise, "value")
        row = widgets.HBox([self.tool, undo, self.presets, self.noise])
        return row.add_class("ab-controls").add_class("ab-tools")

    @property
    def data(self) -> Dataset | None:
        """None with no points."""
        return self.source.data

    @property
    def trace(self) -> Trace | None:
        """None until both classes have a point."""
        return self.source.trace

    def add(self, x1: float, x2: float, label: int) -> None:
        """Add a point with the label +1 or −1."""
        self._change(self.source.now.add(x1, x2, label))

    def move(self, point: int, x1: float, x2: float) -> None:
        """Points are numbered from 1, as in the picture."""
        self._change(self.source.now.move(point, x1, x2))

    def flip(self, point: int) -> None:
        self._change(self.source.now.flip(point))

    def remove(self, point: int) -> None:
        self._change(self.source.now.remove(point))

    def undo(self) -> None:
        self.source.undo()
        self._refresh()

    def _change(self, drawing: Drawing) -> None:
        self.source.change(drawing)
        self._refresh()

    @contextmanager
    def _by_hand(self) -> Iterator[None]:
        """Running the cell again repeats edits from Python, but would lose these."""
        with self.errors_shown():
            yield
            self._refresh()
        if self._key:
            _drawn[self._key] = self.source.history

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """When first shown, take up what was drawn on these same points in this cell."""
        if not self._key and (place := place_in_notebook("playground")):
            self._start = self.source.now
            self._key = place, self._start.X.tobytes(), self._start.y.tobytes()
            if self._key in _drawn:
                self.source.restore(_drawn[self._key])
                self._refresh()
                self.say(
                    _("Your drawing is kept. To begin again, start from “the cell's points”.")
                )
        return super()._repr_mimebundle_(**options)

    def _on_undo(self, button: Any) -> None:
        with self._by_hand():
            self.source.undo()

    def _on_preset(self, change: Any) -> None:
        if name := change.new:
            with self._by_hand():
                self.source.change(self._start if name == "cell" else self.source.preset(name))
            self.presets.value = ""  # so that the same preset can be chosen again

    def _on_noise(self, change: Any) -> None:
        if not self._updating:
            with self._by_hand():
                self.source.change(self.source.now.with_noise(change.new))

    def _on_message(self, canvas: Any, message: dict[str, Any], buffers: Any) -> None:
        if "edit" not in message:
            return super()._on_message(canvas, message, buffers)
        with self._by_hand():
            self.source.edit(message, self.tool.value)

    def _refresh(self) -> None:
        now, last, self._updating = self.source.now, last_round(self.source), True
        try:
            m = min(self._wanted, last)
            scene, partial = self.source.first_look(m, self.step, self.show, self.predict)
            self._start_browser({m: scene}, ids=now.ids.tolist(), partial=partial)
            self._fit_slider(last)
            self.noise.max = max(self.noise.max, now.noise)
            self.noise.value, self.verdict.value = now.noise, self.source.verdict()
        finally:
            self._updating = False

    def _fit_slider(self, last: int) -> None:
        """Widen, move, then narrow, a message each: the browser clips a value to its range."""
        slider = self.slider
        slider.min, slider.max = min(slider.min, last), max(slider.max, last)
        slider.value = min(self._wanted, last)
        slider.min, slider.max = min(1, last), last

    def _remember_round(self, change: Any) -> None:
        if not self._updating:  # from the last round, follow a run that grows
            self._wanted = self.source.rounds if change.new == self.slider.max else change.new


def playground(
    start: Dataset | str = "moons",
    *,
    rounds: int = 50,
    learner: Learner = ExactStumps(),
    challenge: Challenge | None = None,
) -> Playground:
    """Edit points and watch AdaBoost answer. `start` is a preset or a 2-D Dataset.

    A challenge is a sentence, and a function of the trace that says if it is met.
    """
    return Playground(Sandbox(start, rounds, learner, challenge))
