"""What ten times the rows, or ten times the rounds, costs."""

import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import adaboost_teach as ab

from .timing import row, side_by_side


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
    """Print how long a run takes to plot and to save, and its page's size."""
    trace = ab.boost(data, rounds=rounds, stop_at_zero_error=False)
    player = ab.play(trace)
    plot, save = side_by_side(
        lambda: ab.plot(trace)._repr_png_(), lambda: player.save(page), repeats=3
    )
    work = f"{len(data):,} × {data.X.shape[1]}, {len(trace):,} rounds"
    row(work, f"{plot:.1f} s", f"{save:.1f} s", f"{page.stat().st_size / 1e6:.2f} MB")


def report() -> None:
    tenfold()
    print()
    large_runs()


def tenfold() -> None:
    row("Work", "2,000 × 2, 200 rounds", "10× rows: time, memory", "10× rounds: time, memory")
    small = jobs(rows=2_000, rounds=200)
    more_rows = jobs(rows=20_000, rounds=200)
    more_rounds = jobs(rows=2_000, rounds=2_000)
    for name in small:
        at_each_size = [small[name], more_rows[name], more_rounds[name]]
        base_time, *times = side_by_side(*at_each_size)
        base_peak, *peaks = map(peak_bytes, at_each_size)
        ratios = (
            f"{time / base_time:.1f}×, {peak / base_peak:.1f}×"
            for time, peak in zip(times, peaks, strict=True)
        )
        row(name, f"{base_time * 1000:.0f} ms, {base_peak / 1e6:.1f} MB", *ratios)


def large_runs() -> None:
    row("Run", "plot", "save", "Saved page")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        large_run(ab.datasets.textbook_1d(), 3, page)
        large_run(ab.datasets.five_points(), 7, page)
        large_run(ab.datasets.nested_spheres(20_000), 500, page)
        large_run(ab.datasets.moons(300, noise=0.1), 10_000, page)
