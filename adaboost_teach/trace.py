"""The record of a run. Every picture, sentence and exercise is a reading of it."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from .dataset import Dataset
from .inputs import Floats, Ints, whole_number
from .stumps import TIE, Classifier, Learner
from .summary import summary_html, summary_text

StopReason = Literal["perfect", "no_edge", "zero_error", "max_rounds"]


def settle_ties(f: Floats, say: float) -> Floats:
    """A vote that is zero up to rounding is zero. `say` is Σ|α|."""
    return np.where(np.abs(f) < TIE * say, 0.0, f)


def sign(f: Floats) -> Ints:
    """The vote's prediction. A tie goes to +1."""
    return (f >= 0) * 2 - 1


def vote_share(f: Floats, say: float) -> Floats:
    """f / Σ|α|, from −1 to +1. A classifier with infinite α has all the say."""
    return np.clip(f / say, -1, 1) if 0 < say < math.inf else np.sign(f)


def log_sum_exp(values: Floats) -> float:
    """ln Σ exp(values), where the sum itself would not fit a float."""
    top = float(values.max(initial=-math.inf))
    if math.isinf(top):
        return top
    with np.errstate(under="ignore"):
        return top + math.log(np.exp(values - top).sum())


@dataclass(frozen=True, eq=False, slots=True)
class Round:
    number: int  # from 1, as in the books
    D: Floats = field(repr=False)  # the weights that this round was trained on
    stump: Classifier
    error: float
    alpha: float
    Z: float
    D_next: Floats = field(repr=False)
    mistakes: int  # training rows that the vote so far gets wrong

    def __post_init__(self) -> None:
        self.D.flags.writeable = self.D_next.flags.writeable = False


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    data: Dataset
    rounds: tuple[Round, ...]
    stop_reason: StopReason
    learner: Learner
    chosen: int  # how many of the first stumps came from choices=

    def __len__(self) -> int:
        return len(self.rounds)

    def __iter__(self) -> Iterator[Round]:
        return iter(self.rounds)

    def round(self, m: int) -> Round:
        if not self.rounds:
            raise ValueError("This trace has no rounds: no stump did better than chance.")
        return self.rounds[whole_number("round", m, 1, len(self)) - 1]

    def upto(self, m: int) -> "Trace":
        """The same run, stopped after round m."""
        if whole_number("round", m, 0, len(self)) == len(self):
            return self
        return replace(self, rounds=self.rounds[:m], stop_reason="max_rounds")

    def votes_by_round(self, X: Any = None) -> Iterator[Floats]:
        """Yield f after each round, for the rows of X or else the training rows."""
        X = self.data.X if X is None else self.data.matching_features(X)
        f, say = np.zeros(len(X)), 0.0
        for r in self:
            f, say = f + r.alpha * r.stump.predict(X), say + abs(r.alpha)
            yield settle_ties(f, say)

    def decision_function(self, X: Any) -> Floats:
        """The raw vote f(x) = Σ α·G(x) for each row."""
        if not self.rounds:
            return np.zeros(len(self.data.matching_features(X)))
        return deque(self.votes_by_round(X), maxlen=1)[0]

    def predict(self, X: Any) -> Any:
        """The sign of the vote, in the user's own labels."""
        return self.data.labels(sign(self.decision_function(X)))

    def margins(self) -> Floats:
        """y·f / Σ|α| for each training row: +1 is a unanimous right vote."""
        say = sum(abs(r.alpha) for r in self)
        return self.data.y * vote_share(self.decision_function(self.data), say) + 0.0

    def margins_by_round(self) -> Floats:
        """Shape (rounds, rows)."""
        says = np.cumsum([abs(r.alpha) for r in self])
        margins = np.empty((len(self), len(self.data)))
        for m, f in enumerate(self.votes_by_round()):
            margins[m] = self.data.y * vote_share(f, says[m]) + 0.0  # never −0
        return margins

    def training_error(self) -> Floats:
        """The share of training rows that the vote gets wrong, after each round."""
        return np.array([r.mistakes for r in self]) / len(self.data)

    def test_error(self, test: Any) -> Floats:
        """The same for other rows: a Dataset, or a pair (X, y)."""
        test = self.data.matching(test)
        return np.array([np.mean(sign(f) != test.y) for f in self.votes_by_round(test)])

    def exponential_loss(self, *, log: bool = False) -> Floats:
        """The mean of exp(−y·f) after each round. Long runs need its logarithm."""
        totals = np.array([log_sum_exp(-self.data.y * f) for f in self.votes_by_round()])
        return _from_log(totals - math.log(len(self.data)), log)

    def bound(self, *, log: bool = False) -> Floats:
        """∏Z after each round, which training error never exceeds."""
        alpha = np.array([r.alpha for r in self])
        with np.errstate(under="ignore"):  # Z = 1/cosh α holds even where Z underflows
            log_Z = math.log(2) - np.logaddexp(alpha, -alpha)
        return _from_log(np.cumsum(log_Z), log)

    def __repr__(self) -> str:
        return summary_text(self)

    def _repr_html_(self) -> str:
        return summary_html(self)


def need_trace(trace: Any) -> None:
    if not isinstance(trace, Trace):
        raise TypeError(
            f"This needs a trace, not a {type(trace).__name__}. Make one with "
            "trace = ab.boost(data), or take a problem's or playground's .trace."
        )


def _from_log(logs: Floats, log: bool) -> Floats:
    with np.errstate(under="ignore"):
        return logs if log else np.exp(logs)
