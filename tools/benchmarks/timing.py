"""Time jobs, and print the figures as rows of a Markdown table."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def side_by_side(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """Return each job's median seconds. They take turns, so a busy moment hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats + 1):
        for job, record in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            record.append(perf_counter() - start)
    return [median(record[1:]) for record in times]  # the first turn only warms up


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
