"""Sums that come out right as they are written, for a reader with a calculator."""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from ..words.formats import Number, both_ways, decimal, is_short, relation
from ..words.language import _

PLACES = range(4, 13)  # the numbers of decimal places to try
MOST_ADDED = 6  # more weights than this are grouped, as in "3 × 1/6 + 4 × 1/14"
MOST_GROUPS = 4


def written(value: Number, places: int) -> Decimal:
    """Return the value that a reader sees when it is printed with so many places."""
    return Decimal(f"{float(value):.{places}f}")


def adds_up(terms: Sequence[Number], places: int) -> bool:
    """Is the sum of the rounded terms the rounded sum?"""
    return sum(written(term, places) for term in terms) == written(sum(terms), places)


def sum_of_weights(weights: Sequence[Number], total: Number) -> str:
    """Write what follows "e" in the error's formula, such as "= 1/14 + 1/14 = 1/7 ≈ 0.1429"."""
    result = f"{relation(total)} {both_ways(total)}"
    if len(weights) == 1:
        return result
    in_words = _("the sum of {n:,} weights", n=len(weights))
    if len(weights) <= MOST_ADDED:
        terms = list(weights)
        counts = [1] * len(weights)
    else:
        groups = Counter(weights)
        if len(groups) > MOST_GROUPS:
            return f"= {in_words} {result}"
        terms = list(groups)
        counts = list(groups.values())
    if all(map(is_short, terms)):
        return f"= {_addition(terms, counts)} {result}"
    return _sum_in_decimals(terms, counts, total) or f"= {in_words} {result}"


def _addition(terms: Sequence[object], counts: list[int]) -> str:
    if sum(counts) <= MOST_ADDED:
        return " + ".join(map(str, terms))
    return " + ".join(f"{count} × {term}" for count, term in zip(counts, terms, strict=True))


def _sum_in_decimals(terms: list[Number], counts: list[int], total: Number) -> str | None:
    """Write the sum with the fewest places at which it comes to the total, if any do."""
    for places in PLACES:
        rounded = [written(term, places) for term in terms]
        added = sum(count * term for count, term in zip(counts, rounded, strict=True))
        if 0 not in rounded and _rounds_to(float(added), float(total)):
            addition = _addition([f"{term:f}" for term in rounded], counts)
            ending = "" if places == 4 else f" ≈ {decimal(float(total))}"
            return f"≈ {addition} = {added:f}{ending}"
    return None


def _rounds_to(added: float, total: float) -> bool:
    """Does the sum round to the total, whichever way the reader rounds a final 5?"""
    return decimal(added * (1 - 1e-13)) == decimal(added * (1 + 1e-13)) == decimal(total)


def odds(e: float, alpha: float) -> str:
    """Write (1 − e) / e with enough places that ½ ln of it gives α as it is printed."""
    for places in PLACES:
        wrong = written(e, places)
        right = 1 - wrong
        if 0 < wrong < 1 and decimal(math.log(right / wrong) / 2) == decimal(alpha):
            return f"{right:f} / {wrong:f}"
    return f"{1 - e:.8g} / {e:.8g}"
