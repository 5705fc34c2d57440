"""A run's first rounds again, in exact fractions, for as long as those stay short."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, islice

from . import Mask

MOST_ROWS, MOST_ROUNDS = 1_000, 30
LONG = 10**12  # the digits of a denominator double with each round

Fractions = tuple[Fraction, ...]


@dataclass(frozen=True)
class ExactRound:
    D: Fractions
    error: Fraction
    D_next: Fractions


def exact_rounds(D: Fractions | None, mistakes: Iterable[Mask]) -> list[ExactRound]:
    """No logarithm is needed: the mistakes are scaled to total ½, and so are the rest."""
    found: list[ExactRound] = []
    if D is None:
        return found
    for wrong in islice(mistakes, MOST_ROUNDS):
        e = sum(compress(D, wrong), Fraction(0))
        scaled = (w / (2 * e if bad else 2 * (1 - e)) for w, bad in zip(D, wrong, strict=True))
        found.append(ExactRound(D, e, D if e in (0, 1) else tuple(scaled)))
        D = found[-1].D_next
        if max(w.denominator for w in D) > LONG:
            break
    return found
