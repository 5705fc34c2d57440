"""Where the vote says +1 and −1 after any round, without replaying the whole run."""

import math
from dataclasses import dataclass

import numpy as np

from ..engine import Floats, Mask
from ..trace import Round, Trace, Vote
from .axes import Axis
from .marks import Mark, boxes, segments
from .styles import CLASSES, TIE_REGION, Style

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
        total, say = self.checkpoints[start]
        for r in self.trace.rounds[start:m]:
            total, say = total + r.alpha * r.G(self.X), say + abs(r.alpha)
            if r.number % self.stride == 0:
                self.checkpoints[r.number] = total, say
        return Vote(total, say)


@dataclass(frozen=True)
class Cells:
    """A panel cut into rectangles, with a value in each."""

    xs: Floats  # the edges across
    ys: Floats  # and up
    f: Floats
    exact: bool = True


class StumpRegions:
    """A vote of stumps is a staircase in one feature plus a staircase in the other."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.axes, self.alpha = axes, np.array([r.alpha for r in trace])
        cuts = (stump for r in trace if (stump := r.cut))
        self.stumps = np.array([(s.feature, s.threshold, s.left) for s in cuts]).reshape(-1, 3)

    def around(self, r: Round) -> tuple[Cells, Cells | None, Cells]:
        """The vote before a round, its classifier if that is no stump, and the vote after."""
        return self.after(r.number - 1), None, self.after(r.number)

    def after(self, m: int) -> Cells:
        perfect = m > 0 and math.isinf(self.alpha[m - 1])
        stumps = self.stumps[m - 1 if perfect else 0 : m]
        alpha = np.sign(self.alpha[m - 1 : m]) if perfect else self.alpha[:m]
        (xs, across, exact), (ys, up, too) = (self._stairs(j, stumps, alpha) for j in (0, 1))
        f = Vote(across[:, None] + up, np.abs(alpha).sum()).f
        return Cells(xs, ys, f * math.inf if perfect else f, exact and too)

    def _stairs(self, j: int, stumps: Floats, alpha: Floats) -> tuple[Floats, Floats, bool]:
        mine = stumps[:, 0] == j
        if not mine.any():
            return np.array([0.0, 1.0]), np.zeros(1), True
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

    def around(self, r: Round) -> tuple[Cells, Cells | None, Cells]:
        before, G = self.votes.after(r.number - 1), r.G(self.votes.X)
        after = before.plus(r.alpha, G)
        return self._cells(before.f), self._cells(G.astype(float)), self._cells(after.f)

    def _cells(self, values: Floats) -> Cells:
        f = values.reshape(self.side, -1)
        return Cells(np.linspace(0, 1, len(f) + 1), np.linspace(0, 1, f.shape[1] + 1), f, False)


def regions_of(trace: Trace, axes: list[Axis]) -> StumpRegions | SampledRegions:
    """`axes` has an Axis for each of the one or two features."""
    return (StumpRegions if all(r.cut for r in trace) else SampledRegions)(trace, axes)


def _runs(cells: Mask) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each stretch of True along a row: its row, its start and its end."""
    change = np.diff(cells.astype(np.int8), axis=1, prepend=0, append=0)
    row, start = np.nonzero(change == 1)
    return row, start, np.nonzero(change == -1)[1]


def shading(cells: Cells) -> list[Mark]:
    """Rectangles for the regions of +1, of −1 and of a tie."""
    signs, ys = np.sign(cells.f), cells.ys
    new = np.append(True, (signs[1:] != signs[:-1]).any(axis=1))  # join equal columns
    xs, marks = np.append(cells.xs[:-1][new], 1), list[Mark]()
    for side, style in ((1, CLASSES[1].region), (-1, CLASSES[-1].region), (0, TIE_REGION)):
        i, start, end = _runs(signs[new] == side)
        marks.append(boxes(style, (xs[i], ys[start]), (xs[i + 1], ys[end])))
    return marks


def boundary(style: Style, cells: Cells) -> list[Mark]:
    """The line where the prediction changes, unless there is too much of it to read."""
    plus, xs, ys = cells.f >= 0, cells.xs, cells.ys
    i, low, high = _runs(plus[1:] != plus[:-1])
    j, left, right = _runs((plus[:, 1:] != plus[:, :-1]).T)
    if len(i) + len(j) > 600:
        return []
    upright = segments(style, xs[i + 1], ys[low], xs[i + 1], ys[high])
    return [upright, segments(style, xs[left], ys[j + 1], xs[right], ys[j + 1])]
