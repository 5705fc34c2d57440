"""The whole run's weights at once: a band for each point, across the rounds."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from ..core.trace import Round, Trace
from ..numerics import Floats, Ints
from ..story.round_values import Weights
from ..story.steps import FEW
from ..words.formats import told_apart
from ..words.language import _, sentences
from .axes import Axis, Ticks
from .marks import Bands, LegendEntry, Line, Mark, Panel, segments
from .styles import CLASSES, FLIPPED_BAND, NEWEST, SEAM, Style
from .summaries import weights_summary

MOST_BANDS = 200  # lighter points than these share a band
MOST_MOMENTS = 60  # along the axis of rounds
SHARED_BAND = -1  # in place of a row's number


class History:
    """The bands are the same in every round. Only the line that marks the round moves."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.data = trace.data
        self.across = Axis(0, len(trace), _("weights after round"), (0, 0.02), "whole")

        # Weights leap from round to round, so a long run is averaged and not sampled.
        self.stride = math.ceil(len(trace) / MOST_MOMENTS) or 1
        starts = range(0, len(trace), self.stride)
        groups = [trace.rounds[start : start + self.stride] for start in starts]
        self.x = self.across.place([0, *(group[-1].number for group in groups)])
        # weights[i, k] is point i's weight at moment k.
        self.weights = np.array([trace.start.D, *map(_mean_weights, groups)]).T

        self.x_ticks = self.across.ticks()
        self.marks, self.y_ticks = self._few() if len(self.data) <= FEW else self._many()

    def constants(self) -> list[object]:
        return [self.marks, self.x_ticks, self.y_ticks]

    def upto(self, m: int) -> Panel:
        x = self.across.place(m)
        marks = [*self.marks, segments(NEWEST, x, 0, x, 1)]
        D = self.trace.round(m).D_next
        flipped = D[self.data.flipped].sum()
        legend = [
            LegendEntry("line", NEWEST, _("this round")),
            LegendEntry("boxes", FLIPPED_BAND, _("flipped, now {share:.0%}", share=flipped)),
        ]
        notes = []
        if self.stride > 1:
            notes.append(_("Averaged over {n:,} rounds at a time.", n=self.stride))
        if len(self.data) > MOST_BANDS:
            notes.append(_("Lighter points than the heaviest {n} share a band.", n=MOST_BANDS))
        title = _("Each point's share of the weight")
        note = sentences(*notes)
        summary = self._summary(m, D)
        return Panel("history", title, marks, self.x_ticks, self.y_ticks, legend, note, summary)

    def _summary(self, m: int, D: Floats) -> str:
        moment = _("A line marks the weights after round {m:,}.", m=m)
        said = sentences(moment, weights_summary(self.data, Weights(D)))
        if not self.data.flipped.any():
            return said
        flipped = _(
            "The flipped points began with {first:.0%} of the weight, and now hold {now:.0%}.",
            first=self.trace.start.D[self.data.flipped].sum(),
            now=D[self.data.flipped].sum(),
        )
        return sentences(said, flipped)

    def _few(self) -> tuple[list[Mark], Ticks]:
        """Give each point a named band. Point 1 is on top, and flipped points at the foot."""
        data = self.data
        order = np.lexsort((-np.arange(len(data)), ~data.flipped))  # from the foot up
        floors = self.weights[order].cumsum(axis=0) - self.weights[order]
        marks: list[Mark] = []
        for i, floor in zip(order, floors, strict=True):
            style = FLIPPED_BAND if data.flipped[i] else CLASSES[data.y[i]].band
            marks.append(self._stacked(style, floor, self.weights[[i]], np.array([i])))

        # One line draws all the seams between bands, with a gap after each.
        seams = np.pad(floors[1:], ((0, 0), (0, 1)), constant_values=np.nan)
        x = np.tile(np.append(self.x, np.nan), len(seams))
        marks.append(Line(SEAM, x, seams.ravel()))

        middles = floors[:, 0] + self.weights[order, 0] / 2
        names = told_apart(data.point_names(order), 10)
        return marks, Ticks(middles, names, _("point"))

    def _many(self) -> tuple[list[Mark], Ticks]:
        """Stack the flipped points together at the foot, and then each class."""
        data = self.data
        heaviest = np.argsort(-self.weights.sum(axis=1), kind="stable")[:MOST_BANDS]
        has_own_band = np.zeros(len(data), bool)
        has_own_band[heaviest] = True
        groups = {
            FLIPPED_BAND: data.flipped,
            CLASSES[-1].band: ~data.flipped & (data.y == -1),
            CLASSES[1].band: ~data.flipped & (data.y == 1),
        }
        marks: list[Mark] = []
        floor = np.zeros(len(self.x))
        for style, members in groups.items():
            if not members.any():
                continue
            rows = np.flatnonzero(members & has_own_band)
            shared = self.weights[members & ~has_own_band].sum(axis=0)
            weights = np.vstack([self.weights[rows], shared])
            marks.append(self._stacked(style, floor, weights, np.append(rows, SHARED_BAND)))
            floor = floor + weights.sum(axis=0)
        return marks, Axis(0, 1, kind="percent").ticks(6)

    def _stacked(self, style: Style, floor: Floats, weights: Floats, rows: Ints) -> Bands:
        edges = np.vstack([floor, floor + weights.cumsum(axis=0)])
        return Bands(style, self.x, edges.clip(0, 1).ravel(), rows=rows)


def _mean_weights(rounds: Sequence[Round]) -> Floats:
    return reduce(np.add, (r.D_next for r in rounds)) / len(rounds)
