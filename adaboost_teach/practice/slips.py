"""The common slips: what each one would give, and a hint that is not the answer."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..core.vote import sign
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

Numeric = float | np.ndarray  # one number, or one for each point
Slips = dict[str, Numeric]  # the value that each slip gives, by its key in HINTS


def hint(slip: str) -> str:
    return _(HINTS[slip])


@np.errstate(all="ignore")
def alpha_for(e: Numeric) -> float:
    """Return ½ ln((1 − e)/e). A student's e may be any number, so α may be NaN."""
    return (np.log(1 - e) - np.log(e)) / 2


def alpha_slips(e: Numeric) -> Slips:
    ln = 2 * alpha_for(e)
    log10 = ln / np.log(10)
    log2 = ln / np.log(2)
    return {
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

    Its four quantities are "error", "alpha", "Z" and "D_next". An earlier value that the
    student has `given` is carried forward in place of the right one. One that was not given
    may hide a slip, so its slips are carried forward too.
    """

    D: Floats
    y: Ints
    G: Ints
    D_before: Floats | None = None  # last round's weights
    f_before: Numeric = 0.0  # the vote before this round
    given: dict[str, Numeric] = field(default_factory=dict)

    def given_that(self, **values: Numeric) -> "Working":
        """Return the working that goes on from these values of the student's."""
        return replace(self, given=self.given | values)

    def right(self, quantity: str) -> Numeric:
        """Return what the formula gives, from the values that come before it."""
        return getattr(self, quantity)

    @np.errstate(all="ignore")
    def slips(self, quantity: str) -> Slips:
        """Return what each slip would give in place of the right value."""
        slips_of = {
            "error": self._error_slips,
            "alpha": self._alpha_slips,
            "Z": self._Z_slips,
            "D_next": self._D_next_slips,
        }
        return slips_of[quantity]()

    @cached_property
    def wrong(self) -> Mask:
        return np.not_equal(self.G, self.y)

    @cached_property
    def error(self) -> float:
        return self.D[self.wrong].sum()

    @property
    def error_used(self) -> Numeric:
        return self.given.get("error", self.error)

    @cached_property
    def alpha(self) -> float:
        return alpha_for(self.error_used)

    @property
    def alpha_used(self) -> Numeric:
        return self.given.get("alpha", self.alpha)

    @cached_property
    @np.errstate(all="ignore")
    def scaled(self) -> Floats:
        """The next weights, before they are normalised."""
        if np.isinf(self.alpha_used):  # with no mistakes, every weight shrinks to nothing
            return self.D * 0
        return self.D * np.exp(-self.alpha_used * self.y * self.G)

    @property
    def Z(self) -> float:
        return self.scaled.sum()

    @cached_property
    @np.errstate(all="ignore")
    def D_next(self) -> Floats:
        if not self.scaled.any():  # there is no total to divide by
            return self.D
        return self._normalised(self.scaled)

    def _normalised(self, scaled: Floats) -> Floats:
        return scaled / self.given.get("Z", scaled.sum())

    def _error_slips(self) -> Slips:
        slips: Slips = {"counted": self.wrong.mean()}
        if self.D_before is not None and np.ptp(self.D_before):  # equal ones are "counted"
            slips["stale"] = self.D_before[self.wrong].sum()
        vote = self._other_vote(alpha_for(self.error))
        if vote is not None:
            slips["ensemble"] = self.D[vote != self.y].sum()
        slips["complement"] = 1 - self.error
        slips["averaged"] = self.error / len(self.D)
        slips["tally"] = self.wrong.sum()
        return slips

    def _alpha_slips(self) -> Slips:
        hidden = {} if "error" in self.given else self._error_slips()
        carried = {slip: alpha_for(e) for slip, e in hidden.items()}
        return alpha_slips(self.error_used) | carried

    def _Z_slips(self) -> Slips:
        totals = {slip: scaled.sum() for slip, scaled in self._scaling_slips().items()}
        return {"old_total": 1.0, **totals}

    def _D_next_slips(self) -> Slips:
        if not self.scaled.any():
            return {}
        carried = {slip: self._normalised(w) for slip, w in self._scaling_slips().items()}
        return {"unnormalised": self.scaled, **carried, "unchanged": self.D}

    def _scaling_slips(self) -> dict[str, Floats]:
        """Return what each slip would give in place of `scaled`."""
        D = self.D
        alpha = self.alpha_used
        if np.isinf(alpha):
            return {}
        agree = self.y * self.G
        hidden = {} if "alpha" in self.given else self._alpha_slips()
        slips = {
            "sign": D * np.exp(alpha * agree),
            "twice": D * np.exp(-2 * alpha * agree),
            "one_sided": D * np.exp(alpha * self.wrong),
        }
        if self.D_before is not None:
            slips["stale"] = self.D_before * np.exp(-alpha * agree)
        were_equal = self.D_before is not None and not np.ptp(self.D_before)
        if np.ptp(D) and not were_equal:  # or else it is no slip, or is "stale"
            slips["equal_start"] = np.exp(-hidden.get("counted", alpha) * agree) / len(D)
        vote = self._other_vote(alpha)
        if vote is not None:
            slips["ensemble"] = D * np.exp(-alpha * self.y * vote)
        for slip, wrong_alpha in hidden.items():
            slips.setdefault(slip, D * np.exp(-wrong_alpha * agree))
        return slips

    def _other_vote(self, alpha: Numeric) -> Ints | None:
        """Return the ensemble's prediction, or None if it is only G or G's opposite."""
        vote = sign(np.add(self.f_before, alpha * self.G))
        is_only_G = abs(vote @ self.G) == len(vote) or not np.any(self.f_before)
        return None if is_only_G else vote
