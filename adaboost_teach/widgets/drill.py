"""The drill in Jupyter."""

from typing import Any

import anywidget
import traitlets

from ..interactive.drill import Drill
from ..jupyter.files import asset
from ..paint.figures import Picture, plot_points
from ..story.explanation import explain
from ..words.language import _
from ..words.markup import as_html, html_page, paragraph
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

    def _still(self) -> Picture | None:
        return plot_points(self.problem.data) if self.problem.data.has_labels else None

    def _page(self) -> str:
        """The problem, with each round's working in a fold."""
        how = _("Answers cannot be typed here. Work on paper, and then open each round.")
        body = self.problem._repr_html_() + paragraph(how)
        for m in range(1, len(self.problem.trace) + 1):
            name = as_html(_("Round {m}", m=m))
            working = explain(self.problem.trace, m)._repr_html_()
            body += f"<details><summary>{name}</summary>{working}</details>"
        style = f"<style>{asset('paint/page.css', 'interactive/drill.css')}</style>"
        return html_page(_("A problem to work"), style, f'<main class="ab-drill">{body}</main>')
