"""Simulated students and their homework: the figures in docs/practice.md and homework.md."""

import shutil
from collections import Counter
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

import adaboost_teach as ab
from adaboost_teach.lecturer.homework.credit import Paper
from adaboost_teach.practice.problems import Problem
from tests.helpers import papers, students

from .timing import row

SEEDS = range(200_000, 202_000)  # the tests use none of these


def report() -> None:
    _no_slip()
    _slips("one slip", students.SLIPS + students.SLIPS_OF_ONE_ROUND, each_round=False)
    _slips("the same slip in each round", students.SLIPS, each_round=True)
    _recipes("12 points", [ab.problem(k, points=12, solved=True).trace for k in SEEDS[:60]])
    _recipes("a pool of four", [Problem.of(papers.questions()["pool"]).trace] * 60)
    for points, rounds in ((10, 3), (11, 3), (12, 3), (12, 4), (10, 5), (11, 5), (12, 5)):
        _variety(points, rounds)
    _a_class(150)


def _lost(student: students.Student) -> int:
    paper = Paper(student.trace, student.answers)
    return len(paper.marks) - paper.score


def _no_slip() -> None:
    everyone = [students.Student(students.question(seed), seed) for seed in SEEDS]
    row("no slip: marks lost", _counts(Counter(map(_lost, everyone))))
    seeded = [students.Student(ab.problem(seed).trace, seed) for seed in SEEDS[:1000]]
    for with_D in (True, False):
        accepted = sum(all(students.checked(student, with_D)) for student in seeded)
        row(f"no slip: check_round, D given: {with_D}", f"{accepted} of {len(seeded)} accepted")


def _slips(name: str, slips: tuple[str, ...], each_round: bool) -> None:
    lost = [_lost(students.slipping(seed, slips, each_round)[0]) for seed in SEEDS]
    row(f"{name}: marks lost", _counts(Counter(lost)))


def _recipes(name: str, traces: list[ab.Trace]) -> None:
    """Print what papers earn that are filled in by formula, with no search."""
    scores = {
        recipe: [
            Paper(trace, students.by_recipe(trace, f"{seed} {recipe}", *recipe)).score
            for seed, trace in zip(SEEDS, traces, strict=False)
        ]
        for recipe in product(*students.RECIPES.values())
    }
    every = [score for found in scores.values() for score in found]
    means = [mean(found) for found in scores.values()]
    lucky = mean(score > 8 for score in every)
    found = (
        f"mean {mean(every):.1f}, best recipe {max(means):.1f}, {lucky:.1%} of papers over 8"
    )
    row(f"{len(scores)} recipes, {name}", found)


def _variety(points: int, rounds: int) -> None:
    """Print how many of 200 students would have different answers."""
    traces = [
        ab.problem(k, points=points, rounds=rounds, solved=True).trace for k in range(200)
    ]
    errors = {tuple(r.error for r in trace.exact_rounds()) for trace in traces}
    mistakes = {tuple(tuple(r.G(t.data.X) != t.data.y) for r in t) for t in traces}
    early = sum(trace.round(rounds - 1).mistakes == 0 for trace in traces)
    found = f"{len(errors)} sequences of e, {len(mistakes)} of mistakes, {early} solved early"
    row(f"200 solved, {points} points, {rounds} rounds", found)


def _a_class(size: int) -> None:
    """Time setting and marking one homework."""
    with TemporaryDirectory() as top:
        folder = Path(top, "week")
        pile = Path(top, "pile")
        start = perf_counter()
        ab.homework(SEEDS[:size], folder, points=12, solved=True, salt="")
        seconds = perf_counter() - start
        megabytes = (folder / "everyone.html").stat().st_size / 1e6
        row(f"set for {size}", f"{seconds:.1f} s; everyone.html is {megabytes:.1f} MB")
        for seed in SEEDS[:size]:
            trace = ab.problem(seed, points=12, solved=True).trace
            student = students.Student(trace, seed, "no_half", [2])
            papers.hand_in(folder, pile / str(seed), seed, student.answers)
        archive = shutil.make_archive(str(pile), "zip", pile)
        start = perf_counter()
        ab.mark(folder, archive)
        row(f"mark a zip of {size}", f"{perf_counter() - start:.1f} s")


def _counts(lost: Counter[int]) -> str:
    return ", ".join(f"{marks}: {n}" for marks, n in sorted(lost.items()))
