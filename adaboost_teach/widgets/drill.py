"""The drill in Jupyter."""

from typing import Any

import anywidget
import traitlets
from matplotlib.figure import Figure

from ..interactive.drill import Drill
from ..jupyter.files import asset
from ..paint.figures import plot_points
from .host import Host


class DrillSheet(anywidget.AnyWidget):
    _esm = asset("paint/dom.js", "interactive/drill.js")
    _esm += "export default { render: showDrill }"
    _css = asset("interactive/drill.css")
    boxes = traitlets.Dict().tag(sync=True)
    question = traitlets.Unicode().tag(sync=True)
    sheet = traitlets.Dict().tag(sync=True)
    working = traitlets.Unicode().tag(sync=True)


class DrillWidget(Drill, Host):
    def __init__(self, *arguments: Any) -> None:
        Drill.__init__(self, *arguments)
        Host.__init__(self)
        self._host(DrillSheet())

    def _still(self) -> Figure | None:
        return plot_points(self.problem.data) if self.problem.data.has_labels else None
