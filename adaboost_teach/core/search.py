"""The fast search: sort each feature once, and then one running sum scores all its stumps."""

import math

import numpy as np

from ..numerics import Floats, Ints
from ..numerics.learner import TIE, Cuts

ONE = 2**61  # weight is counted in whole units, which add exactly and fast


class SortedColumns:
    def __init__(self, X: Floats, y: Ints, grid_steps: int | None) -> None:
        order, self.on_grid = np.argsort(X.T, axis=1), grid_steps is not None
        columns = np.take_along_axis(X.T, order, axis=1)
        self.thresholds = np.array(
            [_grid(x, grid_steps) if grid_steps else _midpoints(x) for x in columns]
        )
        self.thresholds[1:, 0] = np.nan  # one pair of constant stumps is enough
        self.no_cut = np.flatnonzero(np.isnan(self.thresholds))
        self.order = np.roll(order, 1, axis=1)  # cut i sums the rows before i
        self.units = y * float(ONE)
        self.sums = np.empty(order.shape, dtype=np.int64)

    def _score(self, D: Floats) -> tuple[Ints, int, int]:
        """Return Σ D·y on the left of each cut, and the weight of class −1 and of +1.

        With left=−1 a cut's error is minus + sum; with left=+1 it is plus − sum.
        """
        Dy, sums = (D * self.units).astype(np.int64), self.sums
        Dy.take(self.order, out=sums, mode="clip")  # "clip" writes straight into sums
        sums[:, 0] = 0
        sums.cumsum(axis=1, out=sums)
        sums.ravel()[self.no_cut] = 0  # as cut (0, 0), which comes first and so wins
        total, balance = int(np.abs(Dy).sum()), int(Dy.sum())
        return sums, (total - balance) // 2, (total + balance) // 2

    def best(self, D: Floats) -> tuple[int, float, int]:
        """The first stump within TIE of the least error, found without listing the others."""
        sums, minus, plus = self._score(D)
        least = np.minimum(minus + sums.min(axis=1), plus - sums.max(axis=1))
        good = least.min() + int(TIE * ONE)
        j = int((least <= good).argmax())
        i = int(((sums[j] <= good - minus) | (sums[j] >= plus - good)).argmax())
        return j, float(self.thresholds[j, i]), -1 if minus + sums[j, i] <= good else 1

    def cuts(self, D: Floats) -> Cuts:
        sums, minus, _plus = self._score(D)
        real = ~np.isnan(self.thresholds)
        errors = np.where(real, (minus + sums) / ONE, np.nan)
        return Cuts(self.thresholds, errors, np.flatnonzero(real), self.on_grid)


def _midpoints(x: Floats) -> Floats:
    """Entry i is the threshold with i values of the sorted x on its left, or NaN."""
    a, b = x[:-1], x[1:]
    middle = a / 2 + b / 2  # (a + b) / 2 can overflow
    middle = np.where((a <= middle) & (middle < b), middle, a)  # adjacent floats
    return np.concatenate([[-np.inf], np.where(a < b, middle, np.nan)])


def _grid(x: Floats, steps: int) -> Floats:
    """The same for min + k·((max − min)/steps), with k = −1 … steps."""
    scale = 4 if math.isinf(float(x[-1]) - float(x[0])) else 1  # exact, and no overflow
    low, high = x[0] / scale, x[-1] / scale
    with np.errstate(over="ignore"):
        tried = scale * (low + np.arange(-1, steps + 1) * ((high - low) / steps))
    on_left, first = np.unique(np.searchsorted(x, tried, "right"), return_index=True)
    thresholds = np.full(len(x) + 1, np.nan)
    thresholds[0] = -np.inf  # for a column so narrow that k = −1 is not below it
    thresholds[on_left] = tried[first]
    return thresholds[:-1]  # all on the left is the constant stump again
