"""The weights that a run starts from: equal, or as an exam question gives them."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.per_point import same_rows
from ..inputs.typed_numbers import plain, read_typed, split_numbers
from ..numerics import Floats
from ..numerics.exact import MOST_EXACT_ROWS, Fractions
from ..numerics.underflow import TINY
from ..words.formats import SHORT, listing
from ..words.language import _, ngettext, sentences
from .dataset import Dataset

Weight = float | Fraction | str  # such as 0.125, Fraction(1, 8), "1/8" or "12.5%"
GivenWeights = Sequence[Weight] | Mapping[str, Weight] | ArrayLike  # by name, for a pool


@dataclass(frozen=True, eq=False)
class Start:
    D: Floats
    exact: Fractions | None  # None for large data

    @property
    def is_equal(self) -> bool:
        return bool(self.D.min() == self.D.max())


def starting_weights(given: GivenWeights | None, data: Dataset, X: object) -> Start:
    """Positive numbers or text, scaled to sum to 1. X is as the user gave it."""
    n = len(data)
    if given is None:
        return _equal_weights(n)
    same_rows(X=X, D=given)
    listed = _one_each(given, data)
    named = zip(listed, data.point_names(), strict=True)
    weights = [_positive(weight, name) for weight, name in named]
    D = np.array(weights, dtype=float)
    _check_scale(listed, D)
    if n > MOST_EXACT_ROWS:
        D /= D.max()  # so that the sum cannot overflow
        return Start(D / D.sum(), None)
    meant = [_as_meant(weight) for weight in weights]
    total = sum(meant)
    exact = tuple(weight / total for weight in meant)
    return Start(np.array(exact, dtype=float), exact)


def _equal_weights(n: int) -> Start:
    exact = (Fraction(1, n),) * n if n <= MOST_EXACT_ROWS else None
    return Start(np.full(n, 1 / n), exact)


def _check_scale(given: list[Any], D: Floats) -> None:
    in_percent = [isinstance(weight, str) and "%" in plain(weight) for weight in given]
    if D.max() >= 1 and any(in_percent) and not all(in_percent):
        raise ValueError(
            _("D mixes percentages with larger numbers. Give each its %, or none.")
        )
    if D.min() <= TINY * D.max():
        raise ValueError(_("D's largest weight is over 1e200 times its smallest."))


def in_order(given: Any, data: Dataset) -> Any:
    """Weights as a list, if they are one text, or go by the names of a pool's points."""
    if not data.has_labels and hasattr(given, "iloc") and given.index.dtype.kind != "i":
        given = given.to_dict()
    if not data.has_labels and isinstance(given, Mapping):
        named = {str(name): weight for name, weight in given.items()}
        names = data.point_names()
        if odd := sorted(named.keys() ^ set(names)):
            message = _("Name each point and no other. Check {names}.", names=listing(odd))
            raise ValueError(message)
        return [named[name] for name in names]
    return split_numbers(given) if isinstance(given, str) else given


def _one_each(given: Any, data: Dataset) -> list[Any]:
    given = in_order(given, data)
    if not np.iterable(given) or isinstance(given, Mapping | Set):
        raise ValueError(_("D is a list with a weight for each point, such as [1, 1, 2]."))
    weights = list(np.asarray(given).ravel() if hasattr(given, "shape") else given)
    if len(weights) != len(data):
        raise ValueError(
            ngettext(
                "D has {n:,} weight, and needs one for each of the {points:,} points.",
                "D has {n:,} weights, and needs one for each of the {points:,} points.",
                len(weights),
                points=len(data),
            )
        )
    return weights


def _positive(weight: Any, point: str) -> Any:
    value: Any = weight
    if isinstance(weight, str):
        try:
            value = read_typed(weight)[0]
        except ValueError as unreadable:
            where = _("Check D's weight for point {point}.", point=point)
            raise ValueError(sentences(where, str(unreadable))) from None
    if isinstance(value, bool) or not isinstance(value, Real | Decimal) or not _fits(value):
        raise ValueError(
            _(
                "D has {weight} for point {point}. Each weight must be a number above 0; "
                "to leave a point out, remove it.",
                weight=weight,
                point=point,
            )
        )
    return value


def _fits(value: Any) -> bool:
    """Is it above 0, and still so as a finite float?"""
    try:
        return 0 < float(value) < math.inf
    except OverflowError:
        return False


def _as_meant(value: Any) -> Fraction:
    """0.15 is 3/20, and the float that 1/3 gives is a third."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    written = Fraction(str(value))
    simple = written.limit_denominator(SHORT)
    return simple if abs(simple - written) <= written / 10**14 else written
