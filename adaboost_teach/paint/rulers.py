"""One side of a panel as a matplotlib axis: its units, its limits and its ticks."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Side
from matplotlib.lines import Line2D
from matplotlib.ticker import Formatter, Locator, LogLocator, NullLocator

from ..numerics import Floats
from ..scenes.axes import Ticks
from ..words.formats import width
from .artists import font
from .fonts import LETTER


def rule(ax: Axes, x: Ticks, y: Ticks, name_size: float) -> None:
    """Give both sides their units. Names, which may be many, are written in `name_size`."""
    if x.axis.kind == "log":
        ax.set_xscale("log")
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    across = _rule_side(ax.xaxis, x, name_size)
    up = _rule_side(ax.yaxis, y, name_size)
    # As in any plot, the limits grow for axes that share them, and for what is added later.
    diagonal = ax.add_line(Line2D(across, up, visible=False))
    diagonal.sticky_edges.x.extend(across)
    diagonal.sticky_edges.y.extend(up)
    ax.autoscale(enable=None)  # type: ignore[arg-type]
    if up[0] > up[1]:
        ax.yaxis.set_inverted(True)


def _rule_side(side: Side, ticks: Ticks, name_size: float) -> Floats:
    """Set the ticks and the title, and return the values at the two ends."""
    places = TickPlaces(ticks, side.get_major_locator())
    side.set_major_locator(places)
    side.set_major_formatter(TickLabels(ticks))
    side.set_minor_locator(NullLocator())
    looks = font("".join(ticks.labels) + "−")
    if places.units.kind == "named":
        looks["size"] = name_size
    for tick, label in zip(side.get_major_ticks(len(ticks.labels)), ticks.labels, strict=True):
        tick.label1.set(text=label, **looks)
    side.set_label_text(ticks.title, **font(ticks.title))
    return places.ends


class TickPlaces(Locator):
    """The scene's ticks, or matplotlib's under other limits; as many of them as fit."""

    axis: Side

    def __init__(self, ticks: Ticks, usual: Locator) -> None:
        self.usual = usual
        self.units = ticks.axis.units()
        self.values = self.units.value_at(ticks.at)
        self.ends = self.units.value_at(np.array([0.0, 1.0]))
        self.is_fixed = self.units.kind in ("named", "yes/no") or not ticks.labels

    def nonsingular(self, v0: float, v1: float) -> tuple[float, float]:
        return self.usual.nonsingular(v0, v1)

    def __call__(self) -> Sequence[float]:
        moved = abs(self.axis.get_view_interval() - self.ends).max() > np.ptp(self.ends) / 5
        values = self.values
        if moved and not self.is_fixed:
            values = np.asarray(self.usual()).round(12 - int(np.log10(np.ptp(self.ends))))
            if self.units.kind in ("whole", "date", "log"):
                values = values[values % 1 == 0]
        return self._thinned(values).tolist()

    def _thinned(self, values: Floats) -> Floats:
        """Keep every tick, or every second or third, so that no labels touch."""
        if len(values) < 2:
            return values
        ax = self.axis.axes
        is_across = self.axis is ax.xaxis
        pixels = ax.transData.transform(np.column_stack([values, values]))
        points = pixels[:, 0 if is_across else 1] * 72 / ax.figure.dpi
        ems = np.ones(len(values))
        if is_across:
            labels = self.axis.get_major_formatter().format_ticks(values.tolist())
            ems = LETTER * np.array([width(label) + 0.6 for label in labels])
        halves = ems * self.axis.majorTicks[0].label1.get_fontproperties().get_size() / 2
        for stride in range(1, len(values)):
            kept = halves[::stride]
            if (abs(np.diff(points[::stride])) >= kept[:-1] + kept[1:]).all():
                return values[::stride]
        return values[:1]


class TickLabels(Formatter):
    """The scene's labels for its own ticks, and plain values for any others."""

    def __init__(self, ticks: Ticks) -> None:
        self.units = ticks.axis.units()
        values = self.units.value_at(ticks.at).tolist()
        self.labels = dict(zip(values, ticks.labels, strict=True))

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.format_ticks([x])[0]

    def format_ticks(self, values: list[float]) -> list[str]:
        if all(value in self.labels for value in values):
            return [self.labels[value] for value in values]
        return self.units.labels(np.array(values, float))
