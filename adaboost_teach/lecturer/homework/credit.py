"""Mark one paper, by the rule that the sheet states."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from types import EllipsisType

import numpy as np

from ...core.trace import Trace
from ...inputs.typed_numbers import plain, split_numbers
from ...numerics import Floats
from ...practice.by_hand.check import CheckedRound, read_start, starts_from
from ...practice.by_hand.marking import sound
from ...practice.by_hand.rounding import THREE_PLACES, RoundStart, drift
from ...practice.feedback import Finding
from ...words.formats import named_points
from ...words.language import _
from .effort import is_worked
from .sheet import final_vote
from .stored import Answers

SIDES = {"+1": 1, "1": 1, "+": 1, "-1": -1, "-": -1}
NO_SIDE = 0
# One slip has another name in another step. ESL's α has no ½, and scales only the mistakes.
SAME_SLIP = {
    "stale": "counted",
    "equal_start": "counted",
    "one_sided": "no_half",
    "twice": "no_half",
}


@dataclass(frozen=True)
class BoxMark:
    """The mark for one answer, and the reason for it."""

    box: str  # as in a hand-in
    quantity: str  # as check_round names it, or "vote"
    finding: Finding
    is_alone: bool = False  # is it the one fault of its round?
    repeats: str = ""  # the earlier answer that has paid for this slip
    withheld: bool = False

    @property
    def earned(self) -> bool:
        return (self.finding.is_sound or bool(self.repeats)) and not self.withheld

    @property
    def is_slip(self) -> bool:
        return self.finding.verdict in ("wrong", "rough") and not self.finding.unread


def boxes_of(trace: Trace, m: int) -> dict[str, str]:
    """The box for each quantity that round m asks for. Each is worth one mark."""
    G = {"stump": f"G{m}"} if m > trace.chosen else {}
    return G | {"error": f"e{m}", "alpha": f"alpha{m}", "Z": f"Z{m}", "D_next": f"D{m + 1}"}


def all_boxes(trace: Trace) -> list[str]:
    return [box for r in trace for box in boxes_of(trace, r.number).values()] + ["vote"]


class Paper:
    """One student's answers, marked against the trace that is their key."""

    def __init__(self, trace: Trace, answers: Answers) -> None:
        self.key = trace
        self.answers = answers
        self.rounds: list[CheckedRound] = []
        for r in trace:
            self.rounds.append(self._check(r.number))
        marks = [*self._marks(), BoxMark("vote", "vote", self._judge_vote())]
        marks = _charged_once(marks)
        if not is_worked(self.rounds):
            marks = _only_if_right(marks)
        self.marks = {mark.box: mark for mark in marks}
        self.score = sum(mark.earned for mark in marks)

    def typed(self, box: str) -> str | list[str] | EllipsisType:
        """What was typed in a box; or `...` for a blank, as check_round takes it."""
        answer = self.answers.get(box, "")
        return answer if any(answer) else ...

    def _check(self, m: int) -> CheckedRound:
        answers = {quantity: self.typed(box) for quantity, box in boxes_of(self.key, m).items()}
        if m == 1:
            return CheckedRound(self.key, m, answers, [RoundStart.of(self.key, m)], None)
        before = self.rounds[-1].findings["D_next"]
        given = None
        checks = []
        with suppress(ValueError):  # first as check_round does, from the weights as typed
            given = read_start(self.typed(f"D{m}"), self.key)
            astray = "" if before.verdict == "right" else before.about
            starts = starts_from(given, self.key, m, astray)
            checks.append(CheckedRound(self.key, m, answers, starts, given))
        if not checks or checks[0].faults:
            checks.append(CheckedRound(self.key, m, answers, self._untyped_starts(m), given))
        return min(checks, key=lambda one: (one.faults, not one.is_sound("stump")))

    def _untyped_starts(self, m: int) -> list[RoundStart]:
        """The weights that the student may have had on paper, if they mistyped them here."""
        before = self.rounds[-1].findings["D_next"]
        due, way = self.rounds[-1].marking.due("D_next")
        doubt = 1.0 if before.is_sound else drift(self.key, m)
        exact = RoundStart(self.key.round(m).D, doubt, is_exact=True)
        if (due >= 0).all() and 0 < due.sum() < np.inf:
            return [RoundStart(due, doubt, before.about if way.astray else ""), exact]
        return [exact]

    def _marks(self) -> Iterator[BoxMark]:
        for checked in self.rounds:
            for quantity, box in boxes_of(self.key, checked.m).items():
                yield BoxMark(box, quantity, checked.findings[quantity], checked.faults == 1)

    def _judge_vote(self) -> Finding:
        about = _("The vote")
        data = self.key.data
        typed = self.typed("vote")
        if typed is ...:
            return Finding(about, "blank", _("Not answered yet."))
        listed = split_numbers(typed) if isinstance(typed, str) else typed
        sides = np.array([_side(entry) for entry in listed])
        if len(sides) != len(data) or NO_SIDE in sides:
            message = _("Give +1 or −1 for each of the {n} points.", n=len(data))
            return Finding(about, "wrong", message, unread=all(listed))
        if np.array_equal(sides, final_vote(self.key, self.key.vote().f)):
            return sound(about)
        doubt = THREE_PLACES * len(self.rounds)  # rounding may tip a tie either way
        misses = [(sides != final_vote(self.key, f)) & ~(abs(f) < doubt) for f in self._votes()]
        fewest = min(misses, key=np.sum)
        if fewest.any():
            points = named_points(data.point_names(fewest))
            return Finding(about, "wrong", _("Add up α G(x) again at {points}.", points=points))
        return Finding(about, "follows", _("Follows correctly from your G and α."))

    @np.errstate(all="ignore")
    def _votes(self) -> list[Floats]:
        """The sums f that the student may have found, with G and α as written or as due."""
        due = [r.marking.due("alpha")[0] for r in self.rounds]
        written = [r.marking.value("alpha") for r in self.rounds]
        used = [r.G for r in self.rounds]
        named = [r.stump if isinstance(r.stump, np.ndarray) else r.G for r in self.rounds]
        return [np.dot(alphas, G) for alphas in (written, due) for G in (named, used)]


def _side(entry: str) -> int:
    return SIDES.get(re.sub(r" |\.0*$", "", plain(entry)), NO_SIDE)


def _charged_once(marks: list[BoxMark]) -> list[BoxMark]:
    """Give back the mark for each slip that an earlier answer has paid for."""
    charged: list[BoxMark] = []
    for mark in marks:
        first = next((earlier for earlier in charged if _is_same_slip(earlier, mark)), None)
        if first:
            mark = replace(mark, repeats=first.repeats or first.finding.about)
        charged.append(mark)
    return charged


def _is_same_slip(first: BoxMark, later: BoxMark) -> bool:
    if not (first.is_slip and later.is_slip):
        return False
    if _causes(first.finding) & _causes(later.finding):
        return True
    # A slip with no name is known only by its step, in rounds that are otherwise sound.
    # Known slips give so many values of Z that its name may be chance.
    are_named = all(mark.finding.slip and mark.quantity != "Z" for mark in (first, later))
    are_alone = first.is_alone and later.is_alone
    steps = {first.quantity, later.quantity}
    is_one_step = len(steps) == 1 or steps == {"Z", "D_next"}  # both come of scaling
    return is_one_step and are_alone and not are_named


def _causes(finding: Finding) -> set[str]:
    return {SAME_SLIP.get(cause, cause) for cause in finding.causes}


def _only_if_right(marks: list[BoxMark]) -> list[BoxMark]:
    """Withhold the marks of answers that only follow from wrong ones."""
    return [
        replace(mark, withheld=mark.earned and mark.finding.verdict != "right")
        for mark in marks
    ]
