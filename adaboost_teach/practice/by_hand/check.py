"""check_round: judge the classifier, and then the numbers that follow from it."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from types import EllipsisType
from typing import NamedTuple

import numpy as np

from ...core.stumps import Stump
from ...core.trace import Trace
from ...numerics import Floats, Ints
from ...numerics.learner import TIE
from ...story.round_values import need_trace
from ...words.language import _, sentences
from ..feedback import Feedback, Finding
from ..slips import Working, hint
from .answers import Answer, read_classifier, read_number, read_weights
from .marking import Marking, Way, names_in, sound
from .rounding import Precision, RoundStart

MOST_DRIFT = 0.025  # rounding moves no weight further than this
MOST_TIES_TRIED = 20  # tied stumps to try, when the student does not name one

Written = float | Fraction | Decimal | str
WrittenWeights = Sequence[Written] | Floats | Mapping[str, Written] | str


def check_round(
    trace: Trace,
    m: int,
    *,
    stump: Stump | str | Sequence[Written] | EllipsisType | None = None,
    error: Written | EllipsisType | None = None,
    alpha: Written | EllipsisType | None = None,
    Z: Written | EllipsisType | None = None,
    D_next: WrittenWeights | EllipsisType | None = None,
    D: WrittenWeights | EllipsisType | None = None,
) -> Feedback:
    """Check any of the answers to one round that was worked by hand.

    A value is a number, a Fraction, or text such as "3/14" or "½ ln 4". Three decimal places
    are enough. `...` marks an answer that is not given yet.

    Args:
        trace: A run, from `ab.boost` or a problem's `.trace`.
        m: The round, counted from 1.
        stump: A Stump; a sentence such as "+1 if x ≤ 8.5, else −1"; or (feature, threshold,
            left), with features from 0 and `left` the prediction below. For a pool, a name.
        error: The stump's weighted error, e.
        alpha: Its coefficient, α.
        Z: The total of the weights after they are scaled.
        D_next: The next weights, one for each point.
        D: The weights that the student began this round with, if not the trace's.

    Returns:
        Feedback that displays in a notebook. `.ok` says whether all is right, and `.slips`
        names the likely causes.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> ab.check_round(trace, 2, stump=(0, 8.5, 1), error="3/10", alpha=0.4236)
        Round 2: not yet.
        ✓ G₂: Right.
        ✗ e₂: The mistakes were counted and not weighted, as if all weights were equal.
        → α₂: Follows correctly from your e₂.
    """
    need_trace(trace)
    boxes = {"stump": stump, "error": error, "alpha": alpha, "Z": Z, "D_next": D_next}
    answers = {quantity: answer for quantity, answer in boxes.items() if answer is not None}
    given = None if D is None or D is ... else read_start(D, trace)
    starts = starts_from(given, trace, m) if given else [RoundStart.of(trace, m)]
    checked = CheckedRound(trace, m, answers, starts, given)
    findings = tuple(checked.findings.values())
    return Feedback(_heading(m, findings), findings)


def read_start(D: object, trace: Trace) -> Answer:
    """Read the weights that a student began a round with."""
    try:
        given = read_weights(D, trace.data)
    except ValueError as unreadable:
        meaning = _("D is the weights that the round began with.")
        raise ValueError(sentences(meaning, str(unreadable))) from None
    if (given.value < 0).any() or not 0 < given.value.sum() < np.inf:
        raise ValueError(_("D takes weights: none below 0, and not all 0."))
    return given


def starts_from(given: Answer, trace: Trace, m: int, astray: str = "") -> list[RoundStart]:
    """Return what the given weights may mean: as written, normalised, or the true ones."""
    D = given.value
    true = trace.round(m).D
    if not (D % 1).any():  # whole numbers, as boost(D=) takes them
        D = D / D.sum()
    starts = [RoundStart(D, astray=astray, is_exact=not given.is_decimal)]
    if abs(D.sum() - 1) > TIE:
        starts.append(RoundStart(D / D.sum(), astray=astray))
    if abs(D - true).max() < MOST_DRIFT:
        starts.append(RoundStart(true, is_exact=True))
    return starts


def _heading(m: int, findings: Sequence[Finding]) -> str:
    verdicts = {finding.verdict for finding in findings}
    if not verdicts:
        return _("Round {m}: give a stump, error, alpha, Z or D_next to check.", m=m)
    if verdicts == {"blank"}:
        return _("Round {m}: waiting for you.", m=m)
    if verdicts == {"right"}:
        return _("Round {m}: all right.", m=m)
    if verdicts == {"right", "blank"}:
        return _("Round {m}: right so far.", m=m)
    return _("Round {m}: not yet.", m=m)


class BestStump(NamedTuple):
    """The predictions of a stump that is best, and the weights under which it is."""

    G: Ints
    start: RoundStart


class CheckedRound:
    """Round m's findings, from any of the weights that the student may have begun with."""

    def __init__(
        self,
        trace: Trace,
        m: int,
        answers: Mapping[str, object],
        starts: list[RoundStart],
        given: Answer | None,
    ) -> None:
        self.trace = trace
        self.data = trace.data
        self.m = m
        self.starts = starts
        self.names = names_in(m)
        self.stump = self._read_stump(answers["stump"]) if "stump" in answers else None
        self.numbers = {
            quantity: self._read_number(quantity, answer)
            for quantity, answer in answers.items()
            if quantity != "stump"
        }
        readable = [one for one in [given, *self.numbers.values()] if isinstance(one, Answer)]
        self.precision = Precision.of(readable)
        self.best = [BestStump(G, start) for start in starts for G in self._best_under(start)]
        self.marking = min(self._markings(), key=_count_faults)
        self.G = self.marking.first.working.G  # the stump that the numbers go by
        self.wrong = self.marking.first.working.wrong
        self.findings = self.marking.findings
        if self.stump is not None:
            self.findings = {"stump": self._judge_stump(self.stump)} | self.findings

    @property
    def faults(self) -> int:
        return sum(not finding.is_sound for finding in self.findings.values())

    def is_sound(self, quantity: str) -> bool:
        """Is it right, or does it follow? What was not asked for cannot be wrong."""
        return quantity not in self.findings or self.findings[quantity].is_sound

    def _read_stump(self, answer: object) -> Ints | Finding:
        """Return the stump's predictions, or the finding that says why there are none."""
        if answer is ...:
            return self._blank("stump")
        try:
            return read_classifier(answer, self.data).predict(self.data.X)
        except ValueError as cause:
            return self._unreadable("stump", cause)

    def _read_number(self, quantity: str, answer: object) -> Answer | Finding:
        if answer is ...:
            return self._blank(quantity)
        try:
            if quantity == "D_next":
                return read_weights(answer, self.data)
            return read_number(answer)
        except ValueError as cause:
            return self._unreadable(quantity, cause)

    def _blank(self, quantity: str) -> Finding:
        return Finding(self.names[quantity], "blank", _("Not answered yet."))

    def _unreadable(self, quantity: str, cause: ValueError) -> Finding:
        return Finding(self.names[quantity], "wrong", str(cause), unread=True)

    def _best_for(self, D: Floats) -> list[Ints]:
        """Return what each best candidate predicts; nothing, if the round searched no list."""
        tried = self.trace.tried(D / D.sum()) if self.m > self.trace.chosen else None
        return [best.predict(self.data.X) for best in tried.best()] if tried else []

    def _best_under(self, start: RoundStart) -> list[Ints]:
        """Return what each stump predicts that counts as right, from these weights."""
        best = self._best_for(start.D)
        if not best:
            return [self.trace.round(self.m).G(self.data.X)]
        # Only the student knows the digits that their own weights had before rounding.
        is_own = abs(start.D - self.trace.round(self.m).D).max() > MOST_DRIFT / 2
        if is_own and isinstance(self.stump, np.ndarray):
            doubt = self.precision.unit * np.sum(self.stump != best[0])
            worse_by = self._error(self.stump, start.D) - self._error(best[0], start.D)
            if 0 < worse_by < doubt:
                return [*best, self.stump]
        return best

    def _error(self, G: Ints, D: Floats) -> float:
        """Return G's weighted error, or its opposite's if that is less and may be used."""
        e = float(D[G != self.data.y].sum())
        return min(e, D.sum() - e) if self._negates else e

    @property
    def _negates(self) -> bool:
        return bool(getattr(self.data, "negate", False))

    def _starts_that_choose(self, G: Ints) -> list[RoundStart]:
        """Return the starts under which G is a best stump, with the right weights first."""
        found = [best.start for best in self.best if np.array_equal(G, best.G)]
        return sorted(found, key=lambda start: start.astray)

    def _markings(self) -> Iterator[Marking]:
        """Mark the numbers by each stump that the student may have worked with."""
        different = {best.G.tobytes(): best.G for best in self.best}
        best = list(different.values())[:MOST_TIES_TRIED]
        if not isinstance(self.stump, np.ndarray):
            yield from map(self._marked_by, best)
            return
        own = self._marked_by(self.stump)
        yield own
        if not self._starts_that_choose(self.stump) and _count_faults(own).wrong:
            # A stump may be written down wrongly, and the best one worked with.
            yield from filter(_fits_the_weights, map(self._marked_by, best))

    def _marked_by(self, G: Ints) -> Marking:
        D_before = self.trace.round(self.m - 1).D if self.m > 1 else None
        f_before = self.trace.upto(self.m - 1).vote().f
        is_right = any(not start.astray for start in self._starts_that_choose(G))
        wrong_stump = () if is_right else (self.names["stump"],)
        ways = []
        for start in self.starts:
            working = Working(start.D, self.data.y, G, D_before, f_before)
            wrong_weights = (start.astray,) if start.astray else ()
            ways.append(Way(start, working, wrong_weights + wrong_stump))
        marking = Marking(ways, self.precision, self.m, self.data)
        for quantity, answer in self.numbers.items():
            marking.mark(quantity, answer)
        return marking

    def _judge_stump(self, G: Ints | Finding) -> Finding:
        if isinstance(G, Finding):
            return G
        starts = self._starts_that_choose(G)
        if not starts:
            return self._not_the_best(G)
        if starts[0].astray:
            return sound(self.names["stump"], (starts[0].astray,))
        finding = sound(self.names["stump"])
        if np.array_equal(G, self.best[0].G) or len(self._best_for(starts[0].D)) < 2:
            return finding
        tie = _("It ties for best. The trace's later rounds go on from another one.")
        return replace(finding, message=sentences(finding.message, tie))

    def _not_the_best(self, G: Ints) -> Finding:
        name = self.names["stump"]
        start = self.starts[0]
        if self._error(G, start.D) <= self._error(self.best[0].G, start.D) + TIE:
            other = _("A good one, but not the one that this run was given or could find.")
            return Finding(name, "wrong", other)
        slips = self._slips_that_choose(G)
        causes = frozenset(slips)
        if self._is_misread(G):
            causes |= {"misread"}
        rounded = [start.D.round(2), start.D.round(3)] if start.is_exact else []
        if any(_among(G, self._best_for(D)) for D in rounded if D.all()):
            message = _(
                "Only rounding makes it look best: "
                "keep fractions or four decimal places along the way."
            )
            return Finding(name, "rough", message, causes=causes | {"rough"})
        if "flipped" in slips:
            return Finding(name, "wrong", hint("flipped"), "flipped", causes=causes)
        # Whoever weighed its mistakes rightly has only missed a better one.
        e = self.findings.get("error")
        weighed = e is not None and e.verdict == "follows"
        slip = slips[0] if slips and not weighed else ""
        return Finding(name, "wrong", self._why_not(slip), slip, causes=causes)

    def _is_misread(self, G: Ints) -> bool:
        """Would one misread label make G look best? It would spoil G's error too."""
        e = self.findings.get("error")
        if self.G is G and not (e and "misread" in e.causes):
            return False
        D = self.starts[0].D
        best = self.best[0].G
        worse_by = self._error(G, D) - self._error(best, D)
        # To misread a point that only G gets wrong moves its weight from G's error to best's.
        only_G_misses = (G != self.data.y) & (best == self.data.y)
        return bool((worse_by <= 2 * D[only_G_misses] + TIE).any())

    def _slips_that_choose(self, G: Ints) -> list[str]:
        earlier = self._best_for(self.trace.round(self.m - 1).D) if self.m > 1 else []
        chosen = {
            "flipped": [-best.G for best in self.best if self.data.has_labels],
            "counted": self._best_for(np.ones(len(self.data))),
            "stale": earlier,
        }
        return [slip for slip, stumps in chosen.items() if _among(G, stumps)]

    def _why_not(self, slip: str) -> str:
        if slip == "stale":
            return _(
                "That one was the best for last round's weights, which have since changed."
            )
        if self._negates:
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


def _fits_the_weights(marking: Marking) -> bool:
    """Do the next weights bear this stump out? They show which points were taken as wrong."""
    return "D_next" not in marking.written or marking.findings["D_next"].is_sound


class FaultCount(NamedTuple):
    """Of several markings, the one with the least count is believed."""

    wrong: int
    not_right: int
    unexplained: int


def _count_faults(marking: Marking) -> FaultCount:
    findings = marking.findings.values()
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    not_right = sum(finding.verdict != "right" for finding in findings)
    unexplained = sum(not finding.slip for finding in wrong)
    return FaultCount(len(wrong), not_right, unexplained)
