"""Points on a panel: area is weight, class is colour and shape, a mistake has a ring."""

from dataclasses import dataclass, replace

import numpy as np

from ..dataset import Dataset
from ..engine import Floats, Ints, Mask
from ..words.formats import shorten
from ..words.language import _
from ..words.story import FEW
from .axes import NO_TICKS, Axis, feature_axis
from .marks import Key, Mark, Panel, Points, labels, segments
from .styles import CLASSES, FLIPPED, GUIDE, MISTAKE, THIN_RING, Style

MOST_POINTS = 600
ROOM = 34  # pixels between two numbered points


@dataclass(frozen=True)
class Seats:
    """Where the drawn rows stand, and the nudges that keep each of them in sight."""

    rows: Ints
    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    outward: bool = True  # does a number that must stand outside follow its nudge?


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


def fan_out(rows: Ints, x: Floats, y: Floats, sides: Ints, sideways: float = 0) -> Seats:
    """Set coinciding points around their common place, class by class."""
    spot = np.round(x, 4) + 1j * np.round(y, 4)
    _spots, group, sizes = np.unique(spot, return_inverse=True, return_counts=True)
    order, k, turn = np.lexsort((sides, group)), sizes[group], np.empty(len(x))
    turn[order] = np.arange(len(x)) - (sizes.cumsum() - sizes)[group[order]]
    if len(x) <= FEW:
        reach, angle = np.maximum(18, 4.6 * k), 2 * np.pi * turn / k + np.pi / 2
    elif sideways:  # height is the vote, which must stay true
        reach, angle = np.minimum(3 * k, sideways) * (2 * (turn + 0.5) / k - 1), 0 * turn
    else:  # like the seeds of a sunflower
        reach, angle = np.minimum(4 * np.sqrt(k), 18) * np.sqrt((turn + 0.5) / k), 2.4 * turn
    reach = reach * (k > 1)
    return Seats(rows, x, y, reach * np.cos(angle), reach * np.sin(angle))


def swarm(rows: Ints, x: Floats, y: Floats, lines: tuple[float, float]) -> Seats:
    """Give each numbered point a free seat, at its true height if it can.

    No point leaves the panel, or crosses the stump's line or the line of a tied vote.
    """
    steps, size = ROOM * np.array([0, 1, -1, 2, -2]), np.array([440, 280])  # a usual panel
    nudges = np.array([(dx, dy) for dy in steps for dx in steps])
    seats, moves = np.empty((0, 2)), []
    for place in np.column_stack([x, y]):
        tried = place + nudges / size
        fair = (abs(tried - 0.5) < 0.48) & ((tried - lines) * (place - lines) >= 0)
        gaps = np.linalg.norm((tried[:, None] - seats) * size, axis=2).min(axis=1, initial=ROOM)
        best = np.where(fair.all(axis=1), gaps.round(6), -1).argmax()
        seats = np.vstack([seats, tried[best]])
        moves.append(nudges[best])
    dx, dy = np.array(moves, dtype=float).T
    return Seats(rows, x, y, dx, dy, outward=False)


def point_marks(data: Dataset, seats: Seats, radius: Floats, wrong: Mask) -> list[Mark]:
    """`radius` and `wrong` have an entry for each seat."""
    few, sides, flipped = len(data) <= FEW, data.y[seats.rows], data.flipped[seats.rows]
    radius = np.maximum(radius, 1.5)  # the lightest stay in sight
    ring = np.where(sides > 0, radius, 1.2 * radius) + (3.5 if few else 2)
    nudged = seats.dx.any()

    def seated(style: Style, which: Mask, size: Floats) -> Points:
        dx, dy = (seats.dx[which], seats.dy[which]) if nudged else (None, None)
        x, y, rows = seats.x[which], seats.y[which], seats.rows[which]
        return Points(style, x, y, size[which], dx=dx, dy=dy, rows=rows, glide=True)

    marks: list[Mark] = [seated(CLASSES[side].point, sides == side, radius) for side in CLASSES]
    marks.append(seated(MISTAKE if few else THIN_RING, wrong, ring))
    marks.append(seated(FLIPPED, flipped, np.full(len(sides), 1.8)))
    if not few:
        return marks
    outside = np.where((radius < 7.5) | flipped, ring + 6, 0)
    spokes = [_spokes(seats)] if nudged else []
    return [*spokes, *marks, _numbers(data, seats, outside)]


def _spokes(seats: Seats) -> Mark:
    """From each nudged point to its true place."""
    dx, dy = (np.outer(nudge, [0, 0.6, 0]).ravel() for nudge in (seats.dx, seats.dy))
    return replace(segments(GUIDE, seats.x, seats.y, seats.x, seats.y), dx=dx, dy=dy)


def _numbers(data: Dataset, seats: Seats, outside: Floats) -> Mark:
    """One that does not fit in its point stands outside, away from any twins."""
    follows = (np.hypot(seats.dx, seats.dy) > 0) & seats.outward
    angle = np.where(follows, np.arctan2(seats.dy, seats.dx), np.pi / 2)
    dx, dy = seats.dx + outside * np.cos(angle), seats.dy + outside * np.sin(angle)
    return labels(data.point_names(seats.rows), seats.x, seats.y, dx=dx, dy=dy, glide=True)


def class_legend(data: Dataset) -> list[Key]:
    keys = [Key("points", CLASSES[s].point, shorten(data.class_name(s), 18)) for s in CLASSES]
    return [*keys, Key("points", FLIPPED, _("flipped"))] if data.flipped.any() else keys


def points_panel(data: Dataset, axes: list[Axis] | None = None) -> Panel:
    """The points alone, by their first feature or two, with nothing given away."""
    axes = axes or [feature_axis(data, j) for j in range(min(2, data.X.shape[1]))]
    rows = rows_to_draw(np.ones(len(data)))
    x, *y = (axis.place(data.X[rows, j]) for j, axis in enumerate(axes))
    seats = fan_out(rows, x, y[0] if y else np.full(len(rows), 0.5), data.y[rows])
    radius, wrong = np.full(len(rows), usual_radius(len(data))), np.zeros(len(rows), bool)
    marks, up = point_marks(data, seats, radius, wrong), axes[1].ticks() if y else NO_TICKS
    some = _("Drawn: {n} of {total:,} points.", n=len(rows), total=len(data))
    note = some if len(rows) < len(data) else ""
    return Panel("data", _("The points"), marks, axes[0].ticks(), up, class_legend(data), note)
