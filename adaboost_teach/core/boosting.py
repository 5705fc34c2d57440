"""AdaBoost: three formulas and one loop."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.arguments import check_error
from ..inputs.per_point import agreement, check_same_labels, per_point
from ..jupyter.progress import counting_rounds
from ..numerics import Floats
from ..numerics.learner import TIE, Learner
from ..numerics.underflow import UnderflowGuard
from .door import Picker, training_data
from .starting_weights import starting_weights
from .stumps import ExactStumps, Stump
from .trace import Round, StopReason, Trace, Vote


def weighted_error(D: ArrayLike, y: ArrayLike, G: ArrayLike) -> float:
    """e: the total weight of the points where the prediction G is not the label y."""
    D, y, G = per_point(D=D, y=y, G=G)
    check_same_labels(y, G)
    return float((D * (G != y)).sum())


def vote_weight(e: float) -> float:
    """α = ½ ln((1 − e)/e): the coefficient of a classifier with weighted error e."""
    check_error(e)
    if not 0 < e < 1:  # never wrong, or never right
        return math.inf if e == 0 else -math.inf
    if abs(e - 0.5) <= TIE:
        return 0.0
    return 0.5 * math.log((1 - e) / e)


def reweight(D: ArrayLike, y: ArrayLike, G: ArrayLike, alpha: float) -> tuple[Floats, float]:
    """Return the next weights D·exp(−α·y·G)/Z, and the total Z that they are divided by."""
    D, y, G = per_point(D=D, y=y, G=G)
    yG = agreement(y, G)
    if math.isinf(alpha):  # no mistakes: every weight shrinks alike
        return D.astype(float), 0.0
    scaled = D.astype(float, copy=False) * np.exp(-alpha * yG)
    Z = float(scaled.sum())
    return scaled / Z, Z


def boost(
    X: Any,
    y: Any = None,
    rounds: int = 40,
    *,
    D: Any = None,
    learner: Learner = ExactStumps(),
    choices: Iterable[Stump | str] = (),
    stop_at_zero_error: bool = True,
) -> Trace:
    """Run AdaBoost on X and y, a Dataset or a Pool, and record every round.

    The weights start equal, unless D gives them. The first rounds use the stumps in
    `choices`, good or bad; then the learner goes on.
    """
    data = training_data(X, y, rounds)
    start = starting_weights(D, data, X)
    picker, guard = Picker(data, learner, choices, rounds), UnderflowGuard(start.D, data.y)
    record: list[Round] = []
    stop: StopReason = "max_rounds"

    y, D, vote = data.y, start.D, Vote(np.zeros(len(data)))
    for m in counting_rounds(rounds):
        stump, G = picker.pick(m, D)  # 1. Train a weak classifier on the weighted points.
        e = weighted_error(D, y, G)  # 2. Weigh its mistakes.
        if picker.found_no_edge(m, e):
            stop = "no_edge"
            break
        alpha = vote_weight(e)  # 3. Give it a coefficient.
        D_next, Z = reweight(D, y, G, alpha)  # 4. Move weight onto its mistakes.
        e, alpha, Z, D_next = guard.mend(e, alpha, Z, D_next, D=D, G=G, f=vote.total)
        vote = vote.plus(alpha, G)  # 5. Add it to the vote.

        mistakes = int(np.count_nonzero(data.missed_by(vote.f)))
        record.append(Round(m, D, stump, e, alpha, Z, D_next, mistakes))
        if math.isinf(alpha):
            stop = "perfect"
            break
        if stop_at_zero_error and mistakes == 0 and vote.f.all():  # and none by a lucky tie
            stop = "zero_error"
            break
        D = D_next

    picker.check_unchanged(record, vote)
    return Trace(data, tuple(record), stop, picker.learner, len(picker.chosen), start)
