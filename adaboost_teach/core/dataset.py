"""Labelled points: features X, labels y as ±1, and the names that they came with."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..inputs.arguments import check_split
from ..inputs.features import as_features, names_of_features
from ..inputs.labels import as_sides_and_classes
from ..numerics import Floats, Ints, Mask
from ..words.markup import paragraph
from ..words.summary import Feature, Kind, class_text, dataset_text


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Dataset:
    """Points with labels, checked and ready for `ab.boost`.

    Args:
        X: The points, with shape (rows, features) or (rows,).
        y: A label for each row, in any two values. The later in sort order becomes +1.
        feature_names: A name for each column. By default a DataFrame's own, or x₁, x₂, …
        classes: The labels that −1 and +1 stand for, if y is given as −1 and +1.
        notes: What was set aside, filled or skipped on the way from a file.
        kinds: Whether each feature is a "number", a "yes/no" or a "date".
        rows: The number that each point goes by: from 1, or its row in a file.
        flipped: The rows whose label was flipped on purpose.

    Example:
        >>> data = ab.Dataset([150, 180, 165], ["short", "tall", "short"], ["height"])
        >>> data.y
        array([-1,  1, -1])
        >>> data.classes
        ('short', 'tall')
    """

    X: Floats
    y: Ints
    feature_names: tuple[str, ...]
    classes: tuple[Any, Any]
    notes: tuple[str, ...]
    kinds: tuple[Kind, ...]
    rows: Ints
    flipped: Mask

    has_labels: ClassVar[bool] = True  # a Pool has none
    from_file: ClassVar[bool] = False  # then its points are called rows

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        feature_names: Sequence[str] | None = None,
        classes: Sequence[object] | None = None,
        *,
        notes: Iterable[str] = (),
        kinds: Sequence[Kind] | None = None,
        rows: ArrayLike | None = None,
        flipped: ArrayLike = False,
    ) -> None:
        table = as_features(X)
        points, features = table.shape
        sides, classes = as_sides_and_classes(X, y, points, classes)
        if rows is None:
            rows = np.arange(1, points + 1)
        vars(self).update(  # A frozen dataclass refuses plain assignment.
            X=_read_only(table),
            y=_read_only(sides),
            feature_names=names_of_features(X, feature_names, features),
            classes=classes,
            notes=tuple(notes),
            kinds=tuple(kinds or ["number"] * features),
            rows=_read_only(np.array(rows)),
            flipped=_read_only(np.full(points, flipped, dtype=bool)),
        )

    def __len__(self) -> int:
        return len(self.y)

    def missed_by(self, f: Floats) -> Mask:
        """The points that the vote f gets wrong. A tie counts as +1."""
        return (f >= 0) != (self.y > 0)

    def labels(self, sides: Ints) -> NDArray[Any]:
        """Turn ±1 back into the user's labels."""
        return np.array(self.classes)[(sides > 0).astype(int)]

    def class_name(self, side: int) -> str:
        return class_text(side, self.classes)

    def point_names(self, which: Ints | Mask | slice = slice(None)) -> list[str]:
        return [str(row) for row in self.rows[which].tolist()]

    def feature(self, j: int) -> Feature:
        return Feature(self.feature_names[j], self.kinds[j], self.X[:, j])

    def split(self, test: float = 0.3, seed: int = 0) -> tuple[Self, Self]:
        """Return (train, test), with the same share of each class held out."""
        check_split(test, self._sizes())
        rng = np.random.default_rng(seed)
        held_out = np.zeros(len(self), dtype=bool)
        for side in (-1, 1):
            members = np.flatnonzero(self.y == side)
            size = np.clip(round(test * len(members)), 1, len(members) - 1)
            held_out[rng.permutation(members)[:size]] = True
        return self._part(~held_out), self._part(held_out)

    def _part(self, keep: Mask) -> Self:
        """Only these rows. Each of a dataset's arrays has an entry for each row."""
        fields = vars(self).items()
        kept: Any = {name: held[keep] for name, held in fields if isinstance(held, np.ndarray)}
        return replace(self, **kept)

    def _sizes(self) -> dict[str, int]:
        return {self.class_name(side): int(np.sum(self.y == side)) for side in (1, -1)}

    def __repr__(self) -> str:
        return dataset_text(self._sizes(), self.feature_names, self.notes)

    def _repr_html_(self) -> str:
        return paragraph(repr(self))


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
