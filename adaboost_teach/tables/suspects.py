"""Columns that name the rows in place of describing them. A stump would memorise them."""

import re
from collections.abc import Container
from typing import cast

import numpy as np
import pandas as pd

from ..words.language import N_, _
from .columns import Read, ask_treatment
from .table import RawTable
from .values import GAPS, key

ID_NAME = re.compile(
    r"(.*[^a-z]|user|customer|client|patient|passenger|student|employee|order|case|sample|"
    r"record|row|item|product)?id|id[^a-z].*|unnamed: \d+|.*[编序学工账卡证]号"
)
# These name an ID only if next to no value repeats.
SERIAL_NAME = re.compile(
    r"|#|index|idx|row ?names?|row|obs|.*(no|nr|number|code|key|[单考座]号|[号代编]码)\.?"
)
REASONS = {
    "constant": N_("it is empty, or the same in every row"),
    "free text": N_("its text differs from row to row"),
    "id": N_("it is an ID"),
    "counter": N_("it counts the rows"),
    "sorted": N_("it follows the order of the rows, which are sorted by class"),
}


def set_aside(
    table: RawTable, read: Read, y: pd.Series, wanted: Container[str], notes: list[str]
) -> dict[str, str]:
    """The columns to leave out, each with a key of REASONS."""
    reasons = {}
    for column, x in read:
        if column.name not in wanted and column.kind == "categories":
            reasons[column.name] = _against_words(x)
        elif column.name not in wanted and column.kind == "numbers" and len(read) > 1:
            reasons[column.name] = _against_numbers(table, column.name, x, y)
    aside = {name: reason for name, reason in reasons.items() if reason}
    if len(aside) == len(read):  # a counter is better than nothing
        varied = [column for column, _x in read if aside[column.name] != "constant"]
        if not varied:
            raise ValueError(
                _("No column but the label varies from row to row. Add a feature.")
            )
        for kept in [column for column in varied if column.kind == "numbers"][-1:] or varied:
            why = _(REASONS[aside.pop(kept.name)])
            notes.append(
                _(
                    "Kept {name!r} for want of others, though {reason}.",
                    name=kept.name,
                    reason=why,
                )
            )
    for name, reason in aside.items():
        why = _(REASONS[reason])
        notes.append(
            _(
                "Set aside {name!r}: {reason}. features= can bring it back.",
                name=name,
                reason=why,
            )
        )
    return aside


def _against_words(keys: pd.Series) -> str | None:
    filled = keys[~keys.isin(GAPS)]
    if (different := filled.nunique()) == 0 or keys.nunique() == 1:
        return "constant"
    if different == len(filled) > 1 or different > max(10, len(filled) / 2):
        return "free text"
    return None


def _against_numbers(table: RawTable, name: str, read: pd.Series, y: pd.Series) -> str | None:
    """By the name that was written above the column, and by how it behaves."""
    known = ~np.isnan(read.to_numpy())
    x = read.to_numpy()[known]
    if (x[:100] % 1).any() or (x % 1).any() or len(x) < 2:  # the top settles most, quickly
        return None
    j = cast(int, table.cells.columns.get_loc(name))
    different = len(pd.unique(table.cells[name].to_numpy()[known]))
    if table.header and (table.header[j] or j == 0):
        written = key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", table.header[j]))
        if (ID_NAME.fullmatch(written) and different > min(20, len(x) / 2)) or (
            SERIAL_NAME.fullmatch(written) and different > 0.9 * len(x)
        ):
            return "id"
    low, span, steps = x.min(), np.ptp(x), np.diff(x)
    if different < len(x) or len(x) < 5 or 1500 <= low <= low + span <= 2100:  # or years
        return None
    by_one = (
        (steps >= 1) & (steps <= np.diff(read.index[known]))
    ).all()  # it may count skipped rows
    shuffled = len(x) >= 20 and span < 1.2 * len(x) and (j == 0 or low > 999)
    if (by_one or shuffled) and (low in (0, 1) or low > (999 if j else 100)):
        return "counter"
    by_class = np.count_nonzero(np.diff(y)) <= min(2, len(x) // 10)
    if by_class and len(x) >= 10 and abs(np.sign(steps).sum()) == len(steps):
        if low > 999 and span < 10 * len(x):  # serial numbers lie close together
            return "sorted"
        cause = _(
            "Is {name!r} an ID? Like one, {reason}.", name=name, reason=_(REASONS["sorted"])
        )
        raise ask_treatment(name, cause, "numbers", "ignore")
    return None
