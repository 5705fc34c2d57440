"""The drill's boxes and lists, and how what is in them becomes answers to check."""

from dataclasses import dataclass, field
from typing import Any

from ..core.pool import Pool
from ..practice.problems import Problem
from ..words.language import _
from .model import Message

NO_FEATURE = -1  # a constant stump asks about no feature


@dataclass
class Form:
    """What a student has chosen and typed so far."""

    feature: int | None = None
    left: int | None = None
    threshold: str = ""
    error: str = ""
    alpha: str = ""
    Z: str = ""
    D_next: list[str] = field(default_factory=list)
    name: str | None = None  # of one of a pool's classifiers

    def answers(self) -> dict[str, Any]:
        """The answers that are begun, for `check_round`. An unfinished one is `...`."""
        answers: dict[str, Any] = {}
        if self.name:
            answers["stump"] = self.name
        elif self.feature == NO_FEATURE:
            answers["stump"] = (0, "inf", self.left) if self.left else ...
        elif self.threshold.strip():
            stump = (self.feature, self.threshold, self.left)
            answers["stump"] = ... if None in stump else stump
        typed = {"error": self.error, "alpha": self.alpha, "Z": self.Z}
        answers |= {name: text for name, text in typed.items() if text.strip()}
        weights = [text.strip() for text in self.D_next]
        if any(weights):
            answers["D_next"] = weights if all(weights) else ...
        return answers


def blank_form(problem: Problem) -> Form:
    """A form with nothing in it but the feature, if there is only one to choose."""
    data = problem.data
    has_one_feature = data.has_labels and data.X.shape[1] == 1
    return Form(feature=0 if has_one_feature else None)


def form_layout(problem: Problem, is_set: bool) -> Message:
    """What drill.js lays out, under the names of a Form's fields and the drill's actions."""
    return {
        "choices": _choices(problem),
        "points": problem.data.point_names(),
        "spoken": {
            "name": _("G is"),
            "left": _("G is, up to the threshold"),
            "feature": _("if this feature"),
            "threshold": _("≤ this threshold"),
        },
        "words": {
            "name": _("G is"),
            "left": _("G is"),
            "feature": _("if"),
            "D_next": _("The next weights, point by point"),
            "check": _("Check"),
            "working": _("Show the working"),
            "next": _("Next round"),
            "new": _("Start again") if is_set else _("New problem"),
        },
    }


def _choices(problem: Problem) -> dict[str, list[tuple[str, str | int]]]:
    """The lists from which a classifier is put together. A choice is its words and value."""
    data = problem.data
    if isinstance(data, Pool):
        return {"name": [(each.name, each.name) for each in data.classifiers]}
    features: list[tuple[str, str | int]] = [
        (name, j) for j, name in enumerate(data.feature_names)
    ]
    if not problem.seed:  # only a lecturer's own question can need a constant stump
        features.append((_("always"), NO_FEATURE))
    return {"left": [("+1", +1), ("−1", -1)], "feature": features}
