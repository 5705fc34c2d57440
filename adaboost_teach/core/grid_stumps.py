"""The stump search of Harrington's book, which tries evenly spaced thresholds only."""

import math
from dataclasses import dataclass

import numpy as np

from ..inputs.arguments import whole_number
from ..numerics import Floats
from .dataset import Dataset
from .stumps import StumpSearch


@dataclass(frozen=True)
class GridStumps:
    """A learner that tries the thresholds min + k·(max − min)/steps, for k = −1 … steps.

    Args:
        steps: How many equal parts each feature's range is cut into.

    Example:
        >>> trace = ab.boost(ab.datasets.five_points_harrington(), learner=ab.GridStumps())
        >>> trace.round(1).stump.threshold
        1.3
    """

    steps: int = 10

    def __post_init__(self) -> None:
        whole_number("steps", self.steps, 1, 1_000_000)

    def __call__(self, data: Dataset) -> StumpSearch:
        return StumpSearch(data, self._thresholds)

    def _thresholds(self, x: Floats) -> Floats:
        """Entry i is the first threshold with i of the sorted values x on its left, or NaN."""
        grid = self._grid(float(x[0]), float(x[-1]))
        values_on_left = np.searchsorted(x, grid, "right")
        cuts, first = np.unique(values_on_left, return_index=True)
        thresholds = np.full(len(x) + 1, np.nan)
        thresholds[0] = -np.inf  # A feature may be so narrow that k = −1 is not below it.
        thresholds[cuts] = grid[first]
        return thresholds[:-1]  # With every value on the left, it is a constant stump again.

    def _grid(self, low: float, high: float) -> Floats:
        # Where high − low would overflow, we work with quarters, which are exact.
        scale = 4 if math.isinf(high - low) else 1
        step = (high / scale - low / scale) / self.steps
        k = np.arange(-1, self.steps + 1)
        with np.errstate(over="ignore"):
            return scale * (low / scale + k * step)
