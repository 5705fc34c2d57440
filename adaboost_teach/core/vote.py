"""The vote f = Σ α·G, whose sign is AdaBoost's prediction (lesson 2)."""

import math
from typing import Self

import numpy as np

from ..numerics import Floats, Ints
from ..numerics.learner import TIE


def sign(f: Floats) -> Ints:
    """The vote's prediction. A tie goes to +1."""
    return 2 * (f >= 0) - 1


class Vote:
    """The vote so far, at each of some points."""

    def __init__(self, total: Floats, strength: float) -> None:
        self.total = total  # Σ α·G
        self.strength = strength  # Σ |α|
        # f is the total, but exactly 0 where only rounding keeps it from a tie.
        self.f = np.where(np.abs(total) < TIE * strength, 0.0, total)

    @classmethod
    def empty(cls, points: int) -> Self:
        return cls(np.zeros(points), 0.0)

    def plus(self, alpha: float, G: Ints) -> "Vote":
        """The vote after one more classifier has joined it."""
        return Vote(self.total + alpha * G, self.strength + abs(alpha))

    def has_a_tie(self) -> bool:
        return not self.f.all()

    def share(self) -> Floats:
        """f / Σ|α|, from −1 to +1. Times y, it is the margin of lesson 6."""
        if self.strength in (0, math.inf):  # Nobody has voted, or one classifier decides.
            return np.sign(self.f)
        return np.clip(self.f / self.strength, -1, 1)
