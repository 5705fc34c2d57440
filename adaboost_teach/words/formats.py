"""How numbers and lists are written, so that they look the same everywhere."""

import math
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import TypeGuard

import numpy as np

from .language import _, ngettext

SHORT = 10_000  # a fraction is worth reading while its denominator is below this
MOST_LISTED = 8  # a longer list ends with "and 5 more"
SECONDS_A_DAY = 86_400
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Number = Fraction | float


def decimal(value: float, *, sign: bool = False) -> str:
    """Write four decimal places, as the books do, or more where four would hide the number."""
    if value == 0:
        return "0"
    if math.isinf(value):
        digits = "∞"
    elif abs(value) < 0.001:
        digits = f"{abs(value):.3g}"
    else:
        digits = f"{abs(value):.4f}"
    if value < 0:
        return "−" + digits
    return "+" + digits if sign else digits


def is_short(value: Number) -> TypeGuard[Fraction]:
    """Is this a fraction that is short enough to read?"""
    return isinstance(value, Fraction) and value.denominator < SHORT


def number(value: Number) -> str:
    """Write a short fraction as it is, and anything else as a decimal."""
    return str(value) if is_short(value) else decimal(float(value))


def numbers(values: Sequence[Number]) -> list[str]:
    """Write all as fractions or all as decimals, so that they can be compared."""
    if all(map(is_short, values)):
        return [str(value) for value in values]
    return [decimal(float(value)) for value in values]


def relation(*values: Number) -> str:
    """Return "=" if these values are written exactly, and "≈" if they are rounded."""
    return "=" if all(map(is_short, values)) else "≈"


def both_ways(value: Number) -> str:
    """Write "3/14 ≈ 0.2143", "3/10 = 0.3" or "0.2792"."""
    if not is_short(value) or value in (0, 1):
        return number(value)
    if value * 10_000 % 1 == 0:  # four places hold it exactly
        return f"{value} = {float(value):g}"
    return f"{value} ≈ {decimal(float(value))}"


def signed(side: int) -> str:
    return "+1" if side > 0 else "−1"


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


def date_text(days: float, unit: str = "D") -> str:
    """Write the date that is so many days from 1970-01-01. The unit "s" adds the time."""
    seconds = math.floor(days * SECONDS_A_DAY + 0.001)  # rounding must not lose a second
    moment = np.datetime64(seconds, "s").astype(f"datetime64[{unit}]")
    return str(moment).replace("T", " ")


def listing(items: Iterable[object], most: int = MOST_LISTED) -> str:
    """Write "1, 2 and 3", or the first few and how many more."""
    words = [str(item) for item in items]
    comma = _(", ")
    if len(words) > most:
        return _("{items} and {n:,} more", items=comma.join(words[:most]), n=len(words) - most)
    if len(words) < 2:
        return "".join(words)
    return _("{others} and {last}", others=comma.join(words[:-1]), last=words[-1])


def alternatives(items: Iterable[object]) -> str:
    return _(" or ").join(map(str, items))


def named_points(names: Collection[object]) -> str:
    return ngettext("point {names}", "points {names}", len(names), names=listing(names))


def named_rows(names: Collection[object]) -> str:
    if len(names) > MOST_LISTED:
        first = _(", ").join(map(str, list(names)[:MOST_LISTED]))
        return _("rows {names} and {n:,} more", names=first, n=len(names) - MOST_LISTED)
    return ngettext("row {names}", "rows {names}", len(names), names=listing(names))


def count_rows(n: int) -> str:
    return ngettext("{n:,} row", "{n:,} rows", n)


def count_columns(n: int) -> str:
    return ngettext("{n:,} column", "{n:,} columns", n)


@lru_cache(maxsize=4096)  # every round measures the same labels
def width(text: str) -> int:
    """Return the width in letters. A Chinese character takes the room of two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def shorten(text: str, most: int) -> str:
    """Cut a text to a width of `most` letters, and end it with "…" if it was cut."""
    if width(text) <= most:
        return text
    widths_so_far = accumulate(map(width, text))
    kept = sum(used < most for used in widths_so_far)
    return text[:kept] + "…"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Shorten names so that they still differ.

    It keeps their beginnings, or else their ends. If neither will do, it numbers them.
    """
    beginnings = [shorten(name, most) for name in names]
    ends = [shorten(name[::-1], most)[::-1] for name in names]
    for shortened in (beginnings, ends):
        if len(set(shortened)) == len(set(names)):
            return shortened
    return [f"#{k}" for k in range(1, len(names) + 1)]
