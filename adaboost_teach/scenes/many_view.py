"""With many features no picture of a boundary would be true, so height is the vote."""

import math
from dataclasses import replace

import numpy as np

from ..engine import Floats, Ints
from ..engine.round_values import RoundValues
from ..trace import Trace, Vote
from ..words.language import _
from ..words.story import FEW
from .axes import Axis, feature_axis
from .marks import Mark, segments
from .points import fan_out, swarm
from .regions import Cells, shading
from .stage import PointsView, Stage, Stages, heights, stump_marks, vote_axis
from .styles import VOTE

PAD = (0.1, 0.17)


class ManyFeatureView(PointsView):
    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, 15 if len(trace.data) <= FEW else 18)
        self.up, self.share = vote_axis(trace, PAD), Axis(-1, 1, _("vote f(x) / Σ|α|"), PAD)
        zero = float(self.up.place(0))
        self.level: list[Mark] = [segments(VOTE, 0, zero, 1, zero)]
        halves = Cells(np.array([0.0, 1]), np.array([0, zero, 1]), np.array([[-1.0, 1]]))
        self.halves = shading(halves)

    def stages(self, now: RoundValues, rows: Ints) -> Stages:
        across, values = self._across(now)
        x, ticks, stump = across.place(values[rows]), across.ticks(), now.r.cut
        walls = float(across.place(stump.threshold)) if stump else 0, float(self.up.place(0))

        def stage(vote: Vote, up: Axis, f: Floats) -> Stage:
            y = heights(up, f[rows])
            if len(self.data) <= FEW:  # votes often differ by less than a point's width
                seats = swarm(rows, x, y, walls)
            else:
                sideways = 70 if across.kind == "yes/no" else 10
                seats = fan_out(rows, x, y, self.data.y[rows], sideways)
            note = _("Every vote is ±∞.") if math.isinf(vote.say) else ""
            return Stage(ticks, up.ticks(), seats, self.halves + self.level, note)

        before = stage(now.before, self.up, now.before.f)
        sides, cut = stump_marks(stump, now.G, across) if stump else ([], [])
        return Stages(
            before,
            replace(before, behind=sides + self.level + cut),
            stage(now.after, self.up, now.after.f),
            stage(now.after, self.share, now.after.share()),
            shows_classifier=stump is not None,
        )

    def _across(self, now: RoundValues) -> tuple[Axis, Floats]:
        """The stump's feature; or the row's number, if the classifier is no stump."""
        if not now.r.cut:
            numbers = self.data.rows.astype(float)
            return Axis(numbers.min(), numbers.max(), _("row"), (0.06, 0.06), "whole"), numbers
        # A constant stump has no feature of its own, so the one before it stays.
        stumps = (r.cut for r in now.trace.rounds[now.m - 1 :: -1])
        j = next((s.feature for s in stumps if s and math.isfinite(s.threshold)), 0)
        return feature_axis(self.data, j), self.data.X[:, j]
