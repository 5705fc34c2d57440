"""The main picture of labelled points: a stage for each moment, and the points upon it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..engine import Floats, Ints, Mask
from ..engine.round_values import RoundValues
from ..stumps import Stump
from ..trace import Trace
from ..words.formats import signed
from ..words.language import _, sentences
from .axes import Axis, Ticks
from .marks import Key, Mark, Panel, boxes, labels, segments
from .points import Seats, class_legend, point_marks, usual_radius
from .styles import CLASSES, MISTAKE, STRONG, STUMP, VOTE, Style


@dataclass(frozen=True)
class MainPanels:
    """The main picture at each moment of a round."""

    hidden: Panel  # while the class is asked for the weights
    start: Panel
    chosen: Panel
    unjudged: Panel  # while it is asked for the error
    judged: Panel
    scaled: Panel
    normalised: Panel
    unvoted: Panel  # while it is asked for the vote
    voted: Panel
    margins: Panel


@dataclass(frozen=True)
class Stage:
    """Where the points stand, and what lies behind them."""

    across: Ticks
    up: Ticks
    seats: Seats
    behind: list[Mark]
    note: str = ""


@dataclass(frozen=True)
class Stages:
    before: Stage  # the vote as the round begins
    classifier: Stage
    after: Stage
    margins: Stage
    shows_classifier: bool = True


class PointsView(ABC):
    """Holds the scales, which are fixed for a whole run so that growth can be seen."""

    def __init__(self, trace: Trace, largest: float) -> None:
        """`largest` is the most pixels of radius that the run's heaviest point may have."""
        self.data, n = trace.data, len(trace.data)
        self.area = min(largest**2 / heaviest_weight(trace), usual_radius(n) ** 2 * n)

    @abstractmethod
    def stages(self, now: RoundValues, rows: Ints) -> Stages: ...

    def panels(self, now: RoundValues, rows: Ints) -> MainPanels:
        stages, n = self.stages(now, rows), len(self.data)
        D, D_next, nobody = now.D.floats, now.D_next.floats, np.zeros(n, bool)
        this = _("this stump") if now.r.cut else _("this classifier")
        legend = class_legend(self.data) + [
            Key("points", MISTAKE, _("mistake")),
            Key("line", STUMP, this),
            Key("line", VOTE, _("vote so far")),
        ]

        def panel(title: str, stage: Stage, weight: Floats, ringed: Mask) -> Panel:
            radius = np.sqrt(self.area * weight[rows])
            marks = stage.behind + point_marks(self.data, stage.seats, radius, ringed[rows])
            note = sentences(_sample_note(len(rows), n), stage.note)
            return Panel("data", title, marks, stage.across, stage.up, legend, note)

        plain, shaded = _("Area is weight"), _("Shading: {this}", this=this)
        ringed, voted = (_("Shading and rings: {this}", this=t) for t in (this, _("the vote")))
        if not stages.shows_classifier:
            shaded, ringed = plain, _("Rings: this classifier's mistakes")
        start = _("Area is weight. Shading: the vote") if now.m > 1 else plain
        chosen = panel(shaded, stages.classifier, D, nobody)
        after = panel(voted, stages.after, D_next, now.missed)
        return MainPanels(
            hidden=panel(_("Weights hidden"), stages.before, np.full(n, 1 / n), nobody),
            start=panel(start, stages.before, D, nobody),
            chosen=chosen,
            unjudged=chosen,
            judged=panel(ringed, stages.classifier, D, now.wrong),
            scaled=panel(ringed, stages.classifier, now.scaled.floats, now.wrong),
            normalised=panel(ringed, stages.classifier, D_next, now.wrong),
            unvoted=panel(shaded, stages.classifier, D_next, nobody),
            voted=after,
            margins=after
            if stages.margins is stages.after
            else panel(voted, stages.margins, D_next, now.missed),
        )


def heaviest_weight(trace: Trace) -> float:
    return float(max([trace.start.D.max(), *(r.D_next.max() for r in trace)]))


def _sample_note(drawn: int, total: int) -> str:
    if drawn == total:
        return ""
    return _(
        "Drawn: the {half} heaviest and {half} others of {total:,} points. "
        "Numbers count them all.",
        half=drawn // 2,
        total=total,
    )


def vote_axis(trace: Trace, pad: tuple[float, float]) -> Axis:
    votes = (f[np.isfinite(f)] for f in trace.votes_by_round())
    top = float(max((np.abs(f).max(initial=0) for f in votes), default=0)) or 1
    return Axis(-top, top, _("vote f(x)"), pad)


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
