"""Find the header among a file's first rows, without losing a row of data."""

from collections import Counter
from collections.abc import Collection
from statistics import median_low
from typing import Literal, NamedTuple

from ..words.formats import listing
from ..words.language import _
from .source import Question, Reading
from .values import NUMBER_GAPS, is_value, loose_key

NumberedRows = dict[int, list[str]]  # by their number in the file
# How a cell looks beside the rest of its column: a "word" among numbers or dates, "familiar"
# from other rows, a "stranger" to the column's few values, or else a "value" like any other.
Look = Literal["word", "familiar", "stranger", "value", "unclear"]


class HeaderRank(NamedTuple):
    """Of several rows that look like headers, the one with the highest rank is taken."""

    known_names: int
    different_names: int
    fits_the_columns: int  # 0, less one for each cell that is outside them


def header_row(head: NumberedRows, names: Collection[str], label: int | None) -> int | None:
    """Return the header's number, or None if there is none.

    It may hold any of `names`. `label` is the label column's position, if that is known.
    """
    not_empty = [n for n in head if any(head[n])][:80]
    rows = {n: [loose_key(cell) for cell in head[n]] for n in not_empty}
    table = _in_columns(rows)
    filled = {n: _count_filled(cells) for n, cells in table.items()}
    usual = median_low(filled.values() or [0])
    ranks = {}
    doubtful = []
    for n, cells in table.items():
        named = [j for j, cell in enumerate(cells) if cell in names]
        verdict = _header_or_data(table, n, named[0] if named else label, bool(named))
        too_few = min(1, usual - 1) if named else usual / 2
        if verdict == "header" and filled[n] > too_few:
            outside = _count_filled(rows[n]) - filled[n]
            ranks[n] = HeaderRank(len(named), len(set(filter(None, cells))), -outside)
        elif verdict == "either" and filled[n] >= usual:
            doubtful.append(n)
        elif verdict == "data" and filled[n] >= usual:
            break
    best = [n for n in ranks if ranks[n] == max(ranks.values())]
    possible = sorted(best + doubtful)
    if not possible:
        return None
    has_no_rival = best == possible[:1]  # no row ties with it, and none above is in doubt
    if best and (ranks[best[0]].known_names or has_no_rival):
        return best[0]
    raise _ask_which(head, possible[:3])


def _count_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _in_columns(rows: NumberedRows) -> NumberedRows:
    """Give all rows the same columns. One with a single cell is only the end of a title."""
    uses = Counter(j for cells in rows.values() for j, cell in enumerate(cells) if cell)
    places = sorted(j for j, n in uses.items() if n > 1 or len(rows) < 4)
    return {n: [row[j] if j < len(row) else "" for j in places] for n, row in rows.items()}


def _ask_which(head: NumberedRows, possible: list[int]) -> Question:
    readings = []
    for n in possible:
        cells = listing((repr(cell) for cell in head[n] if cell), most=5)
        readings.append(Reading(_("row {n}: {cells}", n=n, cells=cells), {"header": n}))
    readings.append(Reading(_("no header"), {"header": None}))
    return Question(_("Row {n} may or may not be a header.", n=possible[0]), readings)


def _header_or_data(
    table: NumberedRows, n: int, label: int | None, is_named: bool
) -> Literal["header", "data", "either"]:
    """Judge row n by how its cells look. If it `is_named`, it holds a name that we know."""
    row = table[n]
    last_row = table[max(table)]
    others = [cells for m, cells in table.items() if m != n]
    if is_named or (not any(map(is_value, row)) and any(map(is_value, last_row))):
        others = [cells for cells in others if cells != row]  # joined files repeat a header
    looks = [_look(cell, [cells[j] for cells in others]) for j, cell in enumerate(row)]
    words = looks.count("word")
    strangers = looks.count("stranger")
    like_data = looks.count("familiar") + looks.count("value")
    at_label = looks[label] if label is not None and -len(row) <= label < len(row) else None
    if is_named and (at_label != "familiar" or words + strangers >= like_data):
        return "header"
    if not like_data:
        return "header" if words or strangers > 1 else "either"
    if words > like_data:
        return "header"
    if at_label == "familiar" and words < like_data:
        return "data"
    return "either" if words or at_label == "stranger" else "data"


def _look(cell: str, column: list[str]) -> Look:
    if cell in NUMBER_GAPS:
        return "unclear"
    counts = Counter(text for text in column if text not in NUMBER_GAPS)
    if not is_value(cell):
        values = sum(n for text, n in counts.items() if is_value(text))
        if values > counts.total() / 2:
            return "word"
    if cell in counts:
        return "familiar"
    repeated = sum(n for n in counts.values() if n > 1)
    if 2 <= len(counts) <= 10 and repeated >= 0.8 * counts.total():
        return "stranger"
    return "value" if is_value(cell) else "unclear"
