"""Read a stump that is written as a sentence, such as "+1 if x₂ ≤ 2, else −1"."""

import math
import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from ...core.dataset import Dataset
from ...core.stumps import Stump
from ...inputs.typed_numbers import FRACTION, flat, plain
from ...words.formats import signed
from ...words.language import _, english
from ...words.summary import if_else
from .formulas import check_length, read_value

COMPARISON = r" ?(?P<sign><=|=<|>=|[≤⩽≦≥⩾≧<>]) ?"
DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?: \d\d?:\d\d(?::\d\d)?)?"
MIXED = rf"-?\d+ \d/\d|-?(?:\d+ ?)?{FRACTION}"
THRESHOLD = rf"(?P<at>{DATE}|{MIXED}|[+-]? ?\d*[.,。]?\d+(?:e[+-]?\d+)?(?: ?/ ?\d+)?\.?)"
BELOW = ("<", "<=", "=<", "≤", "⩽", "≦")
SIDE = r"[+-]? ?1(?!\d)"
OTHERWISE = r"else|otherwise|否则"
ALWAYS = r"always|everywhere|恒为|总是"
# Any other word, such as "not" or "unless", might turn the meaning round.
FILLER = rf"{OTHERWISE}|if|when|where|for|then|and|如果|[若当则时为取\s,;:.。→]"


def read_stump(text: str, data: Dataset) -> Stump:
    check_length(text)
    for side in (1, -1):
        text = text.replace(data.class_name(side), signed(side))
    names = _feature_names(data, text)
    typed = _words(text)
    typed = re.sub(r"^g_?\d* ?(\(x\))? ?=|on these points \(.*|\(限于这些点.*", "", typed)
    if re.fullmatch(rf"(?:{ALWAYS}|\s)*{SIDE}(?:{ALWAYS}|[\s.])*", typed):
        return Stump(0, math.inf, -1 if "-" in typed else 1, data)
    for name, j in names.items():
        for pattern in (re.escape(name) + COMPARISON + THRESHOLD, re.escape(name)):
            for found in re.finditer(rf"(?<![a-z_\d+-]){pattern}", typed):
                rest = _less_other_case(typed[found.end() :], name, found)
                side = _side(f"{typed[: found.start()]} {rest}")
                if side and found.lastgroup:
                    return _cut(data, j, found["sign"], found["at"], side)
                if side and data.kinds[j] == "yes/no":
                    return Stump(j, 0.5, -side, data)
    form = if_else("+1", f"{data.feature_names[0]} ≤ t", "−1")
    raise ValueError(
        _("Cannot read that stump. Write {form!r}, with its threshold as t.", form=form)
    )


def _words(text: str) -> str:
    """In a name, such as x₂ or m², a small digit is the same as a large one."""
    return re.sub(r"(?<=[a-z])(?<!\de)[⁰¹²³⁴-⁹₀-₉]+", lambda m: flat(m[0]), plain(text))


def _less_other_case(rest: str, name: str, first: re.Match[str]) -> str:
    """In "+1 if x ≤ 2, −1 if x > 2", the second condition only means "else"."""
    second = re.search(re.escape(name) + COMPARISON + THRESHOLD, rest)
    if not (first.lastgroup and second) or second["at"].rstrip(".") != first["at"].rstrip("."):
        return rest
    opposite = (first["sign"] in BELOW) != (second["sign"] in BELOW)
    return rest.replace(second[0], " else ") if opposite else rest


def read_threshold(text: str, data: Dataset, j: int) -> float:
    typed = plain(text)
    if data.kinds[j] == "date" and not re.fullmatch(r"[+-]?(inf|\d{5}(\.\d*)?)", typed):
        with suppress(ValueError):
            if re.fullmatch(DATE, typed):
                parts: list[Any] = [*map(int, re.findall(r"\d+", typed))]
                return (datetime(*parts) - datetime(1970, 1, 1)).total_seconds() / 86_400
        raise ValueError(_("Write the date with its year first, as in 2024-01-31."))
    if re.search(r"[1-9]\d*,\d{3}$", typed) and abs(data.X[:, j]).max() >= 1000:
        raise ValueError(_("Write the threshold with no comma: it may mark the thousands."))
    return read_value(text)[0]


def _feature_names(data: Dataset, text: str) -> dict[str, int]:
    """Longest first, so that "size" is not found inside "shoe size"."""
    columns = range(data.X.shape[1])
    names = {name: j for j in columns for name in (f"x{j + 1}", f"x_{j + 1}", f"x[{j}]")}
    names |= {_words(english(name)): j for j, name in enumerate(data.feature_names)}
    # Of two names that differ only in case, the one that was typed comes last, and wins.
    for j in sorted(columns, key=lambda j: data.feature_names[j] in text):
        names[_words(data.feature_names[j])] = j
    return {name: names[name] for name in sorted(names, key=len, reverse=True)}


def _side(words: str) -> int:
    """What the stump predicts where its condition holds, from the other words. 0 if unclear."""
    sides = [-1 if "-" in side else 1 for side in re.findall(SIDE, words)]
    whole = sorted(sides) == [-1, 1] or (len(sides) == 1 and not re.search(OTHERWISE, words))
    return sides[0] if whole and not re.sub(f"{FILLER}|{SIDE}", "", words) else 0


def _cut(data: Dataset, j: int, sign: str, at: str, side: int) -> Stump:
    threshold = read_threshold(at.replace("- ", "-").replace("+ ", ""), data, j)
    if sign in ("<", ">=", "≥", "⩾", "≧"):  # a point on the threshold goes to the right
        threshold = math.nextafter(threshold, -math.inf)
    return Stump(j, threshold, side if sign in BELOW else -side, data)
