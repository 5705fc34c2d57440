"""Where the vote is +1 and −1 after any round, without replaying the whole run."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..core.trace import Round, Trace
from ..core.vote import Vote
from ..numerics import Floats
from .axes import Axis

MOST_CUTS = 300  # on one axis; more would be thinner than a pixel or two
GRID = 120  # cells a side, for classifiers that are not stumps


class Votes:
    """The vote on fixed rows X after any round, resumed from the nearest checkpoint."""

    def __init__(self, trace: Trace, X: Floats) -> None:
        self.trace, self.X = trace, X
        self.stride = max(5, len(trace) // 100)
        self.checkpoints = {0: (np.zeros(len(X)), 0.0)}

    def after(self, m: int) -> Vote:
        start = max(k for k in list(self.checkpoints) if k <= m)
        total, strength = self.checkpoints[start]
        for r in self.trace.rounds[start:m]:
            total, strength = total + r.alpha * r.G(self.X), strength + abs(r.alpha)
            if r.number % self.stride == 0:
                self.checkpoints[r.number] = total, strength
        return Vote(total, strength)


@dataclass(frozen=True)
class Cells:
    """A panel cut into rectangles, with a value in each."""

    xs: Floats  # the edges across
    ys: Floats  # and up
    f: Floats
    exact: bool = True

    def plus(self, alpha: float, other: "Cells") -> "Cells":
        xs, ys = np.union1d(self.xs, other.xs), np.union1d(self.ys, other.ys)
        return Cells(
            xs, ys, self.on(xs, ys) + alpha * other.on(xs, ys), self.exact and other.exact
        )

    def on(self, xs: Floats, ys: Floats) -> Floats:
        """The values on another grid."""
        i, j = (
            self.xs.searchsorted(xs[:-1], "right") - 1,
            self.ys.searchsorted(ys[:-1], "right") - 1,
        )
        return self.f[i[:, None], j]

    def joined(self) -> "Cells":
        """With equal neighbouring columns as one, and equal rows too."""
        i = np.append(True, (self.f[1:] != self.f[:-1]).any(axis=1))
        j = np.append(True, (self.f[:, 1:] != self.f[:, :-1]).any(axis=0))
        xs, ys = np.append(self.xs[:-1][i], 1), np.append(self.ys[:-1][j], 1)
        return Cells(xs, ys, self.f[i][:, j], self.exact)


WHOLE = np.array([0.0, 1.0])
NO_VOTE = Cells(WHOLE, WHOLE, np.zeros((1, 1)))


class StumpRegions:
    """A vote of stumps is a staircase in one feature plus a staircase in the other."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.axes, self.alpha = axes, np.array([r.alpha for r in trace])
        self.rounds = trace.rounds
        cuts = (stump for r in trace if (stump := r.cut))
        self.stumps = np.array([(s.feature, s.threshold, s.left) for s in cuts]).reshape(-1, 3)

    def own(self, r: Round) -> Cells:
        """What one round's stump predicts."""
        feature, threshold, left = self.stumps[r.number - 1]
        at = float(self.axes[int(feature)].place(threshold))
        if not 0 < at < 1:
            return Cells(WHOLE, WHOLE, np.array([[left if at else -left]]))
        edges, sides = np.array([0, at, 1]), np.array([[left, -left]])
        return Cells(WHOLE, edges, sides) if feature else Cells(edges, WHOLE, sides.T)

    def after(self, m: int) -> Cells:
        if m and math.isinf(self.alpha[m - 1]):  # it alone decides
            own = self.own(self.rounds[m - 1])
            return replace(own, f=own.f * self.alpha[m - 1])
        stumps, alpha = self.stumps[:m], self.alpha[:m]
        (xs, across, exact), (ys, up, too) = (self._stairs(j, stumps, alpha) for j in (0, 1))
        return Cells(xs, ys, Vote(across[:, None] + up, np.abs(alpha).sum()).f, exact and too)

    def _stairs(self, j: int, stumps: Floats, alpha: Floats) -> tuple[Floats, Floats, bool]:
        mine = stumps[:, 0] == j
        if not mine.any():
            return WHOLE, np.zeros(1), True
        cuts, which = np.unique(self.axes[j].place(stumps[mine, 1]), return_inverse=True)
        pull = np.bincount(which, (alpha * stumps[:, 2])[mine])
        heights = pull.sum() - 2 * np.concatenate([[0], pull.cumsum()])
        exact = len(cuts) <= MOST_CUTS
        edges = np.union1d([0, 1], cuts) if exact else np.linspace(0, 1, MOST_CUTS + 1)
        return edges, heights[np.searchsorted(cuts, edges[:-1], "right")], exact


class SampledRegions:
    """Any other classifiers are asked about each cell of a grid."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.side = GRID if len(axes) == 2 else 5 * GRID
        middles = (np.arange(self.side) + 0.5) / self.side
        values = np.meshgrid(*(axis.value_at(middles) for axis in axes), indexing="ij")
        self.votes = Votes(trace, np.column_stack([v.ravel() for v in values]))

    def own(self, r: Round) -> Cells:
        return self._cells(r.G(self.votes.X).astype(float))

    def after(self, m: int) -> Cells:
        return self._cells(self.votes.after(m).f)

    def _cells(self, values: Floats) -> Cells:
        f = values.reshape(self.side, -1)
        return Cells(
            np.linspace(0, 1, len(f) + 1), np.linspace(0, 1, f.shape[1] + 1), f, False
        ).joined()


Regions = StumpRegions | SampledRegions


def regions_of(trace: Trace, axes: list[Axis]) -> Regions:
    """`axes` has an Axis for each of the one or two features."""
    return (StumpRegions if all(r.cut for r in trace) else SampledRegions)(trace, axes)
