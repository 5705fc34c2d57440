"""A playground's points. Every edit gives a new drawing, so that it can be undone."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from ..inputs.arguments import whole_number
from ..numerics import Floats, Ints, Mask
from ..words.language import _
from .points import MOST_POINTS

NOISE_SEED = (0, 0, 1)  # no dataset's seed, or the noise would follow the dataset's shape

_ids = itertools.count()


@dataclass(frozen=True, eq=False)
class Drawing:
    """Unlike a Dataset, it may have no points. They are numbered from 1, as in the picture."""

    X: Floats
    y: Ints
    flipped: Mask
    ids: Ints  # a point keeps its id when others go, though not its number
    turn: Floats  # a random number for each point; noise flips the lowest first
    noise: float  # the share of flipped points, as the slider reads

    @staticmethod
    def of(X: Floats, y: Ints, flipped: Mask) -> "Drawing":
        _check_room(len(y))
        ids = np.fromiter(_ids, np.int64, len(y))
        turn = np.random.default_rng(NOISE_SEED).random(len(y))
        return Drawing(X, y, flipped, ids, turn, noise=0)._with_true_noise()

    def add(self, x1: float, x2: float, label: int) -> "Drawing":
        _check_room(len(self.y) + 1)
        # The other points' turns seed the new point's, so that each gets its own.
        rng = np.random.default_rng([*NOISE_SEED, *self.turn.view(np.uint64)])
        return Drawing(
            X=np.vstack([self.X, [x1, x2]]),
            y=np.append(self.y, label),
            flipped=np.append(self.flipped, False),
            ids=np.append(self.ids, next(_ids)),
            turn=np.append(self.turn, rng.random()),
            noise=self.noise,
        )._with_true_noise()

    def move(self, point: int, x1: float, x2: float) -> "Drawing":
        return replace(self, X=np.where(self._is(point)[:, None], [x1, x2], self.X))

    def flip(self, point: int) -> "Drawing":
        """A label that is flipped by hand is meant, so it does not count as noise."""
        is_it = self._is(point)
        y = np.where(is_it, -self.y, self.y)
        return replace(self, y=y, flipped=self.flipped & ~is_it)._with_true_noise()

    def remove(self, point: int) -> "Drawing":
        stays = ~self._is(point)
        columns = ("X", "y", "flipped", "ids", "turn")
        kept = {name: getattr(self, name)[stays] for name in columns}
        return replace(self, **kept)._with_true_noise()

    def with_noise(self, noise: float) -> "Drawing":
        """More noise flips the same points and then some; less undoes the latest."""
        queue = np.lexsort((self.turn, ~self.flipped))  # the flipped points, then the rest
        place_in_queue = queue.argsort()
        flipped = place_in_queue < round(noise * len(self.y))
        y = np.where(flipped != self.flipped, -self.y, self.y)
        turn = np.sort(self.turn)[place_in_queue]
        return replace(self, y=y, flipped=flipped, turn=turn, noise=noise)

    def point_with(self, id: int) -> int | None:
        """The number of the point with this id, or None if it has been removed."""
        rows = np.flatnonzero(self.ids == id)
        return int(rows[0]) + 1 if len(rows) else None

    def _is(self, point: int) -> Mask:
        """True for that point alone."""
        n = len(self.y)
        return np.arange(1, n + 1) == whole_number("point", point, 1, n)

    def _with_true_noise(self) -> "Drawing":
        """The same drawing, with `noise` corrected if an edit has made it untrue."""
        if round(self.noise * len(self.y)) == self.flipped.sum():
            return self
        return replace(self, noise=float(self.flipped.mean()))


def _check_room(points: int) -> None:
    if points > MOST_POINTS:
        raise ValueError(_("A playground holds up to {n} points.", n=MOST_POINTS))
