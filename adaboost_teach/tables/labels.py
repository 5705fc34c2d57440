"""Decide which of the two classes each row has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from ..words.formats import listing, named_rows
from ..words.language import _, sentences
from .columns import refuse_one_word_in_two_cases
from .remarks import remarks
from .source import Question, Reading
from .table import RawTable
from .values import NUMBER_GAPS, POINT, cell_text, each, exact_key, gaps_among, key, tidy

FEW_UNLABELLED = 0.1  # with no more of its rows than this, a file is one to test on


@dataclass(frozen=True)
class Classes:
    names: tuple[Any, Any]  # −1's first
    sides: dict[Any, int]  # for each label's identity
    gaps: set[str]  # the labels that mean "not labelled"
    rest: bool  # is +1 set against several classes?


def _identity(text: str) -> Any:
    """What a label stands for: 1 and 1.0 are one class, as are Yes and YES."""
    if POINT.fullmatch(text := key(text)) and "," not in text and len(text) < 16:
        return int(number) if (number := float(text)).is_integer() else number
    return text


def read_labels(
    table: RawTable,
    name: str | None,
    positive: Any,
    known: Classes | None,
    treat: str | None,
    notes: list[str],
) -> tuple[Classes, pd.Series]:
    """±1 for each labelled row. If like= finds no labels at all, 0 for every row."""
    cells = table.cells[name] if name else pd.Series("", table.cells.index)
    as_text = isinstance(known.names[0], str) if known else True
    key_of = table.key_for(name or "")
    words_only = key_of is exact_key or (name and table.is_text(name) and as_text)
    labels = each(cells, key_of if words_only else _identity)
    if (skip := remarks(table, labels, known.sides if known else ())).any():
        notes.append(
            _("Skipped {rows}: totals, units or remarks.", rows=named_rows(cells.index[skip]))
        )
    cells, labels = cells[~skip], labels[~skip]
    classes = known or _classes(cells, labels, positive, key_of)
    unlabelled = labels.isin(classes.gaps)
    if unlabelled.all() or (known and treat == "ignore"):
        return classes, pd.Series(0, labels.index)
    if known and not treat and unlabelled.mean() > FEW_UNLABELLED:
        raise _partly_labelled(str(name), cells.index[unlabelled])
    if unlabelled.any():
        notes.append(_("Skipped {rows}: no label.", rows=named_rows(cells.index[unlabelled])))
    y = labels[~unlabelled].map(classes.sides)
    if classes.rest and y.isna().mean() <= 1 / 2:  # more may be old classes spelled otherwise
        y = y.fillna(-1)
    for row in y.index[y.isna()][:1]:
        raise ValueError(
            _(
                "Row {row} has the label {label!r}. Use the training classes, {classes}.",
                row=row,
                label=cells[row],
                classes=listing(map(repr, classes.sides if classes.rest else classes.names)),
            )
        )
    return classes, y.astype(int)


def _partly_labelled(name: str, rows: pd.Index) -> Question:
    """It may be a file to predict, or one to test on."""
    readings = [
        Reading(_("predict every row"), {"treat": {name: "ignore"}}),
        Reading(_("test on the rows that have a label"), {"treat": {name: "categories"}}),
    ]
    cause = _(
        "Column {name!r} has labels, but not in {rows}.", name=name, rows=named_rows(rows)
    )
    return Question(cause, readings)


def _classes(
    cells: pd.Series, labels: pd.Series, positive: Any, key_of: Callable[[str], str]
) -> Classes:
    texts = [tidy(cell_text(cell)) for cell in cells.value_counts().index[::-1]]
    spellings = {key_of(text): text for text in texts}
    shown = {label: spellings.get(label, label) for label in labels.unique()}  # the commonest
    asked = [] if positive is None else positive if is_list_like(positive) else [positive]
    plus = {
        key_of(text) if key_of(text) in shown else _identity(text)
        for text in map(cell_text, asked)
    }
    words = {label for label in shown if isinstance(label, str)}
    numeric = words <= NUMBER_GAPS and len(words) < len(shown)
    gaps = (NUMBER_GAPS if numeric else gaps_among(words)) - plus
    found = sorted(shown.keys() - gaps, key=lambda label: (label in words, label))
    if set(found) == {"false", "true"}:
        shown |= {"false": False, "true": True}
    has = _("Column {name!r} has no labels.", name=cells.name)
    if found:
        has = _(
            "Column {name!r} has {labels}.",
            name=cells.name,
            labels=listing(repr(shown[c]) for c in found),
        )
    if len(found) == 1:
        refuse_one_word_in_two_cases(cells, "exact")
    if positive is None and len(found) != 2:
        raise _not_two(has, [shown[c] for c in found], [shown[g] for g in words & gaps if g])
    if positive is not None and not set() < plus < set(found):
        mend = _("positive={given!r} must name some of these, and not all.", given=positive)
        raise ValueError(sentences(has, mend))
    sides = {label: 1 if label in (plus or found[-1:]) else -1 for label in found}
    down, up = ([shown[label] for label in found if sides[label] == side] for side in (-1, 1))
    return Classes(_names(down, up), sides, gaps, len(down) > 1)


def _not_two(has: str, classes: list[Any], gaps: list[str]) -> Question:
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
    return Question(
        sentences(has, _("That is only one class, and AdaBoost needs two.")), readings
    )


def _names(down: list[Any], up: list[Any]) -> tuple[Any, Any]:
    """These are data, which `predict` returns, so they are never translated."""
    plus = up[0] if len(up) == 1 else " or ".join(map(str, up))
    minus = down[0] if len(down) == 1 else f"not {plus}"
    alike = isinstance(minus, str) == isinstance(plus, str)  # predictions have one type
    return (minus, plus) if alike else (str(minus), str(plus))
