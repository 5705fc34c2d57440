"""The stumps that a student's search picks, and what a wrong one gives away."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...boosting import weighted_error
from ...dataset import Dataset
from ...engine import Floats
from ...stumps import Stump, StumpSearch
from ...words.language import _, sentences
from .running import Fault, as_numbers, is_rounded, shown

NEAR = 1e-5  # a student's arithmetic may differ this much from ours, and break a tie otherwise


@dataclass(frozen=True)
class Pick:
    """The stump that a student's code chose for weights D."""

    data: Dataset
    D: Floats
    stump: Stump
    claimed: float | None = None  # its error, if the code reports one

    @classmethod
    def read(cls, data: Dataset, D: Floats, answer: Any, error: Any = None) -> "Pick":
        feature, threshold, left = as_numbers("(feature, threshold, left)", answer, (3,))
        if feature not in range(data.X.shape[1]) or left not in (-1, 1) or np.isnan(threshold):
            rule = _(
                "Its feature is a column of X from 0, threshold a number, and left +1 or −1."
            )
            raise Fault(_("The stump"), rule, detail=_("yours: {yours}", yours=shown(answer)))
        claimed = None if error is None else float(as_numbers("error", error, ()))
        return cls(data, D, Stump(int(feature), float(threshold), int(left)), claimed)

    @property
    def x(self) -> Floats:
        return self.data.X[:, self.stump.feature]

    @property
    def error(self) -> float:
        return weighted_error(self.D, self.data.y, self.G)

    @property
    def G(self) -> Any:
        return self.stump.predict(self.data.X)

    @property
    def G_strict(self) -> Any:
        """What the stump says to code that writes < for <=."""
        return np.where(self.x < self.stump.threshold, self.stump.left, -self.stump.left)

    def is_best(self, within: float = NEAR) -> bool:
        return self.error <= least_error(self.data, self.D) + within

    def is_worst(self) -> bool:
        """And, where the code reports an error, is that what it reports?"""
        owned = self.claimed is None or is_rounded(round(self.claimed, 2), self.error)
        return owned and 1 - self.error <= least_error(self.data, self.D) + NEAR

    def is_first_tried(self) -> bool:
        return self.stump.feature == 0 and len(set(self.x[self.x < self.stump.threshold])) < 2

    def is_between_rows(self) -> bool:
        """Is it halfway between two rows that follow one another, or meant as a constant?"""
        halfway = [*(self.x[:-1] + self.x[1:]) / 2, self.x[0] - 1, self.x[-1] + 1]
        return len(set(self.G)) == 1 or bool(np.isclose(halfway, self.stump.threshold).any())

    def is_on_grid(self, steps: int) -> bool:
        at = steps * (self.stump.threshold - self.x.min()) / (np.ptp(self.x) or 1)
        return len(set(self.G)) == 1 or abs(at - round(at)) < 1e-6

    def may_cut_equal_values(self) -> bool:
        """Would it be the best, if the points on its threshold could each take either side?"""
        on = self.x == self.stump.threshold
        elsewhere = self.D[~on & (self.G != self.data.y)].sum()
        return bool(on.sum() > 1 and elsewhere <= least_error(self.data, self.D) + NEAR)

    def beats(self, G: Any, D: Floats, features: Any = ..., lefts: Any = (-1, 1)) -> bool:
        """Is G as good as every real cut of these features, in these directions?"""
        errors = StumpSearch(self.data).columns.cuts(D).errors[features, 1:]
        least = min(np.nanmin(errors if left < 0 else 1 - errors) for left in lefts)
        return weighted_error(D, self.data.y, G) <= float(least) + NEAR


def least_error(data: Dataset, D: Floats) -> float:
    return weighted_error(D, data.y, StumpSearch(data)(D).predict(data.X))


# Would a search with this bug have made this pick? The narrowest bug comes first.
SEARCHES: list[tuple[str, Callable[[Pick], bool]]] = [
    ("indented", Pick.is_first_tried),
    ("no_constant", lambda p: len(set(p.G)) == 2 and p.beats(p.G, p.D)),
    ("strict", lambda p: p.beats(p.G_strict, p.D)),
    ("largest", Pick.is_worst),
    ("direction", lambda p: p.beats(p.G, p.D) or p.beats(-p.G, p.D)),
    ("one_direction", lambda p: p.stump.left == 1 and p.beats(p.G, p.D, lefts=[1])),
    ("one_direction", lambda p: p.stump.left == -1 and p.beats(p.G, p.D, lefts=[-1])),
    ("one_feature", lambda p: p.stump.feature == 0 and p.beats(p.G, p.D, 0)),
    (
        "one_feature",
        lambda p: p.stump.feature + 1 == p.data.X.shape[1] and p.beats(p.G, p.D, -1),
    ),
    ("counted", lambda p: p.beats(p.G, np.full(len(p.D), 1 / len(p.D)))),
    ("unsorted", Pick.is_between_rows),
    *(
        ("grid", partial(Pick.is_on_grid, steps=steps))
        for steps in (9, 10, 19, 20, 49, 99, 100)
    ),
    ("near_tie", lambda p: p.is_best(within=0.01)),
    ("equal_values", lambda p: p.is_best() or p.may_cut_equal_values()),
]


def not_the_best(pick: Pick, picks: list[Pick]) -> Fault:
    """One bad stump fits several bugs, so name one only if it fits every pick."""
    slip = next((slip for slip, fits in SEARCHES if all(map(fits, picks))), "")
    checklist = _(
        "Try every feature, a threshold between each two neighbouring values and one "
        "below them all, and both directions; keep the least weighted error."
    )
    message = sentences(_("Another stump has less weighted error."), "" if slip else checklist)
    detail = _(
        "yours: feature {feature}, threshold {threshold}, left {left}, whose error is {error}\n"
        "the least error is {least}",
        feature=pick.stump.feature,
        threshold=shown(pick.stump.threshold),
        left=pick.stump.left,
        error=shown(pick.error),
        least=shown(least_error(pick.data, pick.D)),
    )
    return Fault(_("The stump"), message, slip, detail)
