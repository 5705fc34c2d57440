"""The drill without its widget: endless problems, a round at a time."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any

from ..words.explanation import Explanation, explain
from ..words.formats import subscript
from ..words.language import _
from ..words.markup import Table
from .by_hand.check import check_round
from .feedback import Feedback, Finding
from .problems import problem, seed_text

USUAL = {"points": 10, "features": 2, "rounds": 3}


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

    def answers(self) -> dict[str, Any]:
        """Empty boxes are left out. A stump or the weights count once they are whole."""
        answers: dict[str, Any] = {}
        if self.threshold.strip():
            stump = self.feature, self.threshold, self.left
            answers["stump"] = ... if None in stump else stump
        numbers = {"error": self.error, "alpha": self.alpha, "Z": self.Z}
        answers |= {name: text for name, text in numbers.items() if text.strip()}
        if any(weights := [text.strip() for text in self.D_next]):
            answers["D_next"] = weights if all(weights) else ...
        return answers


class Drill:
    def __init__(self, seed: Any = None, **settings: int) -> None:
        self.seed = seed_text(secrets.randbelow(10**6) if seed is None else seed)
        self.settings, self.number, self.round = settings, 1, 1
        self.problem = problem(self.seed, **settings)
        self.D: list[str] | None = None  # the student's own weights for this round

    @property
    def is_last_round(self) -> bool:
        return self.round == len(self.problem.trace)

    def table(self) -> Table:
        """A row for each point, with its weight in this round."""
        m = subscript(self.round)
        exact = [f"D{m}", *map(str, self.problem.trace.exact_rounds()[self.round - 1].D)]
        D = [_("your D{m}", m=m), *self.D] if self.D else exact
        return [*zip(*self.problem.table(), D, strict=True)]

    def check(self, form: Form) -> tuple[Feedback, dict[str, Finding]]:
        """The feedback, and its findings by the name of the answer."""
        answers = form.answers()
        feedback = check_round(self.problem.trace, self.round, D=self.D, **answers)
        return feedback, dict(zip(answers, feedback.findings, strict=True))

    def working(self) -> Explanation:
        return explain(self.problem.trace, self.round)

    def next_round(self, form: Form) -> None:
        """Go on from the student's weights if they were right, however they were rounded."""
        if not self.is_last_round:
            trace, answers = self.problem.trace, form.answers()
            answers["stump"] = trace.round(self.round).stump
            last = check_round(trace, self.round, D=self.D, **answers).findings[-1]
            self.D = answers.get("D_next") if last.verdict == "right" else None
            self.round += 1

    def new_problem(self) -> None:
        self.problem = problem(f"{self.seed}/{self.number + 1}", **self.settings)
        self.number, self.round, self.D = self.number + 1, 1, None

    def call(self) -> str:
        """The code that brings this problem back."""
        settings = [f"{k}={v}" for k, v in self.settings.items() if v != USUAL[k]]
        seed = json.dumps(self.problem.seed, ensure_ascii=False)
        return f"ab.drill({', '.join([seed, *settings])})"
