"""Check that weights, labels and predictions pair up, point by point."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics import Ints
from ..words.formats import listing
from ..words.language import _


def check_same_labels(y: NDArray[Any], G: NDArray[Any]) -> None:
    """Against predictions of ±1, a label of 0 would always count as a mistake."""
    if y.dtype.kind == G.dtype.kind == "i" and (abs(y) == abs(G)).all():
        return  # This is the usual case, and sets would be slow.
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


def as_sides(name: str, values: NDArray[Any]) -> Ints:
    """Labels or predictions as the whole numbers −1 and +1, if that is what they are."""
    is_plus = values == 1
    if not (is_plus | (values == -1)).all():
        facts = {"name": name, "found": _values(values)}
        raise ValueError(_("The formula needs {name} as −1 and +1, not {found}.", **facts))
    return 2 * is_plus - 1


def _values(array: NDArray[Any]) -> str:
    return listing(sorted(set(map(repr, array.ravel().tolist()))))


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
    if all(type(value) is np.ndarray and value.shape == (given[0].size,) for value in given):
        return given  # This is the usual case, which a student's search meets many times.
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
