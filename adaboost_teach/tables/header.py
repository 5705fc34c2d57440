"""Find the header among a file's first rows, without losing a row of data."""

from collections import Counter
from collections.abc import Collection
from statistics import median_low

from ..words.formats import listing
from ..words.language import _
from .source import Question, Reading
from .values import NUMBER_GAPS, is_value, key

Rows = dict[int, list[str]]  # by their number in the file


def header_row(head: Rows, names: Collection[str], label: int | None) -> int | None:
    """Its number, if there is one. It may hold any of `names`; `label` is a position."""
    rows = {n: list(map(key, head[n])) for n in [n for n in head if any(head[n])][:80]}
    uses = Counter(j for cells in rows.values() for j, cell in enumerate(cells) if cell)
    # A column with a single cell is the end of a long title.
    places = sorted(j for j, n in uses.items() if n > 1 or len(rows) < 4)
    table = {
        n: [cells[j] if j < len(cells) else "" for j in places] for n, cells in rows.items()
    }
    filled = {n: sum(map(bool, cells)) for n, cells in table.items()}
    usual, ranks, doubts = median_low(filled.values() or [0]), {}, []
    for n in table:
        named = [j for j, cell in enumerate(table[n]) if cell in names]
        verdict = _is_header(table, n, named[0] if named else label, bool(named))
        if verdict and filled[n] > (min(1, usual - 1) if named else usual / 2):
            overhang = sum(map(bool, rows[n])) - filled[n]
            ranks[n] = len(named), len(set(table[n]) - {""}), -overhang
        elif verdict is None and filled[n] >= usual:
            doubts.append(n)
        elif verdict is False and filled[n] >= usual:
            break
    best = [n for n in ranks if ranks[n] == max(ranks.values())]
    doubts = sorted(best + doubts)
    if best and (ranks[best[0]][0] or best == doubts[:1]):  # named, or without a rival
        return best[0]
    if not doubts:
        return None
    shown = {n: listing(map(repr, filter(None, head[n])), most=5) for n in doubts[:3]}
    readings = [
        Reading(_("row {n}: {cells}", n=n, cells=shown[n]), {"header": n}) for n in shown
    ]
    readings.append(Reading(_("no header"), {"header": None}))
    raise Question(_("Row {n} may or may not be a header.", n=doubts[0]), readings)


def _is_header(table: Rows, n: int, label: int | None, named: bool) -> bool | None:
    """True for a header, False for data, and None if it could be either."""
    row = table[n]
    repeats = named or not any(map(is_value, row)) and any(map(is_value, table[max(table)]))
    others = [cells for m, cells in table.items() if m != n and not (repeats and cells == row)]
    looks = [_looks(cell, [cells[j] for cells in others]) for j, cell in enumerate(row)]
    words, strangers = looks.count("word"), looks.count("stranger")
    fitting = looks.count("familiar") + looks.count("value")
    at_label = looks[label] if label is not None and -len(row) <= label < len(row) else ""
    if named and (at_label != "familiar" or words + strangers >= fitting):
        return True
    if not fitting:
        return True if words or strangers > 1 else None
    if words > fitting:
        return True
    if at_label == "familiar" and words < fitting:
        return False
    return None if words or at_label == "stranger" else False


def _looks(cell: str, column: list[str]) -> str:
    """How a cell looks beside the rest of its column."""
    counts = Counter(text for text in column if text not in NUMBER_GAPS)
    if cell in NUMBER_GAPS:
        return ""
    if (
        not is_value(cell)
        and sum(n for t, n in counts.items() if is_value(t)) > counts.total() / 2
    ):
        return "word"  # above numbers or dates
    if cell in counts:
        return "familiar"
    if (
        2 <= len(counts) <= 10
        and sum(n for n in counts.values() if n > 1) >= 0.8 * counts.total()
    ):
        return "stranger"  # none of the column's few values
    return "value" if is_value(cell) else ""
