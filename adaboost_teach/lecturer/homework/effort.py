"""Was a paper worked? α, Z and D are only formulas, so it takes a search or a weighing."""

from collections.abc import Sequence

import numpy as np

from ...practice.by_hand.check import CheckedRound
from ...practice.by_hand.rounding import THREE_PLACES

ALIKE = 0.003  # weights or errors this close are one value


def is_worked(rounds: Sequence[CheckedRound]) -> bool:
    """Whether the paper shows enough work for answers that follow a slip to earn marks."""
    begun = [r for r in rounds if any(f.verdict != "blank" for f in r.findings.values())]
    new = [r for r in begun if not _is_a_repeat(r, rounds[: r.m - 1])]
    flawed = [r for r in begun if r not in new or _slips(r)]
    is_all_wrong = len(begun) <= 1 and sum(map(_slips, flawed)) > 1
    if len(flawed) <= 1 and not is_all_wrong:
        return True  # one slip proves nothing
    searches = sum(_has_searched(r, rounds[: r.m - 1]) for r in new)
    # These two slips add up weights too. Made in every round, they are no chance.
    weighs_amiss = all(r.findings["error"].causes & {"complement", "averaged"} for r in begun)
    weighs = weighs_amiss or any(map(_has_weighed, new))
    is_guessable = not rounds[0].data.has_labels  # a pool has only a few classifiers
    has_searched = searches == len(begun) if is_guessable else searches > len(begun) / 2
    return (weighs or has_searched) and len(new) >= len(begun) / 2


def _slips(checked: CheckedRound) -> int:
    """How many of G and e are wrong in this round."""
    findings = (checked.findings.get(step) for step in ("stump", "error"))
    return sum(finding.verdict in ("wrong", "rough") for finding in findings if finding)


def _has_searched(checked: CheckedRound, earlier: Sequence[CheckedRound]) -> bool:
    G = checked.findings.get("stump")
    if not G:  # the question gave it
        return False
    return G.is_sound or ("stale" in G.causes and not _was_used(checked, earlier))


def _has_weighed(checked: CheckedRound) -> bool:
    """Is e the weight of G's mistakes, where a count of them would not do?"""
    e = checked.findings["error"]
    D_next = checked.findings["D_next"]
    if abs(checked.starts[0].D.sum() - 1) > 0.05:  # an invented e leaves such weights
        return False
    if "misread" in e.causes & D_next.causes:  # both go by the same point, misread
        return True
    if not e.is_sound:
        return False
    share_of_mistakes = checked.wrong.mean()
    if checked.marking.written["error"].matches(share_of_mistakes, THREE_PLACES):
        return False
    # An e that is not the written stump's may be a guess, unless the weights bear it out.
    return checked.stump is None or checked.G is checked.stump or D_next.is_sound


def _was_used(checked: CheckedRound, earlier: Sequence[CheckedRound]) -> bool:
    """Whether an earlier round has this stump, either way round."""
    return any(abs(checked.G @ other.G) == len(checked.G) for other in earlier)


def _is_a_repeat(checked: CheckedRound, earlier: Sequence[CheckedRound]) -> bool:
    """Whether the round copies an earlier stump and error, or leaves the weights unmoved."""
    if checked.findings["error"].verdict == "right" and checked.is_sound("D_next"):
        return False
    is_unfounded = not (checked.is_sound("stump") or checked.is_sound("error"))
    if is_unfounded and _was_used(checked, earlier):
        return True
    D = checked.starts[0].D
    e = checked.marking.value("error")
    if D[checked.wrong].sum() < ALIKE * D.sum():
        return not _died_away(earlier)
    if abs(e - 0.5) < ALIKE:  # the best stump's mistakes may be half of the points
        is_count = checked.wrong.mean() == 0.5 and checked.is_sound("stump")
        return not is_count
    return bool(np.allclose(checked.marking.value("D_next"), D, rtol=0.02, atol=ALIKE / 3))


def _died_away(earlier: Sequence[CheckedRound]) -> bool:
    """Whether known slips, such as the sign's, may have taken all weight off the mistakes."""
    findings = [finding for checked in earlier for finding in checked.findings.values()]
    return all(finding.is_sound or finding.slip for finding in findings) and len(earlier) > 1
