"""Panels about the run so far: e and α, errors, the bound, margins, features used."""

import math
from functools import cache

import numpy as np

from ..dataset import Dataset
from ..inputs import Floats
from ..stumps import Stump
from ..text import decimal
from ..trace import Trace
from .marks import Axis, Panel, mark, panel, segments, shorten, staircase
from .weight_panels import ranking

MOST_ROUNDS = 300  # on one curve


class ProgressView:
    def __init__(self, trace: Trace, test: Dataset | None) -> None:
        self.names = [*trace.data.feature_names, "(constant stumps)"]
        self.across = Axis(1, len(trace), "round", (0.05, 0.05), "whole")
        self.ticks = cache(Axis.ticks)
        self.e = np.array([r.error for r in trace])
        self.alpha = np.array([r.alpha for r in trace])
        self.errors = {"training": trace.training_error()}
        if test is not None:
            self.errors["test"] = trace.test_error(test)
        self.bounds = {
            "training error": self.errors["training"],
            "∏Z": trace.bound(),
            "exp(−2Σγ²)": np.exp(-2 * np.cumsum((0.5 - self.e) ** 2)),
        }
        stumps = [r.stump for r in trace if isinstance(r.stump, Stump)]
        self.all_stumps = len(stumps) == len(trace)
        constant = len(self.names) - 1
        self.feature = [constant if math.isinf(s.threshold) else s.feature for s in stumps]

    def _curves(self, title: str, curves: dict[str, Floats], m: int, kind: str) -> Panel:
        """Drawn up to round m, on axes that fit the whole run."""
        values = np.concatenate([[0], *curves.values()])
        values = values[np.isfinite(values)]
        up = Axis(float(values.min()), float(values.max()) or 1, "", (0.05, 0.08), kind)
        rounds = np.unique(np.linspace(0, m - 1, min(m, MOST_ROUNDS)).round().astype(int))
        x, marks, legend = self.across.place(rounds + 1), [], []
        for (name, curve), style in zip(
            curves.items(), ("first", "second", "third"), strict=False
        ):
            y, dots = up.place(curve[rounds]), slice(0 if len(curve) <= 20 else -1, None)
            marks += [
                mark("line", style, x, y),
                mark("points", style, x[dots], y[dots], size=3.5),
            ]
            now = f"{curve[m - 1]:.1%}" if kind == "percent" else decimal(curve[m - 1])
            legend.append(("line", style, f"{name} {now}"))
        note = f"Drawn at {len(rounds)} of {m:,} rounds." * (len(rounds) < m)
        ticks = self.ticks(self.across), self.ticks(up, 5)
        return panel("curves", title, marks, *ticks, legend, note)

    def say(self, m: int) -> Panel:
        curves = {"say α": self.alpha, "error e": self.e}
        return self._curves("Each round's e and α", curves, m, "number")

    def error(self, m: int) -> Panel:
        return self._curves("The vote's error", self.errors, m, "percent")

    def bound(self, m: int) -> Panel:
        return self._curves("Training error and its bounds", self.bounds, m, "number")

    def margins(self, margins: Floats) -> Panel:
        across, up = (
            Axis(-1, 1, "margin", (0.03, 0.03)),
            Axis(0, 1, "", (0.03, 0.05), "percent"),
        )
        values, counts = np.unique(margins.round(3), return_counts=True)
        edges, below = (
            np.r_[0, across.place(values), 1],
            np.r_[0, counts.cumsum()] / len(margins),
        )
        marks = [
            mark("boxes", "tie region", 0, 0, x2=0.5, y2=1),
            segments("guide", 0.5, 0, 0.5, 1),
            staircase("first", edges, up.place(below)),
        ]
        legend = [
            ("line", "first", f"smallest {decimal(margins.min(), sign=True)}"),
            ("boxes", "tie region", "wrong side"),
        ]
        title = "Points at or below each margin"
        return panel("margins", title, marks, self.ticks(across), self.ticks(up, 3), legend)

    def features(self, m: int, places: int) -> Panel:
        say = np.abs(self.alpha[:m])
        say = np.isinf(say) * 1.0 if math.isinf(say[-1]) else say
        share = np.bincount(self.feature[:m], say) / (say.sum() or 1)
        used = np.argsort(-share, kind="stable")[: np.count_nonzero(share)]
        top = used[:places]
        words = [f"{shorten(self.names[j], 30)}: {share[j]:.0%}" for j in top]
        title = "Share of the say, by feature"
        title += f" (top {places} of {len(used)})" * (len(used) > places)
        return ranking("features", title, words, share[top], ["wrong share"] * len(top), places)
