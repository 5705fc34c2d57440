"""Check the five functions that AdaBoost is built from, one at a time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..boosting import boost
from ..dataset import Dataset
from ..stumps import Stump
from ..trace import Round
from .slips import Working, alphas
from .student import Fault, call, compare
from .trials import TRIALS, Pick, not_the_best

Function = Callable[..., Any]


@dataclass
class Case:
    """What is being tried, kept so that a fault can show it."""

    where: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)

    def enter(self, where: str = "", **inputs: Any) -> None:
        self.where, self.inputs = where, inputs

    def run(self, fn: Function, **inputs: Any) -> Any:
        self.enter(**inputs)
        return call(fn, *inputs.values())


def _rounds() -> Iterator[tuple[Dataset, Round, Working]]:
    for data in TRIALS.values():
        for r in boost(data, rounds=4):
            yield data, r, Working(r.D, data.y, r.stump.predict(data.X))


def weighted_error(fn: Function, case: Case) -> None:
    for _, _, w in _rounds():
        compare("e", case.run(fn, D=w.D, y=w.y, G=w.G), w.error())


def vote_weight(fn: Function, case: Case) -> None:
    for e in (0.3, 0.2, 0.45, 0.05):
        compare("alpha", case.run(fn, e=e), alphas(e))


def reweight(fn: Function, case: Case) -> None:
    for _, r, w in _rounds():
        pair = case.run(fn, D=w.D, y=w.y, G=w.G, alpha=r.alpha)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Fault("The result", "Return two things: D_next, Z.")
        compare("D_next", pair[0], w.D_next(alpha=r.alpha))
        compare("Z", pair[1], w.Z(alpha=r.alpha))


def predict_stump(fn: Function, case: Case) -> None:
    data = TRIALS["schapire_toy"]
    for j, t, left in [(0, 2.5, 1), (0, 4.5, -1), (1, 6.5, 1), (1, 5.0, -1), (0, -math.inf, 1)]:
        pick = Pick(data, np.ones(len(data)), Stump(j, t, left))
        outcomes = {
            "": pick.G,
            "fixed_left" if left < 0 else "flipped": -pick.G,
            "strict": pick.G_strict,
            "fixed_feature": Stump(0, t, left).predict(data.X),
            "zero_one": pick.G > 0,
        }
        compare("G", case.run(fn, X=data.X, feature=j, threshold=t, left=left), outcomes)


def best_stump(fn: Function, case: Case) -> None:
    picks = [
        Pick.read(data, r.D, case.run(fn, X=data.X, y=data.y, D=r.D))
        for data, r, _ in _rounds()
    ]
    for pick in picks:
        if not pick.is_best():
            case.enter(X=pick.data.X, y=pick.data.y, D=pick.D)
            raise not_the_best(pick, picks)


PARTS = {
    f.__name__: f for f in (weighted_error, vote_weight, reweight, predict_stump, best_stump)
}
