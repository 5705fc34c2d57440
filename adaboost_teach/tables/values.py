"""What the text of a cell means: a gap, a word, a number or a date."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..words.language import N_, _
from .source import Question, Reading

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a", "<na>", "missing"}
# Among numbers these are gaps too. Among words they may be real: "none", or "+" and "-".
NUMBER_GAPS = GAPS | {"none", "unknown", "-", "--", "–", "—", ".", "..", "#div/0!", "#value!"}
# This makes full-width signs plain. Unicode's own table would also make 10² into 102.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−’￥", "-'¥")
GENOTYPE = re.compile(r"(?:([a-z])\1+)+", re.IGNORECASE)  # AA, Aa and aa differ

# A number whose decimal mark, if it has one, is a point: 5, 1,234.5 or .5e3.
WITH_POINT = re.compile(
    r"[-+]?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d*)?|\d+\.?\d*|\.\d+)(e[-+]?\d+)?"
)
WITH_EITHER_MARK = re.compile(
    r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
)  # 1,234 may be a thousand or about 1
SWAPPED_MARKS = str.maketrans(".,", ",.")
UNIT_WORD = r"(?!(?:st|nd|rd|th)$)°?[a-zA-ZµÀ-ÖØ-öø-я一-龥]{1,12}[²³]?(?:/[a-zA-Z]{1,3}[²³]?)?"
WITH_UNIT = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥₹]?) ?"
    r"(?P<digits>[-+]?[.,]?\d[\d.,' ]*?(?:[eE][-+]?\d+)?) ?"
    rf"(?P<unit>[$€£¥₹%°℃]|{UNIT_WORD}|)"
)
DECIMAL_MARKS = {",": N_("decimal comma"), ".": N_("decimal point")}
LIKELY_POINT = "likely ."  # as a decimal mark, it takes 1.234 on trust and asks about 1,234

MONTH_IN_WORDS = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"((?:,? |t)\d\d?:\d\d.*|)"
DATE_IN_DIGITS = re.compile(
    r"(\d{4}|\d\d?) ?([-/.年]) ?(\d\d?) ?(?:\2|月) ?(\d{4}|\d\d?)日?" + CLOCK
)
DATE_IN_WORDS = re.compile(
    r"(19|20)\d\d-(0\d|1[012])"  # 2024-01
    rf"|([a-z]{{3,9}},? )?(\d\d?\w{{0,2}}[-. ]+)?{MONTH_IN_WORDS}"  # Fri, 5 Jan
    rf"[- ](\d\d?\w{{0,2}},? )?\d{{4}}{CLOCK}"  # and then 2024, or 5th, 2024
    rf"|\d\d?[- ]{MONTH_IN_WORDS}[- ]\d\d{CLOCK}"  # 5-Jan-24
)


class DateOrder(NamedTuple):
    words: str
    options: dict[str, bool]  # those of load_table that choose it


ORDERS = {
    "dmy": DateOrder(N_("day, month, year"), {"dayfirst": True}),
    "mdy": DateOrder(N_("month, day, year"), {"dayfirst": False}),
    "ymd": DateOrder(N_("year, month, day"), {"yearfirst": True}),
}


def tidy(text: str) -> str:
    """Return the text as it is shown, without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def loose_key(text: str) -> str:
    """Return the text as it is compared: "Yes", "yes ", "YES" and "Yes." have one key."""
    text = tidy(text).translate(NARROW)
    if text[-1:] == "." and text[-2:-1].isalpha() and text.count(".") == 1:
        text = text[:-1]
    return text if GENOTYPE.fullmatch(text) else text.casefold()


def exact_key(text: str) -> str:
    """Return the key for a column where letter case counts. NA and na are still one gap."""
    return loose_key(text) if loose_key(text) in NUMBER_GAPS else tidy(text)


def cell_text(value: object) -> str:
    """Return any cell as text. A stored 1.234 becomes 1.2340, which cannot be a thousand."""
    if isinstance(value, str):
        return value.strip()
    text = str(value).removesuffix(".0")
    return text + "0" if WITH_EITHER_MARK.fullmatch(text) else text


def read_each(cells: pd.Series, read: Callable[[str], object], empty: object = "") -> pd.Series:
    """Call `read` on each different cell once, however many rows have it."""
    codes, different = pd.factorize(cells)  # an empty cell's code is −1, the last place
    found = np.array([*(read(cell_text(cell)) for cell in different), empty], dtype=object)
    return pd.Series(found[codes], cells.index, dtype=object)


def gaps_among(keys: Iterable[str]) -> set[str]:
    """Return the keys that mean "missing". Beside EU, or codes like it, NA is a place."""
    real = set(keys) - GAPS
    are_codes = len(real) > 2 and all(re.fullmatch("[a-z]{2}", word) for word in real)
    are_regions = {"eu", "emea", "apac"} & real
    return GAPS - {"na"} if are_codes or are_regions else GAPS


def swap_marks(text: str) -> str:
    """Turn 1.234,5 into 1,234.5."""
    return text.translate(SWAPPED_MARKS)


def digits_and_unit(text: str) -> tuple[str, str]:
    """Turn "($1 200)" into ("-1200", "$"). A word has no digits."""
    if WITH_POINT.fullmatch(text):
        return text, ""
    text = tidy(text).translate(NARROW)
    # Accounts write −1.5 as (1.5) or 1.5-. But 2- may be a grade.
    text = re.sub(r"^\((.*)\)$|^(.*\d[.,]\d+)-$", r"-\1\2", text)
    if match := WITH_UNIT.fullmatch(text):
        digits = match["sign"] + match["digits"].lower()
        digits = re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", digits)  # 1 200 and 1'200
        if WITH_POINT.fullmatch(digits) or WITH_POINT.fullmatch(swap_marks(digits)):
            return digits, match["currency"] + match["unit"]
    return "", ""


@lru_cache(10_000)
def is_value(text: str) -> bool:
    """Is it a number or a date, as opposed to a name?"""
    return bool(digits_and_unit(text)[0] or dates_in(text))


def decimal_mark(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that these cells prove, or None if they prove none or both."""
    marked = (digits_and_unit(text)[0] for text in texts if "." in text or "," in text)
    telling = (digits for digits in marked if digits and not WITH_EITHER_MARK.fullmatch(digits))
    marks = {"." if WITH_POINT.fullmatch(digits) else "," for digits in islice(telling, 300)}
    return marks.pop() if len(marks) == 1 else None


def cell_number(text: str, unit: str, mark: str | None) -> float:
    """Return the number, or NaN if the text is no number in this unit.

    The decimal `mark`, if it is known, settles a text such as 1,234.
    """
    digits, its_unit = digits_and_unit(text)
    if not digits or its_unit != unit:
        return np.nan
    if WITH_EITHER_MARK.fullmatch(digits):
        has_decimal_comma = _settled_mark(text, digits, unit, mark) == ","
    else:
        has_decimal_comma = not WITH_POINT.fullmatch(digits)
    if has_decimal_comma:
        digits = swap_marks(digits)
    return float(digits.replace(",", ""))


def _settled_mark(text: str, digits: str, unit: str, mark: str | None) -> str:
    """Return the decimal mark of digits that may have either, or ask."""
    if mark in (".", ","):
        return mark
    if "," in digits and unit in ("$", "£", "¥"):  # these have commas between thousands
        return "."
    if "." in digits and mark == LIKELY_POINT:
        return "."
    readings = [Reading(_(words), {"decimal": sign}) for sign, words in DECIMAL_MARKS.items()]
    raise Question(_("{text!r} may be about one, or about a thousand.", text=text), readings)


def dates_in(text: str) -> dict[str, str]:
    """Return the date, in a form that pandas cannot mistake, for each order that fits."""
    text = loose_key(text)
    if DATE_IN_WORDS.fullmatch(text):
        short_year = rf"^(\d\d?[- ]{MONTH_IN_WORDS}[- ])(?P<year>\d\d)\b(?!:)"
        in_full = re.sub(short_year, lambda m: m[1] + _full_year(m["year"]), text)
        return dict.fromkeys(ORDERS, in_full)
    match = DATE_IN_DIGITS.fullmatch(text)
    if not match:
        return {}
    a, mark, b, c, clock = match.groups()
    if mark == "." and len(text) < 8:  # 1.2.10 is a version
        return {}
    year_month_day = {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    if len(a) == 4 or mark == "年":
        year_month_day = dict.fromkeys(ORDERS, year_month_day["ymd"])
    elif mark == ".":  # nobody who writes full stops puts the month first
        year_month_day["mdy"] = year_month_day["dmy"]
    return {
        order: f"{_full_year(year)}-{month:0>2}-{day:0>2}{clock.lstrip(',')}"
        for order, (year, month, day) in year_month_day.items()
        if len(year) > 1 and 1 <= int(month) <= 12 and 1 <= int(day) <= 31
    }


def _full_year(year: str) -> str:
    """Read two digits as a year from 1930 to 2029, as Excel does."""
    if len(year) == 4:
        return year
    return "20" + year if int(year) < 30 else "19" + year


def date_orders(texts: Iterable[str]) -> list[str]:
    """Return the orders that fit all the dates among these cells."""
    fitting = [dates for dates in map(dates_in, texts) if dates]
    return sorted(set(ORDERS).intersection(*fitting))


def cell_date(text: str, orders: list[str]) -> str:
    """Return the date for pandas, or "" if it is none. Ask if the orders disagree on it."""
    dates = dates_in(text)
    different = {dates.get(order, "") for order in orders}
    if len(different) > 1:
        readings = [Reading(_(ORDERS[o].words), ORDERS[o].options) for o in orders]
        raise Question(_("the date {text!r} has several readings.", text=text), readings)
    return different.pop().upper()
