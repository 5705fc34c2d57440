"""What every widget here shares: honesty with no kernel, errors in sight, a clean close."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from matplotlib.figure import Figure

from ..jupyter import HAS_STILL, LIVE_WIDGET
from ..jupyter.files import asset
from ..paint.still import still
from ..words.language import _


class Notice(anywidget.AnyWidget):
    """Unseen until the kernel goes. Its script looks after the whole box."""

    _esm = asset("widgets/live.js")
    _css = asset("widgets/live.css", "widgets/drill.css")
    narrow = traitlets.Bool().tag(sync=True)  # is the box as narrow as a phone?
    words = traitlets.Dict().tag(sync=True)


class Live(widgets.VBox):
    def __init__(self) -> None:
        super().__init__()
        gone = _("This is not live. Run this cell again, after the cells above it.")
        silent = _(
            "Jupyter does not answer. If it has stopped, start it and run the cells again."
        )
        self.notice = Notice(words={"gone": gone, "silent": silent}).add_class("ab-notice")
        self.status = widgets.Label(layout={"display": "none"})
        self.links: list[Any] = []
        self.add_class("ab-live").add_class("ab-needs-kernel")

    def lay_out(self, *parts: Any) -> None:
        self.children = [self.notice, *parts, self.status]

    def say(self, words: str) -> None:
        self.status.value, self.status.layout.display = words, None if words else "none"

    @contextmanager
    def errors_shown(self) -> Iterator[None]:
        """Jupyter would hide a callback's exception in its log."""
        self.say("")
        try:
            yield
        except Exception as error:
            kind = type(error).__name__
            self.say(_("That did not work. {kind}: {error}", kind=kind, error=error))

    def _still(self) -> Figure | None:
        return None

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, text for nbval to compare, and a picture for readers with no kernel."""
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        if figure := self._still():
            bundle["image/png"] = base64.b64encode(still(figure)).decode()
        bundle[LIVE_WIDGET] |= HAS_STILL
        return bundle

    def close(self) -> None:
        """ipywidgets holds every open widget, and a part's callbacks hold the whole."""
        if self.comm is not None:
            parts = [*self.links, *_parts(self)]
            super().close()
            for part in parts:
                part.close()


def _parts(widget: Any) -> Iterator[Any]:
    yield from (getattr(widget, name) for name in ("layout", "style") if name in widget.keys)
    for child in getattr(widget, "children", ()):
        yield child
        yield from _parts(child)
