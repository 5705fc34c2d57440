"""A run's first rounds again, in exact fractions, for as long as those stay short."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .text import decimal

if TYPE_CHECKING:
    from .trace import Trace

SHORT = 10_000  # a denominator below this is worth reading
MOST_ROWS, MOST_ROUNDS = 1_000, 30

Number = Fraction | float


@dataclass(frozen=True)
class ExactRound:
    D: tuple[Fraction, ...]
    error: Fraction
    D_next: tuple[Fraction, ...]


def exact_rounds(trace: "Trace") -> list[ExactRound]:
    """No logarithm is needed: the mistakes are scaled to total ½, and so are the rest."""
    data, found = trace.data, list[ExactRound]()
    if len(data) > MOST_ROWS:
        return found
    D = (Fraction(1, len(data)),) * len(data)
    for r in trace.rounds[:MOST_ROUNDS]:
        weights = list(zip(D, r.stump.predict(data.X) != data.y, strict=True))
        e = sum((w for w, wrong in weights if wrong), Fraction(0))
        scaled = (w / (2 * e if wrong else 2 * (1 - e)) for w, wrong in weights)
        found.append(ExactRound(D, e, D if e in (0, 1) else tuple(scaled)))
        D = found[-1].D_next
        if max(w.denominator for w in D) > SHORT**3:  # digits double with each round
            break
    return found


def is_short(value: Number) -> bool:
    return isinstance(value, Fraction) and value.denominator < SHORT


def number(value: Number) -> str:
    """A fraction while it is short, and a decimal after that."""
    return str(value) if is_short(value) else decimal(float(value))


def equals(value: Number) -> str:
    """The end of a formula: "= 3/14 ≈ 0.2143", "= 3/10 = 0.3" or "≈ 0.2792"."""
    if not is_short(value):
        return f"≈ {decimal(float(value))}"
    if value in (0, 1):
        return f"= {value}"
    if value * 10_000 % 1 == 0:
        return f"= {value} = {float(value):g}"
    return f"= {value} ≈ {decimal(float(value))}"
