"""A playground without its widget: points to edit, undo, and a run that follows them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, get_args

import numpy as np

from .. import datasets
from ..core.boosting import boost
from ..core.dataset import Dataset
from ..core.stumps import ExactStumps, Learner
from ..core.trace import Trace
from ..inputs.arguments import one_of, whole_number
from ..story.steps import FEW, Step
from ..words.formats import signed
from ..words.language import _
from ..words.markup import as_html
from .axes import Axis, feature_axis
from .drawing import Drawing
from .frames import Scene, Show, message
from .marks import Panel
from .points import MOST_POINTS, class_legend, points_panel
from .replay import Replay, vote_alone

Preset = Literal["moons", "circles", "xor", "diagonal", "empty"]
Tool = Literal[1, -1, "flip", "remove"]  # a number adds a point with that label
Challenge = tuple[str, Callable[[Trace], bool]]

PRESETS: tuple[Preset, ...] = get_args(Preset)
SNAP = 0.025  # of the picture's width or height
SQUARE = [Axis(-1, 1, name, (0.06, 0.08)) for name in ("x₁", "x₂")]


def tool_names() -> dict[Tool, str]:
    plus, minus = (_("Add {side}", side=signed(side)) for side in (1, -1))
    return {1: plus, -1: minus, "flip": _("Flip"), "remove": _("Remove")}


def start_names() -> dict[str, str]:
    """The presets, after the points that the playground was made with."""
    names = {"": _("choose…"), "cell": _("the cell's points"), "moons": _("moons")}
    names |= {"circles": _("circles"), "xor": _("xor"), "diagonal": _("diagonal")}
    return names | {"empty": _("empty")}


class Sandbox:
    """`data` is None with no points, and `trace` is None until both classes have one."""

    def __init__(
        self,
        start: Dataset | str = "moons",
        rounds: int = 50,
        learner: Learner = ExactStumps(),
        challenge: Challenge | None = None,
    ) -> None:
        self.rounds, self.learner = whole_number("rounds", rounds, 1), learner
        self.challenge = challenge
        self.names, self.axes = datasets.moons(2), SQUARE
        if not isinstance(start, Dataset):
            self.restore([self.preset(start)])
        elif start.X.shape[1] == 2 and len(start) <= MOST_POINTS:
            self.names, self.axes = start, [_roomy_axis(start, j) for j in (0, 1)]
            self.restore([Drawing.of(start.X, start.y, start.flipped)])
        else:
            raise ValueError(
                _("A playground takes two features and up to {n} points.", n=MOST_POINTS)
            )

    @property
    def now(self) -> Drawing:
        return self.history[-1]

    def restore(self, history: list[Drawing]) -> None:
        """Train on the last of these drawings. If that fails, nothing changes."""
        drawing, data, trace = history[-1], None, None
        if len(drawing.y):
            names, classes = self.names.feature_names, self.names.classes
            data = Dataset(drawing.X, drawing.y, names, classes, flipped=drawing.flipped)
        if data and drawing.y.min() < drawing.y.max():
            trace = boost(data, rounds=self.rounds, learner=self.learner)
        self.history, self.data, self.trace = history, data, trace

    def change(self, drawing: Drawing) -> None:
        self.restore([*self.history, drawing])

    def undo(self) -> None:
        self.restore(self.history[:-1] or self.history)

    def preset(self, name: str) -> Drawing:
        if one_of(_("A preset"), name, PRESETS) == "empty":
            return Drawing.of(np.empty((0, 2)), np.empty(0, np.int64), np.empty(0, bool))
        data = getattr(datasets, name)(100)
        pairs = zip(self.axes, SQUARE, data.X.T, strict=True)
        X = np.column_stack([own.value_at(unit.place(x)) for own, unit, x in pairs])
        return Drawing.of(data.X if self.axes is SQUARE else X, data.y, data.flipped)

    def edit(self, message: dict[str, Any], tool: Tool) -> None:
        """A click or a drag, as paint/edits.js reports it."""
        point = 0 if message["id"] is None else self.now.point_with(message["id"])
        if point is None:  # the pointer met it in an older picture
            return
        if message["edit"] == "click":
            self.click(tool, point, (message["x"], message["y"]))
        else:
            self.drag(point, (message["x"], message["y"]), message["same_drag"])

    def click(self, tool: Tool, point: int, place: tuple[float, float]) -> None:
        """`point` is the number of the one under the pointer, or 0."""
        now = self.now
        if tool == "flip" or tool == "remove":
            if point:
                self.change(now.flip(point) if tool == "flip" else now.remove(point))
        elif not point:
            self.change(now.add(*self._values_at(place, point), tool))
        elif now.y[point - 1] != tool:  # a twin: the same place, the opposite label
            self.change(now.add(now.X[point - 1, 0], now.X[point - 1, 1], tool))

    def drag(self, point: int, place: tuple[float, float], same_drag: bool) -> None:
        """One drag is one step to undo."""
        earlier = self.history[:-1] if same_drag and self.history[1:] else self.history
        self.restore([*earlier, self.now.move(point, *self._values_at(place, point))])

    def _values_at(self, place: tuple[float, float], point: int) -> tuple[float, float]:
        return self._value_at(0, place[0], point), self._value_at(1, place[1], point)

    def _value_at(self, j: int, place: float, point: int) -> float:
        """Among few points, one that is nearly in line with another snaps into line.

        No hand is that steady, and the hardest small problems need shared values.
        """
        axis, column = self.axes[j], self.now.X[:, j]
        others = column[np.arange(1, len(column) + 1) != point]
        gaps = abs(axis.place(others) - place)
        if len(column) <= FEW and gaps.min(initial=1) < SNAP:
            return others[gaps.argmin()]
        return axis.value_at(min(max(place, 0.02), 0.98))

    def is_met(self) -> bool:
        return bool(self.challenge and self.trace is not None and self.challenge[1](self.trace))

    def verdict(self) -> str:
        """As HTML."""
        if not self.challenge:
            return ""
        title, words = as_html(_("Challenge:")), as_html(self.challenge[0])
        verdict = _("✓ Met. Well done!") if self.is_met() else _("Not met yet.")
        return f'<div role="status"><b>{title}</b> {words} <b>{as_html(verdict)}</b></div>'

    def first_look(self, m: int, step: Step, show: Show, predict: bool) -> tuple[Scene, bool]:
        """A scene, and whether it has only the frame in view, so that a drag stays quick."""
        if self.trace and step == "vote" and not predict:
            return vote_alone(self.trace, m, show, self.axes), True
        return self.scene(m), False

    def constants(self) -> list[object]:
        return []  # an edit changes everything

    def scene(self, m: int) -> Scene:
        if self.trace is not None:
            return Replay(self.trace, axes=self.axes).scene(m)
        if self.data is None:
            across, up = (axis.ticks() for axis in self.axes)
            blank = Panel("data", _("No points yet"), [], across, up, class_legend(self.names))
            return message(_("Your turn"), _("Click in the picture to add a point."), blank)
        prompt = _(
            "AdaBoost needs both classes. Choose “{tool}” and click in the picture.",
            tool=_("Add {side}", side=signed(-self.data.y[0])),
        )
        return message(_("Your turn"), prompt, points_panel(self.data, self.axes))


def _roomy_axis(data: Dataset, j: int) -> Axis:
    axis = feature_axis(data, j)
    room = 1 if axis.low == axis.high else 0
    return replace(axis, low=axis.low - room, high=axis.high + room)
