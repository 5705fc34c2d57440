"""Where the vote says +1 and −1 after any round, without replaying the whole run."""

import math

import numpy as np

from ..inputs import Floats, Mask
from ..stumps import Stump
from ..trace import Trace, settle_ties
from .marks import CLASSES, Axis, Mark, mark, segments
from .recent import recent

MOST_CUTS = 300  # on one axis; more would be thinner than a pixel or two
GRID = 120  # cells a side, for classifiers that are not stumps


class Votes:
    """The vote on fixed rows X after any round, resumed from the nearest checkpoint."""

    def __init__(self, trace: Trace, X: Floats) -> None:
        self.trace, self.X = trace, X
        self.say = np.cumsum([0, *(abs(r.alpha) for r in trace)])
        self.stride = max(5, len(trace) // 100)
        self.checkpoints = {0: np.zeros(len(X))}

    @recent  # a round's panels share two votes
    def after(self, m: int) -> Floats:
        start = max(k for k in list(self.checkpoints) if k <= m)
        f = self.checkpoints[start]
        for r in self.trace.rounds[start:m]:
            f = f + r.alpha * r.stump.predict(self.X)
            if r.number % self.stride == 0:
                self.checkpoints[r.number] = f
        return settle_ties(f, self.say[m])


class Regions:
    """The vote over a panel, in cells. `axes` has one Axis for each of 1 or 2 features."""

    def __init__(self, trace: Trace, axes: list[Axis]) -> None:
        self.axes, self.alpha = axes, np.array([r.alpha for r in trace])
        stumps = [r.stump for r in trace if isinstance(r.stump, Stump)]
        self.stumps = np.array([(s.feature, s.threshold, s.left) for s in stumps])
        self.all_stumps = len(stumps) == len(trace)
        if not self.all_stumps:
            self.side = GRID if len(axes) == 2 else 5 * GRID
            middles = (np.arange(self.side) + 0.5) / self.side
            values = np.meshgrid(*(axis.value_at(middles) for axis in axes), indexing="ij")
            self.grid = Votes(trace, np.column_stack([v.ravel() for v in values]))

    def on_grid(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        cells = values.reshape(self.side, -1)
        return np.linspace(0, 1, self.side + 1), np.linspace(0, 1, cells.shape[1] + 1), cells

    def after(self, m: int) -> tuple[Floats, Floats, Floats, bool]:
        """Cell edges across and up, f in each cell, and whether the edges are exact."""
        if not self.all_stumps:
            return *self.on_grid(self.grid.after(m)), False
        perfect = math.isinf(self.alpha[m - 1])
        stumps = self.stumps[m - 1 if perfect else 0 : m]
        alpha = np.sign(self.alpha[m - 1 : m]) if perfect else self.alpha[:m]
        # A vote of stumps is a staircase in one feature plus a staircase in the other.
        (xs, across, exact), (ys, up, too) = (self._stairs(j, stumps, alpha) for j in (0, 1))
        f = settle_ties(across[:, None] + up, np.abs(alpha).sum())
        return xs, ys, f * math.inf if perfect else f, exact and too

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


def _runs(cells: Mask) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each stretch of True along a row: its row, its start and its end."""
    change = np.diff(cells.astype(np.int8), axis=1, prepend=0, append=0)
    row, start = np.nonzero(change == 1)
    return row, start, np.nonzero(change == -1)[1]


def shading(xs: Floats, ys: Floats, f: Floats) -> list[Mark]:
    """Rectangles for the regions of +1, of −1 and of a tie."""
    signs = np.sign(f)
    new = np.r_[True, (signs[1:] != signs[:-1]).any(axis=1)]  # join equal columns
    xs, marks = np.r_[xs[:-1][new], 1], []
    for side, name in (*CLASSES, (0, "tie")):
        i, start, end = _runs(signs[new] == side)
        marks.append(
            mark("boxes", f"{name} region", xs[i], ys[start], x2=xs[i + 1], y2=ys[end])
        )
    return marks


def boundary(style: str, xs: Floats, ys: Floats, f: Floats) -> list[Mark]:
    """The line where the prediction changes, unless there is too much of it to read."""
    plus = f >= 0
    i, low, high = _runs(plus[1:] != plus[:-1])
    j, left, right = _runs((plus[:, 1:] != plus[:, :-1]).T)
    if len(i) + len(j) > 600:
        return []
    upright = segments(style, xs[i + 1], ys[low], xs[i + 1], ys[high])
    return [upright, segments(style, xs[left], ys[j + 1], xs[right], ys[j + 1])]
