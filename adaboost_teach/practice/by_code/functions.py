"""Check the five functions that AdaBoost is built from, one at a time.

They meet the rounds that the loop will give them, and must return what the loop can use.
"""

import math
from collections.abc import Iterator
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np

from ... import datasets
from ...core import boosting
from ...core.dataset import Dataset
from ...core.stumps import Stump, StumpSearch
from ...core.trace import Round, Trace
from ...words.language import _
from ..slips import Outcomes, Working, alphas
from .examples import EXAMPLES
from .running import Case, Fault, Function, Value, WrongNumber, as_numbers, is_close, is_rounded
from .stump_search import Pick


@cache
def _runs() -> list[Trace]:
    return [boosting.boost(t.data, rounds=t.rounds, stop_at_zero_error=False) for t in EXAMPLES]


def _rounds() -> Iterator[tuple[Dataset, Round, Working]]:
    for run in _runs():
        for r in run:
            yield run.data, r, Working(r.D, run.data.y, r.G(run.data.X))


def _check(case: Case, about: str, answer: Any, outcomes: Outcomes) -> None:
    right = outcomes[""]
    got = as_numbers(about, answer, np.shape(right))
    rounded = is_rounded(got, right)
    value = Value(about, got, outcomes | {"rounded": got if rounded else math.nan})
    case.seen.append(value)
    if not is_close(got, right) or (rounded and np.max(abs(got - right)) > 1e-7):
        case.fail(WrongNumber(value))
    elif np.ndim(right) and not isinstance(answer, np.ndarray):
        message = _("The numbers are right, but in a {kind}.", kind=type(answer).__name__)
        case.fail(Fault(about, message).because("list"))
    elif np.asarray(answer).dtype.kind not in "if":
        case.fail(Fault(about, _("The value is right, but NumPy needs it as a float.")))


def weighted_error(fn: Function, case: Case) -> None:
    for _data, _r, w in _rounds():
        _check(case, "e", case.run(fn, D=w.D, y=w.y, G=w.G), w.error())


def vote_weight(fn: Function, case: Case) -> None:
    for e in (0.3, 0.2, 0.45, 0.05, *(r.error for _data, r, _w in _rounds())):
        _check(case, "alpha", case.run(fn, e=e), alphas(e))


def reweight(fn: Function, case: Case) -> None:
    for _data, r, w in _rounds():
        pair = case.run(fn, D=w.D, y=w.y, G=w.G, alpha=r.alpha)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Fault(_("The result"), _("Return two things: D_next, Z."))
        _check(case, "D_next", pair[0], w.D_next(alpha=r.alpha))
        _check(case, "Z", pair[1], {"": r.Z, "old_total": 1.0})


def predict_stump(fn: Function, case: Case) -> None:
    toy = datasets.schapire_toy()
    cuts = [(0, 2.5, 1), (0, 4.5, -1), (1, 6.5, 1), (1, 5.0, -1), (0, -math.inf, 1)]
    stumps: list[tuple[Dataset, Any]] = [(toy, Stump(*cut)) for cut in cuts]
    stumps += [(data, r.stump) for data, r, _w in _rounds()]
    for data, s in stumps:
        pick = Pick(data, np.ones(len(data)), s)
        outcomes = {
            "": pick.G,
            "flipped": -pick.G,
            "fixed_left": pick.G * s.left,
            "strict": pick.G_strict,
            "fixed_feature": Stump(0, s.threshold, s.left).predict(data.X),
            "zero_one": pick.G > 0,
        }
        G = case.run(fn, X=data.X, feature=s.feature, threshold=s.threshold, left=s.left)
        _check(case, "G", G, outcomes)


def best_stump(fn: Function, case: Case) -> None:
    for data, r, _w in _rounds():
        answer = case.run(fn, X=data.X, y=data.y, D=r.D)
        pick = Pick.read(data, r.D, answer)
        if not isinstance(answer[0], Integral):
            raise Fault(
                _("The stump"), _("Its feature must be an int, or X[:, feature] will fail.")
            )
        pick.judge(case)


def _best_stump(X: Any, y: Any, D: Any) -> tuple[int, float, int]:
    stump = StumpSearch(Dataset(X, y))(np.asarray(D) / np.sum(D))
    return stump.feature, stump.threshold, stump.left


CHECKS = {
    f.__name__: f for f in (weighted_error, vote_weight, reweight, predict_stump, best_stump)
}
SOLUTIONS: dict[str, Function] = {
    "weighted_error": boosting.weighted_error,
    "vote_weight": boosting.vote_weight,
    "reweight": boosting.reweight,
    "predict_stump": lambda X, feature, threshold, left: Stump(
        feature, threshold, left
    ).predict(X),
    "best_stump": _best_stump,
}
