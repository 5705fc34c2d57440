"""The main picture of labelled points: a stage for each moment, and the points upon it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from ..core.stumps import Stump
from ..core.trace import Trace
from ..numerics import Floats, Ints, Mask
from ..story.round_values import RoundValues
from ..words.formats import signed, subscript
from ..words.language import _, ngettext, sentences
from .axes import Axis, Ticks
from .marks import LegendEntry, Mark, Panel, boxes, labels, segments
from .points import Seats, class_legend, point_marks, ring_radius, usual_radius
from .regions import Cells, Regions
from .styles import CLASSES, MISTAKE, STRONG, STUMP, THIN_RING, VOTE, Style


@dataclass(frozen=True)
class MainPanels:
    """The main picture at each moment of a round before its vote."""

    hidden: Panel  # while the class is asked for the weights
    start: Panel
    chosen: Panel
    unjudged: Panel  # while it is asked for the error
    judged: Panel
    scaled: Panel
    normalised: Panel
    unvoted: Panel  # while it is asked for the vote


@dataclass(frozen=True)
class Stage:
    """Where the points stand, and what lies behind them."""

    across: Ticks
    up: Ticks
    seats: Seats
    behind: list[Mark]
    note: str = ""
    tags: Floats | None = None


class PointsView(ABC):
    """Holds the scales, which are fixed for a whole run so that growth can be seen."""

    regions: Regions | None = None
    tagged = False  # is point 1 called #1?

    def __init__(self, trace: Trace, largest: float) -> None:
        """`largest` is the most pixels of radius that the run's heaviest point may have."""
        self.data, n = trace.data, len(trace.data)
        peaks = peak_weights(trace)
        self.area = min(largest**2 / peaks.max(), usual_radius(n) ** 2 * n)
        # Each point keeps clear all the room that it will ever need.
        self.room = np.maximum(ring_radius(np.sqrt(self.area * peaks), self.data.y) + 1, 13)

    @abstractmethod
    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        """The vote as the round begins, and the round's classifier."""

    @abstractmethod
    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage: ...

    def panels(self, now: RoundValues, rows: Ints) -> MainPanels:
        (before, own), n, m = self.stages(now, rows), len(self.data), subscript(now.m)
        D, D_next, nobody = now.D.floats, now.D_next.floats, np.zeros(n, bool)
        panel, says = partial(self.panel, now), _("What G{m} predicts", m=m)
        wrong = ngettext(
            "G{m} makes {n:,} mistake", "G{m} makes {n:,} mistakes", int(now.wrong.sum()), m=m
        )
        grow = _("The mistakes of G{m} grow", m=m) if 0 < now.r.alpha < np.inf else wrong
        new = _("The points at their weights D{m}", m=subscript(now.m + 1))
        chosen = panel(says, own, D, nobody)
        return MainPanels(
            hidden=panel(
                _("The points, with their weights hidden"), before, np.full(n, 1 / n), nobody
            ),
            start=panel(_("Each point's area is its weight D{m}", m=m), before, D, nobody),
            chosen=chosen,
            unjudged=chosen,
            judged=panel(wrong, own, D, now.wrong),
            scaled=panel(grow, own, now.scaled.floats, now.wrong),
            normalised=panel(new, own, D_next, now.wrong),
            unvoted=panel(says, own, D_next, nobody),
        )

    def voted(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Panel:
        title = ngettext("The vote after {n:,} round", "The vote after {n:,} rounds", now.m)
        if cells:
            title = _("{title}: deeper colour is surer", title=title)
        return self.panel(
            now, title, self.vote_stage(now, rows, cells), now.D_next.floats, now.missed
        )

    def by_margin(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        """The vote's picture, to stand beside the margins."""
        return voted

    def panel(
        self, now: RoundValues, title: str, stage: Stage, weight: Floats, ringed: Mask
    ) -> Panel:
        rows = stage.seats.rows
        radius = np.sqrt(self.area * weight[rows])
        marks = stage.behind + point_marks(
            self.data, stage.seats, radius, ringed[rows], stage.tags
        )
        legend = [
            *class_legend(self.data),
            *(LegendEntry("points", ring, _("mistake")) for ring in (MISTAKE, THIN_RING)),
            LegendEntry("line", STUMP, f"G{subscript(now.m)}"),
            LegendEntry(
                "line", VOTE, _("boundary") if self.data.X.shape[1] == 2 else _("vote so far")
            ),
        ]
        note = sentences(_sample_note(len(rows), len(self.data)), stage.note)
        return Panel("data", title, marks, stage.across, stage.up, legend, note)


def peak_weights(trace: Trace) -> Floats:
    """The most that each point ever weighs."""
    return reduce(np.maximum, (r.D_next for r in trace), trace.start.D)


def _sample_note(drawn: int, total: int) -> str:
    if drawn == total:
        return ""
    return _(
        "Drawn: the {half} heaviest and {half} others of {total:,} points. "
        "Numbers count them all.",
        half=drawn // 2,
        total=total,
    )


def surest_vote(trace: Trace) -> float:
    """The largest finite |f| on any training row in any round."""
    total, top = np.zeros(len(trace.data)), 0.0
    for r in trace:
        if math.isfinite(r.alpha):
            total += r.alpha * r.G(trace.data.X)
            top = max(top, total.max(), -total.min())
    return float(top) or 1


def heights(up: Axis, f: Floats) -> Floats:
    return up.place(f.clip(up.low, up.high))  # an infinite vote stands at the end


def stump_marks(
    stump: Stump, G: Ints, axis: Axis, upright: bool = True
) -> tuple[list[Mark], list[Mark]]:
    """Shading for what it says on each side; and a dashed line, labelled on each side."""
    at, sides = float(axis.place(stump.threshold)), {-1: stump.left, 1: -stump.left}

    def strip(style: Style, to: float) -> Mark:
        return boxes(style, (at, 0), (to, 1)) if upright else boxes(style, (0, at), (1, to))

    shades = [strip(CLASSES[side].region, max(way, 0)) for way, side in sides.items()]
    lines: list[Mark] = [boxes(STUMP, (0.004, 0.006), (0.996, 0.994))]
    if 0 < at < 1:
        for way, side in sides.items():
            shades.append(strip(CLASSES[side].faint, min(max(at + way * 0.014, 0), 1)))
        lines = [segments(STUMP, at, 0, at, 1) if upright else segments(STUMP, 0, at, 1, at)]
    if (G == G[0]).all():
        everywhere = _("always {side}", side=signed(G[0]))
        here = _("always {side} on these points", side=signed(G[0]))
        return shades, [*lines, labels([here if 0 < at < 1 else everywhere], 0.5, 0.95, STRONG)]
    says = [signed(side) for side in sides.values()]
    if upright:
        return shades, [*lines, labels(says, at, 0.95, STRONG, dx=[-22, 22])]
    return shades, [*lines, labels(says, 0.96, at, STRONG, dy=[-16, 16])]
