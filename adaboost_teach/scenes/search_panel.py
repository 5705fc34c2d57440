"""Why this stump won: weighted error against threshold, for each feature."""

from dataclasses import replace

import numpy as np

from ..core.dataset import Dataset
from ..core.stumps import Stump, StumpSearch
from ..core.trace import Round, Trace
from ..numerics import Floats
from ..numerics.learner import Cuts, Tried
from ..story.steps import FEW
from ..words.formats import decimal, listing, shorten
from ..words.language import _, sentences
from .axes import Axis, Ticks, feature_axis
from .marks import LegendEntry, Line, Mark, Panel, dots, labels, segments, staircase
from .styles import FIRST, GUIDE, MISTAKE, STUMP, WINNER, Style
from .summaries import MOST_SPOKEN

MOST_SIDE_BY_SIDE = 3  # more features than this lie over one another
MOST_FEATURES = 12
MOST_THRESHOLDS = 120  # on one feature's curve
MOST_RINGED_TIES = 50


class SearchChart:
    """A curve for each feature, with the error of a stump at each of its thresholds."""

    def __init__(self, trace: Trace) -> None:
        data = trace.data
        self.side_by_side = data.X.shape[1] <= MOST_SIDE_BY_SIDE
        self.axes = [self._feature_axis(data, j) for j in range(data.X.shape[1])]
        self.sorted_values = np.sort(data.X.T, axis=1)
        # A learner that lists nothing, such as a tree, is shown beside the exact stumps.
        self.stand_in = None if trace.tried(trace.start.D) else StumpSearch(data)

        # Long runs on large data live close to ½, so their axis need not reach 0.
        errors = [r.error for r in trace] or [0]
        always_took_the_least = not trace.chosen and not self.stand_in
        low = 0.9 * min(errors) if always_took_the_least and len(data) > FEW else 0
        high = 0.5 if max(errors) <= 0.5 else 1
        self.up = Axis(low, high, _("weighted error"), (0.04, 0.15))
        self.y_ticks = self.up.ticks(6)

    def panel(self, D: Floats, tried: Tried | None, r: Round | None) -> Panel:
        """Draw the search under the weights D. `r` is the round, or None if it took nothing."""
        cuts = tried.cuts if tried else None
        if self.stand_in:
            cuts = self.stand_in.cuts(D)
        assert cuts is not None
        errors = np.minimum(cuts.errors, 1 - cuts.errors)  # each threshold faces its better way
        errors[:, 0] = errors[0, 0]  # every curve starts from the constant stump
        lowest = np.nanmin(errors, axis=1)
        best_first = np.argsort(lowest, kind="stable").tolist()
        main = r.cut.feature if r and r.cut else best_first[0]
        shown = [main, *(j for j in best_first if j != main)][:MOST_FEATURES]

        marks: list[Mark] = []
        for j in reversed(shown):  # the main feature is drawn last, on top
            style = FIRST if j == main or self.side_by_side else GUIDE
            marks += self._curve(cuts, j, errors[j], style)
        if r and tried:
            marks += self._ties(r, tried, cuts, shown)
        if r:
            marks.append(self._winner(r))
        x_ticks, dividers = self._across(main)

        legend = [
            LegendEntry("points", WINNER, _("this stump")),
            LegendEntry("line", STUMP, _("this classifier")),
        ]
        if not self.side_by_side:
            legend.append(LegendEntry("line", GUIDE, _("other features")))
        legend.append(LegendEntry("points", MISTAKE, _("ties with it")))
        title = _("Each stump's error")
        note = _note(errors, len(shown))
        summary = self._summary({j: lowest[j] for j in best_first[:MOST_SPOKEN]}, r)
        marks += dividers
        return Panel("search", title, marks, x_ticks, self.y_ticks, legend, note, summary)

    def _summary(self, lowest: dict[int, float], r: Round | None) -> str:
        """`lowest` has the least error of each of the best features."""
        each = [
            _("{error} for {name}", error=decimal(round(e, 12)), name=self.axes[j].title)
            for j, e in lowest.items()
        ]
        curves = _("Over all thresholds, the least error is {errors}.", errors=listing(each))
        if not r:
            return curves
        blanks = {"error": decimal(r.error), "rule": r.stump}
        return sentences(curves, _("This round's G is marked at {error}: {rule}.", **blanks))

    def _feature_axis(self, data: Dataset, j: int) -> Axis:
        """Give feature j its own slot of the width if features are few, or else all of it."""
        slot = j if self.side_by_side else 0
        slots = data.X.shape[1] if self.side_by_side else 1
        pad = ((slot + 0.14) / slots, (slots - slot - 0.86) / slots)
        return replace(feature_axis(data, j), pad=pad)

    def _ends(self, j: int) -> tuple[float, float]:
        """Return where feature j's curve starts and ends, a little beyond its values."""
        before, after = self.axes[j].pad
        margin = (1 - before - after) * 0.14
        return before - margin, 1 - after + margin

    def _place(self, stump: Stump) -> float:
        """Return a stump's place. A constant stump stands at an end of the curve."""
        start, end = self._ends(stump.feature)
        return float(np.clip(self.axes[stump.feature].place(stump.threshold), start, end))

    def _winner(self, r: Round) -> Mark:
        """Mark a stump with a dot. Any other classifier has no threshold, so it gets a line."""
        y = self.up.place(r.error)
        if r.cut:
            return dots(WINNER, self._place(r.cut), y, 6)
        return segments(STUMP, 0, y, 1, y)

    def _ties(self, r: Round, tried: Tried, cuts: Cuts, shown: list[int]) -> list[Mark]:
        """Ring the other stumps that are as good as this round's, if it is one of the best."""
        best = [Stump(*cuts.stump(k)) for k in tried.tied[:MOST_RINGED_TIES].tolist()]
        others = [stump for stump in best if stump != r.cut and stump.feature in shown]
        if not others or r.cut not in best:
            return []
        x = [self._place(stump) for stump in others]
        return [dots(MISTAKE, x, self.up.place(r.error), 6)]

    def _curve(self, cuts: Cuts, j: int, errors: Floats, style: Style) -> list[Mark]:
        """Draw feature j's errors. The constant stump, errors[0], stands at both ends."""
        drawn = np.flatnonzero(np.isfinite(errors))[1:]
        if len(drawn) > MOST_THRESHOLDS:  # Keep the best of each stretch, and so the winner.
            stretches = np.array_split(drawn, MOST_THRESHOLDS)
            drawn = np.array([stretch[errors[stretch].argmin()] for stretch in stretches])
        axis = self.axes[j]
        start, end = self._ends(j)
        y = self.up.place(errors[np.r_[0, drawn, 0]])
        if cuts.on_grid:  # Each cut that the grid can make gets a dot.
            x = np.r_[start, axis.place(cuts.thresholds[j, drawn]), end]
            return [Line(GUIDE, x, y), dots(style, x, y, 2.5)]
        # The error changes only where the threshold passes a point.
        values = self.sorted_values[j]
        edges = np.r_[start, axis.place(np.r_[values[drawn - 1], values[-1]]), end]
        return [staircase(style, edges, y)]

    def _across(self, main: int) -> tuple[Ticks, list[Mark]]:
        """Return the ticks, and the names and lines that tell side-by-side features apart."""
        features = len(self.axes)
        if not self.side_by_side or features == 1:
            ticks = self.axes[main].ticks()
            title = shorten(_("threshold: {feature}", feature=ticks.title), 38)
            return replace(ticks, title=title), []
        places: list[float] = []
        words: list[str] = []
        for axis in self.axes:
            ticks = axis.ticks(3)
            if sum(map(len, ticks.labels)) <= 24 / features:  # longer ones would collide
                places.extend(ticks.at)
                words.extend(ticks.labels)
        names = [shorten(axis.title, 33 // features) for axis in self.axes]
        middles = (np.arange(features) + 0.5) / features
        walls = np.arange(1, features) / features
        marks: list[Mark] = [labels(names, middles, 0.94), segments(GUIDE, walls, 0, walls, 1)]
        units = replace(self.axes[main], kind="named")  # so that the winner is at its threshold
        return Ticks(np.array(places), words, _("threshold"), units), marks


def _note(errors: Floats, shown: int) -> str:
    if shown < len(errors):
        return _("Drawn: the best {n} of {total} features.", n=shown, total=len(errors))
    if np.isfinite(errors).sum(axis=1).max() > MOST_THRESHOLDS:
        return _("Drawn: the best of each few thresholds.")
    return ""
