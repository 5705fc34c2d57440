"""Points on a panel: area is weight, class is colour and shape, a mistake has a ring."""

import numpy as np

from ..dataset import Dataset
from ..explain import FEW
from ..inputs import Floats, Ints, Mask
from .marks import CLASSES, NO_TICKS, Axis, Mark, Panel, mark, panel, segments, shorten

MOST_POINTS = 600
ROOM = 34  # pixels between two numbered points


def feature_axis(data: Dataset, j: int) -> Axis:
    x, kind = data.X[:, j], data.kinds[j]
    pad = (0.25, 0.25) if kind == "yes/no" else (0.1, 0.14)  # room for a stump's labels
    return Axis(float(x.min()), float(x.max()), data.feature_names[j], pad, kind)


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


def _fan_out(x: Floats, y: Floats, labels: Ints, sideways: float) -> tuple[Floats, Floats]:
    """Nudges that set coinciding points around their common place, class by class."""
    spot = np.round(x, 4) + 1j * np.round(y, 4)
    _, group, sizes = np.unique(spot, return_inverse=True, return_counts=True)
    order, k, turn = np.lexsort((labels, group)), sizes[group], np.empty(len(x))
    turn[order] = np.arange(len(x)) - (sizes.cumsum() - sizes)[group[order]]
    if len(x) <= FEW:
        reach, angle = np.maximum(18, 4.6 * k), 2 * np.pi * turn / k + np.pi / 2
    elif sideways:  # height is the vote, which must stay true
        reach, angle = np.minimum(3 * k, sideways) * (2 * (turn + 0.5) / k - 1), 0 * turn
    else:  # like the seeds of a sunflower
        reach, angle = np.minimum(4 * np.sqrt(k), 18) * np.sqrt((turn + 0.5) / k), 2.4 * turn
    reach = reach * (k > 1)
    return reach * np.cos(angle), reach * np.sin(angle)


def _swarm(x: Floats, y: Floats, lines: tuple[float, float]) -> tuple[Floats, Floats]:
    """Nudges that give each numbered point a free seat, at its true height if it can.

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
    return dx, dy


def point_marks(
    data: Dataset,
    rows: Ints,
    x: Floats,
    y: Floats,
    radius: Floats,
    wrong: Mask,
    sideways: float = 0,
    lines: tuple[float, float] = (0, 0),
) -> list[Mark]:
    few = len(data) <= FEW
    # Votes often differ by less than a point's width, without being equal.
    swarm = few and sideways > 0
    dx, dy = _swarm(x, y, lines) if swarm else _fan_out(x, y, data.y[rows], sideways)
    radius, labels = np.maximum(radius, 1.5), data.y[rows]  # the lightest stay in sight

    def dots(style: str, which: Mask, size: Floats) -> Mark:
        nudges = {"dx": dx[which], "dy": dy[which]} if dx.any() else {}
        at = x[which], y[which]
        return mark("points", style, *at, size=size[which], glide=True, **nudges)

    marks = [
        dots(name, labels == side, radius) | {"rows": rows[labels == side]}
        for side, name in CLASSES
    ]
    ring = np.where(labels > 0, radius, 1.2 * radius) + (3.5 if few else 2)
    marks.append(dots("mistake" if few else "thin ring", wrong, ring))
    marks.append(dots("flipped", data.flipped[rows], np.full(len(rows), 1.8)))
    if few and dx.any():  # a spoke from each nudged point to its true place
        spoke = {
            "dx": np.outer(dx, [0, 0.6, 0]).ravel(),
            "dy": np.outer(dy, [0, 0.6, 0]).ravel(),
        }
        marks.insert(0, segments("guide", x, y, x, y) | spoke)
    if few:
        # A number that does not fit in its point stands outside, away from any twins.
        out = ((radius < 7.5) | data.flipped[rows]) * (ring + 6)
        angle = np.where((np.hypot(dx, dy) > 0) & (not swarm), np.arctan2(dy, dx), np.pi / 2)
        nudges = {"dx": dx + out * np.cos(angle), "dy": dy + out * np.sin(angle)}
        numbers = [str(n) for n in data.rows[rows]]
        marks.append(mark("text", "label", x, y, text=numbers, glide=True, **nudges))
    return marks


def class_legend(data: Dataset) -> list[tuple[str, str, str]]:
    legend = [("points", name, shorten(data.class_name(s), 18)) for s, name in CLASSES]
    return legend + [("points", "flipped", "flipped")] * bool(data.flipped.any())


def points_panel(data: Dataset, axes: list[Axis] | None = None) -> Panel:
    """The points alone, by their first feature or two, with nothing given away."""
    axes = axes or [feature_axis(data, j) for j in range(min(2, data.X.shape[1]))]
    rows = rows_to_draw(np.ones(len(data)))
    x, *y = (axis.place(data.X[rows, j]) for j, axis in enumerate(axes))
    level = np.full(len(rows), 0.5)
    radius, wrong = np.full(len(rows), usual_radius(len(data))), np.zeros(len(rows), bool)
    marks = point_marks(data, rows, x, y[0] if y else level, radius, wrong)
    up = axes[1].ticks() if y else NO_TICKS
    note = f"Drawn: {len(rows)} of {len(data):,} points." * (len(rows) < len(data))
    return panel("data", "The points", marks, axes[0].ticks(), up, class_legend(data), note)
