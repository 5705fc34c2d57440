"""A trace as scenes: which panels and which words make each step of each round."""

from dataclasses import replace

import numpy as np

from ..core.new_rows import LabelledRows, same_kind_of_data
from ..core.trace import Trace
from ..inputs.arguments import one_of
from ..numerics import Ints
from ..story.round_values import RoundValues, Weights, need_trace
from ..story.steps import FEW, STEPS, StepText, Story
from ..words.formats import decimal, number, subscript
from ..words.language import _, sentences
from ..words.summary import why_it_stopped
from .axes import Axis
from .charts import CHARTS
from .flat_views import LineView, PlaneView
from .frames import SHOWS, Frame, Scene, Show, Tips, frame_of, message, round_to_show
from .many_view import ManyFeatureView
from .marks import Panel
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
        self.run = WholeRun(trace, None if test is None else same_kind_of_data(self.data, test))
        # A small run's vote opens on its sum, unless there is a test error to look at.
        self.usual_show: Show = "sum" if len(trace) <= SMALL_RUN and test is None else "errors"

    def constants(self) -> list[object]:
        charts = self.bars.constants() + self.alpha_curve.constants() + self.run.constants()
        return [*every_style(), *charts]

    def frame(self, m: int | None, step: str, show: str | None = None) -> Frame:
        """Check what a user asked for, and return that frame."""
        step = one_of("step", step, STEPS)
        show = one_of("show", show or self.usual_show, SHOWS)
        return frame_of(self.scene(round_to_show(self, m)), step, show)

    def scene(self, m: int) -> Scene:
        if m == 0:
            return self._no_rounds()
        now = RoundValues(self.trace, m, self.votes.after(m - 1), self.exact)
        rows = _drawn_rows(now)
        main = self.view.panels(now, rows)
        return self._before_the_vote(now, rows, main) | self._the_vote(now, rows, main)

    def _before_the_vote(self, now: RoundValues, rows: Ints, main: MainPanels) -> Scene:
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

        # The panels of each step.
        weights = [main.start, plain_bars]
        stump = [main.chosen, *self._beside_the_stump(now, plain_bars)]
        error = [main.judged, judged_bars, first_shares]
        alpha = [main.judged, self.alpha_curve.at(now)]
        reweight = [main.scaled, scaled_bars, scaled_shares]
        normalise = [main.normalised, new_bars, new_shares]

        story = Story(now)
        votes = [_vote_text(f) for f in now.before.f[rows].tolist()]
        tips = _tips(story, rows, now.D, votes)
        scaled_tips = _tips(story, rows, now.scaled, votes)
        new_tips = _tips(story, rows, now.D_next, votes)

        # A step asks its question over the panels of the step before, unless those answer it.
        return {
            "weights": _frame(now, story.weights(), weights, tips, asking=[main.hidden]),
            "stump": _frame(now, story.stump(), stump, tips, asking=weights),
            "error": _frame(
                now, story.error(), error, tips, asking=[main.unjudged, plain_bars]
            ),
            "alpha": _frame(now, story.alpha(), alpha, tips, asking=error),
            "reweight": _frame(now, story.reweight(), reweight, scaled_tips, asking=alpha),
            "normalise": _frame(now, story.normalise(), normalise, new_tips, asking=reweight),
        }

    def _beside_the_stump(self, now: RoundValues, bars: Panel) -> list[Panel]:
        if not self.search:  # a pool's own table already shows its search
            return [bars]
        search = self.search.panel(now.r.D, now.tried, now.r)
        return [search, bars] if len(self.data) <= FEW else [search]

    def _the_vote(self, now: RoundValues, rows: Ints, main: MainPanels) -> Scene:
        """Make a frame for each chart. They differ only in their panels."""
        story = Story(now)
        vote = VoteStep(now, rows, self.view, self.run)
        asking = [main.unvoted, self.bars.panel(_new_weights(now.m), now.D_next)]
        frame = _frame(now, story.vote(), [], _tips(story, rows, now.D_next), asking)
        frame = replace(frame, given=frame.formula, probe=probe(vote))
        return {show: replace(frame, panels=CHARTS[show].panels(vote)) for show in SHOWS}

    def _no_rounds(self) -> Scene:
        """Show why the first round found nothing to take."""
        D = self.trace.start.D
        tried = self.trace.tried(D)
        why = why_it_stopped(0, self.trace.stop_reason)
        if not self.search:
            assert tried is not None
            return message(_("No rounds"), why, table_of_no_rounds(self.trace, tried))
        why = sentences(why, _("An empty vote is a tie, which counts as +1."))
        points = points_panel(self.data, self.axes)
        return message(_("No rounds"), why, points, self.search.panel(D, tried, None))


def vote_alone(trace: Trace, m: int, show: Show, axes: list[Axis]) -> Scene:
    """Make one frame with no question or tips, quickly enough to follow a playground's drag."""
    before = Votes(trace, trace.data.X).after(m - 1)
    now = RoundValues(trace, m, before, exact=[])
    vote = VoteStep(now, _drawn_rows(now), _view_of(trace, axes), WholeRun(trace))
    panels = CHARTS[show].panels(vote)
    return {show: _frame(now, Story(now).vote(), panels, tips=None, asking=[])}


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


def _vote_text(f: float) -> str:
    return decimal(f, sign=True) if f else _("0 (a tie)")


def _frame(
    now: RoundValues,
    text: StepText,
    panels: list[Panel],
    tips: Tips | None,
    asking: list[Panel],
) -> Frame:
    heading = _(
        "Round {m:,} of {rounds:,} · {step}", m=now.m, rounds=len(now.trace), step=text.title
    )
    return Frame(heading, text.sentence, text.formula, panels, text.question, asking, tips)


def _tips(story: Story, rows: Ints, D: Weights, votes: list[str] | None = None) -> Tips:
    """Make the points' tips. The pattern keeps its blanks, for the browser to fill."""
    blanks = {"name": "{name}", "weight": "{weight}"}
    pattern = story.by_data(
        _("Point {name}: weight {weight}", **blanks), _("Row {name}: weight {weight}", **blanks)
    )
    if votes and story.data.has_labels:
        pattern = _("{point}, vote so far {vote}", point=pattern, vote="{vote}")
    elif votes:
        pattern = _("{point}, y·f so far {vote}", point=pattern, vote="{vote}")
    weights = [number(weight) for weight in D.at(rows)]
    return Tips(pattern, rows, story.data.point_names(rows), weights, votes or ())
