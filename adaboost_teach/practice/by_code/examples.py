"""The datasets that a student's code is tried on. The book's example alone hides most bugs."""

from dataclasses import dataclass

import numpy as np

from ... import datasets
from ...core.dataset import Dataset
from ...words.language import N_


@dataclass(frozen=True)
class Example:
    name: str
    data: Dataset
    rounds: int = 8


def _scattered(points: int, features: int, values: int, seed: int) -> Dataset:
    """Make unsorted, negative and repeated values, with labels that follow no rule.

    They are even hundredths, so a midpoint cuts alike when it is shown to two places.
    """
    rng = np.random.RandomState(seed)  # its numbers are the same in every NumPy
    columns = []
    for _j in range(features):
        allowed = rng.randint(-450, 450, values) / 50
        columns.append(rng.choice(allowed, points))
    return Dataset(np.transpose(columns), rng.choice([-1, 1], points))


def _uneven() -> Dataset:
    x1 = [0.08, -20, 0.02, 0.1, 70, 0.04, 0.06, -1]
    x2 = [-3, 5, 900, -2, 4, -1, 6, 2]
    return Dataset(np.column_stack([x1, x2]), [1, -1, -1, 1, -1, -1, 1, 1])


def _one_stray() -> Dataset:
    x = np.append(np.arange(199) % 8, 9)
    return Dataset(x, np.where((x < 4) | (x == 9), 1, -1))


# The smallest come first, so that a fault is shown on points that one can check by hand.
EXAMPLES = [
    Example("textbook_1d", datasets.textbook_1d()),
    Example("five_points_harrington", datasets.five_points_harrington()),  # a constant stump
    Example("job_applicants", datasets.job_applicants()),  # the vote's mistakes differ
    Example("job_applicants", datasets.job_applicants(), 2),  # is `rounds` obeyed?
    Example("schapire_toy", datasets.schapire_toy()),
    Example(N_("unevenly spaced points"), _uneven()),  # thresholds off any grid
    Example(N_("shuffled points"), _scattered(12, 2, 9, seed=5)),
    Example(N_("five features"), _scattered(37, 5, 16, seed=10728), 10),  # errors within 1e-4
    Example(N_("labels that take turns"), Dataset(range(50), [1, -1] * 25), 3),  # e = 0.48
    Example(N_("one stray among 200"), _one_stray(), 3),  # e = 0.005
]
