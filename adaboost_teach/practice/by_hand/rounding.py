"""How far honest rounding can move each value of a round.

Three places are enough, by any habit: rounded, cut off, or kept whole in a calculator. So a
written value may be one unit of its last place out, and later values inherit that doubt.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.trace import Trace
from ...numerics import Floats, Mask
from .answers import Answer

THREE_PLACES, FOUR_PLACES = 0.001, 0.0001
TWO_PLACES = 0.005  # half a unit: a whole one would hide most slips
PENCIL_POINTS, PENCIL_ROUNDS = 25, 5  # beyond these, nobody keeps only three places


@dataclass(frozen=True)
class RoundStart:
    """Weights that the student may have begun a round with."""

    D: Floats
    drift: Floats | float = 1.0  # how many units each may be out
    astray: str = ""  # the name of these weights, if they are not the right ones
    is_exact: bool = False  # then so is a fraction that is worked from them

    @staticmethod
    def of(trace: Trace, m: int) -> "RoundStart":
        """The trace's own, which the student may have carried through rounded work."""
        return RoundStart(trace.round(m).D, drift(trace, m), is_exact=True)


def drift(trace: Trace, m: int) -> Floats:
    """Each round adds a unit of doubt to a weight, and that grows as the weight does."""
    rounds = trace.rounds[:m][-PENCIL_ROUNDS:]
    growth = [rounds[-1].D / np.maximum(r.D, THREE_PLACES) for r in rounds]
    return np.array(growth).sum(axis=0)


@dataclass(frozen=True)
class Precision:
    """How finely a student works, as far as one round's answers show."""

    unit: float  # the last place that is kept; or 0, if nothing has three places
    has_fine_weights: bool

    @staticmethod
    def of(answers: Iterable[Answer]) -> "Precision":
        fine = [answer for answer in answers if answer.is_decimal and not answer.is_short]
        if not fine:
            return Precision(0.0, False)
        has_three = any(3 in answer.places for answer in fine)
        is_padded = all(answer.ends_by(THREE_PLACES) for answer in fine)
        unit = THREE_PLACES if has_three or is_padded else FOUR_PLACES
        return Precision(unit, any(answer.value.ndim for answer in fine))


def has_total(written: Answer, value: Any, unit: float) -> bool:
    """Each weight may have drifted for many rounds, but normalising keeps their total."""
    if not written.value.ndim:
        return True
    doubt = max(1.5 * (unit + THREE_PLACES), TWO_PLACES * written.is_short)
    total = value.sum()
    return bool(abs(written.value.sum() - total) <= doubt * value.size * max(1, total))


@dataclass(frozen=True)
class Rounding:
    """The doubt in each value, for a student who keeps this `unit`."""

    unit: float
    start: RoundStart
    wrong: Mask
    e: float
    written: Collection[str]  # the values that are known to a unit, whatever came before

    def slack(self, quantity: str, value: Any) -> Any:
        """How far an answer may be from `value`."""
        if quantity == "alpha" and self.wrong.any() and abs(self.e) <= self._known("error"):
            return np.inf  # all of e's digits are rounded away
        with np.errstate(all="ignore"):
            doubt = self._D_next(value) if quantity == "D_next" else getattr(self, quantity)()
        if quantity == "Z":
            doubt *= max(1, abs(value))  # a wrong α can make the terms large
        return self._hidden + np.nan_to_num(doubt, posinf=0)

    @property
    def _share(self) -> float:
        """Many points have small weights, which need more places."""
        return 1.0 if len(self.wrong) <= PENCIL_POINTS else 1 / len(self.wrong)

    @property
    def _unit(self) -> float:
        return self.unit * self._share

    @property
    def _hidden(self) -> float:
        """Work that is not handed in, such as exp(α), may have only three places."""
        return max(self.unit, THREE_PLACES) * self._share

    @property
    def _weights(self) -> Floats:
        return np.ones(len(self.wrong)) * self.start.drift * self._unit

    @property
    def _left_over(self) -> float:
        """What cutting off takes from the weights. One of them may be given it all."""
        if self.start.is_exact:
            return float(((self.start.D + 1e-9) % self._unit).sum())
        # The student may have gone on without it, from weights that only they know.
        return len(self.wrong) * self._unit if self.start.astray else 0.0

    def _known(self, quantity: str) -> Any:
        return self._unit if quantity in self.written else getattr(self, quantity)()

    def error(self) -> float:
        return max(self._weights[self.wrong].sum(), self._left_over)

    def alpha(self) -> Any:
        return self._known("error") / np.abs(2 * self.e * (1 - self.e))

    def Z(self) -> float:
        """It is a sum, and each term is rounded."""
        left_over = self._left_over if self.start.is_exact else 0.0
        return float(self._weights.sum() + left_over + self._hidden)

    def _D_next(self, D_next: Floats) -> Any:
        Z = 2 * np.sqrt(np.abs(self.e * (1 - self.e)))
        grown = self._weights * D_next / np.maximum(self.start.D, self._unit)
        shared = self.alpha() + self._known("alpha") + self._known("Z") / Z
        return np.abs(grown) + self._hidden / Z + np.abs(D_next) * shared
