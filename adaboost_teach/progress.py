"""Show how far slow work has come. Quick work shows nothing."""

import sys
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

from .jupyter import kernel_shell, unchecked_output

PATIENCE = 2.0  # seconds
Item = TypeVar("Item")


def progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    due, show = monotonic() + PATIENCE, None
    try:
        for done, item in enumerate(items):
            if monotonic() >= due:
                show = show or _status_line()
                show(f"{doing} {done + 1:,} of {len(items):,}")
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
