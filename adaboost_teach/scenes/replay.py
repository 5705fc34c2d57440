"""A trace as scenes: which panels and which words make each step of each round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..engine import Floats
from ..engine.exact import ExactRound
from ..engine.inputs import one_of
from ..engine.new_rows import same_kind_of_data
from ..engine.round_values import RoundValues, Weights, need_trace
from ..trace import Trace
from ..words.formats import decimal, number, subscript
from ..words.language import _, sentences
from ..words.story import FEW, STEPS, Story, Told
from ..words.summary import why_it_stopped
from . import styles
from .axes import Axis
from .flat_views import LineView, PlaneView
from .frames import SHOWS, Frame, Scene, Show, Tips, check_round, frame_of, message
from .history import History
from .many_view import ManyFeatureView
from .marks import Panel
from .points import points_panel, rows_to_draw
from .pool_view import PoolView, stalled_table
from .probe import Probe, probe
from .progress_panels import (
    Curves,
    SayCurve,
    SayShares,
    bound_curves,
    error_curves,
    margins_panel,
)
from .regions import Votes
from .search_panel import SearchView
from .stage import PointsView
from .sum_panel import Term, steps_by_point, steps_on_a_line, terms_of, thumbnails
from .weight_panels import Bars, heaviest, shares

SMALL_RUN = 12  # rounds


class Replay:
    """Holds what all of a run's rounds share. `axes` fixes those of two features."""

    def __init__(self, trace: Trace, test: Any = None, axes: list[Axis] | None = None) -> None:
        need_trace(trace)
        self.trace, self.data, self.axes = trace, trace.data, axes
        self.view, self.votes = _view(trace, axes), Votes(trace, self.data.X)
        self.errors = error_curves(
            trace, None if test is None else same_kind_of_data(self.data, test)
        )
        # A small run's vote opens on its sum, unless there is a test error to look at.
        self.usual_show: Show = "sum" if len(trace) <= SMALL_RUN and test is None else "errors"

    # A playground's drag needs none of these, so they are made when first used.

    @cached_property
    def exact(self) -> list[ExactRound]:
        return self.trace.exact_rounds()

    @cached_property
    def bars(self) -> Bars:
        return Bars(self.trace, self.view.tagged)

    @cached_property
    def search(self) -> SearchView | None:
        return SearchView(self.trace) if self.data.has_labels else None

    @cached_property
    def bounds(self) -> Curves:
        return bound_curves(self.trace)

    @cached_property
    def say_curve(self) -> SayCurve:
        return SayCurve(self.trace)

    @cached_property
    def say_shares(self) -> SayShares:
        return SayShares(self.trace)

    @cached_property
    def history(self) -> History:
        return History(self.trace)

    def constants(self) -> list[object]:
        if not self.trace:
            return []
        curves = [
            self.errors.ticks,
            self.bounds.ticks,
            self.say_curve.ticks,
            self.say_curve.curve,
        ]
        return [
            styles.every_style(),
            curves,
            self.bars.ticks,
            self.history.marks,
            self.history.ticks,
        ]

    def frame(self, m: int | None, step: str, show: str | None = None) -> Frame:
        chosen = one_of("step", step, STEPS), one_of("show", show or self.usual_show, SHOWS)
        return frame_of(self.scene(check_round(self, m)), *chosen)

    def scene(self, m: int) -> Scene:
        return (
            _RoundScene(self, self._values(m, self.exact)).frames() if m else self._no_rounds()
        )

    def vote_alone(self, m: int, show: Show) -> Scene:
        """One frame, with nothing to ask or point at: all that a drag has time for."""
        return (
            _RoundScene(self, self._values(m, [])).vote_alone(show) if m else self._no_rounds()
        )

    def _values(self, m: int, exact: list[ExactRound]) -> RoundValues:
        return RoundValues(self.trace, m, self.votes.after(m - 1), exact)

    def _no_rounds(self) -> Scene:
        D = self.trace.start.D
        why, tried = why_it_stopped(0, self.trace.stop_reason), self.trace.tried(D)
        if self.search:
            why = sentences(why, _("An empty vote is a tie, which counts as +1."))
            panels = points_panel(self.data, self.axes), self.search.panel(D, tried, None)
            return message(_("No rounds"), why, *panels)
        assert tried is not None
        return message(_("No rounds"), why, stalled_table(self.trace, tried))


def _view(trace: Trace, axes: list[Axis] | None) -> PointsView | PoolView:
    if not trace.data.has_labels:
        return PoolView(trace)
    if (features := trace.data.X.shape[1]) == 1:
        return LineView(trace)
    return PlaneView(trace, axes) if features == 2 else ManyFeatureView(trace)


class _RoundScene:
    def __init__(self, run: Replay, now: RoundValues) -> None:
        self.run, self.now, self.story = run, now, Story(now)
        self.rows = rows_to_draw(np.maximum(now.r.D, now.r.D_next))
        self.cells = run.view.regions.after(now.m) if run.view.regions else None
        self.voted = run.view.voted(now, self.rows, self.cells)
        self.errors = run.errors.upto(now.m)

    def vote_alone(self, show: Show) -> Scene:
        terms = terms_of(self.now, self.run.view) if show == "sum" else []
        return {show: self._frame(self.story.vote(), self._vote_panels(show, terms))}

    def frames(self) -> Scene:
        run, now, story, bars = self.run, self.now, self.story, self.run.bars
        main = run.view.panels(now, self.rows)
        old, new = (
            _("Weights D{m}", m=subscript(now.m)),
            _("New weights D{m}", m=subscript(now.m + 1)),
        )
        plain, (begun, scaled, halved) = bars.panel(old, now.D), shares(now)
        search = [run.search.panel(now.r.D, now.tried, now.r)] if run.search else []

        start = [main.start, plain]
        stump = (
            [main.chosen, *search, plain]
            if len(now.data) <= FEW or not search
            else [main.chosen, *search]
        )
        error = [main.judged, bars.panel(old, now.D, now.wrong), begun]
        alpha = [main.judged, run.say_curve.at(now)]
        # Rounded, the scaled weights would not add up to Z, so their bars have no numbers.
        reweight = [
            main.scaled,
            bars.panel(_("Reweighted"), now.scaled, now.wrong, now.D, numbered=False),
            scaled,
        ]
        normalise = [main.normalised, bars.panel(new, now.D_next, now.wrong, now.D), halved]

        # A step's question is asked over the picture before it, less any giveaway.
        votes = _votes_text(now.before.f[self.rows])
        tips, grown, settled = (self._tips(D, votes) for D in (now.D, now.scaled, now.D_next))
        scene: Scene = {
            "weights": self._frame(story.weights(), start, [main.hidden], tips),
            "stump": self._frame(story.stump(), stump, start, tips),
            "error": self._frame(story.error(), error, [main.unjudged, plain], tips),
            "alpha": self._frame(story.alpha(), alpha, error, tips),
            "reweight": self._frame(story.reweight(), reweight, alpha, grown),
            "normalise": self._frame(story.normalise(), normalise, reweight, settled),
        }
        terms, told = terms_of(now, run.view), story.vote()
        asking = [main.unvoted, bars.panel(new, now.D_next)]
        tips = replace(settled, pattern=self._pattern(with_vote=False), vote=())
        spots = probe(now, self.rows, terms, run.view.regions, self.cells)
        for show in SHOWS:
            scene[show] = self._frame(told, self._vote_panels(show, terms), asking, tips, spots)
        return scene

    def _vote_panels(self, show: Show, terms: list[Term]) -> list[Panel]:
        run, now, m, voted, errors = self.run, self.now, self.now.m, self.voted, self.errors
        match show:
            case "sum":
                return [voted, self._sum(terms)]
            case "errors":
                wide = now.data.X.shape[1] > 2 and len(now.data) > FEW and run.say_shares.known
                return [voted, errors, run.say_shares.upto(m, 5)] if wide else [voted, errors]
            case "curves":
                return [errors, voted]
            case "history":
                return [voted, run.history.at(m)]
            case "bound":
                return [voted, run.bounds.upto(m)]
            case "margins":
                margins = margins_panel(now.data.y * now.after.share())
                return [run.view.by_margin(now, self.rows, voted), margins]
            case "features":
                return [voted, run.say_shares.upto(m, 9) if run.say_shares.known else errors]
            case "heaviest":
                return [voted, heaviest(now.data, now.r.D_next, 9)]

    def _sum(self, terms: list[Term]) -> Panel:
        view = self.run.view
        if isinstance(view, LineView) and self.cells:
            return steps_on_a_line(self.now, terms, view, self.cells)
        if isinstance(view, PlaneView) and self.cells:
            return thumbnails(self.now, terms, view, self.cells)
        return steps_by_point(self.now, terms, self.rows)

    def _frame(
        self,
        told: Told,
        panels: list[Panel],
        asking: Sequence[Panel] = (),
        tips: Tips | None = None,
        spots: Probe | None = None,
    ) -> Frame:
        rounds = len(self.now.trace)
        heading = _(
            "Round {m:,} of {rounds:,} · {step}", m=self.now.m, rounds=rounds, step=told.title
        )
        return Frame(
            heading, told.sentence, told.formula, panels, told.question, asking, tips, spots
        )

    def _tips(self, D: Weights, votes: list[str]) -> Tips:
        names, weights = self.now.data.point_names(self.rows), [*map(number, D.at(self.rows))]
        return Tips(self._pattern(with_vote=True), self.rows, names, weights, votes)

    def _pattern(self, with_vote: bool) -> str:
        """The browser fills in the point's own values."""
        blanks = {"name": "{name}", "weight": "{weight}"}
        point = self.story.by_data(
            _("Point {name}: weight {weight}", **blanks),
            _("Row {name}: weight {weight}", **blanks),
        )
        if not with_vote:
            return point
        if self.now.data.has_labels:
            return _("{point}, vote so far {vote}", point=point, vote="{vote}")
        return _("{point}, y·f so far {vote}", point=point, vote="{vote}")


def _votes_text(f: Floats) -> list[str]:
    return [decimal(vote, sign=True) if vote else _("0 (a tie)") for vote in f.tolist()]
