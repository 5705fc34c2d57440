"""The regions of a picture with one feature or two, in words."""

import numpy as np

from ..core.dataset import Dataset
from ..words.formats import alternatives
from ..words.language import _
from ..words.summary import Feature, threshold_text
from .regions import Cells, Regions, StumpRegions
from .shading import true_stretches

MOST_RECTANGLES = 4  # of more, only their share of the picture is given


def regions_summary(voter: str, cells: Cells, regions: Regions, data: Dataset) -> str:
    """Say where the `voter`, whose values these cells hold, predicts each class."""
    plus = data.class_name(1)
    minus = data.class_name(-1)
    is_plus = cells.f >= 0
    if is_plus.all() or not is_plus.any():
        side = plus if is_plus.all() else minus
        return _("{voter} says {side} all over the picture.", voter=voter, side=side)

    blanks = {"voter": voter, "plus": plus, "minus": minus}
    sides = Cells(cells.xs, cells.ys, is_plus.astype(float)).joined()
    columns, lows, highs = true_stretches(sides.f > 0)
    if len(columns) > MOST_RECTANGLES or not (
        cells.exact and isinstance(regions, StumpRegions)
    ):
        share = np.diff(sides.xs) @ sides.f @ np.diff(sides.ys)
        return _(
            "{voter} says {plus} in about {share:.0%} of the picture, and {minus} in the rest.",
            share=share,
            **blanks,
        )

    def between(j: int, low: float, high: float) -> str:
        """Write the condition that feature j lies between these edges."""
        if low == 0 and high == 1:
            return ""
        cuts = [regions.threshold_at(j, edge) if 0 < edge < 1 else None for edge in (low, high)]
        return _condition(data.feature(j), *cuts)

    rectangles = []
    for i, low, high in zip(columns, lows, highs, strict=True):
        across = between(0, sides.xs[i], sides.xs[i + 1])
        up = between(1, sides.ys[low], sides.ys[high])
        both = _("({across} and {up})", across=across, up=up)
        rectangles.append(both if across and up else across or up)
    where = alternatives(rectangles)
    return _("{voter} says {plus} where {where}, and {minus} elsewhere.", where=where, **blanks)


def _condition(feature: Feature, above: float | None, upto: float | None) -> str:
    if feature.kind == "yes/no" and (above is None or upto is None):
        answer = _("yes") if upto is None else _("no")
        return f"{feature.name} = {answer}"
    low, high = ("" if at is None else threshold_text(at, feature) for at in (above, upto))
    if low and high:
        return f"{low} < {feature.name} ≤ {high}"
    return f"{feature.name} > {low}" if low else f"{feature.name} ≤ {high}"
