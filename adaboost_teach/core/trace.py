"""The record of a run. Every picture, sentence and exercise is a reading of it."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..inputs.arguments import check_round_number, whole_number
from ..numerics import Floats, Ints
from ..numerics.exact import ExactRound, exact_rounds
from ..numerics.learner import Classifier, Tried
from ..numerics.underflow import from_log, log_of_total, log_Z
from ..words.markup import Table, html_table, lines, paragraph, text_table
from ..words.summary import RoundLine, StopReason, rounds_table, why_it_stopped
from .dataset import Dataset
from .new_rows import LabelledRows, same_features, same_kind_of_data
from .starting_weights import Start
from .stumps import Learner, Stump
from .vote import Vote, sign

Rows = Dataset | ArrayLike  # with the columns that training had


@dataclass(frozen=True, eq=False, slots=True)
class Round:
    """One round of a trace, as `trace.round(m)` gives it.

    Args:
        number: m, counted from 1 as in the books.
        D: The weights that this round was trained on.
        stump: Its weak classifier.
        error: e, the weight of that classifier's mistakes.
        alpha: α, its coefficient in the vote.
        Z: The total that the next weights are divided by.
        D_next: The next round's weights.
        mistakes: How many training rows the vote so far gets wrong.

    Example:
        >>> first = ab.boost(ab.datasets.textbook_1d()).round(1)
        >>> print(f"e = {first.error:.4f}, α = {first.alpha:.4f}")
        e = 0.3000, α = 0.4236
    """

    number: int
    D: Floats = field(repr=False)
    stump: Classifier
    error: float
    alpha: float
    Z: float
    D_next: Floats = field(repr=False)
    mistakes: int

    def __post_init__(self) -> None:
        self.D.flags.writeable = False
        self.D_next.flags.writeable = False

    def G(self, X: Floats) -> Ints:
        """What this round's classifier predicts about each row of X."""
        return np.asarray(self.stump.predict(X))

    @property
    def cut(self) -> Stump | None:
        """The classifier, if it really is a stump and not, say, a tree."""
        return self.stump if isinstance(self.stump, Stump) else None


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Every round of a run. `ab.boost` makes it, and nothing changes it afterwards.

    Args:
        data: What it was trained on.
        rounds: Each round in order.
        stop_reason: "zero_error", "max_rounds", "perfect" or "no_edge".
        learner: What found the weak classifiers.
        chosen: How many of the first stumps came from `choices=`.
        start: The first round's weights.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> [r.mistakes for r in trace]
        [3, 3, 0]
        >>> trace.upto(2).predict([1, 4, 7])
        array([1, 1, 1])
    """

    data: Dataset
    rounds: tuple[Round, ...]
    stop_reason: StopReason
    learner: Learner
    chosen: int
    start: Start

    def __len__(self) -> int:
        return len(self.rounds)

    def __iter__(self) -> Iterator[Round]:
        return iter(self.rounds)

    def round(self, m: int) -> Round:
        """Round m, counted from 1."""
        return self.rounds[check_round_number(m, len(self)) - 1]

    def upto(self, m: int) -> Trace:
        """The same run, stopped after round m."""
        if whole_number("round", m, 0, len(self)) == len(self):
            return self
        return replace(self, rounds=self.rounds[:m], stop_reason="max_rounds")

    @cached_property
    def tried(self) -> Callable[[Floats], Tried | None]:
        """`tried(D)` is what the learner tries under the weights D, and what ties."""
        search = self.learner(self.data)
        # A learner that grows a tree has no list of candidates to show.
        return getattr(search, "tried", lambda D: None)

    def exact_rounds(self) -> list[ExactRound]:
        """The first rounds again, in fractions."""
        wrong_by_round = (r.G(self.data.X) != self.data.y for r in self)
        return exact_rounds(self.start.exact, wrong_by_round)

    def votes(self, X: Rows | None = None) -> Iterator[Vote]:
        """The empty vote, then the vote after each round; on X, or else the training rows."""
        X = self.data.X if X is None else same_features(self.data, X)
        vote = Vote.empty(len(X))
        yield vote
        for r in self:
            vote = vote.plus(r.alpha, r.G(X))
            yield vote

    def votes_by_round(self, X: Rows | None = None) -> Iterator[Floats]:
        """Yield f after each round."""
        return (vote.f for vote in islice(self.votes(X), 1, None))

    def vote(self, X: Rows | None = None) -> Vote:
        """The vote after the last round."""
        return next(islice(self.votes(X), len(self), None))

    def decision_function(self, X: Rows) -> Floats:
        """The raw vote f(x) = Σ α·G(x) for each row."""
        return self.vote(X).f

    def predict(self, X: Rows) -> NDArray[Any]:
        """The sign of the vote, in the user's own labels."""
        return self.data.labels(sign(self.decision_function(X)))

    def margins(self) -> Floats:
        """y·f / Σ|α| for each training row: +1 is a unanimous right vote (lesson 6)."""
        return self._margins_of(self.vote())

    def margins_by_round(self) -> Floats:
        """The margins after each round, with shape (rounds, rows)."""
        margins = np.empty((len(self), len(self.data)))
        for m, vote in enumerate(islice(self.votes(), 1, None)):
            margins[m] = self._margins_of(vote)
        return margins

    def _margins_of(self, vote: Vote) -> Floats:
        return self.data.y * vote.share() + 0.0  # Adding 0 turns −0 into 0.

    def training_error(self, *, weighted: bool = False) -> Floats:
        """The share of rows that the vote gets wrong after each round; or of D₁'s weight."""
        if weighted and not self.start.is_equal:
            missed = map(self.data.missed_by, self.votes_by_round())
            return np.array([self.start.D[rows].sum() for rows in missed])
        return np.array([r.mistakes for r in self]) / len(self.data)

    def test_error(self, test: LabelledRows) -> Floats:
        """The share of other rows that the vote gets wrong after each round."""
        test = same_kind_of_data(self.data, test)
        return np.array([test.missed_by(f).mean() for f in self.votes_by_round(test)])

    def exponential_loss(self, *, log: bool = False) -> Floats:
        """Σ D₁·exp(−y·f) after each round (lesson 5). Long runs need its logarithm."""
        log_D = np.log(self.start.D)
        y = self.data.y
        logs = np.array([log_of_total(log_D - y * f) for f in self.votes_by_round()])
        return logs if log else from_log(logs)

    def bound(self, *, log: bool = False) -> Floats:
        """∏Z after each round, which the weighted training error never exceeds (lesson 5)."""
        alphas = np.array([r.alpha for r in self])
        logs = np.cumsum(log_Z(alphas))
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
