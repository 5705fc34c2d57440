"""What each point says in one round: in its tip, and in its row of each step's table."""

from collections.abc import Sequence

from ..numerics import Ints, Mask
from ..story.round_values import RoundValues, Weights
from ..words.formats import decimal, number, subscript
from ..words.language import _
from .frames import Tips
from .point_table import Column, PointTable, sides_column


class PointCells:
    """Tips and tables share their text, so it is written once, and sent once."""

    def __init__(self, now: RoundValues, rows: Ints, data: PointTable) -> None:
        """The `rows` are drawn. Among them are those that the table of the `data` lists."""
        self.now = now
        self.rows = rows
        self.listed = rows.searchsorted(data.data.rows)
        self.names = now.data.point_names(rows)
        votes = [_vote_text(f) for f in now.before.f[rows].tolist()]
        self.tips = self._tips(self._written(now.D), votes)
        self.scaled_tips = self._tips(self._written(now.scaled), votes)
        self.new_tips = self._tips(self._written(now.D_next), votes)
        self.vote_tips = self._tips(self.new_tips.weight, ())

        # A pool has no labels, so it knows only each y·G and y·f.
        self.times_y = "" if now.data.has_labels else "y·"
        G = f"{self.times_y}G{subscript(now.m)}(x)"
        so_far = _("vote so far") if now.data.has_labels else _("y·f so far")
        vote = self._column(so_far, votes)
        D = self._column(_weight(now.m), self.tips.weight)
        predicted = self._sides(G, now.G > 0)
        self.new_D = self._column(_weight(now.m + 1), self.new_tips.weight)

        # The tables, named as the main pictures that they go with are.
        self.data = data
        self.start = data.plus(D, vote) if now.m > 1 else data.plus(D)
        self.chosen = data.plus(D, predicted)
        self.judged = data.plus(D, self._sides(G, now.G > 0, now.wrong))
        self.scaled = self.judged.plus(self._column(_("reweighted"), self.scaled_tips.weight))
        self.normalised = self.scaled.plus(self.new_D)
        self.unvoted = data.plus(self.new_D, vote, predicted)

    def voted(self) -> PointTable:
        now = self.now
        f = now.after.f[self.data.data.rows]
        total = Column(f"{self.times_y}f(x)", [_vote_text(each) for each in f.tolist()])
        is_plus = now.after.f >= 0 if now.data.has_labels else ~now.missed
        return self.data.plus(
            self.new_D, total, self._sides(_("the vote"), is_plus, now.missed)
        )

    def _written(self, D: Weights) -> list[str]:
        return [number(weight) for weight in D.at(self.rows)]

    def _column(self, heading: str, of_drawn: Sequence[str]) -> Column:
        return Column(heading, [of_drawn[k] for k in self.listed.tolist()])

    def _sides(self, heading: str, is_plus: Mask, wrong: Mask | None = None) -> Column:
        rows = self.rows[self.listed]
        return sides_column(heading, is_plus[rows], None if wrong is None else wrong[rows])

    def _tips(self, weights: Sequence[str], votes: Sequence[str]) -> Tips:
        """The pattern keeps its blanks, for the browser to fill."""
        data = self.now.data
        blanks = {"name": "{name}", "weight": "{weight}"}
        if data.from_file:
            pattern = _("Row {name}: weight {weight}", **blanks)
        else:
            pattern = _("Point {name}: weight {weight}", **blanks)
        if votes and data.has_labels:
            pattern = _("{point}, vote so far {vote}", point=pattern, vote="{vote}")
        elif votes:
            pattern = _("{point}, y·f so far {vote}", point=pattern, vote="{vote}")
        return Tips(pattern, self.rows, self.names, weights, votes)


def _weight(m: int) -> str:
    return _("weight D{m}", m=subscript(m))


def _vote_text(f: float) -> str:
    return decimal(f, sign=True) if f else _("0 (a tie)")
