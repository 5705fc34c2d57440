"""Turn what a user passes into clean arrays, or say what is wrong with it and where."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .text import count, listing, subscript

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        allowed = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}.")
    return int(value)


def default_names(features: int) -> tuple[str, ...]:
    if features == 1:
        return ("x",)
    return tuple(f"x{subscript(j + 1)}" for j in range(features))


def column_labels(X: Any) -> tuple[str, ...]:
    """What a DataFrame or Series calls its columns; nothing for lists and arrays."""
    labels = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return () if labels == [None] else tuple(map(str, labels))


def column_names(X: Any) -> tuple[str, ...]:
    """The same, unless the columns are merely numbered 0, 1, 2, …"""
    labels = column_labels(X)
    return () if labels == _numbered(len(labels)) else labels


def _numbered(columns: int) -> tuple[str, ...]:
    return tuple(map(str, range(columns)))


def other_columns(given: tuple[str, ...], trained: tuple[str, ...]) -> bool:
    """Do the names show that these are not the training columns, in their order?"""
    unnamed = [_numbered(len(trained)), default_names(len(trained))]
    if trained in unnamed:
        return any(given != names and set(given) == set(names) for names in unnamed)
    if not given or (given in unnamed and set(given) != set(trained)):
        return False
    return given != trained


def as_features(X: Any) -> Floats:
    """Return a float64 copy of X with shape (rows, features)."""
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix. Make it an ordinary array: X.toarray().")
    try:
        values = np.asarray(X)
    except ValueError:
        raise ValueError(_ragged(X)) from None
    if values.ndim not in (1, 2):
        raise ValueError("X must be a list of numbers, or a table with a row per point.")
    if values.size == 0:
        cause = "columns" if len(values) else "rows"
        raise ValueError(f"X has no {cause}. Give at least two rows of numbers.")
    if values.dtype.kind not in "biuf":
        _refuse_text(X)
    # Column by column in memory, because a stump reads one column at a time.
    table = np.array(values.reshape(len(values), -1), dtype=float, order="F")
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0].tolist()
        value = "NaN (a missing value)" if np.isnan(table[row, column]) else "inf"
        raise ValueError(
            f"X has {value} in {_place(X, row, column)}. Put a finite number there, "
            "or read the table with ab.load_table, which fills gaps."
        )
    _refuse_merged_integers(X, table)
    return table


def same_rows(**tables: Any) -> None:
    """Rows are paired by position, so pandas' own row labels must not say otherwise."""
    indexed = [(name, table.index) for name, table in tables.items() if hasattr(table, "iloc")]
    for (first, index), (other, its) in pairwise(indexed):
        if len(index) == len(its) and not index.equals(its):
            raise ValueError(
                f"{first} and {other} have different indexes, so their rows may not match. "
                f"To pair them by index, give {other}.loc[{first}.index]; "
                f"by position, {other}.to_numpy()."
            )


def per_point(**values: Any) -> list[NDArray[Any]]:
    """Flat arrays of one length. NumPy would pair a column with a row as a whole table."""
    same_rows(**values)
    arrays = [np.asarray(value) for value in values.values()]
    flat = [array[:, 0] if array.shape[1:] == (1,) else array for array in arrays]
    shapes = {array.shape for array in flat} - {()}  # one number stands for every point
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise ValueError(
            f"{listing(values)} each need one entry for each point, but their shapes are "
            f"{listing(array.shape for array in arrays)}."
        )
    return flat


def as_labels(y: Any, rows: int) -> list[Any]:
    """Return one label a row, as plain Python values."""
    labels = np.asarray(y, dtype=object)
    if labels.ndim == 0 or labels.size != len(labels):
        raise ValueError("y must be a flat list with one label for each row of X.")
    if len(labels) != rows:
        raise ValueError(
            f"X has {count(rows, 'row')} but y has {count(len(labels), 'label')}. "
            "Their lengths must match: give one label for each row."
        )
    if getattr(y, "dtype", None) == np.int64:  # none can be missing
        return list(labels.ravel())
    plain = [v.item() if isinstance(v, np.generic) else v for v in labels.ravel()]
    for row, label in enumerate(plain, 1):
        # NaN and pandas' NA are the values that do not equal themselves.
        if label is None or (label == label) is not True:
            raise ValueError(
                f"y has a missing label ({label}) in row {row}. Label or remove that row."
            )
    return plain


def two_classes(labels: Sequence[Any]) -> tuple[Any, Any]:
    """The two labels in sort order: the first becomes −1 and the second +1."""
    try:
        classes = sorted(set(labels))
    except TypeError:
        found = listing(dict.fromkeys(map(repr, labels)))
        raise ValueError(f"y mixes kinds of label ({found}). Use one kind.") from None
    if len(classes) == 1:
        raise ValueError(
            f"y has only one class, {classes[0]!r}. AdaBoost needs two classes: "
            "add rows of the other."
        )
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes ({listing(map(repr, classes))}), and AdaBoost "
            f"needs two. Set one against the rest: np.asarray(y) == {classes[0]!r}."
        )
    return classes[0], classes[1]


def _cells(X: Any) -> NDArray[np.object_]:
    """The values as the user gave them, before NumPy gives them all one type."""
    if hasattr(X, "iter_rows"):  # polars
        X = list(X.iter_rows())
    cells = np.array(X.astype(object) if hasattr(X, "columns") else X, dtype=object)
    return cells.reshape(len(cells), -1)


def _place(X: Any, row: int, column: int) -> str:
    names = column_names(X)
    return f"row {row + 1}, column {repr(names[column]) if names else column + 1}"


def _ragged(X: Any) -> str:
    sizes = [np.size(np.array(row, dtype=object)) for row in X]
    row = next((i for i, size in enumerate(sizes) if size != sizes[0]), 0)
    return (
        f"Row {row + 1} of X has {count(sizes[row], 'value')} and row 1 has {sizes[0]}. "
        "Give every row one number for each feature."
    )


def _refuse_text(X: Any) -> None:
    for (row, column), value in np.ndenumerate(_cells(X)):
        if not isinstance(value, Real | Decimal | np.bool_):
            what = f"the text {str(value)!r}" if isinstance(value, str) else repr(value)
            raise ValueError(
                f"X has {what} in {_place(X, row, column)}, where a number belongs. "
                "Use numbers, or let ab.load_table convert text, dates and gaps."
            )


def _refuse_merged_integers(X: Any, table: Floats) -> None:
    for column in np.flatnonzero(np.maximum(table.max(axis=0), -table.min(axis=0)) >= 2**53):
        seen: dict[float, Any] = {}
        for row, value in enumerate(_cells(X)[:, column]):
            if seen.setdefault(float(value), int(value)) != int(value):
                raise ValueError(
                    f"X has the integer {value} in {_place(X, row, int(column))}, which "
                    f"float64 would merge with {seen[float(value)]}. "
                    "Subtract the column's smallest value first."
                )
