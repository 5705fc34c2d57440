"""Decide what kind of column each one is, and turn it into features."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.features import as_features
from ..words.formats import listing
from ..words.language import N_, _, named, ngettext, sentences
from ..words.summary import Kind
from . import values
from .source import Question, Reading
from .table import RawTable
from .values import GAPS, NUMBER_GAPS, cell_text, digits_and_unit, each, key, tidy

TREATMENTS = {
    "numbers": N_("numbers, where any other cell is a gap"),
    "dates": N_("dates, where any other cell is a gap"),
    "categories": N_("categories"),
    "exact": N_("categories, where letter case counts"),
    "ignore": N_("leave it out"),
}
MOST_CATEGORIES, FEW_CATEGORIES, COMMON = 100, 20, 5
OTHER = " other"  # for all the rarer categories together; no cell's key starts with a space


def ask_treatment(name: str, cause: str, *ways: str) -> Question:
    return Question(
        cause, [Reading(_(TREATMENTS[way]), {"treat": {name: way}}) for way in ways]
    )


@dataclass(frozen=True)
class Column:
    """How one column becomes features. A test file is read with the same Column."""

    name: str
    kind: str  # "numbers", "dates" or "categories"
    lenient: bool = False  # may a cell be unreadable, and so a gap; or most categories new?
    unit: str = ""
    words: dict[str, str] = field(default_factory=dict)  # by key; each is a yes/no feature
    seen: frozenset[str] = frozenset()
    gaps: frozenset[str] = frozenset()

    def features(self) -> list[tuple[str, Kind]]:
        if self.kind == "categories":
            return [
                (named(N_("{column} is {category}"), column=self.name, category=word), "yes/no")
                for word in self.words.values()
            ]
        return [(self.name, "date" if self.kind == "dates" else "number")]

    def read(self, table: RawTable, *other_ways: str) -> pd.Series:
        """A number for each cell, with NaN for a gap; or its category's key."""
        cells = table.cells[table.find(self.name)]
        if self.kind == "categories":
            return each(cells, table.key_for(self.name))
        try:
            x = (self._dates if self.kind == "dates" else self._numbers)(cells, table)
        except Question as question:
            cause = _("In column {name!r}, {cause}", name=self.name, cause=question.cause)
            raise Question(cause, question.readings) from None
        if (known := np.isfinite(x.to_numpy())).all():
            return x
        unread = each(cells[~known], tidy)
        strays = unread[~each(unread, key).isin(NUMBER_GAPS)]
        if len(strays) and not self.lenient:
            # Gaps are no answer where they would take the place of many real values.
            ways = [self.kind] if len(strays) <= max(1, len(cells) / 5) else []
            raise ask_treatment(
                self.name, self._stray(strays, cells[known]), *ways, *other_ways
            )
        return x.where(known)

    def _stray(self, strays: pd.Series, others: pd.Series) -> str:
        usual = _("dates") if self.kind == "dates" else _("numbers")
        if len(others):
            usual = _("{kind} such as {cell!r}", kind=usual, cell=cell_text(others.iloc[0]))
        cause = _(
            "Column {name!r} has {cell!r} in row {row}, among {others}.",
            name=self.name,
            cell=strays.iloc[0][:40],
            row=strays.index[0],
            others=usual,
        )
        return sentences(cause, _("Mend the file, or say how to read the column."))

    def _numbers(self, cells: pd.Series, table: RawTable) -> pd.Series:
        if cells.dtype.kind in "iuf" and not self.unit:
            return cells.astype(float)
        own = values.decimal_mark(map(str, cells.unique()[:1000])) if table.sep else None
        mark = own or table.decimal or ("" if table.sep in (",", None) else None)
        x = pd.Series(np.nan, cells.index)
        if mark is not None and not self.unit:  # pandas is quicker at the plain ones
            plain = (
                each(cells, lambda text: text.translate(values.SWAP)) if mark == "," else cells
            )
            x = pd.to_numeric(plain, errors="coerce").astype(float)
        rest = each(cells[x.isna()], lambda text: values.number(text, self.unit, mark), np.nan)
        return x.fillna(rest.astype(float))

    def _dates(self, cells: pd.Series, table: RawTable) -> pd.Series:
        if cells.dtype.kind != "M":
            orders = values.date_orders(map(str, cells.unique())) or list(values.ORDERS)
            orders = [table.order] if table.order in orders else orders
            cells = each(cells, lambda text: values.date(text, orders))
        moments = pd.to_datetime(cells, format="mixed", utc=True, errors="coerce")
        return (
            moments.dt.as_unit("us") - pd.Timestamp(0, unit="s", tz="UTC")
        ).dt.total_seconds() / 86_400

    def with_words(self, cells: pd.Series, keys: pd.Series, notes: list[str]) -> "Column":
        """Give a yes/no feature to each category; among many, to the common ones."""
        counts = Counter(keys.to_numpy())
        seen = frozenset(counts)
        gaps = frozenset(values.gaps_among(seen))
        empty = sum(counts.pop(gap, 0) for gap in gaps)
        ranked = sorted(counts, key=lambda word: (-counts[word], word))
        common = [word for word in ranked if counts[word] >= COMMON]
        chosen = (common if common and len(ranked) > FEW_CATEGORIES else ranked)[
            :MOST_CATEGORIES
        ]
        spellings: dict[str, list[str]] = {word: [] for word in sorted(chosen)}
        written = Counter(zip(keys.to_numpy(), each(cells, tidy).to_numpy(), strict=True))
        for (word, text), _n in written.most_common():
            if word in spellings:
                spellings[word].append(text)
        if merged := ["/".join(sorted(texts)) for texts in spellings.values() if texts[1:]]:
            notes.append(
                _(
                    "In {name!r}, each of these is one category: {spellings}. "
                    "treat={{{name!r}: 'exact'}} keeps them apart.",
                    name=self.name,
                    spellings=listing(merged),
                )
            )
        words: dict[str, str] = {"": named(N_("missing"))} if empty else {}
        words |= {word: texts[0] for word, texts in spellings.items()}
        if empty:
            notes.append(
                ngettext(
                    'In {name!r}, "missing" is a category ({n:,} cell in the table).',
                    'In {name!r}, "missing" is a category ({n:,} cells in the table).',
                    empty,
                    name=self.name,
                )
            )
        if rare := len(counts) - len(chosen):
            words[OTHER] = named(N_("something else"))
            notes.append(
                ngettext(
                    'In {name!r}, "something else" is {n:,} rarer value.',
                    'In {name!r}, "something else" is {n:,} rarer values.',
                    rare,
                    name=self.name,
                )
            )
        if len(words) == 2:  # one question tells the two apart
            del words[next(iter(words))]
        return replace(self, words=words, seen=seen | gaps if empty else seen, gaps=gaps)

    def encode(self, cells: pd.Series, read: pd.Series, notes: list[str]) -> Any:
        """A row for each of its features."""
        if self.kind != "categories":
            _refuse_merged_integers(cells, read, self.name)
            return read.to_numpy()
        codes, keys = pd.factorize(read.to_numpy())
        if not self.seen.issuperset(keys):
            self._tell_of_new(each(cells[~read.isin(self.seen)], tidy), len(cells), notes)
        places = {word: place for place, word in enumerate(self.words)}
        other = places.get(OTHER, -1)
        places |= dict.fromkeys(self.gaps, places.get("", -1))
        which = np.array([places.get(word, other) for word in keys])[codes]
        return which == np.arange(len(self.words))[:, None]

    def _tell_of_new(self, new: pd.Series, rows: int, notes: list[str]) -> None:
        """A few are new categories. If most are new, they may be old ones spelled otherwise."""
        firsts = new.drop_duplicates().items()
        found = (_("{cell!r} in row {row}", cell=cell, row=row) for row, cell in firsts)
        note = _(
            "In {name!r}, none of the training categories: {cells}.",
            name=self.name,
            cells=listing(found, most=5),
        )
        if len(new) > rows / 2 and not self.lenient:
            mend = _(
                "That is most of the column. Training had {known}. "
                "Spell alike those that mean the same.",
                known=listing(map(repr, sorted(self.seen - self.gaps))),
            )
            answer = Reading(_("they are new categories"), {"treat": {self.name: "categories"}})
            raise Question(sentences(note, mend), [answer])
        notes.append(note)


def _refuse_merged_integers(cells: pd.Series, x: pd.Series, name: str) -> None:
    """Show boost's own check the large integers, each in its row of the file."""
    large = abs(x.to_numpy()) >= 2**53
    if large.any():
        whole = each(cells[large], lambda text: int(text) if text.lstrip("-").isdigit() else 0)
        every_row = range(1, cells.index[-1] + 1)
        as_features(whole.reindex(every_row, fill_value=0).to_frame(name))


Read = list[tuple[Column, pd.Series]]  # columns, each with what it has read


def describe(table: RawTable, name: str, treat: str | None) -> Column:
    """The kind that most cells have. `read` then asks about any cell that has another."""
    cells = table.cells[name]
    if treat in ("categories", "exact"):
        return Column(name, "categories")
    if cells.dtype.kind in "iufM" and pd.notna(cells.to_numpy()).any():
        return Column(name, "dates" if cells.dtype.kind == "M" else "numbers", bool(treat))
    sample = Counter(each(cells.iloc[:: 1 + len(cells) // 5000], tidy).to_numpy())
    filled = Counter({text: n for text, n in sample.items() if key(text) not in NUMBER_GAPS})
    kind = treat or ("categories" if table.is_text(name) else _kind(filled))
    if kind == "categories":
        refuse_one_word_in_two_cases(cells, "exact", "ignore")
        return Column(name, kind)
    units = Counter(unit for digits, unit in map(digits_and_unit, filled.elements()) if digits)
    return Column(name, kind, bool(treat), max(units, key=units.__getitem__, default=""))


def refuse_one_word_in_two_cases(cells: pd.Series, *ways: str) -> None:
    """USA and usa are one country, but A and a are two alleles."""
    texts = (tidy(cell_text(cell)) for cell in cells.dropna().unique()[:50])
    spellings = sorted({text for text in texts if key(text) not in GAPS})
    if len(spellings) > 1 and len(set(map(key, spellings))) == 1:
        cause = _(
            "Column {name!r} has only {spellings}, which may or may not mean the same.",
            name=cells.name,
            spellings=listing(map(repr, spellings)),
        )
        raise ask_treatment(str(cells.name), cause, *ways)


def _kind(filled: Counter[str]) -> str:
    def most(texts: list[str]) -> bool:
        return (
            2 * len(texts) > len(filled) or 2 * sum(filled[t] for t in texts) > filled.total()
        )

    if most([text for text in filled if values.dates_in(text)]):
        return "dates"
    numbers = [text for text in filled if digits_and_unit(text)[0]]
    words = filled.keys() - numbers
    items = all(text.startswith("(") for text in numbers)  # (1) and (2) are no debts
    grades = words and len(filled) <= 12 and all(filled[word] >= 3 for word in words)  # 2, 3+
    coded = sum(bool(re.match(r"[A-Z].*\d", word)) for word in words)  # 113803, PC 17599
    codes = coded >= 3 and all(map(str.isalnum, numbers))
    nearly = [word for word in words if not any(map(str.isalpha, word))]  # <0.5, 10²
    return "categories" if items or grades or codes or not most(numbers + nearly) else "numbers"
