"""Rows below the header that are no data: totals, units, notes and repeated headers."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from .table import Table
from .values import GAPS, cell_text, is_value

TOTAL = r"((grand |sub-?)?totals?|sum|summe|gesamt|[合总小]计) ?(:|\(.*\))?"
STATISTIC = r"(average|avg|mean|median|m(ax|in)(imum)?|count|std|平均值?|最.值?):?"


def remarks(table: Table, labels: pd.Series, classes: Collection[object]) -> pd.Series:
    """Sure ones; and odd ones, if no ordinary row has their label."""
    cells, first = table.cells, table.cells.iloc[:, 0]
    values = cells.head(20).map(lambda cell: is_value(cell_text(cell)))
    numeric = values[1:].mean() > 0.5
    lone = (cells.count(axis=1) == 1) & (cells.shape[1] > 1)
    total, summary = _says(first, TOTAL), _says(first, f"{TOTAL}|{STATISTIC}")
    foot = summary & (summary | lone)[::-1].cummin()[::-1]  # with no data below
    odd = total | foot | _says(first, "# .*")
    # Among names, Max may be a person, unless he stands below the one total.
    sure = odd.copy() if numeric.iloc[0] else foot & total.cummax() & bool(foot[total].all())
    odd |= lone
    if table.header:
        units = cells.iloc[0][numeric].notna().any() and not values.iloc[0].any()
        odd.iloc[0] |= bool(units)
        again = cells[cells.iloc[:, -1].isin(table.header[-1:])].fillna("") == table.header
        odd[again.index[again.all(axis=1)]] = True
    if labels.iloc[-1] not in labels.iloc[:-1].tolist():
        sure.iloc[-1] |= _ends_with_sums(cells)
    ordinary = {*labels[~odd].unique(), *classes} if odd.any() else set()
    if len(ordinary - GAPS) < 2:  # then any other label may be the second class
        return sure
    return sure | odd & ~labels.isin(ordinary | {""})


def _says(cells: pd.Series, form: str) -> pd.Series:
    words = [] if cells.dtype.kind in "iuf" else cells.unique()
    pattern = re.compile(form, re.IGNORECASE)
    return cells.isin([word for word in words if pattern.fullmatch(str(word).strip())])


def _ends_with_sums(cells: pd.DataFrame) -> bool:
    numbers = cells.apply(pd.to_numeric, errors="coerce").astype(float)
    last = numbers.iloc[-1].dropna()
    return len(cells) > 4 and len(last) > 1 and np.allclose(numbers[last.index].sum() / 2, last)
