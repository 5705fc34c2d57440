"""A player whose points can be edited, and which trains again after every edit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets as widgets
import numpy as np

from .. import datasets
from ..boosting import boost
from ..dataset import Dataset
from ..explain import FEW
from ..inputs import Floats, Ints, Mask, whole_number
from ..stumps import ExactStumps, Learner
from ..text import as_html
from ..trace import Trace
from .marks import Axis, panel
from .player import Player, button, row
from .points import MOST_POINTS, class_legend, feature_axis, points_panel
from .reel import pack, reel
from .scene import Frame, Scenes, check_choice, message
from .still import errors_shown

PRESETS = ("moons", "circles", "xor", "diagonal", "empty")
TOOLS = {"Add +1": 1, "Add −1": -1, "Flip": "flip", "Remove": "remove"}
SNAP = 0.025  # of the picture's width or height
SQUARE = [Axis(-1, 1, name, (0.06, 0.08)) for name in ("x₁", "x₂")]


@dataclass(frozen=True)
class Drawing:
    """The points as they stand. Unlike a Dataset, there may be none."""

    X: Floats
    y: Ints
    flipped: Mask
    noise: float = 0

    @staticmethod
    def of(data: Dataset) -> "Drawing":
        return Drawing(data.X, data.y, data.flipped, float(data.flipped.mean()))

    def keep(self, rows: Mask) -> "Drawing":
        return replace(self, X=self.X[rows], y=self.y[rows], flipped=self.flipped[rows])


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
        self._history = [
            Drawing.of(start) if isinstance(start, Dataset) else self._preset(start)
        ]
        self._wanted, self._updating = rounds, False  # the round that the reader looks at
        self._train()
        super().__init__(self.scenes, len(self.scenes.trace), "vote", "errors", False)
        self.canvas.editable = True
        self.verdict = widgets.HTML(self._verdict())
        self.children = [*[self.verdict] * bool(challenge), self._tools(), *self.children]
        self.observe(self._remember_round, "round")

    def _tools(self) -> Any:
        self.tool = widgets.ToggleButtons(options=TOOLS, style={"button_width": "auto"})
        self.presets = widgets.Dropdown(
            options=[("choose…", ""), *zip(PRESETS, PRESETS, strict=True)],
            description="Start from",
            layout={"width": "auto"},
        )
        self.noise = widgets.FloatSlider(
            self._history[-1].noise,
            max=max(0.5, self._history[-1].noise),
            step=0.01,
            description="Noise",
            readout_format=".0%",
            layout={"flex": "1 1 200px"},
        )
        undo = button("Undo")
        undo.on_click(lambda _: self.undo())
        self.presets.observe(self._on_preset, "value")
        self.noise.observe(self._on_noise, "value")
        self._sliding = False
        return row(self.tool, undo, self.presets, self.noise)

    def add(self, x1: float, x2: float, label: int) -> None:
        """Add a point with the label +1 or −1."""
        now = self._history[-1]
        if len(now.y) >= MOST_POINTS:
            raise ValueError(f"A playground holds up to {MOST_POINTS} points.")
        X, y = np.vstack([now.X, [x1, x2]]), np.append(now.y, label)
        self._change(replace(now, X=X, y=y, flipped=np.append(now.flipped, False)))

    def move(self, point: int, x1: float, x2: float) -> None:
        """Points are numbered from 1, as in the picture."""
        now = self._history[-1]
        self._change(replace(now, X=np.where(self._is(point)[:, None], [x1, x2], now.X)))

    def flip(self, point: int) -> None:
        now, it = self._history[-1], self._is(point)
        self._change(replace(now, y=np.where(it, -now.y, now.y), flipped=now.flipped & ~it))

    def remove(self, point: int) -> None:
        self._change(self._history[-1].keep(~self._is(point)))

    def undo(self) -> None:
        with errors_shown(self.status):
            self._history = self._history[:-1] or self._history
            self._refresh()

    def _is(self, point: int) -> Mask:
        n = len(self._history[-1].y)
        return np.arange(1, n + 1) == whole_number("point", point, 1, n)

    def _preset(self, name: str) -> Drawing:
        if check_choice("A preset", name, PRESETS) == "empty":
            return Drawing(np.empty((0, 2)), np.empty(0, np.int64), np.empty(0, bool))
        drawing = Drawing.of(getattr(datasets, name)(100))
        pairs = zip(self._axes, SQUARE, drawing.X.T, strict=True)
        X = np.column_stack([own.value_at(unit.place(x)) for own, unit, x in pairs])
        return drawing if self._axes is SQUARE else replace(drawing, X=X)

    def _on_preset(self, change: Any) -> None:
        if change.new:
            with errors_shown(self.status):
                self._change(self._preset(change.new))
            self.presets.value = ""  # so that the same preset can be chosen again

    def _on_noise(self, change: Any) -> None:
        if self._updating:
            return
        with errors_shown(self.status):
            now, sliding = replace(self._history[-1], noise=change.new), self._sliding
            if self.data:
                clean = Dataset(now.X, np.where(now.flipped, -now.y, now.y), classes=(-1, 1))
                noisy = datasets.flip_labels(clean, change.new)
                now = replace(now, y=noisy.y, flipped=noisy.flipped)
            self._change(now)
            if sliding:  # one slide is one step to undo
                del self._history[-2]
            self._sliding = True

    def _on_message(self, canvas: Any, message: dict[str, Any], buffers: Any) -> None:
        if "edit" not in message:
            return super()._on_message(canvas, message, buffers)
        point = 0 if message["row"] is None else message["row"] + 1
        x1, x2 = self._value_at(0, message["x"], point), self._value_at(1, message["y"], point)
        with errors_shown(self.status):
            if message["edit"] == "click":
                return self._click(point, x1, x2)
            self.move(point, x1, x2)
            if message["same_drag"]:  # one drag is one step to undo
                del self._history[-2]

    def _value_at(self, j: int, place: float, point: int) -> float:
        """Among few points, one that is nearly in line with another snaps into line.

        No hand is that steady, and the hardest small problems need shared values.
        """
        axis, column = self._axes[j], self._history[-1].X[:, j]
        others = column[np.arange(1, len(column) + 1) != point]
        gaps = abs(axis.place(others) - place)
        if len(column) <= FEW and gaps.min(initial=1) < SNAP:
            return others[gaps.argmin()]
        return axis.value_at(min(max(place, 0.02), 0.98))

    def _click(self, point: int, x1: float, x2: float) -> None:
        tool, now = self.tool.value, self._history[-1]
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
        self.data, self.trace = self._dataset(self._history[-1]), None
        if self.data and len(set(self.data.y)) == 2:
            self.trace = boost(self.data, rounds=self._rounds, learner=self._learner)
        untrained = Trace(self._names, (), "no_edge", self._learner, 0)
        self.scenes = Scenes(untrained if self.trace is None else self.trace, axes=self._axes)

    def _refresh(self) -> None:
        self._train()
        self._version, self._updating, self._sliding = self._version + 1, True, False
        try:
            last = len(self.scenes.trace)
            m = min(self._wanted, last)
            self.canvas.reel = self._reel()
            with self.slider.hold_sync(), self.slider.hold_trait_notifications():
                self.slider.min, self.slider.max, self.slider.value = min(1, last), last, m
            self.noise.value, self.verdict.value = self._history[-1].noise, self._verdict()
        finally:
            self._updating = False

    def _remember_round(self, change: Any) -> None:
        if not self._updating:
            self._wanted = change.new

    def _reel(self) -> dict[str, Any]:
        """Only the round in view, so that a drag stays quick."""
        last = len(self.scenes.trace)
        m = min(self._wanted, last)
        return reel(last, [(m, pack(self._scene(m)))], version=self._version)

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

    def save(self, *args: Any, **options: Any) -> None:
        if self.trace is None:
            raise ValueError("There is nothing to save yet. Add points of both classes.")
        super().save(*args, **options)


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
