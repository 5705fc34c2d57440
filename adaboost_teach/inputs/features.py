"""Turn a user's X into an array, or say what is wrong with it and where."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics import Floats
from ..words.formats import count_columns, subscript
from ..words.language import _, ngettext


def as_features(X: Any) -> Floats:
    """Return a float64 copy of X with shape (rows, features)."""
    if hasattr(X, "toarray"):
        raise ValueError(_("X is a sparse matrix. Make it an ordinary array: X.toarray()."))
    try:
        values = np.asarray(X)
    except ValueError:
        raise ValueError(_ragged(X)) from None
    if values.ndim not in (1, 2):
        raise ValueError(_("X must be a list of numbers, or a table with a row per point."))
    if not len(values):
        raise ValueError(_("X has no rows. Give at least two rows of numbers."))
    if not values.size:
        raise ValueError(_("X has no columns. Give at least two rows of numbers."))
    if values.dtype.kind not in "biuf":
        _refuse_text(X)
    # Column by column in memory, because a stump reads one column at a time.
    table = np.array(values.reshape(len(values), -1), dtype=float, order="F")
    _refuse_gaps(X, table)
    _refuse_merged_integers(X, table)
    return table


def names_of_features(X: Any, given: Sequence[str] | None, features: int) -> tuple[str, ...]:
    """The names given; or else a DataFrame's own; or else x₁, x₂, …"""
    if given is None:
        given = column_names(X) or default_names(features)
    if len(given) != features:
        columns = count_columns(features)
        raise ValueError(_("X has {columns}: give that many feature_names.", columns=columns))
    return tuple(map(str, given))


def default_names(features: int) -> tuple[str, ...]:
    if features == 1:
        return ("x",)
    return tuple(f"x{subscript(j + 1)}" for j in range(features))


def column_labels(X: Any) -> tuple[str, ...]:
    """What a DataFrame or Series calls its columns; nothing for lists and arrays."""
    labels = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return () if labels == [None] else tuple(map(str, labels))


def column_names(X: Any) -> tuple[str, ...]:
    """The columns' labels, or nothing if they are merely numbered 0, 1, 2, …"""
    labels = column_labels(X)
    return () if labels == _numbered(len(labels)) else labels


def _numbered(columns: int) -> tuple[str, ...]:
    return tuple(map(str, range(columns)))


def other_columns(given: tuple[str, ...], trained: tuple[str, ...]) -> bool:
    """Do the names show that these are not the training columns, in their order?"""
    stand_ins = [_numbered(len(trained)), default_names(len(trained))]
    if trained in stand_ins:  # Training had no names, so only a shuffle of these can tell.
        return any(_is_shuffle(given, names) for names in stand_ins)
    if not given or given in stand_ins:  # These rows have no names of their own.
        return _is_shuffle(given, trained)
    return given != trained


def _is_shuffle(given: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return given != names and set(given) == set(names)


def _cells(X: Any) -> NDArray[np.object_]:
    """The values as the user gave them, before NumPy gives them all one type."""
    if hasattr(X, "iter_rows"):  # polars
        X = list(X.iter_rows())
    cells = np.array(X.astype(object) if hasattr(X, "columns") else X, dtype=object)
    return cells.reshape(len(cells), -1)


def _place(X: Any, row: int, column: int) -> str:
    names = column_names(X)
    name = repr(names[column]) if names else column + 1
    return _("row {row}, column {column}", row=row + 1, column=name)


def _ragged(X: Any) -> str:
    sizes = [np.size(np.array(row, dtype=object)) for row in X]
    row = next((i for i, size in enumerate(sizes) if size != sizes[0]), 0)
    return ngettext(
        "Row {row} of X has {n} value and row 1 has {first}. "
        "Give every row one number for each feature.",
        "Row {row} of X has {n} values and row 1 has {first}. "
        "Give every row one number for each feature.",
        sizes[row],
        row=row + 1,
        first=sizes[0],
    )


def _refuse_text(X: Any) -> None:
    for (row, column), value in np.ndenumerate(_cells(X)):
        if not isinstance(value, Real | Decimal | np.bool_):
            is_text = isinstance(value, str)
            raise ValueError(
                _(
                    "X has {value} in {place}, where a number belongs. "
                    "Use numbers, or let ab.load_table convert text, dates and gaps.",
                    value=_("the text {text!r}", text=str(value)) if is_text else repr(value),
                    place=_place(X, row, column),
                )
            )


def _refuse_gaps(X: Any, table: Floats) -> None:
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0].tolist()
        raise ValueError(
            _(
                "X has {value} in {place}. Put a finite number there, "
                "or read the table with ab.load_table, which fills gaps.",
                value=_("NaN (a missing value)") if np.isnan(table[row, column]) else "inf",
                place=_place(X, row, column),
            )
        )


def _refuse_merged_integers(X: Any, table: Floats) -> None:
    """From 2⁵³ on, float64 cannot tell one integer from the next."""
    largest = np.maximum(table.max(axis=0), -table.min(axis=0))
    for column in np.flatnonzero(largest >= 2**53):
        seen: dict[float, Any] = {}
        for row, value in enumerate(_cells(X)[:, column]):
            if seen.setdefault(float(value), int(value)) != int(value):
                raise ValueError(
                    _(
                        "X has the integer {value} in {place}, which float64 would merge "
                        "with {other}. Subtract the column's smallest value first.",
                        value=value,
                        place=_place(X, row, int(column)),
                        other=seen[float(value)],
                    )
                )
