"""Check one round that was worked with pencil and paper."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..inputs import Floats, Ints
from ..stumps import TIE, Search
from ..text import subscript
from ..trace import Trace
from .feedback import Feedback, Finding
from .marking import KEEP_DIGITS, Marking
from .rounding import MOST_POINTS, Start, spans
from .slips import HINTS, Working
from .written import read_stump, read_weights

MOST_TIES = 20  # tied stumps to try, when the student does not name one
NOT_THE_BEST = {
    "flipped": HINTS["flipped"],
    "counted": "That stump makes the fewest mistakes, but another's mistakes weigh less.",
    "stale": "That stump was the best for last round's weights, which have since changed.",
    "": "Another stump leaves less weight on its mistakes. Try each cut both ways round.",
}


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

    `stump` is a Stump or (feature, threshold, left). `D_next` has a weight for each point.
    `D` is the weights that the student began the round with, if not the trace's.
    """
    if not isinstance(trace, Trace):
        raise ValueError("check_round needs a trace: ab.boost(data), or a problem's .trace.")
    answers = {"error": error, "alpha": alpha, "Z": Z, "D_next": D_next}
    answers = {quantity: answer for quantity, answer in answers.items() if answer is not None}
    findings = _Question(trace, m, None if D is ... else D).mark(stump, answers)
    if not findings:
        return Feedback(f"Round {m}: give a stump, error, alpha, Z or D_next to check.")
    if all(finding.verdict == "blank" for finding in findings):
        return Feedback(f"Round {m}: waiting for you.", findings)
    right = "all right" if len(findings) == 5 else "right so far"
    return Feedback(f"Round {m}: {'not yet' if any(_faults(findings)) else right}.", findings)


class _Question:
    """Round m, from any of the weights that the student may have worked with."""

    def __init__(self, trace: Trace, m: int, D: Any) -> None:
        self.trace, self.m, self.r = trace, m, trace.round(m)
        self.X, self.y = trace.data.X, trace.data.y
        search = trace.learner(trace.data)
        self.search = search if isinstance(search, Search) and m > trace.chosen else None
        by_pencil = len(self.y) <= MOST_POINTS
        self.weights = [self.r.D]
        self.starts = [Start.after_earlier_rounds(trace, m)] if by_pencil else []
        if D is not None:
            self._begin_with(D, by_pencil)
        self.best = [G for D in self.weights for G in self._best_for(D)]
        self.best = self.best or [self.r.stump.predict(self.X)]

    def _begin_with(self, D: Any, by_pencil: bool) -> None:
        try:
            given = read_weights(D, len(self.y))
        except ValueError as unreadable:
            raise ValueError(
                f"D is the weights that the round began with. {unreadable}"
            ) from None
        if (given.value < 0).any() or not 0 < given.value.sum() < np.inf:
            raise ValueError("D takes weights: none below 0, and not all 0.")
        # Whoever wrote the true weights down rounded may still work with the true ones.
        rounded = given.matches(self.r.D) or any(spans(s.D, given) for s in self.starts)
        self.weights = [given.value, self.r.D] if rounded else [given.value]
        self.starts = [Start.of(D) for D in self.weights if by_pencil]

    def _best_for(self, D: Floats) -> list[Ints]:
        """What each best stump predicts. Nothing, if the round was not a search of stumps."""
        stumps = self.search.best(D / D.sum()) if self.search else []
        return [stump.predict(self.X) for stump in stumps]

    def mark(self, stump: Any, answers: dict[str, Any]) -> tuple[Finding, ...]:
        if stump is None:
            return self._numbers(self.best[:MOST_TIES], answers)
        name = f"G{subscript(self.m)}"
        if stump is ...:
            return Finding(name, "blank", "Not answered yet."), *self.mark(None, answers)
        try:
            G = read_stump(stump, self.X.shape[1]).predict(self.X)
        except ValueError as unreadable:
            return Finding(name, "wrong", str(unreadable)), *self.mark(None, answers)
        if _among(G, self.best):
            tie = " It ties for best. The trace's later rounds go on from another stump."
            message = "Right." if _among(G, self.best[:1]) else f"Right.{tie}"
            return Finding(name, "right", message), *self._numbers([G], answers)
        # A stump may be written down the wrong way round, and worked the right way.
        rest = self._numbers([G, -G] if _among(-G, self.best) else [G], answers)
        weighed = "error" in answers and rest[0].verdict == "follows"
        return self._not_the_best(name, G, weighed), *rest

    def _numbers(self, stumps: list[Ints], answers: dict[str, Any]) -> tuple[Finding, ...]:
        """By whichever of these stumps makes the best of the answers."""
        D_before = self.trace.round(self.m - 1).D if self.m > 1 else None
        f_before = self.trace.upto(self.m - 1).decision_function(self.trace.data)

        def by(G: Ints) -> tuple[Finding, ...]:
            workings = [Working(D, self.y, G, D_before, f_before) for D in self.weights]
            marking = Marking(workings, self.starts, self.m, self.trace.data.rows)
            return tuple(marking.mark(q, a, _among(G, self.best)) for q, a in answers.items())

        return min(map(by, stumps), key=_faults)

    def _not_the_best(self, name: str, G: Ints, weighed: bool) -> Finding:
        wrong, best, D = G != self.y, self.best[0] != self.y, self.weights[0]
        if D[wrong].sum() <= D[best].sum() + TIE:
            other = "A good stump, but not the one that this run was given or could find."
            return Finding(name, "wrong", other)
        if any(start.may_prefer(wrong, best) for start in self.starts):
            return Finding(name, "rough", f"Only rounding makes it look best: {KEEP_DIGITS}")
        suspects = {"flipped": [-good for good in self.best]}
        if not weighed:  # whoever weighed its mistakes rightly has only missed a better one
            suspects["counted"] = self._best_for(self.trace.round(1).D)
            suspects["stale"] = self._best_for(self.trace.round(max(self.m - 1, 1)).D)
        slip = next((slip for slip, stumps in suspects.items() if _among(G, stumps)), "")
        return Finding(name, "wrong", NOT_THE_BEST[slip], slip)


def _among(G: Ints, others: list[Ints]) -> bool:
    return any(np.array_equal(G, other) for other in others)


def _faults(findings: Sequence[Finding]) -> tuple[int, int, int]:
    """How many findings are wrong, how many are not right, and how many nothing explains."""
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    not_right = sum(finding.verdict != "right" for finding in findings)
    return len(wrong), not_right, sum(not finding.slip for finding in wrong)
