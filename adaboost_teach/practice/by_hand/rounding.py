"""How far honest rounding can move each value of a round.

Three places are enough, by any habit: rounded, cut off, or kept whole in a calculator. So a
written value may be one unit of its last place out, and later values inherit that doubt.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from ...core.trace import Trace
from ...numerics import Floats, Mask
from ..slips import Numeric
from .answers import Answer

THREE_PLACES = 0.001
FOUR_PLACES = 0.0001
TWO_PLACES = 0.005  # half a unit: a whole one would hide most slips
# With more points or rounds than these, nobody keeps only three places.
PENCIL_POINTS = 25
PENCIL_ROUNDS = 5


@dataclass(frozen=True)
class RoundStart:
    """Weights that the student may have begun a round with."""

    D: Floats
    drift: Numeric = 1.0  # how many units each may be out
    astray: str = ""  # the name of these weights, if they are not the right ones
    is_exact: bool = False  # if so, a fraction that is worked from them must be exact too

    @staticmethod
    def of(trace: Trace, m: int) -> "RoundStart":
        """Return the trace's own weights, with the drift that rounded work may give them."""
        return RoundStart(trace.round(m).D, drift(trace, m), is_exact=True)


def drift(trace: Trace, m: int) -> Floats:
    """Return how many units each weight may be out when round m begins.

    Each round adds a unit of doubt to a weight, and that grows as the weight does.
    """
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
            return Precision(0.0, has_fine_weights=False)
        has_three = any(3 in answer.places for answer in fine)
        is_padded = all(answer.ends_by(THREE_PLACES) for answer in fine)
        unit = THREE_PLACES if has_three or is_padded else FOUR_PLACES
        return Precision(unit, has_fine_weights=any(answer.value.ndim for answer in fine))


def has_total(written: Answer, value: Numeric, unit: float) -> bool:
    """Do written weights have the total of `value`? Each may drift, but their total cannot."""
    if not written.value.ndim:
        return True
    doubt = 1.5 * (unit + THREE_PLACES)  # in each weight
    if written.is_short:
        doubt = max(doubt, TWO_PLACES)
    total = np.sum(value)
    return bool(abs(written.value.sum() - total) <= doubt * written.value.size * max(1, total))


@dataclass(frozen=True)
class Rounding:
    """The doubt in each value, for a student who keeps this `unit`."""

    unit: float
    start: RoundStart
    wrong: Mask
    e: Numeric
    known: Collection[str]  # the quantities that are known to a unit, whatever came before

    def slack(self, quantity: str, value: Numeric) -> Numeric:
        """Return how far an answer may be from `value`."""
        if (
            quantity == "alpha"
            and self.wrong.any()
            and np.abs(self.e) <= self._passed_on("error")
        ):
            return np.inf  # all of e's digits are rounded away
        with np.errstate(all="ignore"):
            doubt = self._in_weights(value) if quantity == "D_next" else self._in(quantity)
        if quantity == "Z":
            doubt *= np.fmax(1, np.abs(value))  # a wrong α can make the terms large
        return self._hidden + np.where(np.isfinite(doubt), doubt, 0)

    @property
    def _share(self) -> float:
        """What a unit shrinks by. Many points have small weights, which need more places."""
        return 1.0 if len(self.wrong) <= PENCIL_POINTS else 1 / len(self.wrong)

    @property
    def _unit(self) -> float:
        return self.unit * self._share

    @property
    def _hidden(self) -> float:
        """The doubt in work that is not handed in, such as exp(α), at only three places."""
        return max(self.unit, THREE_PLACES) * self._share

    @property
    def _in_start(self) -> Floats:
        """The doubt in each weight that the round begins with."""
        return np.full(len(self.wrong), self.start.drift * self._unit)

    @property
    def _left_over(self) -> float:
        """What cutting off takes from the weights. One of them may be given it all."""
        if self.start.is_exact:
            return float(((self.start.D + 1e-9) % self._unit).sum())
        # The student may have gone on without it, from weights that only they know.
        return len(self.wrong) * self._unit if self.start.astray else 0.0

    def _in(self, quantity: str) -> Numeric:
        """Return the doubt in e, α or Z."""
        if quantity == "error":
            return max(self._in_start[self.wrong].sum(), self._left_over)
        if quantity == "alpha":  # α's slope is 1 / (2e(1 − e))
            return self._passed_on("error") / np.abs(2 * self.e * (1 - self.e))
        left_over = self._left_over if self.start.is_exact else 0.0
        return float(self._in_start.sum() + left_over + self._hidden)  # Z adds rounded terms

    def _passed_on(self, quantity: str) -> Numeric:
        """Return the doubt that later values inherit from e, α or Z."""
        return self._unit if quantity in self.known else self._in(quantity)

    def _in_weights(self, D_next: Numeric) -> Numeric:
        """Return the doubt in each of the next weights."""
        Z = 2 * np.sqrt(np.abs(self.e * (1 - self.e)))
        grown = self._in_start * D_next / np.maximum(self.start.D, self._unit)
        in_factor = self._in("alpha") + self._passed_on("alpha") + self._passed_on("Z") / Z
        return np.abs(grown) + self._hidden / Z + np.abs(D_next) * in_factor
