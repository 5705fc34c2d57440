"""Read a student's answer, and how finely it was written. Text is never evaluated."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Rational, Real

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
from ..slips import Numeric
from .formulas import TypedNumber, read_value
from .stump_text import read_stump, read_threshold


@dataclass(frozen=True)
class Answer:
    """A number or a list of weights, as the student wrote it."""

    value: Floats  # one number, or one for each point
    places: Floats  # decimal places; infinite for a fraction, which claims to be exact

    @cached_property
    def is_decimal(self) -> bool:
        return bool(np.isfinite(self.places).any())

    @cached_property
    def is_short(self) -> bool:
        """Is it written to two places, or fewer?"""
        return self.is_decimal and bool(self.places[np.isfinite(self.places)].max() <= 2)

    @cached_property
    def _half_a_unit(self) -> Floats:
        return 0.5 * 10.0 ** -np.maximum(self.places, 2)  # 0.2 must stand for 0.20

    def ends_by(self, place: float) -> bool:
        """Is it a decimal with only zeros after this place, such as 0.001?"""
        with np.errstate(all="ignore"):
            units = self.value / place
            return self.is_decimal and bool((abs(units - np.rint(units)) < 1e-6).all())

    def distance(self, target: Numeric) -> float:
        with np.errstate(all="ignore"):
            apart = abs(self.value - target).sum()
        return float(np.nan_to_num(apart, nan=math.inf))

    def fits(self, target: Numeric, slack: Numeric = 0.0) -> Mask:
        """Where is this within `slack` of `target`, or else `target` rounded to its digits?"""
        with np.errstate(invalid="ignore"):
            allowed = np.maximum(self._half_a_unit, slack) + TIE + 1e-7 * abs(self.value)
            near = abs(self.value - target) <= allowed
        return np.where(np.isinf(self.value), self.value == target, near)

    def matches(self, target: Numeric, slack: Numeric = 0.0) -> bool:
        """Does it fit everywhere? One weight may miss, if it was set to make the sum 1."""
        misses = np.count_nonzero(~self.fits(target, slack))
        if misses == 1 and self.value.ndim and self.is_decimal:
            return math.isclose(self.value.sum(), 1)
        return bool(misses == 0)


def read_number(answer: object) -> Answer:
    value, places = _number(answer)
    return Answer(np.array(value), np.array(places))


def read_weights(answer: object, data: Dataset) -> Answer:
    listed = in_order(answer, data)
    if isinstance(answer, str) and len(listed) != len(data):  # its commas may be decimal ones
        listed = re.split(r" ?[;、] ?|,? ", plain(answer).strip("()[] "))
    weights = list(listed) if np.iterable(listed) and not isinstance(listed, dict) else []
    if len(weights) != len(data):
        raise ValueError(
            _("Give a list of {n} weights, one for each point, in order.", n=len(data))
        )
    by_point = zip(data.point_names(), weights, strict=True)
    empty = [point for point, weight in by_point if str(weight) == ""]
    if empty:
        raise ValueError(_("There is no weight for {points}.", points=named_points(empty)))
    value, places = np.array([_number(weight) for weight in weights]).T
    decimals = places[np.isfinite(places)]
    if decimals.size:  # 0.00 among other decimals is a small weight, rounded as they are
        places = np.where(value == 0, decimals.max(), places)
    return Answer(value, places)


def read_classifier(answer: object, data: Dataset) -> Classifier:
    if isinstance(data, Pool):
        return data.named(answer)
    return read_stump(answer, data) if isinstance(answer, str) else _stump(answer, data)


def _stump(answer: object, data: Dataset) -> Stump:
    if isinstance(answer, Stump):
        answer = [answer.feature, answer.threshold, answer.left]
    elif isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise ValueError(_("A stump is three numbers: (feature, threshold, left)."))
    feature = _number(answer[0]).value
    threshold = answer[1]
    left = _number(answer[2]).value
    features = data.X.shape[1]
    if feature not in range(features):
        raise ValueError(
            _("feature counts columns from 0, so it runs from 0 to {last}.", last=features - 1)
        )
    if isinstance(threshold, str):
        threshold = read_threshold(threshold, data, int(feature))
    elif not isinstance(threshold, float | np.floating):  # a float keeps every digit
        threshold = _number(threshold).value
    side = int(left) if left in (-1, 1) else 0  # Stump refuses 0, and says why
    return Stump(int(feature), float(threshold), side)


def _number(answer: object) -> TypedNumber:
    """Read one number, of any type that a student may give."""
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        kind = type(answer).__name__
        raise ValueError(_("A number belongs here, not a value of type {kind}.", kind=kind))
    if isinstance(answer, Rational):
        if abs(int(answer.numerator)) >= 10**300:
            raise ValueError(_("Cannot read a number so large."))
        return TypedNumber(float(answer), math.inf)
    text = str(answer)
    if isinstance(answer, float | np.floating):
        text = f"{float(text):.12g}"  # so that 3 * 0.071 is 0.213, and not 0.21299999999999997
    value, places = read_value(text)
    return TypedNumber(value, places if value else math.inf)  # a lone 0 is taken as exact
