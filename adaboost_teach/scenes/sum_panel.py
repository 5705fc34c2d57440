"""Why the boundary is where it is: α₁ × a stump + α₂ × a stump + … = the vote."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.trace import Round
from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..story.steps import MOST_TERMS, terms_shown
from ..words.formats import decimal, shorten, subscript, told_apart
from ..words.language import _
from .axes import Ticks
from .flat_views import FlatView, LineView
from .marks import LegendEntry, Mark, Panel, boxes, dots, labels, segments, staircase, within
from .regions import NO_VOTE, WHOLE, Cells, Regions
from .shading import boundary, shading
from .styles import CLASSES, GUIDE, HAIRLINE, LABEL, NEWEST, TIE_REGION, VALUE, VOTE

MOST_COLUMNS = 48


@dataclass(frozen=True)
class Term:
    """One round of a sum; or, with no round, the middle of a long one."""

    r: Round | None
    name: str
    predicts: Cells | None = None  # where the vote has regions


def terms_of(now: RoundValues, regions: Regions | None) -> list[Term]:
    terms: list[Term] = []
    for k in terms_shown(now.m):
        if k is None:
            terms.append(Term(None, f"G{subscript(len(terms) + 1)}…G{subscript(now.m - 1)}"))
            continue
        r = now.trace.round(k)
        name = f"G{subscript(k)}" if now.data.has_labels else shorten(str(r.stump), 12)
        terms.append(Term(r, name, regions.own(r) if regions else None))
    return terms


def _caption(term: Term) -> str:
    if term.r is None:
        return "+ …"
    sign = "− " if term.r.alpha < 0 else "+ " if term.r.number > 1 else ""
    return f"{sign}{decimal(abs(term.r.alpha))} × {term.name}"


def _title(now: RoundValues) -> str:
    return (
        _("The stumps add up to the vote")
        if now.r.cut
        else _("The classifiers add up to the vote")
    )


def thumbnails(now: RoundValues, terms: list[Term], view: FlatView, vote: Cells) -> Panel:
    """With two features, each term is a small copy of the main picture."""
    slots = min(len(now.trace), MOST_TERMS) + 1  # the same size in every round
    columns = 2 if slots <= 4 else 3
    rows = max(2, math.ceil(slots / columns))
    points: list[Mark] = []
    if view.seats:
        on = {side: now.data.y == side for side in CLASSES}
        points = [dots(CLASSES[s].point, view.x[on[s]], view.y[on[s]], 2.6) for s in CLASSES]
    marks: list[Mark] = []
    for k, term in enumerate([*terms, None]):
        if term is None:
            shades = shading(vote, view.surest if vote.f.size <= 100 else None)
            parts, caption = [*shades, *boundary(VOTE, vote), *points], _("= the vote f")
        elif term.r is None or term.predicts is None:
            more = _("{n:,} more", n=now.m - len(terms) + 1)
            parts, caption = [labels([more], 0.5, 0.5)], _caption(term)
        else:
            adds = NO_VOTE.plus(-1 if term.r.alpha < 0 else 1, term.predicts)
            parts = [*shading(adds, 1.5), *boundary(GUIDE, term.predicts), *points]
            caption = _caption(term)
        newest = term is terms[-1]
        parts.append(boxes(NEWEST if newest else HAIRLINE, (0, 0), (1, 1)))
        row, column = divmod(k, columns)
        left, right, top = (column + 0.04) / columns, (column + 0.96) / columns, 1 - row / rows
        low, high = top - 0.97 / rows, top - 0.075
        marks += [within(part, left, low, right, high) for part in parts]
        style = VALUE if newest or term is None else LABEL
        marks.append(labels([caption], (left + right) / 2, high, style, dy=10))
    return Panel(
        "sum", _title(now), marks, legend=[LegendEntry("boxes", NEWEST, _("just added"))]
    )


def steps_on_a_line(now: RoundValues, terms: list[Term], view: LineView, vote: Cells) -> Panel:
    return _stack(
        now, terms, [term.predicts for term in terms], vote, view.surest, view.ticks[0]
    )


def steps_by_point(now: RoundValues, terms: list[Term], rows: Ints) -> Panel:
    """With no regions to draw, each point has a column."""
    data, few = now.data, len(now.data) <= MOST_COLUMNS
    if not few:
        rows = rows[np.argsort(now.after.f[rows], kind="stable")]
        rows = rows[np.linspace(0, len(rows) - 1, MOST_COLUMNS).round().astype(int)]
    edges, every = np.linspace(0, 1, len(rows) + 1), math.ceil(len(rows) / 10)
    every_name = told_apart(data.point_names(np.sort(rows)), max(3, 30 // len(rows)))
    names = every_name[::every]
    across = Ticks(edges[:-1:every] + 0.5 / len(rows), names, _("point"))
    if not few:
        across = Ticks(edges[:0], (), _("{n} points, by their vote", n=len(rows)))

    def cells(f: Floats | Ints) -> Cells:
        return Cells(edges, WHOLE, f[:, None].astype(float))

    predicts = [cells(term.r.G(data.X[rows])) if term.r else None for term in terms]
    surest = sum(abs(r.alpha) for r in now.trace if math.isfinite(r.alpha)) or 1
    if now.m > MOST_TERMS:  # no vote comes near to the sum of so many α
        surest = float(abs(now.after.f[rows]).clip(max=surest).max()) or 1
    return _stack(now, terms, predicts, cells(now.after.f[rows]), surest, across)


def _stack(
    now: RoundValues,
    terms: list[Term],
    predicts: list[Cells | None],
    vote: Cells,
    surest: float,
    across: Ticks,
) -> Panel:
    """Each term is a step of height ±α. Below them, their staircase."""
    first = [*now.trace.rounds[:MOST_TERMS], now.r]
    tallest = max((abs(r.alpha) for r in first if math.isfinite(r.alpha)), default=1) or 1
    slots = min(len(now.trace), MOST_TERMS)
    # One scale serves both, unless the staircase would leave the steps no room.
    stairs = min(max(surest / tallest, 1), max(2, slots / 2))
    height, marks = 1 / (slots + stairs), list[Mark]()
    middles = 1 - height * (np.arange(len(terms)) + 0.5)
    marks.append(
        boxes(TIE_REGION, (0, middles[-1] - height / 2), (1, middles[-1] + height / 2))
    )
    for term, own, middle in zip(terms, predicts, middles, strict=True):
        if term.r and own:
            size = np.clip(term.r.alpha / tallest, -1, 1)
            marks += _steps(own, middle, 0.44 * height * size * own.f[:, 0])
        else:
            marks.append(labels([_("{n:,} more", n=now.m - len(terms) + 1)], 0.5, middle))
    rule = middles[-1] - height / 2
    middle = rule - stairs * height / 2
    f = 0.44 * height * stairs * (vote.f[:, 0] / max(surest, tallest)).clip(-1, 1)
    marks += [
        segments(GUIDE, 0, rule, 1, rule),
        *_steps(vote, middle, f),
        staircase(VOTE, vote.xs, middle + f),
    ]
    names = [_("= the vote f") if now.data.has_labels else "= y·f", *map(_caption, terms[::-1])]
    side = Ticks(np.append(middle, middles[::-1]), names)
    side.room = max(side.room, 13)
    legend = [LegendEntry("boxes", TIE_REGION, _("just added"))]
    if not now.data.has_labels:
        legend += [
            LegendEntry("boxes", CLASSES[1].bar, _("right")),
            LegendEntry("boxes", CLASSES[-1].bar, _("wrong")),
        ]
    return Panel("sum", _title(now), marks, across, side, legend)


def _steps(cells: Cells, middle: float, heights: Floats) -> list[Mark]:
    marks: list[Mark] = [segments(HAIRLINE, 0, middle, 1, middle)]
    for side, styles in CLASSES.items():
        on = heights * side > 0
        marks.append(
            boxes(
                styles.bar,
                (cells.xs[:-1][on], middle),
                (cells.xs[1:][on], middle + heights[on]),
            )
        )
    return marks
