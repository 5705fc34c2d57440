"""The box around every widget here. It says when the kernel has gone, and shows errors."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..interactive.model import Message, failure
from ..jupyter import HAS_STILL, LIVE_WIDGET
from ..jupyter.files import asset
from ..paint.figures import Picture
from ..paint.still import still
from ..words.language import _
from . import inline


class Notice(anywidget.AnyWidget):
    """A notice that is hidden until the kernel goes. Its script looks after the whole box."""

    _esm = asset("widgets/live.js")
    _css = asset("widgets/live.css")
    words = traitlets.Dict().tag(sync=True)


class Live(widgets.VBox):
    """A subclass gives its parts to `lay_out`, and may have a `_still` picture."""

    _ipython_display_ = None  # ipywidgets 7 has one, which would hide _repr_mimebundle_

    def __init__(self) -> None:
        super().__init__()
        gone = _("This is not live. Run this cell again, after the cells above it.")
        silent = _(
            "Jupyter does not answer. If it has stopped, start it and run the cells again."
        )
        self.notice = Notice(words={"gone": gone, "silent": silent}).add_class("ab-notice")
        lacking = _(
            "This page cannot show the widgets. If you have just installed them, reload it. "
            "Otherwise run ab.inline() in a cell, and then run this cell again."
        )
        self.advice = widgets.HTML(lacking).add_class("ab-advice")  # live.css hides it
        self.status = widgets.Label(layout={"display": "none"})
        self.links: list[widgets.Widget] = []  # the browser's own, which close with the box
        self.add_class("ab-live").add_class("ab-needs-kernel")

    def lay_out(self, *parts: widgets.Widget) -> None:
        self.children = [self.notice, self.advice, *parts, self.status]

    def _say(self, words: str) -> None:
        self.status.value = words
        self.status.layout.display = None if words else "none"

    @contextmanager
    def errors_shown(self) -> Iterator[None]:
        """Show an exception under the widget. Jupyter would hide a callback's in its log."""
        self._say("")
        try:
            yield
        except Exception as error:
            self._say(failure(error))

    def _still(self) -> Picture | None:
        """The picture for readers with no kernel."""
        return None

    def _page(self) -> str | None:
        """The widget as a whole HTML page that needs no Python, if it can be one."""
        return None

    def _instead(self) -> str:
        """HTML that stands for the parts that need Python, where widgets cannot show."""
        return ""

    def _repr_mimebundle_(self, **options: Any) -> tuple[Message, Message]:
        """The widget, text for nbval to compare, and a picture for readers with no kernel."""
        why = inline.why_jupyterlab_cannot_show()
        if inline.is_on or why:
            page = self._page()
            frame = inline.framed(page) if page else ""
            return {"text/plain": repr(self), "text/html": why + self._instead() + frame}, {}
        bundle, metadata = self.notice._repr_mimebundle_()  # it names Colab's widget manager
        bundle[LIVE_WIDGET] |= {"model_id": self.model_id} | HAS_STILL
        bundle["text/plain"] = repr(self)
        if figure := self._still():
            bundle["image/png"] = base64.b64encode(still(figure)).decode()
            metadata = metadata | {"image/png": {"alt": figure.alt}}
        return bundle, metadata

    def close(self) -> None:
        """Close the parts too. ipywidgets holds each open one, whose callbacks hold the box."""
        if self.comm is not None:
            parts = [*self.links, *_parts(self)]
            super().close()
            for part in parts:
                part.close()


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """Every widget inside this one. A layout and a style are widgets too."""
    yield from (getattr(widget, name) for name in ("layout", "style") if name in widget.keys)
    for child in getattr(widget, "children", ()):
        yield child
        yield from _parts(child)
