"""Points on a panel: area is weight, class is colour and shape, a mistake has a ring."""

from dataclasses import replace

import numpy as np

from ..core.dataset import Dataset
from ..numerics import Floats, Ints, Mask
from ..story.steps import FEW
from ..words.formats import shorten
from ..words.language import _, sentences
from .axes import Axis, feature_axis, no_ticks
from .marks import LegendEntry, Mark, Panel, Pixels, Points, labels, segments
from .seats import Seats, fan_out, seat_apart
from .styles import CLASSES, FLIPPED, GUIDE, MISTAKE, TAG, THIN_RING, Style
from .summaries import axes_summary, data_summary

MOST_POINTS = 600  # in one picture
LEAST_RADIUS = 1.5  # so that the lightest points stay in sight


def rows_to_draw(weight: Floats) -> Ints:
    """Return all the rows; or, of too many, the heaviest and a fixed sample of the others."""
    if len(weight) <= MOST_POINTS:
        return np.arange(len(weight))
    shuffled = _shuffled(len(weight))
    heavy = np.argsort(-weight[shuffled], kind="stable")[: MOST_POINTS // 2]
    others = np.delete(shuffled, heavy)[: MOST_POINTS // 2]
    return np.sort(np.concatenate([shuffled[heavy], others]))


def always_drawn(total: int, sample: int) -> Ints:
    """Return all the rows; or, of too many, a sample that is drawn whatever the weights."""
    return np.arange(total) if total <= MOST_POINTS else np.sort(_shuffled(total)[:sample])


def _shuffled(total: int) -> Ints:
    return np.random.default_rng(0).permutation(total)


def usual_radius(n: int) -> float:
    """Return the radius of each of n points that all weigh the same."""
    return float(np.clip(62 / np.sqrt(n), 3, 13))


def ring_radius(radius: Floats, sides: Ints) -> Floats:
    return np.where(sides > 0, radius, 1.25 * radius) + 3  # a square's corners reach further


def point_marks(
    data: Dataset, seats: Seats, radius: Floats, wrong: Mask, tags: Floats | None = None
) -> list[Mark]:
    """Draw the points and the mistakes' rings, and number the points if they are few.

    `radius` and `wrong` have an entry for each seat. So does `tags`, if it is given: point 1
    is then called #1, and that name stands so many pixels above it.
    """
    few = len(data) <= FEW
    sides = data.y[seats.rows]
    flipped = data.flipped[seats.rows]
    radius = np.maximum(radius, LEAST_RADIUS)
    ring = ring_radius(radius, sides) - (0 if few else 1)

    marks = [_seated(seats, CLASSES[side].point, sides == side, radius) for side in CLASSES]
    marks.append(_seated(seats, MISTAKE if few else THIN_RING, wrong, ring))
    marks.append(_seated(seats, FLIPPED, flipped, np.full(len(sides), 1.8)))
    if not few:
        return marks

    names = data.point_names(seats.rows)
    if tags is not None:
        return [*marks, labels([f"#{name}" for name in names], seats.x, seats.y, TAG, dy=tags)]
    # A number that does not fit in its point stands outside, on the side with most room.
    is_outside = (radius < 8.5) | flipped
    offset = np.where(is_outside, ring + 9, 0) * _freest_way(seats)
    dx = seats.dx + offset.real
    dy = seats.dy + offset.imag
    marks.append(labels(names, seats.x, seats.y, dx=dx, dy=dy, glide=True))
    return [_spokes(seats), *marks] if seats.nudged else marks


def _seated(seats: Seats, style: Style, which: Mask, size: Floats) -> Mark:
    """Draw a point of this style on some of the seats."""
    return Points(
        style,
        seats.x[which],
        seats.y[which],
        size[which],
        dx=seats.dx[which] if seats.nudged else None,
        dy=seats.dy[which] if seats.nudged else None,
        rows=seats.rows[which],
        glide=True,
    )


def _freest_way(seats: Seats) -> Pixels:
    """For each seat, return the way with the most room: up, down, right or left."""
    ways = np.array([1j, -1j, 1, -1])
    places = seats.pixels()
    beside = places[:, None] + 20 * ways
    gaps = abs(beside[:, :, None] - places)  # by seat, by way, and by other seat
    own = np.arange(len(places))
    gaps[own, :, own] = np.inf
    room = gaps.min(axis=2).clip(max=34).round()  # of ways with room enough, the first wins
    return ways[room.argmax(axis=1)]


def _spokes(seats: Seats) -> Mark:
    """Draw a line from each nudged point's true place towards its seat."""
    reach = [0, 0.6, 0]  # the share of the nudge at a segment's start, its end and its gap
    dx = np.outer(seats.dx, reach).ravel()
    dy = np.outer(seats.dy, reach).ravel()
    return replace(segments(GUIDE, seats.x, seats.y, seats.x, seats.y), dx=dx, dy=dy)


def class_legend(data: Dataset) -> list[LegendEntry]:
    legend = [
        LegendEntry("points", styles.point, shorten(data.class_name(side), 18))
        for side, styles in CLASSES.items()
    ]
    if data.flipped.any():
        legend.append(LegendEntry("points", FLIPPED, _("flipped")))
    return legend


def points_panel(data: Dataset, axes: list[Axis] | None = None) -> Panel:
    """Draw the points alone, by their first feature or two. It gives no answer away."""
    axes = axes or [feature_axis(data, j) for j in range(min(2, data.X.shape[1]))]
    rows = rows_to_draw(np.ones(len(data)))
    x = axes[0].place(data.X[rows, 0])
    if len(axes) == 2:
        y = axes[1].place(data.X[rows, 1])
        y_ticks = axes[1].ticks()
    else:
        y = np.full(len(rows), 0.5)
        y_ticks = no_ticks(Axis(-1, 1))

    radius = np.full(len(rows), usual_radius(len(data)))
    few = len(data) <= FEW
    seats = seat_apart(x, y, radius + 1) if few else fan_out(rows, x, y, data.y[rows])
    marks = point_marks(data, seats, radius, wrong=np.zeros(len(rows), bool))
    note = ""
    if len(rows) < len(data):
        note = _("Drawn: {n} of {total:,} points.", n=len(rows), total=len(data))
    legend = class_legend(data)
    summary = sentences(axes_summary(*axes), data_summary(data))
    return Panel(
        "data", _("The points"), marks, axes[0].ticks(), y_ticks, legend, note, summary
    )
