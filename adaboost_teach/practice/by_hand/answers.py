"""Read a student's answer, and how finely it was written. Text is never evaluated."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

import numpy as np

from ...core.dataset import Dataset
from ...core.pool import Pool
from ...core.starting_weights import in_order
from ...core.stumps import Stump
from ...inputs.typed_numbers import plain
from ...numerics import Floats, Mask
from ...numerics.learner import TIE, Classifier
from ...words.formats import named_points
from ...words.language import _
from .formulas import read_value
from .stump_text import read_stump, read_threshold


@dataclass(frozen=True)
class Answer:
    value: Floats  # one number, or one for each point
    places: Floats  # decimal places; infinite for a fraction, which claims to be exact

    @property
    def is_decimal(self) -> bool:
        return bool(np.isfinite(self.places).any())

    @property
    def is_short(self) -> bool:
        """Written to two places, or fewer."""
        return self.is_decimal and bool(self.places[np.isfinite(self.places)].max() <= 2)

    def ends_by(self, place: float) -> bool:
        """Is it a decimal with only zeros after this place, such as 0.001?"""
        with np.errstate(all="ignore"):
            units = self.value / place
            return self.is_decimal and bool((abs(units - np.rint(units)) < 1e-6).all())

    def distance(self, target: Any) -> float:
        with np.errstate(all="ignore"):
            return float(np.nan_to_num(abs(self.value - target).sum(), nan=math.inf))

    def fits(self, target: Any, slack: Any = 0.0) -> Mask:
        """Where is this within `slack` of `target`, or else `target` rounded to its digits?"""
        rounded = 0.5 * 10.0 ** -np.maximum(self.places, 2)  # 0.2 must stand for 0.20
        with np.errstate(invalid="ignore"):
            allowed = np.maximum(rounded, slack) + TIE + 1e-7 * abs(self.value)
            near = abs(self.value - target) <= allowed
        return np.where(np.isinf(self.value), self.value == target, near)

    def matches(self, target: Any, slack: Any = 0.0) -> bool:
        """One weight may be further off, if it was set so that they sum to 1."""
        misses = (~self.fits(target, slack)).sum()
        if misses == 1 and self.value.ndim and self.is_decimal:
            return math.isclose(self.value.sum(), 1)
        return bool(misses == 0)


def read_number(answer: Any) -> Answer:
    return Answer(*map(np.array, _number(answer)))


def read_weights(answer: Any, data: Dataset) -> Answer:
    listed = in_order(answer, data)
    if isinstance(answer, str) and len(listed) != len(data):  # its commas may be decimal ones
        listed = re.split(r" ?[;、] ?|,? ", plain(answer).strip("()[] "))
    answers = list(listed) if np.iterable(listed) and not isinstance(listed, dict) else []
    if len(answers) != len(data):
        raise ValueError(
            _("Give a list of {n} weights, one for each point, in order.", n=len(data))
        )
    if empty := [
        p for p, one in zip(data.point_names(), answers, strict=True) if str(one) == ""
    ]:
        raise ValueError(_("There is no weight for {points}.", points=named_points(empty)))
    value, places = np.array([_number(one) for one in answers]).T
    decimals = places[np.isfinite(places)]
    if decimals.size:  # 0.00 among other decimals is a small weight, rounded as they are
        places = np.where(value == 0, decimals.max(), places)
    return Answer(value, places)


def read_classifier(answer: Any, data: Dataset) -> Classifier:
    if isinstance(data, Pool):
        return data.named(answer)
    return read_stump(answer, data) if isinstance(answer, str) else _stump(answer, data)


def _stump(answer: Any, data: Dataset) -> Stump:
    if isinstance(answer, Stump):
        answer = answer.feature, answer.threshold, answer.left
    answer = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise ValueError(_("A stump is three numbers: (feature, threshold, left)."))
    feature, threshold, left = _number(answer[0])[0], answer[1], _number(answer[2])[0]
    if feature not in range(features := data.X.shape[1]):
        raise ValueError(
            _("feature counts columns from 0, so it runs from 0 to {last}.", last=features - 1)
        )
    if isinstance(threshold, str):
        threshold = read_threshold(threshold, data, int(feature))
    elif not isinstance(threshold, float | np.floating):  # a float keeps every digit
        threshold = _number(threshold)[0]
    return Stump(int(feature), float(threshold), int(left) if left in (-1, 1) else 0)


def _number(answer: Any) -> tuple[float, float]:
    """Its value and its decimal places."""
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        kind = type(answer).__name__
        raise ValueError(_("A number belongs here, not a value of type {kind}.", kind=kind))
    if isinstance(answer, Rational):
        if abs(int(answer.numerator)) >= 10**300:
            raise ValueError(_("Cannot read a number so large."))
        return float(answer), math.inf
    # Twelve digits, so that 3 * 0.071 counts as 0.213 and not 0.21299999999999997.
    text = (
        f"{float(str(answer)):.12g}" if isinstance(answer, float | np.floating) else str(answer)
    )
    value, places = read_value(text)
    return value, places if value else math.inf  # 0 is no rounded weight
