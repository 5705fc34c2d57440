"""A playground's points. Every edit gives a new drawing, so that it can be undone."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from ..inputs.arguments import whole_number
from ..numerics import Floats, Ints, Mask
from ..words.language import _
from .points import MOST_POINTS

NOISE_SEED = (0, 0, 1)  # with a dataset's own seed, the noise would follow its shape

_ids = itertools.count()


@dataclass(frozen=True, eq=False)
class Drawing:
    """Unlike a Dataset, it may have no points. They are numbered from 1, as in the picture."""

    X: Floats
    y: Ints
    flipped: Mask
    ids: Ints  # a point keeps its id when others go, though not its number
    turn: Floats  # noise flips the points in this order
    noise: float  # as the slider reads

    @staticmethod
    def of(X: Floats, y: Ints, flipped: Mask) -> "Drawing":
        ids = np.fromiter(_ids, np.int64, len(y))
        turn = np.random.default_rng(NOISE_SEED).random(len(y))
        return Drawing(X, y, flipped, ids, turn, 0)._with_true_noise()

    def add(self, x1: float, x2: float, label: int) -> "Drawing":
        if len(self.y) >= MOST_POINTS:
            raise ValueError(_("A playground holds up to {n} points.", n=MOST_POINTS))
        X, y = np.vstack([self.X, [x1, x2]]), np.append(self.y, label)
        flipped, ids = np.append(self.flipped, False), np.append(self.ids, next(_ids))
        # Seeded by the other turns, so that each new point gets its own.
        rng = np.random.default_rng([*NOISE_SEED, *self.turn.view(np.uint64)])
        turn = np.append(self.turn, rng.random())
        return Drawing(X, y, flipped, ids, turn, self.noise)._with_true_noise()

    def move(self, point: int, x1: float, x2: float) -> "Drawing":
        return replace(self, X=np.where(self._is(point)[:, None], [x1, x2], self.X))

    def flip(self, point: int) -> "Drawing":
        it = self._is(point)
        y, flipped = np.where(it, -self.y, self.y), self.flipped & ~it
        return replace(self, y=y, flipped=flipped)._with_true_noise()

    def remove(self, point: int) -> "Drawing":
        keep, columns = ~self._is(point), ("X", "y", "flipped", "ids", "turn")
        kept = {name: getattr(self, name)[keep] for name in columns}
        return replace(self, **kept)._with_true_noise()

    def with_noise(self, noise: float) -> "Drawing":
        """More noise flips the same points and then some; less undoes the latest."""
        place = np.lexsort((self.turn, ~self.flipped)).argsort()  # the flipped come first
        flipped = place < round(noise * len(self.y))
        y = np.where(flipped != self.flipped, -self.y, self.y)
        return replace(self, y=y, flipped=flipped, turn=np.sort(self.turn)[place], noise=noise)

    def point_with(self, id: int) -> int | None:
        """The number that a point has now, if it is still here."""
        return next((int(row) + 1 for row in np.flatnonzero(self.ids == id)), None)

    def _is(self, point: int) -> Mask:
        n = len(self.y)
        return np.arange(1, n + 1) == whole_number("point", point, 1, n)

    def _with_true_noise(self) -> "Drawing":
        if round(self.noise * len(self.y)) == self.flipped.sum():
            return self
        return replace(self, noise=float(self.flipped.mean()))
