"""With many features no picture of a boundary would be true, so height is the vote."""

import math
from dataclasses import replace

import numpy as np

from ..core.trace import Trace
from ..core.vote import Vote
from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..story.steps import FEW
from ..words.language import _
from .axes import Axis, feature_axis
from .marks import Mark, Panel, segments
from .points import fan_out, seat_apart
from .regions import WHOLE, Cells
from .shading import shading
from .stage import PointsView, Stage, heights, stump_marks, surest_vote
from .styles import GUIDE

PAD = (0.1, 0.17)


class ManyFeatureView(PointsView):
    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, 15 if len(trace.data) <= FEW else 18)
        top = surest_vote(trace)
        self.up = Axis(-top, top, _("vote f(x)"), PAD)
        self.share = Axis(-1, 1, _("vote f(x) / Σ|α|"), PAD)
        zero = float(self.up.place(0))
        self.level: list[Mark] = [segments(GUIDE, 0, zero, 1, zero)]
        halves = Cells(WHOLE, np.array([0, zero, 1]), np.array([[-1.0, 1]]))
        self.halves = shading(halves)

    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        """As the round begins, the axis is still last round's: the new one is the answer."""
        own, stump = self._stage(now, now.m, rows, now.before, self.up), now.r.cut
        sides, cut = (
            stump_marks(stump, now.G, self._across(now, now.m)[0]) if stump else ([], [])
        )
        before = self._stage(now, now.m - 1, rows, now.before, self.up)
        return before, replace(own, behind=sides + self.level + cut)

    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage:
        return self._stage(now, now.m, rows, now.after, self.up)

    def by_margin(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        stage = self._stage(now, now.m, rows, now.after, self.share)
        return self.panel(now, voted.title, stage, now.D_next.floats, now.missed)

    def _stage(self, now: RoundValues, m: int, rows: Ints, vote: Vote, up: Axis) -> Stage:
        across, values = self._across(now, m)
        f = vote.share() if up is self.share else vote.f
        x, y = across.place(values[rows]), heights(up, f[rows])
        if len(self.data) <= FEW:  # votes often differ by less than a point's width
            cut = [across.place(now.r.cut.threshold)] if now.r.cut and m == now.m else []
            seats = seat_apart(x, y, self.room, (cut, [up.place(0)]), level=True)
        else:
            seats = fan_out(
                rows, x, y, self.data.y[rows], 70 if across.kind == "yes/no" else 10
            )
        note = _("Every vote is ±∞.") if math.isinf(vote.strength) else ""
        return Stage(across.ticks(), up.ticks(), seats, self.halves + self.level, note)

    def _across(self, now: RoundValues, m: int) -> tuple[Axis, Floats]:
        """Round m's feature; or the row's number, if the classifier is no stump."""
        if not now.r.cut:
            numbers = self.data.rows.astype(float)
            return Axis(numbers.min(), numbers.max(), _("row"), (0.06, 0.06), "whole"), numbers
        # A constant stump has no feature of its own, so the one before it stays.
        stumps = (r.cut for r in reversed(now.trace.rounds[:m]))
        j = next((s.feature for s in stumps if s and math.isfinite(s.threshold)), 0)
        return feature_axis(self.data, j), self.data.X[:, j]
