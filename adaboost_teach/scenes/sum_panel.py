"""Why the boundary is where it is: α₁ × a stump + α₂ × a stump + … = the vote."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..core.trace import Round
from ..numerics import Floats, Ints
from ..story.naming import which_points
from ..story.round_values import RoundValues
from ..story.steps import MOST_TERMS, terms_shown
from ..words.formats import decimal, shorten, subscript, told_apart
from ..words.language import _, sentences
from .axes import Axis, Ticks, columns_axis
from .flat_views import FlatView, LineView
from .marks import LegendEntry, Mark, Panel, boxes, dots, labels, segments, staircase, within
from .regions import NO_VOTE, WHOLE, Cells, Regions
from .shading import boundary, shading
from .styles import CLASSES, GUIDE, HAIRLINE, LABEL, NEWEST, TIE_REGION, VALUE, VOTE, Style

MOST_POINT_COLUMNS = 48
STEP_HEIGHT = 0.44  # the most that a step rises or falls, as a share of its row's height


@dataclass(frozen=True)
class Term:
    """One term of the vote's sum. With no round `r`, it stands for the middle of a long sum."""

    r: Round | None
    name: str
    predicts: Cells | None = None  # its classifier's regions, if the picture has regions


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
    product = f"{decimal(abs(term.r.alpha))} × {term.name}"
    if term.r.alpha < 0:
        return f"− {product}"
    return product if term.r.number == 1 else f"+ {product}"


def _title(now: RoundValues) -> str:
    if now.r.cut:
        return _("The stumps add up to the vote")
    return _("The classifiers add up to the vote")


def _summary(now: RoundValues, terms: list[Term]) -> str:
    """Say what each term is, and what the newest has changed."""
    said = [
        _(
            "{G}, with α ≈ {alpha}, is {rule}.",
            G=term.name,
            alpha=decimal(term.r.alpha),
            rule=term.r.stump,
        )
        for term in terms
        if term.r and now.data.has_labels  # a pool's terms are named in the formula
    ]
    changed = now.data.missed_by(now.before.f) != now.missed
    if now.m == 1:
        news = _("There is one term so far.")
    elif changed.any():
        points = which_points(now.data, changed)
        news = _("The newest term turns the vote on {points}.", points=points)
    else:
        news = _("The newest term turns the vote on no point.")
    return sentences(news, *said)


def _how_many_more(now: RoundValues, terms: list[Term], y: float) -> Mark:
    """Say how many rounds the middle of a long sum stands for."""
    return labels([_("{n:,} more", n=now.m - len(terms) + 1)], 0.5, y)


def thumbnails(now: RoundValues, terms: list[Term], view: FlatView, vote: Cells) -> Panel:
    """Draw the sum for two features. Each term is a small copy of the main picture."""
    points: list[Mark] = []
    if view.seats:
        for side, styles in CLASSES.items():
            members = now.data.y == side
            points.append(dots(styles.point, view.x[members], view.y[members], 2.6))

    slots = min(len(now.trace), MOST_TERMS) + 1  # so that the size is the same in every round
    marks: list[Mark] = []
    for slot, term in enumerate(terms):
        if term.r and term.predicts:
            adds = NO_VOTE.plus(-1 if term.r.alpha < 0 else 1, term.predicts)
            picture = [*shading(adds, 1.5), *boundary(GUIDE, term.predicts), *points]
        else:
            picture = [_how_many_more(now, terms, 0.5)]
        newest = term is terms[-1]
        picture.append(boxes(NEWEST if newest else HAIRLINE, (0, 0), (1, 1)))
        marks += _in_slot(slot, slots, picture, _caption(term), VALUE if newest else LABEL)

    shades = shading(vote, view.surest if vote.f.size <= 100 else None)
    picture = [*shades, *boundary(VOTE, vote), *points, boxes(HAIRLINE, (0, 0), (1, 1))]
    marks += _in_slot(len(terms), slots, picture, _("= the vote f"), VALUE)
    legend = [LegendEntry("boxes", NEWEST, _("just added"))]
    return Panel("sum", _title(now), marks, legend=legend, summary=_summary(now, terms))


def _in_slot(
    slot: int, slots: int, picture: list[Mark], caption: str, style: Style
) -> list[Mark]:
    """Shrink a picture into one slot of a grid, under its caption."""
    columns = 2 if slots <= 4 else 3
    rows = max(2, math.ceil(slots / columns))
    row, column = divmod(slot, columns)
    left = (column + 0.04) / columns
    right = (column + 0.96) / columns
    top = 1 - row / rows
    low = top - 0.97 / rows
    high = top - 0.075
    small = [within(mark, left, low, right, high) for mark in picture]
    return [*small, labels([caption], (left + right) / 2, high, style, dy=10)]


def steps_on_a_line(now: RoundValues, terms: list[Term], view: LineView, vote: Cells) -> Panel:
    """Draw the sum for one feature. Each term is a step along it."""
    return _stack(now, terms, vote, view.surest, view.x_ticks)


def steps_by_point(now: RoundValues, terms: list[Term], rows: Ints) -> Panel:
    """Draw the sum where there are no regions. Each point has a column."""
    data = now.data
    few = len(data) <= MOST_POINT_COLUMNS
    if not few:  # Take an even sample, from the lowest vote to the highest.
        by_vote = rows[np.argsort(now.after.f[rows], kind="stable")]
        rows = by_vote[np.linspace(0, len(rows) - 1, MOST_POINT_COLUMNS).round().astype(int)]
    edges = np.linspace(0, 1, len(rows) + 1)
    across = columns_axis(len(rows))
    if few:
        names = told_apart(data.point_names(rows), max(3, 30 // len(rows)))
        middles = edges[:-1] + 0.5 / len(rows)
        stride = math.ceil(len(rows) / 10)
        x_ticks = Ticks(middles[::stride], names[::stride], _("point"), across)
    else:
        x_ticks = Ticks(np.array([]), (), _("{n} points, by their vote", n=len(rows)), across)

    def columns(values: Floats | Ints) -> Cells:
        return Cells(edges, WHOLE, values[:, None].astype(float))

    X = data.X[rows]
    f = now.after.f[rows]
    terms = [replace(term, predicts=columns(term.r.G(X))) if term.r else term for term in terms]
    surest = sum(abs(r.alpha) for r in now.trace if math.isfinite(r.alpha)) or 1
    if now.m > MOST_TERMS:  # No vote comes near to the sum of so many α.
        surest = float(abs(f).clip(max=surest).max()) or 1
    return _stack(now, terms, columns(f), surest, x_ticks)


def _stack(
    now: RoundValues, terms: list[Term], vote: Cells, surest: float, x_ticks: Ticks
) -> Panel:
    """Draw a row for each term, with a step of height ±α, and their total below them."""
    alphas = [abs(r.alpha) for r in (*now.trace.rounds[:MOST_TERMS], now.r)]
    tallest = max(filter(math.isfinite, alphas), default=1) or 1
    # The total gets the rows that it needs to share the terms' scale, but must leave them room.
    term_rows = min(len(now.trace), MOST_TERMS)
    total_rows = min(max(surest / tallest, 1), max(2, term_rows / 2))
    row_height = 1 / (term_rows + total_rows)
    middles = 1 - row_height * (np.arange(len(terms)) + 0.5)
    rule = middles[-1] - row_height / 2  # the line under the last term

    marks: list[Mark] = [boxes(TIE_REGION, (0, rule), (1, middles[-1] + row_height / 2))]
    for term, middle in zip(terms, middles, strict=True):
        if term.r and term.predicts:
            size = STEP_HEIGHT * row_height * np.clip(term.r.alpha / tallest, -1, 1)
            marks += _steps(term.predicts.xs, middle, size * term.predicts.f[:, 0])
        else:
            marks.append(_how_many_more(now, terms, middle))

    total_middle = rule - total_rows * row_height / 2
    top = max(surest, tallest)
    reach = STEP_HEIGHT * row_height * total_rows
    rises = reach * (vote.f[:, 0] / top).clip(-1, 1)
    marks.append(segments(GUIDE, 0, rule, 1, rule))
    marks += _steps(vote.xs, total_middle, rises)
    marks.append(staircase(VOTE, vote.xs, total_middle + rises))

    total_name = _("= the vote f") if now.data.has_labels else "= y·f"
    names = [total_name, *map(_caption, reversed(terms))]
    up = Axis(-top, top, pad=(total_middle - reach, 1 - total_middle - reach), kind="named")
    y_ticks = Ticks(np.append(total_middle, middles[::-1]), names, axis=up)
    y_ticks.room = max(y_ticks.room, 13)  # so that the panel keeps its width between rounds
    legend = [LegendEntry("boxes", TIE_REGION, _("just added"))]
    if not now.data.has_labels:
        legend.append(LegendEntry("boxes", CLASSES[1].bar, _("right")))
        legend.append(LegendEntry("boxes", CLASSES[-1].bar, _("wrong")))
    return Panel(
        "sum", _title(now), marks, x_ticks, y_ticks, legend, summary=_summary(now, terms)
    )


def _steps(edges: Floats, middle: float, rises: Floats) -> list[Mark]:
    """Draw bars that rise from a line in one class's colour, and fall in the other's."""
    marks: list[Mark] = [segments(HAIRLINE, 0, middle, 1, middle)]
    for side, styles in CLASSES.items():
        these = rises * side > 0
        corner = (edges[:-1][these], middle)
        opposite = (edges[1:][these], middle + rises[these])
        marks.append(boxes(styles.bar, corner, opposite))
    return marks
