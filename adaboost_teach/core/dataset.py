"""Labelled points: features X, labels y as ±1, and the names that they came with."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ..inputs.arguments import check_split
from ..inputs.dataset_fields import dataset_fields
from ..numerics import Floats, Ints, Mask
from ..words.markup import paragraph
from ..words.summary import Feature, Kind, class_text, dataset_text


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Dataset:
    """X has shape (rows, features). y is ±1, and `classes` has −1's label first.

    Give y in any two labels; or give it as ±1 and name the two `classes`.
    """

    X: Floats
    y: Ints
    feature_names: tuple[str, ...]
    classes: tuple[Any, Any]
    notes: tuple[str, ...]  # what was set aside, filled or skipped
    kinds: tuple[Kind, ...]
    rows: Ints  # the number that each point goes by: from 1, or its row in a file
    flipped: Mask  # rows whose label was flipped on purpose

    has_labels: ClassVar[bool] = True  # a Pool has none
    from_file: ClassVar[bool] = False  # then its points are called rows

    def __init__(
        self, X: Any, y: Any, feature_names: Any = None, classes: Any = None, **more: Any
    ) -> None:
        vars(self).update(dataset_fields(X, y, feature_names, classes, **more))

    def __len__(self) -> int:
        return len(self.y)

    def missed_by(self, f: Floats) -> Mask:
        """The points that the vote f gets wrong. A tie counts as +1."""
        return (f >= 0) != (self.y > 0)

    def labels(self, sides: Ints) -> Any:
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
        rng, held_out = np.random.default_rng(seed), np.zeros(len(self), dtype=bool)
        for side in (-1, 1):
            members = np.flatnonzero(self.y == side)
            size = np.clip(round(test * len(members)), 1, len(members) - 1)
            held_out[rng.permutation(members)[:size]] = True
        return self._part(~held_out), self._part(held_out)

    def _part(self, keep: Mask) -> Self:
        """Each of a dataset's arrays has an entry for each row."""
        rows: Any = {k: v[keep] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **rows)

    def _sizes(self) -> dict[str, int]:
        return {self.class_name(side): int(np.sum(self.y == side)) for side in (1, -1)}

    def __repr__(self) -> str:
        return dataset_text(self._sizes(), self.feature_names, self.notes)

    def _repr_html_(self) -> str:
        return paragraph(repr(self))
