"""The words that a scene is written in, and that both painters understand.

A panel is a dict with a title, two axes, a legend and a list of marks. Positions run
from 0 to 1 across the panel. Sizes and nudges (dx, dy) are pixels on a usual panel.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..inputs import Floats
from ..thresholds import date_text

Mark = dict[str, Any]
Panel = dict[str, Any]

# Blue and orange stay apart for colour-blind readers, on light and dark pages alike.
BLUE, ORANGE, PURPLE, GREEN, GREY = "#2b83d6", "#e8890c", "#a666d4", "#159c7b", "#8a9099"
INK = "currentColor"  # the page's text colour
CLASSES = ((1, "plus"), (-1, "minus"))

# fill is an opacity, and width is the outline's.
STYLES: dict[str, dict[str, Any]] = {
    "plus": {"color": BLUE, "fill": 0.55, "width": 1.2},
    "minus": {"color": ORANGE, "fill": 0.55, "width": 1.2, "square": True},
    "plus bar": {"color": BLUE, "fill": 0.9},
    "minus bar": {"color": ORANGE, "fill": 0.9},
    "plus faint": {"color": BLUE, "fill": 0.38},
    "minus faint": {"color": ORANGE, "fill": 0.38},
    "plus region": {"color": BLUE, "fill": 0.16},
    "minus region": {"color": ORANGE, "fill": 0.16},
    "tie region": {"color": GREY, "fill": 0.2},
    "mistake": {"color": INK, "width": 1.6},
    "thin ring": {"color": INK, "width": 0.8},
    "flipped": {"color": INK, "fill": 1},
    "stump": {"color": INK, "width": 2, "dash": [7, 4]},
    "vote": {"color": PURPLE, "width": 2.2},
    "before": {"color": GREY, "fill": 0.7},
    "half": {"color": GREY, "width": 1.3, "dash": [3, 2]},
    "guide": {"color": GREY, "width": 1},
    "wrong share": {"color": PURPLE, "fill": 0.5},
    "right share": {"color": GREY, "fill": 0.3},
    "first": {"color": PURPLE, "width": 2, "fill": 1},
    "second": {"color": GREEN, "width": 2, "fill": 1, "dash": [6, 3], "square": True},
    "third": {"color": GREY, "width": 2, "fill": 1, "dash": [2, 3]},
    "winner": {"color": INK, "fill": 1},
    "label": {"color": INK, "font": 12},
    "small": {"color": INK, "font": 11},
    "strong": {"color": INK, "font": 13, "bold": True},
}


def mark(kind: str, style: str, x: Any, y: Any, **more: Any) -> Mark:
    """Kinds: points (size), boxes (x2, y2), line (NaN lifts the pen), text and fraction.

    `rows` ties a mark to data rows. With `glide`, it moves smoothly from step to step.
    """
    sizes: dict[str, Any] = {
        k: more.pop(k) for k in ("x2", "y2", "size", "dx", "dy") if k in more
    }
    numbers = {"x": x, "y": y, **sizes}
    arrays = np.broadcast_arrays(*(np.array(v, float, ndmin=1) for v in numbers.values()))
    return dict(zip(numbers, arrays, strict=True), kind=kind, style=style, **more)


def label(text: str, x: float, y: float, style: str = "label", **more: Any) -> Mark:
    return mark("text", style, x, y, text=[text], **more)


def segments(style: str, x: Any, y: Any, x2: Any, y2: Any) -> Mark:
    x, y, x2, y2, lift = np.broadcast_arrays(x, y, x2, y2, np.nan)
    xs, ys = np.column_stack([x, x2, lift]), np.column_stack([y, y2, lift])
    return mark("line", style, xs.ravel(), ys.ravel())


def staircase(style: str, edges: Floats, heights: Floats) -> Mark:
    return mark("line", style, np.repeat(edges, 2)[1:-1], np.repeat(heights, 2))


def shorten(text: str, most: int) -> str:
    """Cut a user's name to fit. A Chinese character takes the room of two letters."""
    widths = np.cumsum([1 + (letter >= "\u2e80") for letter in text] or [0])
    return text if widths[-1] <= most else text[: np.searchsorted(widths, most)] + "…"


@dataclass(frozen=True)
class Axis:
    """Places values from `low` to `high` on a panel, with `pad` free at the two ends."""

    low: float
    high: float
    title: str = ""
    pad: tuple[float, float] = (0, 0)
    kind: str = "number"  # or "whole", "percent", "date", "yes/no"

    def place(self, values: Any) -> Floats:
        half = 0.5 if math.isinf(self.high - self.low) else 1  # a span of ±1e308
        low, span = self.low * half, self.high * half - self.low * half
        with np.errstate(over="ignore"):
            offset = np.asarray(values, float) * half - low
            share = offset / span if span else 0.5 + np.sign(offset)
            return np.clip(self.pad[0] + share * (1 - sum(self.pad)), 0, 1)

    def value_at(self, place: Any) -> Any:
        return self.low + (place - self.pad[0]) / (1 - sum(self.pad)) * (self.high - self.low)

    def ticks(self, most: int = 7) -> dict[str, Any]:
        values, span = np.unique([self.low, self.high]), self.high - self.low
        if self.kind != "yes/no" and 1e-11 * abs(self.high) + 1e-200 < span < 1e200:
            whole = self.kind in ("whole", "date")
            nice = MaxNLocator(most - 1, steps=[1, 2, 5, 10], integer=whole)
            values = np.asarray(nice.tick_values(self.low, self.high))
            values = values[abs(values - self.low - span / 2) <= span * 0.5001]
        labels = self._labels(values)
        if sum(map(len, labels)) > 6 * most and len(values) > 2:
            values, labels = values[[0, -1]], [labels[0], labels[-1]]
        return {"at": self.place(values), "labels": labels, "title": shorten(self.title, 36)}

    def _labels(self, values: Floats) -> list[str]:
        if self.kind == "yes/no":
            return ["yes" if v else "no" for v in values]
        if self.kind == "date":
            return [date_text(v) for v in values]
        if self.kind == "percent":
            return [f"{100 * v:.4g}%" for v in values]
        labels = [f"{v + 0:.12g}" for v in values]
        if len(set(labels)) < len(labels):
            labels = [repr(float(v)) for v in values]
        return ["−" + text[1:] if text[0] == "-" else text for text in labels]


NO_TICKS: dict[str, Any] = {"at": np.array([]), "labels": [], "title": ""}


def panel(
    name: str,
    title: str,
    marks: Sequence[Mark],
    x: dict[str, Any] = NO_TICKS,
    y: dict[str, Any] = NO_TICKS,
    legend: Sequence[tuple[str, str, str]] = (),  # kind, style, words
    note: str = "",
) -> Panel:
    drawn = [m for m in marks if len(m["x"])]
    return dict(name=name, title=title, marks=drawn, x=x, y=y, legend=legend, note=note)  # noqa: C408
