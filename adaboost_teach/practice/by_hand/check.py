"""check_round: judge the classifier, and then the numbers that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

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

NEAR = 0.025  # rounding moves no weight further than this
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
    answers = {"stump": stump, "error": error, "alpha": alpha, "Z": Z, "D_next": D_next}
    answers = {quantity: answer for quantity, answer in answers.items() if answer is not None}
    given = None if D is None or D is ... else read_start(D, trace)
    starts = starts_from(given, trace, m) if given else [RoundStart.of(trace, m)]
    findings = tuple(CheckedRound(trace, m, answers, starts, given).findings.values())
    return Feedback(_heading(m, findings), findings)


def read_start(D: Any, trace: Trace) -> Answer:
    try:
        given = read_weights(D, trace.data)
    except ValueError as unreadable:
        meaning = _("D is the weights that the round began with.")
        raise ValueError(sentences(meaning, str(unreadable))) from None
    if (given.value < 0).any() or not 0 < given.value.sum() < np.inf:
        raise ValueError(_("D takes weights: none below 0, and not all 0."))
    return given


def starts_from(given: Answer, trace: Trace, m: int, astray: str = "") -> list[RoundStart]:
    """The weights as written, or normalised; or the true ones, which they may stand for."""
    D, true = given.value, trace.round(m).D
    if not (D % 1).any():  # whole numbers, as boost(D=) takes them
        D = D / D.sum()
    starts = [RoundStart(D, astray=astray, is_exact=not given.is_decimal)]
    if abs(D.sum() - 1) > TIE:
        starts.append(RoundStart(D / D.sum(), astray=astray))
    if abs(D - true).max() < NEAR:
        starts.append(RoundStart(true, is_exact=True))
    return starts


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


class CheckedRound:
    """Round m's findings, from any of the weights that the student may have begun with."""

    def __init__(
        self,
        trace: Trace,
        m: int,
        answers: dict[str, Any],
        starts: list[RoundStart],
        given: Answer | None,
    ) -> None:
        self.trace, self.data, self.m, self.starts = trace, trace.data, m, starts
        self.names = names_in(m)
        self.read = {quantity: self._read(quantity, one) for quantity, one in answers.items()}
        self.stump = self.read.pop("stump", None)  # its predictions, or why there are none
        numbers = (one for one in [given, *self.read.values()] if isinstance(one, Answer))
        self.precision = Precision.of(numbers)
        self.best = [(G, start) for start in starts for G in self._best_under(start)]
        self.marking = min(self._markings(), key=_faults)
        self.G = self.marking.first.working.G  # the stump that the numbers go by
        self.wrong = self.marking.first.working.wrong
        self.findings = self.marking.findings
        if self.stump is not None:
            self.findings = {"stump": self._judge_stump(self.stump)} | self.findings

    @property
    def faults(self) -> int:
        return sum(not finding.is_sound for finding in self.findings.values())

    def is_sound(self, quantity: str) -> bool:
        """What was not asked for, such as a given classifier, cannot be wrong."""
        return quantity not in self.findings or self.findings[quantity].is_sound

    def _read(self, quantity: str, answer: Any) -> Any:
        if answer is ...:
            return Finding(self.names[quantity], "blank", _("Not answered yet."))
        try:
            if quantity == "stump":
                return read_classifier(answer, self.data).predict(self.data.X)
            if quantity == "D_next":
                return read_weights(answer, self.data)
            return read_number(answer)
        except ValueError as unreadable:
            return Finding(self.names[quantity], "wrong", str(unreadable), unread=True)

    def _best_for(self, D: Floats) -> list[Ints]:
        """What each best candidate predicts. Nothing, if the round was no search of a list."""
        tried = self.trace.tried(D / D.sum()) if self.m > self.trace.chosen else None
        return [best.predict(self.data.X) for best in tried.best()] if tried else []

    def _best_under(self, start: RoundStart) -> list[Ints]:
        best = self._best_for(start.D)
        if not best:
            return [self.trace.round(self.m).G(self.data.X)]
        # Only the student knows the digits that their own weights had before rounding.
        is_own = abs(start.D - self.trace.round(self.m).D).max() > NEAR / 2
        if is_own and isinstance(self.stump, np.ndarray):
            doubt = self.precision.unit * np.sum(self.stump != best[0])
            if 0 < self._error(self.stump, start.D) - self._error(best[0], start.D) < doubt:
                return [*best, self.stump]
        return best

    def _error(self, G: Ints, D: Floats) -> float:
        """Where a classifier may be negated, it is as good as its opposite."""
        e = float(D[G != self.data.y].sum())
        return min(e, D.sum() - e) if self._negates else e

    @property
    def _negates(self) -> bool:
        return bool(getattr(self.data, "negate", False))

    def _starts_that_choose(self, G: Ints) -> list[RoundStart]:
        """Those under which G is a best stump, with the right weights first."""
        found = [start for best, start in self.best if np.array_equal(G, best)]
        return sorted(found, key=lambda start: start.astray)

    def _markings(self) -> Iterator[Marking]:
        best = list({G.tobytes(): G for G, _start in self.best}.values())[:MOST_TIES]
        if not isinstance(self.stump, np.ndarray):
            yield from map(self._marked_by, best)
            return
        yield (own := self._marked_by(self.stump))
        if not self._starts_that_choose(self.stump) and _faults(own)[0]:
            # A stump may be written down wrongly, and the best one worked with.
            yield from filter(_fits_the_weights, map(self._marked_by, best))

    def _marked_by(self, G: Ints) -> Marking:
        D_before = self.trace.round(self.m - 1).D if self.m > 1 else None
        f_before = self.trace.upto(self.m - 1).vote().f
        is_right = any(not start.astray for start in self._starts_that_choose(G))
        ways = []
        for start in self.starts:
            working = Working(start.D, self.data.y, G, D_before, f_before)
            astray = start.astray, "" if is_right else self.names["stump"]
            ways.append(Way(start, working, tuple(filter(None, astray))))
        marking = Marking(ways, self.precision, self.m, self.data)
        for quantity, answer in self.read.items():
            marking.mark(quantity, answer)
        return marking

    def _judge_stump(self, G: Ints | Finding) -> Finding:
        if isinstance(G, Finding):
            return G
        if not (starts := self._starts_that_choose(G)):
            return self._not_the_best(G)
        if starts[0].astray:
            return sound(self.names["stump"], (starts[0].astray,))
        finding = sound(self.names["stump"])
        if np.array_equal(G, self.best[0][0]) or len(self._best_for(starts[0].D)) < 2:
            return finding
        tie = _("It ties for best. The trace's later rounds go on from another one.")
        return replace(finding, message=sentences(finding.message, tie))

    def _not_the_best(self, G: Ints) -> Finding:
        name, start = self.names["stump"], self.starts[0]
        if self._error(G, start.D) <= self._error(self.best[0][0], start.D) + TIE:
            other = _("A good one, but not the one that this run was given or could find.")
            return Finding(name, "wrong", other)
        slips, e = self._slips_that_choose(G), self.findings.get("error")
        causes = frozenset(slips + ["misread"] * self._is_misled(G))
        rounded = (start.D.round(places) for places in (2, 3) if start.is_exact)
        if any(_among(G, self._best_for(D)) for D in rounded if D.all()):
            message = _(
                "Only rounding makes it look best: "
                "keep fractions or four decimal places along the way."
            )
            return Finding(name, "rough", message, causes=causes | {"rough"})
        if "flipped" in slips:
            return Finding(name, "wrong", hint("flipped"), "flipped", causes=causes)
        # Whoever weighed its mistakes rightly has only missed a better one.
        weighed = e is not None and e.verdict == "follows"
        slip = slips[0] if slips and not weighed else ""
        return Finding(name, "wrong", self._why_not(slip), slip, causes=causes)

    def _is_misled(self, G: Ints) -> bool:
        """Would one misread label make G look best? It would spoil G's error too."""
        e = self.findings.get("error")
        if self.G is G and not (e and "misread" in e.causes):
            return False
        D, best = self.starts[0].D, self.best[0][0]
        telling = D[(G != self.data.y) & (best == self.data.y)]
        return bool((self._error(G, D) - self._error(best, D) <= 2 * telling + TIE).any())

    def _slips_that_choose(self, G: Ints) -> list[str]:
        earlier = self._best_for(self.trace.round(self.m - 1).D) if self.m > 1 else []
        chosen = {
            "flipped": [-best for best, _start in self.best if self.data.has_labels],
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
    """The next weights show which points the student took for mistakes."""
    return "D_next" not in marking.written or marking.findings["D_next"].is_sound


def _faults(marking: Marking) -> tuple[int, int, int]:
    """How many findings are wrong, how many are not right, and how many nothing explains."""
    findings = marking.findings.values()
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    not_right = sum(finding.verdict != "right" for finding in findings)
    return len(wrong), not_right, sum(not finding.slip for finding in wrong)
