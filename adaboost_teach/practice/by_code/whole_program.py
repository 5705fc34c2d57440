"""Check a student's whole AdaBoost, round by round."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...words.formats import listing
from ...words.language import _, sentences
from ..slips import Numeric, Slips, Working
from .examples import EXAMPLES, Example
from .running import (
    Case,
    Crash,
    Fault,
    Function,
    Value,
    WrongNumber,
    as_numbers,
    is_close,
    is_rounded,
)
from .stump_search import ARITHMETIC_SLACK, Pick, least_error

STUMP_KEYS = ("feature", "threshold", "left")
KEYS = (*STUMP_KEYS, "error", "alpha", "D_next")

RoundDict = Mapping[str, Any]  # what the student's code records of one round


class TooFewRounds(Fault):
    """The code stopped with mistakes left, and a stump to go on with."""

    def __init__(self, n: int, rounds: int, e: float) -> None:
        done = _(
            "It stopped after {n} of {rounds} rounds, with mistakes left.", n=n, rounds=rounds
        )
        checklist = _(
            "Check the loop's range, and each break and return. "
            "Stop early only when the whole vote gets every point right, or when e ≥ ½."
        )
        detail = _("the next round's error would be {e:.4f}", e=e)
        super().__init__(_("The rounds"), sentences(done, checklist), detail)


def check_adaboost(fn: Function, case: Case) -> None:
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
    data = example.data
    _enter(example, case)
    result = case.call(fn, data.X, data.y, example.rounds)
    records = _records(result, example.rounds)
    D = np.full(len(data), 1 / len(data))
    D_before = None
    f = np.zeros(len(data))
    for m, record in enumerate(records, 1):
        case.enter(example.name, m, X=data.X, y=data.y, D=D)
        pick = Pick.read(data, D, [record[key] for key in STUMP_KEYS])
        if m > 1 and all(np.array_equal(record[key], records[m - 2][key]) for key in KEYS):
            repeat = Fault(_("The stump"), _("This round repeats the one before."))
            case.fail(repeat.because("stale"))
        pick.judge(case)
        working = Working(D, data.y, pick.G, D_before, f)
        alpha, D_next = _check_numbers(records, m, working, pick, case)
        if case.fault and np.abs(alpha) > ARITHMETIC_SLACK and np.allclose(D_next, D):
            return  # it may store D before the update, and then its next weights are unknown
        D_before = D
        D = np.asarray(D_next)
        f = f + alpha * pick.G
    # A tied vote may go either way, so it counts as right.
    is_solved = bool(records) and (data.y * f >= -ARITHMETIC_SLACK).all()
    if len(records) < example.rounds and not is_solved:
        e = least_error(data, D)
        if e < 0.5 - ARITHMETIC_SLACK:
            _enter(example, case)
            raise TooFewRounds(len(records), example.rounds, e)


def _records(result: object, rounds: int) -> list[RoundDict]:
    """Return the result as a dict for each round, or raise a Fault about its form."""
    if not isinstance(result, list | tuple) or not all(isinstance(r, Mapping) for r in result):
        raise Fault(
            _("The result"),
            _("Return a list of dicts, one a round, with {keys}.", keys=listing(KEYS)),
        )
    missing = [key for key in KEYS if any(key not in record for record in result)]
    if missing:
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
    records: list[RoundDict], m: int, working: Working, pick: Pick, case: Case
) -> tuple[Numeric, Numeric]:
    """Check round m's e, α and D_next, each from the student's own value before it.

    Return the α and the D_next to go on with.
    """
    record = records[m - 1]
    strict = replace(working, G=pick.G_strict)  # a point on the threshold goes to the right

    slips = working.slips("error") | {"boundary": strict.error}
    slips["tally_or_ones"] = slips.pop("tally")  # in round 1 the two are alike
    e = _accept(case, record, "error", working.error, slips)

    working = working.given_that(error=e)
    alpha = _accept(case, record, "alpha", working.alpha, working.slips("alpha"))

    working = working.given_that(alpha=alpha)
    slips = working.slips("D_next") | {"boundary": strict.given_that(alpha=alpha).D_next}
    D_next = as_numbers("D_next", record["D_next"], working.D.shape)
    is_shared = m < len(records) and records[-1]["D_next"] is record["D_next"]
    if is_shared and np.ptp(D_next) > 0:
        slips = {"shared": D_next}
    return alpha, _accept(case, record, "D_next", working.D_next, slips)


def _accept(case: Case, record: RoundDict, key: str, right: Numeric, slips: Slips) -> Numeric:
    """Check one value, and return it to go on with, unrounded if it was rounded for display.

    After a slip, the later rounds show whether that slip is made again.
    """
    got = as_numbers(key, record[key], np.shape(right))
    value = Value(key, got, right, slips)
    case.seen.append(value)
    for meant in [right, *(slips[slip] for slip in sorted(slips))]:
        if is_rounded(got, meant):
            return meant
        if is_close(got, meant):
            return got
        if not case.fault:
            case.fail(WrongNumber(value))
    raise WrongNumber(value)
