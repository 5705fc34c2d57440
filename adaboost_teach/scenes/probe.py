"""Ask any spot: the running total of the vote after each term, at every place and point.

The browser only looks these up, and draws a bar from each total to the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..numerics import Floats, Ints
from ..story.round_values import RoundValues
from ..words.formats import decimal, shorten
from ..words.language import _
from .regions import NO_VOTE, Cells, Regions
from .sum_panel import Term

MOST_CELLS = 20_000  # with more, only points can be asked

Totals = NDArray[np.float32]  # these are printed, so they travel with all their digits


@dataclass(frozen=True)
class Link:
    name: str
    up: str  # what it adds where it raises the total, and where it lowers it
    down: str
    at_points: Totals
    xs: Floats | None = None
    ys: Floats | None = None
    in_cells: Totals | None = None


@dataclass(frozen=True)
class Probe:
    links: Sequence[Link]
    reach: float  # the least that a card's scale shows, so that most spots share one scale
    spot: str  # what a place is called
    total: str  # and the last row
    verdicts: Sequence[str]  # for f below 0, at 0 and above 0, each with {f}


def probe(
    now: RoundValues, rows: Ints, terms: list[Term], regions: Regions | None, vote: Cells | None
) -> Probe:
    """Each term is added as it is written, so that f is the sum of what is shown."""
    X = now.data.X[rows]
    points, cells, totals = np.zeros(len(rows)), NO_VOTE if regions else None, []
    for term in terms:
        if term.r is None:
            points, cells = (
                now.before.f[rows].round(4),
                regions.after(now.m - 1) if regions else None,
            )
            cells = replace(cells, f=cells.f.round(4)) if cells else None
        else:
            alpha = round(term.r.alpha, 4) if abs(term.r.alpha) >= 0.001 else term.r.alpha
            points = points + alpha * term.r.G(X)
            cells = cells.plus(alpha, term.predicts) if cells and term.predicts else None
        totals.append((points, cells))
    if cells and vote:
        cells = replace(cells, f=_with_true_sign(cells.f, vote.on(cells.xs, cells.ys)))
    totals[-1] = _with_true_sign(points, now.after.f[rows]), cells
    if sum(cells.f.size for _points, cells in totals if cells) > MOST_CELLS:
        totals = [(points, None) for points, _cells in totals]
    links = [_link(term, *total) for term, total in zip(terms, totals, strict=True)]
    every = np.concatenate(
        [t for link in links for t in (link.at_points, link.in_cells) if t is not None]
    )
    reach = float(abs(every[np.isfinite(every)]).max(initial=0)) or 1
    spot = _("This spot") if vote and vote.exact else _("The nearest spot of the grid")
    total = "f" if now.data.has_labels else "y·f"
    return Probe(links, min(reach, 1.25), spot, total, _verdicts(now))


def _with_true_sign(written: Floats, true: Floats) -> Floats:
    """Rounding must not break a tie, or make one."""
    return np.where(np.sign(written.round(9)) == np.sign(true), written.round(9), true)


def _link(term: Term, points: Floats, cells: Cells | None) -> Link:
    size = abs(term.r.alpha) if term.r else None
    up, down = ("", "") if size is None else (decimal(size, sign=True), decimal(-size))
    link = Link(term.name, up, down, points.astype(np.float32))
    if cells is None:
        return link
    return replace(link, xs=cells.xs, ys=cells.ys, in_cells=cells.f.astype(np.float32).ravel())


def _verdicts(now: RoundValues) -> list[str]:
    if not now.data.has_labels:
        return [
            _("y·f ≈ {f}, so the vote is wrong", f="{f}"),
            _("y·f = 0: a tie, which counts as wrong"),
            _("y·f ≈ {f}, so the vote is right", f="{f}"),
        ]
    minus, plus = (shorten(now.data.class_name(side), 20) for side in (-1, 1))
    return [
        _("f ≈ {f}, so the vote is {side}", f="{f}", side=minus),
        _("f = 0: a tie, which counts as {side}", side=plus),
        _("f ≈ {f}, so the vote is {side}", f="{f}", side=plus),
    ]
