"""What the text of a cell means: a gap, a number, a date or a word."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..inputs import Floats

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a", "<na>", "missing"}
# Among numbers these are gaps too. Among words they may be real: "none", or "+" and "-".
NUMBER_GAPS = GAPS | {"none", "unknown", "-", "--", "–", "—", ".", ".."}

PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
POINT = re.compile(r"[-+]?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d*)?|\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 may be a thousand or about 1
SWAP = str.maketrans(".,", ",.")
WITH_UNIT = re.compile(
    r"([-+(]?)([$€£¥₹]?) ?([-+]?[.,]?\d[\d.,' ]*?(?:e[-+]?\d+)?)([-)]?) ?"
    r"([$€£¥₹%]|°?[^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?|°|)"
)

MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
CLOCK = r"((?:,? |t)\d\d?:\d\d.*|)"
YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)日?" + CLOCK)
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)" + CLOCK)
OTHER_DATE = re.compile(
    rf"(19|20)\d\d-(0\d|1[012])|([a-z]{{3,9}},? )?(\d\d?\w{{0,2}}[-. ]+)?{MONTH}"
    rf"[- ](\d\d?\w{{0,2}},? )?\d{{4}}{CLOCK}|\d\d?[- ]{MONTH}[- ]\d\d{CLOCK}"
)


@dataclass(frozen=True)
class Style:
    """How a table writes numbers and dates, for the cells that do not show it."""

    sep: str | None = None
    decimal: str | None = None
    dayfirst: bool | None = None


def tidy(text: str) -> str:
    """For showing: without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(text: str) -> str:
    """For comparing: "Yes", "yes ", "YES" and "Yes." have one key."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    full_stop = text[-1:] == "." and text[-2:-1].isalpha() and text.count(".") == 1
    return text[:-1] if full_stop else text


def gaps_among(words: Collection[str]) -> set[str]:
    """The keys that mean "missing". Beside EU, or codes like it, NA is a place."""
    real = [tidy(word) for word in words if key(word) not in GAPS]
    codes = len(real) > 2 and all(re.fullmatch("[A-Z]{2}", word) for word in real)
    return GAPS - {"na"} if codes or {"EU", "EMEA", "APAC"} & set(real) else GAPS


def digits_and_unit(text: str) -> tuple[str, str]:
    """Turn "($1 200)" into ("-1200", "$"). A word has no digits."""
    if PLAIN.fullmatch(text):
        return text.lower(), ""
    if match := WITH_UNIT.fullmatch(key(text).replace("−", "-").replace("’", "'")):
        before, currency, digits, after, unit = match.groups()
        sign = "-" if before + after in ("-", "()") else "" if before + after in "+" else "?"
        digits = sign + re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", digits)
        if POINT.fullmatch(digits) or POINT.fullmatch(digits.translate(SWAP)):
            return digits, currency + unit
    return "", ""


def is_value(text: str) -> bool:
    """Is it a number or a date, as opposed to a name?"""
    digits, unit = digits_and_unit(text)
    return bool(digits and not unit.isalpha()) or is_date(text)


def common_unit(texts: Sequence[str]) -> str:
    """The unit that most of these have. 1st, 2nd and 3rd have none."""
    units = Counter(unit for digits, unit in map(digits_and_unit, texts) if digits)
    return next((unit for unit, n in units.items() if n > max(1, units.total() / 2)), "")


def decimal_marks(digits: Sequence[str]) -> set[str]:
    """The decimal marks that these numbers prove."""
    telling = (d for d in digits if ("." in d or "," in d) and not EITHER.fullmatch(d))
    return {"." if POINT.fullmatch(d) else "," for d in telling}


def read_numbers(texts: Sequence[str], unit: str, style: Style, name: str) -> Floats:
    """One number for each text, and NaN where there is none."""
    units = (unit,) if unit == "%" else (unit, "")  # a bare 0.5 among percentages is unclear
    digits = [d if u in units else "" for d, u in map(digits_and_unit, texts)]
    unclear = [d for d in digits if EITHER.fullmatch(d)]
    mark = _decimal_mark(digits, unclear, style, name) if unclear else "."
    numbers = np.array([_number(d, mark) for d in digits], dtype=float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _decimal_mark(digits: list[str], unclear: list[str], style: Style, name: str) -> str:
    marks = decimal_marks(digits)
    if len(marks) == 1:
        return marks.pop()
    if style.decimal:
        return style.decimal
    commas = any("," in d for d in unclear)
    if not marks and (style.sep == "," or (style.sep != ";" and not commas)):
        return "."
    raise ValueError(
        f"Column {name!r} has {unclear[0]!r}, where the mark may be for decimals or for "
        'thousands. Say which mark starts the decimals: decimal="." or decimal=",".'
    )


def _number(digits: str, mark: str) -> float:
    if mark == "." and "," not in digits and digits.count(".") < 2:
        return float(digits) if digits else math.nan
    swap = mark == "," if EITHER.fullmatch(digits) else not POINT.fullmatch(digits)
    return float((digits.translate(SWAP) if swap else digits).replace(",", "") or "nan")


def is_date(text: str) -> bool:
    text = key(text)
    if match := YEAR_LAST.fullmatch(text):  # but 1.2.10 is a version
        low, high = sorted([int(match[1]), int(match[3])])
        return 0 < low <= 12 and high <= 31 and (match[2] != "." or len(text) >= 8)
    return bool(YEAR_FIRST.fullmatch(text) or OTHER_DATE.fullmatch(text))


def day_orders(texts: Sequence[str]) -> set[bool]:
    """True if a date here proves that the day comes first; False, the month."""
    dates = (m for text in texts if (m := YEAR_LAST.fullmatch(key(text))) and is_date(text))
    return {int(m[1]) > 12 for m in dates if max(int(m[1]), int(m[3])) > 12}


def read_dates(texts: Sequence[str], style: Style, name: str) -> Floats:
    """Days from 1970-01-01 for each text, and NaN where there is no date."""
    orders = day_orders(texts)
    dayfirst = style.dayfirst if len(orders) != 1 else min(orders)
    written = [_year_first(key(text), dayfirst, name).upper() for text in texts]
    moments = pd.to_datetime(written, format="mixed", utc=True, errors="coerce")
    microseconds = moments.tz_localize(None).to_numpy("datetime64[us]")
    return (microseconds - np.datetime64(0, "us")) / np.timedelta64(1, "D")


def _year_first(text: str, dayfirst: bool | None, name: str) -> str:
    """Left to itself, pandas would decide the order of day and month cell by cell."""
    if match := YEAR_FIRST.fullmatch(text):
        year, month, day, clock = match.groups()
    elif (match := YEAR_LAST.fullmatch(text)) and is_date(text):
        month, mark, day, year, clock = match.groups()
        if dayfirst is None and mark != "." and int(day) != int(month):
            raise ValueError(
                f"Column {name!r} has the date {text!r}, and does not settle whether the "
                "day or the month comes first. Give dayfirst=True or dayfirst=False."
            )
        if int(month) > 12 or (dayfirst is not False and int(day) <= 12):
            day, month = month, day
        if len(year) == 2:
            year = ("20" if int(year) < 30 else "19") + year  # as in Excel
    else:
        return text if OTHER_DATE.fullmatch(text) else ""
    return f"{year}-{month:0>2}-{day:0>2}{clock.lstrip(',')}"
