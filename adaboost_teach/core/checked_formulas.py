"""The three formulas as `ab` offers them. Each checks its input, and calls boosting.py."""

from __future__ import annotations  # so that help() shows the types by their short names

from numpy.typing import ArrayLike

from ..inputs.arguments import check_error
from ..inputs.per_point import as_sides, check_same_labels, per_point
from ..numerics import Floats
from . import boosting


def weighted_error(D: ArrayLike, y: ArrayLike, G: ArrayLike) -> float:
    """Return e, the total weight of the points where the prediction is not the label.

    Args:
        D: A weight for each point.
        y: A label for each point.
        G: A prediction for each point, in the same labels as y.

    Example:
        >>> ab.weighted_error([0.5, 0.25, 0.25], y=[1, 1, -1], G=[1, -1, -1])
        0.25
    """
    D, y, G = per_point(D=D, y=y, G=G)
    check_same_labels(y, G)
    return boosting.weighted_error(D, y, G)


def vote_weight(e: float) -> float:
    """Return the coefficient α = ½ ln((1 − e)/e).

    Args:
        e: A weighted error, from 0 to 1.

    Example:
        >>> round(ab.vote_weight(0.3), 4)
        0.4236
    """
    check_error(e)
    return boosting.vote_weight(e)


def reweight(D: ArrayLike, y: ArrayLike, G: ArrayLike, alpha: float) -> tuple[Floats, float]:
    """Return the next weights D·exp(−α·y·G)/Z, and the total Z that they are divided by.

    Args:
        D: A weight for each point.
        y: A label for each point, −1 or +1.
        G: A prediction for each point, −1 or +1.
        alpha: The classifier's coefficient.

    Example:
        >>> alpha = ab.vote_weight(0.25)
        >>> D_next, Z = ab.reweight([0.5, 0.25, 0.25], [1, 1, -1], [1, -1, -1], alpha)
        >>> D_next.round(4)
        array([0.3333, 0.5   , 0.1667])
    """
    D, y, G = per_point(D=D, y=y, G=G)
    return boosting.reweight(D.astype(float), as_sides("y", y), as_sides("G", G), alpha)
