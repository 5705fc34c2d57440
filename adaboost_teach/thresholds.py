"""Where a stump may cut a sorted column x, and how a threshold is written.

Entry i of a result is the threshold with i values on its left, or NaN if there is none.
"""

import math

import numpy as np

from .dataset import Kind
from .inputs import Floats


def midpoints(x: Floats) -> Floats:
    a, b = x[:-1], x[1:]
    middle = a / 2 + b / 2  # (a + b) / 2 can overflow
    middle = np.where((a <= middle) & (middle < b), middle, a)  # adjacent floats
    return np.concatenate([[-np.inf], np.where(a < b, middle, np.nan)])


def grid(x: Floats, steps: int) -> Floats:
    """min + k·((max − min)/steps), for k = −1 … steps."""
    scale = 4 if math.isinf(float(x[-1]) - float(x[0])) else 1  # exact, and no overflow
    low, high = x[0] / scale, x[-1] / scale
    with np.errstate(over="ignore"):
        tried = scale * (low + np.arange(-1, steps + 1) * ((high - low) / steps))
    on_left, first = np.unique(np.searchsorted(x, tried, "right"), return_index=True)
    thresholds = np.full(len(x) + 1, np.nan)
    thresholds[0] = -np.inf  # for a column so narrow that k = −1 is not below it
    thresholds[on_left] = tried[first]
    return thresholds[:-1]  # all on the left is the constant stump again


def date_text(days: float, unit: str = "D") -> str:
    moment = np.datetime64(math.floor(days * 86_400 + 0.001), "s")
    return str(moment.astype(f"datetime64[{unit}]")).replace("T", " ")


def threshold_text(threshold: float, x: Floats, kind: Kind) -> str:
    """Short, but with enough digits to cut the column in the same place."""
    if kind == "date":
        return date_text(threshold, "s" if (x % 1).any() else "D")
    whole_digits = len(f"{abs(threshold):.0f}") if abs(threshold) < 1e15 else 0
    for digits in range(max(6, whole_digits + 1), 18):
        text = f"{threshold:.{digits}g}"
        if np.array_equal(x <= float(text), x <= threshold):
            break
    return text.replace("-", "−", 1) if threshold < 0 else text
