"""What AdaBoost asks of a weak learner.

Given the data once, a learner returns a search: a function from weights D to a classifier.
A search that goes through a list of candidates may also have `tried(D)`, which says what
each of them scored and which of them tied. Pictures, sentences and marking all read that.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from . import Floats, Ints

TIE = 1e-12  # errors this close are equal: rounding must not pick the winner


class Classifier(Protocol):
    def predict(self, X: Floats) -> Ints:
        """Return ±1 for each row of X."""


Learner = Callable[[Any], Callable[[Floats], Classifier]]


@dataclass(frozen=True)
class Cuts:
    """Cut (j, i) has the i smallest values of feature j on its left.

    Cut (0, 0) has nothing on its left, so it stands for the two constant stumps.
    """

    thresholds: Floats  # NaN where there is no cut
    errors: Floats  # with left=−1; left=+1 has 1 minus that
    real: Ints  # the places of those that are not NaN, counted row by row
    on_grid: bool

    def each_way(self) -> Floats:
        """Every stump's error: by feature, then by threshold, with left=−1 first."""
        errors = self.errors.ravel()[self.real]
        return np.column_stack([errors, 1 - errors]).ravel()

    def stump(self, k: int) -> tuple[int, float, int]:
        """The feature, threshold and left of the kth of those."""
        j, i = divmod(int(self.real[k // 2]), self.errors.shape[1])
        return j, float(self.thresholds[j, i]), 1 if k % 2 else -1


@dataclass(frozen=True)
class Tried:
    """Every candidate under one set of weights, in the order that breaks ties."""

    errors: Floats
    tied: Ints  # the places of the best, so the winner is first
    candidate: Callable[[int], Classifier]  # made when asked for: there may be millions
    cuts: Cuts | None = None  # if they are stumps
    negates: bool = False  # is the best the furthest from ½, and not the least?

    def best(self, most: int | None = None) -> list[Classifier]:
        return [self.candidate(k) for k in self.tied[:most].tolist()]

    def ranking(self) -> Ints:
        """The places of all the candidates, from the winner down."""
        scores = (
            np.minimum(self.errors, 1 - self.errors) if self.negates else self.errors.copy()
        )
        scores[self.tied] = -1
        return np.argsort(scores, kind="stable")


def least(scores: Floats) -> Ints:
    """The places of all that tie for the least."""
    return np.flatnonzero(scores <= scores.min() + TIE)


def what_it_tries(learner: Learner, data: Any) -> Callable[[Floats], Tried | None]:
    return getattr(learner(data), "tried", _lists_nothing)


def _lists_nothing(D: Floats) -> None:
    """As when a tree is grown."""
