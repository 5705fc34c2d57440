"""AdaBoost: three formulas and one loop."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .dataset import Dataset
from .inputs import Floats, Ints, per_point, two_classes, whole_number
from .progress import progress
from .stumps import TIE, Classifier, ExactStumps, GridStumps, Learner, Stump
from .trace import Round, StopReason, Trace, log_sum_exp, settle_ties, sign

MAX_WEIGHTS = 100_000_000  # rows × rounds; the trace keeps 8 bytes for each
TINY = 1e-200  # weights below this are near the end of float64's range


def weighted_error(D: ArrayLike, y: ArrayLike, G: ArrayLike) -> float:
    """e: the total weight of the points where the prediction G is not the label y."""
    D, y, G = per_point(D=D, y=y, G=G)
    return float((D * (G != y)).sum())


def vote_weight(e: float) -> float:
    """α = ½ ln((1 − e)/e): the say that a classifier with weighted error e gets."""
    if not 0 <= e <= 1:
        raise ValueError(f"A weighted error lies between 0 and 1, not at {e}.")
    if e in (0, 1):
        return math.inf if e == 0 else -math.inf
    if abs(e - 0.5) <= TIE:
        return 0.0
    return 0.5 * math.log((1 - e) / e)


def reweight(D: ArrayLike, y: ArrayLike, G: ArrayLike, alpha: float) -> tuple[Floats, float]:
    """Return the next weights D·exp(−α·y·G)/Z, and the total Z that they are divided by."""
    D, y, G = per_point(D=D, y=y, G=G)
    if not y.all():
        raise ValueError("The formula needs the labels y as −1 and +1, not 0 and 1.")
    if math.isinf(alpha):  # no mistakes: every weight shrinks alike
        return D.astype(float), 0.0
    scaled = D.astype(float, copy=False) * np.exp(-alpha * y * G)
    Z = float(scaled.sum())
    return scaled / Z, Z


def boost(
    X: Any,
    y: Any = None,
    rounds: int = 40,
    *,
    learner: Learner = ExactStumps(),
    choices: Iterable[Stump] = (),
    stop_at_zero_error: bool = True,
) -> Trace:
    """Run AdaBoost on a Dataset, or on X and y, and record every round.

    The first rounds use the stumps in `choices`, good or bad; the learner goes on.
    """
    data = _training_data(X, y, rounds)
    chosen = _chosen_stumps(choices, data, rounds)
    X, y, best_for = data.X, data.y, _search(learner, data)
    record: list[Round] = []
    stop: StopReason = "max_rounds"

    D = np.full(len(y), 1 / len(y))  # every point starts with the same weight
    f, say = np.zeros(len(y)), 0.0  # the vote Σ α·G, and Σ |α|
    for m in progress(range(1, rounds + 1), "Boosting, round"):
        stump = chosen[m - 1] if m <= len(chosen) else best_for(D.copy())  # it may change D
        G = _predictions(stump, X)
        e = weighted_error(D, y, G)
        if m > len(chosen) and e >= 0.5 - TIE:
            stop = "no_edge"
            break

        if TINY < e < 1 - 1e-6:
            alpha = vote_weight(e)
            D_next, Z = reweight(D, y, G, alpha)
        else:
            e, alpha, Z, D_next = _extreme_round(D, y, G, f)
        f, say = f + alpha * G, say + abs(alpha)
        if D_next.min() < TINY and say < math.inf:
            D_next = _weights_from_vote(y, f)

        vote = settle_ties(f, say)
        mistakes = int(np.count_nonzero(sign(vote) != y))
        record.append(Round(m, D, stump, e, alpha, Z, D_next, mistakes))
        if math.isinf(alpha):
            stop = "perfect"
            break
        if stop_at_zero_error and mistakes == 0 and vote.all():
            stop = "zero_error"
            break
        D = D_next
    _check_unchanged(record, X, f)
    return Trace(data, tuple(record), stop, learner, len(chosen))


def _weights_from_vote(y: Ints, f: Floats) -> Floats:
    """D ∝ exp(−y·f). A weight that underflowed to 0 can come back this way."""
    with np.errstate(under="ignore"):
        return np.exp(-y * f - log_sum_exp(-y * f))


def _extreme_round(
    D: Floats, y: Ints, G: Ints, f: Floats
) -> tuple[float, float, float, Floats]:
    """The same e, α, Z and D_next from logarithms, when e is all but 0 or 1.

    α is infinite only if there are no mistakes to count (or nothing but mistakes).
    """
    log_wrong, log_right = (log_sum_exp((-y * f)[rows]) for rows in (y != G, y == G))
    log_total = np.logaddexp(log_wrong, log_right)
    alpha = 0.5 * (log_right - log_wrong)
    Z = 2 * math.exp(0.5 * (log_wrong + log_right) - log_total)
    D_next = D if math.isinf(alpha) else _weights_from_vote(y, f + alpha * G)
    return math.exp(log_wrong - log_total), alpha, Z, D_next


def _training_data(X: Any, y: Any, rounds: int) -> Dataset:
    if isinstance(X, Dataset) and y is not None:
        raise ValueError("A Dataset has its own labels. Write boost(data, rounds=...).")
    if not isinstance(X, Dataset) and y is None:
        raise ValueError("The labels are missing. Write boost(X, y), or pass a Dataset.")
    rounds = whole_number("rounds", rounds, 1)
    data = X if isinstance(X, Dataset) else Dataset(X, y)
    two_classes(data.labels(np.unique(data.y)).tolist())
    if len(data) * rounds > MAX_WEIGHTS:
        raise ValueError(
            f"{len(data):,} rows × {rounds:,} rounds would record more than the limit of "
            f"{MAX_WEIGHTS:,} weights. Reduce rounds to {MAX_WEIGHTS // len(data):,}, "
            "or use fewer rows."
        )
    return data


def _chosen_stumps(choices: Iterable[Stump], data: Dataset, rounds: int) -> list[Stump]:
    stumps = list(choices) if isinstance(choices, Iterable) else [choices]
    if not all(isinstance(stump, Stump) for stump in stumps):
        raise ValueError("choices takes stumps, as in choices=[ab.Stump(0, 8.5, 1)].")
    if len(stumps) > rounds:
        raise ValueError(f"{len(stumps)} choices need at least rounds={len(stumps)}.")
    for stump in stumps:
        whole_number("A chosen stump's feature", stump.feature, 0, data.X.shape[1] - 1)
    return [replace(stump, data=data) for stump in stumps]


def _search(learner: Any, data: Dataset) -> Callable[[Floats], Classifier]:
    if learner in (ExactStumps, GridStumps):
        raise ValueError(f"The brackets are missing: write learner=ab.{learner.__name__}().")
    if hasattr(learner, "get_params") and (isinstance(learner, type) or not callable(learner)):
        written = f"{learner.__name__}()" if isinstance(learner, type) else learner
        raise ValueError(
            f"Wrap a scikit-learn classifier: learner=ab.SklearnLearner({written})."
        )
    if not callable(learner) or not callable(best_for := learner(data)):
        raise ValueError(
            "A learner, such as ab.ExactStumps(), takes the Dataset and returns a "
            "function from the weights D to a classifier."
        )
    return best_for


def _check_unchanged(record: list[Round], X: Floats, f: Floats) -> None:
    """The trace must go on predicting what the run saw. A Stump cannot change."""
    if all(type(r.stump) is Stump for r in record):
        return
    again = sum(r.alpha * _predictions(r.stump, X) for r in record)
    if not np.array_equal(again, f):
        raise ValueError(
            "An earlier round's classifier no longer gives the same answers, so the trace "
            "would be false. Have the learner make a new classifier in each round, in place "
            "of refitting one object. ab.SklearnLearner(estimator) does that."
        )


def _predictions(classifier: Classifier, X: Floats) -> Ints:
    G = np.asarray(classifier.predict(X))
    if not isinstance(classifier, Stump) and (G.shape != (len(X),) or (abs(G) != 1).any()):
        raise ValueError("A weak classifier must predict −1 or +1 for each row.")
    return G
