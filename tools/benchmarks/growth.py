"""What ten times the rows, or ten times the rounds, costs."""

import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import adaboost_teach as ab

from .timing import row, side_by_side

SIZES = (2_000, 200), (20_000, 200), (2_000, 2_000)


def jobs(rows: int, rounds: int) -> dict[str, Callable[[], object]]:
    data = ab.datasets.moons(rows, noise=0.1)
    trace = ab.boost(data, rounds=rounds)
    curves = trace.exponential_loss, trace.bound, trace.margins_by_round
    return {
        "boost": lambda: ab.boost(data, rounds=rounds),
        "curves and margins": lambda: [trace.test_error(data), *(curve() for curve in curves)],
        "explain": lambda: ab.explain(trace),
        "play, with its regions": lambda: ab.play(trace, round=rounds).close(),
    }


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def large_run(data: ab.Dataset, rounds: int, page: Path) -> None:
    trace = ab.boost(data, rounds=rounds, stop_at_zero_error=False)
    player = ab.play(trace)
    plot, save = side_by_side(
        lambda: ab.plot(trace)._repr_png_(), lambda: player.save(page), repeats=3
    )
    work = f"{len(data):,} × {data.X.shape[1]}, {len(trace):,} rounds"
    row(work, f"{plot:.1f} s", f"{save:.1f} s", f"{page.stat().st_size / 1e6:.2f} MB")


def report() -> None:
    row("Work", "2,000 × 2, 200 rounds", "10× rows: time, memory", "10× rounds: time, memory")
    sized = [jobs(*size) for size in SIZES]
    for name in sized[0]:
        base, *times = side_by_side(*(work[name] for work in sized))
        small, *peaks = (peak_bytes(work[name]) for work in sized)
        more = (f"{t / base:.1f}×, {p / small:.1f}×" for t, p in zip(times, peaks, strict=True))
        row(name, f"{base * 1000:.0f} ms, {small / 1e6:.1f} MB", *more)
    print()
    row("Run", "plot", "save", "Saved page")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        large_run(ab.datasets.textbook_1d(), 3, page)
        large_run(ab.datasets.five_points(), 7, page)
        large_run(ab.datasets.nested_spheres(20_000), 500, page)
        large_run(ab.datasets.moons(300, noise=0.1), 10_000, page)
