"""load_table beside read_csv, and at its limits under a memory cap."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import adaboost_teach as ab

from .timing import row, side_by_side

CAPPED = """
import resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
import adaboost_teach as ab
load = ab.load_table  # pandas is imported here, before the clock starts
start = time.perf_counter()
try:
    data = load(sys.argv[1], "y")
except ValueError:
    data = None
seconds = time.perf_counter() - start
if data:
    ab.boost(data)
outcome = "trained" if data else "refused"
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(f"{seconds:.1f} s | {outcome} | {int(peak) / 1e6:.1f} GB")
"""
rng = np.random.default_rng(0)


def labelled(cells: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(cells).add_prefix("x").assign(y=rng.choice(["no", "yes"], len(cells)))


def large_files(path: Path) -> Iterator[str]:
    """Write each large table to `path` in turn, and yield its description."""
    labelled(rng.normal(size=(570_000, 20)).round(9)).to_csv(path, index=False)
    yield "570,000 × 20 numbers"
    frame = labelled(rng.normal(size=(570_000, 20)).round(9))
    frame.to_csv(path, index=False, sep=";", decimal=",")
    with path.open("a") as file:
        file.write("NA;" * 20 + "no\n")
    yield "the same, with decimal commas and a last row of NA"
    labelled(rng.normal(size=(2_000_000, 5)).round(5)).to_csv(path, index=False)
    yield "2,000,000 × 5 numbers"
    words = np.array([f"c{k}" for k in range(95)])
    labelled(rng.choice(words[:12], (100_000, 10))).to_csv(path, index=False)
    yield "100,000 × 10 columns of 12 categories"
    labelled(rng.choice(words, (100_000, 10))).to_csv(path, index=False)
    yield "100,000 × 10 columns of 95 categories"
    labelled(rng.normal(size=(100, 10_000)).round(5)).to_csv(path, index=False)
    yield "100 × 10,000 numbers"
    labelled(rng.choice(words[:3], (100, 10_000))).to_csv(path, index=False)
    yield "100 × 10,000 columns of 3 categories"
    with path.open("wb") as file:
        labelled(rng.normal(size=(100_000, 20)).round(5)).to_excel(file, index=False)
    yield "100,000 × 20 numbers, xlsx"


def beside_read_csv(path: Path) -> None:
    row("A clean CSV of numbers", "load_table", "read_csv", "Ratio")
    for rows in (10_000, 100_000, 500_000):
        labelled(rng.normal(size=(rows, 20)).round(5)).to_csv(path, index=False)
        ours, theirs = side_by_side(
            partial(ab.load_table, path, "y"), partial(pd.read_csv, path)
        )
        row(f"{rows:,} × 20", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.1f}×")


def under_a_cap(path: Path) -> None:
    row("Under a 2 GB cap", "Size", "Loading", "Then", "Peak memory")
    for name in large_files(path):
        run = subprocess.run(
            [sys.executable, "-c", CAPPED, path], capture_output=True, text=True
        )
        figures = run.stdout.strip() or run.stderr[-200:]
        row(name, f"{path.stat().st_size / 1e6:.0f} MB", figures)


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        beside_read_csv(path)
        print()
        under_a_cap(path)
