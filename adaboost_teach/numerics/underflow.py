"""After thousands of rounds, true weights fall below 1e-1000. Logarithms keep them."""

import math

import numpy as np

from . import Floats, Ints

TINY = 1e-200  # weights below this are near the end of float64's range


def from_log(logs: Floats) -> Floats:
    with np.errstate(under="ignore"):
        return np.exp(logs)


def log_of_total(logs: Floats) -> float:
    """ln Σ exp(logs), where the sum itself would not fit a float."""
    top = float(logs.max(initial=-math.inf))
    if math.isinf(top):
        return top
    return top + math.log(from_log(logs - top).sum())


def log_Z(alpha: Floats) -> Floats:
    """Z = 1/cosh α, which holds even where Z itself underflows."""
    with np.errstate(under="ignore"):
        return math.log(2) - np.logaddexp(alpha, -alpha)


class UnderflowGuard:
    """The weights are D ∝ D₁·exp(−y·f), so the vote f can bring back any that were lost.

    Lesson 5 shows why, under "The weights remember the whole vote".
    """

    def __init__(self, first_D: Floats, y: Ints) -> None:
        self.log_D = np.log(first_D)
        self.y = y

    def mend(
        self, e: float, alpha: float, Z: float, D_next: Floats, D: Floats, G: Ints, f: Floats
    ) -> tuple[float, float, float, Floats]:
        """A round's four results as they are, unless float64 could not hold them.

        D is the weights that the round began with, and f the vote before it.
        """
        ordinary = TINY < e < 0.99  # Nearer to 1, the 1 − e in α has lost its last digits.
        if ordinary and D_next.min() >= TINY:
            return e, alpha, Z, D_next
        if not np.isfinite(f).all():  # A homework sheet may go on after an infinite α.
            afresh = UnderflowGuard(D, self.y)
            return afresh.mend(e, alpha, Z, D_next, D, G, f=np.zeros(len(D)))
        if not ordinary:
            e, alpha, Z = self._from_logs(G, f)
        D_next = D if math.isinf(alpha) else self._weights(f + alpha * G)
        return e, alpha, Z, D_next

    def _from_logs(self, G: Ints, f: Floats) -> tuple[float, float, float]:
        """e, α and Z. α is infinite only with no mistakes, or with nothing but mistakes."""
        logs = self.log_D - self.y * f
        log_wrong = log_of_total(logs[G != self.y])
        log_right = log_of_total(logs[G == self.y])
        log_total = np.logaddexp(log_wrong, log_right)
        e = math.exp(log_wrong - log_total)
        alpha = (log_right - log_wrong) / 2
        Z = 2 * math.exp((log_wrong + log_right) / 2 - log_total)  # 2√(e(1 − e))
        return e, alpha, Z

    def _weights(self, f: Floats) -> Floats:
        logs = self.log_D - self.y * f
        return from_log(logs - log_of_total(logs))
