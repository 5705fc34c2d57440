"""What the text of a cell means: a gap, a word, a number or a date."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..words.language import N_, _
from .source import Question, Reading

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a", "<na>", "missing"}
# Among numbers these are gaps too. Among words they may be real: "none", or "+" and "-".
NUMBER_GAPS = GAPS | {"none", "unknown", "-", "--", "–", "—", ".", "..", "#div/0!", "#value!"}
# Full-width signs as a keyboard has them. Unicode's own table would make 10² into 102.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−’￥", "-'¥")
GENOTYPE = re.compile(r"(?:([a-z])\1+)+", re.IGNORECASE)  # AA, Aa and aa differ

POINT = re.compile(r"[-+]?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d*)?|\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 may be a thousand or about 1
SWAP = str.maketrans(".,", ",.")
WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥₹]?) ?([-+]?[.,]?\d[\d.,' ]*?(?:[eE][-+]?\d+)?) ?"
    r"([$€£¥₹%°℃]|(?!(?:st|nd|rd|th)$)°?[a-zA-ZµÀ-ÖØ-öø-я一-龥]{1,12}[²³]?(?:/[a-zA-Z]{1,3}[²³]?)?|)"
)
MARKS = {",": N_("decimal comma"), ".": N_("decimal point")}

MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"((?:,? |t)\d\d?:\d\d.*|)"
IN_DIGITS = re.compile(
    r"(\d{4}|\d\d?) ?([-/.年]) ?(\d\d?) ?(?:\2|月) ?(\d{4}|\d\d?)日?" + CLOCK
)
IN_WORDS = re.compile(
    rf"(19|20)\d\d-(0\d|1[012])|([a-z]{{3,9}},? )?(\d\d?\w{{0,2}}[-. ]+)?{MONTH}"
    rf"[- ](\d\d?\w{{0,2}},? )?\d{{4}}{CLOCK}|\d\d?[- ]{MONTH}[- ]\d\d{CLOCK}"
)
DMY, MDY, YMD = "dmy", "mdy", "ymd"
ORDERS = {
    DMY: (N_("day, month, year"), {"dayfirst": True}),
    MDY: (N_("month, day, year"), {"dayfirst": False}),
    YMD: (N_("year, month, day"), {"yearfirst": True}),
}


def tidy(text: str) -> str:
    """For showing: without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(text: str) -> str:
    """For comparing: "Yes", "yes ", "YES" and "Yes." have one key."""
    text = tidy(text).translate(NARROW)
    if text[-1:] == "." and text[-2:-1].isalpha() and text.count(".") == 1:
        text = text[:-1]
    return text if GENOTYPE.fullmatch(text) else text.casefold()


def exact_key(text: str) -> str:
    """For a column where letter case counts. NA and na are still the same gap."""
    return key(text) if key(text) in NUMBER_GAPS else tidy(text)


def cell_text(value: Any) -> str:
    """A stored 1.234 is certain, and as 1.2340 it cannot be taken for a thousand."""
    if isinstance(value, str):
        return value.strip()
    text = str(value).removesuffix(".0")
    return text + "0" if EITHER.fullmatch(text) else text


def each(cells: pd.Series, read: Any, empty: Any = "") -> pd.Series:
    """Read each different cell once, however many rows have it."""
    codes, different = pd.factorize(cells)
    found = np.array([*(read(cell_text(cell)) for cell in different), empty], dtype=object)
    return pd.Series(found[codes], cells.index, dtype=object)


def gaps_among(keys: Iterable[str]) -> set[str]:
    """The keys that mean "missing". Beside EU, or codes like it, NA is a place."""
    real = set(keys) - GAPS
    codes = len(real) > 2 and all(re.fullmatch("[a-z]{2}", word) for word in real)
    return GAPS - {"na"} if codes or {"eu", "emea", "apac"} & real else GAPS


def digits_and_unit(text: str) -> tuple[str, str]:
    """Turn "($1 200)" into ("-1200", "$"). A word has no digits."""
    if POINT.fullmatch(text):
        return text, ""
    # Accounts write −1.5 as (1.5) or 1.5-. But 2- may be a grade.
    text = re.sub(r"^\((.*)\)$|^(.*\d[.,]\d+)-$", r"-\1\2", tidy(text).translate(NARROW))
    if match := WITH_UNIT.fullmatch(text):
        sign, currency, digits, unit = match.groups()
        digits = sign + re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", digits.lower())
        if POINT.fullmatch(digits) or POINT.fullmatch(digits.translate(SWAP)):
            return digits, currency + unit
    return "", ""


@lru_cache(10_000)
def is_value(text: str) -> bool:
    """Is it a number or a date, as opposed to a name?"""
    return bool(digits_and_unit(text)[0] or dates_in(text))


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The one mark that these cells prove, if they do."""
    marked = (digits_and_unit(text)[0] for text in texts if "." in text or "," in text)
    telling = (digits for digits in marked if digits and not EITHER.fullmatch(digits))
    marks = {"." if POINT.fullmatch(digits) else "," for digits in islice(telling, 300)}
    return marks.pop() if len(marks) == 1 else None


def number(text: str, unit: str, mark: str | None) -> float:
    """NaN unless it is a number in this unit. With mark="", only 1.234 is taken on trust."""
    digits, its_unit = digits_and_unit(text)
    if not digits or its_unit != unit:
        return np.nan
    swap = not POINT.fullmatch(digits)
    if EITHER.fullmatch(digits):
        mark = mark or ("." if "," in digits and unit in ("$", "£", "¥") else mark)
        if mark is None or (not mark and "," in digits):
            readings = [Reading(_(words), {"decimal": sign}) for sign, words in MARKS.items()]
            raise Question(
                _("{text!r} may be about one, or about a thousand.", text=text), readings
            )
        swap = mark == ","
    return float((digits.translate(SWAP) if swap else digits).replace(",", ""))


def dates_in(text: str) -> dict[str, str]:
    """The date, in a form that pandas cannot mistake, for each order that fits the text."""
    if IN_WORDS.fullmatch(text := key(text)):
        short = rf"^(\d\d?[- ]{MONTH}[- ])(\d\d)\b(?!:)"
        return dict.fromkeys(ORDERS, re.sub(short, lambda m: m[1] + _year(m[3]), text))
    if not (match := IN_DIGITS.fullmatch(text)) or (match[2] == "." and len(text) < 8):
        return {}  # 1.2.10 is a version
    a, mark, b, c, clock = match.groups()
    # Nobody who writes full stops puts the month first.
    ways = {DMY: (c, b, a), MDY: (c, b, a) if mark == "." else (c, a, b), YMD: (a, b, c)}
    if len(a) == 4 or mark == "年":
        ways = dict.fromkeys(ORDERS, (a, b, c))
    return {
        order: f"{_year(year)}-{month:0>2}-{day:0>2}{clock.lstrip(',')}"
        for order, (year, month, day) in ways.items()
        if len(year) > 1 and 1 <= int(month) <= 12 and 1 <= int(day) <= 31
    }


def _year(text: str) -> str:
    return text if len(text) == 4 else ("20" if int(text) < 30 else "19") + text  # as in Excel


def date_orders(texts: Iterable[str]) -> list[str]:
    """The orders that fit all the dates among these cells."""
    return sorted(set(ORDERS).intersection(*filter(None, map(dates_in, texts))))


def date(text: str, orders: list[str]) -> str:
    dates = dates_in(text)
    if len(found := {dates.get(order, "") for order in orders}) > 1:
        readings = [
            Reading(_(words), options) for words, options in map(ORDERS.__getitem__, orders)
        ]
        raise Question(_("the date {text!r} has several readings.", text=text), readings)
    return found.pop().upper()
