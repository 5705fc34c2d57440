"""AdaBoost: three formulas, one loop, and three reasons to stop early.

Lesson 1 works a round by hand, lesson 2 states the algorithm, and lesson 4 builds it.

    X   the points: a row for each point, and a column for each feature
    y   each point's label, −1 or +1
    D   each point's weight; the weights sum to 1
    m   the round, counted from 1
    G   what the round's weak classifier predicts for each point, −1 or +1
    e   that classifier's weighted error, and α (alpha) its coefficient
    f   the vote Σ α·G at each point; its sign is the prediction

The formulas here trust their input to be such NumPy arrays. `ab.weighted_error` and the other
two take lists as well: they check what they are given, and then call these.
"""

from __future__ import annotations  # so that help() shows the types by their short names

import math
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from ..jupyter.progress import counting_rounds
from ..numerics import Floats, Ints
from ..numerics.learner import TIE, Search
from ..numerics.underflow import UnderflowGuard
from .dataset import Dataset
from .door import Picker, training_data
from .starting_weights import GivenWeights, starting_weights
from .stumps import ExactStumps, Learner, Stump
from .trace import Round, StopReason, Trace
from .vote import Vote


def weighted_error(D: Floats, y: Ints, G: Ints) -> float:
    """e is the total weight of the points that G gets wrong (lesson 1)."""
    wrong = G != y
    return float((D * wrong).sum())


def vote_weight(e: float) -> float:
    """α = ½ ln((1 − e)/e) is larger for a smaller error. Lesson 5 derives it."""
    if e <= 0:  # It is never wrong, so it alone decides.
        return math.inf
    if e >= 1:  # It is never right, so its opposite decides.
        return -math.inf
    if abs(e - 0.5) <= TIE:  # TIE is 1e-12. A coin gets no part in the vote by rounding.
        return 0.0
    return 0.5 * math.log((1 - e) / e)


def reweight(D: Floats, y: Ints, G: Ints, alpha: float) -> tuple[Floats, float]:
    """The next weights are D·exp(−α·y·G)/Z, where Z makes them sum to 1 (lessons 1 and 11)."""
    if math.isinf(alpha):  # All points are right, or all are wrong, so no weight moves.
        return D, 0.0  # Z = 2√(e(1 − e)), and here e is 0 or 1.
    agreement = y * G  # +1 where G is right, and −1 where it is wrong
    scaled = D * np.exp(-alpha * agreement)
    Z = float(scaled.sum())
    return scaled / Z, Z


def adaboost(data: Dataset, D: Floats, search: Search) -> Iterator[tuple[Round, Vote]]:
    """Yield each round with the vote so far, for as long as the caller asks for more."""
    X = data.X
    y = data.y
    vote = Vote.empty(len(y))
    underflow = UnderflowGuard(D, y)

    for m in count(1):
        # 1. Train: find the stump with the least weighted error. Unless the user gave another
        # learner, this runs StumpSearch.__call__, in stumps.py.
        stump = search(D)
        G = np.asarray(stump.predict(X), dtype=int)

        # 2. Weigh its mistakes.
        e = weighted_error(D, y, G)

        # 3. Give it a coefficient.
        alpha = vote_weight(e)

        # 4. Move weight onto its mistakes.
        D_next, Z = reweight(D, y, G, alpha)

        # These four come back unchanged, unless thousands of rounds have made a weight too
        # small for a float. Then the same formulas are worked in logarithms.
        e, alpha, Z, D_next = underflow.mend(e, alpha, Z, D_next, D, G, vote.total)

        # 5. Add α·G to the vote (vote.py), and count the points where its sign is not y.
        vote = vote.plus(alpha, G)
        mistakes = int(np.count_nonzero(data.missed_by(vote.f)))

        yield Round(m, D, stump, e, alpha, Z, D_next, mistakes), vote
        D = D_next


def boost(
    X: Dataset | ArrayLike,
    y: ArrayLike | None = None,
    rounds: int = 40,
    *,
    D: GivenWeights | None = None,
    learner: Learner = ExactStumps(),
    choices: Iterable[Stump | str] = (),
    stop_at_zero_error: bool = True,
) -> Trace:
    """Run AdaBoost, and record every round.

    Args:
        X: The points, with shape (rows, features) or (rows,). Or a Dataset or a Pool alone.
        y: A label for each row, in any two values. The later in sort order becomes +1.
        rounds: The most rounds to run.
        D: A starting weight for each point, such as 2 or "1/8". They are scaled to sum to 1.
        learner: What finds each round's weak classifier, such as `ab.GridStumps()`.
        choices: Stumps that the first rounds must use, good or bad. In a pool, names.
        stop_at_zero_error: Stop as soon as the vote gets every point right.

    Returns:
        The record of the run. Print it, or give it to `ab.play` or `ab.explain`.

    Example:
        >>> trace = ab.boost([0, 1, 2, 3], ["no", "yes", "yes", "no"])
        >>> trace.round(1).error
        0.25
        >>> print(trace.predict([1.5, 3.0]))
        ['yes' 'no']
    """
    # All that the user gave is checked here, so the loop and the formulas check nothing.
    data = training_data(X, y, rounds)
    start = starting_weights(D, data, X)
    picker = Picker(data, learner, choices, rounds)

    loop = adaboost(data, start.D, picker.search())
    record: list[Round] = []
    stop: StopReason = "max_rounds"
    for _ in counting_rounds(rounds):  # A slow run shows how far it has come.
        latest, vote = next(loop)
        if picker.found_no_edge(latest):  # The best stump is no better than a coin: e = ½.
            stop = "no_edge"
            break
        record.append(latest)
        if math.isinf(latest.alpha):  # One stump settles every point: e = 0.
            stop = "perfect"
            break
        # A point with f = 0 is called +1. It may be right, but only by luck.
        is_all_right = latest.mistakes == 0 and not vote.has_a_tie()
        if stop_at_zero_error and is_all_right:
            stop = "zero_error"
            break

    picker.check_unchanged()
    return Trace(data, tuple(record), stop, picker.learner, len(picker.chosen), start)
