"""Decide which of the two classes each row has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

import pandas as pd
from pandas.api.types import is_list_like

from ..words.formats import listing, named_rows
from ..words.language import _, sentences
from .categories import refuse_one_word_in_two_cases
from .remarks import remarks
from .source import Question, Reading
from .table import RawTable
from .values import (
    NUMBER_GAPS,
    WITH_POINT,
    cell_text,
    exact_key,
    gaps_among,
    loose_key,
    read_each,
    tidy,
)

FEW_UNLABELLED = 0.1  # if no larger share of its rows lacks a label, a file is one to test on

Label = str | float  # a class, as a cell or the user gives it
Positive = Label | Sequence[Label]


@dataclass(frozen=True)
class Classes:
    names: tuple[Label, Label]  # −1's first
    sides: dict[Label, int]  # ±1 for each label's identity
    gaps: set[str]  # the labels that mean "not labelled"
    has_rest: bool  # is +1 set against several classes?


def _identity(text: str) -> Label:
    """Return what a label stands for: 1 and 1.0 are one class, as are Yes and YES."""
    key = loose_key(text)
    if not WITH_POINT.fullmatch(key) or "," in key or len(key) >= 16:  # a float has 15 digits
        return key
    number = float(key)
    return int(number) if number.is_integer() else number


def read_labels(
    table: RawTable,
    name: str | None,
    positive: Positive | None,
    known: Classes | None,
    treat: str | None,
    notes: list[str],
) -> tuple[Classes, pd.Series]:
    """Return the classes, and ±1 for each labelled row; or 0 for every row, to predict them.

    The classes are `known` if the file is read like a training file.
    """
    cells = table.cells[name] if name else pd.Series("", table.cells.index)
    key_of = table.key_for(name or "")
    trained_on_numbers = known and not isinstance(known.names[0], str)
    stays_text = name and table.is_text(name) and not trained_on_numbers
    labels = read_each(cells, key_of if key_of is exact_key or stays_text else _identity)
    skip = remarks(table, labels, known.sides if known else ())
    if skip.any():
        rows = named_rows(cells.index[skip])
        notes.append(_("Skipped {rows}: totals, units or remarks.", rows=rows))
    cells = cells[~skip]
    labels = labels[~skip]
    classes = known or _classes(cells, labels, positive, key_of)
    unlabelled = labels.isin(classes.gaps)
    if unlabelled.all() or (known and treat == "ignore"):
        return classes, pd.Series(0, labels.index)
    if known and not treat and unlabelled.mean() > FEW_UNLABELLED:
        raise _partly_labelled(str(name), cells.index[unlabelled])
    if unlabelled.any():
        notes.append(_("Skipped {rows}: no label.", rows=named_rows(cells.index[unlabelled])))
    return classes, _sides(cells, labels[~unlabelled], classes)


def _sides(cells: pd.Series, labels: pd.Series, classes: Classes) -> pd.Series:
    """Return ±1 for each label. A new one may join the rest, and is otherwise refused."""
    y = labels.map(classes.sides)
    if classes.has_rest and y.isna().mean() <= 1 / 2:  # more may be old classes respelled
        y = y.fillna(-1)
    if y.isna().any():
        row = y.index[y.isna()][0]
        trained_on = classes.sides if classes.has_rest else classes.names
        raise ValueError(
            _(
                "Row {row} has the label {label!r}. Use the training classes, {classes}.",
                row=row,
                label=cells[row],
                classes=listing(map(repr, trained_on)),
            )
        )
    return y.astype(int)


def _partly_labelled(name: str, rows: pd.Index) -> Question:
    """Return the question whether this is a file to predict, or one to test on."""
    readings = [
        Reading(_("predict every row"), {"treat": {name: "ignore"}}),
        Reading(_("test on the rows that have a label"), {"treat": {name: "categories"}}),
    ]
    cause = _(
        "Column {name!r} has labels, but not in {rows}.", name=name, rows=named_rows(rows)
    )
    return Question(cause, readings)


def _classes(
    cells: pd.Series, labels: pd.Series, positive: Positive | None, key_of: Callable[[str], str]
) -> Classes:
    """Divide a training file's labels between −1 and +1."""
    shown = _commonest_spellings(cells, labels, key_of)
    asked = [cell_text(label) for label in _as_list(positive)]
    plus = {key_of(text) if key_of(text) in shown else _identity(text) for text in asked}
    words = {label for label in shown if isinstance(label, str)}
    are_numbers = words <= NUMBER_GAPS and len(words) < len(shown)
    gaps = (NUMBER_GAPS if are_numbers else gaps_among(words)) - plus
    found = sorted(shown.keys() - gaps, key=lambda label: (label in words, label))
    if set(found) == {"false", "true"}:
        shown |= {"false": False, "true": True}
    names = [shown[label] for label in found]
    if len(found) == 1:
        refuse_one_word_in_two_cases(cells, "exact")
    if positive is None:
        if len(found) != 2:
            maybe_classes = [shown[gap] for gap in words & gaps if gap]
            raise _not_two(_has(cells, names), names, maybe_classes)
        plus = {found[-1]}
    elif not (plus and plus < set(found)):
        mend = _("positive={given!r} must name some of these, and not all.", given=positive)
        raise ValueError(sentences(_has(cells, names), mend))
    sides = {label: 1 if label in plus else -1 for label in found}
    negatives = [shown[label] for label in found if label not in plus]
    positives = [shown[label] for label in found if label in plus]
    return Classes(_names(negatives, positives), sides, gaps, has_rest=len(negatives) > 1)


def _commonest_spellings(
    cells: pd.Series, labels: pd.Series, key_of: Callable[[str], str]
) -> dict[Label, Label]:
    """Map each label to the way that it is most often written. A number stays as it is."""
    rarest_first = [tidy(cell_text(cell)) for cell in cells.value_counts().index[::-1]]
    spellings = {key_of(text): text for text in rarest_first}
    return {label: spellings.get(label, label) for label in labels.unique()}


def _as_list(positive: Positive | None) -> list[object]:
    if positive is None:
        return []
    return list(cast(Sequence[Label], positive)) if is_list_like(positive) else [positive]


def _has(cells: pd.Series, names: list[Label]) -> str:
    if not names:
        return _("Column {name!r} has no labels.", name=cells.name)
    labels = listing(map(repr, names))
    return _("Column {name!r} has {labels}.", name=cells.name, labels=labels)


def _not_two(has: str, classes: list[Label], gaps: list[Label]) -> Question:
    if len(classes) > 2:
        readings = [
            Reading(_("{label} against the rest", label=c), {"positive": c})
            for c in classes[:200]
        ]
        count = _("That is {n:,} classes, and AdaBoost needs two.", n=len(classes))
        return Question(sentences(has, count), readings)
    if not classes:
        return Question(sentences(has, _("Choose another label.")), [])
    readings = [
        Reading(_("{label} as a class, not a gap", label=g), {"positive": g})
        for g in sorted(gaps)
    ]
    count = _("That is only one class, and AdaBoost needs two.")
    return Question(sentences(has, count), readings)


def _names(negatives: list[Label], positives: list[Label]) -> tuple[Label, Label]:
    """Name the two classes. `predict` returns these names, so they are never translated."""
    plus = positives[0] if len(positives) == 1 else " or ".join(map(str, positives))
    minus = negatives[0] if len(negatives) == 1 else f"not {plus}"
    alike = isinstance(minus, str) == isinstance(plus, str)  # predictions have one type
    return (minus, plus) if alike else (str(minus), str(plus))
