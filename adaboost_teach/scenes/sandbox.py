"""A playground's points, their history for undoing, and the run that follows them."""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from .. import datasets
from ..core.boosting import boost
from ..core.dataset import Dataset
from ..core.stumps import Learner
from ..inputs.arguments import one_of, whole_number
from ..story.steps import FEW, Step
from ..words.formats import signed
from ..words.language import _
from .axes import Axis, feature_axis
from .drawing import Drawing
from .frames import Scene, Show, message
from .marks import Panel
from .point_table import PointTable, data_table
from .points import MOST_POINTS, class_legend, points_panel
from .replay import Replay, vote_alone
from .summaries import axes_summary

Preset = Literal["moons", "circles", "xor", "diagonal", "empty"]
Tool = Literal[1, -1, "flip", "remove"]  # a number adds a point with that label
Spot = tuple[float, float]  # across and up, each from 0 to 1 of the picture

PRESETS: tuple[Preset, ...] = get_args(Preset)
PRESET_POINTS = 100
SNAP = 0.025  # of the picture's width or height
MARGIN = 0.02  # likewise; a point is kept this far inside the picture
PRESET_AXES = [Axis(-1, 1, name, (0.06, 0.08)) for name in ("x₁", "x₂")]


class Sandbox:
    """`data` is None with no points, and `trace` is None until both classes have one."""

    def __init__(self, start: Dataset | Preset, rounds: int, learner: Learner) -> None:
        self.rounds = whole_number("rounds", rounds, 1)
        self.learner = learner
        if not isinstance(start, Dataset):
            self.named_like = datasets.moons(2)  # it lends the features and classes their names
            self.axes = PRESET_AXES
            self.restore([self.preset(start)])
        elif start.X.shape[1] == 2 and len(start) <= MOST_POINTS:
            self.named_like = start
            self.axes = [_roomy_axis(start, j) for j in (0, 1)]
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
        drawing = history[-1]
        data = None
        trace = None
        if len(drawing.y):
            names = self.named_like.feature_names
            classes = self.named_like.classes
            data = Dataset(drawing.X, drawing.y, names, classes, flipped=drawing.flipped)
        if data and drawing.y.min() < drawing.y.max():
            trace = boost(data, rounds=self.rounds, learner=self.learner)
        self.history = history
        self.data = data
        self.trace = trace

    def change(self, drawing: Drawing, merge: bool = False) -> None:
        """With `merge`, this and the last edit are one step to undo."""
        earlier = self._before_the_last_edit() if merge else self.history
        self.restore([*earlier, drawing])

    def undo(self) -> None:
        self.restore(self._before_the_last_edit())

    def _before_the_last_edit(self) -> list[Drawing]:
        return self.history[:-1] or self.history

    def preset(self, name: str) -> Drawing:
        """The points of that shape, stretched to fill this playground's axes."""
        if one_of(_("A preset"), name, PRESETS) == "empty":
            return Drawing.of(np.empty((0, 2)), np.empty(0, np.int64), np.empty(0, bool))
        data = getattr(datasets, name)(PRESET_POINTS)
        X = data.X
        if self.axes is not PRESET_AXES:
            columns = [self.axes[j].value_at(PRESET_AXES[j].place(X[:, j])) for j in (0, 1)]
            X = np.column_stack(columns)
        return Drawing.of(X, data.y, data.flipped)

    def click(self, id: int | None, spot: Spot, tool: Tool) -> None:
        """Use a tool on the point with this id, or with no id, on an empty spot."""
        now = self.now
        if id is None:
            if tool in (+1, -1):
                self.change(now.add(*self._values_at(spot), tool))
            return
        point = now.point_with(id)
        if point is None:  # the pointer met it in an older picture
            return
        if tool == "flip":
            self.change(now.flip(point))
        elif tool == "remove":
            self.change(now.remove(point))
        elif now.y[point - 1] != tool:  # add a twin: the same place, the opposite label
            x1, x2 = now.X[point - 1]
            self.change(now.add(x1, x2, tool))

    def drag(self, id: int, spot: Spot, same_drag: bool) -> None:
        """Move the point with this id. All the moves of one drag are one step to undo."""
        point = self.now.point_with(id)
        if point is None:
            return
        self.change(self.now.move(point, *self._values_at(spot, point)), merge=same_drag)

    def _values_at(self, spot: Spot, dragged: int | None = None) -> tuple[float, float]:
        return self._value_at(0, spot[0], dragged), self._value_at(1, spot[1], dragged)

    def _value_at(self, j: int, place: float, dragged: int | None) -> float:
        """Feature j's value there. Among few points, it snaps into line with a near one.

        No hand is that steady, and the hardest small problems need shared values.
        """
        axis = self.axes[j]
        values = self.now.X[:, j]
        others = values if dragged is None else np.delete(values, dragged - 1)
        gaps = abs(axis.place(others) - place)
        if len(values) <= FEW and gaps.min(initial=1) < SNAP:
            return others[gaps.argmin()]
        return axis.value_at(min(max(place, MARGIN), 1 - MARGIN))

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
            legend = class_legend(self.named_like)
            summary = axes_summary(*self.axes)
            blank = Panel("data", _("No points yet"), [], across, up, legend, summary=summary)
            how = _("Click in the picture to add a point, or choose Edit by keys.")
            return message(_("Your turn"), how, blank)
        prompt = _(
            "AdaBoost needs both classes. Choose “{tool}” and click in the picture.",
            tool=_("Add {side}", side=signed(-self.data.y[0])),
        )
        table = PointTable(data_table(self.data))
        return message(_("Your turn"), prompt, points_panel(self.data, self.axes), table=table)


def _roomy_axis(data: Dataset, j: int) -> Axis:
    """Feature j's axis, widened if all the points share one value."""
    axis = feature_axis(data, j)
    room = 1 if axis.low == axis.high else 0
    return replace(axis, low=axis.low - room, high=axis.high + room)
