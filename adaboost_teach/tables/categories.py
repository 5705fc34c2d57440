"""A column of categories, which becomes a yes/no feature for each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np
import pandas as pd

from ..numerics import Mask
from ..words.formats import listing
from ..words.language import N_, _, named, ngettext, sentences
from ..words.summary import Kind
from .source import Question, Reading, ask_treatment
from .table import RawTable
from .values import GAPS, cell_text, gaps_among, loose_key, read_each, tidy

MOST_CATEGORIES = 100
FEW_CATEGORIES = 20  # among more than these, only the common ones get a feature
COMMON_ROWS = 5  # a category is common if it has this many rows
# No cell's key starts with a space, so these two cannot be a real category's.
MISSING = " missing"
RARER = " rarer"


@dataclass(frozen=True)
class CategoryColumn:
    """How a column of categories becomes features. A test file is read with the same one."""

    name: str
    lenient: bool = False  # may most of its cells be new categories?
    words: dict[str, str] = field(default_factory=dict)  # each feature's category, by its key
    seen: frozenset[str] = frozenset()  # the keys that are no news in a test file
    gaps: frozenset[str] = frozenset()  # the keys that mean "missing"

    kind: ClassVar[str] = "categories"
    feature_kind: ClassVar[Kind] = "yes/no"

    def feature_names(self) -> list[str]:
        return [
            named(N_("{column} is {category}"), column=self.name, category=word)
            for word in self.words.values()
        ]

    def read(self, table: RawTable, *other_ways: str) -> pd.Series:
        """Return each cell's key. Any cell can be a category, so no other way is offered."""
        return read_each(table.column(self.name), table.key_for(self.name))

    def with_words(
        self, cells: pd.Series, keys: pd.Series, notes: list[str]
    ) -> "CategoryColumn":
        """Return the column with a feature for each category; among many, for the common."""
        counts = Counter(keys.to_numpy())
        seen = frozenset(counts)
        gaps = frozenset(gaps_among(seen))
        empty = sum(counts[gap] for gap in gaps)
        chosen = _worth_a_feature({word: counts[word] for word in seen - gaps})
        rare = len(seen - gaps) - len(chosen)
        spellings = _spellings(chosen, cells, keys)
        notes += self._notes(spellings, empty, rare)

        words: dict[str, str] = {}
        if empty:
            words[MISSING] = named(N_("missing"))
            seen |= gaps
        words |= {word: texts[0] for word, texts in spellings.items()}
        if rare:
            words[RARER] = named(N_("something else"))
        if len(words) == 2:  # one feature tells the two apart
            del words[next(iter(words))]
        return replace(self, words=words, seen=seen, gaps=gaps)

    def _notes(self, spellings: dict[str, list[str]], empty: int, rare: int) -> Iterator[str]:
        merged = ["/".join(sorted(texts)) for texts in spellings.values() if len(texts) > 1]
        if merged:
            yield _(
                "In {name!r}, each of these is one category: {spellings}. "
                "treat={{{name!r}: 'exact'}} keeps them apart.",
                name=self.name,
                spellings=listing(merged),
            )
        if empty:
            yield ngettext(
                'In {name!r}, "missing" is a category ({n:,} cell in the table).',
                'In {name!r}, "missing" is a category ({n:,} cells in the table).',
                empty,
                name=self.name,
            )
        if rare:
            yield ngettext(
                'In {name!r}, "something else" is {n:,} rarer value.',
                'In {name!r}, "something else" is {n:,} rarer values.',
                rare,
                name=self.name,
            )

    def encode(self, cells: pd.Series, keys: pd.Series, notes: list[str]) -> Mask:
        """Return a row for each feature, which is true at the cells of its category."""
        codes, different = pd.factorize(keys.to_numpy())
        if not self.seen.issuperset(different):
            new = read_each(cells[~keys.isin(self.seen)], tidy)
            self._tell_of_new(new, len(cells), notes)
        no_feature = -1
        places = {word: place for place, word in enumerate(self.words)}
        places |= dict.fromkeys(self.gaps, places.get(MISSING, no_feature))
        otherwise = places.get(RARER, no_feature)
        feature_of_cell = np.array([places.get(word, otherwise) for word in different])[codes]
        return feature_of_cell == np.arange(len(self.words))[:, None]

    def _tell_of_new(self, new: pd.Series, rows: int, notes: list[str]) -> None:
        """Note new categories. Ask if most cells are new: they may be old ones respelled."""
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
            as_new = Reading(_("they are new categories"), {"treat": {self.name: "categories"}})
            raise Question(sentences(note, mend), [as_new])
        notes.append(note)


def _worth_a_feature(counts: dict[str, int]) -> list[str]:
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    common = [word for word in ranked if counts[word] >= COMMON_ROWS]
    chosen = common if common and len(ranked) > FEW_CATEGORIES else ranked
    return sorted(chosen[:MOST_CATEGORIES])


def _spellings(words: list[str], cells: pd.Series, keys: pd.Series) -> dict[str, list[str]]:
    """Return the ways in which each word is written, with the commonest first."""
    spellings: dict[str, list[str]] = {word: [] for word in words}
    written = Counter(zip(keys.to_numpy(), read_each(cells, tidy).to_numpy(), strict=True))
    for (word, text), _n in written.most_common():
        if word in spellings:
            spellings[word].append(text)
    return spellings


def refuse_one_word_in_two_cases(cells: pd.Series, *ways: str) -> None:
    """Ask if only letter case divides a column. USA and usa are one, but A and a two."""
    texts = (tidy(cell_text(cell)) for cell in cells.dropna().unique()[:50])
    spellings = sorted({text for text in texts if loose_key(text) not in GAPS})
    if len(spellings) > 1 and len(set(map(loose_key, spellings))) == 1:
        cause = _(
            "Column {name!r} has only {spellings}, which may or may not mean the same.",
            name=cells.name,
            spellings=listing(map(repr, spellings)),
        )
        raise ask_treatment(str(cells.name), cause, *ways)
