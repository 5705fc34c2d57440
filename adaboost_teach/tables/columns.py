"""Decide what kind of column each one is, and read those of numbers and dates."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..inputs.features import as_features
from ..numerics import Floats
from ..words.language import _, sentences
from ..words.summary import Kind
from . import values
from .categories import CategoryColumn, refuse_one_word_in_two_cases
from .source import Question, ask_treatment
from .table import RawTable
from .values import NUMBER_GAPS, cell_text, digits_and_unit, loose_key, read_each, tidy


@dataclass(frozen=True)
class NumberColumn:
    """How numbers or dates become one feature. A test file is read with the same one."""

    name: str
    kind: str  # "numbers" or "dates"
    lenient: bool = False  # is an unreadable cell a gap?
    unit: str = ""

    @property
    def feature_kind(self) -> Kind:
        return "date" if self.kind == "dates" else "number"

    def feature_names(self) -> list[str]:
        return [self.name]

    def read(self, table: RawTable, *other_ways: str) -> pd.Series:
        """Return a number for each cell, or NaN for a gap.

        An unreadable cell raises a Question, which offers `other_ways` to treat the column.
        """
        cells = table.column(self.name)
        read_cells = self._dates if self.kind == "dates" else self._numbers
        try:
            x = read_cells(cells, table)
        except Question as question:
            cause = _("In column {name!r}, {cause}", name=self.name, cause=question.cause)
            raise Question(cause, question.readings) from None
        known = np.isfinite(x.to_numpy())
        if known.all():
            return x
        unread = read_each(cells[~known], tidy)
        strays = unread[~read_each(unread, loose_key).isin(NUMBER_GAPS)]
        if len(strays) and not self.lenient:
            # To read them as gaps is offered only if that loses few real values.
            as_gaps = [self.kind] if len(strays) <= max(1, len(cells) / 5) else []
            cause = self._stray(strays, cells[known])
            raise ask_treatment(self.name, cause, *as_gaps, *other_ways)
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
        own_mark = values.decimal_mark(map(str, cells.unique()[:1000])) if table.sep else None
        mark = own_mark or table.decimal
        if not mark and table.sep in (",", None):
            mark = values.LIKELY_POINT
        x = pd.Series(np.nan, cells.index)
        if mark and not self.unit:  # pandas is quicker at the plain ones
            plain = read_each(cells, values.swap_marks) if mark == "," else cells
            x = pd.to_numeric(plain, errors="coerce").astype(float)
        rest = read_each(
            cells[x.isna()], lambda text: values.cell_number(text, self.unit, mark), np.nan
        )
        return x.fillna(rest.astype(float))

    def _dates(self, cells: pd.Series, table: RawTable) -> pd.Series:
        """Return the days from 1970-01-01."""
        if cells.dtype.kind != "M":
            orders = values.date_orders(map(str, cells.unique())) or list(values.ORDERS)
            if table.order in orders:
                orders = [table.order]
            cells = read_each(cells, lambda text: values.cell_date(text, orders))
        moments = pd.to_datetime(cells, format="mixed", utc=True, errors="coerce")
        since_1970 = moments.dt.as_unit("us") - pd.Timestamp(0, unit="s", tz="UTC")
        return since_1970.dt.total_seconds() / 86_400

    def encode(self, cells: pd.Series, x: pd.Series, notes: list[str]) -> Floats:
        """Return the feature. Whole numbers that float64 would merge are refused."""
        large = abs(x.to_numpy()) >= 2**53
        if large.any():  # boost's own check refuses them, and names their rows in the file
            whole = read_each(cells[large], _whole_or_zero)
            every_row = range(1, cells.index[-1] + 1)
            as_features(whole.reindex(every_row, fill_value=0).to_frame(self.name))
        return x.to_numpy()


def _whole_or_zero(text: str) -> int:
    return int(text) if text.lstrip("-").isdigit() else 0


Column = NumberColumn | CategoryColumn


class ReadColumn(NamedTuple):
    column: Column
    values: pd.Series  # a number for each row, or its category's key


def describe(table: RawTable, name: str, treat: str | None) -> Column:
    """Return a column of the kind that most cells have. Its `read` asks about the others."""
    cells = table.cells[name]
    if treat in ("categories", "exact"):
        return CategoryColumn(name)
    if cells.dtype.kind in "iufM" and pd.notna(cells.to_numpy()).any():
        kind = "dates" if cells.dtype.kind == "M" else "numbers"
        return NumberColumn(name, kind, lenient=bool(treat))
    step = 1 + len(cells) // 5000
    sample = Counter(read_each(cells.iloc[::step], tidy).to_numpy())
    filled = Counter({t: n for t, n in sample.items() if loose_key(t) not in NUMBER_GAPS})
    kind = treat or ("categories" if table.is_text(name) else _kind(filled))
    if kind == "categories":
        refuse_one_word_in_two_cases(cells, "exact", "ignore")
        return CategoryColumn(name)
    units = Counter(unit for digits, unit in map(digits_and_unit, filled.elements()) if digits)
    commonest_unit = max(units, key=lambda unit: units[unit], default="")
    return NumberColumn(name, kind, lenient=bool(treat), unit=commonest_unit)


def _kind(filled: Counter[str]) -> str:
    """Return "dates", "numbers" or "categories", from how often each text occurs."""

    def are_most(texts: list[str]) -> bool:
        """Are these most of the different texts, or most of the cells?"""
        cells = sum(filled[text] for text in texts)
        return len(texts) > len(filled) / 2 or cells > filled.total() / 2

    if are_most([text for text in filled if values.dates_in(text)]):
        return "dates"
    numbers = [text for text in filled if digits_and_unit(text)[0]]
    words = filled.keys() - numbers
    if all(text.startswith("(") for text in numbers):  # (1) and (2) are items, and not debts
        return "categories"
    if words and len(filled) <= 12 and all(filled[word] >= 3 for word in words):
        return "categories"  # grades, such as 2 and 3+
    codes = [word for word in words if re.match(r"[A-Z].*\d", word)]
    if len(codes) >= 3 and all(map(str.isalnum, numbers)):  # 113803 is a code beside PC 17599
        return "categories"
    nearly_numbers = [word for word in words if not any(map(str.isalpha, word))]  # <0.5, 10²
    return "numbers" if are_most(numbers + nearly_numbers) else "categories"
