"""Run a notebook for the site."""

import re
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters import strip_ansi

from adaboost_teach.lecturer.pages.content import for_readers, is_hidden
from adaboost_teach.lecturer.running import run_for_page

from .in_kernel import SetsOrMarksWork
from .public import code_of
from .tools import HERE, CannotBuild

PAGE_BYTES = 2_200_000  # for all of a page's players together
LANDING_BYTES = 600_000
NUMBER = re.compile(r"(?<![A-Za-z_§\d.])-?\d+(?:\.\d+)?(?![\d.]*%)")  # but no percentage
SET_UP = """import sys
sys.path.insert(0, {tools!r})
import website.in_kernel
website.in_kernel.show_for_the_page({room}, {named})
del sys.path[0], sys.modules["website"], sys, website"""


def run(notebook: Any, folder: Path, name: str, is_start: bool) -> Any:
    """A copy, with each widget as data for the page. None if it sets or marks work."""
    print(f"Running {name}\n", end="", flush=True)  # whole, beside the other thread's
    notebook = for_readers(notebook)
    share = PAGE_BYTES // max(2, len(re.findall(r"\bplay\(", code_of(notebook))))
    room = min(share, LANDING_BYTES) if is_start else share
    set_up = SET_UP.format(tools=str(HERE.parent), room=room, named=named_numbers(notebook))
    try:
        return run_for_page(notebook, folder / name, set_up)
    except (CellExecutionError, DeadKernelError, ValueError) as error:
        if getattr(error, "ename", "") == SetsOrMarksWork.__name__:
            return None
        raise CannotBuild(f"{name} does not run:\n{strip_ansi(str(error))}") from None


def named_numbers(notebook: Any) -> list[float]:
    """What a reader may look for on a slider: numbers in the text, then those last printed."""
    cells = [cell for cell in notebook.cells if not is_hidden(cell)]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    texts += map(_printed, outputs)
    numbers = NUMBER.findall("\n".join(texts).replace("−", "-"))
    return list(dict.fromkeys(float(number) for number in numbers if len(number) < 10))


def _printed(output: Any) -> str:
    """A player's own sentence numbers its points, and names no round."""
    data = output.get("data", {})
    return str(output.get("text", "" if "image/png" in data else data.get("text/plain", "")))
