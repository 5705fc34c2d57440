"""A trace as scenes: which panels and which words make each step of each round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..core.new_rows import LabelledRows, same_kind_of_data
from ..core.trace import Trace
from ..inputs.arguments import one_of
from ..numerics import Ints
from ..story.round_values import RoundValues, Weights, need_trace
from ..story.steps import FEW, STEPS, StepText, Story
from ..words.formats import numbers, subscript
from ..words.language import _, sentences
from ..words.summary import why_it_stopped
from .axes import Axis
from .charts import CHARTS
from .flat_views import LineView, PlaneView
from .frames import SHOWS, Frame, Scene, Show, Tips, message, round_to_show
from .many_view import ManyFeatureView
from .marks import Panel
from .point_cells import PointCells
from .point_table import Column, PointTable, data_table
from .points import points_panel, rows_to_draw
from .pool_view import PoolView, table_of_no_rounds
from .probe import probe
from .progress_panels import AlphaCurve
from .regions import Votes
from .search_panel import SearchChart
from .stage import MainPanels, PointsView
from .styles import every_style
from .vote_step import VoteStep, WholeRun
from .weight_panels import Bars, share_panels

SMALL_RUN = 12  # rounds


class Shown(NamedTuple):
    """A moment's picture, its table, and what its points say when they are pointed at."""

    panels: list[Panel]
    table: PointTable | None = None
    tips: Tips | None = None


class Replay:
    """Makes the scene of any round, and holds what all the rounds share."""

    def __init__(
        self, trace: Trace, test: LabelledRows | None = None, axes: list[Axis] | None = None
    ) -> None:
        """`axes` fixes the main picture's axes, for data with two features."""
        need_trace(trace)
        self.trace = trace
        self.data = trace.data
        self.axes = axes
        self.votes = Votes(trace, self.data.X)
        self.exact = trace.exact_rounds()
        self.view = _view_of(trace, axes)
        self.bars = Bars(trace, self.view.tagged)
        self.search = SearchChart(trace) if self.data.has_labels else None
        self.alpha_curve = AlphaCurve(trace)
        self.table = PointTable(data_table(self.data, trace.rounds))
        self.run = WholeRun(trace, None if test is None else same_kind_of_data(self.data, test))
        # A small run's vote opens on its sum, unless there is a test error to look at.
        self.usual_show: Show = "sum" if len(trace) <= SMALL_RUN and test is None else "errors"

    def constants(self) -> list[object]:
        charts = self.bars.constants() + self.alpha_curve.constants() + self.run.constants()
        return [*every_style(), *charts, self.table]

    def frame(self, m: int | None, step: str, show: str | None = None) -> Frame:
        """Check what a user asked for, and return that frame."""
        step = one_of("step", step, STEPS)
        show = one_of("show", show or self.usual_show, SHOWS)
        wanted = show if step == "vote" else step
        return self.scene(round_to_show(self, m), wanted)[wanted]

    def scene(self, m: int, wanted: str | None = None) -> Scene:
        """Make round m's frames. If just one is `wanted`, others may be left out."""
        if m == 0:
            return self._no_rounds()
        now = RoundValues(self.trace, m, self.votes.after(m - 1), self.exact)
        rows = _drawn_rows(now)
        main = self.view.panels(now, rows)
        cells = PointCells(now, rows, self.table)
        if wanted in SHOWS:
            return self._the_vote(now, main, cells, [wanted])
        steps = self._before_the_vote(now, main, cells)
        return steps if wanted else steps | self._the_vote(now, main, cells, SHOWS)

    def _before_the_vote(self, now: RoundValues, main: MainPanels, cells: PointCells) -> Scene:
        """Make a frame for each of the first six steps."""
        title = _("Weights D{m}", m=subscript(now.m))
        plain_bars = self.bars.panel(title, now.D)
        judged_bars = self.bars.panel(title, now.D, now.wrong)
        # Rounded, the scaled weights would not add up to Z, so their bars have no numbers.
        scaled_bars = self.bars.panel(
            _("Reweighted"), now.scaled, now.wrong, before=now.D, numbered=False
        )
        new_bars = self.bars.panel(_new_weights(now.m), now.D_next, now.wrong, before=now.D)
        first_shares, scaled_shares, new_shares = share_panels(now)

        # What each step shows.
        hidden = Shown([main.hidden], self.table)
        weights = Shown([main.start, plain_bars], cells.start, cells.tips)
        search = self._beside_the_stump(now, plain_bars)
        stump = Shown([main.chosen, *search], cells.chosen, cells.tips)
        unjudged = Shown([main.unjudged, plain_bars], cells.chosen)
        error = Shown([main.judged, judged_bars, first_shares], cells.judged, cells.tips)
        alpha = Shown([main.judged, self.alpha_curve.at(now)], cells.judged, cells.tips)
        scaled = [main.scaled, scaled_bars, scaled_shares]
        reweight = Shown(scaled, cells.scaled, cells.scaled_tips)
        normalised = [main.normalised, new_bars, new_shares]
        normalise = Shown(normalised, cells.normalised, cells.new_tips)

        # A step asks its question over what the step before shows, unless that answers it.
        story = Story(now)
        return {
            "weights": _frame(now, story.weights(), weights, asking=hidden),
            "stump": _frame(now, story.stump(), stump, asking=weights),
            "error": _frame(now, story.error(), error, asking=unjudged),
            "alpha": _frame(now, story.alpha(), alpha, asking=error),
            "reweight": _frame(now, story.reweight(), reweight, asking=alpha),
            "normalise": _frame(now, story.normalise(), normalise, asking=reweight),
        }

    def _beside_the_stump(self, now: RoundValues, bars: Panel) -> list[Panel]:
        if not self.search:  # a pool's own table already shows its search
            return [bars]
        search = self.search.panel(now.r.D, now.tried, now.r)
        return [search, bars] if len(self.data) <= FEW else [search]

    def _the_vote(
        self, now: RoundValues, main: MainPanels, cells: PointCells, shows: Sequence[Show]
    ) -> Scene:
        """Make a frame for each chart. They differ only in their panels."""
        vote = VoteStep(now, cells.rows, self.view, self.run)
        voted = Shown([], cells.voted(), cells.vote_tips)
        bars = self.bars.panel(_new_weights(now.m), now.D_next)
        frame = _frame(
            now, Story(now).vote(), voted, Shown([main.unvoted, bars], cells.unvoted)
        )
        frame = replace(frame, given=frame.formula, probe=probe(vote))
        return {show: replace(frame, panels=CHARTS[show].panels(vote)) for show in shows}

    def _no_rounds(self) -> Scene:
        """Show why the first round found nothing to take."""
        D = self.trace.start.D
        tried = self.trace.tried(D)
        why = why_it_stopped(0, self.trace.stop_reason)
        if not self.search:
            assert tried is not None
            panels = [table_of_no_rounds(self.trace, tried)]
        else:
            why = sentences(why, _("An empty vote is a tie, which counts as +1."))
            panels = [points_panel(self.data, self.axes), self.search.panel(D, tried, None)]
        weights = numbers(Weights.first(self.trace).at(self.table.data.rows))
        table = self.table.plus(Column(_("weight D{m}", m=subscript(1)), weights))
        return message(_("No rounds"), why, *panels, table=table)


def vote_alone(trace: Trace, m: int, show: Show, axes: list[Axis]) -> Scene:
    """Make one frame with no question or tips, quickly enough to follow a playground's drag."""
    before = Votes(trace, trace.data.X).after(m - 1)
    now = RoundValues(trace, m, before, exact=[])
    vote = VoteStep(now, _drawn_rows(now), _view_of(trace, axes), WholeRun(trace))
    panels = CHARTS[show].panels(vote)
    return {show: _frame(now, Story(now).vote(), Shown(panels), asking=Shown([]))}


def _view_of(trace: Trace, axes: list[Axis] | None) -> PointsView | PoolView:
    """Choose the kind of main picture that suits the data."""
    if not trace.data.has_labels:
        return PoolView(trace)
    features = trace.data.X.shape[1]
    if features == 1:
        return LineView(trace)
    if features == 2:
        return PlaneView(trace, axes)
    return ManyFeatureView(trace)


def _drawn_rows(now: RoundValues) -> Ints:
    return rows_to_draw(np.maximum(now.r.D, now.r.D_next))


def _new_weights(m: int) -> str:
    return _("New weights D{m}", m=subscript(m + 1))


def _frame(now: RoundValues, text: StepText, shown: Shown, asking: Shown) -> Frame:
    heading = _(
        "Round {m:,} of {rounds:,} · {step}", m=now.m, rounds=len(now.trace), step=text.title
    )
    return Frame(
        heading,
        text.sentence,
        text.formula,
        shown.panels,
        text.question,
        asking.panels,
        shown.tips,
        table=shown.table,
        asking_table=asking.table,
    )
