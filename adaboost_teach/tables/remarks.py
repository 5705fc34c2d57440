"""Rows below the header that are no data: totals, units, notes and repeated headers."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from .table import RawTable
from .values import GAPS, cell_text, is_value, loose_key

TOTAL = r"((grand |sub-?)?totals?|sum|summe|gesamt|[合总小]计) ?(:|\(.*\))?"
SURELY_TOTAL = r"(grand |sub-?)total.*|[合总小]计.*"  # these cannot be anybody's name
STATISTIC = r"(average|avg|mean|median|m(ax|in)(imum)?|count|std|平均.?|最[大小高低].?):?"


def remarks(table: RawTable, labels: pd.Series, classes: Collection[object]) -> pd.Series:
    """Mark the rows that are no data. An odd row with an ordinary label stays, unless sure."""
    cells = table.cells
    first = _first_cells(cells)
    top = cells.head(20).to_numpy(object)
    holds_value = np.array([[is_value(cell_text(cell)) for cell in row] for row in top])
    is_numeric_column = holds_value[1:].sum(axis=0) > (len(top) - 1) / 2

    # The rows that look odd.
    lone = (cells.count(axis=1) == 1) & (cells.shape[1] > 1)
    summary = _says(first, f"{TOTAL}|{STATISTIC}")
    no_data_from_here = (summary | lone)[::-1].cummin()[::-1]
    foot = summary & no_data_from_here
    worded = foot | _says(first, f"{TOTAL}|# .*")
    repeated_header = _repeats_header(table, first)
    odd = worded | lone | repeated_header
    if table.header:
        has_units = pd.notna(top[0][is_numeric_column]).any() and not holds_value[0].any()
        odd.iloc[0] |= bool(has_units)

    # Those whose label no ordinary row has. With under two classes, it may be the second.
    ordinary = {*labels[~odd].unique(), *classes} if odd.any() else set()
    has_both_classes = len(ordinary - GAPS) > 1
    strange = odd & ~labels.isin(ordinary) & has_both_classes

    # Those that are surely no data, whatever their label.
    sure = _says(first[worded], SURELY_TOTAL).reindex(first.index, fill_value=False)
    if is_numeric_column[0]:  # a word stands where a number belongs
        sure |= worded
    if not all(map(is_value, table.header or [])):  # a header such as 0,1,2 may recur as data
        sure |= repeated_header
    for row in cells.index[foot][:20]:  # Max may be a person, and Total a firm
        if strange[row] or _sums_up(cells.loc[row], cells[~foot], ["sum", "max", "min"]):
            sure[row] = True
    has_own_label = labels.iloc[-1] not in labels.iloc[:-1].tolist()
    if has_own_label and _sums_up(cells.iloc[-1], cells[:-1], ["sum"]):
        sure.iloc[-1] = True

    below_a_sure_total = foot & (foot & sure).cummax()
    strangely_labelled = strange & (labels != "")  # a row with no label gets another note
    return sure | below_a_sure_total | strangely_labelled


def _repeats_header(table: RawTable, first: pd.Series) -> pd.Series:
    """Mark the rows that repeat the header, as happens where two files were joined."""
    names = [name.strip() for name in table.header or [] if name]
    if not names:
        return pd.Series(False, first.index)
    last = table.cells.iloc[:, -1]
    likely = _says(first, re.escape(names[0])) | _says(last, re.escape(names[-1]))
    keys = list(map(loose_key, names))
    repeats = []
    for n, row in zip(first.index[likely], table.cells[likely].to_numpy(object), strict=True):
        filled = row[pd.notna(row)]
        if [loose_key(cell_text(cell)) for cell in filled] == keys:
            repeats.append(n)
    return pd.Series(first.index.isin(repeats), first.index)


def _first_cells(cells: pd.DataFrame) -> pd.Series:
    """Return each row's first filled cell."""
    first = cells.iloc[:, 0]
    starts_late = first.isna()
    if starts_late.any():
        rows = cells[starts_late].to_numpy(object)
        places = pd.notna(rows).argmax(axis=1)
        first = first.astype(object).copy()
        first[starts_late] = rows[np.arange(len(rows)), places]
    return first


def _says(cells: pd.Series, form: str) -> pd.Series:
    """Mark the cells that match a pattern, letter case and stray spaces aside."""
    words = [] if cells.dtype.kind in "iuf" else cells.unique()
    pattern = re.compile(form, re.IGNORECASE)
    return cells.isin([word for word in words if pattern.fullmatch(str(word).strip())])


def _sums_up(row: pd.Series, above: pd.DataFrame, ways: list[str]) -> bool:
    """Does the row have two or more numbers, each the sum (or the like) of its column?"""
    own = pd.to_numeric(row, errors="coerce").dropna().astype(float)
    if len(own) < 2 or len(above) < 4:
        return False
    numbers = above[own.index].apply(pd.to_numeric, errors="coerce").astype(float)
    return any(np.allclose(numbers.agg(way), own) for way in ways)
