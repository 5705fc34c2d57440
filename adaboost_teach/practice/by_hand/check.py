"""check_round: judge the classifier, and then the numbers that follow from it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine import Floats, Ints
from ...engine.learner import TIE
from ...engine.round_values import need_trace
from ...trace import Trace
from ...words.formats import subscript
from ...words.language import _, sentences
from ..feedback import Feedback, Finding
from ..slips import Working, hint
from .answers import read_classifier, read_weights
from .marking import Marking
from .rounding import MOST_POINTS, RoundedWeights, spans

MOST_TIES = 20  # tied stumps to try, when the student does not name one


def check_round(
    trace: Trace,
    m: int,
    *,
    stump: Any = None,
    error: Any = None,
    alpha: Any = None,
    Z: Any = None,
    D_next: Any = None,
    D: Any = None,
) -> Feedback:
    """Judge any of round m's answers: numbers, Fractions, or text such as "3/14".

    `stump` is a Stump, its sentence, or (feature, threshold, left); for a pool, a name.
    `D_next` has a weight for each point. `D` is the weights that the round began with.
    """
    need_trace(trace)
    answers = {"error": error, "alpha": alpha, "Z": Z, "D_next": D_next}
    answers = {quantity: answer for quantity, answer in answers.items() if answer is not None}
    findings = _Question(trace, m, None if D is ... else D).mark(stump, answers)
    return Feedback(_heading(m, findings), findings)


def _heading(m: int, findings: Sequence[Finding]) -> str:
    if not findings:
        return _("Round {m}: give a stump, error, alpha, Z or D_next to check.", m=m)
    if all(finding.verdict == "blank" for finding in findings):
        return _("Round {m}: waiting for you.", m=m)
    if any(finding.verdict not in ("right", "blank") for finding in findings):
        return _("Round {m}: not yet.", m=m)
    if all(finding.verdict == "right" for finding in findings):
        return _("Round {m}: all right.", m=m)
    return _("Round {m}: right so far.", m=m)


class _Question:
    """Round m, from any of the weights that the student may have worked with."""

    def __init__(self, trace: Trace, m: int, D: Any) -> None:
        self.trace, self.data, self.m, self.r = trace, trace.data, m, trace.round(m)
        by_pencil = len(self.data) <= MOST_POINTS
        self.weights = [self.r.D]
        if D is None:
            self.starts = self._carried(by_pencil)
        else:
            self._begin_with(D, by_pencil)
        self.best = [G for D in self.weights for G in self._best_for(D)]
        self.best = self.best or [self.r.G(self.data.X)]

    def _carried(self, by_pencil: bool) -> list[RoundedWeights]:
        return [RoundedWeights.after_earlier_rounds(self.trace, self.m)] if by_pencil else []

    def _begin_with(self, D: Any, by_pencil: bool) -> None:
        try:
            given = read_weights(D, self.data)
        except ValueError as unreadable:
            meaning = _("D is the weights that the round began with.")
            raise ValueError(sentences(meaning, str(unreadable))) from None
        if (given.value < 0).any() or not 0 < given.value.sum() < np.inf:
            raise ValueError(_("D takes weights: none below 0, and not all 0."))
        D = given.value
        if D.max() >= 1:  # whole numbers, as boost(D=) takes them; not a sum that drifted
            D = D / D.sum()
        # Whoever wrote the true weights down rounded may still work with the true ones.
        rounded = given.matches(self.r.D) or any(
            spans(s.D, given) for s in self._carried(by_pencil)
        )
        self.weights = [D, self.r.D] if rounded else [D]
        self.starts = [RoundedWeights.of(D) for D in self.weights if by_pencil]

    def _best_for(self, D: Floats) -> list[Ints]:
        """What each best candidate predicts. Nothing, if the round was no search of a list."""
        tried = self.trace.tried(D / D.sum()) if self.m > self.trace.chosen else None
        return [best.predict(self.data.X) for best in tried.best()] if tried else []

    def mark(self, stump: Any, answers: dict[str, Any]) -> tuple[Finding, ...]:
        if stump is None:
            return self._numbers(self.best[:MOST_TIES], answers)
        name = f"G{subscript(self.m)}"
        if stump is ...:
            return Finding(name, "blank", _("Not answered yet.")), *self.mark(None, answers)
        try:
            G = read_classifier(stump, self.data).predict(self.data.X)
        except ValueError as unreadable:
            finding = Finding(name, "wrong", str(unreadable), unread=True)
            return finding, *self.mark(None, answers)
        if _among(G, self.best):
            tie = _("It ties for best. The trace's later rounds go on from another one.")
            message = sentences(_("Right."), "" if _among(G, self.best[:1]) else tie)
            return Finding(name, "right", message), *self._numbers([G], answers)
        # A stump may be written down wrongly, and the right one worked with.
        flipped = self.data.has_labels and _among(-G, self.best)
        rest = self._numbers([G, *self.best[:MOST_TIES]], answers)
        weighed = "error" in answers and rest[0].verdict == "follows"
        return self._not_the_best(name, G, flipped, weighed), *rest

    def _numbers(self, stumps: list[Ints], answers: dict[str, Any]) -> tuple[Finding, ...]:
        """By whichever of these stumps makes the best of the answers."""
        D_before = self.trace.round(self.m - 1).D if self.m > 1 else None
        f_before = self.trace.upto(self.m - 1).vote().f

        def by(G: Ints) -> tuple[Finding, ...]:
            workings = [Working(D, self.data.y, G, D_before, f_before) for D in self.weights]
            marking = Marking(workings, self.starts, self.m, self.data)
            return tuple(marking.mark(q, a, _among(G, self.best)) for q, a in answers.items())

        return min(map(by, stumps), key=_faults)

    def _not_the_best(self, name: str, G: Ints, flipped: bool, weighed: bool) -> Finding:
        wrong, best, D = G != self.data.y, self.best[0] != self.data.y, self.weights[0]
        tried = self.trace.tried(self.r.D)
        if negates := bool(tried and tried.negates):  # each is as good as its opposite
            wrong, best = (w if D[w].sum() <= D[~w].sum() else ~w for w in (wrong, best))
        if D[wrong].sum() <= D[best].sum() + TIE:
            other = _("A good one, but not the one that this run was given or could find.")
            return Finding(name, "wrong", other)
        if any(start.may_prefer(wrong, best) for start in self.starts):
            message = _(
                "Only rounding makes it look best: "
                "keep fractions or four decimal places along the way."
            )
            return Finding(name, "rough", message)
        if flipped:
            return Finding(name, "wrong", hint("flipped"), "flipped")
        # Whoever weighed its mistakes rightly has only missed a better one.
        slip = "" if weighed else self._best_for_other_weights(G)
        return Finding(name, "wrong", self._why_not(slip, negates), slip)

    def _best_for_other_weights(self, G: Ints) -> str:
        if _among(G, self._best_for(np.ones(len(self.data)))):
            return "counted"
        if self.m > 1 and _among(G, self._best_for(self.trace.round(self.m - 1).D)):
            return "stale"
        return ""

    def _why_not(self, slip: str, negates: bool) -> str:
        if slip == "stale":
            return _(
                "That one was the best for last round's weights, which have since changed."
            )
        if negates:
            return _("Another classifier's weighted error is further from ½, above or below.")
        if slip == "counted":
            return _("That one makes the fewest mistakes, but another's mistakes weigh less.")
        if self.data.has_labels:
            return _(
                "Another stump leaves less weight on its mistakes. "
                "Try each cut both ways round."
            )
        return _("Another classifier leaves less weight on its mistakes. Add up each one's.")


def _among(G: Ints, others: list[Ints]) -> bool:
    return any(np.array_equal(G, other) for other in others)


def _faults(findings: Sequence[Finding]) -> tuple[int, int, int]:
    """How many findings are wrong, how many are not right, and how many nothing explains."""
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    not_right = sum(finding.verdict != "right" for finding in findings)
    return len(wrong), not_right, sum(not finding.slip for finding in wrong)
