"""A pool's picture is its table: classifiers against points, their errors, and the winner."""

from collections.abc import Sequence

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Floats, Ints, Mask
from ..numerics.learner import Tried
from ..story.candidates import list_candidates
from ..story.naming import which_points
from ..story.round_values import RoundValues, Weights
from ..words.formats import listing, numbers, subscript, told_apart, width
from ..words.language import _, sentences
from .axes import Ticks, columns_axis, no_ticks, rows_axis
from .marks import LegendEntry, Mark, Panel, Points, boxes, labels, segments
from .points import LEAST_RADIUS
from .regions import Cells
from .stage import MainPanels, peak_weights
from .styles import CLASSES, GUIDE, HALF, LABEL, RIGHT_SHARE, SMALL, STRONG
from .weight_panels import MOST_NUMBERED, weight_labels

MOST_CLASSIFIERS = 12  # each has a row
MOST_POOL_POINTS = 16  # each has a column
DISC = CLASSES[1].point

# Places in the table. From the top, it has names, weights, the classifiers and a foot.
NAMES_Y = 0.965
WEIGHTS_Y = 0.865
BODY_TOP = 0.8
BODY_HEIGHT = 0.69
BODY_BOTTOM = BODY_TOP - BODY_HEIGHT
FOOT_Y = 0.055
ERRORS_LEFT = 0.8  # the points' columns end here, and the errors' column begins


class PoolView:
    """Makes a pool's main picture, as a PointsView does for labelled points."""

    regions = None
    tagged = False

    def __init__(self, trace: Trace) -> None:
        self.peak_weight = peak_weights(trace).max()

    def panels(self, now: RoundValues, rows: Ints) -> MainPanels:
        table = self._table(now)
        equal = np.full(len(now.data), 1 / len(now.data))
        hidden = _("The mistakes, with their weights hidden")
        mistakes = _("Each classifier's mistakes")
        judged = table.with_errors()
        new_weights = table.weights(now.D_next, FOOT_Y)
        normalised = table.with_errors(_weights_name(now.m + 1), new_weights)
        unjudged = [table.winner(), *table.weighted_mistakes]
        return MainPanels(
            hidden=table.panel(hidden, table.discs(equal)),
            start=table.panel(mistakes, table.weighted_mistakes),
            chosen=judged,
            unjudged=table.panel(mistakes, unjudged, table.taken()),
            judged=judged,
            scaled=table.with_errors(_("times"), table.factors(now)),
            normalised=normalised,
            unvoted=normalised,
        )

    def voted(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Panel:
        table = self._table(now)
        verdicts = ["✗" if now.missed[i] else "✓" for i in table.points]
        foot = [labels(verdicts, table.x, FOOT_Y, STRONG)]
        return table.with_errors(
            _("the vote"), foot, _in_words(_("The vote so far"), now.data, now.missed)
        )

    def beside_margins(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        return voted

    def _table(self, now: RoundValues) -> "PoolTable":
        assert now.tried is not None
        return PoolTable(now.data, now.tried, now.D, now, self.peak_weight)


def table_of_no_rounds(trace: Trace, tried: Tried) -> Panel:
    """Draw the table of a pool in which no classifier did better than chance."""
    D = Weights.first(trace)
    return PoolTable(trace.data, tried, D, None, trace.start.D.max()).with_errors()


def _weights_name(m: int) -> str:
    return _("weight D{m}", m=subscript(m))


def _in_words(name: str, pool: Dataset, wrong: Mask) -> str:
    if not wrong.any():
        return _("{name} is never wrong.", name=name)
    return _("{name} is wrong on {points}.", name=name, points=which_points(pool, wrong))


class PoolTable:
    """One round's table, with a row for each classifier and a column for each point."""

    def __init__(
        self,
        pool: Dataset,
        tried: Tried,
        D: Weights,
        now: RoundValues | None,
        peak_weight: float,
    ) -> None:
        self.pool = pool
        self.m = now.m if now else 1
        self.total_classifiers = len(tried.errors)

        self.rows = list_candidates(pool, tried, D, now, MOST_CLASSIFIERS)
        self.row_height = BODY_HEIGHT / len(self.rows)
        self.y = BODY_TOP - self.row_height * (np.arange(len(self.rows)) + 0.5)

        heaviest = np.argsort(-D.floats, kind="stable")[:MOST_POOL_POINTS]
        self.points = np.sort(heaviest)
        self.x = ERRORS_LEFT * (np.arange(len(self.points)) + 0.5) / len(self.points)

        largest_radius = min(15, 130 * self.row_height, 130 / len(self.points))
        self.area = largest_radius**2 / peak_weight
        self.weighted_mistakes = self.discs(D.floats) + self.weights(D, WEIGHTS_Y)
        self.summary = sentences(*(_in_words(row.name, pool, row.wrong) for row in self.rows))

    def discs(self, weight: Floats) -> list[Mark]:
        """Draw a disc for each mistake. Its area is its weight, so a row's ink is its error."""
        wrong = np.array([row.wrong[self.points] for row in self.rows])
        i, j = np.nonzero(wrong)
        points = self.points[j]
        radius = np.maximum(np.sqrt(self.area * weight[points]), LEAST_RADIUS)
        return [Points(DISC, self.x[j], self.y[i], radius, rows=points, glide=True)]

    def weights(self, D: Weights, y: float) -> list[Mark]:
        """Write each point's weight at this height, unless the numbers would collide."""
        if len(self.points) > MOST_NUMBERED:
            return []
        return weight_labels(D.at(self.points), self.x, y, above=False)

    def winner(self) -> Mark:
        """Shade the row of the classifier that was taken."""
        y = self.y[[row.taken for row in self.rows]]
        half = self.row_height / 2
        return boxes(RIGHT_SHARE, (0, y - half), (1, y + half))

    def taken(self) -> str:
        """Say what `winner` shows."""
        names = [row.name for row in self.rows if row.taken]
        return _("The row of {name} is shaded, as taken.", name=names[0]) if names else ""

    def errors(self) -> list[Mark]:
        """Write the column of errors, and draw a box round any that ties with the winner."""
        x = (1 + ERRORS_LEFT) / 2
        errors = numbers([row.error for row in self.rows])
        marks: list[Mark] = [labels([_("error e")], x, NAMES_Y)]
        for row, error, y in zip(self.rows, errors, self.y, strict=True):
            marks.append(labels([error], x, y, STRONG if row.taken else LABEL))
        if any(row.taken and row.best for row in self.rows):
            tied_y = self.y[[row.best and not row.taken for row in self.rows]]
            half = min(0.045, 0.42 * self.row_height)
            corner = (ERRORS_LEFT + 0.015, tied_y - half)
            marks.append(boxes(HALF, corner, (0.985, tied_y + half)))
        return marks

    def factors(self, now: RoundValues) -> list[Mark]:
        """Write what each weight is multiplied by, if there is room."""
        if len(self.points) > 8 or now.perfect:
            return []
        powers = np.where(now.wrong[self.points], now.r.alpha, -now.r.alpha)
        factors = np.exp(powers.clip(-700, 700))  # a larger power would overflow
        return [labels([f"{factor:.3g}" for factor in factors], self.x, FOOT_Y, SMALL)]

    def with_errors(
        self, foot_name: str = "", foot: Sequence[Mark] = (), said: str = ""
    ) -> Panel:
        """Draw the whole table, with these marks in its foot. `said` is the foot in words."""
        marks = [self.winner(), *self.weighted_mistakes, *self.errors(), *foot]
        errors = numbers([row.error for row in self.rows])
        each = [
            _("{error} for {name}", error=error, name=row.name)
            for row, error in zip(self.rows, errors, strict=True)
        ]
        column = _("The error is {errors}.", errors=listing(each, MOST_CLASSIFIERS))
        said = sentences(said, column, self.taken())
        return self.panel(_("Each classifier's error"), marks, said, foot_name)

    def panel(
        self, title: str, marks: list[Mark], said: str = "", foot_name: str = ""
    ) -> Panel:
        """Put the table's rules and names around these marks, which `said` puts in words."""
        rules = segments(  # Two run across, and one runs up.
            GUIDE,
            x=[0, 0, ERRORS_LEFT],
            y=[BODY_TOP, BODY_BOTTOM, 0],
            x2=[1, 1, ERRORS_LEFT],
            y2=[BODY_TOP, BODY_BOTTOM, 1],
        )
        legend = [
            LegendEntry("points", DISC, _("mistake")),
            LegendEntry("boxes", RIGHT_SHARE, _("taken")),
            LegendEntry("boxes", HALF, _("ties with it")),
        ]
        marks = [rules, self._point_names(), *marks]
        row_names = self._row_names(foot_name)
        columns = no_ticks(columns_axis(len(self.points), pad=(0, 1 - ERRORS_LEFT)))
        summary = sentences(said, self.summary)
        return Panel("table", title, marks, columns, row_names, legend, self._note(), summary)

    def _row_names(self, foot_name: str) -> Ticks:
        """Name the rows, from the bottom up."""
        heights = [*self.y[::-1], WEIGHTS_Y]
        names = told_apart([row.name for row in self.rows], 16)[::-1]
        names.append(_weights_name(self.m) if len(self.points) <= MOST_NUMBERED else "")
        if foot_name:
            heights.insert(0, FOOT_Y)
            names.insert(0, foot_name)
        axis = rows_axis(len(self.rows), pad=(BODY_BOTTOM, 1 - BODY_TOP))
        ticks = Ticks(np.array(heights), names, axis=axis)
        ticks.room = max(ticks.room, width(_("the vote")))  # so that the table never jumps
        return ticks

    def _point_names(self) -> Mark:
        names = told_apart(self.pool.point_names(), max(3, 42 // len(self.points)))
        style = STRONG if len(self.points) <= 6 else SMALL
        y = np.full(len(self.points), NAMES_Y)
        if len(self.points) > MOST_NUMBERED:  # No weights are written, and names need the room.
            y[1::2] = WEIGHTS_Y
        return labels([names[i] for i in self.points], self.x, y, style)

    def _note(self) -> str:
        notes = []
        if len(self.rows) < self.total_classifiers:
            counts = {"n": len(self.rows), "total": self.total_classifiers}
            notes.append(_("Drawn: the best {n} of {total:,} classifiers.", **counts))
        if len(self.points) < len(self.pool):
            counts = {"n": len(self.points), "total": len(self.pool)}
            notes.append(_("Drawn: the {n} heaviest of {total:,} points.", **counts))
        return sentences(*notes)
