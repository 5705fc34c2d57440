"""Any source as named columns of cells, which have no meaning yet."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from os import PathLike
from typing import IO, Literal, Protocol, TypeGuard, runtime_checkable

import pandas as pd

from ..inputs.arguments import whole_number
from ..words.formats import listing, named_rows
from ..words.language import _, sentences
from . import workbook
from .header import NumberedRows, header_row
from .source import HEAD_ROWS, check_cells, read_bytes
from .text import TextFile, decode
from .values import date_orders, decimal_mark, exact_key, loose_key, tidy


@runtime_checkable
class PolarsFrame(Protocol):
    """A polars DataFrame, known by its methods so that polars need not be installed."""

    def iter_rows(self) -> object: ...
    def to_dict(self, *, as_series: Literal[False]) -> dict[str, list[object]]: ...


TableSource = str | PathLike[str] | bytes | IO[bytes] | IO[str] | pd.DataFrame | PolarsFrame
HeaderOption = int | Literal["auto"] | None


@dataclass(frozen=True)
class RawTable:
    """A table's cells, and what is known of how they are written."""

    cells: pd.DataFrame  # by row number and name; an empty cell is NaN
    header: list[str] | None  # as it was written
    sep: str | None = None  # None for a workbook or a DataFrame
    keeps_types: bool = False  # does text stay text, as it does in a DataFrame?
    # How the table writes numbers and dates, for the cells that do not show it.
    decimal: str | None = None
    order: str | None = None
    exact: frozenset[str] = frozenset()  # keys of the columns where letter case counts

    @cached_property
    def names(self) -> list[str]:
        return list(self.cells.columns)

    @cached_property
    def _names_by_key(self) -> dict[str, list[str]]:
        """An index for `find`. Without it, a wide table would take minutes."""
        found = defaultdict(list)
        for name in self.names:
            found[loose_key(name)].append(name)
        return found

    def key_for(self, name: str) -> Callable[[str], str]:
        """Return the function by which the column's cells are compared."""
        return exact_key if loose_key(name) in self.exact else loose_key

    def is_text(self, name: str) -> bool:
        """Was the column given as text or categories, so that "007" is no number?"""
        kinds = ("string", "bytes", "categorical")
        return self.keeps_types and pd.api.types.infer_dtype(self.cells[name]) in kinds

    def column(self, name: str) -> pd.Series:
        """Return the cells under this name, however this table spells it."""
        return self.cells[self.find(name)]

    def find(self, column: object, role: str = "", notes: Sequence[str] = ()) -> str:
        """Return the name of a column that is given loosely, or as a position from 0.

        If there is none, the error names the option in `role`, and ends with the `notes`.
        """
        names = self.names
        alike = self._names_by_key.get(loose_key(str(column)), [])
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
    source: TableSource,
    label: str | int | None,
    notes: list[str],
    like: RawTable | None = None,
    typed: bool = True,
    *,
    header: HeaderOption = "auto",
    sep: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> RawTable:
    """Split a source into named columns. The label helps to find its sheet and its header.

    `like` is the training table. If `typed`, columns of plain numbers are converted at once.
    """
    if isinstance(source, PolarsFrame):
        source = pd.DataFrame(source.to_dict(as_series=False))
    if isinstance(source, pd.DataFrame):
        return _finished(_from_frame(source), label, like, notes)
    training_names = like.header if like and like.header else []
    known = [label, *training_names]
    data = read_bytes(source)
    if data.startswith(workbook.SIGNATURES):
        cells = workbook.read_sheet(data, loose_key(str(label)), sheet, notes)
        head = {n: row for n, *row in cells.head(HEAD_ROWS).fillna("").itertuples()}
        row, written = _header(head, header, known, notes)
        table = _named(cells.loc[row + 1 :], written, like)
    else:
        text = TextFile(decode(data, encoding, notes), sep, quotes, known)
        row, written = _header(text.head, header, known, notes)
        below = [cells for n, cells in text.head.items() if n > row and any(cells[1:])]
        if written and _lacks_first_name(written, below, text.sep):
            written = ["", *written]
        cells = text.body(row, typed)
        first_width = len(below[0]) if below else 0
        text.check_widths(cells, usual=len(written) or max(text.width, first_width))
        table = replace(_named(cells, written, like), sep=text.sep, decimal=text.mark)
    return _finished(table, label, like, notes)


def _from_frame(frame: pd.DataFrame) -> RawTable:
    check_cells(*frame.shape)
    # A name of several levels is a tuple.
    names = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame]
    cells = frame.set_axis(_names(names), axis=1).set_axis(range(1, len(frame) + 1))
    return RawTable(cells, names, keeps_types=True)


def _named(cells: pd.DataFrame, header: list[str], like: RawTable | None) -> RawTable:
    """Name the columns, and drop empty rows.

    An empty column goes too, unless it has a name, or holds the place of a training column.
    """
    filled = cells.notna()
    name_at = dict(enumerate(header))
    goes_by_place = like and not header and cells.shape[1] == len(like.names)
    places = [
        j for j, used in enumerate(filled.any()) if used or name_at.get(j) or goes_by_place
    ]
    names = [name_at.get(j, "") for j in places]
    cells = cells.iloc[:, places].loc[filled.any(axis=1)]
    return RawTable(cells.set_axis(_names(names), axis=1), names if header else None)


def _finished(
    table: RawTable, label: str | int | None, like: RawTable | None, notes: list[str]
) -> RawTable:
    """Refuse a table that is too small, and settle what it leaves unsaid."""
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
        table = _matched_by_position(table, label, like)
        notes.append(_("Matched the columns to the training table's by position."))
    return _with_formats(table, like)


def _matched_by_position(table: RawTable, label: str | int | None, like: RawTable) -> RawTable:
    """Give the columns the training table's names. The label's column may be left out."""
    names = like.names
    if len(table.names) != len(names):
        names = [name for name in names if name != label]
    if len(table.names) != len(names):
        raise ValueError(
            _(
                "This table has {n} columns, and training {trained}. "
                "Give the same columns, or give both files a header.",
                n=len(table.names),
                trained=len(like.names),
            )
        )
    return replace(table, cells=table.cells.set_axis(names, axis=1), header=None)


def _with_formats(table: RawTable, like: RawTable | None) -> RawTable:
    """Take the decimal mark and the order of dates from the top rows, or else from training."""
    top = table.cells.head(HEAD_ROWS).select_dtypes(exclude="number").to_numpy(object).flat
    texts = {cell for cell in top if isinstance(cell, str)}
    # In a workbook, a point may be that of a stored number, which says nothing of typed ones.
    mark = table.decimal if table.sep else decimal_mark(text for text in texts if "," in text)
    orders = date_orders(texts)
    before = like if like and like.sep == table.sep else table
    order = orders[0] if len(orders) == 1 else before.order
    return replace(table, decimal=mark or before.decimal, order=order)


def _is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _position(label: object) -> int | None:
    """Return the position that a label gives, as a number or as a name such as "column 2"."""
    if unnamed := re.fullmatch(r"column (\d+)", loose_key(str(label))):
        return int(unnamed[1]) - 1
    return label if _is_whole(label) else None


def _header(
    head: NumberedRows, row: HeaderOption, known: Sequence[object], notes: list[str]
) -> tuple[int, list[str]]:
    """Return the header's number and its cells. It may hold `known` names, the label first."""
    if row == "auto":
        names = {loose_key(name) for name in known if name and isinstance(name, str)}
        row = header_row(head, names, _position(known[0]))
    if row is None or row is False:
        notes.append(_("There is no header: the columns are named column 1, column 2, …"))
        return 0, []
    row = whole_number(
        _("header, a row counted from 1,"), 1 if row is True else row, 1, HEAD_ROWS
    )
    written = head.get(row, [])
    if not any(written):
        raise ValueError(
            _("Row {row} is empty. Give header= the row of column names.", row=row)
        )
    above = [n for n in head if n < row and any(head[n])]
    if above:
        notes.append(_("Skipped {rows}, above the header.", rows=named_rows(above)))
    first = re.sub(r"^# (?!of )", "", written[0])  # NumPy writes its header as a comment
    return row, [first, *written[1:]]


def _lacks_first_name(header: list[str], rows: list[list[str]], sep: str) -> bool:
    """Has the header left out the first column, as R does? In "1,5" one number may be split."""
    are_one_longer = {len(row) for row in rows} == {len(header) + 1}
    if not are_one_longer or not any(row[-1] for row in rows):
        return False
    first = [row[0] for row in rows]
    counts_rows = first[0] == "1" and len(set(first)) == len(first)
    may_be_split = sep == "," and all(cell.lstrip("-").isdigit() for cell in first)
    return counts_rows or not may_be_split


def _names(header: list[str]) -> list[str]:
    """Give each column its own name. Code may use "column 2", so it is never translated."""
    names = [tidy(text) or f"column {j}" for j, text in enumerate(header, 1)]
    while repeated := {name for name, n in Counter(names).items() if n > 1}:
        names = [f"{n} (column {j})" if n in repeated else n for j, n in enumerate(names, 1)]
    return names
