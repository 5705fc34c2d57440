"""Check a student's whole AdaBoost, round by round."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...words.formats import listing
from ...words.language import _, sentences
from ..slips import Outcomes, Working
from .examples import EXAMPLES, Example
from .running import Case, Crash, Fault, Function, Value, WrongNumber, as_numbers, is_rounded
from .stump_search import NEAR, Pick, least_error

KEYS = ("feature", "threshold", "left", "error", "alpha", "D_next")


class TooFewRounds(Fault):
    """It stopped with mistakes left, and a stump to go on with."""


def adaboost(fn: Function, case: Case) -> None:
    for example in EXAMPLES:
        try:
            _follow(fn, example, case)
        except Crash as crash:
            with suppress(Fault):  # it often comes of a wrong number in the first round
                _follow(fn, replace(example, rounds=1), case)
            _enter(example, case)
            case.fail(crash)
        except Fault as fault:
            case.fail(fault)
        if case.fault and not case.fault.needs_evidence:
            return


def _enter(example: Example, case: Case) -> None:
    case.enter(example.name, X=example.data.X, y=example.data.y, rounds=example.rounds)


def _follow(fn: Function, example: Example, case: Case) -> None:
    """Redo each round with the student's own stump, so that any tie-break is right."""
    data, rounds = example.data, example.rounds
    _enter(example, case)
    records = _records(case.call(fn, data.X, data.y, rounds), rounds)
    D, D_before, f = np.full(len(data), 1 / len(data)), None, np.zeros(len(data))
    for m, record in enumerate(records, 1):
        case.enter(example.name, m, X=data.X, y=data.y, D=D)
        pick = Pick.read(data, D, [record[key] for key in KEYS[:3]])
        if m > 1 and all(np.array_equal(record[key], records[m - 2][key]) for key in KEYS):
            repeat = Fault(_("The stump"), _("This round repeats the one before."))
            case.fail(repeat.because("stale"))
        pick.judge(case)
        working = Working(D, data.y, pick.G, D_before, f)
        alpha, D_next = _check_numbers(records, m, working, pick, case)
        if case.fault and abs(alpha) > NEAR and np.allclose(D_next, D):
            return  # it may store D before the update, and then its next weights are unknown
        D, D_before, f = D_next, D, f + alpha * pick.G
    # With no mistakes left (a tied vote may go either way), or no stump better than ½.
    solved = bool(records) and (data.y * f >= -NEAR).all()
    if len(records) < rounds and not solved and (e := least_error(data, D)) < 0.5 - NEAR:
        _enter(example, case)
        done = _(
            "It stopped after {n} of {rounds} rounds, with mistakes left.",
            n=len(records),
            rounds=rounds,
        )
        checklist = _(
            "Check the loop's range, and each break and return. "
            "Stop early only when the whole vote gets every point right, or when e ≥ ½."
        )
        detail = _("the next round's error would be {e:.4f}", e=e)
        raise TooFewRounds(_("The rounds"), sentences(done, checklist), detail)


def _records(result: Any, rounds: int) -> list[Any]:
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
        message = _("It holds the same dict again and again.")
        raise Fault(_("The result"), message).because("shared")
    return list(result)


def _check_numbers(
    records: list[Any], m: int, right: Working, pick: Pick, case: Case
) -> tuple[Any, Any]:
    """Round m's e, α and D_next, each from the student's own value before it."""
    record, later = records[m - 1], records[m:]
    strict = replace(right, G=pick.G_strict)  # a point on the threshold goes to the right
    errors = right.error() | {"boundary": strict.error()[""]}
    errors["tally_or_ones"] = errors.pop("tally")  # in round 1 the two are alike
    e = _accept("error", record, errors, case)
    alpha = _accept("alpha", record, right.alpha(error=e), case)
    weights = right.D_next(alpha=alpha) | {"boundary": strict.D_next(alpha=alpha)[""]}
    D_next = as_numbers("D_next", record["D_next"], right.D.shape)
    if later and later[-1]["D_next"] is record["D_next"] and np.ptp(D_next) > 0:
        weights = {"": weights[""], "shared": D_next}
    return alpha, _accept("D_next", record, weights, case)


def _accept(key: str, record: Any, outcomes: Outcomes, case: Case) -> Any:
    """Return the value to go on with: theirs, unless they rounded it for display.

    After a slip, the later rounds show whether that slip is made again.
    """
    value = Value(key, as_numbers(key, record[key], np.shape(outcomes[""])), outcomes)
    case.seen.append(value)
    if not value.fits(""):
        case.fail(WrongNumber(value))
    for slip in sorted(outcomes):  # the right value first
        if value.fits(slip):
            return outcomes[slip] if is_rounded(value.got, outcomes[slip]) else value.got
    raise WrongNumber(value)
