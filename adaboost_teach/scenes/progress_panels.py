"""Panels about the run so far: α against e, errors, the bound, margins, features used."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Round, Trace
from ..numerics import Floats
from ..numerics.learner import least
from ..story.round_values import RoundValues
from ..words.formats import decimal, number, relation, shorten
from ..words.language import _, sentences
from .axes import Axis
from .marks import LegendEntry, Line, Mark, Panel, boxes, dots, labels, segments, staircase
from .stage import heights
from .styles import (
    EARLIER,
    FIRST,
    GUIDE,
    HAIRLINE,
    HALF,
    RIGHT_SHARE,
    SECOND,
    STRONG,
    THIRD,
    TIE_REGION,
    WINNER,
)
from .summaries import ranking_summary
from .weight_panels import ranking, ranking_ticks

MOST_ROUNDS_ON_A_CURVE = 300
MOST_ROUNDS_WITH_DOTS = 20  # a longer run has a dot on its latest round only
MOST_ROUNDS_EVENLY_SPACED = 50  # a longer run changes most at first, so it gets a log axis


class Curves:
    """A chart of up to three curves against the round, on axes that fit the run and hold 0."""

    def __init__(self, title: str, curves: dict[str, Floats], percent: bool = False) -> None:
        """`curves` gives each curve's name an array, with a value for every round."""
        self.title = title
        self.curves = curves
        self.percent = percent
        self.rounds = max(map(len, curves.values()))
        if self.rounds <= MOST_ROUNDS_EVENLY_SPACED:
            self.across = Axis(1, self.rounds or 1, _("round"), (0.05, 0.05), "whole")
        else:
            self.across = Axis(1, self.rounds, _("round (log scale)"), (0.05, 0.05), "log")
        values = np.concatenate(list(curves.values()))
        finite = values[np.isfinite(values)]
        low = float(finite.min(initial=0))
        high = float(finite.max(initial=0)) or 1
        self.up = Axis(low, high, "", (0.05, 0.08), "percent" if percent else "number")
        self.x_ticks = self.across.ticks()
        self.y_ticks = self.up.ticks(6)

    def constants(self) -> list[object]:
        return [self.x_ticks, self.y_ticks]

    def upto(self, m: int) -> Panel:
        """Draw the curves as far as round m. The legend gives their values there."""
        rounds = np.arange(1, m + 1)
        note = ""
        if m > MOST_ROUNDS_ON_A_CURVE:
            rounds = np.unique(np.geomspace(1, m, MOST_ROUNDS_ON_A_CURVE).round().astype(int))
            note = _("Drawn at {n} of {total:,} rounds.", n=len(rounds), total=m)
        x = self.across.place(rounds)
        first_dot = 0 if self.rounds <= MOST_ROUNDS_WITH_DOTS else -1

        marks: list[Mark] = []
        legend = []
        said = []
        for style, name in zip((FIRST, SECOND, THIRD), self.curves, strict=False):
            values = self.curves[name]
            y = heights(self.up, values[rounds - 1])
            marks.append(Line(style, x, y))
            marks.append(dots(style, x[first_dot:], y[first_dot:], 3.5))
            legend.append(LegendEntry("line", style, f"{name} {self._text(values[m - 1])}"))
            said.append(self._course(name, values[:m]))
        summary = sentences(*said)
        return Panel(
            "curves", self.title, marks, self.x_ticks, self.y_ticks, legend, note, summary
        )

    def _text(self, value: float) -> str:
        return f"{value:.1%}" if self.percent else decimal(value)

    def _course(self, name: str, values: Floats) -> str:
        """Say where a curve starts and ends, and where it is lowest if that is in between."""
        first = self._text(values[0])
        if len(values) == 1:
            return _("The curve “{name}” starts at {first}.", name=name, first=first)
        ends = _(
            "The curve “{name}” goes from {first} in round 1 to {last} in round {m:,}.",
            name=name,
            first=first,
            last=self._text(values[-1]),
            m=len(values),
        )
        m = int(least(values)[0]) + 1
        if m in (1, len(values)):
            return ends
        low = self._text(values[m - 1])
        return sentences(
            ends, _("It first reaches its lowest, {low}, in round {m:,}.", low=low, m=m)
        )


class AlphaCurve:
    """The curve of α against e, with a dot on it for each round so far."""

    def __init__(self, trace: Trace) -> None:
        self.e = np.array([r.error for r in trace])
        self.alpha = np.array([r.alpha for r in trace])
        largest = abs(self.alpha[np.isfinite(self.alpha)]).max(initial=0)
        top = max(1.5, 1.15 * largest)
        any_negative = (self.alpha < 0).any()
        self.across = Axis(0, 1 if any_negative else 0.5, _("error e"), (0.02, 0.04))
        self.up = Axis(-top if any_negative else 0, top, _("coefficient α"), (0.04, 0.04))
        self.x_ticks = self.across.ticks(6)
        self.y_ticks = self.up.ticks(6)

        # The curve is steep near e = 0, so take even steps in α and solve for e.
        alpha = np.linspace(self.up.low, top, 80)
        e = 1 / (1 + np.exp(2 * alpha.clip(max=300)))
        self.curve = Line(FIRST, self.across.place(e), self.up.place(alpha))

    def constants(self) -> list[object]:
        return [self.curve, self.x_ticks, self.y_ticks]

    def at(self, now: RoundValues) -> Panel:
        shown = slice(max(0, now.m - MOST_ROUNDS_ON_A_CURVE), now.m)
        xs = self.across.place(self.e[shown])
        ys = heights(self.up, self.alpha[shown])
        x = xs[-1]
        y = ys[-1]
        zero = float(self.up.place(0))
        equals = "=" if now.perfect else "≈"
        reading = f"e {relation(now.e)} {number(now.e)} → α {equals} {decimal(now.r.alpha)}"
        marks: list[Mark] = [
            segments(HAIRLINE, 0, zero, 1, zero),
            self.curve,
            Line(HALF, np.array([x, x, 0]), np.array([0, y, y])),  # up from e, and across to α
            dots(EARLIER, xs[:-1], ys[:-1], 4),
            dots(WINNER, x, y, 6.5),
            labels([reading], 0.98, 0.94, STRONG, anchor="end"),
        ]
        legend = [
            LegendEntry("points", WINNER, _("this round")),
            LegendEntry("points", EARLIER, _("earlier")),
        ]
        title = _("The smaller e, the larger α")
        summary = _(
            "The curve falls to α = 0 at e = ½. This round's dot is at {reading}.",
            reading=reading,
        )
        return Panel("alpha", title, marks, self.x_ticks, self.y_ticks, legend, summary=summary)


def error_curves(trace: Trace, test: Dataset | None) -> Curves:
    curves = {_("training"): trace.training_error()}
    if test is not None:
        curves[_("test")] = trace.test_error(test)
    return Curves(_("The vote's error"), curves, percent=True)


def bound_curves(trace: Trace) -> Curves:
    """Chart the training error, weighed by the starting weights, under its two bounds."""
    gamma = 0.5 - np.array([r.error for r in trace])
    name = _("training error") if trace.start.is_equal else _("D₁-weighted error")
    curves = {
        name: trace.training_error(weighted=True),
        "∏Z": trace.bound(),
        "exp(−2Σγ²)": np.exp(-2 * np.cumsum(gamma**2)),
    }
    return Curves(_("Training error and its bounds"), curves)


def margins_panel(margins: Floats) -> Panel:
    """Draw the share of points whose margin is at or below each value."""
    across = Axis(-1, 1, _("margin"), (0.03, 0.03))
    up = Axis(0, 1, "", (0.03, 0.05), "percent")
    values, counts = np.unique(margins.round(3), return_counts=True)
    edges = np.r_[0, across.place(values), 1]
    below = np.r_[0, counts.cumsum()] / len(margins)
    smallest = _("smallest {margin}", margin=decimal(margins.min(), sign=True))
    marks: list[Mark] = [
        boxes(TIE_REGION, (0, 0), (0.5, 1)),
        segments(GUIDE, 0.5, 0, 0.5, 1),
        staircase(FIRST, edges, up.place(below)),
    ]
    legend = [
        LegendEntry("line", FIRST, smallest),
        LegendEntry("boxes", TIE_REGION, _("wrong side")),
    ]
    title = _("Points at or below each margin")
    summary = _(
        "The margins run from {low} to {high}, with {n:,} of the {total:,} below 0.",
        low=decimal(margins.min(), sign=True),
        high=decimal(margins.max(), sign=True),
        n=(margins < 0).sum(),
        total=len(margins),
    )
    return Panel("margins", title, marks, across.ticks(), up.ticks(3), legend, summary=summary)


class Owner(NamedTuple):
    """The feature, or the classifier of a pool, to which a round's α is credited."""

    order: int  # among equal shares, the lowest comes first
    name: str


class AlphaShares:
    """A chart of how Σ|α| is shared among the features, or among a pool's classifiers."""

    def __init__(self, trace: Trace) -> None:
        self.data = trace.data
        self.alphas = np.array([abs(r.alpha) for r in trace])
        # A classifier such as a tree uses several features, so its α has no one owner.
        self.known = not trace.data.has_labels or all(r.cut for r in trace)
        self.owners = [self._owner(r) for r in trace] if self.known else []

    def upto(self, m: int, most: int) -> Panel:
        """Draw a bar for each of the `most` largest shares after round m."""
        shares = self._shares(m)
        used = sorted(shares, key=lambda owner: (-shares[owner], owner))
        top = used[:most]
        if self.data.has_labels:
            title = _("Share of Σ|α|, by feature")
        else:
            title = _("Share of Σ|α|, by classifier")
        if len(used) > most:
            title = _("{title} (top {n} of {total} used)", title=title, n=most, total=len(used))
        words = [f"{shorten(owner.name, 30)}: {shares[owner]:.0%}" for owner in top]
        values = np.array([shares[owner] for owner in top])
        marks = ranking(words, values, [RIGHT_SHARE] * len(top), most)
        x_ticks, y_ticks = ranking_ticks(values, most)
        return Panel("features", title, marks, x_ticks, y_ticks, summary=ranking_summary(words))

    def _shares(self, m: int) -> dict[Owner, float]:
        alphas = self.alphas[:m]
        if math.isinf(alphas[-1]):  # That round alone decides.
            alphas = np.isinf(alphas)
        share_of_round = alphas / (alphas.sum() or 1)
        shares: dict[Owner, float] = defaultdict(float)
        for owner, share in zip(self.owners, share_of_round.tolist(), strict=False):
            if share > 0:
                shares[owner] += share
        return shares

    def _owner(self, r: Round) -> Owner:
        stump = r.cut
        names = self.data.feature_names
        if not stump:
            return Owner(0, str(r.stump))
        if math.isinf(stump.threshold):
            return Owner(len(names), _("(constant stumps)"))
        return Owner(stump.feature, names[stump.feature])
