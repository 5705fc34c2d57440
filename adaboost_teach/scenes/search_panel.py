"""Why this stump won: weighted error against threshold, for each feature."""

from dataclasses import replace

import numpy as np

from ..core.dataset import Dataset
from ..core.stumps import Stump, StumpSearch
from ..core.trace import Round, Trace
from ..numerics import Floats
from ..numerics.learner import Cuts, Tried
from ..story.steps import FEW
from ..words.formats import shorten
from ..words.language import _
from .axes import Axis, Ticks, feature_axis
from .marks import LegendEntry, Line, Mark, Panel, dots, labels, segments, staircase
from .styles import FIRST, GUIDE, MISTAKE, STUMP, WINNER, Style

SIDE_BY_SIDE, MOST_CURVES, MOST_CUTS = 3, 12, 120


def _facets(data: Dataset) -> list[Axis]:
    """A few features stand side by side. More share the width, each over its range."""
    d, facets = data.X.shape[1], []
    for j in range(d):
        k, slots = (j, d) if d <= SIDE_BY_SIDE else (0, 1)
        pad = (k + 0.14) / slots, (slots - k - 0.86) / slots
        facets.append(replace(feature_axis(data, j), pad=pad))
    return facets


class SearchView:
    def __init__(self, trace: Trace) -> None:
        self.facets, self.values = _facets(trace.data), np.sort(trace.data.X.T, axis=1)
        self.apart = len(self.facets) <= SIDE_BY_SIDE
        # A learner that lists nothing, such as a tree, is shown beside the exact stumps.
        self.stand_in = None if trace.tried(trace.start.D) else StumpSearch(trace.data)
        errors = [r.error for r in trace] or [0]
        # Long runs on large data live close to ½, so their axis need not reach 0.
        searched = not trace.chosen and not self.stand_in
        low = 0.9 * min(errors) if searched and len(trace.data) > FEW else 0
        self.up = Axis(low, 0.5 if max(errors) <= 0.5 else 1, _("weighted error"), (0.04, 0.15))
        self.ticks = self.up.ticks(6)

    def panel(self, D: Floats, tried: Tried | None, r: Round | None) -> Panel:
        cuts = self.stand_in.cuts(D) if self.stand_in else tried.cuts if tried else None
        assert cuts is not None
        errors = np.minimum(cuts.errors, 1 - cuts.errors)  # each threshold faces its better way
        errors[:, 0] = errors[0, 0]
        order = np.argsort(np.nanmin(errors, axis=1), kind="stable").tolist()
        main = r.cut.feature if r and r.cut else order[0]
        shown = [main, *(j for j in order if j != main)][:MOST_CURVES]
        marks = list[Mark]()
        for j in shown[::-1]:
            marks += self._curve(
                cuts, j, errors[j], FIRST if j == main or self.apart else GUIDE
            )
        legend = [] if self.apart else [LegendEntry("line", GUIDE, _("other features"))]
        if r:
            ties = [Stump(*cuts.stump(k)) for k in tried.tied[:50].tolist()] if tried else []
            others = [s for s in ties if s != r.cut and s.feature in shown]
            if others and r.cut in ties:
                marks.append(dots(MISTAKE, self._places(others), self.up.place(r.error), 6))
                legend.append(LegendEntry("points", MISTAKE, _("ties with it")))
            mark, key = self._winner(r)
            marks, legend = [*marks, mark], [key, *legend]
        across, dividers = self._across(main)
        title, note = _("Each stump's error"), _note(errors, len(shown))
        return Panel("search", title, marks + dividers, across, self.ticks, legend, note)

    def _winner(self, r: Round) -> tuple[Mark, LegendEntry]:
        y = self.up.place(r.error)
        if r.cut:
            return dots(WINNER, self._places([r.cut]), y, 6), LegendEntry(
                "points", WINNER, _("this stump")
            )
        return segments(STUMP, 0, y, 1, y), LegendEntry("line", STUMP, _("this classifier"))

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

    def _curve(self, cuts: Cuts, j: int, errors: Floats, style: Style) -> list[Mark]:
        drawn = np.flatnonzero(np.isfinite(errors))[1:]
        if len(drawn) > MOST_CUTS:  # keep the lowest of each stretch, and so the winner
            drawn = np.array([i[errors[i].argmin()] for i in np.array_split(drawn, MOST_CUTS)])
        axis, values, (start, end) = self.facets[j], self.values[j], self._span(j)
        y = self.up.place(errors[np.r_[0, drawn, 0]])
        if cuts.on_grid:  # a dot for each cut that the grid can make
            x = np.r_[start, axis.place(cuts.thresholds[j, drawn]), end]
            return [Line(GUIDE, x, y), dots(style, x, y, 2.5)]
        edges = np.r_[start, axis.place(np.r_[values[drawn - 1], values[-1]]), end]
        return [staircase(style, edges, y)]

    def _across(self, main: int) -> tuple[Ticks, list[Mark]]:
        """The ticks, and the names and lines that tell side-by-side features apart."""
        if not self.apart or len(self.facets) == 1:
            ticks = self.facets[main].ticks()
            title = shorten(_("threshold: {feature}", feature=ticks.title), 38)
            return replace(ticks, title=title), []
        d, at, words = len(self.facets), list[float](), list[str]()
        for ticks in (axis.ticks(3) for axis in self.facets):
            if sum(map(len, ticks.labels)) <= 24 / d:  # longer ones would collide
                at, words = [*at, *ticks.at], [*words, *ticks.labels]
        names, walls = (
            [shorten(axis.title, 33 // d) for axis in self.facets],
            np.arange(1, d) / d,
        )
        marks: list[Mark] = [
            labels(names, (np.arange(d) + 0.5) / d, 0.94),
            segments(GUIDE, walls, 0, walls, 1),
        ]
        return Ticks(np.array(at), words, _("threshold")), marks


def _note(errors: Floats, shown: int) -> str:
    if shown < len(errors):
        return _("Drawn: the best {n} of {total} features.", n=shown, total=len(errors))
    if np.isfinite(errors).sum(axis=1).max() > MOST_CUTS:
        return _("Drawn: the best of each few thresholds.")
    return ""
