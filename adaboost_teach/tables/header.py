"""Find a grid's header, and what lies above it, without losing a row of data."""

import re
from collections import Counter
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import pandas as pd

from ..inputs import whole_number
from ..text import count, listing, numbered
from .cells import Grid, as_text
from .values import NUMBER_GAPS, is_value, key, tidy


@dataclass(frozen=True)
class Table:
    names: list[str]
    cells: pd.DataFrame  # the rows below the header, by their number in the file
    header: list[str] | None  # as it was written
    sep: str | None = None


@dataclass(frozen=True)
class Evidence:
    """How the cells of one row compare with the rest of their columns."""

    words: int  # a word above numbers or dates
    strangers: set[int]  # columns of a few repeated values, where this cell is none of them
    familiar: set[int]  # columns where it occurs again
    values: int  # numbers and dates that fit in

    @property
    def for_header(self) -> int:
        return self.words + len(self.strangers)

    @property
    def for_data(self) -> int:
        return self.values + len(self.familiar)


class UnclearHeader(ValueError):
    def __init__(self, row: int, cause: str) -> None:
        self.row = row
        super().__init__(
            f"{cause} Give header={row} if row {row} names the columns (or the number of "
            "the row that does), or header=None if none does."
        )


def column_number(table: Table, column: Any, role: str = "label") -> int:
    """Find a column by its name, or by its position from 0."""
    names = table.names
    found = [j for j, name in enumerate(names) if name == str(column)]
    found = found or [j for j, name in enumerate(names) if key(name) == key(str(column))]
    whole = isinstance(column, Integral) and not isinstance(column, bool)
    if whole and -len(names) <= column < len(names):
        if found and found != [column % len(names)]:
            raise ValueError(
                f"{role}={column} is both a name and another column's position. Give "
                f"'{column}' for the name, or {names[column]!r} for the position."
            )
        return int(column) % len(names)
    if len(found) == 1 and column is not None:
        return found[0]
    hint = "" if table.header else " No header was found; header=1 makes row 1 the header."
    raise ValueError(
        f"{role}={column!r} does not pick out one column. The columns are "
        f"{listing(map(repr, names), most=60)}. Give a name, or a position: 0 is the "
        f"first and -1 the last.{hint}"
    )


def frame_table(frame: pd.DataFrame) -> Table:
    parts = (name if isinstance(name, tuple) else [name] for name in frame.columns)
    header = [" ".join(map(str, part)) for part in parts]
    return _checked(Table(_names(header), as_text(frame), header))


def grid_table(grid: Grid, label: Any, header: Any, notes: list[str]) -> Table:
    cells = _checked(Table([], grid.cells, None)).cells
    if header == "auto":
        row = _header_row(cells, label, grid.widths)
    elif header is None or header is False:
        row = None
    else:
        row = whole_number("header, a row counted from 1,", 1 if header is True else header, 1)
        if row not in cells.index:
            raise ValueError(f"Row {row} is empty. Give header= the row of column names.")
    if row is None:
        notes.append("There is no header: the columns are named column 1, column 2, …")
        _check_widths(grid, cells, None)
        return Table(_names([""] * cells.shape[1]), cells, None, grid.sep)
    if len(above := cells.index[cells.index < row]):
        notes.append(f"Skipped {numbered('row', above)}, above the header.")
    cells = cells.loc[row:]
    cells = cells.loc[:, (cells.to_numpy() != "").any(axis=0)]  # a title may be the widest
    written, body = cells.iloc[0].tolist(), cells.iloc[1:]
    if _has_row_names(grid, body, row):
        written = ["", *written[:-1]]
    else:
        _check_widths(grid, body, row)
    written[0] = written[0].removeprefix("# ") if "# of" not in written[0] else written[0]
    return _checked(Table(_names(written), body, written, grid.sep))


def _checked(table: Table) -> Table:
    if table.cells.empty:
        raise ValueError("The table has no rows of data. Add some below the header.")
    if table.cells.shape[1] < 2:
        raise ValueError(
            "The table has one column, and needs a label and at least one feature. "
            'If its rows were not split, name the separator, such as sep=";".'
        )
    return table


def _names(header: list[str]) -> list[str]:
    names = [tidy(text) or f"column {j}" for j, text in enumerate(header, 1)]
    while repeated := {name for name, n in Counter(names).items() if n > 1}:
        names = [f"{n} (column {j})" if n in repeated else n for j, n in enumerate(names, 1)]
    return names


def _has_row_names(grid: Grid, body: pd.DataFrame, row: int) -> bool:
    """R's write.table leaves its first column out of the header."""
    if grid.widths is None or body.empty or body.columns[-1] != grid.widths[row]:
        return False
    first = body.iloc[:, 0]
    split_number = grid.sep == "," and first.iloc[0].isdigit() and first.iloc[0] != "1"
    longer = (grid.widths[body.index] == grid.widths[row] + 1).all()
    return bool(longer and first.is_unique and not split_number)


def _check_widths(grid: Grid, body: pd.DataFrame, header: int | None) -> None:
    """Refuse a row whose cells may have slid into the wrong columns."""
    if grid.widths is None or body.empty:
        return
    widths = grid.widths[body.index]
    usual = grid.widths[header] if header else max(widths.iloc[0], widths.mode().max())
    wrong = (body.loc[:, usual:] != "").any(axis=1)
    if grid.sep == " ":  # here an empty cell leaves no trace, wherever it was
        wrong |= (widths < usual) & (widths > 1)
    wrong &= ~body.iloc[:, 0].str.startswith(("# ", "```")) if wrong.any() else False
    if wrong.any():
        row = body.index[wrong][0]
        raise ValueError(
            f"Row {row} has {count(widths[row], 'cell')} where {usual} were expected, with "
            f"{grid.sep!r} as the separator. Put quotes around a cell that contains it, "
            "write NA for an empty one, or give sep= or header=."
        )


def _header_row(cells: pd.DataFrame, label: Any, widths: Any) -> int | None:
    """Among the rows above the first full row of data, the one that best names columns."""
    spread = cells.iloc[300 :: max(1, len(cells) // 300)]
    sample = pd.concat([cells.iloc[:300], spread]).map(key)
    if len(sample) > 3:  # a column with a single cell is the end of a title, or empty
        sample.loc[:, (sample != "").sum() == 1] = ""
    filled = (sample != "").sum(axis=1)
    values = sample.map(is_value)
    name = key(label) if isinstance(label, str) else ""
    place = _label_place(sample, label)
    ranks, unclear = {}, []
    for row in sample.index[:100]:
        texts = list(map(key, cells.loc[row]))
        named = bool(name) and name in texts
        evidence = _evidence(sample, values, row, named)
        verdict = _is_header(evidence, texts.index(name) if named else place, named)
        full = filled[row] >= filled.median()
        if verdict is False and full:
            break
        if verdict and sum(map(bool, texts)) > (1 if named else filled.median() / 2):
            fits = widths is None or widths[row] == widths[sample.index].mode().max()
            ranks[row] = (named, len(set(sample.loc[row]) - {""}), fits)
        elif verdict is None and full:
            unclear.append(row)
    best = [row for row in ranks if ranks[row] == max(ranks.values())]
    doubts = sorted(best + unclear)
    if best and (ranks[best[0]][0] or best == doubts[:1]):  # named, or without a rival
        return int(best[0])
    if doubts:
        shown = listing(map(repr, filter(None, cells.loc[doubts[0]])), most=5)
        raise UnclearHeader(doubts[0], f"Row {doubts[0]} ({shown}) may or may not be a header.")
    return None


def _label_place(sample: pd.DataFrame, label: Any) -> int | None:
    """The label's column, if it was given by position or as "column 3"."""
    if match := re.fullmatch(r"column (\d+)", key(str(label))):
        label = int(match[1]) - 1
    used = [j for j, any_cell in enumerate((sample != "").any()) if any_cell]
    if not used or not isinstance(label, Integral):
        return None
    return used[0] + int(label) if int(label) >= 0 else used[-1] + 1 + int(label)


def _evidence(sample: pd.DataFrame, values: pd.DataFrame, row: int, named: bool) -> Evidence:
    texts, is_values = sample.to_numpy(), values.to_numpy()
    i = list(sample.index).index(row)
    others = sample.index != row
    if named or (is_values.mean(axis=0).max() > 0.5 and not is_values[i].any()):
        others = (texts != texts[i]).any(axis=1)  # files that were joined repeat the header
    words, fitting, strangers, familiar = 0, 0, set(), set()
    for j, text in enumerate(texts[i]):
        column = Counter(t for t in texts[others, j] if t not in NUMBER_GAPS)
        if text in NUMBER_GAPS:
            continue
        repeated = sum(n for n in column.values() if n > 1)
        if not is_values[i, j] and is_values[others, j].sum() > column.total() / 2:
            words += 1
        elif text in column:
            familiar.add(j)
        elif 2 <= len(column) <= 10 and repeated >= 0.8 * column.total():
            strangers.add(j)
        else:
            fitting += is_values[i, j]
    return Evidence(words, strangers, familiar, fitting)


def _is_header(row: Evidence, label: int | None, named: bool) -> bool | None:
    """True for a header, False for data, and None if it could be either."""
    if named and (label not in row.familiar or row.for_header >= row.for_data):
        return True
    if not row.for_data:
        return True if row.words or len(row.strangers) > 1 else None
    if label in row.familiar and row.words < row.for_data:
        return False
    if row.words > row.for_data:
        return True
    if label in row.strangers or row.words:
        return None
    return False
