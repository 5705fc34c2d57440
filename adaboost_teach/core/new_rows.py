"""Check that new rows have the columns and the classes that a run was trained on."""

from typing import Any

from numpy.typing import ArrayLike

from ..inputs.features import as_features, column_labels, other_columns
from ..inputs.labels import as_labels, refuse_without_labels
from ..inputs.per_point import same_rows
from ..numerics import Floats
from ..words.formats import count_columns, listing
from ..words.language import _
from .dataset import Dataset

LabelledRows = Dataset | tuple[ArrayLike, ArrayLike]  # a Dataset, or a pair (X, y)


def same_features(train: Dataset, X: Any) -> Floats:
    """The rows as an array, if they have the columns that training had."""
    if X is train:
        return train.X
    if not train.has_labels:
        refuse_without_labels()
    if isinstance(X, Dataset):
        table = X.X
        names = X.feature_names
    else:
        table = as_features(X)
        names = column_labels(X)
    if table.shape[1] != train.X.shape[1] or other_columns(names, train.feature_names):
        found = count_columns(table.shape[1])
        found = f"{found} ({listing(names)})" if names else found
        raise ValueError(
            _(
                "These rows have {found}, but training had {n} ({names}). Give the same "
                "columns in the same order, with a list for each row; for a file, use "
                "load_table(like=train).",
                found=found,
                n=train.X.shape[1],
                names=listing(train.feature_names),
            )
        )
    return table


def same_kind_of_data(train: Dataset, test: Any) -> Dataset:
    """A Dataset or a pair (X, y), as a Dataset with the training classes."""
    if not train.has_labels:
        refuse_without_labels()
    if isinstance(test, Dataset):
        own_labels = [test.classes[int(side > 0)] for side in test.y]
        test = (test, own_labels)
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError(
            _(
                "Test data must be a Dataset or a pair (X, y). "
                "For rows with no labels, use trace.predict."
            )
        )
    given_X, given_y = test
    X = same_features(train, given_X)
    labels = as_labels(given_y, len(X))
    same_rows(X=given_X, y=given_y)
    for row, label in enumerate(labels, 1):
        if label not in train.classes:
            raise ValueError(
                _(
                    "Test row {row} has the label {label!r}. Use the training classes, "
                    "{classes}.",
                    row=row,
                    label=label,
                    classes=listing(map(repr, train.classes)),
                )
            )
    y = [1 if label == train.classes[1] else -1 for label in labels]
    return Dataset(X, y, train.feature_names, train.classes)
