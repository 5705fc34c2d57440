"""Where points are drawn: at their true places, or nudged so that none hides another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..numerics import Floats, Ints, Mask
from .marks import PANEL_HEIGHT, PANEL_WIDTH, Pixels, in_pixels

# A point may stay where it is, or move one of these distances in one of sixteen directions.
DISTANCES = [6, 12, 18, 25, 32, 40, 50, 64, 80]
DIRECTIONS = np.exp(1j * np.pi * (0.5 + np.arange(16) / 8))
NUDGES = np.append(0, np.outer(DISTANCES, DIRECTIONS))
GOLDEN_ANGLE = 2.4


@dataclass(frozen=True)
class Seats:
    """The drawn rows, their true places (x, y), and their nudges (dx, dy) in pixels."""

    rows: Ints
    x: Floats
    y: Floats
    dx: Floats
    dy: Floats

    @cached_property
    def nudged(self) -> bool:
        return bool(self.dx.any() or self.dy.any())

    def pixels(self) -> Pixels:
        return in_pixels(self.x, self.y) + self.dx + 1j * self.dy


def fan_out(rows: Ints, x: Floats, y: Floats, sides: Ints, sideways: float = 0) -> Seats:
    """Seat many points. Those that coincide are set around their common place.

    Where height is the vote, it must stay true. Then `sideways` says how many pixels the
    points may move to the left or right instead.
    """
    spot = np.round(x, 4) + 1j * np.round(y, 4)
    _spots, group, sizes = np.unique(spot, return_inverse=True, return_counts=True)
    if len(sizes) == len(x):
        return Seats(rows, x, y, 0 * x, 0 * y)

    # Number the points of each group from 0, one class after the other.
    order = np.lexsort((sides, group))
    group_starts = sizes.cumsum() - sizes
    rank = np.empty(len(x))
    rank[order] = np.arange(len(x)) - group_starts[group[order]]

    size = sizes[group]
    share = (rank + 0.5) / size
    if sideways:
        reach = np.minimum(3 * size, sideways) * (2 * share - 1)
        angle = np.zeros(len(x))
    else:  # They spiral outwards, like the seeds of a sunflower.
        reach = np.minimum(4 * np.sqrt(size), 18) * np.sqrt(share)
        angle = GOLDEN_ANGLE * rank
    reach = np.where(size > 1, reach, 0)
    return Seats(rows, x, y, reach * np.cos(angle), reach * np.sin(angle))


def seat_apart(
    x: Floats,
    y: Floats,
    room: Floats,
    x_walls: ArrayLike = (),
    y_walls: ArrayLike = (),
    keep_height: bool = False,
) -> Seats:
    """Seat a few points. Any that would touch another moves to the nearest free seat.

    `room` is the radius that each point keeps clear. No point leaves the panel, or crosses
    a wall. With `keep_height`, a point would rather move sideways than up or down.
    """
    cost = np.hypot(NUDGES.real, NUDGES.imag * (4 if keep_height else 1))
    nudges = NUDGES[np.argsort(cost.round(3), kind="stable")]
    places = in_pixels(x, y)
    seats = places.copy()
    for i, place in enumerate(places):
        others = np.arange(len(x)) != i
        if (abs(seats[others] - place) >= room[others] + room[i]).all():
            continue
        tried = place + nudges
        allowed = _in_same_lane(tried.real, x_walls, PANEL_WIDTH)
        allowed &= _in_same_lane(tried.imag, y_walls, PANEL_HEIGHT)
        allowed |= nudges == 0
        # Take the first seat that overlaps no other point, or else the one that overlaps least.
        gaps = abs(tried[:, None] - seats[others]) - room[others] - room[i]
        overlap = -gaps.min(axis=1).clip(max=0)
        seats[i] = tried[np.where(allowed, overlap, np.inf).argmin()]
    moved = seats - places
    return Seats(np.arange(len(x)), x, y, moved.real, moved.imag)


def _in_same_lane(tried: Floats, walls: ArrayLike, size: int) -> Mask:
    """Which of these pixels are inside the panel, and between the same walls as the first?"""
    lanes = np.searchsorted(np.sort(walls) * size, tried)
    inside = abs(tried - size / 2) <= size / 2 - 14
    return (lanes == lanes[0]) & inside
