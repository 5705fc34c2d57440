"""A round's last step: what its charts are made from. The charts are in charts.py."""

from functools import cached_property

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Ints
from ..story.round_values import RoundValues
from .history import History
from .marks import Panel
from .pool_view import PoolView
from .progress_panels import AlphaShares, Curves, bound_curves, error_curves
from .stage import PointsView
from .sum_panel import Term, terms_of


class WholeRun:
    """What charts need to know of all the rounds. Each is worked out once, when first used."""

    def __init__(self, trace: Trace, test: Dataset | None = None) -> None:
        self.trace = trace
        self.test = test

    @cached_property
    def errors(self) -> Curves:
        return error_curves(self.trace, self.test)

    @cached_property
    def bound(self) -> Curves:
        return bound_curves(self.trace)

    @cached_property
    def history(self) -> History:
        return History(self.trace)

    @cached_property
    def alpha_shares(self) -> AlphaShares:
        return AlphaShares(self.trace)

    def constants(self) -> list[object]:
        """Parts that every round shares. To list one here only saves sending it again."""
        return self.errors.constants() + self.bound.constants() + self.history.constants()


class VoteStep:
    """The vote after one round."""

    def __init__(
        self, now: RoundValues, rows: Ints, view: PointsView | PoolView, run: WholeRun
    ) -> None:
        self.now = now  # this round's values; now.trace is the trace
        self.rows = rows  # the rows of the data that are drawn
        self.view = view  # what draws the main picture
        self.run = run  # what is known of all the rounds
        # With one or two features, the rectangles in which the vote is the same.
        self.cells = view.regions.after(now.m) if view.regions else None
        self.picture = view.voted(now, rows, self.cells)  # the data under the vote

    @cached_property
    def errors(self) -> Panel:
        return self.run.errors.upto(self.now.m)

    @cached_property
    def terms(self) -> list[Term]:
        return terms_of(self.now, self.view.regions)
