"""Sums that come out right as they are written, for a reader with a calculator."""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from ..words.formats import Number, both_ways, decimal, is_short, relation
from ..words.language import _

PLACES = range(4, 13)


def written(value: Number, places: int) -> Decimal:
    return Decimal(f"{float(value):.{places}f}")


def adds_up(terms: Sequence[Number], places: int) -> bool:
    """Is the sum of the rounded terms the rounded sum?"""
    return sum(written(term, places) for term in terms) == written(sum(terms), places)


def sum_of_weights(terms: Sequence[Number], total: Number) -> str:
    """What follows "e". Decimals get more places where four would add up to something else."""
    result = f"{relation(total)} {both_ways(total)}"
    if len(terms) == 1:
        return result
    groups = [(w, 1) for w in terms] if len(terms) <= 6 else list(Counter(terms).items())

    def joined(weights: Sequence[object]) -> str:
        if len(terms) <= 6:
            return " + ".join(map(str, weights))
        return " + ".join(f"{k} × {w}" for w, (_w, k) in zip(weights, groups, strict=True))

    if len(groups) <= (6 if len(terms) <= 6 else 4):
        if all(is_short(w) for w, _k in groups):
            return f"= {joined([w for w, _k in groups])} {result}"
        for places in PLACES:
            weights = [written(w, places) for w, _k in groups]
            added = sum(k * w for w, (_w, k) in zip(weights, groups, strict=True))
            if all(weights) and _rounds_to(added, total):
                ending = "" if places == 4 else f" ≈ {decimal(float(total))}"
                return f"≈ {joined([f'{w:f}' for w in weights])} = {added:f}{ending}"
    many = _("the sum of {n:,} weights", n=len(terms))
    return f"= {many} {result}"


def _rounds_to(added: Decimal | int, total: Number) -> bool:
    """However the reader rounds a final 5."""
    return {decimal(float(added) * (1 + nudge)) for nudge in (-1e-13, 1e-13)} == {
        decimal(float(total))
    }


def odds(e: float, alpha: float) -> str:
    """(1 − e) / e, with enough places to give α's."""
    for places in PLACES:
        wrong = written(e, places)
        if 0 < wrong < 1 and decimal(math.log((1 - wrong) / wrong) / 2) == decimal(alpha):
            return f"{1 - wrong:f} / {wrong:f}"
    return f"{1 - e:.8g} / {e:.8g}"
