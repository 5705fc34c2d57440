"""Mark a round's numbers in order. Each is judged from the student's own earlier values."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ...core.dataset import Dataset
from ...words.formats import listing, named_points, subscript
from ...words.language import N_, _, sentences
from ..feedback import Finding
from ..slips import Numeric, Slips, Working, hint
from .answers import Answer
from .rounding import THREE_PLACES, TWO_PLACES, Precision, Rounding, RoundStart, has_total

SMALL_MISTAKE = 0.006  # no slip is named for an answer this near the right one
METHODS = {
    "error": N_("Mark the points that G gets wrong, and add up their weights."),
    "alpha": N_("Put the error into α = ½ ln((1 − e)/e)."),
    "Z": N_("Multiply each mistake's weight by exp(α) and the others by exp(−α), then add."),
    "D_next": N_(
        "Multiply each mistake's weight by exp(α), the others by exp(−α); divide by Z."
    ),
}


def names_in(m: int) -> dict[str, str]:
    """Return the symbol for each of round m's answers, such as e₂."""
    symbols = {"stump": "G", "error": "e", "alpha": "α", "Z": "Z"}
    names = {quantity: symbol + subscript(m) for quantity, symbol in symbols.items()}
    return names | {"D_next": f"D{subscript(m + 1)}"}


def sound(name: str, astray: tuple[str, ...] = ()) -> Finding:
    """Return the finding for an answer that is right, or follows from the `astray` ones."""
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

    def values(self, quantity: str) -> Iterator[Numeric]:
        """Yield the quantity's value by each formula that is right."""
        yield self.working.right(quantity)
        D = self.working.D
        wrong = self.working.wrong
        e = self.working.error_used
        if quantity == "error":
            yield 1 - D[~wrong].sum()  # another value, if rounded weights do not sum to 1
        elif quantity == "Z" and 0 < e < 1:
            yield 2 * np.sqrt(e * (1 - e))
        elif quantity == "D_next" and 0 < e < 1:
            yield D / np.where(wrong, 2 * e, 2 - 2 * e)


class Due(NamedTuple):
    """A value with no rounding, and the way that gives it."""

    value: Any
    way: Way


class Judgement(NamedTuple):
    finding: Finding
    unrounded: Numeric | None = None  # the value that may have stayed in the calculator


class Marking:
    """The findings on one round's numbers, given a stump.

    An answer is right if any way gives it, and a slip is blamed only when nothing else fits.
    """

    def __init__(self, ways: list[Way], precision: Precision, m: int, data: Dataset) -> None:
        self.ways = ways  # those with the fewest wrong values come first
        self.first = ways[0]
        self.precision = precision
        self.names = names_in(m)
        self.data = data
        self.findings: dict[str, Finding] = {}
        self.written: dict[str, Answer] = {}

    def mark(self, quantity: str, written: Answer | Finding) -> None:
        if isinstance(written, Finding):  # it is blank, or cannot be read
            self.findings[quantity] = written
            return
        finding, unrounded = self._judge(quantity, written)
        self.findings[quantity] = finding
        self.written[quantity] = written
        if quantity == "D_next":  # nothing in this round is worked from it
            return
        if written.is_short and unrounded is not None:
            self._go_on(quantity, written.value, unrounded)
        else:
            self._go_on(quantity, written.value)

    def due(self, quantity: str) -> Due:
        """Return what the student's own work should have given, with no rounding."""
        written = self.written.get(quantity)
        if not written:
            way = max(self._ways_from_first(), key=lambda way: len(way.working.given))
            return Due(way.working.right(quantity), way)
        every = list(self._every_due(quantity))
        finite = [due for due in every if np.isfinite(due.value).all()]
        return min(finite or every, key=lambda due: written.distance(due.value))

    def value(self, quantity: str) -> Any:
        """Return the quantity as it was written, or else as it was due."""
        written = self.written.get(quantity)
        return written.value if written else self.due(quantity).value

    def _every_due(self, quantity: str) -> Iterator[Due]:
        return (Due(value, way) for way in self.ways for value in way.values(quantity))

    def _ways_from_first(self) -> list[Way]:
        """Return the ways that begin from the likeliest weights."""
        return [way for way in self.ways if way.start is self.first.start]

    def _go_on(self, quantity: str, *values: Numeric) -> None:
        """Add the ways that go on from each of these values."""
        astray = () if self.findings[quantity].verdict == "right" else (self.names[quantity],)
        self.ways += [
            Way(way.start, way.working.given_that(**{quantity: value}), way.astray + astray)
            for way in self.ways
            for value in values
        ]
        self.ways.sort(key=lambda way: len(way.astray))

    def _judge(self, quantity: str, written: Answer) -> Judgement:
        name = self.names[quantity]
        if due := self._explained(quantity, written, self.precision.unit):
            return Judgement(sound(name, due.way.astray), due.value)
        slips = self._slips(quantity, written)
        if quantity == "D_next" and (carried := self._carried_into(written, set(slips))):
            return Judgement(carried)
        # Fine weights show that the student keeps more than two places.
        may_be_rough = written.is_short and not self.precision.has_fine_weights
        if may_be_rough and self._explained(quantity, written, TWO_PLACES):
            message = _(
                "Close, but rounding has drifted: "
                "keep fractions or four decimal places along the way."
            )
            causes = frozenset({"rough", *slips})
            return Judgement(Finding(name, "rough", message, causes=causes))
        causes = frozenset(slips)
        if self._is_misread(quantity, written, set(slips)):
            causes |= {"misread"}
        likely = self._likely(quantity, written, slips)
        if not likely:
            message = self._hint(quantity, written)
            return Judgement(Finding(name, "wrong", message, causes=causes))
        slip, *others = likely
        several = _("More than one slip gives this.") if others else ""
        more = (_("Or: {hint}", hint=hint(other)) for other in others)
        message = sentences(several, hint(slip), *more)
        return Judgement(Finding(name, "wrong", message, slip, causes=causes), slips[slip])

    def _explained(self, quantity: str, written: Answer, unit: float) -> Due | None:
        """Find the way with the fewest wrong values that gives this answer."""
        for due in self._every_due(quantity):
            slack = self._slack(quantity, written, due.way, due.value, unit)
            if written.matches(due.value, slack) and has_total(written, due.value, unit):
                return due
        return None

    def _slack(
        self, quantity: str, written: Answer, way: Way, value: Numeric, unit: float
    ) -> Numeric:
        """Return how far rounding to `unit` may have moved the answer from `value`."""
        must_be_exact = not written.is_decimal and way.start.is_exact and not way.astray
        if must_be_exact or not unit:
            return 0.0
        adds_unseen_weights = quantity == "error" and self.first.start.is_exact
        has_hidden_terms = quantity == "Z" or adds_unseen_weights
        if has_hidden_terms and written.ends_by(THREE_PLACES):
            unit = max(unit, THREE_PLACES)  # they may have had only three places
        working = way.working
        passed = {earlier for earlier, finding in self.findings.items() if finding.is_sound}
        known = working.given.keys() | passed
        rounding = Rounding(unit, way.start, working.wrong, working.error_used, known)
        return rounding.slack(quantity, value)

    def _slips(self, quantity: str, written: Answer) -> Slips:
        """Return the slips that give this answer. A written value can hide none."""
        must_use = self.written.keys() - {"Z"}  # the weights may be divided by their own total
        ways = [way for way in self._ways_from_first() if way.working.given.keys() >= must_use]
        found = {}
        for way in ways:
            for slip, value in way.working.slips(quantity).items():
                slack = self._slack(quantity, written, way, value, self.precision.unit)
                if written.matches(value, 2 * slack):  # a slip may double the doubt
                    found[slip] = value
        return found

    def _likely(self, quantity: str, written: Answer, slips: Slips) -> list[str]:
        """Return the slips that are worth naming, with the nearest first."""
        right_values = (way.working.right(quantity) for way in self.ways)
        if any(written.matches(value, SMALL_MISTAKE) for value in right_values):
            return []  # a small mistake in the arithmetic is as likely as any slip
        # Once e and α are given, as any numbers, only the slips of this step are left.
        of_this_step = self.first.working.given_that(error=0.25, alpha=0.5).slips(quantity)
        likely = [slip for slip in slips if slip in of_this_step] or list(slips)
        return sorted(likely, key=lambda slip: round(written.distance(slips[slip]), 9))

    def _is_misread(self, quantity: str, written: Answer, slips: set[str]) -> bool:
        """Was one point taken for a mistake, or overlooked? That may show in e or in D."""
        if quantity == "D_next":
            other_slips = slips - {"ensemble", "unnormalised"}  # these two may fit by chance
            return not other_slips and self._has_one_wrong_factor(written)
        if quantity != "error":
            return False
        working = self.first.working
        if_misread = working.error + np.where(working.wrong, -working.D, working.D)
        slack = self._slack(quantity, written, self.first, working.error, self.precision.unit)
        return bool(written.fits(if_misread, slack).any())

    def _carried_into(self, D_next: Answer, slips: set[str]) -> Finding | None:
        """Return the finding that D follows, if its slip has already shown in Z or in e."""
        for quantity in ("Z", "error"):
            if quantity not in self.written or self.findings[quantity].is_sound:
                continue
            follows = sound(self.names["D_next"], (self.names[quantity],))
            if slips & self.findings[quantity].causes:
                return follows
            is_scaled = quantity == "Z" and not slips & {"unnormalised", "unchanged"}
            if is_scaled and (slips or self._has_one_wrong_factor(D_next)):
                return follows
            if self._is_misread("D_next", D_next, slips):
                return replace(follows, causes=frozenset({"misread"}))
        return None

    @np.errstate(all="ignore")
    def _has_one_wrong_factor(self, D_next: Answer) -> bool:
        """Are these the due weights, normalised after some were scaled by one wrong factor?"""
        if abs(D_next.value.sum() - 1) > 0.02:
            return False
        due, way = self.due("D_next")
        slack = 1.5 * self._slack("D_next", D_next, way, D_next.value, self.precision.unit)
        factors = D_next.value / due
        as_the_heaviest = due * factors[D_next.value.argmax()]
        others = ~D_next.fits(as_the_heaviest, slack)
        # The heaviest show their factor best, but one may have been set to make the sum 1.
        two_heaviest_others = np.argsort(-D_next.value * others)[:2]
        tried = [factor for factor in factors[two_heaviest_others] if factor]
        guesses = (np.where(others, due * factor, as_the_heaviest) for factor in tried)
        return any(D_next.matches(guess, slack) for guess in guesses)

    def _hint(self, quantity: str, written: Answer) -> str:
        """Return the advice for a wrong answer that no slip explains."""
        off = ~np.isclose(written.value, self.due(quantity).value, rtol=0.1, atol=0)
        if not off.any():
            check = _("Not right, though not far off. Check the arithmetic.")
            more = _("Keep fractions or four decimal places along the way.")
            return sentences(check, "" if self.precision.has_fine_weights else more)
        if quantity == "D_next" and off.sum() <= 3 and not off.all():
            points = named_points(self.data.point_names(off))
            return sentences(_("Look again at {points}.", points=points), _(METHODS[quantity]))
        return sentences(_("Not right."), _(METHODS[quantity]))
