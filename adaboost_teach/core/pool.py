"""An exam's table of classifiers, and of the points that each one gets wrong."""

from __future__ import annotations  # so that help() shows the types by their short names

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, ClassVar, NoReturn

import numpy as np

from ..inputs.labels import refuse_without_labels
from ..numerics import Floats, Ints, Mask
from ..numerics.learner import Tried, least, scores_of
from ..words.formats import listing
from ..words.language import _
from ..words.markup import Table, html_table, text_table
from .dataset import Dataset

Names = str | Iterable[str | int]  # of points: ["P", "Q"], "P, Q" or "PQ"


@dataclass(frozen=True)
class Listed:
    """One of a pool's classifiers."""

    name: str
    wrong: Mask = field(compare=False, repr=False)

    def predict(self, X: Floats) -> Ints:
        points = X[:, 0].astype(int)
        return np.where(self.wrong[points], -1, 1)

    def __str__(self) -> str:
        return self.name

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.name)


class Pool(Dataset):
    """An exam's table of classifiers and their mistakes. Run it with `ab.boost(pool)`.

    The least error wins, and a tie goes to the first listed.

    Args:
        wrong: For each classifier's name, the points that it gets wrong.
        points: Every point's name: a list, or text such as "P, Q, R" or "PQR".
        negate: Let the error furthest from ½ win, so that α may be negative.

    Example:
        >>> pool = ab.Pool({"tall": "P", "loud": "Q, R", "red": "S, T"}, "P, Q, R, S, T")
        >>> [str(r.stump) for r in ab.boost(pool)]
        ['tall', 'loud', 'red']
    """

    # The formulas need only y·G. So X numbers the points, every y is +1, and a classifier
    # says −1 where it is wrong.
    has_labels: ClassVar[bool] = False
    points: tuple[str, ...]
    classifiers: tuple[Listed, ...]
    negate: bool

    def __init__(
        self, wrong: Mapping[str, Names], points: Names, *, negate: bool = False
    ) -> None:
        if not isinstance(wrong, Mapping) or not wrong:
            example = 'Pool({"tall": ["P"], "loud": ["Q", "R"]}, ["P", "Q", "R"])'
            raise ValueError(
                _(
                    "A pool gives each classifier the points that it gets wrong: {example}.",
                    example=example,
                )
            )
        if negate not in (True, False):
            raise ValueError(_("negate is True or False, not {negate!r}.", negate=negate))
        names = _distinct(_point_names(points))
        rows = zip(_distinct(map(str, wrong)), wrong.values(), strict=True)
        classifiers = tuple(Listed(name, _mistakes(name, row, names)) for name, row in rows)
        super().__init__(np.arange(len(names)), np.ones(len(names), int), classes=(-1, 1))
        vars(self).update(points=names, classifiers=classifiers, negate=bool(negate))

    def named(self, name: Any) -> Listed:
        for classifier in self.classifiers:
            if classifier.name == str(name).strip():
                return classifier
        names = listing((repr(classifier.name) for classifier in self.classifiers), most=20)
        raise ValueError(
            _("The pool has no {name!r}. It has {names}.", name=str(name)[:40], names=names)
        )

    def missed_by(self, f: Floats) -> Mask:
        """With no labels, a tie cannot be known to fall on the right side."""
        return f <= 0

    def point_names(self, which: Ints | Mask | slice = slice(None)) -> list[str]:
        return [self.points[row - 1] for row in self.rows[which]]

    def labels(self, sides: Ints) -> NoReturn:
        refuse_without_labels()

    def split(self, test: float = 0.3, seed: int = 0) -> NoReturn:
        refuse_without_labels()

    def _table(self) -> Table:
        rows = ([c.name, *("✗" if bad else "" for bad in c.wrong)] for c in self.classifiers)
        return [[_("wrong on"), *self.points], *rows]

    def __repr__(self) -> str:
        return text_table(self._table())

    def _repr_html_(self) -> str:
        return html_table(self._table())


class PoolSearch:
    """The learner of every pool."""

    def __init__(self, pool: Dataset) -> None:
        assert isinstance(pool, Pool)
        self.classifiers = pool.classifiers
        self.negates = pool.negate
        self.wrong = np.array([classifier.wrong for classifier in pool.classifiers])

    def __call__(self, D: Floats) -> Listed:
        return self.classifiers[self.tried(D).tied[0]]

    def tried(self, D: Floats) -> Tried:
        errors = self.wrong @ D
        tied = least(scores_of(errors, self.negates))
        return Tried(errors, tied, self.classifiers.__getitem__, negates=self.negates)


def _point_names(points: Any) -> list[str]:
    """From a list, or from text such as "P, Q, R" or "PQR"."""
    if isinstance(points, str):
        points = list(points) if points.isalpha() else _words(points)
    if not np.iterable(points) or isinstance(points, Set | Mapping):  # D goes by their order
        points = []
    names = [str(point) for point in points]
    if len(names) < 2:
        raise ValueError(_('points is a list of two or more names, such as ["P", "Q", "R"].'))
    return names


def _distinct(given: Iterable[str]) -> tuple[str, ...]:
    names = tuple(name.strip() for name in given)
    faults = [name for name, times in Counter(names).items() if times > 1 or not name]
    if faults:
        raise ValueError(
            _(
                "In a pool, no name may be empty or repeated. Check {names}.",
                names=listing(map(repr, faults)),
            )
        )
    return names


def _words(text: str) -> list[str]:
    """Split at commas. If there are none, at spaces."""
    words = re.split("[,;，；、]", text)
    if len(words) == 1:
        return text.split()
    return [word.strip() for word in words if word.strip()]


def _listed(given: Any, points: tuple[str, ...]) -> list[str]:
    """The points that one row of a pool names."""
    if hasattr(given, "iloc") and given.index.dtype.kind != "i":
        given = given.to_dict()
    if isinstance(given, Mapping):
        # True marks a mistake. Any value but True or False makes a name that is then refused.
        given = [p if bad == 1 else f"{p}: {bad}" for p, bad in given.items() if bad != 0]
    elif isinstance(given, str) and given.strip() not in points:
        points_are_letters = max(map(len, points)) == 1
        is_run_together = points_are_letters and given.isalpha() and set(given) <= set(points)
        given = list(given) if is_run_together else _words(given)
    elif isinstance(given, str) or not np.iterable(given):
        given = [given]
    return [str(point).strip() for point in given]


def _mistakes(classifier: str, given: Any, points: tuple[str, ...]) -> Mask:
    named = _listed(given, points)
    if unknown := [name for name in dict.fromkeys(named) if name not in points]:
        raise ValueError(
            _(
                "{classifier!r} is wrong on {unknown}, but the points are {points}. "
                "List those that it gets wrong, or write [] for none.",
                classifier=classifier,
                unknown=listing(map(repr, unknown)),
                points=listing(map(repr, points), most=24),
            )
        )
    if len(set(named)) < len(named):  # a row of 0s and 1s would be misread as names
        raise ValueError(
            _(
                "{classifier!r} names a point twice. List the points that it gets wrong.",
                classifier=classifier,
            )
        )
    wrong = np.isin(points, named)
    wrong.flags.writeable = False
    return wrong
