"""Panels about the weights: a bar for each point, the mistakes' share, the heaviest."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from ..dataset import Dataset
from ..engine import Floats, Ints, Mask
from ..engine.round_values import RoundValues, Weights
from ..trace import Trace
from ..words.formats import Number, decimal, is_short, named_points, named_rows, number, shorten
from ..words.language import _
from ..words.story import FEW
from .axes import Axis, Ticks
from .marks import Mark, Panel, boxes, fractions, labels, segments
from .stage import heaviest_weight
from .styles import (
    BEFORE,
    CLASSES,
    HALF,
    MISTAKE,
    RIGHT_SHARE,
    SMALL,
    STRONG,
    WRONG_SHARE,
    Style,
)


class Bars:
    """A bar for each point, on one scale for the whole run."""

    def __init__(self, trace: Trace) -> None:
        self.data, self.few = trace.data, len(trace.data) <= FEW
        room = 0.24 if len(self.data) <= 12 else 0.04  # for a number over each bar
        self.up = Axis(0, heaviest_weight(trace), "", (0, room))
        self.ticks = self.up.ticks(4)

    def panel(
        self,
        title: str,
        rows: Ints,
        D: Weights,
        wrong: Mask | None = None,
        before: Weights | None = None,
    ) -> Panel:
        n, marks = len(rows), list[Mark]()
        x, half = (np.arange(n) + 0.5) / n, (0.32 if self.few else 0.5) / n
        height, sides = self.up.place(D.floats[rows]), self.data.y[rows]
        strong = np.ones(n, bool) if wrong is None else wrong[rows]

        def bars(style: Style, on: Mask) -> Mark:
            corners = (x[on] - half, 0), (x[on] + half, height[on])
            return boxes(style, *corners, rows=rows[on], glide=True)

        if before and self.few:
            marks.append(
                boxes(BEFORE, (x - 0.46 / n, 0), (x - half, self.up.place(before.floats)))
            )
            title = _("{title} (grey: before)", title=title)
        for side, styles in CLASSES.items():
            marks.append(bars(styles.bar, strong & (sides == side)))
            marks.append(bars(styles.faint, ~strong & (sides == side)))
        if wrong is not None and self.few:
            marks.append(bars(MISTAKE, strong))
        if n <= 12:
            marks.append(weight_labels(D.at(rows), x, height))
        return Panel("bars", title, marks, self._across(rows, x, wrong is not None), self.ticks)

    def _across(self, rows: Ints, x: Floats, marked: bool) -> Ticks:
        if not self.few:
            bold = _("a bar for each point; mistakes are bold")
            return Ticks(x[:0], (), bold if marked else _("a bar for each point"))
        every = 1 if len(rows) <= 12 else 2
        names = self.data.point_names(rows[::every])
        room = 60 if self.data.has_labels else max(2, 44 // len(names))
        return Ticks(x[::every], [shorten(name, room) for name in names])


def weight_labels(
    weights: Sequence[Number], x: Floats, y: ArrayLike, above: bool = True
) -> Mark:
    """Fractions, if they fit side by side."""
    digits = 4 if len(x) <= 6 else 3
    short = [w for w in weights if is_short(w) and w.denominator < 10**digits]
    if len(short) == len(weights):
        return fractions(short, x, y, dy=16 if above else 0)
    text = [f"{float(w):.{digits - 1}f}".lstrip("0") for w in weights]
    return labels(text, x, y, SMALL, dy=9 if above else 0, glide=True)


def shares(now: RoundValues) -> tuple[Panel, Panel, Panel]:
    """All the weight end to end: as the round begins, once scaled, and once normalised."""
    title, half = _("All the weight, end to end"), Fraction(1, 2)
    begun = _end_to_end(title, now.e, 1 - now.e)
    if now.perfect:
        return begun, begun, begun
    total = _("The total is now Z ≈ {Z}", Z=decimal(now.r.Z))
    return begun, _end_to_end(total, now.r.Z / 2, now.r.Z / 2), _end_to_end(title, half, half)


def _end_to_end(title: str, wrong: Number, right: Number) -> Panel:
    corner, end = (float(wrong), 0.56), (float(wrong + right), 0.08)
    marks: list[Mark] = [
        boxes(WRONG_SHARE, (0, 0.08), corner, glide=True),
        boxes(RIGHT_SHARE, corner, end, glide=True),
        boxes(MISTAKE, (0, 0.08), corner, glide=True),
        segments(HALF, 0.5, 0, 0.5, 0.64),
        labels([_("mistakes {weight}", weight=number(wrong))], 0, 0.8, STRONG, anchor="start"),
        labels([_("the rest {weight}", weight=number(right))], 1, 0.8, anchor="end"),
    ]
    return Panel("shares", title, marks, Ticks(np.array([0, 0.5, 1]), ["0", "½", "1"]))


def ranking(
    name: str, title: str, words: list[str], values: Floats, styles: list[Style], places: int
) -> Panel:
    """Named bars, the longest first."""
    y, half = 1 - (np.arange(len(words)) + 0.5) / places, 0.44 / places
    marks: list[Mark] = [
        boxes(style, (0, at - half), (value / (values[0] or 1), at + half))
        for value, style, at in zip(values, styles, y, strict=True)
    ]
    return Panel(name, title, [*marks, labels(words, 0.015, y, anchor="start")])


def heaviest(data: Dataset, weight: Floats, places: int) -> Panel:
    rows = np.argsort(-weight, kind="stable")[:places]
    words = [f"{_described(data, i)}: {decimal(weight[i])}" for i in rows]
    title = _("The heaviest rows") if data.from_file else _("The heaviest points")
    styles = [CLASSES[data.y[i]].faint for i in rows]
    return ranking("heaviest", title, words, weight[rows], styles, places)


def _described(data: Dataset, i: int) -> str:
    names = [shorten(name, 24) for name in data.point_names(slice(i, i + 1))]
    point = named_rows(names) if data.from_file else named_points(names)
    label = shorten(data.class_name(data.y[i]), 14)
    if data.flipped[i]:
        return _("{point}, {label}, flipped", point=point, label=label)
    return _("{point}, {label}", point=point, label=label) if data.has_labels else point
