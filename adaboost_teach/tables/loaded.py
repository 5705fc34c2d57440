"""What load_table returns: a Dataset that remembers its gaps and how it was read."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import DTypeLike

from ..core.dataset import Dataset
from ..numerics import Floats, Ints, Mask
from ..words.language import ngettext
from ..words.markup import paragraph
from .columns import Column
from .labels import Classes
from .table import RawTable


@dataclass(frozen=True)
class Recipe:
    """What like= needs to read another file in the same way."""

    label: str
    classes: Classes
    columns: list[Column]
    layout: RawTable  # the training table, with no rows


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Loaded(Dataset):
    """A Dataset from a table."""

    missing: Mask  # cells of X that were empty, and hold a median
    recipe: Recipe

    from_file: ClassVar[bool] = True

    def __init__(self, *given: Any, missing: Mask, recipe: Recipe, **more: Any) -> None:
        super().__init__(*given, **more)
        vars(self).update(missing=missing, recipe=recipe)

    def medians(self) -> Floats:
        """Return each feature's median over the values that were really there, or else 0."""
        known = (x[~gaps] for x, gaps in zip(self.X.T, self.missing.T, strict=True))
        return np.array([np.median(x) if len(x) else 0.0 for x in known])

    def split(self, test: float = 0.3, seed: int = 0) -> tuple[Self, Self]:
        """Split as a Dataset does, and fill the gaps again from the training rows alone."""
        train, rest = super().split(test, seed)
        return train._filled_from(train), rest._filled_from(train)

    def _filled_from(self, train: Self) -> Self:
        if not self.missing.any():
            return self
        note = ngettext(
            "After the split: {n:,} missing number in this part, filled with training medians.",
            "After the split: {n:,} missing numbers in this part, "
            "filled with training medians.",
            int(self.missing.sum()),
        )
        X = np.where(self.missing, train.medians(), self.X)
        return replace(self, X=X, notes=(*self.notes, note))


@dataclass(frozen=True, eq=False, repr=False)
class Unlabelled:
    """Rows with a dataset's features and no labels, for `trace.predict`."""

    X: Floats
    columns: tuple[str, ...]
    rows: Ints
    notes: tuple[str, ...]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Floats:
        return np.array(self.X, dtype)

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        rows = ngettext(
            "{n:,} row with no labels, ready for trace.predict.",
            "{n:,} rows with no labels, ready for trace.predict.",
            len(self),
        )
        return "\n• ".join([rows, *self.notes])

    def _repr_html_(self) -> str:
        return paragraph(repr(self))
