"""All that is said and drawn about one round, worked out once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

from ..core.trace import Trace
from ..core.vote import Vote
from ..numerics import Floats, Ints, Mask
from ..numerics.exact import ExactRound
from ..words.formats import Number
from ..words.language import _


@dataclass(frozen=True)
class Weights:
    """The points' weights as floats, and as exact fractions too where those are known."""

    floats: Floats
    fractions: Sequence[Number] = ()

    @classmethod
    def first(cls, trace: Trace) -> "Weights":
        return cls(trace.start.D, trace.start.exact or ())

    def at(self, rows: Sequence[int] | Ints) -> list[Number]:
        if self.fractions:
            return [self.fractions[i] for i in rows]
        return self.floats[rows].tolist()

    def total(self, which: Mask) -> Number:
        if self.fractions:
            return sum(compress(self.fractions, which), Fraction(0))
        return float(self.floats[which].sum())


class RoundValues:
    """Round m of a trace, with the values that follow from it. Code calls one `now`."""

    def __init__(self, trace: Trace, m: int, before: Vote, exact: Sequence[ExactRound]) -> None:
        """`before` is the vote on the training rows as round m begins."""
        self.trace = trace
        self.data = trace.data
        self.m = m
        self.r = trace.round(m)

        # The round's classifier.
        self.G = self.r.G(self.data.X)
        self.wrong = self.G != self.data.y
        self.tried = trace.tried(self.r.D)
        self.chosen = m <= trace.chosen  # it came from choices=, and not from the search
        self.perfect = math.isinf(self.r.alpha)  # it is always right, or always wrong

        # The vote.
        self.before = before
        self.after = before.plus(self.r.alpha, self.G)
        self.missed = self.data.missed_by(self.after.f)

        # The error and the weights, in fractions if this round has them.
        known = exact[m - 1] if m <= len(exact) else None
        self.e: Number = known.error if known else self.r.error
        self.D = Weights(self.r.D, known.D if known else ())
        self.D_next = Weights(self.r.D_next, known.D_next if known else ())
        Z = 1 if self.perfect else self.r.Z
        self.scaled = Weights(self.r.D_next * Z)  # reweighted, but not yet normalised

    @classmethod
    def of(cls, trace: Trace, m: int) -> "RoundValues":
        """Work out round m from the trace alone."""
        trace.round(m)  # refuses a round that the run does not have
        before = trace.upto(m - 1).vote()
        return cls(trace, m, before, trace.upto(m).exact_rounds())


def need_trace(trace: object) -> None:
    """Refuse anything that is not a trace."""
    if not isinstance(trace, Trace):
        raise ValueError(
            _(
                "This needs a trace, not a {kind}. Make one with trace = ab.boost(data), "
                "or take a problem's or playground's .trace.",
                kind=type(trace).__name__,
            )
        )
