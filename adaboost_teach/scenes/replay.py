"""A trace as scenes: which panels and which words make each step of each round."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..core.new_rows import same_kind_of_data
from ..core.trace import Trace
from ..inputs.arguments import one_of
from ..numerics import Ints
from ..story.round_values import RoundValues, Weights, need_trace
from ..story.steps import FEW, STEPS, StepText, Story
from ..words.formats import decimal, number, subscript
from ..words.language import _, sentences
from ..words.summary import why_it_stopped
from .axes import Axis
from .frames import SHOWS, Frame, Scene, Show, Tips, frame_of, message, round_to_show
from .marks import Panel
from .points import points_panel, rows_to_draw
from .pool_view import stalled_table
from .progress_panels import SayCurve
from .regions import Votes
from .search_panel import SearchView
from .stage import MainPanels
from .styles import every_style
from .vote_step import Charts, VoteStep, view_of
from .weight_panels import Bars, shares

SMALL_RUN = 12  # rounds


class Replay:
    """Holds what all of a run's rounds share. `axes` fixes those of two features."""

    def __init__(self, trace: Trace, test: Any = None, axes: list[Axis] | None = None) -> None:
        need_trace(trace)
        self.trace, self.data, self.axes = trace, trace.data, axes
        self.votes, self.exact = Votes(trace, self.data.X), trace.exact_rounds()
        self.view, self.say_curve = view_of(trace, axes), SayCurve(trace)
        self.bars = Bars(trace, self.view.tagged)
        self.search = SearchView(trace) if self.data.has_labels else None
        self.charts = Charts(
            trace, None if test is None else same_kind_of_data(self.data, test)
        )
        # A small run's vote opens on its sum, unless there is a test error to look at.
        self.usual_show: Show = "sum" if len(trace) <= SMALL_RUN and test is None else "errors"

    def constants(self) -> list[object]:
        charts = [self.charts.errors, *self.charts.others.values(), self.say_curve]
        return [every_style(), self.bars.ticks, *(chart.constants() for chart in charts)]

    def frame(self, m: int | None, step: str, show: str | None = None) -> Frame:
        chosen = one_of("step", step, STEPS), one_of("show", show or self.usual_show, SHOWS)
        return frame_of(self.scene(round_to_show(self, m)), *chosen)

    def scene(self, m: int) -> Scene:
        if not m:
            return self._no_rounds()
        now = RoundValues(self.trace, m, self.votes.after(m - 1), self.exact)
        rows = _drawn(now)
        main, story = self.view.panels(now, rows), Story(now)
        scene = self._before_the_vote(story, main, rows)
        vote = VoteStep(now, rows, self.view, self.charts)
        asking = [main.unvoted, self.bars.panel(_new_weights(m), now.D_next)]
        told = _frame(now, story.vote(), [], asking, _tips(story, rows, now.D_next))
        told = replace(told, given=told.formula, probe=vote.probe())
        return scene | {show: replace(told, panels=vote.panels(show)) for show in SHOWS}

    def _before_the_vote(self, story: Story, main: MainPanels, rows: Ints) -> Scene:
        now, bars = story.now, self.bars.panel
        old, new = _("Weights D{m}", m=subscript(now.m)), _new_weights(now.m)
        plain, (begun, scaled, halved) = bars(old, now.D), shares(now)
        start = [main.start, plain]
        stump = [main.chosen, plain]
        if self.search:
            search = self.search.panel(now.r.D, now.tried, now.r)
            stump = (
                [main.chosen, search, plain] if len(self.data) <= FEW else [main.chosen, search]
            )
        error = [main.judged, bars(old, now.D, now.wrong), begun]
        alpha = [main.judged, self.say_curve.at(now)]
        # Rounded, the scaled weights would not add up to Z, so their bars have no numbers.
        grown = bars(_("Reweighted"), now.scaled, now.wrong, now.D, numbered=False)
        reweight = [main.scaled, grown, scaled]
        normalise = [main.normalised, bars(new, now.D_next, now.wrong, now.D), halved]

        votes = [
            decimal(f, sign=True) if f else _("0 (a tie)") for f in now.before.f[rows].tolist()
        ]
        tips = [_tips(story, rows, D, votes) for D in (now.D, now.scaled, now.D_next)]
        # A step's question is asked over the picture before it, less any giveaway.
        return {
            "weights": _frame(now, story.weights(), start, [main.hidden], tips[0]),
            "stump": _frame(now, story.stump(), stump, start, tips[0]),
            "error": _frame(now, story.error(), error, [main.unjudged, plain], tips[0]),
            "alpha": _frame(now, story.alpha(), alpha, error, tips[0]),
            "reweight": _frame(now, story.reweight(), reweight, alpha, tips[1]),
            "normalise": _frame(now, story.normalise(), normalise, reweight, tips[2]),
        }

    def _no_rounds(self) -> Scene:
        D = self.trace.start.D
        why, tried = why_it_stopped(0, self.trace.stop_reason), self.trace.tried(D)
        if self.search:
            why = sentences(why, _("An empty vote is a tie, which counts as +1."))
            panels = points_panel(self.data, self.axes), self.search.panel(D, tried, None)
            return message(_("No rounds"), why, *panels)
        assert tried is not None
        return message(_("No rounds"), why, stalled_table(self.trace, tried))


def vote_alone(trace: Trace, m: int, show: Show, axes: list[Axis]) -> Scene:
    """One frame, with nothing to ask or point at: all that a playground's drag has time for."""
    now = RoundValues(trace, m, Votes(trace, trace.data.X).after(m - 1), [])
    vote = VoteStep(now, _drawn(now), view_of(trace, axes), Charts(trace, None, [show]))
    return {show: _frame(now, Story(now).vote(), vote.panels(show), [], None)}


def _drawn(now: RoundValues) -> Ints:
    return rows_to_draw(np.maximum(now.r.D, now.r.D_next))


def _new_weights(m: int) -> str:
    return _("New weights D{m}", m=subscript(m + 1))


def _frame(
    now: RoundValues,
    told: StepText,
    panels: list[Panel],
    asking: list[Panel],
    tips: Tips | None,
) -> Frame:
    heading = _(
        "Round {m:,} of {rounds:,} · {step}", m=now.m, rounds=len(now.trace), step=told.title
    )
    return Frame(heading, told.sentence, told.formula, panels, told.question, asking, tips)


def _tips(story: Story, rows: Ints, D: Weights, votes: list[str] | None = None) -> Tips:
    """The browser fills each blank with the point's own value."""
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
