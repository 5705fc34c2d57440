"""Ask any spot: the running total of the vote after each term, at every place and point.

The browser only looks these up, and draws a bar from each total to the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numerics import Floats
from ..story.round_values import RoundValues
from ..words.formats import decimal, shorten
from ..words.language import _
from .axes import Axis
from .regions import NO_VOTE, Cells
from .sum_panel import Term
from .vote_step import VoteStep

MOST_PROBED_CELLS = 20_000  # with more, only points can be asked

Totals = NDArray[np.float32]  # unlike places, these reach the browser with all their digits


@dataclass(frozen=True)
class Link:
    """One term of the vote, and the running total once it has been added."""

    name: str
    up: str  # what it adds where it raises the total
    down: str  # what it adds where it lowers the total
    at_points: Totals
    xs: Floats | None = None  # the edges of the cells
    ys: Floats | None = None
    in_cells: Totals | None = None


@dataclass(frozen=True)
class Probe:
    links: Sequence[Link]
    axes: Sequence[Axis]  # of the features that the picture has
    reach: float  # the least that a card's scale shows, so that most spots share one scale
    spot: str  # what a place is called
    total: str  # what the last row is called
    verdicts: Sequence[str]  # for f below 0, at 0 and above 0, each with {f}


class RunningTotal(NamedTuple):
    at_points: Floats
    cells: Cells | None


def probe(vote: VoteStep) -> Probe:
    """Work out all that the browser needs to answer for any spot."""
    totals = _running_totals(vote)
    if sum(total.cells.f.size for total in totals if total.cells) > MOST_PROBED_CELLS:
        totals = [RunningTotal(total.at_points, None) for total in totals]
    links = [_link(term, total) for term, total in zip(vote.terms, totals, strict=True)]
    exact = vote.cells and vote.cells.exact
    return Probe(
        links,
        axes=_feature_axes(vote),
        reach=min(_largest_total(links), 1.25),
        spot=_("This spot") if exact else _("The nearest spot of the grid"),
        total="f" if vote.now.data.has_labels else "y·f",
        verdicts=_verdicts(vote.now),
    )


def _feature_axes(vote: VoteStep) -> list[Axis]:
    """Up is a feature only if the data has just two."""
    across = vote.picture.x.axis
    return [across, vote.picture.y.axis] if vote.now.data.X.shape[1] == 2 else [across]


def _running_totals(vote: VoteStep) -> list[RunningTotal]:
    """Add the terms one by one, rounded as they are written, so that f is the sum shown."""
    now = vote.now
    regions = vote.view.regions
    X = now.data.X[vote.rows]
    at_points = np.zeros(len(X))
    cells = NO_VOTE if regions else None
    totals = []
    for term in vote.terms:
        if term.r is None:  # The middle of a long sum leads to the vote before this round.
            at_points = now.before.f[vote.rows].round(4)
            if regions:
                before = regions.after(now.m - 1)
                cells = replace(before, f=before.f.round(4))
        else:
            alpha = round(term.r.alpha, 4) if abs(term.r.alpha) >= 0.001 else term.r.alpha
            at_points = at_points + alpha * term.r.G(X)
            if cells and term.predicts:
                cells = cells.plus(alpha, term.predicts)
        totals.append(RunningTotal(at_points, cells))

    at_points = _with_true_sign(at_points, now.after.f[vote.rows])
    if cells and vote.cells:
        cells = replace(cells, f=_with_true_sign(cells.f, vote.cells.on(cells.xs, cells.ys)))
    totals[-1] = RunningTotal(at_points, cells)
    return totals


def _with_true_sign(written: Floats, true: Floats) -> Floats:
    """Keep the written totals, but use the true one wherever rounding has changed the sign."""
    written = written.round(9)
    return np.where(np.sign(written) == np.sign(true), written, true)


def _link(term: Term, total: RunningTotal) -> Link:
    up = decimal(abs(term.r.alpha), sign=True) if term.r else ""
    down = decimal(-abs(term.r.alpha)) if term.r else ""
    at_points = total.at_points.astype(np.float32)
    if total.cells is None:
        return Link(term.name, up, down, at_points)
    in_cells = total.cells.f.astype(np.float32).ravel()
    return Link(term.name, up, down, at_points, total.cells.xs, total.cells.ys, in_cells)


def _largest_total(links: list[Link]) -> float:
    """Return the largest finite total in size, or 1 if all are 0."""
    at_points = [link.at_points for link in links]
    in_cells = [link.in_cells for link in links if link.in_cells is not None]
    totals = np.concatenate(at_points + in_cells)
    return float(abs(totals[np.isfinite(totals)]).max(initial=0)) or 1


def _verdicts(now: RoundValues) -> list[str]:
    if not now.data.has_labels:
        return [
            _("y·f ≈ {f}, so the vote is wrong", f="{f}"),
            _("y·f = 0: a tie, which counts as wrong"),
            _("y·f ≈ {f}, so the vote is right", f="{f}"),
        ]
    minus = shorten(now.data.class_name(-1), 20)
    plus = shorten(now.data.class_name(1), 20)
    return [
        _("f ≈ {f}, so the vote is {side}", f="{f}", side=minus),
        _("f = 0: a tie, which counts as {side}", side=plus),
        _("f ≈ {f}, so the vote is {side}", f="{f}", side=plus),
    ]
