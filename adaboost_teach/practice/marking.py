"""Mark a round's numbers in order, telling rounding from slips and carrying both forward."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..inputs import Floats, Ints
from ..text import listing, numbered, subscript
from .feedback import Finding
from .rounding import CAREFUL, Start, gives, spans, work
from .slips import HINTS, Outcomes, Working
from .written import Written, read_number, read_weights

SMALL_MISTAKE = 0.006
KEEP_DIGITS = "keep fractions or four decimal places along the way."
METHODS = {
    "error": "Mark the points that the stump gets wrong, and add up their weights.",
    "alpha": "Put the error into α = ½ ln((1 − e)/e).",
    "Z": "Multiply each mistake's weight by exp(α) and the others by exp(−α), then add.",
    "D_next": "Multiply each mistake's weight by exp(α), the others by exp(−α); divide by Z.",
}


class Marking:
    """An answer is right if it can be, and a slip is blamed only when nothing else fits."""

    def __init__(
        self, workings: list[Working], starts: list[Start], m: int, rows: Ints
    ) -> None:
        self.workings, self.working, self.starts = workings, workings[0], starts
        self.rows, now = rows, subscript(m)
        self.names = {"error": f"e{now}", "alpha": f"α{now}", "Z": f"Z{now}"}
        self.names["D_next"] = f"D{subscript(m + 1)}"
        # A student may go on from any of their earlier values, or from the calculator's.
        self.histories: list[Outcomes] = [{}]
        self.astray: list[str] = []  # the quantities that were not right
        self.right: dict[str, Written] = {}

    def mark(self, quantity: str, answer: Any, best_stump: bool) -> Finding:
        name, n = self.names[quantity], len(self.rows)
        if answer is ...:
            return Finding(name, "blank", "Not answered yet.")
        try:
            written = read_weights(answer, n) if quantity == "D_next" else read_number(answer)
        except ValueError as unreadable:
            return Finding(name, "wrong", str(unreadable))
        finding, unrounded = self._judge(quantity, written)
        values = [written.value, *unrounded]
        self.histories += [h | {quantity: value} for h in self.histories for value in values]
        if finding.verdict != "right":
            self.astray.append(quantity)
            return finding
        self.right[quantity] = written
        return finding if best_stump else self._sound(name, ["stump"])

    def _judge(self, quantity: str, written: Written) -> tuple[Finding, list[Any]]:
        """The finding; and for a slip, the value that stayed in the calculator."""
        name, rough = self.names[quantity], False
        for history in sorted(self.histories, key=lambda h: len(self._sources(h))):
            if any(map(written.matches, self._exact(quantity, history))):
                return self._sound(name, self._sources(history)), []
            for values in self._rounded(quantity, history):
                if not written.is_short and gives(values[CAREFUL], written):
                    return self._sound(name, self._sources(history)), []
                rough |= spans(values, written) if written.is_short else gives(values, written)
        if rough:
            return Finding(name, "rough", f"Close, but rounding has drifted: {KEEP_DIGITS}"), []
        if slips := self._slips(quantity, written):
            slip, hints = next(iter(slips)), " Or: ".join(HINTS[slip] for slip in slips)
            message = f"More than one slip gives this. {hints}" if len(slips) > 1 else hints
            return Finding(name, "wrong", message, slip), [slips[slip]]
        return Finding(name, "wrong", self._hint(quantity, written)), []

    def _sources(self, history: Outcomes) -> list[str]:
        return [self.names[quantity] for quantity in history if quantity in self.astray]

    def _sound(self, name: str, sources: list[str]) -> Finding:
        if sources:
            return Finding(name, "follows", f"Follows correctly from your {listing(sources)}.")
        return Finding(name, "right", "Right.")

    def _exact(self, quantity: str, history: Outcomes) -> Iterator[Any]:
        for w in self.workings:
            yield getattr(w, quantity)(**history)[""]
            if quantity in ("Z", "D_next") and 0 < (e := history.get("error", 0)) < 1:
                halves = w.D / (2 * np.where(w.G != w.y, e, 1 - e))  # these need no α
                yield 2 * np.sqrt(e * (1 - e)) if quantity == "Z" else halves

    def _rounded(self, quantity: str, history: Outcomes) -> Iterator[Floats]:
        wrong = self.working.G != self.working.y
        for start in self.starts:
            found = work(start.D, wrong, **history)
            values = found[quantity]
            for earlier in self.right.keys() - history.keys():  # one habit must give them all
                values = np.where(self.right[earlier].fits(found[earlier]), values, np.nan)
            yield values

    def _slips(self, quantity: str, written: Written) -> Outcomes:
        """Those that give these digits. None is blamed on a value that was given."""
        outcomes, given = getattr(self.working, quantity), self.histories[-1].keys()
        tried = [outcomes(**history) for history in self.histories]
        if any(written.matches(values[""], SMALL_MISTAKE) for values in tried):
            return {}  # a small mistake in the arithmetic is as likely as any slip
        blur = 0 if written.is_short else 2 * 10.0**-written.places  # a slip is rounded too
        found = {
            slip: value
            for history, values in zip(self.histories, tried, strict=True)
            if history.keys() == given
            for slip, value in values.items()
            if slip and written.matches(value, blur)
        }
        here = outcomes(error=0.25, alpha=0.5).keys()  # slips in this very step come first
        return {slip: value for slip, value in found.items() if slip in here} or found

    def _hint(self, quantity: str, written: Written) -> str:
        truth = getattr(self.working, quantity)()[""]
        off = ~np.isclose(written.value, truth, rtol=0.1, atol=0)
        if not off.any():
            return f"Not right, though not far off. Check the arithmetic, and {KEEP_DIGITS}"
        if quantity == "D_next" and off.sum() <= 3 and not off.all():
            points = numbered("point", self.rows[off])
            return f"Look again at {points}. {METHODS[quantity]}"
        return f"Not right. {METHODS[quantity]}"
