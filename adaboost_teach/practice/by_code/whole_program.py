"""Check a student's whole AdaBoost, round by round."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...engine import Floats
from ...words.formats import listing
from ...words.language import _
from ..slips import Outcomes, Working
from .examples import EXAMPLES, Example
from .running import (
    Case,
    Crash,
    Fault,
    Function,
    WrongNumber,
    as_numbers,
    call,
    compare,
    is_rounded,
)
from .stump_search import NEAR, Pick, least_error, not_the_best

KEYS = ("feature", "threshold", "left", "error", "alpha", "D_next")


class NotBest(Exception):
    """The latest pick is not a best stump."""


def adaboost(fn: Function, case: Case) -> None:
    picks: list[Pick] = []
    for k, example in enumerate(EXAMPLES):
        try:
            _follow(fn, example, case, picks)
        except NotBest:
            pick = picks[-1]
            for other in EXAMPLES[k + 1 :]:  # more picks tell the likely causes apart
                with suppress(Fault, NotBest):
                    _follow(fn, other, Case(), picks)
            raise not_the_best(pick, picks) from None
        except Crash:
            _first_round(fn, example, case)
            raise


def _first_round(fn: Function, example: Example, case: Case) -> None:
    """A crash in a later round often comes of a wrong number in the first."""
    first = Case()
    try:
        _follow(fn, replace(example, rounds=1), first, [])
    except WrongNumber as fault:
        if fault.finding.slip:
            case.enter(first.example, first.round, **first.inputs)
            raise
    except (NotBest, Fault):
        pass


def _follow(fn: Function, example: Example, case: Case, picks: list[Pick]) -> None:
    """Redo each round with the student's own stump, so that any tie-break is right."""
    data, rounds = example.data, example.rounds
    case.enter(example.name, X=data.X, y=data.y, rounds=rounds)
    records = _records(fn, example)
    D, D_before, f = np.full(len(data), 1 / len(data)), None, np.zeros(len(data))
    for m, record in enumerate(records, 1):
        case.enter(example.name, m, X=data.X, y=data.y, D=D)
        pick = Pick.read(data, D, [record[key] for key in KEYS[:3]], record["error"])
        if m > 1 and all(np.array_equal(record[key], records[m - 2][key]) for key in KEYS):
            raise Fault(_("The stump"), _("This round repeats the one before."), "stale")
        picks.append(pick)
        if not pick.is_best():
            raise NotBest
        working = Working(D, data.y, pick.G, D_before, f)
        alpha, D_next = _check_numbers(records, m, working, pick)
        D, D_before, f = D_next, D, f + alpha * pick.G
    # With no mistakes left (a tied vote may go either way), or no stump better than ½.
    solved = bool(records) and (data.y * f >= -NEAR).all()
    if len(records) < rounds and not solved and (e := least_error(data, D)) < 0.5 - NEAR:
        case.enter(example.name, X=data.X, y=data.y, rounds=rounds)
        done = _(
            "It stopped after {n} of {rounds} rounds, with mistakes left.",
            n=len(records),
            rounds=rounds,
        )
        detail = _("the next round's error would be {e:.4f}", e=e)
        raise Fault(_("The rounds"), done, _why_it_stops(fn), detail)


def _records(fn: Function, example: Example) -> list[Any]:
    result, rounds = call(fn, example.data.X, example.data.y, example.rounds), example.rounds
    if not isinstance(result, list | tuple) or not all(isinstance(r, Mapping) for r in result):
        raise Fault(
            _("The result"),
            _("Return a list of dicts, one a round, with {keys}.", keys=listing(KEYS)),
        )
    if missing := [key for key in KEYS if any(key not in record for record in result)]:
        raise Fault(
            _("The result"), _("Each round's dict also needs {keys}.", keys=listing(missing))
        )
    if len(result) > rounds:
        raise Fault(
            _("The rounds"),
            _(
                "It ran {n} rounds, where {rounds} were asked for.",
                n=len(result),
                rounds=rounds,
            ),
        )
    if len({id(record) for record in result}) < len(result):
        raise Fault(_("The result"), _("It holds the same dict again and again."), "shared")
    return list(result)


def _why_it_stops(fn: Function) -> str:
    """One short run fits several bugs, so look at how long every run is."""
    try:
        done = np.array([len(_records(fn, example)) for example in EXAMPLES])
    except Fault:
        return ""
    short = np.array([example.rounds for example in EXAMPLES]) - done
    if (done == 1).all():
        return "indented"
    return "one_short" if short.min() == 1 and (short == 1).sum() > 2 else "early"


def _check_numbers(records: list[Any], m: int, right: Working, pick: Pick) -> tuple[Any, Any]:
    """Round m's e, α and D_next, each from the student's own value before it."""
    record, later = records[m - 1], records[m:]
    # Where a point on the threshold is sent to the other side, or to neither.
    strict = replace(right, G=pick.G_strict)
    neither = replace(right, G=np.where(pick.G == pick.G_strict, pick.G, 0))
    errors = right.error() | {"boundary": strict.error()[""], "ties": neither.error()[""]}
    e = _accept("error", record, _with_causes(errors, record, pick, later if m == 1 else []))
    alpha = _accept("alpha", record, right.alpha(error=e))
    weights = right.D_next(alpha=alpha)
    others = [other.D_next(alpha=alpha)[""] for other in (strict, neither)]
    D_next = as_numbers("D_next", record["D_next"], right.D.shape)
    if any(np.allclose(D_next, other, rtol=1e-4) for other in others):
        weights = {"boundary": D_next} | weights
    if later and later[-1]["D_next"] is record["D_next"]:
        weights = {"shared": D_next} | weights
    return alpha, _accept("D_next", record, weights)


def _with_causes(errors: Outcomes, record: Any, pick: Pick, later: list[Any]) -> Outcomes:
    e = as_numbers("error", record["error"], ())
    if e == errors["tally"]:
        message = _("It is {e:g}, the number of mistakes.", e=e)
        raise WrongNumber("error", message, _tally_or_ones(later))
    if e == errors.pop("ties"):
        errors["boundary"] = e
    if pick.may_cut_equal_values() and e < errors[""]:
        errors["equal_values"] = e
    return errors


def _tally_or_ones(later: list[Any]) -> str:
    """Both give e > 1 and so α = nan. Only a tally then goes on in whole numbers."""
    if not later:
        return "tally_or_ones"
    return "ones" if np.isnan(as_numbers("error", later[0]["error"], ())) else "tally"


def _accept(key: str, record: Any, outcomes: Outcomes) -> Floats:
    """Return the value to go on with: theirs, unless they rounded it for display."""
    value = as_numbers(key, record[key], np.shape(outcomes[""]))
    if is_rounded(value, outcomes[""]):
        return outcomes[""]
    compare(key, value, outcomes)
    return value
