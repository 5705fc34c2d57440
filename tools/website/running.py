"""Run a notebook for the site."""

import re
from pathlib import Path

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from adaboost_teach.lecturer.homework.privacy import SetsOrMarksWork
from adaboost_teach.lecturer.pages.content import for_readers, is_hidden
from adaboost_teach.lecturer.running import run_for_page

from .essay import moment_of
from .handouts import layout_of
from .public import code_of
from .tools import HERE, CannotBuild

PAGE_BYTES = 2_200_000  # for all of a page's players together
LANDING_BYTES = 600_000
NUMBER = re.compile(r"(?<![A-Za-z_§\d.])-?\d+(?:\.\d+)?(?![\d.]*%)")  # but no percentage
# The kernel's first cell. It ends by forgetting the builder, so that a notebook can import a
# website.py of its own. With Python's usual threshold, gc takes a ninth of a slider's frames.
SET_UP = """import gc, sys
gc.set_threshold(50_000)
sys.path.insert(0, {tools!r})
import website.watching
website.watching.Watcher({log!r})
{handout}
import website.in_kernel
website.in_kernel.show_for_the_page({room}, {named})
del sys.path[0], sys.modules["website"], gc, sys, website"""


def run(
    notebook: NotebookNode, folder: Path, name: str, is_start: bool, log: Path
) -> NotebookNode | None:
    """Return a copy with each widget as data for the page, or None if it sets or marks work.

    The kernel lists in `log` what it reads.
    """
    print(f"Running {name}\n", end="", flush=True)  # in one piece, since two threads print
    notebook = for_readers(notebook)
    layout = layout_of(name)
    set_up = SET_UP.format(
        tools=str(HERE.parent),
        log=str(log),
        handout=layout.set_up if layout else "",
        room=_room_for_each_player(notebook, is_start),
        named=named_numbers(notebook),
    )
    try:
        return run_for_page(notebook, folder / name, set_up)
    except (CellExecutionError, DeadKernelError, ValueError) as error:
        if isinstance(error, CellExecutionError) and error.ename == SetsOrMarksWork.__name__:
            return None
        raise CannotBuild(f"{name} does not run:\n{strip_ansi(str(error))}") from None


def _room_for_each_player(notebook: NotebookNode, is_start: bool) -> int:
    """Share the page's bytes among its players. None gets more than half."""
    players = len(re.findall(r"\bplay\(", code_of(notebook)))
    share = PAGE_BYTES // max(2, players)
    return min(share, LANDING_BYTES) if is_start else share


def named_numbers(notebook: NotebookNode) -> list[float]:
    """List what a reader may look for on a slider: in tags, then the text, then the outputs."""
    cells = [cell for cell in notebook.cells if not is_hidden(cell)]
    written = [cell.source for cell in cells if cell.cell_type == "markdown"]
    printed = [_printed(output) for cell in cells for output in cell.get("outputs", [])]
    text = "\n".join(written + printed).replace("−", "-")
    numbers = [float(number) for number in NUMBER.findall(text) if len(number) < 10]
    beats = [float(moment.round) for moment in map(moment_of, cells) if moment]
    return list(dict.fromkeys(beats + numbers))


def _printed(output: NotebookNode) -> str:
    """Return an output's text, unless it is a picture's: that numbers points, not rounds."""
    if "text" in output:
        return str(output.text)
    data = output.get("data", {})
    return "" if "image/png" in data else str(data.get("text/plain", ""))
