"""The datasets that a student's code is tried on, and what a wrong stump gives away."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import datasets
from ..boosting import weighted_error
from ..dataset import Dataset
from ..inputs import Floats
from ..stumps import ExactStumps, Stump
from .student import Fault, as_numbers, shown

ROUNDS = 8
NEAR = 1e-6  # a student's weights may drift this far from ours and break a tie otherwise

# The book's example alone hides most bugs. The others need a constant stump, a later
# feature, a reweighting that differs from the ensemble's, and thresholds off any grid.
TRIALS = {
    "textbook_1d": datasets.textbook_1d(),
    "five_points_harrington": datasets.five_points_harrington(),
    "job_applicants": datasets.job_applicants(),
    "schapire_toy": datasets.schapire_toy(),
    "unevenly spaced points": Dataset(
        [
            [0.04, -3],
            [-20, 5],
            [0.01, 900],
            [0.05, -2],
            [70, 4],
            [0.02, -1],
            [0.03, 6],
            [-1, 2],
        ],
        [1, -1, -1, 1, -1, -1, 1, 1],
    ),
}


@dataclass(frozen=True)
class Pick:
    """The stump that a student's code chose for weights D."""

    data: Dataset
    D: Floats
    stump: Stump

    @classmethod
    def read(cls, data: Dataset, D: Floats, answer: Any) -> "Pick":
        feature, threshold, left = as_numbers("(feature, threshold, left)", answer, (3,))
        if feature not in range(data.X.shape[1]) or left not in (-1, 1) or np.isnan(threshold):
            rule = "feature is a column of X from 0, threshold a number, and left +1 or −1."
            raise Fault("The stump", f"Its {rule}", detail=f"yours: {shown(answer)}")
        return cls(data, D, Stump(int(feature), float(threshold), int(left)))

    @property
    def G(self) -> Any:
        return self.stump.predict(self.data.X)

    @property
    def G_strict(self) -> Any:
        """What the stump says to code that writes < for <=."""
        x = self.data.X[:, self.stump.feature]
        return np.where(x < self.stump.threshold, self.stump.left, -self.stump.left)

    def is_best(self) -> bool:
        return (
            weighted_error(self.D, self.data.y, self.G) <= least_error(self.data, self.D) + NEAR
        )

    def beats(self, G: Any, D: Floats, features: Any = ..., lefts: Any = (-1, 1)) -> bool:
        """Is G as good as every real cut of these features, in these directions?"""
        errors = ExactStumps()(self.data).errors(D)[features, 1:]
        least = min(np.nanmin(errors if left < 0 else 1 - errors) for left in lefts)
        return weighted_error(D, self.data.y, G) <= float(least) + NEAR


def least_error(data: Dataset, D: Floats) -> float:
    return weighted_error(D, data.y, ExactStumps()(data)(D).predict(data.X))


# Would a search with this bug have made this pick? The narrowest bug comes first.
SEARCHES: list[tuple[str, Callable[[Pick], bool]]] = [
    ("no_constant", lambda p: p.beats(p.G, p.D)),
    ("strict", lambda p: p.beats(p.G_strict, p.D)),
    ("direction", lambda p: p.beats(p.G, p.D) or p.beats(-p.G, p.D)),
    ("one_direction", lambda p: p.stump.left == 1 and p.beats(p.G, p.D, lefts=[1])),
    ("one_direction", lambda p: p.stump.left == -1 and p.beats(p.G, p.D, lefts=[-1])),
    ("one_feature", lambda p: p.stump.feature == 0 and p.beats(p.G, p.D, 0)),
    (
        "one_feature",
        lambda p: p.stump.feature + 1 == p.data.X.shape[1] and p.beats(p.G, p.D, -1),
    ),
    ("counted", lambda p: p.beats(p.G, np.full(len(p.D), 1 / len(p.D)))),
]


def not_the_best(pick: Pick, picks: list[Pick]) -> Fault:
    """One bad stump fits several bugs, so name one only if it fits every pick."""
    slip = next((slip for slip, fits in SEARCHES if all(map(fits, picks))), "")
    message = "Another stump has less weighted error."
    if not slip:
        message += (
            " Try every feature, a threshold between each two neighbouring values and one "
            "below them all, and both directions; keep the least weighted error."
        )
    s, error = pick.stump, weighted_error(pick.D, pick.data.y, pick.G)
    detail = (
        f"yours: feature {s.feature}, threshold {shown(s.threshold)}, left {s.left}, "
        f"whose error is {shown(error)}\n"
        f"the least error is {shown(least_error(pick.data, pick.D))}"
    )
    return Fault("The stump", message, slip, detail)
