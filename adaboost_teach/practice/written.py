"""Read a student's answer, and how finely it was written. Text is never evaluated."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

import numpy as np

from ..inputs import Floats, Mask
from ..stumps import TIE, Stump

DECIMAL = r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,3})?"


@dataclass(frozen=True)
class Written:
    value: Floats  # one number, or one for each point
    places: Floats  # decimal places; infinite for a fraction, which claims to be exact

    @property
    def is_short(self) -> bool:
        """Written to two places, or fewer."""
        decimals = self.places[np.isfinite(self.places)]
        return bool(decimals.size and decimals.max() <= 2)

    def fits(self, target: Any, blur: Any = 0.0) -> Mask:
        """Where is this `target`, give or take `blur`, rounded to the digits written?"""
        slack = 0.5 * 10.0 ** -np.maximum(self.places, 2)  # 0.2 must stand for 0.20
        with np.errstate(invalid="ignore"):
            return np.isclose(self.value, target, rtol=1e-7, atol=slack + blur + TIE)

    def matches(self, target: Any, blur: Any = 0.0) -> bool:
        return bool(self.fits(target, blur).all())


def read_number(answer: Any) -> Written:
    return Written(*map(np.array, _number(answer)))


def read_weights(answer: Any, points: int) -> Written:
    if isinstance(answer, str):
        text = re.sub(r" ?/ ?", "/", _plain(answer)).strip("()[] ")
        answer = re.findall(r"[^\s,;、]+", text)
    answers = list(answer) if np.iterable(answer) and not isinstance(answer, dict) else []
    if len(answers) != points:
        raise ValueError(f"Give a list of {points} weights, one for each point, in order.")
    value, places = np.array([_number(one) for one in answers]).T
    decimals = places[np.isfinite(places)]
    if decimals.size:  # 0.00 among other decimals is a small weight, rounded as they are
        places = np.where(value == 0, decimals.max(), places)
    return Written(value, places)


def read_stump(answer: Any, features: int) -> Stump:
    if isinstance(answer, Stump):
        answer = answer.feature, answer.threshold, answer.left
    answer = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise ValueError("A stump is three numbers: (feature, threshold, left).")
    # A float threshold keeps every digit: it may lie between two very close values.
    feature, threshold, left = (
        float(v) if isinstance(v, float | np.floating) else _number(v)[0] for v in answer
    )
    if feature not in range(features):
        raise ValueError(f"feature counts columns from 0, so it runs from 0 to {features - 1}.")
    return Stump(int(feature), threshold, int(left) if left in (-1, 1) else 0)


def _plain(text: str) -> str:
    """Full-width digits, ½, − and ∞ as a keyboard would have them."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return text.replace("−", "-").replace("⁄", "/").replace("∞", "inf")


def _number(answer: Any) -> tuple[float, float]:
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        raise ValueError(f"A number belongs here, not a value of type {type(answer).__name__}.")
    if isinstance(answer, Rational) and abs(int(answer.numerator)) < 10**300:
        return float(answer), math.inf
    # Twelve digits, so that 3 * 0.071 counts as 0.213 and not 0.21299999999999997.
    text = f"{float(str(answer)):.12g}" if isinstance(answer, float | np.floating) else answer
    text = "too large" if isinstance(answer, Rational) else _plain(str(text))
    if re.fullmatch("[+-]?inf", text):
        return float(text), math.inf
    if (m := re.fullmatch(f"({DECIMAL}) ?/ ?({DECIMAL})", text)) and float(m[2]):
        return float(m[1]) / float(m[2]), math.inf
    if (m := re.fullmatch(f"({DECIMAL}) ?(%?)", text)) and math.isfinite(float(m[1])):
        value = Decimal(m[1]) / (100 if m[2] else 1)
        places = -int(Decimal(m[1]).as_tuple().exponent) + 2 * len(m[2])
        return float(value), places if value else math.inf  # 0 is no rounded weight
    raise ValueError(
        f"Cannot read {text[:30]!r}. Write a decimal with a point, or a fraction with a /."
    )
