"""What AdaBoost asks of a weak learner.

Given the data once, a learner returns a search: a function from weights D to a classifier.
A search that goes through a list of candidates may also have `tried(D)`, which says what
each of them scored and which of them tied. Pictures, sentences and marking all read that.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from . import Floats, Ints

TIE = 1e-12  # errors this close are equal: rounding must not pick the winner


class Classifier(Protocol):
    def predict(self, X: Floats) -> Ints:
        """Return ±1 for each row of X."""


Search = Callable[[Floats], Classifier]  # from the weights D to a classifier


@dataclass(frozen=True)
class Cuts:
    """Cut (j, i) has the i smallest values of feature j on its left.

    Cut (0, 0) has nothing on its left, so it stands for the two constant stumps.
    """

    thresholds: Floats  # NaN where there is no cut
    errors: Floats  # with left=−1; left=+1 has 1 minus that
    real: Ints  # the places of those that are not NaN, counted row by row
    on_grid: bool

    @classmethod
    def of(cls, thresholds: Floats, errors: Floats, on_grid: bool) -> Self:
        is_real = ~np.isnan(thresholds)
        errors = np.where(is_real, errors, np.nan)
        return cls(thresholds, errors, np.flatnonzero(is_real), on_grid)

    def each_way(self) -> Floats:
        """Every stump's error: by feature, then by threshold, with left=−1 first."""
        errors = self.errors.ravel()[self.real]
        return np.column_stack([errors, 1 - errors]).ravel()

    def stump(self, k: int) -> tuple[int, float, int]:
        """The feature, threshold and left of the kth stump in that order."""
        cut, is_turned = divmod(k, 2)
        feature, i = divmod(int(self.real[cut]), self.errors.shape[1])
        left = 1 if is_turned else -1
        return feature, float(self.thresholds[feature, i]), left


@dataclass(frozen=True)
class Tried:
    """Every candidate under one set of weights, in the order that breaks ties."""

    errors: Floats
    tied: Ints  # the places of the best, so the winner is first
    candidate: Callable[[int], Classifier]  # made when asked for: there may be millions
    cuts: Cuts | None = None  # if they are stumps
    negates: bool = False  # is the best the furthest from ½, and not the least?

    def best(self, most: int | None = None) -> list[Classifier]:
        """The candidates that tie for the best, with the winner first."""
        return [self.candidate(k) for k in self.tied[:most].tolist()]

    def ranking(self) -> Ints:
        """The places of all the candidates, from the winner down."""
        scores = scores_of(self.errors, self.negates)
        scores[self.tied] = -1  # Rounding must not reorder those that tie.
        return np.argsort(scores, kind="stable")


def scores_of(errors: Floats, negates: bool) -> Floats:
    """The less, the better. If a classifier may be negated, e is as good as 1 − e."""
    return np.minimum(errors, 1 - errors) if negates else errors.copy()


def least(scores: Floats) -> Ints:
    """The places of all that tie for the least."""
    return np.flatnonzero(scores <= scores.min() + TIE)
