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
from .axes import Axis, Ticks, columns_axis, no_ticks, rows_axis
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
from .summaries import MOST_SPOKEN, ranking_summary, weights_summary

MOST_NUMBERED = 12  # more points than this have no room for their weights in figures


class Bars:
    """A bar for each of a few points, on one scale for the whole run. Of many, the heaviest."""

    def __init__(self, trace: Trace, tagged: bool) -> None:
        """If `tagged`, point 1 is called #1, as it is in the main picture."""
        self.data = trace.data
        n = len(trace.data)
        self.has_numbers = n <= MOST_NUMBERED
        headroom = 0.24 if self.has_numbers else 0.04
        self.up = Axis(0, peak_weights(trace).max(), "", (0, headroom))
        self.x = (np.arange(n) + 0.5) / n

        named = slice(0, FEW, 1 if self.has_numbers else 2)
        if self.data.has_labels:
            names = self.data.point_names(named)
        else:  # A pool's points may have long names.
            names = told_apart(self.data.point_names(), max(3, 42 // n))[named]
        if tagged:
            names = [f"#{name}" for name in names]
        self.x_ticks = Ticks(self.x[named], names, axis=columns_axis(n))
        self.y_ticks = self.up.ticks(4)

    def constants(self) -> list[object]:
        return [self.x_ticks, self.y_ticks]

    def panel(
        self,
        title: str,
        D: Weights,
        wrong: Mask | None = None,
        before: Weights | None = None,
        numbered: bool = True,
    ) -> Panel:
        """Draw the weights D. The `wrong` stand out, and `before` adds thin grey bars."""
        n = len(self.data)
        if n > FEW:
            return heaviest_panel(self.data, D.floats, 9 if wrong is None else 6, wrong)
        left = self.x - 0.32 / n
        right = self.x + 0.32 / n
        top = self.up.place(D.floats)
        strong = np.ones(n, bool) if wrong is None else wrong

        def bars(style: Style, which: Mask) -> Mark:
            rows = np.flatnonzero(which)
            return boxes(
                style, (left[rows], 0), (right[rows], top[rows]), rows=rows, glide=True
            )

        marks: list[Mark] = []
        if before:
            old_top = self.up.place(before.floats)
            marks.append(boxes(BEFORE, (self.x - 0.46 / n, 0), (left, old_top)))
        for side, styles in CLASSES.items():
            members = self.data.y == side
            marks.append(bars(styles.bar, members & strong))
            marks.append(bars(styles.faint, members & ~strong))
        if wrong is not None:
            marks.append(bars(MISTAKE, wrong))
        if numbered and self.has_numbers:
            marks += weight_labels(D.at(range(n)), self.x, top, strong)
        legend = [
            LegendEntry("boxes", MISTAKE, _("mistake")),
            LegendEntry("boxes", BEFORE, _("before")),
        ]
        summary = weights_summary(self.data, D)
        return Panel("bars", title, marks, self.x_ticks, self.y_ticks, legend, summary=summary)


def weight_labels(
    weights: Sequence[Number],
    x: Floats,
    y: ArrayLike,
    part: Mask | None = None,
    above: bool = True,
) -> list[Mark]:
    """Write the weights as fractions if those fit, or else as decimals.

    The decimals must add up as they are written, all of them and those in `part` too.
    If no decimals that fit do so, nothing is written.
    """
    roomy = len(x) <= 6
    too_long = 10_000 if roomy else 1_000
    short = [weight for weight in weights if is_short(weight) and weight.denominator < too_long]
    if len(short) == len(weights):
        return [fractions(short, x, y, dy=16 if above else 0)]
    in_part = weights if part is None else list(compress(weights, part))
    places_that_fit = (3, 4, 5) if roomy else (3,)
    for places in places_that_fit:
        if adds_up(weights, places) and adds_up(in_part, places):
            text = [f"{float(weight):.{places}f}".lstrip("0") for weight in weights]
            return [labels(text, x, y, SMALL, dy=9 if above else 0, glide=True)]
    return []


def share_panels(now: RoundValues) -> tuple[Panel, Panel, Panel]:
    """Lay all the weight end to end: as the round begins, once scaled, and once normalised."""
    title = _("All the weight, end to end")
    first = _end_to_end(title, now.e, 1 - now.e)
    if now.perfect:  # No weight moves.
        return first, first, first
    Z = now.r.Z
    scaled_title = _("The total is now Z ≈ {Z}", Z=decimal(Z))
    scaled = _end_to_end(scaled_title, Z / 2, Z / 2, numbered=False)
    normalised = _end_to_end(title, Fraction(1, 2), Fraction(1, 2))
    return first, scaled, normalised


def _end_to_end(title: str, wrong: Number, right: Number, numbered: bool = True) -> Panel:
    """Draw one long bar, with the mistakes' weight and then that of the rest."""
    mistakes = _("mistakes")
    rest = _("the rest")
    summary = _("One bar has the weight of the mistakes, and then that of the rest.")
    if numbered:
        shares = {"wrong": number(wrong), "right": number(right)}
        summary = _("The mistakes hold {wrong}, and the rest hold {right}.", **shares)
        mistakes += f" {number(wrong)}"
        rest += f" {number(right)}"
    start = (0, 0.08)
    joint = (float(wrong), 0.56)
    end = (float(wrong + right), 0.08)
    marks: list[Mark] = [
        boxes(WRONG_SHARE, start, joint, glide=True),
        boxes(RIGHT_SHARE, joint, end, glide=True),
        boxes(MISTAKE, start, joint, glide=True),
        segments(HALF, 0.5, 0, 0.5, 0.64),
        labels([mistakes], 0, 0.8, STRONG, anchor="start"),
        labels([rest], 1, 0.8, anchor="end"),
    ]
    ticks = Ticks(np.array([0, 0.5, 1]), ["0", "½", "1"])
    return Panel("shares", title, marks, ticks, summary=summary)


def ranking(words: list[str], values: Floats, styles: list[Style], most: int) -> list[Mark]:
    """Draw a level bar for each value, the longest first, with room for `most` of them.

    It returns a mark for each bar, and then one with all their words.
    """
    middles = 1 - (np.arange(len(words)) + 0.5) / most
    half = 0.44 / most
    marks: list[Mark] = []
    for value, style, y in zip(values, styles, middles, strict=True):
        length = value / (values[0] or 1)
        marks.append(boxes(style, (0, y - half), (length, y + half)))
    return [*marks, labels(words, 0.015, middles, anchor="start")]


def ranking_ticks(values: Floats, most: int) -> tuple[Ticks, Ticks]:
    """A ranking has no ticks, but it has units: the value across, and the rank down."""
    return no_ticks(Axis(0, values.max(initial=0) or 1)), no_ticks(rows_axis(most))


def heaviest_panel(
    data: Dataset, weight: Floats, most: int, wrong: Mask | None = None
) -> Panel:
    """Rank the `most` heaviest points, and outline any of them that are `wrong`."""
    rows = np.argsort(-weight, kind="stable")[:most]
    words = [f"{_described(data, i)}: {decimal(weight[i])}" for i in rows]
    styles = [CLASSES[data.y[i]].faint for i in rows]
    *bars, names = ranking(words, weight[rows], styles, most)
    bars = [replace(bar, rows=rows[k : k + 1]) for k, bar in enumerate(bars)]
    if wrong is not None:
        bars += [replace(bar, style=MISTAKE) for bar in compress(bars, wrong[rows])]
    title = _("The heaviest rows") if data.from_file else _("The heaviest points")
    legend = [LegendEntry("boxes", MISTAKE, _("mistake"))]
    x_ticks, y_ticks = ranking_ticks(weight[rows], most)
    summary = ranking_summary(words[:MOST_SPOKEN])
    return Panel("heaviest", title, [*bars, names], x_ticks, y_ticks, legend, summary=summary)


def _described(data: Dataset, i: int) -> str:
    """Name point i and its class, as in "point 3, +1, flipped"."""
    names = [shorten(name, 24) for name in data.point_names(slice(i, i + 1))]
    point = named_rows(names) if data.from_file else named_points(names)
    label = shorten(data.class_name(data.y[i]), 14)
    if data.flipped[i]:
        return _("{point}, {label}, flipped", point=point, label=label)
    return _("{point}, {label}", point=point, label=label) if data.has_labels else point
