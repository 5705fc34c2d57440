"""Rows below the header that are no data: totals, units, notes and repeated headers."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from .table import RawTable
from .values import GAPS, cell_text, is_value, key

TOTAL = r"((grand |sub-?)?totals?|sum|summe|gesamt|[合总小]计) ?(:|\(.*\))?"
NO_NAME = r"(grand |sub-?)total.*|[合总小]计.*"
STATISTIC = r"(average|avg|mean|median|m(ax|in)(imum)?|count|std|平均.?|最[大小高低].?):?"


def remarks(table: RawTable, labels: pd.Series, classes: Collection[object]) -> pd.Series:
    """Rows that look like no data. An ordinary label saves one, unless it surely is none."""
    cells, first = table.cells, _first_cells(table.cells)
    top = cells.head(20).to_numpy(object)
    values = np.array([[is_value(cell_text(cell)) for cell in row] for row in top])
    numeric = 2 * values[1:].sum(axis=0) > len(top) - 1
    lone = (cells.count(axis=1) == 1) & (cells.shape[1] > 1)
    summary = _says(first, f"{TOTAL}|{STATISTIC}")
    foot = summary & (summary | lone)[::-1].cummin()[::-1]  # with no data below
    worded = foot | _says(first, f"{TOTAL}|# .*")
    repeated = _repeats_header(table, first)
    odd = worded | lone | repeated
    if table.header:
        units = pd.notna(top[0][numeric]).any() and not values[0].any()
        odd.iloc[0] |= bool(units)
    ordinary = {*labels[~odd].unique(), *classes} if odd.any() else set()
    # With under two ordinary labels, any other may be the second class.
    strange = odd & ~labels.isin(ordinary) & (len(ordinary - GAPS) > 1)
    sure = worded & bool(numeric[0])  # where a number belongs
    sure |= repeated & (not all(map(is_value, table.header or [])))  # 0,1,2 may be data
    sure |= _says(first[worded], NO_NAME).reindex(first.index, fill_value=False)
    for row in cells.index[foot][:20]:  # Max may be a person, and Total a firm
        sure[row] |= strange[row] or _sums_up(
            cells.loc[row], cells[~foot], ["sum", "max", "min"]
        )
    if labels.iloc[-1] not in labels.iloc[:-1].tolist():
        sure.iloc[-1] |= _sums_up(cells.iloc[-1], cells[:-1], ["sum"])
    return sure | foot & (foot & sure).cummax() | strange & (labels != "")


def _repeats_header(table: RawTable, first: pd.Series) -> pd.Series:
    """As where two files were joined. Letter case and stray spaces aside."""
    names = [name.strip() for name in table.header or [] if name]
    if not names:
        return pd.Series(False, first.index)
    last = table.cells.iloc[:, -1]
    likely = _says(first, re.escape(names[0])) | _says(last, re.escape(names[-1]))
    keys = list(map(key, names))
    rows = zip(first.index[likely], table.cells[likely].to_numpy(object), strict=True)
    repeats = [n for n, row in rows if [key(cell_text(c)) for c in row[pd.notna(row)]] == keys]
    return pd.Series(first.index.isin(repeats), first.index)


def _first_cells(cells: pd.DataFrame) -> pd.Series:
    """Each row's first filled cell."""
    first = cells.iloc[:, 0]
    if (late := first.isna()).any():
        rest = cells[late].to_numpy(object)
        first = first.astype(object).copy()
        first[late] = rest[np.arange(len(rest)), pd.notna(rest).argmax(axis=1)]
    return first


def _says(cells: pd.Series, form: str) -> pd.Series:
    words = [] if cells.dtype.kind in "iuf" else cells.unique()
    pattern = re.compile(form, re.IGNORECASE)
    return cells.isin([word for word in words if pattern.fullmatch(str(word).strip())])


def _sums_up(row: pd.Series, above: pd.DataFrame, ways: list[str]) -> bool:
    """Do at least two numbers, and all of them, come from their columns in one way?"""
    own = pd.to_numeric(row, errors="coerce").dropna().astype(float)
    if len(own) < 2 or len(above) < 4:
        return False
    numbers = above[own.index].apply(pd.to_numeric, errors="coerce").astype(float)
    return any(np.allclose(numbers.agg(way), own) for way in ways)
