"""Check one round that was worked with pencil and paper."""

from typing import Any

import numpy as np

from ..inputs import Floats, Ints
from ..stumps import TIE, Search
from ..text import subscript
from ..trace import Trace
from .feedback import Feedback, Finding
from .marking import Marking
from .slips import HINTS, Working
from .written import read_stump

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
) -> Feedback:
    """Judge any of round m's answers: numbers, Fractions, or text such as "3/14".

    `stump` is a Stump or (feature, threshold, left). `D_next` has a weight for each point.
    """
    if not isinstance(trace, Trace):
        raise ValueError("check_round needs a trace: ab.boost(data), or a problem's .trace.")
    D, X, y = trace.round(m).D, trace.data.X, trace.data.y
    D_before = trace.round(m - 1).D if m > 1 else None
    f_before = trace.upto(m - 1).decision_function(trace.data)
    answers = {"error": error, "alpha": alpha, "Z": Z, "D_next": D_next}
    best = [trace.round(m).stump.predict(X), *_best_for(trace, m, D)]
    first, used = ([], None) if stump is None else _judge_stump(trace, m, stump, best)

    def rest(G: Ints) -> list[Finding]:
        marking = Marking(Working(D, y, G, D_before, f_before), m, trace.data.rows)
        return [
            marking.mark(q, a, _among(G, best)) for q, a in answers.items() if a is not None
        ]

    # With no stump named, the student may have used any of those that tie for best.
    attempts = map(rest, best[:MOST_TIES] if used is None else [used])
    findings = (*first, *min(attempts, key=_faults))
    if not findings:
        return Feedback(f"Round {m}: give a stump, error, alpha, Z or D_next to check.")
    if all(finding.verdict == "blank" for finding in findings):
        return Feedback(f"Round {m}: waiting for you.", findings)
    right = "all right" if len(findings) == 5 else "right so far"
    return Feedback(f"Round {m}: {'not yet' if any(_faults(findings)) else right}.", findings)


def _judge_stump(
    trace: Trace, m: int, answer: Any, best: list[Ints]
) -> tuple[list[Finding], Ints | None]:
    """The finding, and the predictions by which to judge the other answers."""
    name, r, X, y = f"G{subscript(m)}", trace.round(m), trace.data.X, trace.data.y
    if answer is ...:
        return [Finding(name, "blank", "Not answered yet.")], None
    try:
        G = read_stump(answer, X.shape[1]).predict(X)
    except ValueError as unreadable:
        return [Finding(name, "wrong", str(unreadable))], None
    if _among(G, best):
        tie = " It ties for best. The trace's later rounds go on from another stump."
        return [Finding(name, "right", "Right." + tie * (not _among(G, best[:1])))], G
    suspects = {
        "flipped": [-good for good in best],
        "counted": _best_for(trace, m, trace.round(1).D),
        "stale": _best_for(trace, m, trace.round(max(m - 1, 1)).D),
    }
    slip = next((slip for slip, stumps in suspects.items() if _among(G, stumps)), "")
    hint = "Another stump leaves less weight on its mistakes. Try each cut both ways round."
    if r.D[G != y].sum() <= r.error + TIE:
        slip, hint = "", "A good stump, but not the one that this run was given or could find."
    return [Finding(name, "wrong", HINTS.get(slip, hint), slip)], G


def _best_for(trace: Trace, m: int, D: Floats) -> list[Ints]:
    """What each best stump predicts. Nothing, if round m was not a search of stumps."""
    search = trace.learner(trace.data)
    if m <= trace.chosen or not isinstance(search, Search):
        return []
    return [stump.predict(trace.data.X) for stump in search.best(D)]


def _among(G: Ints, others: list[Ints]) -> bool:
    return any(np.array_equal(G, other) for other in others)


def _faults(findings: Any) -> tuple[int, int]:
    """How many findings are not right, and how many of those nothing explains."""
    faults = [f for f in findings if f.verdict != "right"]
    return len(faults), sum(f.verdict == "wrong" and not f.slip for f in faults)
