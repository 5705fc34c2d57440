"""Panels about the run so far: e and α, errors, the bound, margins, features used."""

import math
from collections import Counter
from typing import Literal

import numpy as np

from ..dataset import Dataset
from ..engine import Floats
from ..trace import Round, Trace
from ..words.formats import decimal, shorten
from ..words.language import _
from .axes import Axis
from .marks import Key, Line, Mark, Panel, boxes, dots, segments, staircase
from .styles import FIRST, GUIDE, SECOND, THIRD, TIE_REGION, WRONG_SHARE
from .weight_panels import ranking

MOST_ROUNDS = 300  # on one curve


class Curves:
    """Up to three values for each round, on axes that fit the whole run."""

    def __init__(
        self,
        title: str,
        curves: dict[str, Floats],
        kind: Literal["number", "percent"] = "number",
    ) -> None:
        self.title, self.curves, self.kind = title, curves, kind
        self.rounds = max(map(len, curves.values()))
        values = np.concatenate([[0], *curves.values()])
        values = values[np.isfinite(values)]
        self.across = Axis(1, self.rounds, _("round"), (0.05, 0.05), "whole")
        self.up = Axis(float(values.min()), float(values.max()) or 1, "", (0.05, 0.08), kind)
        self.ticks = self.across.ticks(), self.up.ticks(5)

    def upto(self, m: int) -> Panel:
        rounds = np.unique(np.linspace(0, m - 1, min(m, MOST_ROUNDS)).round().astype(int))
        x, marks, legend = self.across.place(rounds + 1), list[Mark](), []
        dotted = slice(0 if self.rounds <= 20 else -1, None)
        for (name, curve), style in zip(
            self.curves.items(), (FIRST, SECOND, THIRD), strict=False
        ):
            y = self.up.place(curve[rounds])
            marks += [Line(style, x, y), dots(style, x[dotted], y[dotted], 3.5)]
            now = f"{curve[m - 1]:.1%}" if self.kind == "percent" else decimal(curve[m - 1])
            legend.append(Key("line", style, f"{name} {now}"))
        some = _("Drawn at {n} of {total:,} rounds.", n=len(rounds), total=m)
        return Panel(
            "curves", self.title, marks, *self.ticks, legend, some if len(rounds) < m else ""
        )


def say_curves(trace: Trace) -> Curves:
    alpha, e = np.array([r.alpha for r in trace]), np.array([r.error for r in trace])
    return Curves(_("Each round's e and α"), {_("say α"): alpha, _("error e"): e})


def error_curves(trace: Trace, test: Dataset | None) -> Curves:
    curves = {_("training"): trace.training_error()}
    if test is not None:
        curves[_("test")] = trace.test_error(test)
    return Curves(_("The vote's error"), curves, "percent")


def bound_curves(trace: Trace) -> Curves:
    """∏Z bounds the error as weighed by the starting weights."""
    edges = 0.5 - np.array([r.error for r in trace])
    name = _("training error") if trace.start.is_equal else _("error weighted by D₁")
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
        Key("line", FIRST, _("smallest {margin}", margin=decimal(margins.min(), sign=True))),
        Key("boxes", TIE_REGION, _("wrong side")),
    ]
    title = _("Points at or below each margin")
    return Panel("margins", title, marks, across.ticks(), up.ticks(3), legend)


class SayShares:
    """Who has the say: each feature, or each of a pool's classifiers."""

    def __init__(self, trace: Trace) -> None:
        self.data, self.say = trace.data, np.array([abs(r.alpha) for r in trace])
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
        say = np.isinf(self.say[:m]) if math.isinf(self.say[m - 1]) else self.say[:m]
        shares = Counter[tuple[int, str]]()
        for owner, share in zip(self.owners, (say / (say.sum() or 1)).tolist(), strict=False):
            shares[owner] += share
        used = sorted(+shares, key=lambda owner: (-shares[owner], owner))
        top = used[:places]
        words = [f"{shorten(owner[1], 30)}: {shares[owner]:.0%}" for owner in top]
        title = _("Share of the say, by feature")
        if not self.data.has_labels:
            title = _("Share of the say, by classifier")
        if len(used) > places:
            title = _("{title} (top {n} of {total})", title=title, n=places, total=len(used))
        values = np.array([shares[owner] for owner in top])
        return ranking("features", title, words, values, [WRONG_SHARE] * len(top), places)
