"""Fresh problems that are fit for pencil and paper.

A seed must give the same problem for ever: students hold sheets that were printed from
it. So the draws come from SHA-256, and neither they nor the test of fitness may change.
"""

import hashlib
import itertools
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from ..core.boosting import boost
from ..core.dataset import Dataset
from ..core.trace import Trace
from ..inputs.arguments import whole_number
from ..words.formats import listing
from ..words.language import _
from ..words.markup import as_html, html_table, lines, text_table
from .questions import as_question
from .squared_paper import as_image, squared_paper
from .statement import first_weights, given_table, task

GRID = 8  # with two features, coordinates run from 1 to 8
# By number of points. Beyond this, problems with short fractions are rare or do not exist.
MOST_ROUNDS_BY_POINTS = {6: 3, 7: 3, 8: 3, 9: 4, 10: 5, 11: 5, 12: 5}
USUAL = {"points": 10, "features": 2, "rounds": 3}


@dataclass(frozen=True, repr=False)
class Problem:
    """Shows the question only. The answers are in `trace`."""

    seed: str  # empty for a lecturer's own question
    trace: Trace
    solved: bool  # is the vote known to end with no mistakes?

    @classmethod
    def of(cls, question: Any) -> "Problem":
        """From a lecturer's own trace."""
        if isinstance(question, Problem):
            return question
        trace = as_question(question)
        return cls("", trace, _is_solved(trace))

    @property
    def data(self) -> Dataset:
        return self.trace.data

    @property
    def statement(self) -> str:
        return task(self.trace, one_best=bool(self.seed))

    def table(self) -> list[list[str]]:
        """A column for each point."""
        start = [] if self.trace.start.is_equal else [["D₁", *first_weights(self.trace)]]
        return given_table(self.trace) + start

    def __repr__(self) -> str:
        title = _("Problem {seed}", seed=self.seed) if self.seed else ""
        return lines(title, self.statement, text_table(self.table()))

    def _repr_html_(self) -> str:
        title = as_html(_("Problem {seed}.", seed=self.seed)) if self.seed else ""
        question = f"<p><b>{title}</b> {as_html(self.statement)}</p>"
        picture = as_image(squared_paper(self.data), _("The numbered points"))
        return question + html_table(self.table()) + picture


def problem(
    seed: Any, *, points: int = 10, features: int = 2, rounds: int = 3, solved: bool = False
) -> Problem:
    """The problem that belongs to `seed`: a number, or text such as a student id.

    Every round has one best stump, and no denominator has more than three digits.
    With `solved`, the vote ends with no mistakes.
    """
    name = seed_text(seed)
    points = whole_number(
        "points", points, min(MOST_ROUNDS_BY_POINTS), max(MOST_ROUNDS_BY_POINTS)
    )
    features = whole_number("features", features, 1, 2)
    rounds = whole_number(
        _("With {n} points, rounds", n=points), rounds, 1, MOST_ROUNDS_BY_POINTS[points]
    )
    if solved not in (True, False):
        raise ValueError(_("solved is True or False, not {solved!r}.", solved=solved))
    if solved and rounds < 3:
        raise ValueError(
            _("solved=True needs three rounds or more: of two stumps, one outvotes the other.")
        )
    draws = _draws(f"{points} {features} {rounds} {name}")
    while True:  # every allowed setting accepts about one set in a hundred, or more
        data = _random_points(draws, points, features)
        trace = boost(data, rounds=rounds, stop_at_zero_error=not solved)
        if (
            len(trace) == rounds
            and (_is_solved(trace) or not solved)
            and _fit_for_pencil(trace)
        ):
            return Problem(name, trace, bool(solved))


def settings_given(question: Any, **settings: Any) -> dict[str, Any]:
    """Those of `problem`'s settings that are not its defaults. A question takes none."""
    given = {k: v for k, v in settings.items() if v is not None and (v or k != "solved")}
    if question is not None and given:
        raise ValueError(
            _(
                "A question is set as it is, so leave out {names}. "
                "For fewer rounds, give question=trace.upto(2).",
                names=listing(given),
            )
        )
    return {name: value for name, value in given.items() if value != USUAL.get(name)}


def _is_solved(trace: Trace) -> bool:
    """And not by a lucky tie."""
    return trace.rounds[-1].mistakes == 0 and bool(trace.vote().f.all())


def seed_text(seed: Any) -> str:
    """7, 7.0 and "7" are one id, however a spreadsheet delivered it. "007" is another."""
    if isinstance(seed, str) and seed.strip():
        return unicodedata.normalize("NFC", seed.strip())
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        return str(int(seed))
    if isinstance(seed, Real) and not isinstance(seed, bool) and math.isfinite(seed):
        return repr(float(seed)).removesuffix(".0")
    raise ValueError(_("A seed or id is a number or some text, not {seed!r}.", seed=seed))


def _draws(key: str) -> Iterator[int]:
    for k in itertools.count():
        yield int.from_bytes(hashlib.sha256(f"{k} {key}".encode()).digest()[:8], "big")


def _sample(draws: Iterator[int], size: int, k: int) -> list[int]:
    """k of the numbers below `size`, in rising order."""
    left = list(range(size))
    return sorted(left.pop(next(draws) % len(left)) for _k in range(k))


def _random_points(draws: Iterator[int], n: int, features: int) -> Dataset:
    X = [[i + 1] for i in range(n)]
    if features == 2:
        X = [[cell // GRID + 1, cell % GRID + 1] for cell in _sample(draws, GRID**2, n)]
    fewest = math.ceil(n / 3)  # of either class
    plus = _sample(draws, n, fewest + next(draws) % (n - 2 * fewest + 1))
    return Dataset(X, [1 if i in plus else -1 for i in range(n)])


def _fit_for_pencil(trace: Trace) -> bool:
    for r in trace:
        tried = trace.tried(r.D)
        assert tried and r.cut
        if len(tried.tied) > 1 or r.error == 0 or math.isinf(r.cut.threshold):  # no constants
            return False
    return all(w.denominator < 1000 for r in trace.exact_rounds() for w in (r.error, *r.D_next))
