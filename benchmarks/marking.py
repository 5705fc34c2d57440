"""What check_round tells simulated students: the rates in docs/practice.md."""

from collections import Counter

from tests.students import honest_outcomes, miscopied_outcomes, slip_outcomes

from .timing import row

STUDENTS = range(1000, 1300)  # seeds that the tests do not use


def report() -> None:
    for places in (4, 3, 2):
        for with_D in (False, True):
            name = f"{places} places, {'with' if with_D else 'without'} D"
            _show(name, honest_outcomes(STUDENTS, places, with_D))
    _show("one slip", slip_outcomes(STUDENTS))
    _show("one wrong digit", miscopied_outcomes(STUDENTS))


def _show(name: str, outcomes: Counter[str]) -> None:
    row(name, ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
