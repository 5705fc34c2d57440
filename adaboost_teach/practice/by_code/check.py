"""check_code: try the code, and trace a fault back to the function that causes it."""

from __future__ import annotations  # so that help() shows the types by their short names

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf
from typing import Literal
from unittest.mock import patch

from ...words.formats import listing
from ...words.language import _
from ...words.markup import lines
from ..feedback import Feedback, Finding
from .examples import EXAMPLES
from .functions import CHECKS, SOLUTIONS
from .running import Case, Fault, Function, WrongNumber, shown
from .source import returns_on_first_pass
from .stump_search import NotBest
from .whole_program import TooFewRounds, check_adaboost

Part = Literal["weighted_error", "vote_weight", "reweight", "predict_stump", "best_stump"]


@dataclass(frozen=True)
class Attempt:
    """How far a function got, and what stopped it."""

    cases: float  # infinite if it passed them all
    finding: Finding | None = None
    example: str = ""
    round: int = 0


def check_code(fn: Callable[..., object], part: Part | None = None) -> Feedback:
    """Try a student's own AdaBoost, or one function of it, on several datasets.

    Args:
        fn: The function itself. With no `part` it is `fn(X, y, rounds)`, and returns a dict
            for each round, with feature, threshold, left, error, alpha and D_next.
        part: Which one function `fn` is:

            - "weighted_error": `fn(D, y, G) -> e`
            - "vote_weight": `fn(e) -> alpha`
            - "reweight": `fn(D, y, G, alpha) -> (D_next, Z)`
            - "predict_stump": `fn(X, feature, threshold, left) -> G`
            - "best_stump": `fn(X, y, D) -> (feature, threshold, left)`

    Returns:
        Feedback on the first thing that is wrong. `.ok` says whether all is right, and
        `.slips` names the likely cause.

    Example:
        >>> ab.check_code(lambda e: np.log((1 - e) / e) / 2, "vote_weight").ok
        True
        >>> ab.check_code(lambda e: np.log((1 - e) / e), "vote_weight").slips
        ['no_half']
    """
    if not callable(fn):
        raise ValueError(
            _("Pass the function itself, without calling it: check_code(adaboost).")
        )
    if part not in (None, *CHECKS):
        names = listing(map(repr, CHECKS))
        raise ValueError(_("part is one of {names}, not {part!r}.", names=names, part=part))
    name = part or "AdaBoost"
    attempt = _attempt(fn, part)
    if attempt.finding is None:
        passed = Finding(_("Your code"), "right", _what_it_passes(part))
        return Feedback(_("{name}: right.", name=name), (passed,))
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


def _what_it_passes(part: str | None) -> str:
    if part:
        return _("It passes every case.")
    datasets = {example.name for example in EXAMPLES}
    return _("It passes every round of {n} datasets.", n=len(datasets))


def _not_yet(name: str, attempt: Attempt) -> str:
    if not attempt.example:
        return _("{name}: not yet.", name=name)
    data = _(attempt.example)
    if not attempt.round:
        return _("{name}: not yet, on {data}.", name=name, data=data)
    return _("{name}: not yet, on {data} in round {m}.", name=name, data=data, m=attempt.round)


def _attempt(fn: Function, part: str | None) -> Attempt:
    check = CHECKS[part] if part else check_adaboost
    case = Case()
    try:
        check(fn, case)
    except Fault as fault:
        case.fail(fault)
    if not case.fault:
        return Attempt(inf)
    fits_early_return = WrongNumber | NotBest | TooFewRounds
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
    """Return the fault of a function beside fn, if fn gets further with a right one."""
    namespace = getattr(fn, "__globals__", {})

    def with_right(steps: Iterable[str], fn: Function, part: str | None) -> Attempt:
        """Try fn with our solutions in place of the student's own `steps`."""
        with patch.dict(namespace, {step: SOLUTIONS[step] for step in steps}):
            return _attempt(fn, part)

    faulty: dict[str, Finding] = {}
    for step in takewhile(lambda step: step != part, CHECKS):
        if callable(namespace.get(step)):
            finding = with_right(faulty, namespace[step], step).finding
            if finding:
                faulty[step] = replace(finding, about=step)
    if not faulty:
        return None
    furthest = with_right(faulty, fn, part).cases
    if furthest <= attempt.cases:
        return None
    for step, finding in faulty.items():
        others = faulty.keys() - {step}
        if with_right(others, fn, part).cases < furthest:  # this step alone holds fn back
            return finding
    return None
