"""A round in words, with the actual numbers put into each formula."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .exact import ExactRound, Number, equals, exact_rounds, is_short, number
from .inputs import Floats, Mask
from .stumps import Search, Stump
from .summary import why_it_stopped
from .text import as_html, count, decimal, html_table, numbered, signed, subscript, text_table
from .trace import Trace, need_trace, sign

STEPS = ("weights", "stump", "error", "alpha", "reweight", "normalise", "vote")
FEW = 24  # up to this many points are numbered in pictures and listed in tables


@dataclass(frozen=True)
class Step:
    title: str
    question: str  # to ask a class before showing the rest
    sentence: str
    formula: str


class Story:
    """One round, told in the seven STEPS. `f` is the vote after it."""

    def __init__(
        self, trace: Trace, m: int, f: Floats, exact: Sequence[ExactRound], ties: list[Stump]
    ) -> None:
        self.trace, self.data, self.r, self.f = trace, trace.data, trace.round(m), f
        self.m, self.next = subscript(m), subscript(m + 1)
        self.G = self.r.stump.predict(self.data.X)
        self.wrong = self.G != self.data.y
        self.chosen, self.ties = m <= trace.chosen, ties
        self.perfect = math.isinf(self.r.alpha)
        self.kind = "stump" if isinstance(self.r.stump, Stump) else "classifier"
        self.noun = "point" if self.data.recipe is None else "row"
        numbers = exact[m - 1] if m <= len(exact) else self.r
        self.e: Number = numbers.error
        self.D: Any = numbers.D
        self.D_next: Any = numbers.D_next

    @cached_property
    def steps(self) -> dict[str, Step]:
        return {step: getattr(self, step)() for step in STEPS}

    def points(self, which: Mask) -> str:
        rows = self.data.rows[which]
        if len(rows) > 8:
            return count(len(rows), self.noun)
        return numbered(self.noun, rows)

    def weights(self) -> Step:
        if self.r.number == 1:
            sentence = f"All {count(len(self.data), self.noun)} start with the same weight."
        else:
            top = self.r.D.max()
            heaviest = self.points(np.isclose(self.r.D, top, rtol=1e-9, atol=0))
            sentence = (
                f"The weights come from round {self.r.number - 1}. Heaviest: {heaviest}, "
                f"at {number(self.D[self.r.D.argmax()])}."
            )
        question = f"Which {self.noun}s weigh the most as this round begins?"
        return Step("The weights", question, sentence, self._vector(self.m, self.D))

    def stump(self) -> Step:
        if self.chosen:
            sentence = "This stump was chosen for the round, in place of the search."
        elif not self.ties:
            sentence = "The weak learner is trained on the weighted points."
        elif len(self.ties) == 1:
            sentence = "Of all the stumps tried, this one leaves the least weight wrong."
        elif len(self.ties) == 2:
            sentence = (
                "Two stumps tie for the least weighted error, and we take the first. "
                f"The other says {self.ties[1]}."
            )
        else:
            sentence = (
                f"{len(self.ties):,} stumps tie for the least weighted error. We take the "
                "first: constants, then by feature, then by threshold."
            )
        question = f"Which {self.kind} leaves the least weight on its mistakes?"
        formula = f"G{self.m}(x){' =' if self.kind == 'stump' else ' is'} {self.r.stump}"
        return Step(f"The {self.kind}", question, sentence, formula)

    def error(self) -> Step:
        if self.wrong.any():
            sentence = (
                f"The {self.kind} is wrong on {self.points(self.wrong)}. "
                "Its error is the total weight of its mistakes."
            )
            formula = f"e{self.m} {self._sum_of_mistakes()}{equals(self.e)}"
        else:
            sentence, formula = f"The {self.kind} makes no mistakes.", f"e{self.m} = 0"
        question = f"Which {self.noun}s does it get wrong, and what do they weigh together?"
        return Step("Its error", question, sentence, formula)

    def _sum_of_mistakes(self) -> str:
        terms = [self.D[i] for i in np.flatnonzero(self.wrong)]
        if len(terms) == 1:
            return ""
        if len(terms) <= 6:
            return f"{self._relation(terms)} {' + '.join(self._numbers(terms))} "
        times = Counter(terms)
        if len(times) > 4:
            return f"= the sum of {len(terms):,} weights "
        products = " + ".join(f"{k} × {number(w)}" for w, k in times.items())
        return f"{self._relation(list(times))} {products} "

    def alpha(self) -> Step:
        alpha, e = self.r.alpha, self.e
        if self.perfect:
            always = "Never wrong" if alpha > 0 else "Always wrong, so its opposite is right"
            sentence = f"{always}: the say is infinite, and this {self.kind} alone decides."
        elif alpha > 0:
            sentence = f"Better than chance, so the {self.kind} gets a say α in the vote."
            sentence += " The smaller the error, the larger the say."
        elif alpha == 0:
            sentence = "An error of ½ is a coin toss, so it gets no say in the vote."
        else:
            sentence = "Worse than chance, so α is negative: the vote hears the opposite."
        formula = f"α{self.m} = ½ ln((1 − e{self.m})/e{self.m})"
        if 0 < e < 1 and is_short(e):
            formula += f" = ½ ln({(1 - e) / e})"
        elif 0 < e < 1:
            formula += f" ≈ ½ ln({number(1 - e)} / {number(e)})"
        formula += f" {'=' if self.perfect or alpha == 0 else '≈'} {decimal(alpha)}"
        question = "How large a say α does that error earn?"
        return Step("Its say", question, sentence, formula)

    def reweight(self) -> Step:
        alpha, m = self.r.alpha, self.m
        question = "Which weights grow, which shrink, and by what factor?"
        if self.perfect:
            sentence = "Every weight would shrink alike, so there is nothing to move."
            return Step("Reweight", question, sentence, "exp(−∞) = 0")
        if alpha > 0:
            sentence = "The mistakes grow and the others shrink, by the same factor."
        elif alpha == 0:
            sentence = "With α = 0, every weight is multiplied by 1."
        else:
            sentence = "With α below 0, the mistakes shrink and the others grow."
        up, down = (
            decimal(math.exp(a)) if abs(a) < 20 else f"exp({decimal(a)})"
            for a in (alpha, -alpha)
        )
        formula = f"wrong: × exp(α{m}) ≈ {up};   right: × exp(−α{m}) ≈ {down}"
        return Step("Reweight", question, sentence, formula)

    def normalise(self) -> Step:
        question = "Once the weights sum to 1 again, what share do the mistakes hold?"
        if self.perfect:
            sentence = "There is no total to divide by, so the weights stay as they are."
            return Step("Normalise", question, sentence, f"Z{self.m} = 0")
        sentence = (
            "Divide by the total, Z, so that the weights sum to 1 again. "
            "The mistakes now hold exactly half of the weight."
        )
        formula = f"Z{self.m} = Σ D{self.m} exp(−α{self.m} y G{self.m}) "
        formula += f"≈ {decimal(self.r.Z)};   "
        formula += self._vector(self.next, self.D_next)
        return Step("Normalise", question, sentence, formula)

    def vote(self) -> Step:
        wrong, tied = sign(self.f) != self.data.y, self.f == 0
        if wrong.any():
            sentence = f"The vote so far, sign f(x), is wrong on {self.points(wrong)}."
        else:
            sentence = f"The vote so far, sign f(x), gets every {self.noun} right."
        if tied.any():
            sentence += f" It is a tie on {self.points(tied)}, and a tie counts as +1."
        if self.r.number == len(self.trace) and self.trace.stop_reason == "no_edge":
            sentence += " " + why_it_stopped(self.trace)
        elif self.r.number == len(self.trace):
            sentence += " This is the last round."
        m = self.r.number
        shown = range(1, m + 1) if m <= 4 else (1, 2, 0, m)
        terms = (
            f"{decimal(self.trace.round(k).alpha)} G{subscript(k)}(x)" if k else "…"
            for k in shown
        )
        formula = "f(x) = " + " + ".join(terms).replace("+ −", "− ")
        question = f"With this {self.kind} added, which {self.noun}s does the vote get wrong?"
        return Step("The vote", question, sentence, formula)

    def _relation(self, weights: Sequence[Number]) -> str:
        return "=" if all(map(is_short, weights)) else "≈"

    def _numbers(self, weights: Sequence[Number]) -> list[str]:
        """All as fractions or all as decimals, so that they can be compared."""
        short = all(map(is_short, weights))
        return [number(w if short else float(w)) for w in weights]

    def _vector(self, m: str, D: Any) -> str:
        if len(D) <= 12:
            return f"D{m} {self._relation(D)} ({', '.join(self._numbers(D))})"
        low, high = np.min(D), np.max(D)
        if low == high:
            return f"D{m} = 1/{len(D)} for every {self.noun}"
        return f"D{m} runs from {number(low)} to {number(high)}"

    def table(self) -> list[list[str]]:
        """The arithmetic point by point; for a large dataset, the heaviest points."""
        rows = np.sort(np.argsort(-self.r.D_next, kind="stable")[:FEW])
        columns = {
            self.noun: [str(row) for row in self.data.rows[rows]],
            "y": [signed(y) for y in self.data.y[rows]],
            f"G{self.m}(x)": [signed(self.G[i]) + " ✗" * int(self.wrong[i]) for i in rows],
            f"D{self.m}": self._numbers([self.D[i] for i in rows]),
            "reweighted": [decimal(w * self.r.Z) for w in self.r.D_next[rows]],
            f"D{self.next}": self._numbers([self.D_next[i] for i in rows]),
            "f(x)": [decimal(f, sign=True) if f else "0 (tie)" for f in self.f[rows]],
        }
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]


@dataclass(frozen=True, repr=False)
class Explanation:
    """Reads well as text, and better in a notebook."""

    heading: str
    steps: Sequence[Step] = ()
    table: Sequence[Sequence[str]] = ()
    note: str = ""

    def __repr__(self) -> str:
        steps = [f"{s.title}. {s.sentence}\n    {s.formula}" for s in self.steps]
        return "\n".join(
            filter(None, [self.heading, *steps, self.note, text_table(self.table)])
        )

    def _repr_html_(self) -> str:
        steps = "".join(
            f'<li style="margin-bottom:0.5em"><b>{as_html(s.title)}.</b> {as_html(s.sentence)}'
            f'<br><span style="font-size:1.15em">{as_html(s.formula)}</span></li>'
            for s in self.steps
        )
        note = f"<p>{as_html(self.note)}</p>" if self.note else ""
        table = html_table(self.table) if self.table else ""
        return f"<p><b>{as_html(self.heading)}</b></p><ol>{steps}</ol>{note}{table}"


def explain(trace: Trace, round: int | None = None) -> Explanation:
    """Write out one round's arithmetic; the last round, unless `round` says which."""
    need_trace(trace)
    if not trace and round in (None, 0, 1):
        return Explanation(why_it_stopped(trace))
    r = trace.round(len(trace) if round is None else round)
    search, so_far = trace.learner(trace.data), trace.upto(r.number)
    ties = search.best(r.D) if isinstance(search, Search) else []
    f = so_far.decision_function(trace.data)
    story = Story(trace, r.number, f, exact_rounds(so_far), ties)
    note = f"The {FEW} heaviest of {len(f):,} {story.noun}s:" if len(f) > FEW else ""
    heading = f"Round {r.number:,} of {len(trace):,}"
    return Explanation(heading, list(story.steps.values()), story.table(), note)
