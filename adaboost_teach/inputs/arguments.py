"""Check single arguments: a count, a choice, a stump, a share to hold out."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, TypeVar

from ..numerics.learner import TIE
from ..words.formats import count_rows
from ..words.language import _

Choice = TypeVar("Choice")


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if whole and value >= low and (high is None or value <= high):
        return int(value)
    facts = {"name": name, "value": value, "low": low, "high": high}
    if high is None:
        raise ValueError(
            _("{name} must be a whole number of at least {low}, not {value!r}.", **facts)
        )
    raise ValueError(
        _("{name} must be a whole number from {low} to {high}, not {value!r}.", **facts)
    )


def one_of(name: str, value: Any, allowed: Sequence[Choice]) -> Choice:
    if value not in allowed:
        facts = {"name": name, "value": value, "allowed": ", ".join(map(str, allowed))}
        raise ValueError(_("{name} must be one of {allowed}; not {value!r}.", **facts))
    return allowed[allowed.index(value)]


def check_round_number(m: Any, rounds: int) -> int:
    if not rounds:
        raise ValueError(_("This trace has no rounds: no classifier did better than chance."))
    return whole_number("round", m, 1, rounds)


def check_error(e: float) -> None:
    if not 0 <= e <= 1 + TIE:  # all the weights may add up to a hair over 1
        raise ValueError(_("A weighted error lies between 0 and 1, not at {e}.", e=e))


def check_stump(feature: int, threshold: float, left: int) -> None:
    whole_number(_("A stump's feature"), feature, 0)
    if left not in (-1, 1) or math.isnan(threshold):
        raise ValueError(_("A stump needs a number as threshold, and left=1 or left=-1."))


def check_split(test: float, sizes: Mapping[str, int]) -> None:
    if not 0 < test < 1:
        raise ValueError(
            _("test is the share to hold out, such as 0.3, not {test!r}.", test=test)
        )
    for name, size in sizes.items():
        if size < 2:
            raise ValueError(
                _(
                    "Class {name} has {rows}. A split needs at least two, one for each part.",
                    name=name,
                    rows=count_rows(size),
                )
            )
