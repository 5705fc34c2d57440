"""Check a student's own AdaBoost, whole or one function at a time."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..text import count, listing
from .feedback import Feedback, Finding
from .parts import PARTS, Case
from .slips import Working
from .student import Fault, as_numbers, call, compare, shown
from .trials import NEAR, ROUNDS, TRIALS, Pick, least_error, not_the_best

KEYS = ("feature", "threshold", "left", "error", "alpha", "D_next")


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
    case, name = Case(), part or "AdaBoost"
    try:
        (PARTS[part] if part else _whole)(fn, case)
    except Fault as fault:
        if fault.finding.verdict == "blank":
            return Feedback(f"{name}: waiting for you.", (fault.finding,))
        inputs = [f"{key} = {shown(value)}" for key, value in case.inputs.items()]
        detail = "\n".join([fault.finding.detail, "given:", *inputs]).strip()
        finding = replace(fault.finding, detail=detail)
        return Feedback(f"{name}: not yet{case.where}.", (finding,))
    tried = f"every round of {count(len(TRIALS), 'dataset')}" if part is None else "every case"
    return Feedback(f"{name}: right.", (Finding("Your code", "right", f"It passes {tried}."),))


def _whole(fn: Callable[..., Any], case: Case) -> None:
    picks: list[Pick] = []
    # The last run is cut short, to see that `rounds` is obeyed.
    runs = [(name, ROUNDS) for name in TRIALS] + [("job_applicants", 2)]
    for k, (name, rounds) in enumerate(runs):
        try:
            _follow(fn, name, rounds, case, picks)
        except NotBest:
            pick = picks[-1]
            for other, _ in runs[k + 1 :]:  # more picks tell the likely causes apart
                with suppress(Fault, NotBest):
                    _follow(fn, other, ROUNDS, Case(), picks)
            raise not_the_best(pick, picks) from None


class NotBest(Exception):
    """The latest pick is not a best stump."""


def _follow(
    fn: Callable[..., Any], name: str, rounds: int, case: Case, picks: list[Pick]
) -> None:
    """Redo each round with the student's own stump, so that any tie-break is right."""
    data = TRIALS[name]
    case.enter(f", on {name}", X=data.X, y=data.y, rounds=rounds)
    records = _records(call(fn, data.X, data.y, rounds), rounds)
    D, D_before, f = np.full(len(data), 1 / len(data)), None, np.zeros(len(data))
    for m, record in enumerate(records, 1):
        case.enter(f", on {name} in round {m}", X=data.X, y=data.y, D=D)
        pick = Pick.read(data, D, [record[key] for key in KEYS[:3]])
        if m > 1 and all(np.array_equal(record[key], records[m - 2][key]) for key in KEYS):
            raise Fault("The stump", "This round repeats the one before.", "stale")
        picks.append(pick)
        if not pick.is_best():
            raise NotBest
        working = Working(D, data.y, pick.G, D_before, f)
        _check_numbers(record, working, pick, records[m:])
        D, D_before, f = working.D_next()[""], D, f + working.alpha()[""] * pick.G
    if len(records) < rounds and not _may_stop(data, D, f if records else f - data.y):
        case.enter(f", on {name}", X=data.X, y=data.y, rounds=rounds)
        done = f"It stopped after {len(records)} of {rounds} rounds, with mistakes left."
        raise Fault("The rounds", done, "early")


def _records(result: Any, rounds: int) -> list[Any]:
    if not isinstance(result, list | tuple) or not all(isinstance(r, Mapping) for r in result):
        raise Fault("The result", f"Return a list of dicts, one a round, with {listing(KEYS)}.")
    if missing := [key for key in KEYS if any(key not in record for record in result)]:
        raise Fault("The result", f"Each round's dict also needs {listing(missing)}.")
    if len(result) > rounds:
        raise Fault(
            "The rounds", f"It ran {len(result)} rounds, where {rounds} were asked for."
        )
    if len({id(record) for record in result}) < len(result):
        raise Fault("The result", "It holds the same dict again and again.", "shared")
    return list(result)


def _check_numbers(record: Any, working: Working, pick: Pick, later: list[Any]) -> None:
    strict = replace(working, G=pick.G_strict)
    e, alpha = working.error()[""], working.alpha()[""]
    compare("error", record["error"], working.error() | {"strict": strict.error()[""]})
    compare("alpha", record["alpha"], working.alpha(error=e))
    D_next = as_numbers("D_next", record["D_next"], working.D.shape)
    suspects = working.D_next(alpha=alpha) | {"strict": strict.D_next(alpha=alpha)[""]}
    if later and later[-1]["D_next"] is record["D_next"]:
        suspects = {"shared": D_next} | suspects
    compare("D_next", D_next, suspects)


def _may_stop(data: Dataset, D: Any, f: Any) -> bool:
    """With no mistakes left (a tied vote may go either way), or no stump better than ½."""
    return bool((data.y * f >= -NEAR).all()) or least_error(data, D) >= 0.5 - NEAR
