"""Show how far slow work has come. Quick work shows nothing."""

import sys
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

from ..words.language import N_, _
from . import kernel_shell, unchecked_output

PATIENCE = 2.0  # seconds
Item = TypeVar("Item")


def counting_rounds(rounds: int) -> Iterator[int]:
    return progress(range(1, rounds + 1), N_("Boosting, round {n:,} of {total:,}"))


def progress(items: Sequence[Item], message: str) -> Iterator[Item]:
    """Yield the items. Once they have taken a while, show the message with {n} and {total}."""
    due = monotonic() + PATIENCE
    show = None
    try:
        for n, item in enumerate(items, 1):
            if monotonic() >= due:
                show = show or _status_line()
                show(_(message, n=n, total=len(items)))
                due = monotonic() + 0.25
            yield item
    finally:
        if show:
            show("")


def _status_line() -> Callable[[str], object]:
    if not kernel_shell():
        return lambda text: print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)
    line = unchecked_output()  # so that a notebook passes on fast and slow machines alike
    return lambda text: line.update({"text/plain": text} if text else {}, raw=True)
