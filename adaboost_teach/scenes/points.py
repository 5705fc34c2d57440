"""Points on a panel: area is weight, class is colour and shape, a mistake has a ring."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.dataset import Dataset
from ..numerics import Floats, Ints, Mask
from ..story.steps import FEW
from ..words.formats import shorten
from ..words.language import _
from .axes import NO_TICKS, Axis, feature_axis
from .marks import LegendEntry, Mark, Panel, Points, labels, segments
from .styles import CLASSES, FLIPPED, GUIDE, MISTAKE, TAG, THIN_RING, Style

MOST_POINTS = 600
USUAL = np.array([440, 280])  # a usual panel, in pixels
# Where a point may move to: nowhere, or so far in one of sixteen directions.
_TURNS = np.exp(1j * np.pi * (0.5 + np.arange(16) / 8))
NUDGES = np.append(0, np.outer([6, 12, 18, 25, 32, 40, 50, 64, 80], _TURNS))


@dataclass(frozen=True)
class Seats:
    """Where the drawn rows stand, and the nudges that keep each of them in sight."""

    rows: Ints
    x: Floats
    y: Floats
    dx: Floats
    dy: Floats

    def pixels(self) -> Any:
        """On a usual panel, as complex numbers."""
        return self.x * USUAL[0] + self.dx + 1j * (self.y * USUAL[1] + self.dy)


def rows_to_draw(weight: Floats) -> Ints:
    """All of them; or the heaviest, and a fixed random sample of the others."""
    if len(weight) <= MOST_POINTS:
        return np.arange(len(weight))
    shuffled = np.random.default_rng(0).permutation(len(weight))
    heavy = np.argsort(-weight[shuffled], kind="stable")[: MOST_POINTS // 2]
    others = np.delete(shuffled, heavy)[: MOST_POINTS // 2]
    return np.sort(np.concatenate([shuffled[heavy], others]))


def usual_radius(n: int) -> float:
    return float(np.clip(62 / np.sqrt(n), 3, 13))


def ring_radius(radius: Floats, sides: Ints) -> Floats:
    return np.where(sides > 0, radius, 1.25 * radius) + 3  # a square's corners reach further


def fan_out(rows: Ints, x: Floats, y: Floats, sides: Ints, sideways: float = 0) -> Seats:
    """Among many points, set those that coincide around their common place."""
    spot = np.round(x, 4) + 1j * np.round(y, 4)
    _spots, group, sizes = np.unique(spot, return_inverse=True, return_counts=True)
    if len(sizes) == len(x):
        return Seats(rows, x, y, 0 * x, 0 * y)
    order, k, turn = np.lexsort((sides, group)), sizes[group], np.empty(len(x))
    turn[order] = np.arange(len(x)) - (sizes.cumsum() - sizes)[group[order]]
    if sideways:  # height is the vote, which must stay true
        reach, angle = np.minimum(3 * k, sideways) * (2 * (turn + 0.5) / k - 1), 0 * turn
    else:  # like the seeds of a sunflower
        reach, angle = np.minimum(4 * np.sqrt(k), 18) * np.sqrt((turn + 0.5) / k), 2.4 * turn
    reach = np.where(k > 1, reach, 0)
    return Seats(rows, x, y, reach * np.cos(angle), reach * np.sin(angle))


def seat_apart(
    x: Floats, y: Floats, room: Floats, walls: tuple[Any, Any] = ((), ()), level: bool = False
) -> Seats:
    """Among few points, move any that would touch another to the nearest free seat.

    No point leaves the panel, or crosses any of the upright or the level `walls`.
    With `level`, a point keeps its height if it can.
    """
    nudges = NUDGES[
        np.argsort(
            np.hypot(NUDGES.real, NUDGES.imag * (4 if level else 1)).round(3), kind="stable"
        )
    ]
    places = x * USUAL[0] + 1j * y * USUAL[1]
    seats = places.copy()
    for i, place in enumerate(places):
        others = np.arange(len(x)) != i
        if (abs(seats[others] - place) >= room[others] + room[i]).all():
            continue
        tried = place + nudges
        fair = _same_lane(tried.real, walls[0], USUAL[0]) & _same_lane(
            tried.imag, walls[1], USUAL[1]
        )
        gaps = (abs(tried[:, None] - seats[others]) - room[others] - room[i]).min(axis=1)
        seats[i] = tried[np.where(fair | (nudges == 0), gaps.clip(max=0), -np.inf).argmax()]
    return Seats(np.arange(len(x)), x, y, (seats - places).real, (seats - places).imag)


def _same_lane(tried: Floats, walls: Any, size: int) -> Mask:
    """Which of these pixels are inside the panel, and between the same walls as the first?"""
    lanes = np.searchsorted(np.sort(walls) * size, tried)
    return (lanes == lanes[0]) & (abs(tried - size / 2) <= size / 2 - 14)


def point_marks(
    data: Dataset, seats: Seats, radius: Floats, wrong: Mask, tags: Floats | None = None
) -> list[Mark]:
    """`radius` and `wrong` have an entry for each seat.

    With `tags`, point 1 is called #1, which stands that many pixels above it.
    """
    few, sides, flipped = len(data) <= FEW, data.y[seats.rows], data.flipped[seats.rows]
    radius = np.maximum(radius, 1.5)  # the lightest stay in sight
    ring, nudged = (
        ring_radius(radius, sides) - (0 if few else 1),
        seats.dx.any() or seats.dy.any(),
    )

    def seated(style: Style, which: Mask, size: Floats) -> Points:
        dx, dy = (seats.dx[which], seats.dy[which]) if nudged else (None, None)
        x, y, rows = seats.x[which], seats.y[which], seats.rows[which]
        return Points(style, x, y, size[which], dx=dx, dy=dy, rows=rows, glide=True)

    marks: list[Mark] = [seated(CLASSES[side].point, sides == side, radius) for side in CLASSES]
    marks.append(seated(MISTAKE if few else THIN_RING, wrong, ring))
    marks.append(seated(FLIPPED, flipped, np.full(len(sides), 1.8)))
    if not few:
        return marks
    names, spokes = data.point_names(seats.rows), [_spokes(seats)] if nudged else []
    if tags is not None:
        return [*marks, labels([f"#{name}" for name in names], seats.x, seats.y, TAG, dy=tags)]
    # A number that does not fit in its point stands outside, on the side with most room.
    out = np.where((radius < 8.5) | flipped, ring + 9, 0) * _freest_way(seats)
    numbers = labels(
        names, seats.x, seats.y, dx=seats.dx + out.real, dy=seats.dy + out.imag, glide=True
    )
    return [*spokes, *marks, numbers]


def _freest_way(seats: Seats) -> Any:
    places, ways = seats.pixels(), np.array([1j, -1j, 1, -1])
    gaps = abs((places[:, None] + 20 * ways)[:, :, None] - places)
    gaps[np.arange(len(places)), :, np.arange(len(places))] = np.inf
    return ways[gaps.min(axis=2).clip(max=34).round().argmax(axis=1)]


def _spokes(seats: Seats) -> Mark:
    """From each nudged point to its true place."""
    dx, dy = (np.outer(nudge, [0, 0.6, 0]).ravel() for nudge in (seats.dx, seats.dy))
    return replace(segments(GUIDE, seats.x, seats.y, seats.x, seats.y), dx=dx, dy=dy)


def class_legend(data: Dataset) -> list[LegendEntry]:
    keys = [
        LegendEntry("points", CLASSES[s].point, shorten(data.class_name(s), 18))
        for s in CLASSES
    ]
    return [*keys, LegendEntry("points", FLIPPED, _("flipped"))] if data.flipped.any() else keys


def points_panel(data: Dataset, axes: list[Axis] | None = None) -> Panel:
    """The points alone, by their first feature or two, with nothing given away."""
    axes = axes or [feature_axis(data, j) for j in range(min(2, data.X.shape[1]))]
    rows = rows_to_draw(np.ones(len(data)))
    x, *y = (axis.place(data.X[rows, j]) for j, axis in enumerate(axes))
    radius, wrong = np.full(len(rows), usual_radius(len(data))), np.zeros(len(rows), bool)
    heights = y[0] if y else np.full(len(rows), 0.5)
    if len(data) <= FEW:
        seats = seat_apart(x, heights, radius + 1)
    else:
        seats = fan_out(rows, x, heights, data.y[rows])
    marks, up = point_marks(data, seats, radius, wrong), axes[1].ticks() if y else NO_TICKS
    some = _("Drawn: {n} of {total:,} points.", n=len(rows), total=len(data))
    note = some if len(rows) < len(data) else ""
    return Panel("data", _("The points"), marks, axes[0].ticks(), up, class_legend(data), note)
