"""Points with one feature or two, where the vote's regions can be drawn as they are."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from ..core.trace import Trace
from ..core.vote import Vote
from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..story.steps import FEW
from ..words.formats import subscript, width
from ..words.language import _, sentences
from .axes import Axis, feature_axis
from .marks import PANEL_WIDTH, Mark, in_pixels, labels, segments, staircase
from .region_words import regions_summary
from .regions import Cells, Regions, regions_of
from .seats import Seats, fan_out, seat_apart
from .shading import boundary, cell_values, shading, short_vote
from .stage import PointsView, Stage, heights, stump_marks, surest_vote
from .styles import GUIDE, STUMP, VALUE, VOTE
from .summaries import axes_summary, stump_summary


class FlatView(PointsView):
    """What the views of one feature and of two have in common."""

    regions: Regions

    def __init__(
        self,
        trace: Trace,
        axes: list[Axis],
        y: Floats,
        surest: float,
        largest: float | None = None,
    ) -> None:
        """`y` has each point's value on the upward axis. `surest` is the darkest |f|."""
        super().__init__(trace, largest)
        self.axes = axes
        self.x_ticks = axes[0].ticks()
        self.y_ticks = axes[1].ticks()
        self.x = axes[0].place(self.data.X[:, 0])
        self.y = axes[1].place(y)
        self.surest = surest
        self.regions = regions_of(trace, axes[: self.data.X.shape[1]])
        self.guides: list[Mark] = []
        # A few points keep their seats for the whole run, and are never nudged across a cut.
        self.seats: Seats | None = None
        if len(self.data) <= FEW:
            cuts = self.regions.after(len(trace))
            self.seats = seat_apart(self.x, self.y, self.room, cuts.xs, cuts.ys)

    @abstractmethod
    def vote_lines(self, cells: Cells) -> list[Mark]:
        """Draw the vote as a line."""

    @abstractmethod
    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]:
        """Write the vote's values where there is room."""

    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        seats = self._seats(rows)
        cells = self.regions.after(now.m - 1)
        old_shades = shading(cells, self.surest) if now.m > 1 else []
        old_lines = self.vote_lines(cells) if now.m > 1 else []
        said = self._says(_("The vote so far"), cells) if now.m > 1 else ""
        old_vote = self._stage(seats, old_shades, old_lines, said, cells.exact, now.before)

        stump = now.r.cut
        if stump:
            axis = self.axes[stump.feature]
            shades, lines = stump_marks(stump, now.G, axis, upright=stump.feature == 0)
            said = stump_summary(now)
        else:
            predicts = self.regions.own(now.r)
            shades = shading(predicts)
            lines = boundary(STUMP, predicts)
            said = self._says(f"G{subscript(now.m)}", predicts)
        exact = stump is not None
        return old_vote, self._stage(seats, shades, old_lines + lines, said, exact, now.before)

    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage:
        assert cells is not None
        seats = self._seats(rows)
        lines = self.vote_values(cells, seats) + self.vote_lines(cells)
        shades = shading(cells, self.surest)
        said = self._says(_("The vote so far"), cells)
        return self._stage(seats, shades, lines, said, cells.exact, now.after)

    def _says(self, voter: str, cells: Cells) -> str:
        return regions_summary(voter, cells, self.regions, self.data)

    def _seats(self, rows: Ints) -> Seats:
        return self.seats or fan_out(rows, self.x[rows], self.y[rows], self.data.y[rows])

    def _stage(
        self,
        seats: Seats,
        shades: list[Mark],
        lines: list[Mark],
        said: str,
        exact: bool,
        vote: Vote,
    ) -> Stage:
        note = "" if exact else _("Regions are sampled on a grid.")
        # A point's tag stands on the other side of it from the vote's staircase.
        tags = np.where(vote.f > 0, -29.0, 29.0) if self.tagged else None
        behind = shades + self.guides + lines
        summary = sentences(said, axes_summary(*self.axes[: self.data.X.shape[1]]))
        return Stage(self.x_ticks, self.y_ticks, seats, behind, summary, note, tags)


class LineView(FlatView):
    """The points lie on a line, and the vote is a staircase over it."""

    def __init__(self, trace: Trace) -> None:
        data = trace.data
        surest = surest_vote(trace)
        across = feature_axis(data, 0)
        up = Axis(-surest, surest, _("vote f(x)"), (0.11, 0.17))

        # A few points are kept small enough that their rings fit between neighbours.
        places = np.unique(across.place(data.X[:, 0]))
        least_gap = np.diff(places).min(initial=1) * PANEL_WIDTH
        radius_that_fits = float(np.clip((least_gap / 2 - 4.1) / 1.25, 8, 13))
        largest = radius_that_fits if len(data) <= FEW else 13
        super().__init__(trace, [across, up], np.zeros(len(data)), surest, largest)
        self.guides = [segments(GUIDE, 0, up.place(0), 1, up.place(0))]

        # Point 1 may lie at x = 0. Where there is room, write "#1" and "x = 0" to tell which.
        if self.seats:
            self.tagged = least_gap > 33 and not self.seats.nudged
            ticks = across.ticks(6)
            if width(across.title) <= 2 and ticks.room <= 3:
                named = [f"{across.title} = {label}" for label in ticks.labels]
                self.x_ticks = replace(ticks, labels=named, title="")

    def vote_lines(self, cells: Cells) -> list[Mark]:
        return [staircase(VOTE, cells.xs, heights(self.axes[1], cells.f[:, 0]))]

    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]:
        """Write f on the outer side of each stair that is wide, and clear of the points."""
        stairs = cells.joined()
        wide = np.diff(stairs.xs) * PANEL_WIDTH > 58
        if len(stairs.f) > 8 or not wide.any():
            return []
        f = stairs.f[wide, 0]
        x = (stairs.xs[:-1] + stairs.xs[1:])[wide] / 2
        up = self.axes[1]
        zero = float(up.place(0))
        away = np.maximum(abs(heights(up, f) - zero) + 0.05, 0.11)
        y = zero + np.where(f > 0, away, -away)
        gaps = in_pixels(x, y)[:, None] - seats.pixels()
        clear = ((abs(gaps.real) > 45) | (abs(gaps.imag) > 28)).all(axis=1)
        return [labels([short_vote(value) for value in f[clear]], x[clear], y[clear], VALUE)]


class PlaneView(FlatView):
    """The points lie in a plane, and the vote is a boundary between regions."""

    def __init__(self, trace: Trace, axes: list[Axis] | None = None) -> None:
        axes = axes or [feature_axis(trace.data, j) for j in (0, 1)]
        super().__init__(trace, axes, trace.data.X[:, 1], surest_vote(trace))

    def vote_lines(self, cells: Cells) -> list[Mark]:
        return boundary(VOTE, cells)

    def vote_values(self, cells: Cells, seats: Seats) -> list[Mark]:
        room = self.room[seats.rows] if self.seats else 3  # many points could not each have it
        return cell_values(cells, seats.pixels(), room)
