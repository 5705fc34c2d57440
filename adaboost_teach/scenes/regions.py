"""Where the vote is +1 and −1 after any round, without replaying the whole run."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..core.trace import Round, Trace
from ..core.vote import Vote
from ..numerics import Floats
from .axes import Axis

MOST_CUTS_ON_AN_AXIS = 300  # with more, regions would be thinner than a pixel or two
SAMPLES_A_SIDE = 120  # of the grid on which classifiers that are not stumps are asked


class Votes:
    """The vote on fixed rows X after any round, resumed from the nearest checkpoint."""

    def __init__(self, trace: Trace, X: Floats) -> None:
        self.trace = trace
        self.X = X
        self.stride = max(5, len(trace) // 100)  # rounds from one checkpoint to the next
        self.checkpoints = {0: (np.zeros(len(X)), 0.0)}

    def after(self, m: int) -> Vote:
        start = max(k for k in list(self.checkpoints) if k <= m)
        total, strength = self.checkpoints[start]
        for r in self.trace.rounds[start:m]:
            total = total + r.alpha * r.G(self.X)
            strength += abs(r.alpha)
            if r.number % self.stride == 0:
                self.checkpoints[r.number] = (total, strength)
        return Vote(total, strength)


@dataclass(frozen=True)
class Cells:
    """A panel cut into rectangles, with a value in each."""

    xs: Floats  # the edges of the columns
    ys: Floats  # the edges of the rows
    f: Floats  # f[i, j] is the value in column i and row j
    exact: bool = True  # False if the values were sampled on a grid

    def plus(self, alpha: float, other: "Cells") -> "Cells":
        """Add α times other cells to these, on a grid with the edges of both."""
        xs = np.union1d(self.xs, other.xs)
        ys = np.union1d(self.ys, other.ys)
        f = self.on(xs, ys) + alpha * other.on(xs, ys)
        return Cells(xs, ys, f, self.exact and other.exact)

    def on(self, xs: Floats, ys: Floats) -> Floats:
        """Return the values on another grid."""
        columns = self.xs.searchsorted(xs[:-1], "right") - 1
        rows = self.ys.searchsorted(ys[:-1], "right") - 1
        return self.f[columns[:, None], rows]

    def joined(self) -> "Cells":
        """Join neighbouring columns that are equal, and rows too."""
        new_column = np.append(True, (self.f[1:] != self.f[:-1]).any(axis=1))
        new_row = np.append(True, (self.f[:, 1:] != self.f[:, :-1]).any(axis=0))
        xs = np.append(self.xs[:-1][new_column], 1)
        ys = np.append(self.ys[:-1][new_row], 1)
        return Cells(xs, ys, self.f[new_column][:, new_row], self.exact)


WHOLE = np.array([0.0, 1.0])  # the edges of a side that is not cut
NO_VOTE = Cells(WHOLE, WHOLE, np.zeros((1, 1)))


class Stairs(NamedTuple):
    """What the stumps on one feature add to the vote, between each edge and the next."""

    edges: Floats
    heights: Floats
    exact: bool


class StumpRegions:
    """A vote of stumps is a staircase in one feature plus a staircase in the other."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.axes = axes
        self.rounds = trace.rounds
        self.alpha = np.array([r.alpha for r in trace])
        stumps = list(filter(None, (r.cut for r in trace)))
        self.feature = np.array([stump.feature for stump in stumps], int)
        self.threshold = np.array([stump.threshold for stump in stumps], float)
        self.left = np.array([stump.left for stump in stumps], float)

    def own(self, r: Round) -> Cells:
        """Return what one round's stump predicts."""
        k = r.number - 1
        left = self.left[k]
        at = float(self.axes[self.feature[k]].place(self.threshold[k]))
        if not 0 < at < 1:  # The whole panel is on one side of the cut.
            return Cells(WHOLE, WHOLE, np.array([[-left if at == 0 else left]]))
        edges = np.array([0, at, 1])
        if self.feature[k] == 0:
            return Cells(edges, WHOLE, np.array([[left], [-left]]))
        return Cells(WHOLE, edges, np.array([[left, -left]]))

    def after(self, m: int) -> Cells:
        """Return the vote after round m."""
        if m and math.isinf(self.alpha[m - 1]):  # That round's stump alone decides.
            own = self.own(self.rounds[m - 1])
            return replace(own, f=own.f * self.alpha[m - 1])
        across = self._stairs(0, m)
        up = self._stairs(1, m)
        vote = Vote(across.heights[:, None] + up.heights, np.abs(self.alpha[:m]).sum())
        return Cells(across.edges, up.edges, vote.f, across.exact and up.exact)

    def threshold_at(self, j: int, edge: float) -> float:
        """Return the threshold in feature j that makes this edge between cells."""
        thresholds = self.threshold[self.feature == j]
        return float(thresholds[abs(self.axes[j].place(thresholds) - edge).argmin()])

    def _stairs(self, j: int, m: int) -> Stairs:
        """Add up the stumps that cut feature j in the first m rounds."""
        rounds = np.flatnonzero(self.feature[:m] == j)
        if not len(rounds):
            return Stairs(WHOLE, np.zeros(1), exact=True)
        places = self.axes[j].place(self.threshold[rounds])
        cuts, cut_of_round = np.unique(places, return_inverse=True)
        # A cut adds its pull on its left and takes it away on its right: a drop of twice that.
        pull = np.bincount(cut_of_round, self.alpha[rounds] * self.left[rounds])
        heights = pull.sum() - 2 * np.concatenate([[0], pull.cumsum()])
        exact = len(cuts) <= MOST_CUTS_ON_AN_AXIS
        edges = (
            np.union1d(WHOLE, cuts) if exact else np.linspace(0, 1, MOST_CUTS_ON_AN_AXIS + 1)
        )
        return Stairs(edges, heights[np.searchsorted(cuts, edges[:-1], "right")], exact)


class SampledRegions:
    """Classifiers that are not stumps are asked about the middle of each cell of a grid."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.side = SAMPLES_A_SIDE if len(axes) == 2 else 5 * SAMPLES_A_SIDE
        middles = (np.arange(self.side) + 0.5) / self.side
        features = np.meshgrid(*(axis.value_at(middles) for axis in axes), indexing="ij")
        self.votes = Votes(trace, np.column_stack([values.ravel() for values in features]))

    def own(self, r: Round) -> Cells:
        return self._cells(r.G(self.votes.X).astype(float))

    def after(self, m: int) -> Cells:
        return self._cells(self.votes.after(m).f)

    def _cells(self, values: Floats) -> Cells:
        f = values.reshape(self.side, -1)
        xs = np.linspace(0, 1, f.shape[0] + 1)
        ys = np.linspace(0, 1, f.shape[1] + 1)
        return Cells(xs, ys, f, exact=False).joined()


Regions = StumpRegions | SampledRegions


def regions_of(trace: Trace, axes: list[Axis]) -> Regions:
    """Choose how to find the regions. `axes` has an Axis for each of one or two features."""
    if all(r.cut for r in trace):
        return StumpRegions(trace, axes)
    return SampledRegions(trace, axes)
