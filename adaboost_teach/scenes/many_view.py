"""With many features no picture of a boundary would be true, so height is the vote."""

import math
from dataclasses import replace

import numpy as np

from ..core.trace import Trace
from ..core.vote import Vote
from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..story.steps import FEW
from ..words.language import _, sentences
from .axes import Axis, feature_axis
from .marks import Mark, Panel, segments
from .regions import WHOLE, Cells
from .seats import fan_out, seat_apart
from .shading import shading
from .stage import PointsView, Stage, heights, stump_marks, surest_vote
from .styles import GUIDE
from .summaries import axes_summary, stump_summary


class ManyFeatureView(PointsView):
    """Each point stands at the height of its vote, over the feature that the stump cuts."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        surest = surest_vote(trace)
        pad = (0.1, 0.17)
        self.vote_axis = Axis(-surest, surest, _("vote f(x)"), pad)
        self.share_axis = Axis(-1, 1, _("vote f(x) / Σ|α|"), pad)
        zero = float(self.vote_axis.place(0))
        self.zero_line: list[Mark] = [segments(GUIDE, 0, zero, 1, zero)]
        # The vote is −1 below that line, and +1 above it.
        self.halves = shading(Cells(WHOLE, np.array([0, zero, 1]), np.array([[-1.0, 1]])))

    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        # The round begins on the last round's feature. Its own would give the stump away.
        old_vote = self._stage(now, now.m - 1, rows, now.before, self.vote_axis)
        classifier = self._stage(now, now.m, rows, now.before, self.vote_axis)
        behind = self.zero_line
        summary = classifier.summary
        if now.r.cut:
            across, _values = self._across(now, now.m)
            shades, lines = stump_marks(now.r.cut, now.G, across)
            behind = shades + self.zero_line + lines
            summary = sentences(stump_summary(now), summary)
        return old_vote, replace(classifier, behind=behind, summary=summary)

    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage:
        return self._stage(now, now.m, rows, now.after, self.vote_axis)

    def beside_margins(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        """Draw the vote again, on the margins' scale from −1 to +1."""
        stage = self._stage(now, now.m, rows, now.after, self.share_axis)
        return self.panel(now, voted.title, stage, now.r.D_next, now.missed)

    def _stage(self, now: RoundValues, m: int, rows: Ints, vote: Vote, up: Axis) -> Stage:
        """Stand the points over round m's feature, at the heights of this vote."""
        across, values = self._across(now, m)
        f = vote.share() if up is self.share_axis else vote.f
        x = across.place(values[rows])
        y = heights(up, f[rows])
        if len(self.data) <= FEW:  # Votes often differ by less than a point's width.
            stump = now.r.cut if m == now.m else None
            cut = [across.place(stump.threshold)] if stump else []
            seats = seat_apart(x, y, self.room, cut, [up.place(0)], keep_height=True)
        else:
            sideways = 70 if across.kind == "yes/no" else 10
            seats = fan_out(rows, x, y, self.data.y[rows], sideways)
        note = _("Every vote is ±∞.") if math.isinf(vote.strength) else ""
        behind = self.halves + self.zero_line
        return Stage(across.ticks(), up.ticks(), seats, behind, axes_summary(across, up), note)

    def _across(self, now: RoundValues, m: int) -> tuple[Axis, Floats]:
        """Return round m's feature as an axis and values. With no stump, use row numbers."""
        if not now.r.cut:
            numbers = self.data.rows.astype(float)
            return Axis(numbers.min(), numbers.max(), _("row"), (0.06, 0.06), "whole"), numbers
        j = _latest_feature(now.trace, m)
        return feature_axis(self.data, j), self.data.X[:, j]


def _latest_feature(trace: Trace, m: int) -> int:
    """Return the feature that was last cut by round m. A constant stump cuts none."""
    for r in reversed(trace.rounds[:m]):
        if r.cut and math.isfinite(r.cut.threshold):
            return r.cut.feature
    return 0
