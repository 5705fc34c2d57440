"""The drill without its widget: endless problems, a round at a time."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any

from ..core.pool import Pool
from ..core.trace import Trace
from ..story.explanation import Explanation, explain
from ..story.round_values import RoundValues
from ..words.formats import numbers, subscript
from ..words.language import _, sentences
from ..words.markup import Table, as_html, html_table
from .by_hand.check import check_round
from .feedback import Feedback, Finding
from .problems import Problem, problem, seed_text, settings_given
from .squared_paper import squared_paper
from .statement import conditions, given_table

ALWAYS = -1  # in place of a feature, for a constant stump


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
        """Empty boxes are left out. A stump or the weights count once they are whole."""
        answers: dict[str, Any] = {}
        if self.name:
            answers["stump"] = self.name
        elif self.feature == ALWAYS:
            answers["stump"] = (0, "inf", self.left) if self.left else ...
        elif self.threshold.strip():
            stump = self.feature, self.threshold, self.left
            answers["stump"] = ... if None in stump else stump
        typed = {"error": self.error, "alpha": self.alpha, "Z": self.Z}
        answers |= {name: text for name, text in typed.items() if text.strip()}
        if any(weights := [text.strip() for text in self.D_next]):
            answers["D_next"] = weights if all(weights) else ...
        return answers


def status(feedback: Feedback) -> str:
    """As HTML: how the round stands, or else how to begin."""
    how = _(
        "Type a fraction such as 3/14, or a decimal. "
        "Each answer is marked as you leave its box."
    )
    begun = any(finding.verdict != "blank" for finding in feedback.findings)
    said = f"<b>{as_html(feedback.heading)}</b>" if begun else as_html(how)
    return f'<div role="status">{said}</div>'


class Drill:
    def __init__(self, seed: Any = None, question: Any = None, **settings: Any) -> None:
        if seed is not None and question is not None:
            raise ValueError(_("Give a seed or a question, not both."))
        self.seed = seed_text(secrets.randbelow(10**6) if seed is None else seed)
        self.settings, self.number, self.round = settings, 1, 1
        self.is_set = question is not None  # then there is no other problem to go on to
        self.problem = Problem.of(question) if self.is_set else problem(self.seed, **settings)
        self.D: list[str] | None = None  # the student's own weights for this round

    @classmethod
    def asked_for(cls, seed: Any = None, *, question: Any = None, **settings: Any) -> "Drill":
        """From `drill`'s arguments."""
        if isinstance(seed, Trace | Problem) and question is None:
            seed, question = None, seed
        return cls(seed, question, **settings_given(question, **settings))

    def place(self) -> dict[str, Any]:
        """What `resume` takes."""
        return {"seed": self.seed, "number": self.number, "round": self.round, "D": self.D}

    def resume(self, seed: str, number: int, round: int, D: list[str] | None) -> None:
        self.seed, self.number, self.round, self.D = seed, number, round, D
        if not self.is_set:
            self.problem = problem(f"{seed}/{number}" if number > 1 else seed, **self.settings)

    def choices(self) -> dict[str, list[tuple[str, Any]]]:
        """The lists from which a classifier is put together, by their names in a Form."""
        data = self.problem.data
        if isinstance(data, Pool):
            return {"name": [(c.name, c.name) for c in data.classifiers]}
        features = [(name, j) for j, name in enumerate(data.feature_names)]
        constant = [] if self.problem.seed else [(_("always"), ALWAYS)]
        return {"left": [("+1", 1), ("−1", -1)], "feature": features + constant}

    @property
    def is_last_round(self) -> bool:
        return self.round == len(self.problem.trace)

    @property
    def is_given(self) -> bool:
        """Does the question name this round's classifier?"""
        return self.round <= self.problem.trace.chosen

    def task(self) -> str:
        now = {"m": subscript(self.round), "next": subscript(self.round + 1)}
        if self.problem.seed:
            return _("Find the best stump for D{m}, then e, α, Z and D{next}.", **now)
        find = _("Go from D{m} to e, α, Z and D{next}.", **now)
        return sentences(conditions(self.problem.trace), find)

    def question(self) -> str:
        """As HTML."""
        heading = _("Round {m} of {rounds}.", m=self.round, rounds=len(self.problem.trace))
        how, back = as_html(_("To come back to this problem:")), ""
        if not self.is_set:
            back = f"<br>{how} <code>{as_html(self.call())}</code>"
        given = squared_paper(self.problem.data) + html_table(self.table())
        task = f"<b>{as_html(heading)}</b> {as_html(self.task())}{back}"
        return f'{task}<div class="ab-beside">{given}</div>'

    def table(self) -> Table:
        """A row for each point, with its weight in this round."""
        trace, m = self.problem.trace, subscript(self.round)
        exact = [
            f"D{m}",
            *numbers(RoundValues.of(trace, self.round).D.at(range(len(trace.data)))),
        ]
        D = [_("your D{m}", m=m), *self.D] if self.D else exact
        return [*zip(*given_table(trace), D, strict=True)]

    def check(self, form: Form) -> tuple[Feedback, dict[str, Finding]]:
        """The feedback on the round, and the finding for each answer that is begun."""
        begun = form.answers()
        answers = dict.fromkeys(["stump", "error", "alpha", "Z", "D_next"], ...) | begun
        if self.is_given:
            del answers["stump"]
        feedback = check_round(self.problem.trace, self.round, D=self.D, **answers)
        findings = zip(answers, feedback.findings, strict=True)
        return feedback, {name: finding for name, finding in findings if name in begun}

    def working(self) -> Explanation:
        return explain(self.problem.trace, self.round)

    def next_round(self, form: Form) -> None:
        """Go on from the student's weights if they were right, however they were rounded."""
        if not self.is_last_round:
            trace = self.problem.trace
            answers = form.answers()
            answers.setdefault("D_next", ...)
            # The next round goes on from the trace's classifier, even where another tied.
            G = trace.round(self.round).stump
            answers["stump"] = None if self.is_given else G if trace.data.has_labels else str(G)
            last = check_round(trace, self.round, D=self.D, **answers).findings[-1]
            self.D = answers["D_next"] if last.verdict == "right" else None
            self.round += 1

    def new_problem(self) -> None:
        self.resume(self.seed, self.number + 1, 1, None)

    def call(self) -> str:
        """The code that brings this problem back."""
        settings = [f"{k}={v}" for k, v in self.settings.items()]
        seed = json.dumps(self.problem.seed, ensure_ascii=False)
        return f"ab.drill({', '.join([seed, *settings])})"
