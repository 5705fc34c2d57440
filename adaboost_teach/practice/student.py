"""Call a student's function, and turn whatever goes wrong into a finding."""

import linecache
import re
import traceback
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from .feedback import Finding, Verdict
from .slips import HINTS, Outcomes

CLOSE = 1e-4  # leaves room for float32, and for a small epsilon in the logarithm
# Addresses and file paths differ from one run to the next.
UNSTABLE = re.compile(r" at 0x[0-9a-fA-F]+|(?<![\w)\]])(?:[A-Z]:)?(?:[/\\]+[\w.-]+){2,}")


class Fault(Exception):
    """The first thing found wrong. It ends the check."""

    def __init__(
        self,
        about: str,
        message: str,
        slip: str = "",
        detail: str = "",
        verdict: Verdict = "wrong",
    ) -> None:
        cause = f" Likely cause: {HINTS[slip]}" if slip else ""
        self.finding = Finding(about, verdict, message + cause, slip, detail)


def call(fn: Callable[..., Any], *arguments: Any) -> Any:
    """Each call gets its own writable arrays, so it cannot spoil the next."""
    fresh = [np.array(a, order="C") if isinstance(a, np.ndarray) else a for a in arguments]
    try:
        with warnings.catch_warnings(action="ignore"):  # a warning would print a file path
            result = fn(*fresh)
            if isinstance(result, Iterator):
                result = list(islice(result, 1000))
    except NotImplementedError:
        result = ...
    except (Exception, SystemExit) as problem:
        said = UNSTABLE.sub("…", f"{type(problem).__name__}: {problem}").removesuffix(": ")
        detail = f"{said[:300]}\n{_student_line(problem)}".strip()
        raise Fault("Your code", "It stopped with an exception.", detail=detail) from None
    parts = result if isinstance(result, tuple) and result else [result]
    if all(part is None or part is ... for part in parts):
        message = "Not written yet. If you have written it, check that it returns its result."
        raise Fault("Your code", message, verdict="blank")
    return result


def _student_line(problem: BaseException) -> str:
    """The last line that ran in the student's own module, rather than in NumPy."""
    frames = list(traceback.walk_tb(problem.__traceback__))[1:]  # the first is call()
    own = [(f.f_code, line) for f, line in frames if f.f_globals is frames[0][0].f_globals]
    source = linecache.getline(own[-1][0].co_filename, own[-1][1]).strip() if own else ""
    return f"in {own[-1][0].co_name}: {source}" if source else ""


def as_numbers(about: str, value: Any, shape: tuple[int, ...]) -> Any:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        array = np.array(None)
    if array.dtype.kind not in "biufO" or array.shape != shape or not _all_real(array):
        wanted = f"a flat array of {shape[0]} numbers" if shape else "one number"
        found = type(value).__name__ + f" of shape {array.shape}" * bool(array.shape)
        raise Fault(about, f"It should be {wanted}, but it is: {found}.")
    return array.astype(float)


def _all_real(array: Any) -> bool:
    return all(hasattr(value, "__float__") for value in array.flat)


def compare(about: str, value: Any, outcomes: Outcomes) -> None:
    """Accept the right outcome; otherwise name the slip that gives this value."""
    got = as_numbers(about, value, np.shape(outcomes[""]))
    fits = [s for s, v in outcomes.items() if np.allclose(got, v, rtol=CLOSE, atol=1e-7)]
    if "" not in fits:
        detail = f"yours:    {shown(got)}\nexpected: {shown(outcomes[''])}"
        raise Fault(about, "Not what the formula gives.", next(iter(fits), ""), detail)


def shown(value: Any) -> str:
    if np.ndim(value):
        return f"[{', '.join(map(shown, value))}]"
    return f"{value:.5g}"
