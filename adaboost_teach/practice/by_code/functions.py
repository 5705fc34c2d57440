"""Check the five functions that AdaBoost is built from, one at a time.

They meet the rounds that the loop will give them, and must return what the loop can use.
"""

import math
from collections.abc import Iterator
from functools import cache
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets
from ...core import checked_formulas
from ...core.boosting import boost
from ...core.dataset import Dataset
from ...core.stumps import Stump, StumpSearch
from ...core.trace import Round, Trace
from ...numerics import Floats, Ints
from ...words.language import _
from ..slips import Numeric, Slips, Working, alpha_for, alpha_slips
from .examples import EXAMPLES
from .running import Case, Fault, Function, Value, WrongNumber, as_numbers, is_close, is_rounded
from .stump_search import Pick


@cache
def _runs() -> list[Trace]:
    return [
        boost(example.data, rounds=example.rounds, stop_at_zero_error=False)
        for example in EXAMPLES
    ]


def _rounds() -> Iterator[tuple[Dataset, Round]]:
    """Yield every round of every example, with its data."""
    return ((run.data, r) for run in _runs() for r in run)


def _compare(case: Case, about: str, answer: object, right: Numeric, slips: Slips) -> None:
    """Fail the case unless the answer is right, to every digit and in a form for NumPy."""
    got = as_numbers(about, answer, np.shape(right))
    rounded = is_rounded(got, right)
    value = Value(about, got, right, slips | {"rounded": got if rounded else math.nan})
    case.seen.append(value)
    has_lost_digits = rounded and np.max(abs(got - right)) > 1e-7
    if not is_close(got, right) or has_lost_digits:
        case.fail(WrongNumber(value))
    elif np.ndim(right) and not isinstance(answer, np.ndarray):
        message = _("The numbers are right, but in a {kind}.", kind=type(answer).__name__)
        case.fail(Fault(about, message).because("list"))
    elif np.asarray(answer).dtype.kind not in "if":
        case.fail(Fault(about, _("The value is right, but NumPy needs it as a float.")))


def check_weighted_error(fn: Function, case: Case) -> None:
    for data, r in _rounds():
        working = Working(r.D, data.y, r.G(data.X))
        e = case.run(fn, D=r.D, y=data.y, G=working.G)
        _compare(case, "e", e, working.error, working.slips("error"))


def check_vote_weight(fn: Function, case: Case) -> None:
    for e in (0.3, 0.2, 0.45, 0.05, *(r.error for _data, r in _rounds())):
        alpha = case.run(fn, e=e)
        _compare(case, "alpha", alpha, alpha_for(e), alpha_slips(e))


def check_reweight(fn: Function, case: Case) -> None:
    for data, r in _rounds():
        working = Working(r.D, data.y, r.G(data.X)).given_that(alpha=r.alpha)
        pair = case.run(fn, D=r.D, y=data.y, G=working.G, alpha=r.alpha)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Fault(_("The result"), _("Return two things: D_next, Z."))
        D_next, Z = pair
        _compare(case, "D_next", D_next, working.D_next, working.slips("D_next"))
        _compare(case, "Z", Z, r.Z, {"old_total": 1.0})


def check_predict_stump(fn: Function, case: Case) -> None:
    toy = datasets.schapire_toy()
    cuts = [(0, 2.5, 1), (0, 4.5, -1), (1, 6.5, 1), (1, 5.0, -1), (0, -math.inf, 1)]
    stumps = [(toy, Stump(*cut)) for cut in cuts]
    stumps += [(data, r.cut) for data, r in _rounds() if r.cut]
    for data, stump in stumps:
        pick = Pick(data, np.ones(len(data)), stump)
        slips: Slips = {
            "flipped": -pick.G,
            "fixed_left": pick.G * stump.left,
            "strict": pick.G_strict,
            "fixed_feature": _predict_stump(data.X, 0, stump.threshold, stump.left),
            "zero_one": np.where(pick.G > 0, 1, 0),
        }
        G = case.run(
            fn, X=data.X, feature=stump.feature, threshold=stump.threshold, left=stump.left
        )
        _compare(case, "G", G, pick.G, slips)


def check_best_stump(fn: Function, case: Case) -> None:
    for data, r in _rounds():
        answer = case.run(fn, X=data.X, y=data.y, D=r.D)
        pick = Pick.read(data, r.D, answer)
        if not isinstance(answer[0], Integral):
            raise Fault(
                _("The stump"), _("Its feature must be an int, or X[:, feature] will fail.")
            )
        pick.judge(case)


def _predict_stump(X: Floats, feature: int, threshold: float, left: int) -> Ints:
    return Stump(feature, threshold, left).predict(X)


def _best_stump(X: ArrayLike, y: ArrayLike, D: ArrayLike) -> tuple[int, float, int]:
    search = StumpSearch(Dataset(X, y))
    stump = search(np.asarray(D) / np.sum(D))
    return stump.feature, stump.threshold, stump.left


# Each function may call those above it.
CHECKS = {
    "weighted_error": check_weighted_error,
    "vote_weight": check_vote_weight,
    "reweight": check_reweight,
    "predict_stump": check_predict_stump,
    "best_stump": check_best_stump,
}
# These stand in for a student's own functions, so they must take lists as well as arrays.
SOLUTIONS: dict[str, Function] = {
    "weighted_error": checked_formulas.weighted_error,
    "vote_weight": checked_formulas.vote_weight,
    "reweight": checked_formulas.reweight,
    "predict_stump": _predict_stump,
    "best_stump": _best_stump,
}
