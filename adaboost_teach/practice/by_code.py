"""Check a student's own AdaBoost, whole or one function at a time."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf
from typing import Any
from unittest.mock import patch

from ..text import listing
from . import loop
from .feedback import Feedback, Finding
from .parts import PARTS, SOLUTIONS
from .student import Case, Fault, Function, shown
from .trials import TRIALS


@dataclass(frozen=True)
class Attempt:
    """How far a function got, and what stopped it."""

    cases: float
    finding: Finding | None = None
    where: str = ""


def check_code(fn: Callable[..., Any], part: str | None = None) -> Feedback:
    """Try `fn(X, y, rounds)`, which returns a dict for each round, with these keys:
    feature, threshold, left, error, alpha and D_next. Or try one `part`:

    weighted_error(D, y, G) -> e            predict_stump(X, feature, threshold, left) -> G
    vote_weight(e) -> alpha                 best_stump(X, y, D) -> (feature, threshold, left)
    reweight(D, y, G, alpha) -> (D_next, Z)
    """
    if not callable(fn):
        raise ValueError("Pass the function itself, without calling it: check_code(adaboost).")
    if part not in (None, *PARTS):
        raise ValueError(f"part is one of {listing(map(repr, PARTS))}, not {part!r}.")
    name, attempt = part or "AdaBoost", _attempt(fn, part)
    if attempt.finding is None:
        datasets = len({trial.name for trial in TRIALS})
        tried = "every case" if part else f"every round of {datasets} datasets"
        return Feedback(
            f"{name}: right.", (Finding("Your code", "right", f"It passes {tried}."),)
        )
    with redirect_stdout(io.StringIO()):  # whatever the code prints has been seen once
        cause = _earlier_step(fn, part, attempt)
    if cause:
        heading = f"{name}: not yet. The fault is in {cause.about}, so go back to that step."
        return Feedback(heading, (cause,))
    state = (
        "waiting for you" if attempt.finding.verdict == "blank" else f"not yet{attempt.where}"
    )
    return Feedback(f"{name}: {state}.", (attempt.finding,))


def _attempt(fn: Function, part: str | None) -> Attempt:
    case = Case()
    try:
        (PARTS[part] if part else loop.adaboost)(fn, case)
    except Fault as fault:
        if fault.finding.verdict == "blank":
            return Attempt(case.number, fault.finding)
        inputs = [f"{key} = {shown(value)}" for key, value in case.inputs.items()]
        detail = "\n".join([fault.finding.detail, "given:", *inputs]).strip()
        return Attempt(case.number, replace(fault.finding, detail=detail), case.where)
    return Attempt(inf)


def _earlier_step(fn: Function, part: str | None, attempt: Attempt) -> Finding | None:
    """A function beside fn is the cause only if fn gets further with a right one."""
    names = getattr(fn, "__globals__", {})
    faulty: dict[str, Finding] = {}

    def with_right(steps: Iterable[str], fn: Function, part: str | None) -> Attempt:
        with patch.dict(names, {step: SOLUTIONS[step] for step in steps}):
            return _attempt(fn, part)

    for step in takewhile(lambda step: step != part, PARTS):
        if callable(names.get(step)) and (
            fault := with_right(faulty, names[step], step).finding
        ):
            faulty[step] = replace(fault, about=step)
    if faulty and (furthest := with_right(faulty, fn, part).cases) > attempt.cases:
        for step, finding in faulty.items():
            if with_right(faulty.keys() - {step}, fn, part).cases < furthest:
                return finding
    return None
