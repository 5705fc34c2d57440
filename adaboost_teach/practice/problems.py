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

LARGEST_COORDINATE = 8  # with two features, each runs from 1 to this
# With more rounds than this, problems with short fractions are rare or do not exist.
MOST_ROUNDS_BY_POINTS = {6: 3, 7: 3, 8: 3, 9: 4, 10: 5, 11: 5, 12: 5}
DEFAULT_SETTINGS = {"points": 10, "features": 2, "rounds": 3}


@dataclass(frozen=True, repr=False)
class Problem:
    """A problem to work by hand. It shows only the question; the answers are in `trace`."""

    seed: str  # empty for a lecturer's own question
    trace: Trace
    solved: bool  # is the vote known to end with no mistakes?

    @classmethod
    def of(cls, question: "Trace | Problem") -> "Problem":
        """Make a problem of a lecturer's own trace."""
        if isinstance(question, Problem):
            return question
        trace = as_question(question)
        return cls("", trace, _is_solved(trace))

    @property
    def data(self) -> Dataset:
        """The points and their labels."""
        return self.trace.data

    @property
    def statement(self) -> str:
        return task(self.trace, one_best=bool(self.seed))

    def table(self) -> list[list[str]]:
        """Return the table that the student is given, with a column for each point."""
        rows = given_table(self.trace)
        if not self.trace.start.is_equal:
            rows.append(["D₁", *first_weights(self.trace)])
        return rows

    def __repr__(self) -> str:
        title = _("Problem {seed}", seed=self.seed) if self.seed else ""
        return lines(title, self.statement, text_table(self.table()))

    def _repr_html_(self) -> str:
        title = as_html(_("Problem {seed}.", seed=self.seed)) if self.seed else ""
        question = f"<p><b>{title}</b> {as_html(self.statement)}</p>"
        picture = as_image(squared_paper(self.data))
        return question + html_table(self.table()) + picture


def problem(
    seed: int | float | str,
    *,
    points: int = 10,
    features: int = 2,
    rounds: int = 3,
    solved: bool = False,
) -> Problem:
    """Make the pencil-and-paper problem that belongs to a seed.

    Every round has one best stump, and no denominator has more than three digits.

    Args:
        seed: A number, or text such as a student id. With the same settings, it gives the
            same problem on every machine and in every release.
        points: How many points, from 6 to 12.
        features: How many features, 1 or 2.
        rounds: How many rounds: up to 3 for 6 to 8 points, 4 for 9, and 5 for more.
        solved: Whether the vote must end with no mistakes. That takes three rounds or more.

    Returns:
        A problem that displays as its question. `.data` has the points, and `.trace` has
        the answers.

    Example:
        >>> problem = ab.problem("s1024", points=8, rounds=2)
        >>> len(problem.data), len(problem.trace)
        (8, 2)
    """
    name = seed_text(seed)
    sizes = MOST_ROUNDS_BY_POINTS.keys()
    points = whole_number("points", points, min(sizes), max(sizes))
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
        ends_as_asked = len(trace) == rounds and (not solved or _is_solved(trace))
        if ends_as_asked and _fit_for_pencil(trace):
            return Problem(name, trace, bool(solved))


def settings_given(question: object, **settings: Any) -> dict[str, Any]:
    """Return those of `problem`'s settings that are not its defaults. A question takes none."""
    given = {name: value for name, value in settings.items() if value is not None}
    if not given.get("solved"):
        given.pop("solved", None)
    if question is not None and given:
        raise ValueError(
            _(
                "A question is set as it is, so leave out {names}. "
                "For fewer rounds, give question=trace.upto(2).",
                names=listing(given),
            )
        )
    return {name: value for name, value in given.items() if value != DEFAULT_SETTINGS.get(name)}


def _is_solved(trace: Trace) -> bool:
    """Does the vote end with no mistakes, and with no point right only by a lucky tie?"""
    return trace.rounds[-1].mistakes == 0 and bool(trace.vote().f.all())


def seed_text(seed: object) -> str:
    """Return a seed as text. 7, 7.0 and "7" are one id, and "007" is another."""
    if isinstance(seed, str) and seed.strip():
        return unicodedata.normalize("NFC", seed.strip())
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        return str(int(seed))
    if isinstance(seed, Real) and not isinstance(seed, bool) and math.isfinite(seed):
        return repr(float(seed)).removesuffix(".0")
    raise ValueError(_("A seed or id is a number or some text, not {seed!r}.", seed=seed))


def _draws(key: str) -> Iterator[int]:
    """Yield random whole numbers that depend only on `key`."""
    for k in itertools.count():
        digest = hashlib.sha256(f"{k} {key}".encode()).digest()
        yield int.from_bytes(digest[:8], "big")


def _sample(draws: Iterator[int], size: int, k: int) -> list[int]:
    """Draw k of the numbers below `size`, in rising order."""
    left = list(range(size))
    return sorted(left.pop(next(draws) % len(left)) for _k in range(k))


def _random_points(draws: Iterator[int], n: int, features: int) -> Dataset:
    if features == 1:
        X = [[i + 1] for i in range(n)]
    else:
        side = LARGEST_COORDINATE
        X = [[cell // side + 1, cell % side + 1] for cell in _sample(draws, side**2, n)]
    fewest = math.ceil(n / 3)  # of either class
    most = n - fewest
    positives = fewest + next(draws) % (most - fewest + 1)
    plus = _sample(draws, n, positives)
    return Dataset(X, [1 if i in plus else -1 for i in range(n)])


def _fit_for_pencil(trace: Trace) -> bool:
    """Does each round have one best stump, a real cut that errs, and only short fractions?"""
    for r in trace:
        tried = trace.tried(r.D)
        assert tried and r.cut
        is_constant = math.isinf(r.cut.threshold)
        if len(tried.tied) > 1 or r.error == 0 or is_constant:
            return False
    fractions = (value for r in trace.exact_rounds() for value in (r.error, *r.D_next))
    return all(value.denominator < 1000 for value in fractions)
