"""Decision stumps, and the search for the one with the least weighted error."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from .dataset import Dataset
from .inputs import Floats, Ints, whole_number
from .text import signed
from .thresholds import grid, midpoints, threshold_text

TIE = 1e-12  # errors this close are equal: rounding must not pick the winner
ONE = 2**61  # the search counts weight in whole units, which add exactly and fast


class Classifier(Protocol):
    def predict(self, X: Floats) -> Ints:
        """Return ±1 for each row of X."""


# Given the data once, a learner returns a function from weights D to a classifier.
Learner = Callable[[Dataset], Callable[[Floats], Classifier]]


@dataclass(frozen=True)
class Stump:
    """Says `left` (±1) where x[feature] <= threshold, and the opposite elsewhere."""

    feature: int
    threshold: float
    left: int
    data: Dataset | None = field(default=None, compare=False, repr=False)  # for names

    def __post_init__(self) -> None:
        whole_number("A stump's feature", self.feature, 0)
        if self.left not in (-1, 1) or math.isnan(self.threshold):
            raise ValueError("A stump needs a number as threshold, and left=1 or left=-1.")

    def predict(self, X: Any) -> Ints:
        X = np.asarray(X)
        x = X if X.ndim == 1 and self.feature == 0 else X[:, self.feature]
        return (x <= self.threshold) * (2 * self.left) - self.left

    def __str__(self) -> str:
        data, j = self.data, self.feature
        name = data.class_name if data else signed
        left, right = name(self.left), name(-self.left)
        if math.isinf(self.threshold):
            return f"always {left if self.threshold > 0 else right}"
        if data is None:
            return f"{left} if x[{j}] ≤ {self.threshold:.15g}, else {right}"
        x, feature = data.X[:, j], data.feature_names[j]
        if data.kinds[j] == "yes/no" and 0 <= self.threshold < 1:
            return f"{right} if {feature}, else {left}"
        at = threshold_text(self.threshold, x, data.kinds[j])
        if self.threshold < x.min():
            return f"always {right} on these points ({feature} > {at})"
        if self.threshold >= x.max():
            return f"always {left} on these points ({feature} ≤ {at})"
        return f"{left} if {feature} ≤ {at}, else {right}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Search:
    """Sorts each feature once. After that, one running sum scores all its stumps.

    Cut (j, i) has the i smallest values of feature j on its left. Cut (0, 0) has
    nothing on its left, so it stands for the two constant stumps.
    """

    def __init__(self, data: Dataset, place: Callable[[Floats], Floats]) -> None:
        self.data = data
        self.order = np.argsort(data.X.T, axis=1)
        columns = np.take_along_axis(data.X.T, self.order, axis=1)
        self.thresholds = np.array([place(x) for x in columns])  # NaN: no cut here
        self.thresholds[1:, 0] = np.nan
        self.no_cut = np.flatnonzero(np.isnan(self.thresholds))
        self.order = np.roll(self.order, 1, axis=1)  # cut i sums the rows before i
        self.units = data.y * float(ONE)
        self.sums = np.empty(self.order.shape, dtype=np.int64)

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

    def __call__(self, D: Floats) -> Stump:
        """The first stump within TIE of the least error."""
        sums, minus, plus = self._score(D)
        least = np.minimum(minus + sums.min(axis=1), plus - sums.max(axis=1))
        good = least.min() + int(TIE * ONE)
        j = int((least <= good).argmax())
        i = int(((sums[j] <= good - minus) | (sums[j] >= plus - good)).argmax())
        return self.stump(j, i, -1 if minus + sums[j, i] <= good else 1)

    def stump(self, j: int, i: int, left: int) -> Stump:
        return Stump(j, float(self.thresholds[j, i]), left, self.data)

    def errors(self, D: Floats) -> Floats:
        """Each cut's weighted error with left=−1 (left=+1 has 1 minus that), or NaN."""
        sums, minus, _ = self._score(D)
        return np.where(np.isnan(self.thresholds), np.nan, (minus + sums) / ONE)

    def best(self, D: Floats) -> list[Stump]:
        """Every stump that ties for the least error, the winner first."""
        errors = self.errors(D)
        good = min(np.nanmin(errors), 1 - np.nanmax(errors)) + TIE
        return [
            self.stump(int(j), int(i), left)
            for j, i in np.argwhere((errors <= good) | (1 - errors <= good))
            for left, error in ((-1, errors[j, i]), (1, 1 - errors[j, i]))
            if error <= good
        ]


@dataclass(frozen=True)
class ExactStumps:
    """Tries the two constant stumps and every midpoint between neighbouring values."""

    def __call__(self, data: Dataset) -> Search:
        return Search(data, midpoints)


@dataclass(frozen=True)
class GridStumps:
    """Tries evenly spaced thresholds only, as Harrington's book does."""

    steps: int = 10

    def __post_init__(self) -> None:
        whole_number("steps", self.steps, 1, 1_000_000)

    def __call__(self, data: Dataset) -> Search:
        return Search(data, lambda x: grid(x, self.steps))
