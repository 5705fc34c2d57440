"""The record of a run. Every picture, sentence and exercise is a reading of it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..inputs.arguments import check_round_number, whole_number
from ..numerics import Floats, Ints
from ..numerics.exact import ExactRound, exact_rounds
from ..numerics.learner import TIE, Classifier, Learner, Tried, what_it_tries
from ..numerics.underflow import from_log, log_of_total, log_Z
from ..words.markup import Table, html_table, lines, paragraph, text_table
from ..words.summary import RoundLine, StopReason, rounds_table, why_it_stopped
from .dataset import Dataset
from .new_rows import same_features, same_kind_of_data
from .starting_weights import Start
from .stumps import Stump


def sign(f: Floats) -> Ints:
    """The vote's prediction. A tie goes to +1."""
    return (f >= 0) * 2 - 1


class Vote:
    """f = Σ α·G at some points, and the strength of all its voters, Σ |α|."""

    def __init__(self, total: Floats, strength: float = 0.0) -> None:
        self.total, self.strength = total, strength
        self.f = np.where(np.abs(total) < TIE * strength, 0.0, total)  # rounding breaks no tie

    def plus(self, alpha: float, G: Ints) -> "Vote":
        return Vote(self.total + alpha * G, self.strength + abs(alpha))

    def share(self) -> Floats:
        """f / Σ|α|, from −1 to +1. A classifier with infinite α alone decides."""
        return (
            np.clip(self.f / self.strength, -1, 1)
            if 0 < self.strength < math.inf
            else np.sign(self.f)
        )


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

    def G(self, X: Floats) -> Ints:
        """What this round's classifier predicts about each row of X."""
        return np.asarray(self.stump.predict(X))

    @property
    def cut(self) -> Stump | None:
        """The classifier, if it really is a stump and not, say, a tree."""
        return self.stump if isinstance(self.stump, Stump) else None


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    data: Dataset
    rounds: tuple[Round, ...]
    stop_reason: StopReason
    learner: Learner
    chosen: int  # how many of the first stumps came from choices=
    start: Start  # the first round's weights

    def __len__(self) -> int:
        return len(self.rounds)

    def __iter__(self) -> Iterator[Round]:
        return iter(self.rounds)

    def round(self, m: int) -> Round:
        return self.rounds[check_round_number(m, len(self)) - 1]

    def upto(self, m: int) -> "Trace":
        """The same run, stopped after round m."""
        if whole_number("round", m, 0, len(self)) == len(self):
            return self
        return replace(self, rounds=self.rounds[:m], stop_reason="max_rounds")

    @cached_property
    def tried(self) -> Callable[[Floats], Tried | None]:
        """`tried(D)` is what the learner tries under the weights D, and what ties."""
        return what_it_tries(self.learner, self.data)

    def exact_rounds(self) -> list[ExactRound]:
        """The first rounds again, in fractions."""
        return exact_rounds(self.start.exact, (r.G(self.data.X) != self.data.y for r in self))

    def votes(self, X: Any = None) -> Iterator[Vote]:
        """The empty vote, then the vote after each round; on X, or else the training rows."""
        X = self.data.X if X is None else same_features(self.data, X)
        yield (vote := Vote(np.zeros(len(X))))
        for r in self:
            yield (vote := vote.plus(r.alpha, r.G(X)))

    def votes_by_round(self, X: Any = None) -> Iterator[Floats]:
        """Yield f after each round."""
        return (vote.f for vote in islice(self.votes(X), 1, None))

    def vote(self, X: Any = None) -> Vote:
        """The vote after the last round."""
        return next(islice(self.votes(X), len(self), None))

    def decision_function(self, X: Any) -> Floats:
        """The raw vote f(x) = Σ α·G(x) for each row."""
        return self.vote(X).f

    def predict(self, X: Any) -> Any:
        """The sign of the vote, in the user's own labels."""
        return self.data.labels(sign(self.decision_function(X)))

    def margins(self) -> Floats:
        """y·f / Σ|α| for each training row: +1 is a unanimous right vote."""
        return self.data.y * self.vote().share() + 0.0  # never −0

    def margins_by_round(self) -> Floats:
        """Shape (rounds, rows)."""
        margins = np.empty((len(self), len(self.data)))
        for m, vote in enumerate(islice(self.votes(), 1, None)):
            margins[m] = self.data.y * vote.share() + 0.0
        return margins

    def training_error(self, *, weighted: bool = False) -> Floats:
        """The share of rows that the vote gets wrong after each round; or of D₁'s weight."""
        if weighted and not self.start.is_equal:
            missed = map(self.data.missed_by, self.votes_by_round())
            return np.array([self.start.D[rows].sum() for rows in missed])
        return np.array([r.mistakes for r in self]) / len(self.data)

    def test_error(self, test: Any) -> Floats:
        """The same for other rows: a Dataset, or a pair (X, y)."""
        test = same_kind_of_data(self.data, test)
        return np.array([test.missed_by(f).mean() for f in self.votes_by_round(test)])

    def exponential_loss(self, *, log: bool = False) -> Floats:
        """Σ D₁·exp(−y·f) after each round. Long runs need its logarithm."""
        log_D, y = np.log(self.start.D), self.data.y
        logs = np.array([log_of_total(log_D - y * f) for f in self.votes_by_round()])
        return logs if log else from_log(logs)

    def bound(self, *, log: bool = False) -> Floats:
        """∏Z after each round, which the weighted training error never exceeds."""
        logs = np.cumsum(log_Z(np.array([r.alpha for r in self])))
        return logs if log else from_log(logs)

    def _summary(self) -> tuple[Table, str]:
        exact = {m: r.error for m, r in enumerate(self.exact_rounds(), 1)}
        rows = [
            RoundLine(r.number, r.stump, exact.get(r.number, r.error), r.alpha, r.Z, r.mistakes)
            for r in self
        ]
        return rounds_table(rows), why_it_stopped(len(self), self.stop_reason)

    def __repr__(self) -> str:
        table, ending = self._summary()
        return lines(text_table(table), ending)

    def _repr_html_(self) -> str:
        table, ending = self._summary()
        return html_table(table) + paragraph(ending)
