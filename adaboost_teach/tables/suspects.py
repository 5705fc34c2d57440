"""Columns that name the rows in place of describing them. A stump would memorise them."""

import re
from collections.abc import Container
from typing import cast

import numpy as np
import pandas as pd

from ..numerics import Floats
from ..words.language import N_, _
from .columns import Column, ReadColumn
from .source import ask_treatment
from .table import RawTable
from .values import GAPS, loose_key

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
    table: RawTable,
    read: list[ReadColumn],
    y: pd.Series,
    wanted: Container[str],
    notes: list[str],
) -> dict[str, str]:
    """Return the columns to leave out, each with a key of REASONS. The `wanted` ones stay."""
    aside = {}
    for column, x in read:
        if column.name in wanted:
            continue
        reason = None
        if column.kind == "categories":
            reason = _against_words(x)
        elif column.kind == "numbers" and len(read) > 1:
            reason = _against_numbers(table, column.name, x, y)
        if reason:
            aside[column.name] = reason
    if len(aside) == len(read):
        varied = [column for column, _x in read if aside[column.name] != "constant"]
        for kept in _better_than_nothing(varied):
            note = _(
                "Kept {name!r} for want of others, though {reason}.",
                name=kept.name,
                reason=_(REASONS[aside[kept.name]]),
            )
            notes.append(note)
            del aside[kept.name]
    for name, reason in aside.items():
        note = _(
            "Set aside {name!r}: {reason}. features= can bring it back.",
            name=name,
            reason=_(REASONS[reason]),
        )
        notes.append(note)
    return aside


def _better_than_nothing(varied: list[Column]) -> list[Column]:
    """Choose among columns that are all suspect: the last one of numbers, or else every one."""
    if not varied:
        raise ValueError(_("No column but the label varies from row to row. Add a feature."))
    numbers = [column for column in varied if column.kind == "numbers"]
    return [numbers[-1]] if numbers else varied


def _against_words(keys: pd.Series) -> str | None:
    """Return the reason to set aside a column of categories, if there is one."""
    filled = keys[~keys.isin(GAPS)]
    different = filled.nunique()
    if different == 0 or keys.nunique() == 1:
        return "constant"
    all_differ = different == len(filled) and different > 1
    most_differ = different > max(10, len(filled) / 2)
    return "free text" if all_differ or most_differ else None


def _against_numbers(table: RawTable, name: str, read: pd.Series, y: pd.Series) -> str | None:
    """Return the reason to set aside a column of numbers, if its name or values give one."""
    known = ~np.isnan(read.to_numpy())
    x = read.to_numpy()[known]
    has_fractions = (x[:100] % 1).any() or (x % 1).any()  # the top settles most, quickly
    if has_fractions or len(x) < 2:
        return None
    j = cast(int, table.cells.columns.get_loc(name))
    different = len(pd.unique(table.cells[name].to_numpy()[known]))
    if _is_named_as_id(table.header, j, different, len(x)):
        return "id"
    are_years = x.min() >= 1500 and x.max() <= 2100
    if different < len(x) or len(x) < 5 or are_years:
        return None
    if _counts_rows(x, read.index[known], is_first_column=j == 0):
        return "counter"
    if not _follows_the_classes(x, y):
        return None
    if x.min() > 999 and np.ptp(x) < 10 * len(x):  # serial numbers lie close together
        return "sorted"
    cause = _("Is {name!r} an ID? Like one, {reason}.", name=name, reason=_(REASONS["sorted"]))
    raise ask_treatment(name, cause, "numbers", "ignore")


def _is_named_as_id(header: list[str] | None, j: int, different: int, rows: int) -> bool:
    """Is column j headed as an ID, with enough different values to be one?"""
    if not header or (j > 0 and not header[j]):  # only a first column with no name is an index
        return False
    name = loose_key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", header[j]))  # shopId is "shop id"
    if ID_NAME.fullmatch(name) and different > min(20, rows / 2):
        return True
    return bool(SERIAL_NAME.fullmatch(name)) and different > 0.9 * rows


def _counts_rows(x: Floats, rows: pd.Index, is_first_column: bool) -> bool:
    """Do these different whole numbers count the rows, in order or shuffled?"""
    lowest = x.min()
    steps = np.diff(x)
    in_order = ((steps >= 1) & (steps <= np.diff(rows))).all()  # it may count skipped rows too
    has_few_holes = len(x) >= 20 and np.ptp(x) < 1.2 * len(x)
    shuffled = has_few_holes and (is_first_column or lowest > 999)
    large = 100 if is_first_column else 999
    return bool((in_order or shuffled) and (lowest in (0, 1) or lowest > large))


def _follows_the_classes(x: Floats, y: pd.Series) -> bool:
    """Does x rise or fall all the way down a file that is sorted by class?"""
    class_changes = np.count_nonzero(np.diff(y))
    is_sorted_by_class = class_changes <= min(2, len(x) // 10)
    steps = np.diff(x)
    goes_one_way = (steps > 0).all() or (steps < 0).all()
    return bool(is_sorted_by_class and len(x) >= 10 and goes_one_way)
