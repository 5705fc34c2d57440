"""Decision stumps, and the learners that look for the one with the least weighted error."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs.arguments import check_stump, whole_number
from ..numerics import Floats, Ints
from ..numerics.learner import Tried, least
from ..words.summary import stump_text
from .dataset import Dataset
from .search import SortedColumns


@dataclass(frozen=True)
class Stump:
    """Predicts `left` (±1) where x[feature] <= threshold, and the opposite elsewhere."""

    feature: int
    threshold: float
    left: int
    data: Dataset | None = field(default=None, compare=False, repr=False)  # for names

    def __post_init__(self) -> None:
        check_stump(self.feature, self.threshold, self.left)

    def predict(self, X: Any) -> Ints:
        X = np.asarray(X)
        x = X if X.ndim == 1 and self.feature == 0 else X[:, self.feature]
        return (x <= self.threshold) * (2 * self.left) - self.left  # np.where, but quicker

    def __str__(self) -> str:
        if self.data is None:
            return stump_text(self.feature, self.threshold, self.left)
        feature = self.data.feature(self.feature)
        return stump_text(feature, self.threshold, self.left, self.data.classes)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class StumpSearch:
    """Tries each cut of each feature, both ways round. A tie goes to the first."""

    def __init__(self, data: Dataset, grid_steps: int | None = None) -> None:
        self.data, self.columns = data, SortedColumns(data.X, data.y, grid_steps)

    def __call__(self, D: Floats) -> Stump:
        return Stump(*self.columns.best(D), self.data)

    def tried(self, D: Floats) -> Tried:
        cuts = self.columns.cuts(D)
        errors = cuts.each_way()
        return Tried(errors, least(errors), lambda k: Stump(*cuts.stump(k), self.data), cuts)


@dataclass(frozen=True)
class ExactStumps:
    """Tries the two constant stumps and every midpoint between neighbouring values."""

    def __call__(self, data: Dataset) -> StumpSearch:
        return StumpSearch(data)


@dataclass(frozen=True)
class GridStumps:
    """Tries evenly spaced thresholds only, as Harrington's book does."""

    steps: int = 10

    def __post_init__(self) -> None:
        whole_number("steps", self.steps, 1, 1_000_000)

    def __call__(self, data: Dataset) -> StumpSearch:
        return StumpSearch(data, self.steps)
