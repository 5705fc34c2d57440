"""A run's first rounds again, in exact fractions, for as long as those stay short."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, islice

from . import Mask

MOST_EXACT_ROWS = 1_000
MOST_EXACT_ROUNDS = 30
LARGEST_DENOMINATOR = 10**12  # the digits of a denominator double with each round

Fractions = tuple[Fraction, ...]


@dataclass(frozen=True)
class ExactRound:
    D: Fractions
    error: Fraction
    D_next: Fractions


def exact_rounds(D: Fractions | None, mistakes: Iterable[Mask]) -> list[ExactRound]:
    """From the first weights, and the points that each round gets wrong."""
    found: list[ExactRound] = []
    if D is None:
        return found
    for wrong in islice(mistakes, MOST_EXACT_ROUNDS):
        e = sum(compress(D, wrong), Fraction(0))
        D_next = _next_weights(D, wrong, e)
        found.append(ExactRound(D, e, D_next))
        if max(weight.denominator for weight in D_next) > LARGEST_DENOMINATOR:
            break
        D = D_next
    return found


def _next_weights(D: Fractions, wrong: Mask, e: Fraction) -> Fractions:
    """No logarithm is needed: the mistakes are scaled to total ½, and so are the rest."""
    if e in (0, 1):
        return D
    divisor = {True: 2 * e, False: 2 * (1 - e)}
    return tuple(weight / divisor[is_wrong] for weight, is_wrong in zip(D, wrong, strict=True))
