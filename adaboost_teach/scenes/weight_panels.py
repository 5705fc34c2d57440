"""Panels about the weights: a bar for each point, the mistakes' share, the heaviest."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Floats, Mask
from ..story.arithmetic import adds_up
from ..story.round_values import RoundValues, Weights
from ..story.steps import FEW
from ..words.formats import (
    Number,
    decimal,
    is_short,
    named_points,
    named_rows,
    number,
    shorten,
    told_apart,
)
from ..words.language import _
from .axes import Axis, Ticks
from .marks import LegendEntry, Mark, Panel, boxes, fractions, labels, segments
from .stage import peak_weights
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
    """A bar for each of a few points, on one scale for the whole run. Of many, the heaviest."""

    def __init__(self, trace: Trace, tagged: bool) -> None:
        self.data, n = trace.data, len(trace.data)
        self.up = Axis(0, peak_weights(trace).max(), "", (0, 0.24 if n <= 12 else 0.04))
        self.x, every = (np.arange(n) + 0.5) / n, 1 if n <= 12 else 2
        names = self.data.point_names(slice(0, FEW, every))
        if not self.data.has_labels:
            names = told_apart(self.data.point_names(), max(3, 42 // n))[:FEW:every]
        names = [f"#{name}" for name in names] if tagged else names
        self.ticks = Ticks(self.x[:FEW:every], names), self.up.ticks(4)

    def panel(
        self,
        title: str,
        D: Weights,
        wrong: Mask | None = None,
        before: Weights | None = None,
        numbered: bool = True,
    ) -> Panel:
        if (n := len(self.data)) > FEW:
            return heaviest(self.data, D.floats, 6 if wrong is not None else 9, wrong)
        x, half, height, sides = self.x, 0.32 / n, self.up.place(D.floats), self.data.y
        strong, marks = np.ones(n, bool) if wrong is None else wrong, list[Mark]()

        def bars(style: Style, on: Mask) -> Mark:
            corners = (x[on] - half, 0), (x[on] + half, height[on])
            return boxes(style, *corners, rows=np.flatnonzero(on), glide=True)

        if before:
            marks.append(
                boxes(BEFORE, (x - 0.46 / n, 0), (x - half, self.up.place(before.floats)))
            )
        for side, styles in CLASSES.items():
            marks.append(bars(styles.bar, strong & (sides == side)))
            marks.append(bars(styles.faint, ~strong & (sides == side)))
        if wrong is not None:
            marks.append(bars(MISTAKE, strong))
        if numbered and n <= 12:
            marks += weight_labels(D.at(range(n)), x, height, strong)
        legend = [
            LegendEntry("boxes", MISTAKE, _("mistake")),
            LegendEntry("boxes", BEFORE, _("before")),
        ]
        return Panel("bars", title, marks, *self.ticks, legend)


def weight_labels(
    weights: Sequence[Number],
    x: Floats,
    y: ArrayLike,
    part: Mask | None = None,
    above: bool = True,
) -> list[Mark]:
    """Fractions if they fit; or decimals, if some that fit add up, in all and in `part`."""
    short = [
        w for w in weights if is_short(w) and w.denominator < (10**4 if len(x) <= 6 else 10**3)
    ]
    if len(short) == len(weights):
        return [fractions(short, x, y, dy=16 if above else 0)]
    groups = [weights] if part is None else [weights, list(compress(weights, part))]
    for places in (3, 4, 5) if len(x) <= 6 else (3,):
        if all(adds_up(group, places) for group in groups):
            text = [f"{float(w):.{places}f}".lstrip("0") for w in weights]
            return [labels(text, x, y, SMALL, dy=9 if above else 0, glide=True)]
    return []


def shares(now: RoundValues) -> tuple[Panel, Panel, Panel]:
    """All the weight end to end: as the round begins, once scaled, and once normalised."""
    title, half = _("All the weight, end to end"), Fraction(1, 2)
    begun = _end_to_end(title, now.e, 1 - now.e)
    if now.perfect:
        return begun, begun, begun
    total, Z = _("The total is now Z ≈ {Z}", Z=decimal(now.r.Z)), now.r.Z
    return (
        begun,
        _end_to_end(total, Z / 2, Z / 2, numbered=False),
        _end_to_end(title, half, half),
    )


def _end_to_end(title: str, wrong: Number, right: Number, numbered: bool = True) -> Panel:
    corner, end = (float(wrong), 0.56), (float(wrong + right), 0.08)
    mistakes, rest = _("mistakes"), _("the rest")
    if numbered:
        mistakes, rest = f"{mistakes} {number(wrong)}", f"{rest} {number(right)}"
    marks: list[Mark] = [
        boxes(WRONG_SHARE, (0, 0.08), corner, glide=True),
        boxes(RIGHT_SHARE, corner, end, glide=True),
        boxes(MISTAKE, (0, 0.08), corner, glide=True),
        segments(HALF, 0.5, 0, 0.5, 0.64),
        labels([mistakes], 0, 0.8, STRONG, anchor="start"),
        labels([rest], 1, 0.8, anchor="end"),
    ]
    return Panel("shares", title, marks, Ticks(np.array([0, 0.5, 1]), ["0", "½", "1"]))


def ranking(words: list[str], values: Floats, styles: list[Style], places: int) -> list[Mark]:
    """Named bars, the longest first, and then their names."""
    y, half = 1 - (np.arange(len(words)) + 0.5) / places, 0.44 / places
    marks: list[Mark] = [
        boxes(style, (0, at - half), (value / (values[0] or 1), at + half))
        for value, style, at in zip(values, styles, y, strict=True)
    ]
    return [*marks, labels(words, 0.015, y, anchor="start")]


def heaviest(data: Dataset, weight: Floats, places: int, wrong: Mask | None = None) -> Panel:
    rows = np.argsort(-weight, kind="stable")[:places]
    words = [f"{_described(data, i)}: {decimal(weight[i])}" for i in rows]
    *bars, names = ranking(
        words, weight[rows], [CLASSES[data.y[i]].faint for i in rows], places
    )
    bars = [replace(bar, rows=rows[k : k + 1]) for k, bar in enumerate(bars)]
    if wrong is not None:
        bars += [replace(bar, style=MISTAKE) for bar in compress(bars, wrong[rows])]
    title = _("The heaviest rows") if data.from_file else _("The heaviest points")
    return Panel(
        "heaviest", title, [*bars, names], legend=[LegendEntry("boxes", MISTAKE, _("mistake"))]
    )


def _described(data: Dataset, i: int) -> str:
    names = [shorten(name, 24) for name in data.point_names(slice(i, i + 1))]
    point = named_rows(names) if data.from_file else named_points(names)
    label = shorten(data.class_name(data.y[i]), 14)
    if data.flipped[i]:
        return _("{point}, {label}, flipped", point=point, label=label)
    return _("{point}, {label}", point=point, label=label) if data.has_labels else point
