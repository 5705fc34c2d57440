"""The stumps that a student's search picks, and what a wrong one gives away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from ...core.boosting import weighted_error
from ...core.dataset import Dataset
from ...core.stumps import Stump, StumpSearch
from ...numerics import Floats, Ints
from ...words.language import _, sentences
from .running import Case, Fault, as_numbers, shown

# A student's arithmetic may differ this much from ours, and so break a tie another way.
ARITHMETIC_SLACK = 1e-5

Thresholds = Callable[[Floats], Floats]  # where to cut a column


@dataclass(frozen=True)
class Pick:
    """The stump that a student's code chose for weights D."""

    data: Dataset
    D: Floats
    stump: Stump

    @classmethod
    def read(cls, data: Dataset, D: Floats, answer: object) -> "Pick":
        feature, threshold, left = as_numbers("(feature, threshold, left)", answer, (3,))
        if feature not in range(data.X.shape[1]) or left not in (-1, 1) or np.isnan(threshold):
            rule = _(
                "Its feature is a column of X from 0, threshold a number, and left +1 or −1."
            )
            raise Fault(_("The stump"), rule, detail=_("yours: {yours}", yours=shown(answer)))
        return cls(data, D, Stump(int(feature), float(threshold), int(left)))

    @property
    def x(self) -> Floats:
        return self.data.X[:, self.stump.feature]

    @property
    def error(self) -> float:
        return weighted_error(self.D, self.data.y, self.G)

    @property
    def G(self) -> Ints:
        return self.stump.predict(self.data.X)

    @property
    def G_strict(self) -> Ints:
        """The stump's predictions in code that writes < for <=."""
        return np.where(self.x < self.stump.threshold, self.stump.left, -self.stump.left)

    def judge(self, case: Case) -> None:
        """Fail the case if another stump has less error."""
        case.seen.append(self)
        if self.error > least_error(self.data, self.D) + ARITHMETIC_SLACK:
            case.fail(NotBest(self))

    def is_best_facing(self, left: int) -> bool:
        """Could it come from a search that tries only this direction?"""
        return self.stump.left == left and self.beats(self.G, lefts=[left])

    def is_best_of(self, feature: int) -> bool:
        """Could it come from a search that tries only this feature?"""
        return self.stump.feature == feature and self.beats(self.G, features=[feature])

    def is_best_at(self, thresholds: Thresholds) -> bool:
        """Could it come from a search that cuts each column x only at `thresholds(x)`?"""
        is_tried = np.isclose(thresholds(self.x), self.stump.threshold).any()
        is_constant = len(set(self.G)) == 1
        return (is_tried or is_constant) and self.beats(self.G, thresholds=thresholds)

    def beats(
        self,
        G: Ints,
        features: list[int] | slice = slice(None),
        lefts: Sequence[int] = (-1, 1),
        thresholds: Thresholds = np.unique,
    ) -> bool:
        """Is G as good as every real cut of these features, in these directions?"""
        y = self.data.y
        error = weighted_error(self.D, y, G)
        for x, left in product(self.data.X.T[features], lefts):
            cuts = thresholds(x)
            cuts = cuts[(x.min() <= cuts) & (cuts < x.max())]  # the others make constants
            wrong = np.where(x <= cuts[:, None], left, -left) != y  # a row for each cut
            if (wrong @ self.D < error - ARITHMETIC_SLACK).any():
                return False
        return True


def least_error(data: Dataset, D: Floats) -> float:
    return weighted_error(D, data.y, StumpSearch(data)(D).predict(data.X))


def _between_rows(x: Floats) -> Floats:
    return (x[:-1] + x[1:]) / 2


def _grid(x: Floats, steps: int) -> Floats:
    return np.linspace(x.min(), x.max(), steps + 1)


# Would a search with this bug have made this pick? The narrowest bug comes first.
FAULTY_SEARCHES: list[tuple[str, Callable[[Pick], bool]]] = [
    ("no_constant", lambda p: p.beats(p.G)),
    ("strict", lambda p: p.beats(p.G_strict)),
    ("direction", lambda p: p.beats(p.G) or p.beats(-p.G)),
    ("one_direction", lambda p: p.is_best_facing(+1)),
    ("one_direction", lambda p: p.is_best_facing(-1)),
    ("one_feature", lambda p: p.is_best_of(feature=0)),
    ("one_feature", lambda p: p.is_best_of(feature=p.data.X.shape[1] - 1)),
    ("counted", lambda p: replace(p, D=np.ones(len(p.D))).beats(p.G)),
    ("unsorted", lambda p: p.is_best_at(_between_rows)),
    ("unsorted", lambda p: p.is_best_at(lambda x: np.append(_between_rows(x), x[0] - 1))),
    *(
        ("grid", partial(Pick.is_best_at, thresholds=partial(_grid, steps=steps)))
        for steps in (9, 10, 19, 20, 49, 99, 100)
    ),
]


class NotBest(Fault):
    needs_evidence = True

    def __init__(self, pick: Pick) -> None:
        detail = _(
            "yours: feature {feature}, threshold {threshold}, left {left}, "
            "whose error is {error}\nthe least error is {least}",
            feature=pick.stump.feature,
            threshold=shown(pick.stump.threshold),
            left=pick.stump.left,
            error=shown(pick.error),
            least=shown(least_error(pick.data, pick.D)),
        )
        super().__init__(_("The stump"), _("Another stump has less weighted error."), detail)

    def explain(self, seen: list[object]) -> None:
        """Name the first bug that fits every pick. One bad stump may fit several."""
        picks = [pick for pick in seen if isinstance(pick, Pick)]
        for slip, fits in FAULTY_SEARCHES:
            if all(map(fits, picks)):
                self.because(slip)
                return
        checklist = _(
            "Try every feature, a threshold between each two neighbouring values and one "
            "below them all, and both directions; keep the least weighted error."
        )
        self.finding = replace(self.finding, message=sentences(self.finding.message, checklist))
