"""Decide what kind of column each one is, and turn it into features."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from ..dataset import Kind
from ..inputs import Floats, Mask
from ..text import count, listing
from . import values
from .values import NUMBER_GAPS, Style, key, tidy

ID_NAME = re.compile(
    r"(.*[\W_]|user|customer|client|patient|passenger|student|employee|order|case|sample|"
    r"record|row|item|product)?id|id[\W_].*|unnamed: \d+|.*[编序学]号"
)
# These name an ID only if next to no value repeats.
SERIAL_NAME = re.compile(r"|#|index|idx|row ?names?|row|obs|(.*[\W_])?(no|nr|number|code)\.?")
OTHER = "\0"  # the key of all the rarer categories together, which no cell has


@dataclass(frozen=True)
class Column:
    """How one column becomes features. A test file is read with the same Column."""

    name: str
    kind: Literal["number", "date", "text"]
    unit: str = ""
    # Each word, by its key, gets a yes/no feature. The key "" stands for a gap.
    words: dict[str, str] = field(default_factory=dict)
    seen: frozenset[str] = frozenset()
    gaps: frozenset[str] = frozenset(NUMBER_GAPS)

    def features(self) -> list[tuple[str, Kind]]:
        own: list[tuple[str, Kind]] = [] if self.kind == "text" else [(self.name, self.kind)]
        return own + [(f"{self.name} is {word}", "yes/no") for word in self.words.values()]


class Reading:
    """A column's cells. Each different text is read once, however many rows have it."""

    def __init__(self, cells: pd.Series, name: str, style: Style, like: Column | None) -> None:
        self.name, self.rows = name, cells.index
        self.codes, different = pd.factorize(cells.to_numpy())
        self.texts: list[str] = different.tolist()
        self.counts = np.bincount(self.codes)
        self.kind, self.unit = (like.kind, like.unit) if like else self._kind()
        self.numbers = np.full(len(self.texts), np.nan)
        if self.kind == "number":
            self.numbers = values.read_numbers(self.texts, self.unit, style, name)
        elif self.kind == "date":
            self.numbers = values.read_dates(self.texts, style, name)
        words = np.flatnonzero(np.isnan(self.numbers))
        if len(words) == len(self.texts) and not like:  # such as dates that do not exist
            self.kind = "text"
        self.gaps = frozenset(like.gaps if like else NUMBER_GAPS)
        if self.kind == "text" and not like:
            self.gaps = frozenset(values.gaps_among(self.texts))
        self.keys = np.full(len(self.texts), "", dtype=object)  # "" for a number or a gap
        self.keys[words] = ["" if (k := key(self.texts[i])) in self.gaps else k for i in words]
        self.words: Counter[str] = Counter()
        for i in np.flatnonzero(self.keys != ""):
            self.words[self.keys[i]] += int(self.counts[i])

    def _kind(self) -> tuple[Literal["number", "date", "text"], str]:
        """By majority, so that a stray word cannot turn numbers into text."""
        step = 1 + len(self.texts) // 1000
        sample = zip(self.texts[::step], self.counts[::step], strict=True)
        filled = {text: int(n) for text, n in sample if key(text) not in NUMBER_GAPS}

        def most(texts: list[str]) -> bool:
            rows = sum(filled[text] for text in texts)
            return 2 * len(texts) > len(filled) or 2 * rows > sum(filled.values())

        if most([text for text in filled if values.is_date(text)]):
            return "date", ""
        unit = values.common_unit(list(filled))
        parts = {text: values.digits_and_unit(text) for text in filled}
        if most([text for text, (digits, u) in parts.items() if digits and u in (unit, "")]):
            return "number", unit
        return "text", ""

    def objection(self, written_name: str | None, first: bool) -> str | None:
        """Why a stump should not see this column, if there is a reason."""
        if self.kind == "number":
            return self._identifies_rows(written_name, first)
        different, filled = len(self.words), self.words.total()
        if self.kind == "text" and (
            different == filled > 1 or different > max(10, 0.8 * filled)
        ):
            return "its text differs from row to row"
        return None

    def _identifies_rows(self, written_name: str | None, first: bool) -> str | None:
        x = self.numbers[self.codes]
        x, rows = x[~np.isnan(x)], self.rows[~np.isnan(x)]
        if len(x) < 2 or (x % 1).any():
            return None
        different, steps = len(np.unique(x)), np.diff(x)
        # A counter may also have counted the rows that were skipped.
        by_one = ((steps >= 1) & (steps <= np.diff(rows))).all()
        from_one = x.min() in (0, 1)
        shuffled = first and different == len(x) == np.ptp(x) + 1
        years = 1500 <= x.min() and x.max() <= 2100
        serials = first and by_one and x.min() > 100 and not years
        if len(x) >= 5 and (serials or (from_one and (by_one or (shuffled and len(x) >= 20)))):
            return "it counts the rows"
        if written_name is None or not (written_name or first):
            return None
        name = key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", written_name))
        if ID_NAME.fullmatch(name) and different > min(20, len(x) / 2):
            return "it is an ID"
        return (
            "it is an ID" if SERIAL_NAME.fullmatch(name) and different > 0.9 * len(x) else None
        )

    def column(self, most: int, notes: list[str]) -> Column:
        """Give a yes/no feature to each of the `most` commonest words."""
        common = sorted(self.words, key=lambda word: (-self.words[word], word))
        if self.kind != "text":  # "3+" among 0, 1 and 2 is no slip, and must not be lost
            common = [word for word in common if self.words[word] >= 3]
        spellings: dict[str, list[str]] = {word: [] for word in sorted(common[:most])}
        for i in sorted(np.flatnonzero(self.keys != ""), key=lambda i: -self.counts[i]):
            spellings.get(self.keys[i], []).append(tidy(self.texts[i]))
        words = {word: texts[0] for word, texts in spellings.items()}
        if merged := ["/".join(sorted(set(s))) for s in spellings.values() if len(set(s)) > 1]:
            notes.append(f"In {self.name!r}, each of these is one category: {listing(merged)}.")
        if self.kind == "text":
            if len(common) > most:
                words[OTHER] = "something else"
                rare = count(len(common) - most, "rarer value")
                notes.append(f'In {self.name!r}, "something else" stands for {rare}.')
            if (self.keys == "").any():
                words = {"": "missing"} | words
            if len(words) == 2:  # one question tells the two apart
                del words[next(iter(words))]
        seen = frozenset(self.words) | ({""} if (self.keys == "").any() else set())
        return Column(self.name, self.kind, self.unit, words, seen, self.gaps)

    def features(self, column: Column, notes: list[str]) -> list[Floats | Mask]:
        """One array for each of column.features(), with NaN for a missing number."""
        order = {word: k for k, word in enumerate(column.words)}
        which = np.full(len(self.texts), order.get("", -1))
        for i in np.flatnonzero(self.keys != ""):
            which[i] = order.get(self.keys[i], order.get(OTHER, -1))
        which = which[self.codes]
        answers: list[Floats | Mask] = [which == k for k in order.values()]
        if self.kind != "text":
            if strays := self.examples(self.keys != ""):
                notes.append(f"In {self.name!r}, not a {self.kind} and so missing: {strays}.")
            return [self.numbers[self.codes], *answers]
        if new := self.examples(np.array([k not in column.seen for k in self.keys])):
            notes.append(f"In {self.name!r}, none of the training categories: {new}.")
        if (gaps := self.counts[self.keys == ""].sum()) and "" in column.seen:
            cells = count(gaps, "cell")
            notes.append(f'In {self.name!r}, "missing" is a category ({cells} in the table).')
        return answers

    def examples(self, chosen: Mask) -> str:
        """List the cells whose texts are chosen, with their rows."""
        places = np.flatnonzero(chosen[self.codes])
        shown = [
            f"{self.texts[self.codes[i]][:40]!r} in row {self.rows[i]}"
            for i in places[:5].tolist()
        ]
        return listing(shown + [""] * (len(places) - 5), most=5)
