"""The common slips: what each one would give, and a hint that is not the answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..core.trace import sign
from ..numerics import Floats, Ints, Mask
from ..words.language import N_, _

HINTS = {
    "counted": N_("The mistakes were counted and not weighted, as if all weights were equal."),
    "tally": N_("That is the number of mistakes. Add up their weights, which sum to 1 in all."),
    "stale": N_("Last round's weights were used. Start from the weights that it ended with."),
    "equal_start": N_(
        "That starts from equal weights. Use the weights that the round begins with."
    ),
    "complement": N_("That is the weight of the points that G gets right."),
    "averaged": N_("The weights already sum to 1, so add them up and do not average."),
    "ensemble": N_("That goes by the ensemble's mistakes. Use this round's G, not the vote."),
    "no_half": N_(
        "The ½ in front of the logarithm was left out of α. Some books define α that way, "
        "and then scale only the mistakes. Here α has its ½."
    ),
    "log10": N_("α was worked with log₁₀. It takes the natural logarithm, ln."),
    "log2": N_("α was worked with log₂. It takes the natural logarithm, ln."),
    "no_half_log10": N_("α was worked with log₁₀ in place of ln, and the ½ was left out."),
    "no_half_log2": N_("α was worked with log₂ in place of ln, and the ½ was left out."),
    "upside_down": N_("The ratio in α is upside down. A smaller error should earn a larger α."),
    "sign": N_("The exponent's sign is flipped. Mistakes should gain weight, not lose it."),
    "twice": N_("The exponent is twice too large: α was applied twice, or its ½ was left out."),
    "one_sided": N_(
        "That is what scaling only the mistakes gives. "
        "Scale them by exp(α), and the rest by exp(−α)."
    ),
    "unnormalised": N_("The weights are not normalised. Divide by their total, Z."),
    "old_total": N_(
        "Z is the total after each weight is scaled, and before they are normalised."
    ),
    "unchanged": N_("These are the weights that the round began with."),
    "flipped": N_("The cut is a good one, but its two sides are the wrong way round."),
    # These arise only in code.
    "strict": N_("A point on the threshold goes to the right. It belongs on the left: x <= t."),
    "direction": N_(
        "The cut is the best, but it faces the wrong way. "
        "Keep the least error, with the direction that scored it."
    ),
    "one_direction": N_(
        "Only one direction ever wins. Try left = +1 and left = −1 at each cut."
    ),
    "one_feature": N_(
        "Only one feature (the first, or the last) can win. Compare them all, "
        "and return only after the loop over features has ended."
    ),
    "unsorted": N_("Midpoints are taken between rows. Sort each column's values first."),
    "grid": N_("Thresholds come from an even grid, which misses gaps. Try one in every gap."),
    "boundary": N_(
        "The search and a later step disagree about a point on the threshold. "
        "It belongs on the left in both: use <= everywhere."
    ),
    "tally_or_ones": N_(
        "Either the weights start at 1, where each should be 1/n; "
        "or the mistakes are counted, where their weights should be added."
    ),
    "indented": N_(
        "A return stands inside a loop, and ends it on its first pass. Unindent it."
    ),
    "in_place": N_("An operation such as *= or .sort() works in place. Make a new array."),
    "list": N_("The next step needs a NumPy array. Return np.array(...)."),
    "rounded": N_("It is rounded, and the next step needs every digit. Round only to print."),
    "no_constant": N_(
        "A constant stump is missed. Try a threshold below every value, such as -np.inf, "
        "in both directions."
    ),
    "shared": N_("The rounds all store the same object. Store a new one in each round."),
    "fixed_left": N_("The argument left is ignored."),
    "fixed_feature": N_("The argument feature is ignored."),
    "zero_one": N_("The classes are −1 and +1, not 0 and 1."),
}

Outcomes = dict[str, Any]  # slip -> the value that it gives; "" is the right working


def hint(slip: str) -> str:
    return _(HINTS[slip])


def alphas(e: float) -> Outcomes:
    with np.errstate(all="ignore"):
        ln = np.log(1 - np.float64(e)) - np.log(np.float64(e))
    log10, log2 = ln / np.log(10), ln / np.log(2)
    return {
        "": ln / 2,
        "no_half": ln,
        "upside_down": -ln / 2,
        "log10": log10 / 2,
        "log2": log2 / 2,
        "no_half_log10": log10,
        "no_half_log2": log2,
    }


@dataclass(frozen=True)
class Working:
    """One round's arithmetic from weights D and a stump's predictions G.

    An earlier value that the student `gave` is carried forward in place of the right one.
    One that was not given may hide a slip, so its slips are carried forward too.
    """

    D: Floats
    y: Ints
    G: Ints
    D_before: Floats | None = None  # last round's weights
    f_before: Floats | float = 0.0  # the vote before this round
    known: dict[Any, Outcomes] = field(default_factory=dict, init=False)  # a copy has its own

    @cached_property
    def wrong(self) -> Mask:
        return np.not_equal(self.G, self.y)

    @cached_property
    def weighed(self) -> Any:
        return self.D[self.wrong].sum()

    def error(self, **gave: Any) -> Outcomes:
        wrong, e = self.wrong, self.weighed
        found = {"": e, "counted": wrong.mean()}
        if self.D_before is not None and np.ptp(self.D_before):  # or else it is "counted"
            found["stale"] = self.D_before[wrong].sum()
        if (vote := self._other_vote(alphas(e)[""])) is not None:
            found["ensemble"] = self.D[vote != self.y].sum()
        return found | {"complement": 1 - e, "averaged": e / len(wrong), "tally": wrong.sum()}

    def alpha(self, **gave: Any) -> Outcomes:
        if "error" in gave:
            return alphas(gave["error"])
        found = alphas(self.error()[""])
        return found | {s: alphas(e)[""] for s, e in self.error().items() if s not in found}

    def Z(self, **gave: Any) -> Outcomes:
        return {"old_total": 1.0} | {s: w.sum() for s, w in self._scaled(**gave).items()}

    def D_next(self, **gave: Any) -> Outcomes:
        scaled = self._scaled(**gave)
        if not scaled[""].any():  # no total to divide by
            return {"": self.D}
        with np.errstate(all="ignore"):
            found = {s: w / gave.get("Z", w.sum()) for s, w in scaled.items()}
        return {"unnormalised": scaled[""]} | found | {"unchanged": self.D}

    def _scaled(self, **gave: Any) -> Outcomes:
        """The weights before they are normalised. Only the last of e and α matters."""
        last = {name: float(gave[name]) for name in ("alpha", "error") if name in gave}
        key = tuple(last.items())[:1]
        if key not in self.known:
            self.known[key] = self._scale(**dict(key))
        return self.known[key]

    def _scale(self, **gave: Any) -> Outcomes:
        tried = {"": gave["alpha"]} if "alpha" in gave else self.alpha(**gave)
        alpha, D, agree = tried[""], self.D, self.y * self.G
        if np.isinf(alpha):  # no mistakes: every weight shrinks alike
            return {"": D * 0}
        with np.errstate(all="ignore"):
            found = {
                "": D * np.exp(-alpha * agree),
                "sign": D * np.exp(alpha * agree),
                "twice": D * np.exp(-2 * alpha * agree),
                "one_sided": D * np.exp(alpha * (agree < 0)),
            }
            if self.D_before is not None:
                found["stale"] = self.D_before * np.exp(-alpha * agree)
            if np.ptp(D) and (self.D_before is None or np.ptp(self.D_before)):
                found["equal_start"] = np.exp(-tried.get("counted", alpha) * agree) / len(D)
            if (vote := self._other_vote(alpha)) is not None:
                found["ensemble"] = D * np.exp(-alpha * self.y * vote)
            return found | {
                s: D * np.exp(-a * agree) for s, a in tried.items() if s not in found
            }

    def _other_vote(self, alpha: float) -> Ints | None:
        """The ensemble's prediction, unless it is only this stump, one way round or other."""
        vote = sign(self.f_before + alpha * self.G)
        return None if abs(vote @ self.G) == len(vote) or not np.any(self.f_before) else vote
