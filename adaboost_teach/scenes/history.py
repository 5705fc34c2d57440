"""The whole run's weights at once: a band for each point, across the rounds."""

import math

import numpy as np

from ..core.trace import Trace
from ..numerics import Floats, Ints
from ..story.steps import FEW
from ..words.formats import told_apart
from ..words.language import _, sentences
from .axes import Axis, Ticks
from .marks import Bands, LegendEntry, Line, Mark, Panel, segments
from .styles import CLASSES, FLIPPED_BAND, NEWEST, SEAM, Style

MOST_BANDS, MOST_COLUMNS = 200, 60


class History:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.data = trace, trace.data
        self.across = Axis(0, len(trace), _("weights after round"), (0, 0.02), "whole")
        weights = [trace.start.D, *(r.D_next for r in trace)]
        # Weights leap from round to round, so a long run is averaged and not sampled.
        self.stride = math.ceil(len(trace) / MOST_COLUMNS) or 1
        groups = [
            range(1),
            *(
                range(m, min(m + self.stride, len(weights)))
                for m in range(1, len(weights), self.stride)
            ),
        ]
        self.x = self.across.place([group[-1] for group in groups])
        self.weights = np.array(
            [sum(weights[m] for m in group) / len(group) for group in groups]
        ).T
        self.marks, side = self._few() if len(self.data) <= FEW else self._many()
        self.ticks = self.across.ticks(), side

    def _stacked(self, style: Style, floor: Floats, weights: Floats, rows: Ints) -> Bands:
        edges = np.vstack([floor, floor + weights.cumsum(axis=0)])
        return Bands(style, self.x, edges.clip(0, 1).ravel(), rows=rows)

    def _few(self) -> tuple[list[Mark], Ticks]:
        """Point 1 on top, each named where its band begins."""
        data, marks = self.data, list[Mark]()
        order = np.lexsort((-np.arange(len(data)), ~data.flipped))
        floors = self.weights[order].cumsum(axis=0) - self.weights[order]
        for i, floor in zip(order, floors, strict=True):
            style = FLIPPED_BAND if data.flipped[i] else CLASSES[data.y[i]].band
            marks.append(self._stacked(style, floor, self.weights[[i]], np.array([i])))
        x, y = (
            np.append(self.x, np.nan),
            np.pad(floors[1:], ((0, 0), (0, 1)), constant_values=np.nan),
        )
        marks.append(Line(SEAM, np.tile(x, len(y)), y.ravel()))
        names = told_apart(data.point_names(order), 10)
        return marks, Ticks(floors[:, 0] + self.weights[order, 0] / 2, names, _("point"))

    def _many(self) -> tuple[list[Mark], Ticks]:
        """Flipped points together at the foot, and then each class."""
        data, marks, floor = self.data, list[Mark](), np.zeros(len(self.x))
        own = np.zeros(len(data), bool)
        own[np.argsort(-self.weights.sum(axis=1), kind="stable")[:MOST_BANDS]] = True
        groups = [(FLIPPED_BAND, data.flipped)]
        groups += [(CLASSES[side].band, ~data.flipped & (data.y == side)) for side in (-1, 1)]
        for style, members in groups:
            if members.any():
                rows, rest = (
                    np.flatnonzero(members & own),
                    self.weights[members & ~own].sum(axis=0),
                )
                weights = np.vstack([self.weights[rows], rest])
                marks.append(self._stacked(style, floor, weights, np.append(rows, -1)))
                floor = floor + weights.sum(axis=0)
        return marks, Axis(0, 1, kind="percent").ticks(6)

    def constants(self) -> list[object]:
        return [self.marks, self.ticks]

    def upto(self, m: int) -> Panel:
        x, flipped = self.across.place(m), self.trace.round(m).D_next[self.data.flipped].sum()
        legend = [
            LegendEntry("line", NEWEST, _("this round")),
            LegendEntry("boxes", FLIPPED_BAND, _("flipped, now {share:.0%}", share=flipped)),
        ]
        averaged = _("Averaged over {n:,} rounds at a time.", n=self.stride)
        joined = _("Lighter points than the heaviest {n} share a band.", n=MOST_BANDS)
        note = sentences(
            averaged if self.stride > 1 else "", joined if len(self.data) > MOST_BANDS else ""
        )
        marks = [*self.marks, segments(NEWEST, x, 0, x, 1)]
        return Panel(
            "history", _("Each point's share of the weight"), marks, *self.ticks, legend, note
        )
