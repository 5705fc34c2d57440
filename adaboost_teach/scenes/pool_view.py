"""A pool's picture is its table: classifiers against points, their errors, and the winner."""

from collections.abc import Sequence

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Floats, Ints
from ..numerics.learner import Tried
from ..story.candidates import Candidate, list_candidates
from ..story.round_values import RoundValues, Weights
from ..words.formats import numbers, subscript, told_apart, width
from ..words.language import _, sentences
from .axes import NO_TICKS, Ticks
from .marks import LegendEntry, Mark, Panel, Points, boxes, labels, segments
from .stage import MainPanels, peak_weights
from .styles import CLASSES, GUIDE, HALF, LABEL, RIGHT_SHARE, SMALL, STRONG
from .weight_panels import weight_labels

MOST_CLASSIFIERS, MOST_COLUMNS = 12, 16
CELLS = 0.8  # of the width; the errors have the rest
DISC = CLASSES[1].point


class PoolView:
    regions, tagged = None, False

    def __init__(self, trace: Trace) -> None:
        self.heaviest = peak_weights(trace).max()

    def _table(self, now: RoundValues) -> "PoolGrid":
        assert now.tried is not None
        return PoolGrid(now.data, now.tried, now.D, now, self.heaviest)

    def panels(self, now: RoundValues, rows: Ints) -> MainPanels:
        table, mistakes = self._table(now), _("Each classifier's mistakes")
        equal = np.full(len(now.data), 1 / len(now.data))
        judged = table.whole()
        normalised = table.whole(
            _weights_name(now.m + 1), table.weights(now.D_next, table.foot)
        )
        return MainPanels(
            hidden=table.panel(
                _("The mistakes, with their weights hidden"), table.discs(equal)
            ),
            start=table.panel(mistakes, table.bare),
            chosen=judged,
            unjudged=table.panel(mistakes, table.winner() + table.bare),
            judged=judged,
            scaled=table.whole(_("times"), table.factors(now)),
            normalised=normalised,
            unvoted=normalised,
        )

    def voted(self, now: RoundValues, rows: Ints, cells: object) -> Panel:
        table = self._table(now)
        verdicts = ["✗" if now.missed[i] else "✓" for i in table.columns]
        return table.whole(_("the vote"), [labels(verdicts, table.x, table.foot, STRONG)])

    def by_margin(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        return voted


def stalled_table(trace: Trace, tried: Tried) -> Panel:
    """For a run of no rounds."""
    D = Weights.first(trace)
    return PoolGrid(trace.data, tried, D, None, trace.start.D.max()).whole()


def _weights_name(m: int) -> str:
    return _("weight D{m}", m=subscript(m))


class PoolGrid:
    """From the top: the points' names, their weights, the classifiers, and a foot."""

    def __init__(
        self, pool: Dataset, tried: Tried, D: Weights, now: RoundValues | None, heaviest: float
    ) -> None:
        self.pool, self.m, self.total = pool, now.m if now else 1, len(tried.errors)
        self.rows: list[Candidate] = list_candidates(pool, tried, D, now, MOST_CLASSIFIERS)
        self.columns = np.sort(np.argsort(-D.floats, kind="stable")[:MOST_COLUMNS])
        self.x = CELLS * (np.arange(len(self.columns)) + 0.5) / len(self.columns)
        self.head, self.top, self.foot = 0.965, 0.865, 0.055
        self.height = 0.69 / len(self.rows)
        self.y = 0.8 - self.height * (np.arange(len(self.rows)) + 0.5)
        largest = min(15, 130 * self.height, 130 / len(self.columns))
        self.area = largest**2 / heaviest
        self.bare = self.discs(D.floats) + self.weights(D, self.top)

    def discs(self, weight: Floats) -> list[Mark]:
        """A disc for each mistake, so that a row's ink is its error."""
        i, j = np.nonzero(np.array([row.wrong[self.columns] for row in self.rows]))
        points = self.columns[j]
        radius = np.maximum(np.sqrt(self.area * weight[points]), 1.5)
        return [Points(DISC, self.x[j], self.y[i], radius, rows=points, glide=True)]

    def weights(self, D: Weights, y: float) -> list[Mark]:
        if len(self.columns) > 12:  # they would collide
            return []
        return weight_labels(D.at(self.columns), self.x, y, above=False)

    def winner(self) -> list[Mark]:
        y, half = self.y[[row.taken for row in self.rows]], self.height / 2
        return [boxes(RIGHT_SHARE, (0, y - half), (1, y + half))]

    def errors(self) -> list[Mark]:
        middle, errors = (1 + CELLS) / 2, numbers([row.error for row in self.rows])
        marks: list[Mark] = [labels([_("error e")], middle, self.head)]
        for row, error, y in zip(self.rows, errors, self.y, strict=True):
            marks.append(labels([error], middle, y, STRONG if row.taken else LABEL))
        y = self.y[[row.best and not row.taken for row in self.rows]]
        half = min(0.045, 0.42 * self.height)
        if any(row.taken and row.best for row in self.rows):
            marks.append(boxes(HALF, (CELLS + 0.015, y - half), (0.985, y + half)))
        return marks

    def factors(self, now: RoundValues) -> list[Mark]:
        if len(self.columns) > 8 or now.perfect:
            return []
        powers = np.where(now.wrong[self.columns], now.r.alpha, -now.r.alpha).clip(-700, 700)
        return [labels([f"{x:.3g}" for x in np.exp(powers)], self.x, self.foot, SMALL)]

    def whole(self, foot: str = "", marks: Sequence[Mark] = ()) -> Panel:
        every = [*self.winner(), *self.bare, *self.errors(), *marks]
        return self.panel(_("Each classifier's error"), every, foot)

    def panel(self, title: str, marks: list[Mark], foot: str = "") -> Panel:
        rules = segments(GUIDE, [0, 0, CELLS], [0.8, 0.11, 0], [1, 1, CELLS], [0.8, 0.11, 1])
        names = told_apart([row.name for row in self.rows], 16)[::-1]
        names.append(_weights_name(self.m) if len(self.columns) <= 12 else "")
        heights = [*self.y[::-1], self.top]
        side = Ticks(np.array([self.foot, *heights]), [foot, *names])
        if not foot:
            side = Ticks(np.array(heights), names)
        side.room = max(side.room, width(_("the vote")))  # so that the table never jumps
        legend = [
            LegendEntry("points", DISC, _("mistake")),
            LegendEntry("boxes", RIGHT_SHARE, _("taken")),
            LegendEntry("boxes", HALF, _("ties with it")),
        ]
        return Panel(
            "table", title, [rules, self._names(), *marks], NO_TICKS, side, legend, self._note()
        )

    def _names(self) -> Mark:
        names = told_apart(self.pool.point_names(), max(3, 42 // len(self.columns)))
        style = STRONG if len(self.columns) <= 6 else SMALL
        return labels([names[i] for i in self.columns], self.x, self.head, style)

    def _note(self) -> str:
        rows = _(
            "Drawn: the best {n} of {total:,} classifiers.", n=len(self.rows), total=self.total
        )
        n, total = len(self.columns), len(self.pool)
        columns = _("Drawn: the {n} heaviest of {total:,} points.", n=n, total=total)
        return sentences(
            rows if len(self.rows) < self.total else "", columns if n < total else ""
        )
