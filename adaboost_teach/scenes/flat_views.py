"""Points with one feature or two, where the vote's regions can be drawn as they are."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from ..core.trace import Trace
from ..core.vote import Vote
from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..story.steps import FEW
from ..words.formats import width
from ..words.language import _
from .axes import Axis, feature_axis
from .marks import Mark, labels, segments, staircase
from .points import USUAL, Seats, fan_out, seat_apart
from .regions import Cells, Regions, regions_of
from .shading import boundary, shading, short_vote, values
from .stage import PointsView, Stage, heights, stump_marks, surest_vote
from .styles import GUIDE, STUMP, VALUE, VOTE


class FlatView(PointsView):
    regions: Regions

    def __init__(
        self, trace: Trace, largest: float, axes: list[Axis], y: Floats, surest: float
    ) -> None:
        """`y` has each point's upward value, and `surest` is the darkest |f|."""
        super().__init__(trace, largest)
        self.axes, self.ticks, self.surest = axes, (axes[0].ticks(), axes[1].ticks()), surest
        self.regions = regions_of(trace, axes[: self.data.X.shape[1]])
        self.x, self.y = axes[0].place(self.data.X[:, 0]), axes[1].place(y)
        self.guides: list[Mark] = []
        self.seats: Seats | None = None
        if len(self.data) <= FEW:  # the same for the whole run, and never across a cut
            cuts = self.regions.after(len(trace))
            lanes = cuts.xs, cuts.ys
            self.seats = seat_apart(self.x, self.y, self.room, lanes)

    @abstractmethod
    def vote_lines(self, cells: Cells) -> list[Mark]: ...

    @abstractmethod
    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]: ...

    def _seats(self, rows: Ints) -> Seats:
        return self.seats or fan_out(rows, self.x[rows], self.y[rows], self.data.y[rows])

    def _stage(
        self, seats: Seats, shades: list[Mark], lines: list[Mark], exact: bool, vote: Vote
    ) -> Stage:
        note = "" if exact else _("Regions are sampled on a grid.")
        tags = np.where(vote.f > 0, -29.0, 29.0) if self.tagged else None  # clear of the stairs
        return Stage(*self.ticks, seats, shades + self.guides + lines, note, tags)

    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        seats, cells = self._seats(rows), self.regions.after(now.m - 1)
        shades, lines = (
            (shading(cells, self.surest), self.vote_lines(cells)) if now.m > 1 else ([], [])
        )
        before = self._stage(seats, shades, lines, cells.exact, now.before)
        if stump := now.r.cut:
            sides, cut = stump_marks(stump, now.G, self.axes[stump.feature], stump.feature == 0)
            return before, self._stage(seats, sides, lines + cut, True, now.before)
        own = self.regions.own(now.r)
        return before, self._stage(
            seats, shading(own), lines + boundary(STUMP, own), False, now.before
        )

    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage:
        assert cells is not None
        seats = self._seats(rows)
        lines = self.vote_values(cells, seats) + self.vote_lines(cells)
        return self._stage(seats, shading(cells, self.surest), lines, cells.exact, now.after)


class LineView(FlatView):
    """The points lie on a line, and the vote is a staircase over it."""

    def __init__(self, trace: Trace) -> None:
        across, top = feature_axis(trace.data, 0), surest_vote(trace)
        up = Axis(-top, top, _("vote f(x)"), (0.11, 0.17))
        gap = np.diff(np.unique(across.place(trace.data.X[:, 0]))).min(initial=1) * USUAL[0]
        largest = (
            float(np.clip((gap / 2 - 4.1) / 1.25, 8, 13)) if len(trace.data) <= FEW else 13
        )
        super().__init__(trace, largest, [across, up], np.zeros(len(trace.data)), top)
        self.guides = [segments(GUIDE, 0, up.place(0), 1, up.place(0))]
        if self.seats:  # "point 1 lies at x = 0": the two kinds of number must look different
            self.tagged = gap > 33 and not (self.seats.dx.any() or self.seats.dy.any())
            if width(across.title) <= 2 and (ticks := across.ticks(6)).room <= 3:
                named = [f"{across.title} = {label}" for label in ticks.labels]
                self.ticks = replace(ticks, labels=named, title=""), self.ticks[1]

    def vote_lines(self, cells: Cells) -> list[Mark]:
        return [staircase(VOTE, cells.xs, heights(self.axes[1], cells.f[:, 0]))]

    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]:
        """On the outer side of each stair that is wide enough, and clear of the points."""
        cells, up = cells.joined(), self.axes[1]
        wide = np.diff(cells.xs) * USUAL[0] > 58
        f, x = cells.f[wide, 0], (cells.xs[:-1] + cells.xs[1:])[wide] / 2
        if len(cells.f) > 8 or not len(f):
            return []
        zero = float(up.place(0))
        away = np.maximum(abs(heights(up, f) - zero) + 0.05, 0.11)
        y = zero + np.where(f > 0, away, -away)
        gaps = (x * USUAL[0] + 1j * y * USUAL[1])[:, None] - seats.pixels()
        clear = ((abs(gaps.real) > 45) | (abs(gaps.imag) > 28)).all(axis=1)
        return [labels([*map(short_vote, f[clear])], x[clear], y[clear], VALUE)]


class PlaneView(FlatView):
    """The vote is a boundary between regions."""

    def __init__(self, trace: Trace, axes: list[Axis] | None = None) -> None:
        axes = axes or [feature_axis(trace.data, j) for j in (0, 1)]
        largest = 15 if len(trace.data) <= FEW else 18
        super().__init__(trace, largest, axes, trace.data.X[:, 1], surest_vote(trace))

    def vote_lines(self, cells: Cells) -> list[Mark]:
        return boundary(VOTE, cells)

    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]:
        return values(
            cells, seats.pixels(), self.room[seats.rows] if self.seats else np.array([3])
        )
