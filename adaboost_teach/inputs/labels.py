"""Turn a user's y into two classes, or say what is wrong with it and where."""

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from ..numerics import Ints
from ..words.formats import count_rows, listing
from ..words.language import _, ngettext
from .per_point import same_rows


def refuse_without_labels() -> NoReturn:
    raise ValueError(
        _(
            "A pool has no features or labels, only its own points. "
            "trace.margins() is above 0 for those that the vote gets right."
        )
    )


def as_sides_and_classes(
    X: Any, y: Any, rows: int, classes: Sequence[object] | None
) -> tuple[Ints, tuple[Any, ...]]:
    """y as −1 and +1, and the two labels that those stand for."""
    labels = as_labels(y, rows)
    same_rows(X=X, y=y)
    if classes is None:
        classes = two_classes(labels)
        labels = [1 if label == classes[1] else -1 for label in labels]
    elif len(classes) != 2 or not set(labels) <= {-1, 1}:
        raise ValueError(_("With classes=, name two classes and give y as −1 and +1."))
    return np.array(labels, dtype=np.int64), tuple(classes)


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
