"""Decide which rows are labelled, and which of the two classes each one has."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Ints
from ..text import listing, numbered
from .cells import cell_text
from .header import Table
from .values import (
    GAPS,
    NUMBER_GAPS,
    Style,
    digits_and_unit,
    gaps_among,
    is_value,
    key,
    read_numbers,
    tidy,
)

SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean|[合总小]计|平均值?)\b.*"
)


@dataclass(frozen=True)
class Classes:
    names: tuple[Any, Any]  # −1's first
    sides: dict[Any, int]  # for each label's identity
    gaps: set[str]  # the labels that mean "not labelled"
    rest: bool  # is one class set against several?


def identity(text: str) -> Any:
    """What a label stands for: 1 and 1.0 are one class, as are Yes and YES."""
    digits, unit = digits_and_unit(text)
    if digits and not unit and len(digits) < 16:
        number = float(read_numbers([text], "", Style(decimal="."), "")[0])
        return int(number) if number.is_integer() else number
    return key(text)


def read_labels(
    table: Table, j: int, positive: Any, known: Classes | None, notes: list[str]
) -> tuple[Classes, pd.Index, Ints]:
    """Return the classes, the labelled rows, and ±1 for each of those."""
    texts = table.cells.iloc[:, j]
    labels = texts.map({text: identity(text) for text in texts.unique()}.get).astype(object)
    data = ~_remarks(table, labels, known)
    if not data.all():
        notes.append(
            f"Skipped {numbered('row', texts.index[~data])}: totals, units or remarks."
        )
    texts, labels = texts[data], labels[data]
    classes = known or _classes(texts, table.names[j], positive)
    unlabelled = labels.isin(classes.gaps)
    if unlabelled.any():
        notes.append(f"Skipped {numbered('row', texts.index[unlabelled])}: no label.")
    y = labels[~unlabelled].map(lambda label: classes.sides.get(label, -int(classes.rest)))
    if y.empty:
        raise ValueError(f"No row has a label in column {table.names[j]!r}. Add labels.")
    if (y == 0).any():
        row = y.index[y == 0][0]
        raise ValueError(
            f"Row {row} has the label {texts[row]!r}. Use the training classes, "
            f"{listing(map(repr, classes.names))}."
        )
    return classes, y.index, y.to_numpy(np.int64)


def _remarks(table: Table, labels: pd.Series, known: Classes | None) -> pd.Series:
    """Rows that look like no data, and whose label no ordinary row has."""
    cells = table.cells
    first = cells.iloc[:, 0]
    marked = [t for t in first.unique() if t[:2] == "# " or SUMMARY.fullmatch(t.lower())]
    odd = first.isin(marked) & ~first.duplicated(keep=False)
    odd.iloc[:2] &= first.iloc[:2].str.startswith("# ")  # nothing to sum up yet
    is_sum = _is_sum(labels)
    totals = (labels.index == labels.index[-1]) & odd & is_sum
    odd |= (cells.to_numpy() != "").sum(axis=1) == 1
    odd.iloc[0] |= table.header is not None and _is_units(cells)
    odd.iloc[-1] |= is_sum
    if table.header:  # files that were joined repeat it
        odd |= (cells.to_numpy() == np.array(table.header, dtype=object)).all(axis=1)
    ordinary = {*labels[~odd].unique(), *(known.sides if known else ())}
    if len(ordinary - GAPS) < 2:  # then any other label may be the second class
        return totals
    return totals | odd & ~labels.isin(ordinary | {""})


def _is_units(cells: pd.DataFrame) -> bool:
    numeric = cells.iloc[1:50].map(is_value).mean() > 0.5
    first = cells.iloc[0][numeric]
    return not first.map(is_value).any() and any(key(text) not in GAPS for text in first)


def _is_sum(labels: pd.Series) -> bool:
    numbers = pd.to_numeric(labels, errors="coerce")
    return len(labels) > 4 and bool(numbers.iloc[-1] == numbers.iloc[:-1].sum())


def _classes(texts: pd.Series, name: str, positive: Any) -> Classes:
    shown: dict[Any, Any] = {}
    for text, _ in sorted(texts.value_counts().items(), key=lambda item: (-item[1], item[0])):
        label = identity(str(text))  # a class goes by its most common spelling
        shown.setdefault(label, tidy(str(text)) if isinstance(label, str) else label)
    plus = None if positive is None else identity(cell_text(positive))
    words = [label for label in shown if isinstance(label, str)]
    numeric = set(words) <= NUMBER_GAPS
    gaps = (NUMBER_GAPS if numeric else gaps_among([str(s) for s in shown.values()])) - {plus}
    if len(shown.keys() - gaps) < 2:  # beside one other class, "NA" is the second
        gaps = {""}
    found = sorted(shown.keys() - gaps, key=lambda label: (isinstance(label, str), label))
    if set(found) == {"false", "true"}:
        shown = {"false": False, "true": True}
    _check_classes([shown[label] for label in found], name, positive, plus in found)
    plus = found[-1] if plus is None else plus
    others = [label for label in found if label != plus]
    rest = len(others) > 1
    names = (f"not {shown[plus]}" if rest else shown[others[0]], shown[plus])
    if isinstance(names[0], str) != isinstance(names[1], str):
        names = (str(names[0]), str(names[1]))  # predictions are arrays, of one type
    return Classes(names, dict.fromkeys(others, -1) | {plus: 1}, gaps, rest)


def _check_classes(found: list[Any], name: str, positive: Any, present: bool) -> None:
    listed = listing(map(repr, found), most=12)
    if len(found) < 2:
        has = f"only one class, {listed}" if found else "no labels"
        raise ValueError(
            f"Column {name!r} has {has}. AdaBoost needs two classes: label rows of "
            "both, or choose another label."
        )
    if positive is not None and not present:
        raise ValueError(f"positive={positive!r} is not in column {name!r}: it has {listed}.")
    if positive is None and len(found) > 2:
        raise ValueError(
            f"Column {name!r} has {len(found):,} classes ({listed}), and AdaBoost needs "
            f"two. Set one against the rest, such as positive={found[0]!r}."
        )
