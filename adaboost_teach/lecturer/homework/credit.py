"""Mark one paper, by the rule that the sheet states."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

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
# One slip has another name in another step. ESL's α has no ½, and scales only the mistakes.
SAME_SLIP = {
    "stale": "counted",
    "equal_start": "counted",
    "one_sided": "no_half",
    "twice": "no_half",
}


@dataclass(frozen=True)
class Mark:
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
    """Each answer of round m is worth one mark."""
    G = {"stump": f"G{m}"} if m > trace.chosen else {}
    return G | {"error": f"e{m}", "alpha": f"alpha{m}", "Z": f"Z{m}", "D_next": f"D{m + 1}"}


def all_boxes(trace: Trace) -> list[str]:
    return [box for r in trace for box in boxes_of(trace, r.number).values()] + ["vote"]


class Paper:
    def __init__(self, trace: Trace, answers: Answers) -> None:
        self.key, self.answers = trace, answers
        self.rounds: list[CheckedRound] = []
        for r in trace:
            self.rounds.append(self._check(r.number))
        marks = [*self._marks(), Mark("vote", "vote", self._judge_vote())]
        marks = _charged_once(marks)
        if not is_worked(self.rounds):
            marks = _only_if_right(marks)
        self.marks = {mark.box: mark for mark in marks}
        self.score = sum(mark.earned for mark in marks)

    def typed(self, box: str) -> Any:
        """`...` is check_round's blank."""
        answer = self.answers.get(box, "")
        return answer if any(answer) else ...

    def _check(self, m: int) -> CheckedRound:
        answers = {quantity: self.typed(box) for quantity, box in boxes_of(self.key, m).items()}
        if m == 1:
            return CheckedRound(self.key, m, answers, [RoundStart.of(self.key, m)], None)
        before, given = self.rounds[-1].findings["D_next"], None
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
        """The weights may be mistyped, and yet have been as they should on paper."""
        before = self.rounds[-1].findings["D_next"]
        due, way = self.rounds[-1].marking.due("D_next")
        doubt = 1.0 if before.is_sound else drift(self.key, m)
        exact = RoundStart(self.key.round(m).D, doubt, is_exact=True)
        if (due >= 0).all() and 0 < due.sum() < np.inf:
            return [RoundStart(due, doubt, before.about if way.astray else ""), exact]
        return [exact]

    def _marks(self) -> Iterator[Mark]:
        for checked in self.rounds:
            for quantity, box in boxes_of(self.key, checked.m).items():
                yield Mark(box, quantity, checked.findings[quantity], checked.faults == 1)

    def _judge_vote(self) -> Finding:
        about, data = _("The vote"), self.key.data
        if (typed := self.typed("vote")) is ...:
            return Finding(about, "blank", _("Not answered yet."))
        listed = split_numbers(typed) if isinstance(typed, str) else typed
        sides = np.array([SIDES.get(re.sub(r" |\.0*$", "", plain(s)), 0) for s in listed])
        if len(sides) != len(data) or 0 in sides:
            message = _("Give +1 or −1 for each of the {n} points.", n=len(data))
            return Finding(about, "wrong", message, unread=all(listed))
        if np.array_equal(sides, final_vote(self.key, self.key.vote().f)):
            return sound(about)
        doubt = THREE_PLACES * len(self.rounds)  # rounding may tip a tie either way
        misses = [(sides != final_vote(self.key, f)) & ~(abs(f) < doubt) for f in self._votes()]
        if (off := min(misses, key=np.sum)).any():
            points = named_points(data.point_names(off))
            return Finding(about, "wrong", _("Add up α G(x) again at {points}.", points=points))
        return Finding(about, "follows", _("Follows correctly from your G and α."))

    @np.errstate(all="ignore")
    def _votes(self) -> list[Floats]:
        """With each G and α as it was written, and as it should have been."""
        due = [r.marking.due("alpha")[0] for r in self.rounds]
        written = [r.marking.value("alpha") for r in self.rounds]
        used = [r.G for r in self.rounds]
        named = [r.stump if isinstance(r.stump, np.ndarray) else r.G for r in self.rounds]
        return [np.dot(alphas, G) for alphas in (written, due) for G in (named, used)]


def _charged_once(marks: list[Mark]) -> list[Mark]:
    found: list[Mark] = []
    for mark in marks:
        same = (one for one in found if _is_same_slip(one, mark))
        first = next(same, None)
        found.append(
            replace(mark, repeats=first.repeats or first.finding.about) if first else mark
        )
    return found


def _is_same_slip(first: Mark, later: Mark) -> bool:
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


def _only_if_right(marks: list[Mark]) -> list[Mark]:
    return [
        replace(mark, withheld=mark.earned and mark.finding.verdict != "right")
        for mark in marks
    ]
