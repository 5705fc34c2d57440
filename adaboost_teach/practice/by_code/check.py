"""check_code: try the code, and trace a fault back to the function that causes it."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf
from typing import Any
from unittest.mock import patch

from ...words.formats import listing
from ...words.language import _
from ...words.markup import lines
from ..feedback import Feedback, Finding
from . import whole_program
from .examples import EXAMPLES
from .functions import CHECKS, SOLUTIONS
from .running import Case, Fault, Function, WrongNumber, shown
from .source import returns_on_first_pass
from .stump_search import NotBest


@dataclass(frozen=True)
class Attempt:
    """How far a function got, and what stopped it."""

    cases: float
    finding: Finding | None = None
    example: str = ""
    round: int = 0


def check_code(fn: Callable[..., Any], part: str | None = None) -> Feedback:
    """Try `fn(X, y, rounds)`, which returns a dict for each round, with these keys:
    feature, threshold, left, error, alpha and D_next. Or try one `part`:

    weighted_error(D, y, G) -> e            predict_stump(X, feature, threshold, left) -> G
    vote_weight(e) -> alpha                 best_stump(X, y, D) -> (feature, threshold, left)
    reweight(D, y, G, alpha) -> (D_next, Z)
    """
    if not callable(fn):
        raise ValueError(
            _("Pass the function itself, without calling it: check_code(adaboost).")
        )
    if part not in (None, *CHECKS):
        names = listing(map(repr, CHECKS))
        raise ValueError(_("part is one of {names}, not {part!r}.", names=names, part=part))
    name, attempt = part or "AdaBoost", _attempt(fn, part)
    if attempt.finding is None:
        n = len({example.name for example in EXAMPLES})
        passes = (
            _("It passes every case.")
            if part
            else _("It passes every round of {n} datasets.", n=n)
        )
        return Feedback(
            _("{name}: right.", name=name), (Finding(_("Your code"), "right", passes),)
        )
    with redirect_stdout(io.StringIO()):  # whatever the code prints has been seen once
        cause = _earlier_step(fn, part, attempt)
    if cause:
        heading = _(
            "{name}: not yet. The fault is in {step}, so go back to that step.",
            name=name,
            step=cause.about,
        )
        return Feedback(heading, (cause,))
    if attempt.finding.verdict == "blank":
        return Feedback(_("{name}: waiting for you.", name=name), (attempt.finding,))
    return Feedback(_not_yet(name, attempt), (attempt.finding,))


def _not_yet(name: str, attempt: Attempt) -> str:
    if not attempt.example:
        return _("{name}: not yet.", name=name)
    data = _(attempt.example)
    if not attempt.round:
        return _("{name}: not yet, on {data}.", name=name, data=data)
    return _("{name}: not yet, on {data} in round {m}.", name=name, data=data, m=attempt.round)


def _attempt(fn: Function, part: str | None) -> Attempt:
    case = Case()
    try:
        (CHECKS[part] if part else whole_program.adaboost)(fn, case)
    except Fault as fault:
        case.fail(fault)
    if not case.fault:
        return Attempt(inf)
    fits_early_return = WrongNumber | NotBest | whole_program.TooFewRounds
    if isinstance(case.fault, fits_early_return) and returns_on_first_pass(fn):
        case.fault.because("indented")
    else:
        case.fault.explain(case.seen)
    finding = case.fault.finding
    if finding.verdict == "blank":
        return Attempt(case.number, finding)
    inputs = [f"{key} = {shown(value)}" for key, value in case.inputs.items()]
    finding = replace(finding, detail=lines(finding.detail, _("given:"), *inputs))
    return Attempt(case.number, finding, case.example, case.round)


def _earlier_step(fn: Function, part: str | None, attempt: Attempt) -> Finding | None:
    """A function beside fn is the cause only if fn gets further with a right one."""
    names = getattr(fn, "__globals__", {})
    faulty: dict[str, Finding] = {}

    def with_right(steps: Iterable[str], fn: Function, part: str | None) -> Attempt:
        with patch.dict(names, {step: SOLUTIONS[step] for step in steps}):
            return _attempt(fn, part)

    for step in takewhile(lambda step: step != part, CHECKS):
        if callable(names.get(step)) and (
            fault := with_right(faulty, names[step], step).finding
        ):
            faulty[step] = replace(fault, about=step)
    if faulty and (furthest := with_right(faulty, fn, part).cases) > attempt.cases:
        for step, finding in faulty.items():
            if with_right(faulty.keys() - {step}, fn, part).cases < furthest:
                return finding
    return None
