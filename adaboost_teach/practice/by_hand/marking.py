"""Mark a round's numbers in order. Each is judged from the student's own earlier values."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...core.dataset import Dataset
from ...words.formats import listing, named_points, subscript
from ...words.language import N_, _, sentences
from ..feedback import Finding
from ..slips import Outcomes, Working, hint
from .answers import Answer
from .rounding import THREE_PLACES, TWO_PLACES, Precision, Rounding, RoundStart, has_total

SMALL_MISTAKE = 0.006
METHODS = {
    "error": N_("Mark the points that G gets wrong, and add up their weights."),
    "alpha": N_("Put the error into α = ½ ln((1 − e)/e)."),
    "Z": N_("Multiply each mistake's weight by exp(α) and the others by exp(−α), then add."),
    "D_next": N_(
        "Multiply each mistake's weight by exp(α), the others by exp(−α); divide by Z."
    ),
}


def names_in(m: int) -> dict[str, str]:
    symbols = {"stump": "G", "error": "e", "alpha": "α", "Z": "Z"}
    names = {quantity: symbol + subscript(m) for quantity, symbol in symbols.items()}
    return names | {"D_next": f"D{subscript(m + 1)}"}


def sound(name: str, astray: tuple[str, ...] = ()) -> Finding:
    if not astray:
        return Finding(name, "right", _("Right."))
    message = _("Follows correctly from your {answers}.", answers=listing(astray))
    return Finding(name, "follows", message)


@dataclass(frozen=True)
class Way:
    """One way to go on: from some values as they were written, and the calculator's others."""

    start: RoundStart
    working: Working
    astray: tuple[str, ...]  # the names of the wrong values that it uses
    gave: Outcomes = field(default_factory=dict)
    known: dict[str, Outcomes] = field(default_factory=dict, init=False)  # a copy has its own

    @property
    def e(self) -> Any:
        return self.gave.get("error", self.working.weighed)

    def outcomes(self, quantity: str) -> Outcomes:
        if quantity not in self.known:
            self.known[quantity] = getattr(self.working, quantity)(**self.gave)
        return self.known[quantity]

    def values(self, quantity: str) -> Iterator[Any]:
        """By each formula that is right."""
        yield self.outcomes(quantity)[""]
        D, wrong, e = self.working.D, self.working.wrong, self.e
        if quantity == "error":
            yield 1 - D[~wrong].sum()  # another value, if rounded weights do not sum to 1
        elif quantity == "Z" and 0 < e < 1:
            yield 2 * np.sqrt(e * (1 - e))
        elif quantity == "D_next" and 0 < e < 1:
            yield D / np.where(wrong, 2 * e, 2 - 2 * e)


class Marking:
    """An answer is right if it can be, and a slip is blamed only when nothing else fits."""

    def __init__(self, ways: list[Way], precision: Precision, m: int, data: Dataset) -> None:
        self.ways, self.first = ways, ways[0]
        self.precision, self.unit = precision, precision.unit
        self.names, self.data = names_in(m), data
        self.findings: dict[str, Finding] = {}
        self.written: dict[str, Answer] = {}

    def mark(self, quantity: str, written: Answer | Finding) -> None:
        if isinstance(written, Finding):  # it is blank, or cannot be read
            self.findings[quantity] = written
            return
        finding, unrounded = self._judge(quantity, written)
        self.findings[quantity], self.written[quantity] = finding, written
        if quantity != "D_next":
            self._go_on(quantity, [written.value, *unrounded[: written.is_short]])

    def due(self, quantity: str) -> tuple[Any, Way]:
        """What the student's own work should have given, with no rounding."""
        if not (written := self.written.get(quantity)):
            way = max(self.ways, key=lambda way: (way.start is self.first.start, len(way.gave)))
            return way.outcomes(quantity)[""], way
        found = [(value, way) for way in self.ways for value in way.values(quantity)]
        found = [(value, way) for value, way in found if np.isfinite(value).all()] or found
        return min(found, key=lambda pair: written.distance(pair[0]))

    def value(self, quantity: str) -> Any:
        """As it was written; or else as it was due."""
        written = self.written.get(quantity)
        return written.value if written else self.due(quantity)[0]

    def _go_on(self, quantity: str, values: list[Any]) -> None:
        astray = () if self.findings[quantity].verdict == "right" else (self.names[quantity],)
        self.ways += [
            replace(way, astray=way.astray + astray, gave=way.gave | {quantity: value})
            for way in self.ways
            for value in values
        ]
        self.ways.sort(key=lambda way: len(way.astray))

    def _judge(self, quantity: str, written: Answer) -> tuple[Finding, list[Any]]:
        """The finding, and the value that may have stayed in the calculator."""
        name = self.names[quantity]
        if found := self._explained(quantity, written, self.unit):
            return sound(name, found[0].astray), [found[1]]
        slips = self._slips(quantity, written)
        if quantity == "D_next" and (carried := self._carried_into(written, set(slips))):
            return carried, []
        if self._may_be_rough(written) and self._explained(quantity, written, TWO_PLACES):
            message = _(
                "Close, but rounding has drifted: "
                "keep fractions or four decimal places along the way."
            )
            return Finding(name, "rough", message, causes=frozenset({"rough", *slips})), []
        causes = frozenset({*slips, *self._misread(quantity, written, set(slips))})
        if not (likely := self._likely(quantity, written, slips)):
            return Finding(name, "wrong", self._hint(quantity, written), causes=causes), []
        slip, *others = likely
        several = _("More than one slip gives this.") if others else ""
        more = (_("Or: {hint}", hint=hint(other)) for other in others)
        message = sentences(several, hint(slip), *more)
        return Finding(name, "wrong", message, slip, causes=causes), [slips[slip]]

    def _may_be_rough(self, written: Answer) -> bool:
        """Not if the weights show that the student keeps more than two places."""
        return written.is_short and not self.precision.has_fine_weights

    def _explained(self, quantity: str, written: Answer, unit: float) -> tuple[Way, Any] | None:
        """The way with the fewest wrong values that gives this answer, and its exact value."""
        for way in self.ways:
            for value in way.values(quantity):
                slack = self._slack(quantity, written, way, value, unit)
                if written.matches(value, slack) and has_total(written, value, unit):
                    return way, value
        return None

    def _slack(self, quantity: str, written: Answer, way: Way, value: Any, unit: float) -> Any:
        if not written.is_decimal and way.start.is_exact and not way.astray:
            return 0.0
        if not unit:
            return 0.0
        has_hidden_terms = quantity == "Z" or (
            quantity == "error" and self.first.start.is_exact
        )
        if has_hidden_terms and written.ends_by(THREE_PLACES):
            unit = max(unit, THREE_PLACES)  # they may have had only three places
        known = way.gave.keys() | {q for q, f in self.findings.items() if f.is_sound}
        return Rounding(unit, way.start, way.working.wrong, way.e, known).slack(quantity, value)

    def _slips(self, quantity: str, written: Answer) -> Outcomes:
        """Those that give this answer. None is blamed on a value that was written."""
        given = self.written.keys() - {"Z"}  # the weights may be divided by their own total
        ways = [w for w in self.ways if w.start is self.first.start and w.gave.keys() >= given]
        found = {}
        for way in ways:
            for slip, value in way.outcomes(quantity).items():
                slack = self._slack(quantity, written, way, value, self.unit)
                if slip and written.matches(value, 2 * slack):  # a slip may double the doubt
                    found[slip] = value
        return found

    def _likely(self, quantity: str, written: Answer, slips: Outcomes) -> list[str]:
        if any(written.matches(way.outcomes(quantity)[""], SMALL_MISTAKE) for way in self.ways):
            return []  # a small mistake in the arithmetic is as likely as any slip
        here = getattr(self.first.working, quantity)(error=0.25, alpha=0.5)
        likely = [slip for slip in slips if slip in here] or slips  # this step's come first
        return sorted(likely, key=lambda slip: round(written.distance(slips[slip]), 9))

    def _misread(self, quantity: str, written: Answer, slips: set[str]) -> list[str]:
        """Was one point taken for a mistake, or overlooked? That may show in G, e or D."""
        if quantity == "D_next":
            is_another_slip = slips - {"ensemble", "unnormalised"}  # these two fit by chance
            fits = not is_another_slip and self._has_one_wrong_factor(written)
            return ["misread"] if fits else []
        if quantity != "error":
            return []
        way = self.first
        errors = way.e + np.where(way.working.wrong, -1, 1) * way.working.D
        slack = self._slack(quantity, written, way, way.e, self.unit)
        return ["misread"] if written.fits(errors, slack).any() else []

    def _carried_into(self, D_next: Answer, slips: set[str]) -> Finding | None:
        """One slip in scaling the weights shows twice: in Z or e, and again in D."""
        for quantity in ("Z", "error"):
            earlier = self.findings.get(quantity)
            if not earlier or earlier.is_sound or quantity not in self.written:
                continue
            follows = sound(self.names["D_next"], (self.names[quantity],))
            if slips & earlier.causes:
                return follows
            is_scaled = quantity == "Z" and not slips & {"unnormalised", "unchanged"}
            if is_scaled and (slips or self._has_one_wrong_factor(D_next)):
                return follows
            if causes := self._misread("D_next", D_next, slips):
                return replace(follows, causes=frozenset(causes))
        return None

    @np.errstate(all="ignore")
    def _has_one_wrong_factor(self, D_next: Answer) -> bool:
        """Are these the due weights, normalised after some were scaled by one wrong factor?"""
        if abs(D_next.value.sum() - 1) > 0.02:
            return False
        due, way = self.due("D_next")
        slack = 1.5 * self._slack("D_next", D_next, way, D_next.value, self.unit)
        factors = D_next.value / due
        usual = due * factors[D_next.value.argmax()]
        others = ~D_next.fits(usual, slack)
        # The heaviest show their factor best, but one may have been set to make the sum 1.
        tried = factors[np.argsort(-D_next.value * others)[:2]]
        guesses = (np.where(others, due * factor, usual) for factor in tried if factor)
        return any(D_next.matches(guess, slack) for guess in guesses)

    def _hint(self, quantity: str, written: Answer) -> str:
        off = ~np.isclose(written.value, self.due(quantity)[0], rtol=0.1, atol=0)
        if not off.any():
            check = _("Not right, though not far off. Check the arithmetic.")
            more = _("Keep fractions or four decimal places along the way.")
            return sentences(check, "" if self.precision.has_fine_weights else more)
        if quantity == "D_next" and off.sum() <= 3 and not off.all():
            points = named_points(self.data.point_names(off))
            return sentences(_("Look again at {points}.", points=points), _(METHODS[quantity]))
        return sentences(_("Not right."), _(METHODS[quantity]))
