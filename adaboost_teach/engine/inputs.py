"""Check what a user passes, and say what is wrong with it and how to mend it."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..words.formats import count_columns, count_rows, listing
from ..words.language import _, ngettext
from .features import as_features, column_names, default_names
from .learner import TIE

Choice = TypeVar("Choice", bound=str)


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if whole and value >= low and (high is None or value <= high):
        return int(value)
    facts = {"name": name, "value": value, "low": low, "high": high}
    raise ValueError(
        _("{name} must be a whole number of at least {low}, not {value!r}.", **facts)
        if high is None
        else _("{name} must be a whole number from {low} to {high}, not {value!r}.", **facts)
    )


def one_of(name: str, value: Any, allowed: Sequence[Choice]) -> Choice:
    if value not in allowed:
        facts = {"name": name, "value": value, "allowed": ", ".join(allowed)}
        raise ValueError(_("{name} must be one of {allowed}; not {value!r}.", **facts))
    return allowed[allowed.index(value)]


def check_round_number(m: Any, rounds: int) -> int:
    if not rounds:
        raise ValueError(_("This trace has no rounds: no classifier did better than chance."))
    return whole_number("round", m, 1, rounds)


def check_error(e: float) -> None:
    if not 0 <= e <= 1 + TIE:  # all the weights may add up to a hair over 1
        raise ValueError(_("A weighted error lies between 0 and 1, not at {e}.", e=e))


def check_same_labels(y: NDArray[Any], G: NDArray[Any]) -> None:
    """Against predictions of ±1, a label of 0 would always count as a mistake."""
    if y.dtype.kind == G.dtype.kind == "i" and not np.count_nonzero(abs(y) != abs(G)):
        return  # as in every round of boost
    labels = set(y.ravel().tolist())
    said = set(G.ravel().tolist())
    if not (said <= labels or labels <= said or len(labels | said) <= 2):
        raise ValueError(
            _(
                "y has {labels}, but G has {said}. Write both alike, as −1 and +1.",
                labels=_values(y),
                said=_values(G),
            )
        )


def agreement(y: NDArray[Any], G: NDArray[Any]) -> NDArray[Any]:
    """y·G, which is +1 where G is right and −1 where it is wrong, if both are ±1."""
    if y.dtype.kind == G.dtype.kind == "i" and not np.count_nonzero(abs(agree := y * G) != 1):
        return agree
    for name, values in {"y": y, "G": G}.items():
        if not set(values.flat) <= {-1, 1}:
            facts = {"name": name, "found": _values(values)}
            raise ValueError(_("The formula needs {name} as −1 and +1, not {found}.", **facts))
    return np.where(G == y, 1, -1)


def _values(array: NDArray[Any]) -> str:
    return listing(sorted(set(map(repr, array.ravel().tolist()))))


def check_stump(feature: int, threshold: float, left: int) -> None:
    whole_number(_("A stump's feature"), feature, 0)
    if left not in (-1, 1) or math.isnan(threshold):
        raise ValueError(_("A stump needs a number as threshold, and left=1 or left=-1."))


def check_split(test: float, sizes: Mapping[str, int]) -> None:
    if not 0 < test < 1:
        raise ValueError(
            _("test is the share to hold out, such as 0.3, not {test!r}.", test=test)
        )
    for name, size in sizes.items():
        if size < 2:
            raise ValueError(
                _(
                    "Class {name} has {rows}. A split needs at least two, one for each part.",
                    name=name,
                    rows=count_rows(size),
                )
            )


def refuse_without_labels() -> NoReturn:
    raise ValueError(
        _(
            "A pool has no features or labels, only its own points. "
            "trace.margins() is above 0 for those that the vote gets right."
        )
    )


def same_rows(**tables: Any) -> None:
    """Rows are paired by position, so pandas' own row labels must not say otherwise."""
    indexed = [(name, table.index) for name, table in tables.items() if hasattr(table, "iloc")]
    for (first, index), (other, its) in pairwise(indexed):
        if len(index) == len(its) and not index.equals(its):
            raise ValueError(
                _(
                    "{first} and {other} have different indexes, so their rows may not match. "
                    "To pair them by index, give {other}.loc[{first}.index]; "
                    "by position, {other}.to_numpy().",
                    first=first,
                    other=other,
                )
            )


def per_point(**values: Any) -> list[NDArray[Any]]:
    """Flat arrays of one length. NumPy would pair a column with a row as a whole table."""
    given = list(values.values())
    if all(type(v) is np.ndarray and v.shape == (given[0].size,) for v in given):
        return given  # as in every round of boost
    same_rows(**values)
    arrays = [np.asarray(value) for value in values.values()]
    flat = [array[:, 0] if array.shape[1:] == (1,) else array for array in arrays]
    shapes = {array.shape for array in flat} - {()}  # one number stands for every point
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise ValueError(
            _(
                "{names} each need one entry for each point, but their shapes are {shapes}.",
                names=listing(values),
                shapes=listing(array.shape for array in arrays),
            )
        )
    return flat


def as_labels(y: Any, rows: int) -> list[Any]:
    """Return one label a row, as plain Python values."""
    labels = np.asarray(y, dtype=object)
    if labels.ndim == 0 or labels.size != len(labels):
        raise ValueError(_("y must be a flat list with one label for each row of X."))
    if len(labels) != rows:
        raise ValueError(
            _(
                "X has {rows} but y has {labels}. "
                "Their lengths must match: give one label for each row.",
                rows=count_rows(rows),
                labels=ngettext("{n:,} label", "{n:,} labels", len(labels)),
            )
        )
    if getattr(y, "dtype", None) == np.int64:  # none can be missing
        return list(labels.ravel())
    plain = [v.item() if isinstance(v, np.generic) else v for v in labels.ravel()]
    for row, label in enumerate(plain, 1):
        # NaN and pandas' NA are the values that do not equal themselves.
        if label is None or (label == label) is not True:
            raise ValueError(
                _(
                    "y has a missing label ({label}) in row {row}. Label or remove that row.",
                    label=label,
                    row=row,
                )
            )
    return plain


def two_classes(labels: Sequence[Any]) -> tuple[Any, Any]:
    """The two labels in sort order: the first becomes −1 and the second +1."""
    try:
        classes = sorted(set(labels))
    except TypeError:
        found = listing(dict.fromkeys(map(repr, labels)))
        message = _("y mixes kinds of label ({found}). Use one kind.", found=found)
        raise ValueError(message) from None
    if len(classes) == 1:
        raise ValueError(
            _(
                "y has only one class, {only!r}. AdaBoost needs two classes: "
                "add rows of the other.",
                only=classes[0],
            )
        )
    if len(classes) > 2:
        raise ValueError(
            _(
                "y has {n} classes ({classes}), and AdaBoost needs two. "
                "Set one against the rest: np.asarray(y) == {first!r}.",
                n=len(classes),
                classes=listing(map(repr, classes)),
                first=classes[0],
            )
        )
    return classes[0], classes[1]


def dataset_fields(
    X: Any,
    y: Any,
    feature_names: Any,
    classes: Any,
    *,
    notes: Any = (),
    kinds: Any = None,
    rows: Any = None,
    flipped: Any = False,
) -> dict[str, Any]:
    """A Dataset's fields: checked, filled in, and read-only."""
    table = as_features(X)
    n, d = table.shape
    labels = as_labels(y, n)
    same_rows(X=X, y=y)
    if classes is None:
        classes = two_classes(labels)
        labels = [1 if label == classes[1] else -1 for label in labels]
    elif len(classes) != 2 or not set(labels) <= {-1, 1}:
        raise ValueError(_("With classes=, name two classes and give y as −1 and +1."))
    if feature_names is None:
        feature_names = column_names(X) or default_names(d)
    if len(feature_names) != d:
        raise ValueError(
            _("X has {columns}: give that many feature_names.", columns=count_columns(d))
        )
    arrays = {
        "X": table,
        "y": np.array(labels, dtype=np.int64),
        "rows": np.arange(1, n + 1) if rows is None else np.array(rows),
        "flipped": np.full(n, flipped, dtype=bool),
    }
    for array in arrays.values():
        array.flags.writeable = False
    return arrays | {
        "feature_names": tuple(map(str, feature_names)),
        "classes": tuple(classes),
        "notes": tuple(notes),
        "kinds": tuple(kinds or ["number"] * d),
    }
