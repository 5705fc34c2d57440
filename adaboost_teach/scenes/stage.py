"""The main picture of labelled points: a stage for each moment, and the points upon it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce

import numpy as np

from ..core.stumps import Stump
from ..core.trace import Trace
from ..numerics import Floats, Ints, Mask
from ..story.round_values import RoundValues
from ..story.steps import FEW
from ..words.formats import signed, subscript
from ..words.language import _, ngettext, sentences
from .axes import Axis, Ticks
from .marks import LegendEntry, Mark, Panel, boxes, labels, segments
from .points import class_legend, point_marks, ring_radius, usual_radius
from .regions import Cells, Regions
from .seats import Seats
from .styles import CLASSES, MISTAKE, STRONG, STUMP, THIN_RING, VOTE, Style
from .summaries import data_summary, mistakes_summary, sizes_summary


@dataclass(frozen=True)
class MainPanels:
    """The main picture at each moment of a round before its vote."""

    hidden: Panel  # while the reader is asked for the weights
    start: Panel  # at the step "weights"
    chosen: Panel  # at "stump"
    unjudged: Panel  # while the reader is asked for the error
    judged: Panel  # at "error" and "alpha"
    scaled: Panel  # at "reweight"
    normalised: Panel  # at "normalise"
    unvoted: Panel  # while the reader is asked for the vote


@dataclass(frozen=True)
class Stage:
    """Where the points stand, and what lies behind them."""

    x_ticks: Ticks
    y_ticks: Ticks
    seats: Seats
    behind: list[Mark]
    summary: str  # the shading and the axes, in words
    note: str = ""
    tags: Floats | None = None  # see point_marks


class PointsView(ABC):
    """Makes the main picture. Its scales are fixed for a whole run, so that growth shows."""

    regions: Regions | None = None
    tagged = False  # is point 1 called #1?

    def __init__(self, trace: Trace, largest: float | None = None) -> None:
        """`largest` is the greatest radius, in pixels, that any point may ever have."""
        self.data = trace.data
        self.data_summary = data_summary(trace.data)
        self.class_legend = class_legend(trace.data)
        n = len(trace.data)
        largest = largest or (15 if n <= FEW else 18)
        peaks = peak_weights(trace)
        # A point's radius is the square root of area × weight.
        self.area = min(largest**2 / peaks.max(), usual_radius(n) ** 2 * n)
        # Each point keeps clear all the room that it will ever need.
        widest_ring = ring_radius(np.sqrt(self.area * peaks), self.data.y)
        self.room = np.maximum(widest_ring + 1, 13)

    @abstractmethod
    def stages(self, now: RoundValues, rows: Ints) -> tuple[Stage, Stage]:
        """Return the stage of the vote as the round begins, and that of its classifier."""

    @abstractmethod
    def vote_stage(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Stage:
        """Return the stage of the vote as the round ends."""

    def panels(self, now: RoundValues, rows: Ints) -> MainPanels:
        old_vote, classifier = self.stages(now, rows)

        m = subscript(now.m)
        hidden = _("The points, with their weights hidden")
        start = _("Each point's area is its weight D{m}", m=m)
        predicts = _("What G{m} predicts", m=m)
        mistakes = ngettext(
            "G{m} makes {n:,} mistake", "G{m} makes {n:,} mistakes", int(now.wrong.sum()), m=m
        )
        grow = _("The mistakes of G{m} grow", m=m) if 0 < now.r.alpha < np.inf else mistakes
        new = _("The points at their weights D{m}", m=subscript(now.m + 1))

        chosen = self.panel(now, predicts, classifier, now.r.D)
        return MainPanels(
            hidden=self.panel(now, hidden, old_vote, weight=None),
            start=self.panel(now, start, old_vote, now.r.D),
            chosen=chosen,
            unjudged=chosen,
            judged=self.panel(now, mistakes, classifier, now.r.D, now.wrong),
            scaled=self.panel(now, grow, classifier, now.scaled.floats, now.wrong),
            normalised=self.panel(now, new, classifier, now.r.D_next, now.wrong),
            unvoted=self.panel(now, predicts, classifier, now.r.D_next),
        )

    def voted(self, now: RoundValues, rows: Ints, cells: Cells | None) -> Panel:
        """Draw the vote after this round, with a ring on each of its mistakes."""
        title = ngettext("The vote after {n:,} round", "The vote after {n:,} rounds", now.m)
        if cells:
            title = _("{title}: deeper shade is surer", title=title)
        stage = self.vote_stage(now, rows, cells)
        return self.panel(now, title, stage, now.r.D_next, now.missed)

    def beside_margins(self, now: RoundValues, rows: Ints, voted: Panel) -> Panel:
        """Return the picture to stand beside the margins. It is usually the vote's own."""
        return voted

    def panel(
        self,
        now: RoundValues,
        title: str,
        stage: Stage,
        weight: Floats | None,
        ringed: Mask | None = None,
    ) -> Panel:
        """Put the points on a stage at these weights, if any. The `ringed` are mistakes."""
        summary = sentences(
            "" if ringed is None else mistakes_summary(self.data, ringed),
            "" if weight is None else sizes_summary(self.data, weight),
            stage.summary,
            self.data_summary,
        )
        if weight is None:
            weight = np.full(len(self.data), 1 / len(self.data))
        rows = stage.seats.rows
        radius = np.sqrt(self.area * weight[rows])
        wrong = np.zeros(len(rows), bool) if ringed is None else ringed[rows]
        marks = stage.behind + point_marks(self.data, stage.seats, radius, wrong, stage.tags)
        vote_line = _("boundary") if self.data.X.shape[1] == 2 else _("vote so far")
        legend = [
            *self.class_legend,
            LegendEntry("points", MISTAKE, _("mistake")),
            LegendEntry("points", THIN_RING, _("mistake")),
            LegendEntry("line", STUMP, f"G{subscript(now.m)}"),
            LegendEntry("line", VOTE, vote_line),
        ]
        note = sentences(_sample_note(len(rows), len(self.data)), stage.note)
        return Panel("data", title, marks, stage.x_ticks, stage.y_ticks, legend, note, summary)


def peak_weights(trace: Trace) -> Floats:
    """Return the most that each point ever weighs."""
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
    """Return the largest finite |f| on any training row in any round, or 1 if all are 0."""
    f = np.zeros(len(trace.data))
    largest = 0.0
    for r in trace:
        if math.isfinite(r.alpha):
            f += r.alpha * r.G(trace.data.X)
            largest = max(largest, f.max(), -f.min())
    return float(largest) or 1


def heights(up: Axis, f: Floats) -> Floats:
    """Place values on an axis. An infinite one stands at the axis's end."""
    return up.place(f.clip(up.low, up.high))


def stump_marks(
    stump: Stump, G: Ints, axis: Axis, upright: bool = True
) -> tuple[list[Mark], list[Mark]]:
    """Return a stump's shading, and then its dashed line with a label on each side."""
    at = float(axis.place(stump.threshold))
    below = CLASSES[stump.left]
    above = CLASSES[-stump.left]

    def strip(style: Style, to: float) -> Mark:
        return boxes(style, (at, 0), (to, 1)) if upright else boxes(style, (0, at), (1, to))

    shades = [strip(below.region, 0), strip(above.region, 1)]
    cut_is_in_sight = 0 < at < 1
    line: Mark
    if cut_is_in_sight:  # The shading is darker along the cut.
        shades.append(strip(below.faint, max(at - 0.014, 0)))
        shades.append(strip(above.faint, min(at + 0.014, 1)))
        line = segments(STUMP, at, 0, at, 1) if upright else segments(STUMP, 0, at, 1, at)
    else:  # The dashed line goes round the whole panel.
        line = boxes(STUMP, (0.004, 0.006), (0.996, 0.994))

    if (G == G[0]).all():
        everywhere = _("always {side}", side=signed(G[0]))
        here = _("always {side} on these points", side=signed(G[0]))
        always = here if cut_is_in_sight else everywhere
        return shades, [line, labels([always], 0.5, 0.95, STRONG)]
    sides = [signed(stump.left), signed(-stump.left)]
    if upright:
        return shades, [line, labels(sides, at, 0.95, STRONG, dx=[-22, 22])]
    return shades, [line, labels(sides, 0.96, at, STRONG, dy=[-16, 16])]
