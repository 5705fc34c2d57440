"""Decision stumps, and the search for the one with the least weighted error.

All thresholds between the same two neighbours give the same stump, so we try the midpoint of
each gap. The threshold −∞ lies below every value, and gives the two constant stumps of
lesson 3. Lesson 4 scores each of these stumps afresh. Here one running sum scores them all.

Take the stump "−1 on the left, +1 on the right", and put its threshold at −∞. It says +1
everywhere, so its error is the weight of class −1. Now slide the threshold to the right. Each
point that it passes is called −1 from then on. If that point's label is +1, the error grows
by its weight. If its label is −1, the error falls by its weight. So each step adds D·y:

    x             0     1     2     3
    y            −1    −1    +1    −1       with D = ¼ each
    threshold  −∞   0.5   1.5   2.5
    error       ¾     ½     ¼     ½

In NumPy, for one feature x:

    passed = np.argsort(x)[:-1]
    errors = D[y == -1].sum() + np.cumsum([0, *(D * y)[passed]])

The stump that faces the other way is wrong exactly where this one is right: it has 1 − error.
StumpSearch does just this, for all the features at once, and written for speed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.arguments import check_stump
from ..numerics import Floats, Ints
from ..numerics.learner import TIE, Cuts, Search, Tried, least
from ..words.summary import stump_text
from .dataset import Dataset

# A learner takes the data once, and returns a search: a function from D to a classifier.
Learner = Callable[[Dataset], Search]

# The search turns each weight into a whole number of units, because whole numbers add fastest.
# Divide by UNITS to read one.
UNITS = 2**61


@dataclass(frozen=True)
class Stump:
    """A classifier that asks one question: is x[feature] <= threshold?

    Args:
        feature: Which column to look at, counted from 0.
        threshold: Where to cut it.
        left: The prediction up to the threshold, −1 or +1. Above it, the opposite.
        data: The dataset whose names it prints with. `boost` fills this in.

    Example:
        >>> ab.Stump(feature=0, threshold=2.5, left=1).predict([1, 2, 3])
        array([ 1,  1, -1])
    """

    feature: int
    threshold: float
    left: int
    data: Dataset | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_stump(self.feature, self.threshold, self.left)

    def predict(self, X: ArrayLike) -> Ints:
        """−1 or +1 for each row of X. A flat list is the values of feature 0."""
        X = np.asarray(X)
        x = X if X.ndim == 1 and self.feature == 0 else X[:, self.feature]
        on_left = x <= self.threshold
        # This is np.where(on_left, left, -left), which is slower on large data.
        return on_left * (2 * self.left) - self.left

    def __str__(self) -> str:
        if self.data is None:
            return stump_text(self.feature, self.threshold, self.left)
        feature = self.data.feature(self.feature)
        return stump_text(feature, self.threshold, self.left, self.data.classes)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Jupyter shows the sentence too."""
        printer.text(str(self))


def midpoints(x: Floats) -> Floats:
    """Entry i is the threshold with i of the sorted values x on its left, or NaN if none is."""
    below = x[:-1]
    above = x[1:]
    middle = below / 2 + above / 2  # (below + above) / 2 could overflow
    # Two floats can be so close that none lies between them. Then the lower one is the cut.
    middle = np.where((below <= middle) & (middle < above), middle, below)
    middle[below == above] = np.nan  # No threshold can part equal values.
    return np.concatenate([[-np.inf], middle])


class StumpSearch:
    """Finds the best stump for any weights.

    Its arrays have a row for each feature j. Column i is the cut with i values on its left.
    """

    def __init__(
        self, data: Dataset, thresholds_of: Callable[[Floats], Floats] = midpoints
    ) -> None:
        """Sort each feature once, because the points stay put while their weights change."""
        self.data = data
        self.on_grid = thresholds_of is not midpoints  # GridStumps brings its own thresholds.
        order = np.argsort(data.X.T, axis=1)
        sorted_features = np.take_along_axis(data.X.T, order, axis=1)
        self.thresholds = np.array([thresholds_of(x) for x in sorted_features])
        self.thresholds[1:, 0] = np.nan  # Feature 0 has the constant stumps already.
        self.no_cut = np.flatnonzero(np.isnan(self.thresholds))
        # The point that is passed to reach each cut. Column 0 is a filler: −∞ passes none.
        self.passed = np.roll(order, 1, axis=1)
        self.y_in_units = data.y * float(UNITS)
        self.scratch = np.empty(order.shape, dtype=np.int64)  # A new array a round is slower.

    def _errors(self, D: Floats) -> tuple[Ints, int]:
        """Each cut's error with −1 on its left, and the total weight. Both are in units.

        The errors are written into `scratch`, so the next call overwrites them.
        """
        Dy = (D * self.y_in_units).astype(np.int64)
        total = int(np.abs(Dy).sum())  # class +1's weight, plus class −1's
        balance = int(Dy.sum())  # class +1's weight, minus class −1's
        class_minus = (total - balance) // 2

        # This is Dy[self.passed]. Nothing is clipped: that mode only spares NumPy a copy.
        steps = Dy.take(self.passed, out=self.scratch, mode="clip")
        steps[:, 0] = class_minus  # the error at −∞, where each running sum starts
        errors = steps.cumsum(axis=1, out=self.scratch)
        # A NaN threshold gets the error of −∞. That one comes first, so a NaN never wins.
        errors.ravel()[self.no_cut] = class_minus
        return errors, total

    def __call__(self, D: Floats) -> Stump:
        """The stump with the least weighted error.

        A tie goes to the lowest feature, then to the lowest threshold, then to left = −1.
        """
        errors, total = self._errors(D)
        # A large error is as good as a small one, because that stump can face the other way.
        best_of_feature = np.minimum(errors.min(axis=1), total - errors.max(axis=1))
        good_enough = best_of_feature.min() + int(TIE * UNITS)

        feature = int(np.argmax(best_of_feature <= good_enough))  # argmax finds the first True
        good_as_it_is = errors[feature] <= good_enough
        good_turned_round = errors[feature] >= total - good_enough
        cut = np.argmax(good_as_it_is | good_turned_round)
        left = -1 if good_as_it_is[cut] else 1
        return Stump(feature, float(self.thresholds[feature, cut]), left, self.data)

    # Training needs no more. These two are for the pictures and for `explain`.

    def cuts(self, D: Floats) -> Cuts:
        errors, _total = self._errors(D)
        return Cuts.of(self.thresholds, errors / UNITS, self.on_grid)

    def tried(self, D: Floats) -> Tried:
        cuts = self.cuts(D)
        errors = cuts.each_way()
        return Tried(errors, least(errors), lambda k: Stump(*cuts.stump(k), self.data), cuts)


@dataclass(frozen=True)
class ExactStumps:
    """The usual learner. It tries the two constant stumps, and every midpoint both ways round.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d(), learner=ab.ExactStumps())
        >>> print(trace.round(1).stump)
        +1 if x ≤ 2.5, else −1
    """

    def __call__(self, data: Dataset) -> StumpSearch:
        return StumpSearch(data)
