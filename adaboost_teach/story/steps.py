"""A round in words, with the actual numbers put into each formula."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ..numerics.learner import Tried
from ..words.formats import (
    decimal,
    is_short,
    listing,
    number,
    numbers,
    relation,
    subscript,
)
from ..words.language import _, sentences
from ..words.summary import why_it_stopped
from .arithmetic import odds, sum_of_weights
from .naming import as_heavy, counted, which_points
from .round_values import RoundValues, Weights

Step = Literal["weights", "stump", "error", "alpha", "reweight", "normalise", "vote"]
STEPS: tuple[Step, ...] = get_args(Step)
FEW = 24  # up to this many points are numbered in pictures and listed in tables
MOST_TERMS = 8  # a longer vote is written with "…" in its middle
MOST_WEIGHTS_WRITTEN = 12  # of more weights, only the range is given


def terms_shown(m: int) -> list[int | None]:
    """List the rounds that the vote's sum shows. None stands for the middle of a long one."""
    if m <= MOST_TERMS:
        return list(range(1, m + 1))
    return [1, 2, 3, 4, None, m]


@dataclass(frozen=True)
class StepText:
    """All that is said about one step."""

    title: str
    question: str  # to ask a class before showing the rest
    sentence: str
    formula: str


class Story:
    """The words of one round. Each of STEPS is a method that returns its StepText."""

    def __init__(self, now: RoundValues) -> None:
        self.now = now
        self.data = now.data
        self.r = now.r
        self.m = subscript(now.m)

    def steps(self) -> list[StepText]:
        return [getattr(self, step)() for step in STEPS]

    def by_kind(self, of_stump: str, of_other: str) -> str:
        """Choose the wording for a stump, or for any other classifier."""
        return of_stump if self.r.cut else of_other

    def by_data(self, of_points: str, of_rows: str) -> str:
        """Choose the wording for points, or for the rows of a file."""
        return of_rows if self.data.from_file else of_points

    def weights(self) -> StepText:
        now = self.now
        top = int(self.r.D.argmax())
        (weight,) = now.D.at([top])
        heaviest = _(
            "Heaviest: {points}, at {weight}.",
            points=which_points(self.data, as_heavy(self.r.D, top)),
            weight=number(weight),
        )
        if now.m > 1:
            sentence = sentences(_("The weights come from round {m}.", m=now.m - 1), heaviest)
        elif now.trace.start.is_equal:
            every = counted(self.data, len(self.data))
            sentence = _("All {points} start with the same weight.", points=every)
        else:
            sentence = sentences(_("The starting weights are given."), heaviest)
        question = self.by_data(
            _("Which points weigh the most as this round begins?"),
            _("Which rows weigh the most as this round begins?"),
        )
        return StepText(
            _("The weights"), question, sentence, self._weights_formula(now.m, now.D)
        )

    def stump(self) -> StepText:
        tried = self.now.tried
        if self.now.chosen:
            sentence = self.by_kind(
                _("This stump was chosen for the round, in place of the search."),
                _("This classifier was chosen for the round, in place of the search."),
            )
        elif tried is None:
            sentence = _("The weak learner is trained on the weighted points.")
        elif tried.cuts:
            sentence = _why_this_stump(tried)
        else:
            sentence = _why_this_classifier(tried)
        G = f"G{self.m}(x)"
        question = self._which_classifier()
        if self.r.cut:
            return StepText(_("The stump"), question, sentence, f"{G} = {self.r.stump}")
        formula = _("{G} is {classifier}", G=G, classifier=self.r.stump)
        return StepText(_("The classifier"), question, sentence, formula)

    def _which_classifier(self) -> str:
        if self.now.chosen:
            return _("This round's G is chosen for us. Which one would the search have taken?")
        if self.now.tried and self.now.tried.negates:
            return _("Which classifier's error is the furthest from ½?")
        return self.by_kind(
            _("Which stump leaves the least weight on its mistakes?"),
            _("Which classifier leaves the least weight on its mistakes?"),
        )

    def error(self) -> StepText:
        question = self.by_data(
            _("Which points does it get wrong, and what do they weigh together?"),
            _("Which rows does it get wrong, and what do they weigh together?"),
        )
        if not self.now.wrong.any():
            sentence = self.by_kind(
                _("The stump makes no mistakes."), _("The classifier makes no mistakes.")
            )
            return StepText(_("Its error"), question, sentence, f"e{self.m} = 0")
        points = which_points(self.data, self.now.wrong)
        sentence = sentences(
            self.by_kind(
                _("The stump is wrong on {points}.", points=points),
                _("The classifier is wrong on {points}.", points=points),
            ),
            _("Its error is the total weight of its mistakes."),
        )
        weights = self.now.D.at(np.flatnonzero(self.now.wrong))
        formula = f"e{self.m} {sum_of_weights(weights, self.now.e)}"
        return StepText(_("Its error"), question, sentence, formula)

    def alpha(self) -> StepText:
        alpha = self.r.alpha
        e = self.now.e
        formula = f"α{self.m} = ½ ln((1 − e{self.m})/e{self.m})"
        if 0 < e < 1 and is_short(e):
            formula += f" = ½ ln({(1 - e) / e})"
        elif 0 < e < 1:
            formula += f" ≈ ½ ln({odds(float(e), alpha)})"
        equals = "=" if self.now.perfect or alpha == 0 else "≈"
        formula += f" {equals} {decimal(alpha)}"
        question = _("How large a coefficient α does that error earn?")
        return StepText(_("Its coefficient"), question, self._what_alpha_means(), formula)

    def _what_alpha_means(self) -> str:
        alpha = self.r.alpha
        if alpha == math.inf:
            return _("Never wrong: α is infinite, and it alone decides.")
        if alpha == -math.inf:
            return _(
                "Always wrong, so its opposite is right: α is infinite, and it alone decides."
            )
        if alpha == 0:
            return _("An error of ½ is a coin toss, so α is 0 and the vote ignores it.")
        if alpha < 0:
            return _(
                "Worse than chance, so α is negative: the vote counts the opposite answer."
            )
        return sentences(
            self.by_kind(
                _(
                    "Better than chance, so the stump gets a positive coefficient α in the "
                    "vote."
                ),
                _(
                    "Better than chance, so the classifier gets a positive coefficient α in "
                    "the vote."
                ),
            ),
            _("The smaller the error, the larger α is."),
        )

    def reweight(self) -> StepText:
        alpha = self.r.alpha
        question = _("Which weights grow, which shrink, and by what factor?")
        if self.now.perfect:
            sentence = _("Every weight would shrink alike, so there is nothing to move.")
            return StepText(_("Reweight"), question, sentence, "exp(−∞) = 0")
        if alpha > 0:
            sentence = _("The mistakes grow and the others shrink, by the same factor.")
        elif alpha == 0:
            sentence = _("With α = 0, every weight is multiplied by 1.")
        else:
            sentence = _("With α below 0, the mistakes shrink and the others grow.")
        grow = f"exp(α{self.m}) ≈ {_exp(alpha)}"
        shrink = f"exp(−α{self.m}) ≈ {_exp(-alpha)}"
        formula = _("wrong: × {grow};   right: × {shrink}", grow=grow, shrink=shrink)
        return StepText(_("Reweight"), question, sentence, formula)

    def total(self) -> str:
        """Write the formula for Z."""
        if self.now.perfect:
            return f"Z{self.m} = 0"
        return f"Z{self.m} = Σ D{self.m} exp(−α{self.m} y G{self.m}) ≈ {decimal(self.r.Z)}"

    def normalise(self) -> StepText:
        question = _("Once the weights sum to 1 again, what share do the mistakes hold?")
        if self.now.perfect:
            sentence = _("There is no total to divide by, so the weights stay as they are.")
            return StepText(_("Normalise"), question, sentence, self.total())
        sentence = _(
            "Divide by the total, Z, so that the weights sum to 1 again. "
            "The mistakes now hold exactly half of the weight."
        )
        new_weights = self._weights_formula(self.now.m + 1, self.now.D_next)
        formula = f"{self.total()};   {new_weights}"
        return StepText(_("Normalise"), question, sentence, formula)

    def vote(self) -> StepText:
        sentence = sentences(self._how_the_vote_does(), self._ties(), self._ending())
        question = self.by_data(
            _("With this round added, which points does the vote get wrong?"),
            _("With this round added, which rows does the vote get wrong?"),
        )
        return StepText(_("The vote"), question, sentence, self._sum_of_votes())

    def _how_the_vote_does(self) -> str:
        if self.now.missed.any():
            missed = which_points(self.data, self.now.missed)
            return _("The vote so far, sign f(x), is wrong on {points}.", points=missed)
        return self.by_data(
            _("The vote so far, sign f(x), gets every point right."),
            _("The vote so far, sign f(x), gets every row right."),
        )

    def _ties(self) -> str:
        tied = self.now.after.f == 0
        if not tied.any():
            return ""
        points = which_points(self.data, tied)
        if self.data.has_labels:
            return _("It is a tie on {points}, and a tie counts as +1.", points=points)
        return _("It is a tie on {points}, and a tie counts as wrong.", points=points)

    def _ending(self) -> str:
        trace = self.now.trace
        if self.now.m < len(trace):
            return ""
        if trace.stop_reason == "no_edge":
            return why_it_stopped(len(trace), trace.stop_reason)
        return _("This is the last round.")

    def _sum_of_votes(self) -> str:
        return "f = " + " ".join(self._term(k) for k in terms_shown(self.now.m))

    def _term(self, k: int | None) -> str:
        """Write round k's part of the vote, such as "+ 0.6496 G₂"."""
        if k is None:
            return "+ …"
        r = self.now.trace.round(k)
        G = f"G{subscript(k)}" if self.data.has_labels else f"[{r.stump}]"
        if k == 1:
            return f"{decimal(r.alpha)} {G}"
        sign = "−" if r.alpha < 0 else "+"
        return f"{sign} {decimal(abs(r.alpha))} {G}"

    def _weights_formula(self, round: int, D: Weights) -> str:
        """Write out a few weights, or the range of many."""
        m = subscript(round)
        n = len(self.data)
        if n <= MOST_WEIGHTS_WRITTEN:
            weights = D.at(range(n))
            return f"D{m} {relation(*weights)} ({', '.join(numbers(weights))})"
        low, high = D.at([int(D.floats.argmin()), int(D.floats.argmax())])
        if low != high:
            return _("D{m} runs from {low} to {high}", m=m, low=number(low), high=number(high))
        return self.by_data(
            _("D{m} = 1/{n} for every point", m=m, n=n),
            _("D{m} = 1/{n} for every row", m=m, n=n),
        )


def _exp(power: float) -> str:
    """Write exp(power) as a number, unless it is too large or too small to read."""
    return decimal(math.exp(power)) if abs(power) < 20 else f"exp({decimal(power)})"


def _why_this_stump(tried: Tried) -> str:
    if len(tried.tied) == 1:
        return _("Of all the stumps tried, this one leaves the least weight wrong.")
    if len(tried.tied) == 2:
        return _(
            "Two stumps tie for the least weighted error, and we take the first. "
            "The other is {other}.",
            other=tried.best()[1],
        )
    return _(
        "{n:,} stumps tie for the least weighted error. We take the first: constants, "
        "then by feature, then by threshold.",
        n=len(tried.tied),
    )


def _why_this_classifier(tried: Tried) -> str:
    winner, *others = tried.best()
    if tried.negates:
        why = _("Of all the classifiers, {name} has the error furthest from ½.", name=winner)
    else:
        why = _("Of all the classifiers, {name} leaves the least weight wrong.", name=winner)
    if not others:
        return why
    tie = _("It ties with {others}, and the first listed wins.", others=listing(others, most=4))
    return sentences(why, tie)
