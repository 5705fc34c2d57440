"""Mark one paper, by the rule that the sheet states."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...engine import Floats
from ...engine.typed_numbers import plain, split_numbers
from ...trace import Trace
from ...words.formats import named_points
from ...words.language import _
from ..by_hand.check import CheckedRound, first_weights, starts_from
from ..by_hand.rounding import THREE_PLACES, Weights, drift
from ..feedback import Finding
from .sheet import final_vote
from .stored import Answers

ALIKE = 0.003  # weights or errors this close are one value, written again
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
        if not self._is_worked():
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
            return CheckedRound(self.key, m, answers, [Weights.of(self.key, m)], None)
        before, given, starts = self.rounds[-1].findings["D_next"], None, []
        with suppress(ValueError):
            given = first_weights(self.typed(f"D{m}"), self.key)
            astray = "" if before.verdict == "right" else before.about
            starts = starts_from(given, self.key, m, astray)
        return CheckedRound(self.key, m, answers, [*starts, *self._unwritten_starts(m)], given)

    def _unwritten_starts(self, m: int) -> Iterator[Weights]:
        """The weights may be mistyped, and yet have been as they should on paper."""
        before = self.rounds[-1].findings["D_next"]
        due, way = self.rounds[-1].marking.due("D_next")
        doubt = 1.0 if before.is_sound else drift(self.key, m)
        if (due >= 0).all() and 0 < due.sum() < np.inf:
            yield Weights(due, doubt, before.about if way.astray else "")
        if before.verdict != "right":
            yield Weights(self.key.round(m).D, doubt, is_exact=True)

    def _marks(self) -> Iterator[Mark]:
        for checked in self.rounds:
            faults = sum(not finding.is_sound for finding in checked.findings.values())
            for quantity, box in boxes_of(self.key, checked.m).items():
                yield Mark(box, quantity, checked.findings[quantity], is_alone=faults == 1)

    def _is_worked(self) -> bool:
        """α, Z and D are only formulas. G and e show that a student searched and weighed."""
        begun = [
            r for r in self.rounds if {f.verdict for f in r.findings.values()} != {"blank"}
        ]
        shown = [is_shown for checked in begun for is_shown in self._work_shown(checked)]
        return shown.count(False) <= max(1, len(shown) / 2)

    def _work_shown(self, checked: CheckedRound) -> Iterator[bool]:
        G, e = checked.findings.get("stump"), checked.findings["error"]
        counts = e.verdict == "right" or not self._stands_still(checked)
        if G:
            shared = G.causes & e.causes  # a misread label spoils both, in a true search
            yield counts and (G.is_sound or shared - {"stale"} == {"misread"})
        yield counts and _has_weighed(checked)

    def _stands_still(self, checked: CheckedRound) -> bool:
        """An error of 0 or ½ moves no weight, and weights that were copied have not moved."""
        D, wrong = _first_weights(checked), checked.G != self.key.data.y
        e, count = checked.marking.value("error"), wrong.mean()
        if abs(e - 0.5) < ALIKE and (count != 0.5 or abs(D[wrong].sum() - 0.5) < ALIKE):
            return True  # but a mere count may come to ½ by chance
        if not (earlier := self.rounds[: checked.m - 1]):
            return False
        before = earlier[-1].findings
        if D[wrong].sum() < ALIKE:  # a known slip, such as the sign's, may lead there
            is_explained = all(finding.is_sound or finding.slip for finding in before.values())
            is_earned = is_explained and _has_weighed(earlier[-1])
            return not is_earned or self._stands_still(earlier[-1])
        same = [abs(D - _first_weights(other)).max() < ALIKE for other in earlier]
        # Sound work may come round in a cycle, and a round from old weights ends as it began.
        was_stale = any("counted" in _causes(finding) for finding in before.values())
        return any(same) if not before["D_next"].is_sound else same[-1] and not was_stale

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
            return Finding(about, "right", _("Right."))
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


def _has_weighed(checked: CheckedRound) -> bool:
    e = checked.findings["error"]
    if e.slip in ("complement", "stale"):  # each adds up weights, though the wrong ones
        return True
    # An e that is not the written stump's may be a guess, unless the weights bear it out.
    is_its_own = checked.stump is None or checked.G is checked.stump
    return e.is_sound and (is_its_own or checked.findings["D_next"].is_sound)


def _first_weights(checked: CheckedRound) -> Floats:
    D = checked.starts[0].D
    return np.asarray(D / D.sum())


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
    are_named = bool(first.finding.slip and later.finding.slip)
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
