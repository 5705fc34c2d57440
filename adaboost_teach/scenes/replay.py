"""A trace as scenes: which panels and which words make each step of each round."""

from typing import Any

import numpy as np

from ..engine import Floats
from ..engine.inputs import one_of
from ..engine.new_rows import same_kind_of_data
from ..engine.round_values import RoundValues, Weights, need_trace
from ..trace import Trace
from ..words.formats import decimal, number, subscript
from ..words.language import N_, _, sentences
from ..words.story import FEW, STEPS, Step, Story
from ..words.summary import why_it_stopped
from .axes import Axis
from .flat_views import LineView, PlaneView
from .frames import SHOWS, Frame, Scene, Show, Tips, check_round, frame_of, message
from .many_view import ManyFeatureView
from .marks import Panel
from .points import points_panel, rows_to_draw
from .pool_view import PoolView, stalled_table
from .progress_panels import SayShares, bound_curves, error_curves, margins_panel, say_curves
from .regions import Votes
from .search_panel import SearchView
from .stage import PointsView
from .weight_panels import Bars, heaviest, shares


class Replay:
    """Holds what all of a run's rounds share. `axes` fixes those of two features."""

    def __init__(self, trace: Trace, test: Any = None, axes: list[Axis] | None = None) -> None:
        need_trace(trace)
        self.trace, self.data, self.axes = trace, trace.data, axes
        self.view, self.bars = _view(trace, axes), Bars(trace)
        self.search = SearchView(trace) if self.data.has_labels else None
        self.votes, self.exact = Votes(trace, self.data.X), trace.exact_rounds()
        test = None if test is None else same_kind_of_data(self.data, test)
        self.errors, self.bounds = error_curves(trace, test), bound_curves(trace)
        self.says, self.say_shares = say_curves(trace), SayShares(trace)

    def frame(self, m: int | None, step: str, show: str = "errors") -> Frame:
        chosen = one_of("step", step, STEPS), one_of("show", show, SHOWS)
        return frame_of(self.scene(check_round(self, m)), *chosen)

    def scene(self, m: int) -> Scene:
        if not m:
            return self._no_rounds()
        now = RoundValues(self.trace, m, self.votes.after(m - 1), self.exact)
        return _RoundScene(self, now).frames()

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
        self.run, self.now, self.told = run, now, Story(now).steps()
        self.rows = rows_to_draw(np.maximum(now.r.D, now.r.D_next))
        self.main = run.view.panels(now, self.rows)
        self.names = now.data.point_names(self.rows)

    def frames(self) -> Scene:
        run, now, main, rows, bars = self.run, self.now, self.main, self.rows, self.run.bars
        old, new = (
            _("Weights D{m}", m=subscript(now.m)),
            _("New weights D{m}", m=subscript(now.m + 1)),
        )
        plain, marked = bars.panel(old, rows, now.D), bars.panel(old, rows, now.D, now.wrong)
        search = [run.search.panel(now.r.D, now.tried, now.r)] if run.search else []
        begun, scaled, halved = shares(now)

        start = [main.start, plain, *self._so_far()]
        alpha = [main.judged, run.says.upto(now.m), marked]
        error = [main.judged, marked, begun]
        grown = bars.panel(_("Reweighted"), rows, now.scaled, now.wrong, now.D)
        reweight = [main.scaled, grown, scaled]
        normalise = [
            main.normalised,
            bars.panel(new, rows, now.D_next, now.wrong, now.D),
            halved,
        ]
        new_weights = bars.panel(new, rows, now.D_next)

        # A step's question is asked over the picture before it, less any giveaway.
        before = _votes_text(now.before.f[rows])
        tips = self._tips(now.D, before)
        scene: Scene = {
            "weights": self._frame("weights", start, [main.hidden], tips),
            "stump": self._frame("stump", [main.chosen, *search, plain], start, tips),
            "error": self._frame("error", error, [main.unjudged, plain], tips),
            "alpha": self._frame("alpha", alpha, error, tips),
            "reweight": self._frame(
                "reweight", reweight, alpha, self._tips(now.scaled, before)
            ),
            "normalise": self._frame(
                "normalise", normalise, reweight, self._tips(now.D_next, before)
            ),
        }
        tips = self._tips(now.D_next, _votes_text(now.after.f[rows]))
        asking = [main.unvoted, new_weights]
        for show, panels in self._votes(new_weights).items():
            scene[show] = self._frame("vote", panels, asking, tips)
        return scene

    def _so_far(self) -> list[Panel]:
        if self.now.m == 1:
            return []
        if len(self.now.data) <= FEW:
            return [self.run.errors.upto(self.now.m - 1)]
        return [heaviest(self.now.data, self.now.r.D, 5)]

    def _votes(self, weights: Panel) -> dict[Show, list[Panel]]:
        run, now, m, voted = self.run, self.now, self.now.m, self.main.voted
        errors, say = run.errors.upto(m), run.say_shares
        wide = now.data.X.shape[1] > 2 and len(now.data) > FEW and say.known
        return {
            "errors": [voted, errors, say.upto(m, 5) if wide else weights],
            "bound": [voted, run.bounds.upto(m), weights],
            "margins": [
                self.main.margins,
                margins_panel(now.data.y * now.after.share()),
                errors,
            ],
            "features": [voted, say.upto(m, 9), errors] if say.known else [voted, errors],
            "heaviest": [voted, heaviest(now.data, now.r.D_next, 9), errors],
        }

    def _frame(self, step: Step, panels: list[Panel], asking: list[Panel], tips: Tips) -> Frame:
        told, rounds = self.told[step], len(self.now.trace)
        heading = _(
            "Round {m:,} of {rounds:,} · {step}", m=self.now.m, rounds=rounds, step=told.title
        )
        return Frame(heading, told.sentence, told.formula, panels, told.question, asking, tips)

    def _tips(self, D: Weights, votes: list[str]) -> Tips:
        pattern = N_("Point {name}: weight {weight}, vote so far {vote}")
        if self.now.data.from_file:
            pattern = N_("Row {name}: weight {weight}, vote so far {vote}")
        if not self.now.data.has_labels:
            pattern = N_("Point {name}: weight {weight}, y·f(x) so far {vote}")
        pattern = _(pattern, name="{name}", weight="{weight}", vote="{vote}")  # for the browser
        return Tips(pattern, self.rows, self.names, [*map(number, D.at(self.rows))], votes)


def _votes_text(f: Floats) -> list[str]:
    return [decimal(vote, sign=True) if vote else _("0 (a tie)") for vote in f.tolist()]
