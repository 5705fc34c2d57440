"""Why this stump won: weighted error against threshold, for each feature."""

from typing import Any

import numpy as np

from ..dataset import Dataset
from ..explain import FEW
from ..inputs import Floats
from ..stumps import ExactStumps, GridStumps, Search, Stump
from ..trace import Round, Trace
from .marks import Axis, Mark, Panel, label, mark, panel, segments, shorten, staircase
from .points import feature_axis

SIDE_BY_SIDE, MOST_CURVES, MOST_CUTS = 3, 12, 120


def _facets(data: Dataset) -> list[Axis]:
    """A few features stand side by side. More share the width, each over its range."""
    d, facets = data.X.shape[1], []
    for j in range(d):
        a, (k, slots) = feature_axis(data, j), (j, d) if d <= SIDE_BY_SIDE else (0, 1)
        pad = (k + 0.14) / slots, (slots - k - 0.86) / slots
        facets.append(Axis(a.low, a.high, a.title, pad, a.kind))
    return facets


class SearchView:
    def __init__(self, trace: Trace, search: Search) -> None:
        self.search, self.facets = search, _facets(trace.data)
        self.grid = isinstance(trace.learner, GridStumps)
        self.values = np.sort(trace.data.X.T, axis=1)
        self.apart = len(self.facets) <= SIDE_BY_SIDE
        errors = [r.error for r in trace] or [0]
        # Long runs on large data live close to ½, so their axis need not reach 0.
        searched = not trace.chosen and isinstance(trace.learner, ExactStumps | GridStumps)
        low = 0.9 * min(errors) if searched and len(trace.data) > FEW else 0
        self.up = Axis(low, 0.5 if max(errors) <= 0.5 else 1, "weighted error", (0.04, 0.15))
        self.ticks = self.up.ticks(6)

    def panel(self, D: Floats, r: Round | None, ties: list[Stump]) -> Panel:
        errors = self.search.errors(D)
        errors = np.minimum(errors, 1 - errors)  # each threshold faces its better way
        errors[:, 0] = errors[0, 0]
        order = [int(j) for j in np.argsort(np.nanmin(errors, axis=1), kind="stable")]
        stump = r.stump if r and isinstance(r.stump, Stump) else None
        main = stump.feature if stump else order[0]
        shown = [main, *(j for j in order if j != main)][:MOST_CURVES]
        marks = [m for j in shown[::-1] for m in self._curve(j, errors[j], j == main)]
        legend = [] if self.apart else [("line", "guide", "other features")]
        others = [s for s in ties[:50] if s != stump and s.feature in shown]
        if stump and others and stump in ties:
            y = self.up.place(np.nanmin(errors))
            marks.append(mark("points", "mistake", self._places(others), y, size=6))
            legend.append(("points", "mistake", "ties with it"))
        if r and stump:
            y = self.up.place(r.error)
            marks.append(mark("points", "winner", self._places([stump]), y, size=6))
            legend.insert(0, ("points", "winner", "this stump"))
        elif r:
            marks.append(segments("stump", 0, y := self.up.place(r.error), 1, y))
            legend.insert(0, ("line", "stump", "this classifier"))
        note = ""
        if len(shown) < len(order):
            note = f"Drawn: the best {len(shown)} of {len(order)} features."
        elif np.isfinite(errors).sum(axis=1).max() > MOST_CUTS:
            note = "Drawn: the best of each few thresholds."
        across = self._across(main, marks)
        return panel("search", "Each stump's error", marks, across, self.ticks, legend, note)

    def _span(self, j: int) -> tuple[float, float]:
        before, after = self.facets[j].pad
        margin = (1 - before - after) * 0.14
        return before - margin, 1 - after + margin

    def _places(self, stumps: list[Stump]) -> list[float]:
        """A constant stump stands at the outer end, where nothing is on its left."""
        return [
            float(np.clip(self.facets[s.feature].place(s.threshold), *self._span(s.feature)))
            for s in stumps
        ]

    def _curve(self, j: int, errors: Floats, main: bool) -> list[Mark]:
        cuts = np.flatnonzero(np.isfinite(errors))[1:]
        if len(cuts) > MOST_CUTS:  # keep the lowest of each stretch, and so the winner
            cuts = np.array([c[errors[c].argmin()] for c in np.array_split(cuts, MOST_CUTS)])
        axis, values, (start, end) = self.facets[j], self.values[j], self._span(j)
        x = axis.place(self.search.thresholds[j, cuts])
        y = self.up.place(errors[np.r_[0, cuts, 0]])
        style = "first" if main or self.apart else "guide"
        if self.grid:  # a dot for each cut that the grid can make
            x = np.r_[start, x, end]
            return [mark("line", "guide", x, y), mark("points", style, x, y, size=2.5)]
        edges = np.r_[start, axis.place(np.r_[values[cuts - 1], values[-1]]), end]
        return [staircase(style, edges, y)]

    def _across(self, main: int, marks: list[Mark]) -> dict[str, Any]:
        if not self.apart or len(self.facets) == 1:
            ticks = self.facets[main].ticks()
            return ticks | {"title": shorten(f"threshold: {ticks['title']}", 38)}
        d, at, labels = len(self.facets), list[float](), list[str]()
        for j, axis in enumerate(self.facets):
            ticks = axis.ticks(3)
            if sum(map(len, ticks["labels"])) <= 24 / d:  # longer ones would collide
                at, labels = [*at, *ticks["at"]], labels + ticks["labels"]
            marks.append(label(shorten(axis.title, 33 // d), (j + 0.5) / d, 0.94))
        marks.append(segments("guide", np.arange(1, d) / d, 0, np.arange(1, d) / d, 1))
        return {"at": np.array(at), "labels": labels, "title": "threshold"}
