"""Panels about the weights: a bar for each point, the mistakes' share, the heaviest."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..exact import Number, is_short, number
from ..explain import FEW, Story
from ..inputs import Floats, Ints, Mask
from ..text import decimal
from .marks import CLASSES, NO_TICKS, Axis, Mark, Panel, label, mark, panel, segments, shorten


def bars(
    title: str,
    data: Dataset,
    rows: Ints,
    scale: tuple[Axis, dict[str, Any]],
    weight: Floats,
    exact: Sequence[Number],
    wrong: Mask | None = None,
    before: Floats | None = None,
) -> Panel:
    (up, ticks), n, few = scale, len(rows), len(data) <= FEW
    x, half = (np.arange(n) + 0.5) / n, (0.32 if few else 0.5) / n
    height, y = up.place(weight[rows]), data.y[rows]
    strong = np.ones(n, bool) if wrong is None else wrong[rows]

    def boxes(style: str, on: Mask, **more: Any) -> Mark:
        return mark("boxes", style, x[on] - half, 0, x2=x[on] + half, y2=height[on], **more)

    marks = []
    if before is not None and few:
        marks.append(mark("boxes", "before", x - 0.46 / n, 0, x2=x - half, y2=up.place(before)))
        title += " (grey: before)"
    for side, name in CLASSES:
        for shade, on in (("bar", strong & (y == side)), ("faint", ~strong & (y == side))):
            marks.append(boxes(f"{name} {shade}", on, rows=rows[on], glide=True))
    if wrong is not None and few:
        marks.append(boxes("mistake", strong, glide=True))
    if n <= 12:
        marks.append(_values(x, height, exact))
    named = np.arange(0, n, 1 if n <= 12 else 2)
    across = {"at": x[named], "labels": [str(r) for r in data.rows[rows[named]]], "title": ""}
    if not few:
        across = NO_TICKS | {
            "title": "a bar for each point" + "; mistakes are bold" * (wrong is not None)
        }
    return panel("bars", title, marks, across, ticks)


def _values(x: Floats, top: Floats, weights: Sequence[Number]) -> Mark:
    """Over each bar, its weight: a fraction if that fits."""
    digits = 4 if len(x) <= 6 else 3
    if all(is_short(w) and len(str(w).split("/")[-1]) <= digits for w in weights):
        return mark(
            "fraction", "small", x, top, dy=16, text=list(map(str, weights)), glide=True
        )
    text = [f"{float(w):.{digits - 1}f}".lstrip("0") for w in weights]
    return mark("text", "small", x, top, dy=9, text=text, glide=True)


def shares(story: Story, step: str) -> Panel:
    """All the weight laid end to end, with the mistakes first."""
    e, half = story.e, story.r.Z / 2
    parts = {"reweight": (half, half), "normalise": (0.5, 0.5)}.get(step, (e, 1 - e))
    if story.perfect:
        parts = (e, 1 - e)
    words = ["1/2", "1/2"] if parts == (0.5, 0.5) else [number(part) for part in parts]
    wrong, total = float(parts[0]), float(sum(parts))
    marks = [
        mark("boxes", "wrong share", 0, 0.08, x2=wrong, y2=0.56, glide=True),
        mark("boxes", "right share", wrong, 0.08, x2=total, y2=0.56, glide=True),
        mark("boxes", "mistake", 0, 0.08, x2=wrong, y2=0.56, glide=True),
        segments("half", 0.5, 0, 0.5, 0.64),
        label(f"mistakes {words[0]}", 0, 0.8, "strong", anchor="start"),
        label(f"the rest {words[1]}", 1, 0.8, anchor="end"),
    ]
    title = "All the weight, end to end"
    if step == "reweight" and not story.perfect:
        title = f"The total is now Z ≈ {decimal(story.r.Z)}"
    across = {"at": np.array([0, 0.5, 1]), "labels": ["0", "½", "1"], "title": ""}
    return panel("shares", title, marks, across)


def ranking(
    name: str, title: str, words: list[str], values: Floats, styles: list[str], places: int
) -> Panel:
    """Named bars, the longest first."""
    y, marks = 1 - (np.arange(len(words)) + 0.5) / places, []
    for text, value, style, at in zip(words, values, styles, y, strict=True):
        length, half = value / (values[0] or 1), 0.44 / places
        marks.append(mark("boxes", style, 0, at - half, x2=length, y2=at + half))
        marks.append(label(text, 0.015, at, anchor="start"))
    return panel(name, title, marks)


def heaviest(story: Story, weight: Floats, places: int) -> Panel:
    data, rows = story.data, np.argsort(-weight, kind="stable")[:places]
    words = [
        f"{story.noun} {data.rows[i]}, {shorten(data.class_name(data.y[i]), 14)}"
        f"{', flipped' * int(data.flipped[i])}: {decimal(weight[i])}"
        for i in rows
    ]
    styles = [f"{dict(CLASSES)[data.y[i]]} faint" for i in rows]
    title = f"The heaviest {story.noun}s"
    return ranking("heaviest", title, words, weight[rows], styles, places)
