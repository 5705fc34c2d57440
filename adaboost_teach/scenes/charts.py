"""The charts that can go with the vote. Each is one choice of `show=`, and of the Chart menu.

To add one, write a function from a VoteStep to its panels, and give it a line in CHARTS.
The player, `plot`, the playground and saved files then all have it. For example:

    import numpy as np
    from ..words.language import _
    from .progress_panels import Curves

    def normaliser(step: VoteStep) -> list[Panel]:
        Z = np.array([r.Z for r in step.now.trace])
        curves = Curves(_("Each round's Z"), {"Z": Z})
        return [step.picture, curves.upto(step.now.m)]

    "normaliser": Chart(N_("normaliser"), normaliser),  # in CHARTS

`step.now` has the round's number `m`, its Round `r`, the `data` and the `trace`. The weights
have moved by now, so the points in `step.picture` are as large as `step.now.r.D_next`.
Every chart is made for each round that is shown, of any data or pool. If yours is slow on a
long run, work it out once in WholeRun (vote_step.py), as `bound` does.
`_()` translates its words at once, and `N_()` marks words that are translated when shown.
docs/languages.md says how to add their Chinese.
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


def sum_of_stumps(step: VoteStep) -> list[Panel]:
    if isinstance(step.view, LineView) and step.cells:
        return [step.picture, steps_on_a_line(step.now, step.terms, step.view, step.cells)]
    if isinstance(step.view, PlaneView) and step.cells:
        return [step.picture, thumbnails(step.now, step.terms, step.view, step.cells)]
    return [step.picture, steps_by_point(step.now, step.terms, step.rows)]


def errors(step: VoteStep) -> list[Panel]:
    """Show the error by round. A large table also gets its most used features."""
    data = step.now.data
    is_large_table = data.X.shape[1] > 2 and len(data) > FEW
    if is_large_table and step.run.alpha_shares.known:
        return [step.picture, step.errors, step.run.alpha_shares.upto(step.now.m, most=5)]
    return [step.picture, step.errors]


def large_errors(step: VoteStep) -> list[Panel]:
    return [step.errors, step.picture]


def history(step: VoteStep) -> list[Panel]:
    return [step.picture, step.run.history.upto(step.now.m)]


def bound(step: VoteStep) -> list[Panel]:
    return [step.picture, step.run.bound.upto(step.now.m)]


def margins(step: VoteStep) -> list[Panel]:
    picture = step.view.beside_margins(step.now, step.rows, step.picture)
    return [picture, margins_panel(step.now.data.y * step.now.after.share())]


def features(step: VoteStep) -> list[Panel]:
    """Show each feature's share of α. A tree has no one feature, so it gets the errors."""
    if not step.run.alpha_shares.known:
        return [step.picture, step.errors]
    return [step.picture, step.run.alpha_shares.upto(step.now.m, most=9)]


def heaviest(step: VoteStep) -> list[Panel]:
    return [step.picture, heaviest_panel(step.now.data, step.now.r.D_next, most=9)]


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
