"""A widget that carries messages between a model from interactive/ and its front ends."""

import anywidget
import ipywidgets as widgets

from ..interactive.model import Message
from .live import Live


class Host(Live):
    """A subclass is a model too, so the widget has all of the model's methods."""

    def _host(self, *parts: widgets.Widget) -> None:
        """Lay out the parts, and connect those that are front ends to the model."""
        self._fronts = [part for part in parts if isinstance(part, anywidget.AnyWidget)]
        for front in self._fronts:
            front.on_msg(self._on_message)
        self.connect(self._on_publish)
        self.lay_out(*parts)

    def _on_publish(self, changes: Message) -> None:
        for front in self._fronts:
            for name in filter(front.has_trait, changes):
                setattr(front, name, changes[name])

    def _on_message(self, front: widgets.Widget, message: Message, buffers: object) -> None:
        reply = message  # if the model fails, the bare message tells the front end not to wait
        with self.errors_shown():
            reply = self.receive(message)
        if reply:
            front.send(reply)
