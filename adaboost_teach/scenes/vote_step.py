"""A round's last step: the vote so far, and each chart that can go with it."""

from collections.abc import Sequence

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Ints
from ..story.round_values import RoundValues
from ..story.steps import FEW
from .axes import Axis
from .flat_views import LineView, PlaneView
from .frames import SHOWS, Show
from .history import History
from .many_view import ManyFeatureView
from .marks import Panel
from .pool_view import PoolView
from .probe import Probe, probe
from .progress_panels import AlphaShares, Curves, bound_curves, error_curves, margins_panel
from .stage import PointsView
from .sum_panel import steps_by_point, steps_on_a_line, terms_of, thumbnails
from .weight_panels import heaviest


def view_of(trace: Trace, axes: list[Axis] | None = None) -> PointsView | PoolView:
    """`axes` fixes those of two features."""
    if not trace.data.has_labels:
        return PoolView(trace)
    if (features := trace.data.X.shape[1]) == 1:
        return LineView(trace)
    return PlaneView(trace, axes) if features == 2 else ManyFeatureView(trace)


class Charts:
    """What the charts in `shows` need to know about the whole run."""

    def __init__(
        self, trace: Trace, test: Dataset | None, shows: Sequence[Show] = SHOWS
    ) -> None:
        self.errors, self.shares = error_curves(trace, test), AlphaShares(trace)
        self.others: dict[Show, History | Curves] = {}
        if "history" in shows:
            self.others["history"] = History(trace)
        if "bound" in shows:
            self.others["bound"] = bound_curves(trace)


class VoteStep:
    def __init__(
        self, now: RoundValues, rows: Ints, view: PointsView | PoolView, charts: Charts
    ) -> None:
        self.now, self.rows, self.view, self.charts = now, rows, view, charts
        self.cells = view.regions.after(now.m) if view.regions else None
        self.voted, self.errors = view.voted(now, rows, self.cells), charts.errors.upto(now.m)
        self.terms = terms_of(now, view.regions)

    def panels(self, show: Show) -> list[Panel]:
        now, voted, errors, shares = self.now, self.voted, self.errors, self.charts.shares
        match show:
            case "sum":
                return [voted, self._sum()]
            case "errors":
                wide = now.data.X.shape[1] > 2 and len(now.data) > FEW and shares.known
                return [voted, errors, shares.upto(now.m, 5)] if wide else [voted, errors]
            case "curves":
                return [errors, voted]
            case "history" | "bound":
                return [voted, self.charts.others[show].upto(now.m)]
            case "margins":
                margins = margins_panel(now.data.y * now.after.share())
                return [self.view.by_margin(now, self.rows, voted), margins]
            case "features":
                return [voted, shares.upto(now.m, 9) if shares.known else errors]
            case "heaviest":
                return [voted, heaviest(now.data, now.r.D_next, 9)]

    def _sum(self) -> Panel:
        match self.view:
            case LineView() if self.cells:
                return steps_on_a_line(self.now, self.terms, self.view, self.cells)
            case PlaneView() if self.cells:
                return thumbnails(self.now, self.terms, self.view, self.cells)
        return steps_by_point(self.now, self.terms, self.rows)

    def probe(self) -> Probe:
        return probe(self.now, self.rows, self.terms, self.view.regions, self.cells)
