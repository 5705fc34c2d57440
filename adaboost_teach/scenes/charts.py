"""The charts that can go with the vote. Each is one choice of `show=`, and of the Chart menu.

To add one, write a function from a VoteStep to its panels, and give it a line in CHARTS.
The player, `plot`, the playground and saved files then all have it. For example:

    def normaliser(vote: VoteStep) -> list[Panel]:
        Z = np.array([r.Z for r in vote.now.trace])
        curves = Curves(_("Each round's Z"), {"Z": Z})  # from progress_panels.py
        return [vote.picture, curves.upto(vote.now.m)]

    "normaliser": Chart(N_("normaliser"), normaliser),  # in CHARTS

That one also needs `np`, `_` and `Curves` imported. vote_step.py lists what `vote` holds.
Every chart is made for each round that is shown, of any data or pool, so keep it quick.
Words inside `_()` and `N_()` need their Chinese: docs/languages.md says how to add it.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..story.steps import FEW
from ..words.controls import control_words
from ..words.language import N_
from .flat_views import LineView, PlaneView
from .marks import Panel
from .progress_panels import margins_panel
from .sum_panel import steps_by_point, steps_on_a_line, thumbnails
from .vote_step import VoteStep
from .weight_panels import heaviest_panel


class Chart(NamedTuple):
    label: str  # in the Chart menu
    panels: Callable[[VoteStep], list[Panel]]  # the main picture, then one or two beside it


def sum_of_stumps(vote: VoteStep) -> list[Panel]:
    if isinstance(vote.view, LineView) and vote.cells:
        return [vote.picture, steps_on_a_line(vote.now, vote.terms, vote.view, vote.cells)]
    if isinstance(vote.view, PlaneView) and vote.cells:
        return [vote.picture, thumbnails(vote.now, vote.terms, vote.view, vote.cells)]
    return [vote.picture, steps_by_point(vote.now, vote.terms, vote.rows)]


def errors(vote: VoteStep) -> list[Panel]:
    """Show the error by round. A large table also gets its most used features."""
    data = vote.now.data
    is_large_table = data.X.shape[1] > 2 and len(data) > FEW
    if is_large_table and vote.run.alpha_shares.known:
        return [vote.picture, vote.errors, vote.run.alpha_shares.upto(vote.now.m, most=5)]
    return [vote.picture, vote.errors]


def large_errors(vote: VoteStep) -> list[Panel]:
    return [vote.errors, vote.picture]


def history(vote: VoteStep) -> list[Panel]:
    return [vote.picture, vote.run.history.upto(vote.now.m)]


def bound(vote: VoteStep) -> list[Panel]:
    return [vote.picture, vote.run.bound.upto(vote.now.m)]


def margins(vote: VoteStep) -> list[Panel]:
    picture = vote.view.beside_margins(vote.now, vote.rows, vote.picture)
    return [picture, margins_panel(vote.now.data.y * vote.now.after.share())]


def features(vote: VoteStep) -> list[Panel]:
    """Show each feature's share of α. A tree has no one feature, so it gets the errors."""
    if not vote.run.alpha_shares.known:
        return [vote.picture, vote.errors]
    return [vote.picture, vote.run.alpha_shares.upto(vote.now.m, most=9)]


def heaviest(vote: VoteStep) -> list[Panel]:
    return [vote.picture, heaviest_panel(vote.now.data, vote.now.r.D_next, most=9)]


CHARTS = {
    "sum": Chart(N_("sum of stumps"), sum_of_stumps),
    "errors": Chart(N_("errors"), errors),
    "curves": Chart(N_("errors, large"), large_errors),
    "history": Chart(N_("weight history"), history),
    "bound": Chart(N_("bound"), bound),
    "margins": Chart(N_("margins"), margins),
    "features": Chart(N_("features"), features),
    "heaviest": Chart(N_("heaviest"), heaviest),
}

# The browser looks up steps, buttons and charts by name, so no two of them may share one.
assert CHARTS.keys().isdisjoint(control_words())  # if this fails, rename the new chart
