"""The main panel: the weighted points, this round's stump, and the vote so far."""

import math
from functools import cache

import numpy as np

from ..explain import FEW
from ..inputs import Floats, Ints, Mask
from ..stumps import Stump
from ..text import signed
from ..trace import Trace, vote_share
from .marks import CLASSES, Axis, Mark, Panel, label, mark, panel, segments, staircase
from .points import class_legend, feature_axis, point_marks, usual_radius
from .recent import recent
from .regions import Regions, Votes, boundary, shading

ROUGH = "Regions are sampled on a grid."
SHARE = Axis(-1, 1, "vote f(x) / Σ|α|", (0.1, 0.17))
WHOLE = np.array([0.0, 1.0])


class DataView:
    """Holds the scales, which are fixed for a whole run so that growth can be seen."""

    def __init__(self, trace: Trace, axes: list[Axis] | None = None) -> None:
        self.trace, self.data = trace, trace.data
        n, self.d = self.data.X.shape
        self.votes = Votes(trace, self.data.X)
        self.heaviest = max([1 / n, *(r.D_next.max() for r in trace)])
        # The radius of the run's heaviest point. Numbered neighbours need room.
        largest = 13 if self.d == 1 else 15 if n <= FEW else 18
        self.area = min(largest**2 / self.heaviest, usual_radius(n) ** 2 * n)
        self.ticks = cache(Axis.ticks)
        self.axes = axes or [feature_axis(self.data, 0), self._upward_axis()]
        if self.d <= 2:
            self.regions = Regions(trace, self.axes[: self.d])

    def _upward_axis(self) -> Axis:
        if self.d == 2:
            return feature_axis(self.data, 1)
        # With more features no picture of a boundary would be true, so draw the vote.
        votes = (f[np.isfinite(f)] for f in self.trace.votes_by_round())
        top = float(max((np.abs(f).max(initial=0) for f in votes), default=0)) or 1
        return Axis(-top, top, "vote f(x)", (0.06, 0.12) if self.d == 1 else SHARE.pad)

    def _heights(self, f: Floats) -> Floats:
        up = self.axes[1]
        return up.place(f.clip(up.low, up.high))  # an infinite vote stands at the end

    def panel(
        self, title: str, m: int, rows: Ints, weight: Floats, wrong: Mask, about: str
    ) -> Panel:
        """Round m, shaded by the vote "before" it, its "classifier", or the vote "after".

        "share" is "after" with the vote divided by Σ|α|, as margins are.
        """
        voted = m if about in ("after", "share") else m - 1
        up = SHARE if about == "share" else self.axes[1]
        shades, lines, note = self.vote(voted)
        if about == "classifier":
            shades, own, note = self.classifier(m)
            lines = lines + own
        across, x, y = self._places(m, rows, voted, up)
        radius = np.sqrt(self.area * weight[rows])
        sideways = 0 if self.d <= 2 else 70 if across.kind == "yes/no" else 10
        stump = self.trace.round(m).stump
        cut = float(across.place(stump.threshold)) if isinstance(stump, Stump) else 0
        walls = cut, float(up.place(0))
        points = point_marks(self.data, rows, x, y, radius, wrong[rows], sideways, walls)
        marks = shades + lines + points
        if len(rows) < len(weight):
            half = len(rows) // 2
            some = f"the {half} heaviest and {half} others of {len(weight):,} points"
            note = f"Drawn: {some}. Numbers count them all. {note}"
        kind = "stump" if isinstance(stump, Stump) else "classifier"
        legend = class_legend(self.data) + [
            ("points", "mistake", "mistake"),
            ("line", "stump", f"this {kind}"),
            ("line", "vote", "vote so far"),
        ]
        ticks = self.ticks(across), self.ticks(up)
        return panel("data", title, marks, *ticks, legend, note)

    def _places(self, m: int, rows: Ints, voted: int, up: Axis) -> tuple[Axis, Floats, Floats]:
        X, across = self.data.X[rows], self.axes[0]
        if self.d <= 2:
            heights = X[:, 1] if self.d == 2 else np.zeros(len(rows))
            return across, across.place(X[:, 0]), up.place(heights)
        f = self.votes.after(voted)[rows]
        y = up.place(vote_share(f, self.votes.say[voted])) if up is SHARE else self._heights(f)
        if isinstance(self.trace.round(m).stump, Stump):
            # A constant stump has no feature of its own, so the one before it stays.
            stumps = (r.stump for r in self.trace.rounds[m - 1 :: -1])
            cuts = (s for s in stumps if isinstance(s, Stump) and math.isfinite(s.threshold))
            j = next((s.feature for s in cuts), 0)
            across = feature_axis(self.data, j)
            return across, across.place(X[:, j]), y
        numbers = self.data.rows
        across = Axis(int(numbers.min()), int(numbers.max()), "row", (0.06, 0.06), "whole")
        return across, across.place(numbers[rows]), y

    @recent
    def vote(self, voted: int) -> tuple[list[Mark], list[Mark], str]:
        """The shading and the lines after `voted` rounds, and a note if they are rough."""
        zero = float(self.axes[1].place(0))
        level = [segments("vote" if self.d > 2 else "guide", 0, zero, 1, zero)] * (self.d != 2)
        if self.d > 2:
            halves = shading(WHOLE, np.array([0, zero, 1]), np.array([[-1.0, 1.0]]))
            return halves, level, "Every vote is ±∞." * math.isinf(self.votes.say[voted])
        if voted == 0:
            return [], level, "" if self.regions.all_stumps else ROUGH
        xs, ys, f, exact = self.regions.after(voted)
        lines = boundary("vote", xs, ys, f) if self.d == 2 else self._curve(xs, f[:, 0])
        return shading(xs, ys, f), level + lines, "" if exact else ROUGH

    def _curve(self, edges: Floats, f: Floats) -> list[Mark]:
        heights = self._heights(f)
        marks = [staircase("vote", edges, heights)]
        if math.isinf(f[0]):
            for i in {0, len(f) - 1}:
                at = edges[i : i + 2].mean(), heights[i] - 0.05 * np.sign(f[i])
                marks.append(label(f"f = {signed(f[i])[0]}∞", *at))
        return marks

    @recent
    def classifier(self, m: int) -> tuple[list[Mark], list[Mark], str]:
        """The same three for round m's classifier alone."""
        stump = self.trace.round(m).stump
        if isinstance(stump, Stump):
            return *self._stump(stump), ""
        if self.d > 2:
            return [], [], ""
        cells = self.regions.on_grid(stump.predict(self.regions.grid.X).astype(float))
        return shading(*cells), boundary("stump", *cells), ROUGH

    def _stump(self, stump: Stump) -> tuple[list[Mark], list[Mark]]:
        """A dashed line, with a band and a label on each side for what it says there."""
        upright = self.d != 2 or stump.feature == 0
        axis = (
            self.axes[stump.feature] if self.d <= 2 else feature_axis(self.data, stump.feature)
        )
        at, G = float(axis.place(stump.threshold)), stump.predict(self.data.X)

        def strip(style: str, to: float) -> Mark:
            x, y, x2, y2 = (at, 0, to, 1) if upright else (0, at, 1, to)
            return mark("boxes", style, x, y, x2=x2, y2=y2)

        sides = [(-1, stump.left), (1, -stump.left)]
        shades = [strip(f"{dict(CLASSES)[side]} region", way > 0) for way, side in sides]
        if at in (0, 1):
            lines = [mark("boxes", "stump", 0.004, 0.006, x2=0.996, y2=0.994)]
        else:
            bands = ((f"{dict(CLASSES)[s]} faint", at + way * 0.014) for way, s in sides)
            shades += [strip(style, min(max(to, 0), 1)) for style, to in bands]
            lines = [segments("stump", *((at, 0, at, 1) if upright else (0, at, 1, at)))]
        if (G == G[0]).all():
            words = f"always {signed(G[0])}" + " on these points" * (0 < at < 1)
            return shades, [*lines, label(words, 0.5, 0.95, "strong")]
        for way, side in sides:
            x, y, dx, dy = (at, 0.95, 22 * way, 0) if upright else (0.96, at, 0, 16 * way)
            lines.append(label(signed(side), x, y, "strong", dx=dx, dy=dy))
        return shades, lines
