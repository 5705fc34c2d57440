"""From what a user gives to a Dataset's fields."""

from typing import Any

import numpy as np

from ..words.formats import count_columns
from ..words.language import _
from .features import as_features, column_names, default_names
from .labels import as_labels, two_classes
from .per_point import same_rows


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
