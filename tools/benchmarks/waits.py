"""What a user waits for in Python: exports, first calls, and the commands."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import adaboost_teach as ab

from .timing import row, side_by_side

LESSON = "02-the-textbook-example.ipynb"
BOOK = "ab.boost(ab.datasets.textbook_1d())"
# A kernel has loaded IPython already. Asking for a widget's bundle is what showing it does.
FIRST_CALL = """import time, ipykernel.zmqshell
{before}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)"""
IMPORT = "import adaboost_teach as ab"
FIRST_CALLS = {
    "play": f"ab.play({BOOK})._repr_mimebundle_()",
    "playground": "ab.playground()._repr_mimebundle_()",
    "drill": "ab.drill(1)._repr_mimebundle_()",
    "plot": f"ab.plot({BOOK})._repr_png_()",
    "load_table": "ab.load_table('data/penguins.csv', label='sex')",
    "slides": "ab.slides('lecture-1.ipynb')",
    "handout": "ab.handout('revision-sheet.ipynb')",
}
COMMANDS = {
    "refresh, lesson 2": ["adaboost_teach.refresh", LESSON],
    "adaboost-teach --no-open, again": ["adaboost_teach.course", ".", "--no-open"],
}


def python(folder: Path, *arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, *arguments], cwd=folder)


def first_call(folder: Path, before: str, call: str) -> float:
    """The median seconds of a call that is the first in its process."""
    program = FIRST_CALL.format(before=before, call=call)
    return median(float(python(folder, "-c", program).split()[-1]) for _ in range(3))


def exports(folder: Path) -> None:
    row("10 rounds × 7 steps", "GIF", "PDF")
    for name, data in {
        "moons(200)": ab.datasets.moons(200),
        "textbook_1d()": ab.datasets.textbook_1d(),
        "nested_spheres(2000)": ab.datasets.nested_spheres(2000),
    }.items():
        player = ab.play(ab.boost(data, rounds=10, stop_at_zero_error=False))
        jobs = (partial(player.save, folder / file) for file in ("run.gif", "run.pdf"))
        row(name, *(f"{seconds:.1f} s" for seconds in side_by_side(*jobs, repeats=1)))


def report() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        exports(folder)
        python(folder, "-m", *COMMANDS["adaboost-teach --no-open, again"])
        print()
        row("In a new process", "Time")
        row("import adaboost_teach", f"{first_call(folder, '', IMPORT):.2f} s")
        for name, call in FIRST_CALLS.items():
            row(f"The first {name}", f"{first_call(folder, IMPORT, call):.2f} s")
        for name, command in COMMANDS.items():
            (seconds,) = side_by_side(partial(python, folder, "-m", *command), repeats=3)
            row(name, f"{seconds:.2f} s")
