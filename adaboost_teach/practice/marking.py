"""Mark a round's numbers in order, telling rounding from slips and carrying both forward."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..inputs import Ints
from ..text import listing, numbered, subscript
from .feedback import Finding
from .slips import HINTS, Outcomes, Working
from .written import Written, read_number, read_weights

MOST_BLUR = 0.02  # rounding along the way may excuse this share of a value, and no more
METHODS = {
    "error": "Mark the points that the stump gets wrong, and add up their weights.",
    "alpha": "Put the error into α = ½ ln((1 − e)/e).",
    "Z": "Multiply each mistake's weight by exp(α) and the others by exp(−α), then add.",
    "D_next": "Multiply each mistake's weight by exp(α), the others by exp(−α); divide by Z.",
}


class Marking:
    def __init__(self, working: Working, m: int, rows: Ints) -> None:
        self.working, self.rows, now = working, rows, subscript(m)
        self.names = {"error": f"e{now}", "alpha": f"α{now}", "Z": f"Z{now}"}
        self.names["D_next"] = f"D{subscript(m + 1)}"
        # A student may go on from any of their earlier values, or from the calculator's.
        self.histories: list[Outcomes] = [{}]
        self.astray: list[str] = []  # the quantities that were not right

    def mark(self, quantity: str, answer: Any, best_stump: bool) -> Finding:
        name, n = self.names[quantity], len(self.rows)
        if answer is ...:
            return Finding(name, "blank", "Not answered yet.")
        try:
            written = read_weights(answer, n) if quantity == "D_next" else read_number(answer)
        except ValueError as unreadable:
            return Finding(name, "wrong", str(unreadable))
        slip, sources, meant = self._reading(quantity, written)
        values = [written.value] if meant is None else [written.value, meant]
        self.histories += [h | {quantity: value} for h in self.histories for value in values]
        self.astray += [quantity] * bool(meant is None or slip or sources)
        if meant is None or slip:
            return Finding(
                name, "wrong", HINTS.get(slip) or self._hint(quantity, written), slip
            )
        if sources or not best_stump:
            earlier = listing(sources) or "stump"
            return Finding(name, "follows", f"Follows correctly from your {earlier}.")
        return Finding(name, "right", "Right.")

    def _reading(self, quantity: str, written: Written) -> tuple[str, list[str], Any]:
        """The slip behind an answer, the wrong values it follows from, and what it rounds."""
        readings = sorted(self._readings(quantity), key=lambda r: (bool(r[0]), len(r[1])))
        # To the digit first, so that no slip can pass as rounding along the way.
        for blur in (0.0, self._blur(quantity, written)):
            for slip, sources, value in readings:
                if written.matches(value, np.fmin(blur, MOST_BLUR * abs(value))):
                    return slip, sources, value
        return "", [], None

    def _readings(self, quantity: str) -> Iterator[tuple[str, list[str], Any]]:
        for history in self.histories:
            sources = [self.names[q] for q in history if q in self.astray]
            for slip, value in getattr(self.working, quantity)(**history).items():
                if not slip or history.keys() == self.histories[-1].keys():
                    yield slip, sources, value  # but blame no slip on a value that was given
            if quantity in ("Z", "D_next") and 0 < history.get("error", 0) < 1:
                e, w = history["error"], self.working  # the shortcuts that need no α
                halves = w.D / (2 * np.where(w.G != w.y, e, 1 - e))
                yield "", sources, 2 * np.sqrt(e * (1 - e)) if quantity == "Z" else halves

    def _blur(self, quantity: str, written: Written) -> Any:
        """How far a value moves when the work is kept to three or four decimal places."""
        w, e = self.working, self.working.error()[""]
        if np.isinf(written.places).all() or not 0 < e < 1:
            return 0.0
        places = 3 if written.places[np.isfinite(written.places)].max() == 3 else 4
        unit, wrong = 10.0**-places, w.G != w.y
        drift = abs(w.D.round(places) - w.D) if w.D_before is None else np.full(len(w.D), unit)
        share = np.where(wrong, e, 1 - e)
        return {
            "error": drift[wrong].sum(),
            "alpha": unit / 2 + drift[wrong].sum() / (4 * e * (1 - e)),
            "Z": (unit + drift).sum() / 2.5,
            "D_next": unit + drift / (2 * share),
        }[quantity]

    def _hint(self, quantity: str, written: Written) -> str:
        truth = getattr(self.working, quantity)()[""]
        off = ~np.isclose(written.value, truth, rtol=0.1, atol=0)
        if not off.any():
            return (
                "Not right, though not far off. Check the arithmetic, and keep fractions "
                "or four decimal places along the way."
            )
        if quantity == "D_next" and off.sum() <= 3 and not off.all():
            points = numbered("point", self.rows[off])
            return f"Look again at {points}. {METHODS[quantity]}"
        return f"Not right. {METHODS[quantity]}"
