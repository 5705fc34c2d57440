"""All that is said and drawn about one round, worked out once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from typing import Any

from ..core.trace import Trace, Vote
from ..numerics import Floats, Mask
from ..numerics.exact import ExactRound
from ..words.formats import Number
from ..words.language import _


@dataclass(frozen=True)
class Weights:
    floats: Floats
    fractions: Sequence[Number] = ()  # where they are known

    @classmethod
    def first(cls, trace: Trace) -> "Weights":
        return cls(trace.start.D, trace.start.exact or ())

    def at(self, rows: Any) -> list[Number]:
        if self.fractions:
            return [self.fractions[i] for i in rows]
        return self.floats[rows].tolist()

    def total(self, which: Mask) -> Number:
        if self.fractions:
            return sum(compress(self.fractions, which), Fraction(0))
        return float(self.floats[which].sum())


class RoundValues:
    def __init__(self, trace: Trace, m: int, before: Vote, exact: Sequence[ExactRound]) -> None:
        """`before` is the vote on the training rows as round m begins."""
        self.trace, self.data, self.m, self.r = trace, trace.data, m, trace.round(m)
        self.G = self.r.G(self.data.X)
        self.wrong = self.G != self.data.y
        self.before, self.after = before, before.plus(self.r.alpha, self.G)
        self.missed = self.data.missed_by(self.after.f)
        self.tried, self.chosen = trace.tried(self.r.D), m <= trace.chosen
        self.perfect = math.isinf(self.r.alpha)
        known = exact[m - 1] if m <= len(exact) else None
        self.e: Number = known.error if known else self.r.error
        self.D = Weights(self.r.D, known.D if known else ())
        self.D_next = Weights(self.r.D_next, known.D_next if known else ())
        self.scaled = Weights(self.r.D_next * (1 if self.perfect else self.r.Z))

    @classmethod
    def of(cls, trace: Trace, m: int) -> "RoundValues":
        so_far = trace.upto(trace.round(m).number)
        return cls(trace, m, so_far.upto(m - 1).vote(), so_far.exact_rounds())


def need_trace(trace: Any) -> None:
    if not isinstance(trace, Trace):
        raise ValueError(
            _(
                "This needs a trace, not a {kind}. Make one with trace = ab.boost(data), "
                "or take a problem's or playground's .trace.",
                kind=type(trace).__name__,
            )
        )
