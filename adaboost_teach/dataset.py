"""Labelled points: features X, labels y as ±1, and the names that they came with."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from . import inputs
from .inputs import Floats, Ints, Mask
from .text import as_html, count, listing, signed

# A "yes/no" feature is 1 or 0 and is named as a statement, such as "texture is clear".
# A "date" counts days from 1970-01-01.
Kind = Literal["number", "yes/no", "date"]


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
    missing: Mask  # cells of X that were empty, and hold a median
    recipe: Any  # how load_table read the columns, for its like=

    def __init__(
        self,
        X: Any,
        y: Any,
        feature_names: Any = None,
        classes: Any = None,
        *,
        notes: Any = (),
        kinds: Any = None,
        rows: Any = None,
        flipped: Any = False,
        missing: Any = False,
        recipe: Any = None,
    ) -> None:
        table = inputs.as_features(X)
        n, d = table.shape
        labels = inputs.as_labels(y, n)
        inputs.same_rows(X=X, y=y)
        if classes is None:
            classes = inputs.two_classes(labels)
            labels = [1 if label == classes[1] else -1 for label in labels]
        elif len(classes) != 2 or not set(labels) <= {-1, 1}:
            raise ValueError("With classes=, name two classes and give y as −1 and +1.")
        if feature_names is None:
            feature_names = inputs.column_names(X) or inputs.default_names(d)
        if len(feature_names) != d:
            raise ValueError(f"X has {count(d, 'column')}: give that many feature_names.")
        arrays = {
            "X": table,
            "y": np.array(labels, dtype=np.int64),
            "rows": np.arange(1, n + 1) if rows is None else np.array(rows),
            "flipped": np.full(n, flipped, dtype=bool),
            "missing": np.full((n, d), missing, dtype=bool),
        }
        for array in arrays.values():
            array.flags.writeable = False
        vars(self).update(  # a frozen dataclass refuses plain assignment
            arrays,
            feature_names=tuple(map(str, feature_names)),
            classes=tuple(classes),
            notes=tuple(notes),
            kinds=tuple(kinds or ["number"] * d),
            recipe=recipe,
        )

    def __len__(self) -> int:
        return len(self.y)

    def labels(self, sides: Ints) -> Any:
        """Turn ±1 back into the user's labels."""
        return np.array(self.classes)[(sides > 0).astype(int)]

    def class_name(self, side: int) -> str:
        if self.classes == (-1, 1):
            return signed(side)
        return f"{signed(side)} ({self.classes[int(side > 0)]})"

    def medians(self) -> Floats:
        """Each feature's median over the values that were really there, else 0."""
        known = (x[~gaps] for x, gaps in zip(self.X.T, self.missing.T, strict=True))
        return np.array([np.median(x) if len(x) else 0.0 for x in known])

    def split(self, test: float = 0.3, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Return (train, test), with the same share of each class held out."""
        if not 0 < test < 1:
            raise ValueError(f"test is the share to hold out, such as 0.3, not {test!r}.")
        rng, held_out = np.random.default_rng(seed), np.zeros(len(self), dtype=bool)
        for side in (-1, 1):
            members = np.flatnonzero(self.y == side)
            if len(members) < 2:
                raise ValueError(
                    f"Class {self.class_name(side)} has {count(len(members), 'row')}. "
                    "A split needs at least two, one for each part."
                )
            size = np.clip(round(test * len(members)), 1, len(members) - 1)
            held_out[rng.permutation(members)[:size]] = True
        train, rest = self._part(~held_out), self._part(held_out)
        return train._filled_from(train), rest._filled_from(train)

    def _part(self, keep: Mask) -> "Dataset":
        by_row = ("X", "y", "rows", "flipped", "missing")
        return replace(self, **{name: getattr(self, name)[keep] for name in by_row})

    def _filled_from(self, train: "Dataset") -> "Dataset":
        """Fill the gaps again, so that nothing leaks from the test rows."""
        if not self.missing.any():
            return self
        X = np.where(self.missing, train.medians(), self.X)
        gaps = count(int(self.missing.sum()), "missing number")
        note = f"After the split: {gaps} in this part, filled with training medians."
        return replace(self, X=X, notes=(*self.notes, note))

    def matching_features(self, X: Any) -> Floats:
        """Check that new rows have these columns, and return them as an array."""
        if isinstance(X, Dataset):
            table, names = X.X, X.feature_names
        else:
            table, names = inputs.as_features(X), inputs.column_labels(X)
        d = self.X.shape[1]
        if table.shape[1] != d or inputs.other_columns(names, self.feature_names):
            found = count(table.shape[1], "column") + (f" ({listing(names)})" if names else "")
            raise ValueError(
                f"These rows have {found}, but training had {d} "
                f"({listing(self.feature_names)}). Give the same columns in the same "
                "order, with a list for each row; for a file, use load_table(like=train)."
            )
        return table

    def matching(self, test: Any) -> "Dataset":
        """Read a Dataset, or a pair (X, y), with these columns and these classes."""
        if isinstance(test, Dataset):
            test = test, [test.classes[int(side > 0)] for side in test.y]
        if isinstance(test, Unlabelled):
            raise ValueError("These rows have no labels to test against. Use trace.predict.")
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise ValueError("Test data must be a Dataset or a pair (X, y).")
        X = self.matching_features(test[0])
        labels = inputs.as_labels(test[1], len(X))
        inputs.same_rows(X=test[0], y=test[1])
        for row, label in enumerate(labels, 1):
            if label not in self.classes:
                raise ValueError(
                    f"Test row {row} has the label {label!r}. Use the training classes, "
                    f"{listing(map(repr, self.classes))}."
                )
        y = [1 if label == self.classes[1] else -1 for label in labels]
        return Dataset(X, y, self.feature_names, self.classes)

    def __repr__(self) -> str:
        sizes = (f"{np.sum(self.y == s):,} of class {self.class_name(s)}" for s in (1, -1))
        names = self.feature_names
        lines = [
            f"{count(len(self), 'row')}: {listing(sizes)}.",
            f"{count(len(names), 'feature')}: {listing(names, most=20)}.",
        ]
        return "\n".join([*lines, *(f"• {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return _paragraph(repr(self))


@dataclass(frozen=True, eq=False, repr=False)
class Unlabelled:
    """Rows with a dataset's features and no labels, for `trace.predict`."""

    X: Floats
    columns: tuple[str, ...]
    rows: Ints
    notes: tuple[str, ...]

    def __array__(self, dtype: Any = None, copy: Any = None) -> Floats:
        return np.array(self.X, dtype)

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        rows = f"{count(len(self), 'row')} with no labels, ready for trace.predict."
        return "\n• ".join([rows, *self.notes])

    def _repr_html_(self) -> str:
        return _paragraph(repr(self))


def _paragraph(text: str) -> str:
    return "<p>" + "<br>".join(map(as_html, text.splitlines())) + "</p>"
