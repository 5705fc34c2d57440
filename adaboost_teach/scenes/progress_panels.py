"""Panels about the run so far: α against e, errors, the bound, margins, features used."""

import math
from collections import Counter

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Round, Trace
from ..numerics import Floats
from ..story.round_values import RoundValues
from ..words.formats import decimal, number, relation, shorten
from ..words.language import _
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
from .weight_panels import ranking

MOST_ROUNDS = 300  # on one curve
LONG = 50  # rounds; a longer run changes most in its first ones, so its axis is logarithmic


class Curves:
    """Up to three values for each round, on axes that fit the whole run."""

    def __init__(self, title: str, curves: dict[str, Floats], percent: bool = False) -> None:
        self.title, self.curves, self.percent = title, curves, percent
        self.rounds = max(map(len, curves.values()))
        self.across = Axis(1, self.rounds, _("round"), (0.05, 0.05), "whole")
        if self.rounds > LONG:
            self.across = Axis(1, self.rounds, _("round (log scale)"), (0.05, 0.05), "log")
        top = max(curve.max(initial=0) for curve in curves.values())
        self.up = Axis(0, float(top) or 1, "", (0.05, 0.08), "percent" if percent else "number")
        self.ticks = self.across.ticks(), self.up.ticks(6)

    def constants(self) -> list[object]:
        return [self.ticks]

    def upto(self, m: int) -> Panel:
        rounds, note = np.arange(m), ""
        if m > MOST_ROUNDS:
            rounds = np.unique(np.geomspace(1, m, MOST_ROUNDS).round().astype(int)) - 1
            note = _("Drawn at {n} of {total:,} rounds.", n=len(rounds), total=m)
        x, marks, legend = self.across.place(rounds + 1), list[Mark](), []
        dotted = slice(0 if self.rounds <= 20 else -1, None)
        for (name, curve), style in zip(
            self.curves.items(), (FIRST, SECOND, THIRD), strict=False
        ):
            y = self.up.place(curve[rounds])
            marks += [Line(style, x, y), dots(style, x[dotted], y[dotted], 3.5)]
            now = f"{curve[m - 1]:.1%}" if self.percent else decimal(curve[m - 1])
            legend.append(LegendEntry("line", style, f"{name} {now}"))
        return Panel("curves", self.title, marks, *self.ticks, legend, note)


class SayCurve:
    """α against e, with the rounds so far upon it."""

    def __init__(self, trace: Trace) -> None:
        self.e, self.alpha = (
            np.array([r.error for r in trace]),
            np.array([r.alpha for r in trace]),
        )
        top = max(1.5, 1.15 * abs(self.alpha[np.isfinite(self.alpha)]).max(initial=0))
        both = (self.alpha < 0).any()
        self.across = Axis(0, 1 if both else 0.5, _("error e"), (0.02, 0.04))
        self.up = Axis(-top if both else 0, top, _("coefficient α"), (0.04, 0.04))
        alpha = np.linspace(self.up.low, top, 80)
        self.curve = Line(
            FIRST,
            self.across.place(1 / (1 + np.exp(2 * alpha.clip(max=300)))),
            self.up.place(alpha),
        )
        self.ticks = self.across.ticks(6), self.up.ticks(6)

    def constants(self) -> list[object]:
        return [self.curve, self.ticks]

    def at(self, now: RoundValues) -> Panel:
        shown = slice(max(0, now.m - MOST_ROUNDS), now.m)
        xs, ys = self.across.place(self.e[shown]), heights(self.up, self.alpha[shown])
        x, y, zero = xs[-1], ys[-1], float(self.up.place(0))
        e, alpha = f"e {relation(now.e)} {number(now.e)}", decimal(now.r.alpha)
        said = f"{e} → α {'=' if now.perfect else '≈'} {alpha}"
        marks: list[Mark] = [
            segments(HAIRLINE, 0, zero, 1, zero),
            self.curve,
            Line(HALF, np.array([x, x, 0]), np.array([0, y, y])),
            dots(EARLIER, xs[:-1], ys[:-1], 4),
            dots(WINNER, x, y, 6.5),
            labels([said], 0.98, 0.94, STRONG, anchor="end"),
        ]
        legend = [
            LegendEntry("points", WINNER, _("this round")),
            LegendEntry("points", EARLIER, _("earlier")),
        ]
        return Panel("alpha", _("The smaller e, the larger α"), marks, *self.ticks, legend)


def error_curves(trace: Trace, test: Dataset | None) -> Curves:
    curves = {_("training"): trace.training_error()}
    if test is not None:
        curves[_("test")] = trace.test_error(test)
    return Curves(_("The vote's error"), curves, percent=True)


def bound_curves(trace: Trace) -> Curves:
    """∏Z bounds the error as weighed by the starting weights."""
    edges = 0.5 - np.array([r.error for r in trace])
    name = _("training error") if trace.start.is_equal else _("D₁-weighted error")
    curves = {
        name: trace.training_error(weighted=True),
        "∏Z": trace.bound(),
        "exp(−2Σγ²)": np.exp(-2 * np.cumsum(edges**2)),
    }
    return Curves(_("Training error and its bounds"), curves)


def margins_panel(margins: Floats) -> Panel:
    across = Axis(-1, 1, _("margin"), (0.03, 0.03))
    up = Axis(0, 1, "", (0.03, 0.05), "percent")
    values, counts = np.unique(margins.round(3), return_counts=True)
    edges, below = np.r_[0, across.place(values), 1], np.r_[0, counts.cumsum()] / len(margins)
    marks: list[Mark] = [
        boxes(TIE_REGION, (0, 0), (0.5, 1)),
        segments(GUIDE, 0.5, 0, 0.5, 1),
        staircase(FIRST, edges, up.place(below)),
    ]
    legend = [
        LegendEntry(
            "line", FIRST, _("smallest {margin}", margin=decimal(margins.min(), sign=True))
        ),
        LegendEntry("boxes", TIE_REGION, _("wrong side")),
    ]
    title = _("Points at or below each margin")
    return Panel("margins", title, marks, across.ticks(), up.ticks(3), legend)


class AlphaShares:
    """Who has the coefficients: each feature, or each of a pool's classifiers."""

    def __init__(self, trace: Trace) -> None:
        self.data, self.alphas = trace.data, np.array([abs(r.alpha) for r in trace])
        self.known = not trace.data.has_labels or all(r.cut for r in trace)
        self.owners = [self._owner(r) for r in trace] if self.known else []

    def _owner(self, r: Round) -> tuple[int, str]:
        """A place in the order that breaks ties, and a name."""
        if not r.cut:
            return 0, str(r.stump)
        if math.isinf(r.cut.threshold):
            return len(self.data.feature_names), _("(constant stumps)")
        return r.cut.feature, self.data.feature_names[r.cut.feature]

    def upto(self, m: int, places: int) -> Panel:
        alphas = (
            np.isinf(self.alphas[:m]) if math.isinf(self.alphas[m - 1]) else self.alphas[:m]
        )
        shares = Counter[tuple[int, str]]()
        for owner, share in zip(
            self.owners, (alphas / (alphas.sum() or 1)).tolist(), strict=False
        ):
            shares[owner] += share
        used = sorted(+shares, key=lambda owner: (-shares[owner], owner))
        top = used[:places]
        words = [f"{shorten(owner[1], 30)}: {shares[owner]:.0%}" for owner in top]
        title = _("Share of Σ|α|, by feature")
        if not self.data.has_labels:
            title = _("Share of Σ|α|, by classifier")
        if len(used) > places:
            title = _(
                "{title} (top {n} of {total} used)", title=title, n=places, total=len(used)
            )
        values = np.array([shares[owner] for owner in top])
        return Panel(
            "features", title, ranking(words, values, [RIGHT_SHARE] * len(top), places)
        )
