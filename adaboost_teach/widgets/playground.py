"""The playground in Jupyter. What is drawn by hand outlasts a new run of its cell."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..interactive.model import Message
from ..interactive.playground import Playground
from ..jupyter.cells import place_in_notebook
from ..jupyter.files import asset
from ..scenes.drawing import Drawing
from ..words.language import _
from ..words.markup import paragraph
from .player import PictureHost

# Each playground's history, by its place in the notebook and the cell's points.
_drawn: dict[object, list[Drawing]] = {}


class Tools(anywidget.AnyWidget):
    _esm = asset("paint/dom.js", "interactive/tools.js")
    _esm += "export default { render: showTools }"
    tools = traitlets.Dict().tag(sync=True)
    tool = traitlets.Any().tag(sync=True)
    noise = traitlets.Float().tag(sync=True)
    verdict = traitlets.Unicode().tag(sync=True)
    note = traitlets.Unicode().tag(sync=True)


class PlaygroundWidget(Playground, PictureHost):
    def __init__(self, *arguments: Any) -> None:
        Playground.__init__(self, *arguments)
        self._key: object = None  # in _drawn, once a notebook has shown this playground
        PictureHost.__init__(self, Tools())

    def _on_publish(self, changes: Message) -> None:
        super()._on_publish(changes)
        self._fit_slider(self._round_in_view())

    def _on_message(self, front: widgets.Widget, message: Message, buffers: object) -> None:
        """Keep an edit made by hand. Running the cell again repeats only those from Python."""
        before = self.source.history
        super()._on_message(front, message, buffers)
        if self._key and self.source.history is not before:
            _drawn[self._key] = self.source.history

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not self._key:
            self._take_up_drawing()
        return super()._repr_mimebundle_(**options)

    def _instead(self) -> str:
        how = _(
            "Points cannot be dragged here. Use the course's website, or edit them from Python "
            "with add, move, flip and remove, and then show the playground again."
        )
        return paragraph(how) + self.published["verdict"]

    def _take_up_drawing(self) -> None:
        """Go on with what was drawn on these same points in this cell, if anything was."""
        place = place_in_notebook("playground")
        if not place:
            return
        self._cell_points = self.source.now
        self._key = (place, self._cell_points.X.tobytes(), self._cell_points.y.tobytes())
        if self._key in _drawn:
            self.source.restore(_drawn[self._key])
            kept = _("Your drawing is kept. To begin again, start from “the cell's points”.")
            self._refresh(note=kept)

    def close(self) -> None:
        Playground.close(self)
        PictureHost.close(self)
