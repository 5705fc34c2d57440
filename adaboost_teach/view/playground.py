"""A player whose points can be edited, and which trains again after every edit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import numpy as np

from .. import datasets
from ..boosting import boost
from ..dataset import Dataset
from ..explain import FEW
from ..inputs import whole_number
from ..jupyter.cells import place_in_notebook
from ..stumps import ExactStumps, Learner
from ..text import as_html
from ..trace import Trace
from .drawing import Drawing
from .marks import Axis, panel
from .player import Player, button, row
from .points import MOST_POINTS, class_legend, feature_axis, points_panel
from .reel import pack, reel
from .scene import Frame, Scenes, check_choice, message

PRESETS = ("moons", "circles", "xor", "diagonal", "empty")
TOOLS = {"Add +1": 1, "Add −1": -1, "Flip": "flip", "Remove": "remove"}
SNAP = 0.025  # of the picture's width or height
SQUARE = [Axis(-1, 1, name, (0.06, 0.08)) for name in ("x₁", "x₂")]

START = "the cell's points"

# What was drawn by hand, by the playground's place in the notebook and its first points.
_drawn: dict[object, list[Drawing]] = {}


class Playground(Player):
    """`data` is None with no points, and `trace` is None until both classes have one."""

    def __init__(
        self,
        start: Dataset | str,
        rounds: int,
        learner: Learner,
        challenge: tuple[str, Callable[[Trace], bool]] | None,
    ) -> None:
        self._rounds, self._learner, self._challenge = rounds, learner, challenge
        self._names, self._axes = datasets.moons(2), SQUARE
        if isinstance(start, Dataset):
            self._names, self._axes = start, [_roomy_axis(start, j) for j in (0, 1)]
        self._start = _drawing(start) if isinstance(start, Dataset) else self._preset(start)
        self._history = [self._start]
        self._key: object = None  # in _drawn
        self._wanted, self._updating = rounds, False  # the round that the reader looks at
        self._train()
        super().__init__(self.scenes, len(self.scenes.trace), "vote", "errors", False)
        self.canvas.editable = True
        self.add_class("ab-needs-kernel")
        self.verdict = widgets.HTML(self._verdict())
        self.lay_out(self.verdict, self._tools(), *self.children[1:-1])
        self.observe(self._remember_round, "round")

    def _tools(self) -> Any:
        self.tool = widgets.ToggleButtons(options=TOOLS, style={"button_width": "auto"})
        self.presets = widgets.Dropdown(
            options=[("choose…", ""), *((name, name) for name in (START, *PRESETS))],
            description="Start from",
            layout={"width": "auto"},
        )
        self.noise = widgets.FloatSlider(
            self._start.noise,
            max=max(0.5, self._start.noise),
            step=0.01,
            description="Noise",
            readout_format=".0%",
            continuous_update=False,  # one slide is one step to undo
            layout={"flex": "1 1 200px"},
        )
        undo = button("Undo")
        undo.on_click(self._on_undo)
        self.presets.observe(self._on_preset, "value")
        self.noise.observe(self._on_noise, "value")
        return row(self.tool, undo, self.presets, self.noise)

    @property
    def _now(self) -> Drawing:
        return self._history[-1]

    def add(self, x1: float, x2: float, label: int) -> None:
        """Add a point with the label +1 or −1."""
        self._change(self._now.add(x1, x2, label))

    def move(self, point: int, x1: float, x2: float) -> None:
        """Points are numbered from 1, as in the picture."""
        self._change(self._now.move(point, x1, x2))

    def flip(self, point: int) -> None:
        self._change(self._now.flip(point))

    def remove(self, point: int) -> None:
        self._change(self._now.remove(point))

    def undo(self) -> None:
        self._history = self._history[:-1] or self._history
        self._refresh()

    def _preset(self, name: str) -> Drawing:
        if check_choice("A preset", name, PRESETS) == "empty":
            return Drawing.of(np.empty((0, 2)), np.empty(0, np.int64), np.empty(0, bool))
        drawing = _drawing(getattr(datasets, name)(100))
        pairs = zip(self._axes, SQUARE, drawing.X.T, strict=True)
        X = np.column_stack([own.value_at(unit.place(x)) for own, unit, x in pairs])
        return drawing if self._axes is SQUARE else replace(drawing, X=X)

    @contextmanager
    def _by_hand(self) -> Iterator[None]:
        """Running the cell again repeats edits from Python, but would lose these."""
        with self.errors_shown():
            yield
        if self._key:
            _drawn[self._key] = list(self._history)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """When first shown, take up what was drawn on these same points in this cell."""
        if not self._key and (place := place_in_notebook("playground")):
            self._start = self._now
            self._key = place, self._start.X.tobytes(), self._start.y.tobytes()
            if self._key in _drawn:
                self._history = list(_drawn[self._key])
                self._refresh()
                self.say(f"Your drawing is kept. To begin again, start from “{START}”.")
        return super()._repr_mimebundle_(**options)

    def _on_undo(self, _: Any) -> None:
        with self._by_hand():
            self.undo()

    def _on_preset(self, change: Any) -> None:
        if change.new:
            with self._by_hand():
                self._change(self._start if change.new == START else self._preset(change.new))
            self.presets.value = ""  # so that the same preset can be chosen again

    def _on_noise(self, change: Any) -> None:
        if not self._updating:
            with self._by_hand():
                self._change(self._now.with_noise(change.new))

    def _on_message(self, canvas: Any, message: dict[str, Any], buffers: Any) -> None:
        if "edit" not in message:
            return super()._on_message(canvas, message, buffers)
        point = 0 if message["id"] is None else self._now.point_with(message["id"])
        if point is None:  # the pointer met it in an older picture
            return
        x1, x2 = self._value_at(0, message["x"], point), self._value_at(1, message["y"], point)
        with self._by_hand():
            if message["edit"] == "click":
                return self._click(point, x1, x2)
            self.move(point, x1, x2)
            if message["same_drag"]:  # one drag is one step to undo
                del self._history[-2]

    def _value_at(self, j: int, place: float, point: int) -> float:
        """Among few points, one that is nearly in line with another snaps into line.

        No hand is that steady, and the hardest small problems need shared values.
        """
        axis, column = self._axes[j], self._now.X[:, j]
        others = column[np.arange(1, len(column) + 1) != point]
        gaps = abs(axis.place(others) - place)
        if len(column) <= FEW and gaps.min(initial=1) < SNAP:
            return others[gaps.argmin()]
        return axis.value_at(min(max(place, 0.02), 0.98))

    def _click(self, point: int, x1: float, x2: float) -> None:
        tool, now = self.tool.value, self._now
        if tool in ("flip", "remove"):
            if point:
                getattr(self, tool)(point)
        elif not point:
            self.add(x1, x2, tool)
        elif now.y[point - 1] != tool:  # a twin: the same place, the opposite label
            self.add(now.X[point - 1, 0], now.X[point - 1, 1], tool)

    def _change(self, drawing: Drawing) -> None:
        self._dataset(drawing)  # a bad point is refused before it is kept
        self._history.append(drawing)
        self._refresh()

    def _dataset(self, drawing: Drawing) -> Dataset | None:
        if not len(drawing.y):
            return None
        names, classes = self._names.feature_names, self._names.classes
        return Dataset(drawing.X, drawing.y, names, classes, flipped=drawing.flipped)

    def _train(self) -> None:
        self.data, self.trace = self._dataset(self._now), None
        if self.data and len(set(self.data.y)) == 2:
            self.trace = boost(self.data, rounds=self._rounds, learner=self._learner)
        untrained = Trace(self._names, (), "no_edge", self._learner, 0)
        self.scenes = Scenes(untrained if self.trace is None else self.trace, axes=self._axes)

    def _refresh(self) -> None:
        self._train()
        self._version, self._updating = self._version + 1, True
        try:
            self.canvas.reel = self._reel()
            self._fit_slider()
            self.noise.max = max(self.noise.max, self._now.noise)
            self.noise.value, self.verdict.value = self._now.noise, self._verdict()
        finally:
            self._updating = False

    def _fit_slider(self) -> None:
        """Widen, move, then narrow, a message each: the browser clips a value to its range."""
        slider, last = self.slider, len(self.scenes.trace)
        slider.min, slider.max = min(slider.min, last), max(slider.max, last)
        slider.value = min(self._wanted, last)
        slider.min, slider.max = min(1, last), last

    def _remember_round(self, change: Any) -> None:
        if not self._updating:  # from the last round, follow a run that grows
            self._wanted = self._rounds if change.new == self.slider.max else change.new

    def _reel(self) -> dict[str, Any]:
        """Only the round in view, so that a drag stays quick."""
        last = len(self.scenes.trace)
        m, ids = min(self._wanted, last), self._now.ids.tolist()
        return reel(last, [(m, pack(self._scene(m)))], version=self._version, ids=ids)

    def _scene(self, m: int) -> dict[str, Frame]:
        if self.trace is not None:
            return super()._scene(m)
        if self.data is None:
            across, up = self._axes
            legend = class_legend(self._names)
            blank = panel("data", "No points yet", [], across.ticks(), up.ticks(), legend)
            return message("Your turn", "Click in the picture to add a point.", blank)
        other = "Add −1" if self.data.y[0] > 0 else "Add +1"
        prompt = f"AdaBoost needs both classes. Choose “{other}” and click in the picture."
        return message("Your turn", prompt, points_panel(self.data, self._axes))

    def _verdict(self) -> str:
        if not self._challenge:
            return ""
        words, is_met = self._challenge
        met = self.trace is not None and is_met(self.trace)
        verdict = "✓ Met. Well done!" if met else "Not met yet."
        return f'<div role="status"><b>Challenge:</b> {as_html(words)} <b>{verdict}</b></div>'

    def close(self) -> None:
        self.trace = None
        super().close()

    def save(self, *args: Any, **options: Any) -> None:
        if self.trace is None:
            raise ValueError("There is nothing to save yet. Add points of both classes.")
        super().save(*args, **options)


def _drawing(data: Dataset) -> Drawing:
    return Drawing.of(data.X, data.y, data.flipped)


def _roomy_axis(data: Dataset, j: int) -> Axis:
    axis = feature_axis(data, j)
    room = 1 if axis.low == axis.high else 0
    return replace(axis, low=axis.low - room, high=axis.high + room)


def playground(
    start: Dataset | str = "moons",
    *,
    rounds: int = 50,
    learner: Learner = ExactStumps(),
    challenge: tuple[str, Callable[[Trace], bool]] | None = None,
) -> Playground:
    """Edit points and watch AdaBoost answer. `start` is a preset or a 2-D Dataset.

    A challenge is a sentence, and a function of the trace that says if it is met.
    """
    if isinstance(start, Dataset) and (start.X.shape[1] != 2 or len(start) > MOST_POINTS):
        raise ValueError(f"A playground takes two features and up to {MOST_POINTS} points.")
    return Playground(start, whole_number("rounds", rounds, 1), learner, challenge)
