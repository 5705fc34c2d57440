"""Read a stump that is written as a sentence, such as "+1 if x₂ ≤ 2, else −1"."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from ...core.dataset import Dataset
from ...core.stumps import Stump
from ...inputs.typed_numbers import FRACTION, flat, plain
from ...words.formats import signed
from ...words.language import _, english
from ...words.summary import if_else
from .formulas import check_length, read_value

COMPARISON = r" ?(?P<sign><=|=<|>=|[≤⩽≦≥⩾≧<>]) ?"
DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?: \d\d?:\d\d(?::\d\d)?)?"
MIXED_NUMBER = rf"-?\d+ \d/\d|-?(?:\d+ ?)?{FRACTION}"
THRESHOLD = rf"(?P<at>{DATE}|{MIXED_NUMBER}|[+-]? ?\d*[.,。]?\d+(?:e[+-]?\d+)?(?: ?/ ?\d+)?\.?)"
BELOW = ("<", "<=", "=<", "≤", "⩽", "≦")
THRESHOLD_GOES_RIGHT = ("<", ">=", "≥", "⩾", "≧")
SIDE = r"[+-]? ?1(?!\d)"
OTHERWISE = r"else|otherwise|否则"
EVERYWHERE = r"always|everywhere|恒为|总是"
# Any other word, such as "not" or "unless", might turn the meaning round.
FILLER = rf"{OTHERWISE}|if|when|where|for|then|and|如果|[若当则时为取\s,;:.。→]"


def read_stump(text: str, data: Dataset) -> Stump:
    check_length(text)
    for side in (1, -1):
        text = text.replace(data.class_name(side), signed(side))
    names = _feature_names(data, text)
    typed = _words(text)
    typed = re.sub(r"^g_?\d* ?(\(x\))? ?=", "", typed)  # G₁(x) =
    typed = re.sub(r"on these points \(.*|\(限于这些点.*", "", typed)  # our note on a constant
    if re.fullmatch(rf"(?:{EVERYWHERE}|\s)*{SIDE}(?:{EVERYWHERE}|[\s.])*", typed):
        return Stump(0, math.inf, -1 if "-" in typed else 1, data)
    for name, j in names.items():
        for condition in _conditions(typed, name):
            before = typed[: condition.start()]
            after = _less_other_case(typed[condition.end() :], name, condition)
            side = _side(f"{before} {after}")
            if side and _compares(condition):
                return _cut(data, j, condition["sign"], condition["at"], side)
            if side and data.kinds[j] == "yes/no":
                return Stump(j, 0.5, -side, data)
    form = if_else("+1", f"{data.feature_names[0]} ≤ t", "−1")
    raise ValueError(
        _("Cannot read that stump. Write {form!r}, with its threshold as t.", form=form)
    )


def _words(text: str) -> str:
    """Return plain text, where a small digit in a name such as x₂ or m² is a large one."""
    return re.sub(r"(?<=[a-z])(?<!\de)[⁰¹²³⁴-⁹₀-₉]+", lambda m: flat(m[0]), plain(text))


def _conditions(typed: str, name: str) -> Iterator[re.Match[str]]:
    """Find where a feature is compared with a threshold, and then wherever it is named."""
    feature = r"(?<![a-z_\d+-])" + re.escape(name)
    yield from re.finditer(feature + COMPARISON + THRESHOLD, typed)
    yield from re.finditer(feature, typed)


def _compares(condition: re.Match[str]) -> bool:
    return "sign" in condition.groupdict()


def _less_other_case(rest: str, name: str, first: re.Match[str]) -> str:
    """Put "else" for the second condition in a sentence like "+1 if x ≤ 2, −1 if x > 2"."""
    second = re.search(re.escape(name) + COMPARISON + THRESHOLD, rest)
    if not (_compares(first) and second):
        return rest
    is_same_cut = first["at"].rstrip(".") == second["at"].rstrip(".")
    is_opposite = (first["sign"] in BELOW) != (second["sign"] in BELOW)
    return rest.replace(second[0], " else ") if is_same_cut and is_opposite else rest


def read_threshold(text: str, data: Dataset, j: int) -> float:
    typed = plain(text)
    is_day_number = re.fullmatch(r"[+-]?(inf|\d{5}(\.\d*)?)", typed)
    if data.kinds[j] == "date" and not is_day_number:
        return _days_from_1970(typed)
    if re.search(r"[1-9]\d*,\d{3}$", typed) and abs(data.X[:, j]).max() >= 1000:
        raise ValueError(_("Write the threshold with no comma: it may mark the thousands."))
    return read_value(text).value


def _days_from_1970(typed: str) -> float:
    if re.fullmatch(DATE, typed):
        parts = [int(part) for part in re.findall(r"\d+", typed)]
        year, month, day, hour, minute, second = parts + [0] * (6 - len(parts))
        with suppress(ValueError):
            moment = datetime(year, month, day, hour, minute, second)
            return (moment - datetime(1970, 1, 1)).total_seconds() / 86_400
    raise ValueError(_("Write the date with its year first, as in 2024-01-31."))


def _feature_names(data: Dataset, text: str) -> dict[str, int]:
    """Map each name for a feature to its column. "shoe size" comes before "size"."""
    columns = range(data.X.shape[1])
    names = {name: j for j in columns for name in (f"x{j + 1}", f"x_{j + 1}", f"x[{j}]")}
    names |= {_words(english(name)): j for j, name in enumerate(data.feature_names)}
    # Of two names that differ only in case, the one that was typed comes last, and wins.
    for j in sorted(columns, key=lambda j: data.feature_names[j] in text):
        names[_words(data.feature_names[j])] = j
    return {name: names[name] for name in sorted(names, key=len, reverse=True)}


def _side(words: str) -> int:
    """Read what the stump predicts where its condition holds, or return 0 if it is unclear."""
    sides = [-1 if "-" in side else 1 for side in re.findall(SIDE, words)]
    has_both = sorted(sides) == [-1, 1]
    has_only_one = len(sides) == 1 and not re.search(OTHERWISE, words)
    other_words = re.sub(f"{FILLER}|{SIDE}", "", words)
    return sides[0] if (has_both or has_only_one) and not other_words else 0


def _cut(data: Dataset, j: int, sign: str, at: str, side: int) -> Stump:
    threshold = read_threshold(at.replace("- ", "-").replace("+ ", ""), data, j)
    if sign in THRESHOLD_GOES_RIGHT:  # a Stump sends a point on its threshold to the left
        threshold = math.nextafter(threshold, -math.inf)
    return Stump(j, threshold, side if sign in BELOW else -side, data)
