"""Call a student's function, and turn whatever goes wrong into a finding."""

import io
import os
import re
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...numerics import Floats
from ...words.language import _, sentences
from ..feedback import Finding, Verdict
from ..slips import Numeric, Slips, hint
from .source import is_empty

RELATIVE_TOLERANCE = 1e-4  # leaves room for float32, and for a small epsilon in the logarithm
# Addresses and file paths differ from one run to the next.
UNSTABLE = re.compile(r" at 0x[0-9a-fA-F]+|(?<![\w)\]])(?:[A-Z]:)?(?:[/\\]+[\w.-]+){2,}")
LIBRARY_FOLDERS = (
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[2]}{os.sep}",
)
MOST_SHOWN = 24  # entries of an array

Function = Callable[..., Any]  # a student's function may return anything


class Fault(Exception):
    """Something found wrong. The student is told of the first."""

    needs_evidence = False  # must the other cases run too, to show its cause?

    def __init__(
        self, about: str, message: str, detail: str = "", verdict: Verdict = "wrong"
    ) -> None:
        self.finding = Finding(about, verdict, message, detail=detail)

    def because(self, slip: str) -> "Fault":
        message = sentences(self.finding.message, _("Likely cause: {hint}", hint=hint(slip)))
        self.finding = replace(self.finding, message=message, slip=slip)
        return self

    def explain(self, seen: list[object]) -> None:
        """Add the cause, if all that the code was seen to do bears it out."""


class Crash(Fault):
    """The student's code raised an exception."""


@dataclass(frozen=True)
class Value:
    """A number or an array from the student's code, and what each slip would give."""

    about: str
    got: Floats
    right: Numeric
    slips: Slips

    def fits(self, target: Numeric) -> bool:
        return is_close(self.got, target) or is_rounded(self.got, target)


class WrongNumber(Fault):
    needs_evidence = True

    def __init__(self, value: Value) -> None:
        numbers = {"yours": shown(value.got), "right": shown(value.right)}
        detail = _("yours:    {yours}\nexpected: {right}", **numbers)
        super().__init__(value.about, _("Not what the formula gives."), detail)
        self.value = value

    def explain(self, seen: list[object]) -> None:
        """Name a slip if it alone fits every value. One value may fit it by chance."""
        values = [v for v in seen if isinstance(v, Value) and v.about == self.value.about]
        slips = [
            slip
            for slip in self.value.slips
            if all(value.fits(value.slips[slip]) for value in values if slip in value.slips)
        ]
        if len(slips) == 1:
            self.because(slips[0])


@dataclass
class Case:
    """What is being tried. It stays at the first fault, so that the fault can show it."""

    example: str = ""  # its name
    round: int = 0
    inputs: dict[str, ArrayLike] = field(default_factory=dict)
    number: int = 0  # how many cases have been entered
    fault: Fault | None = None
    seen: list[object] = field(default_factory=list)  # each value and stump, in every case

    def enter(self, example: str = "", round: int = 0, /, **inputs: ArrayLike) -> None:
        if not self.fault:
            self.example = example
            self.round = round
            self.inputs = inputs
            self.number += 1

    def fail(self, fault: Fault) -> None:
        self.fault = self.fault or fault

    def run(self, fn: Function, **inputs: ArrayLike) -> Any:
        """Enter a new case and call fn, which must leave its arguments as they were."""
        self.enter(**inputs)
        lent = {name: _copy(value) for name, value in inputs.items()}
        result = self._result(fn, lent.values())
        for name, value in inputs.items():
            if not np.array_equal(lent[name], value):
                message = _("It changes the array {name} that it is given.", name=name)
                raise Fault(_("Your code"), message).because("in_place")
        return result

    def call(self, fn: Function, *arguments: ArrayLike) -> Any:
        """Call fn, which may do as it likes with its arguments."""
        return self._result(fn, map(_copy, arguments))

    def _result(self, fn: Function, arguments: Iterable[object]) -> Any:
        """Call fn in silence after a fault, so that its last print is of the failed case."""
        with redirect_stdout(io.StringIO()) if self.fault else nullcontext():
            return _result(fn, arguments)


def _copy(argument: ArrayLike) -> ArrayLike:
    """Give a call its own writable array, so that it cannot spoil the next call."""
    return np.array(argument, order="C") if isinstance(argument, np.ndarray) else argument


def _result(fn: Function, arguments: Iterable[object]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # a warning would print a file path
            result = fn(*arguments)
            if isinstance(result, Iterator):
                result = list(islice(result, 1000))
    except NotImplementedError:
        result = ...
    except (Exception, SystemExit) as problem:
        raise _crash(problem) from None
    parts = result if isinstance(result, tuple) and result else [result]
    if all(part is ... for part in parts) or (result is None and is_empty(fn)):
        raise Fault(_("Your code"), _("Not written yet."), verdict="blank")
    if all(part is None for part in parts):
        raise Fault(_("Your code"), _("It returns None in place of its result."))
    return result


def _crash(problem: BaseException) -> Crash:
    said = UNSTABLE.sub("…", f"{type(problem).__name__}: {problem}").removesuffix(": ")
    message = _("It stopped with an exception.")
    if re.search("math domain error|expected a positive input", said):
        advice = _(
            "A logarithm or a square root was given a number that it cannot take. "
            "Print that number, and follow it back."
        )
        message = sentences(message, advice)
    return Crash(_("Your code"), message, f"{said[:300]}\n{_student_line(problem)}".strip())


def _student_line(problem: BaseException) -> str:
    """Return the last line that ran in the student's own code, rather than in a library."""
    frames = traceback.extract_tb(problem.__traceback__)[1:]  # the first is our own
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARY_FOLDERS)]
    own = own or frames[:1]
    if not own or not own[-1].line:
        return ""
    return _("in {name}: {line}", name=own[-1].name, line=own[-1].line)


def as_numbers(about: str, value: object, shape: tuple[int, ...]) -> Floats:
    """Return a result as an array of this shape, or raise a Fault that says what it is."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        array = np.array(None)
    if array.dtype.kind not in "biufO" or array.shape != shape or not _all_real(array):
        found = type(value).__name__
        if array.shape:
            found = _("{kind} of shape {shape}", kind=found, shape=array.shape)
        if not shape:
            raise Fault(about, _("It should be one number, but it is: {found}.", found=found))
        message = _(
            "It should be a flat array of {n} numbers, but it is: {found}.",
            n=shape[0],
            found=found,
        )
        raise Fault(about, message)
    return array.astype(float)


def _all_real(array: np.ndarray) -> bool:
    return all(hasattr(value, "__float__") for value in array.flat)


def is_close(got: Floats, right: Numeric) -> bool:
    return bool(np.allclose(got, right, rtol=RELATIVE_TOLERANCE, atol=1e-6))


def is_rounded(got: Floats, right: Numeric) -> bool:
    """Is each number the right one, to two or more decimal places?"""
    units = 10.0 ** -np.arange(2, 9)[:, None]  # a row for each number of places
    with np.errstate(invalid="ignore"):
        ends_there = abs(got / units - np.round(got / units)) < 1e-6
        near = abs(got - right) <= units / 2 + 1e-12
    return bool((ends_there & near).any(axis=0).all())


def shown(value: Any) -> str:
    """Write a number, or the start of a list or array of them, to five digits."""
    if not np.ndim(value):
        return f"{value:.5g}"
    more = [_("… {n} in all", n=len(value))] if len(value) > MOST_SHOWN else []
    return f"[{', '.join([*map(shown, value[:MOST_SHOWN]), *more])}]"
