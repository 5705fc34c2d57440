"""Any source as named columns of cells, which have no meaning yet."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import pandas as pd

from ..inputs.arguments import whole_number
from ..words.formats import listing, named_rows
from ..words.language import _, sentences
from . import workbook
from .header import Rows, header_row
from .source import HEAD, check_cells, read_bytes
from .text import Text, decode
from .values import date_orders, decimal_mark, exact_key, key, tidy


@dataclass(frozen=True)
class RawTable:
    cells: pd.DataFrame  # by row number and name; an empty cell is NaN
    header: list[str] | None  # as it was written
    sep: str | None = None
    keeps_types: bool = False  # as a DataFrame does
    # How the table writes numbers and dates, for the cells that do not show it.
    decimal: str | None = None
    order: str | None = None
    exact: frozenset[str] = frozenset()  # keys of the columns where letter case counts

    @cached_property
    def names(self) -> list[str]:
        return list(self.cells.columns)

    @cached_property
    def _names_by_key(self) -> dict[str, list[str]]:
        """A search through the names, once for each, would take minutes in a wide table."""
        found = defaultdict(list)
        for name in self.names:
            found[key(name)].append(name)
        return found

    def key_for(self, name: str) -> Callable[[str], str]:
        """How to compare the column's cells."""
        return exact_key if key(name) in self.exact else key

    def is_text(self, name: str) -> bool:
        """Was the column given as text or categories, so that "007" is no number?"""
        kinds = ("string", "bytes", "categorical")
        return self.keeps_types and pd.api.types.infer_dtype(self.cells[name]) in kinds

    def find(self, column: Any, role: str = "", notes: Any = ()) -> str:
        """A column's name, given loosely or as a position from 0."""
        names = self.names
        alike = self._names_by_key.get(key(str(column)), [])
        found = [str(column)] if str(column) in alike else alike
        if _is_whole(column) and -len(names) <= column < len(names):
            if found and found != [names[column]]:
                raise ValueError(
                    _(
                        "{option}={column} is both a name and another column's position. "
                        "Give '{column}' for the name, or {name!r} for the position.",
                        option=role,
                        column=column,
                        name=names[column],
                    )
                )
            return str(names[column])
        if len(found) == 1 and column is not None:
            return found[0]
        message = _(
            "{role} {column!r} does not pick out one column. The columns are {names}. "
            "Give a name, or a position: 0 is the first and -1 the last.",
            role=role or _("Training's column"),
            column=column,
            names=listing(map(repr, names), most=60),
        )
        raise ValueError(sentences(message, *notes))


def read_table(
    source: Any,
    label: Any,
    notes: list[str],
    like: RawTable | None = None,
    typed: bool = True,
    *,
    header: Any = "auto",
    sep: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
    sheet: Any = None,
) -> RawTable:
    if hasattr(source, "iter_rows"):  # polars
        source = pd.DataFrame(source.to_dict(as_series=False))
    if isinstance(source, pd.DataFrame):
        check_cells(*source.shape)
        names = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in source]
        cells = source.set_axis(_names(names), axis=1).set_axis(range(1, len(source) + 1))
        return _finished(RawTable(cells, names, keeps_types=True), label, like, notes)
    known = [label, *(like.header or [] if like else [])]
    if (data := read_bytes(source)).startswith(workbook.SIGNATURES):
        cells, sep = workbook.read_sheet(data, key(str(label)), sheet, notes), None
        head = {n: list(row) for n, *row in cells.head(HEAD).fillna("").itertuples()}
        row, written = _header(head, header, known, notes)
        cells, mark = cells.loc[row + 1 :], None
    else:
        text = Text(decode(data, encoding, notes), sep, quotes, known)
        row, written = _header(text.head, header, known, notes)
        below = [cells for n, cells in text.head.items() if n > row and any(cells[1:])]
        if written and _lacks_first_name(written, below, text.sep):
            written = ["", *written]
        cells, sep, mark = text.body(row, typed), text.sep, text.mark
        text.check_widths(cells, len(written) or max([text.width, *map(len, below[:1])]))
    # Empty columns go, unless they have a name or hold a place in a file like the training's.
    filled, named = cells.notna(), dict(enumerate(written))
    by_place = like and not written and cells.shape[1] == len(like.names)
    places = [j for j, used in enumerate(filled.any()) if used or named.get(j) or by_place]
    names = [named.get(j, "") for j in places]
    cells = cells.iloc[:, places].loc[filled.any(axis=1)].set_axis(_names(names), axis=1)
    return _finished(
        RawTable(cells, names if written else None, sep, decimal=mark), label, like, notes
    )


def _finished(table: RawTable, label: Any, like: RawTable | None, notes: list[str]) -> RawTable:
    """What a column does not show, its neighbours may, or else the training table."""
    if table.cells.empty:
        raise ValueError(_("The table has no rows of data. Add some below the header."))
    if len(table.names) < 2 and not like:
        raise ValueError(
            _(
                "The table has one column, and needs a label and a feature. "
                'If its rows were not split, name the separator, such as sep=";".'
            )
        )
    if like and not (table.header and like.header):
        names = [n for n in like.names if n != label or len(table.names) == len(like.names)]
        if len(names) != len(table.names):
            raise ValueError(
                _(
                    "This table has {n} columns, and training {trained}. "
                    "Give the same columns, or give both files a header.",
                    n=len(table.names),
                    trained=len(like.names),
                )
            )
        notes.append(_("Matched the columns to the training table's by position."))
        table = replace(table, cells=table.cells.set_axis(names, axis=1), header=None)
    top = table.cells.head(HEAD).select_dtypes(exclude="number").to_numpy(object).flat
    texts = {cell for cell in top if isinstance(cell, str)}
    # In a workbook, a point may be that of a stored number, which says nothing of typed ones.
    mark = table.decimal if table.sep else decimal_mark(text for text in texts if "," in text)
    orders = date_orders(texts)
    before = like if like and like.sep == table.sep else table
    order = orders[0] if len(orders) == 1 else before.order
    return replace(table, decimal=mark or before.decimal, order=order)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _header(head: Rows, row: Any, known: list[Any], notes: list[str]) -> tuple[int, list[str]]:
    """Its number and its cells. `known` are names that it may hold, the label's first."""
    if row == "auto":
        unnamed = re.fullmatch(r"column (\d+)", key(str(known[0])))
        place = int(unnamed[1]) - 1 if unnamed else known[0] if _is_whole(known[0]) else None
        row = header_row(head, {key(n) for n in known if n and isinstance(n, str)}, place)
    if row is None or row is False:
        notes.append(_("There is no header: the columns are named column 1, column 2, …"))
        return 0, []
    row = whole_number(_("header, a row counted from 1,"), 1 if row is True else row, 1, HEAD)
    if not any(written := head.get(row, [])):
        raise ValueError(
            _("Row {row} is empty. Give header= the row of column names.", row=row)
        )
    if above := [n for n in head if n < row and any(head[n])]:
        notes.append(_("Skipped {rows}, above the header.", rows=named_rows(above)))
    return row, [re.sub(r"^# (?!of )", "", written[0]), *written[1:]]


def _lacks_first_name(header: list[str], rows: list[list[str]], sep: str) -> bool:
    """R leaves the first column out of its header. But 1,5 may be one number, split."""
    if {len(row) for row in rows} != {len(header) + 1} or not any(row[-1] for row in rows):
        return False
    first = [row[0] for row in rows]
    counts = first[0] == "1" and len(set(first)) == len(first)
    return sep != "," or counts or not all(cell.lstrip("-").isdigit() for cell in first)


def _names(header: list[str]) -> list[str]:
    """Code may give "column 2" as a label, so it is the same in every language."""
    names = [tidy(text) or f"column {j}" for j, text in enumerate(header, 1)]
    while repeated := {name for name, n in Counter(names).items() if n > 1}:
        names = [f"{n} (column {j})" if n in repeated else n for j, n in enumerate(names, 1)]
    return names
