"""Points with one feature or two, where the vote's regions can be drawn as they are."""

import math
from abc import abstractmethod

import numpy as np

from ..engine import Floats, Ints
from ..engine.round_values import RoundValues
from ..trace import Trace
from ..words.formats import decimal
from ..words.language import _
from ..words.story import FEW
from .axes import Axis, feature_axis
from .marks import Mark, labels, segments, staircase
from .points import fan_out
from .regions import Cells, boundary, regions_of, shading
from .stage import PointsView, Stage, Stages, heights, stump_marks, vote_axis
from .styles import GUIDE, STUMP, VOTE


class FlatView(PointsView):
    def __init__(self, trace: Trace, largest: float, across: Axis, up: Axis) -> None:
        super().__init__(trace, largest)
        self.axes, self.ticks = [across, up], (across.ticks(), up.ticks())
        self.regions = regions_of(trace, self.axes[: self.data.X.shape[1]])
        self.guides: list[Mark] = []

    @abstractmethod
    def upward_values(self, rows: Ints) -> Floats: ...

    @abstractmethod
    def vote_lines(self, cells: Cells) -> list[Mark]: ...

    def stages(self, now: RoundValues, rows: Ints) -> Stages:
        across, up = self.axes
        x, y = across.place(self.data.X[rows, 0]), up.place(self.upward_values(rows))
        seats = fan_out(rows, x, y, self.data.y[rows])

        def stage(shades: list[Mark], lines: list[Mark], exact: bool) -> Stage:
            note = "" if exact else _("Regions are sampled on a grid.")
            return Stage(*self.ticks, seats, shades + self.guides + lines, note)

        before, own, after = self.regions.around(now.r)
        shades, lines = (shading(before), self.vote_lines(before)) if now.m > 1 else ([], [])
        if stump := now.r.cut:
            axis = self.axes[stump.feature]
            sides, cut = stump_marks(stump, now.G, axis, upright=stump.feature == 0)
            classifier = stage(sides, lines + cut, True)
        else:
            assert own is not None
            classifier = stage(shading(own), lines + boundary(STUMP, own), False)
        voted = stage(shading(after), self.vote_lines(after), after.exact)
        return Stages(stage(shades, lines, before.exact), classifier, voted, voted)


class LineView(FlatView):
    """The points lie on a line, and the vote is a staircase over it."""

    def __init__(self, trace: Trace) -> None:
        up = vote_axis(trace, (0.06, 0.12))
        super().__init__(trace, 13, feature_axis(trace.data, 0), up)
        self.guides = [segments(GUIDE, 0, up.place(0), 1, up.place(0))]

    def upward_values(self, rows: Ints) -> Floats:
        return np.zeros(len(rows))

    def vote_lines(self, cells: Cells) -> list[Mark]:
        f, y = cells.f[:, 0], heights(self.axes[1], cells.f[:, 0])
        marks: list[Mark] = [staircase(VOTE, cells.xs, y)]
        if math.isinf(f[0]):
            for i in {0, len(f) - 1}:
                at = cells.xs[i : i + 2].mean(), y[i] - 0.05 * np.sign(f[i])
                marks.append(labels([f"f = {decimal(f[i], sign=True)}"], *at))
        return marks


class PlaneView(FlatView):
    """The vote is a boundary between regions."""

    def __init__(self, trace: Trace, axes: list[Axis] | None = None) -> None:
        across, up = axes or [feature_axis(trace.data, j) for j in (0, 1)]
        super().__init__(trace, 15 if len(trace.data) <= FEW else 18, across, up)

    def upward_values(self, rows: Ints) -> Floats:
        return self.data.X[rows, 1]

    def vote_lines(self, cells: Cells) -> list[Mark]:
        return boundary(VOTE, cells)
