"""A notebook's outputs on its page, with players and pictures in files of their own."""

import base64
import hashlib
import io
import json
import re
from html import escape
from typing import Any

from nbformat import NotebookNode
from PIL import Image

from adaboost_teach.lecturer.pages.content import output_html

from .in_kernel import FOR_THE_PAGE
from .links import links_in, place_of

PICTURE = re.compile(r'(?s)<img src="data:image/(\w+)[^,]*,([^"]*)"(.*)')


class Outputs:
    """Turns outputs into HTML, and gathers the files and links that the HTML refers to."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.files: dict[str, bytes] = {}
        self.links: set[str] = set()

    def html(self, output: NotebookNode) -> str:
        data = output.get("data", {})
        if data.get(FOR_THE_PAGE):
            return self._widget(data[FOR_THE_PAGE])
        html = output_html(output)
        self.links |= links_in(html, self.source)
        if picture := PICTURE.match(html):
            is_drawing = re.match(r"<\w+ size ", data.get("text/plain", ""))  # matplotlib's
            return self._picture(picture, bool(is_drawing))
        return html

    def _widget(self, widget: dict[str, Any]) -> str:
        if "slider" in widget:
            return self._slider(widget["slider"])
        if "drill" in widget:
            return f'<div class="ab-drill" data-starts="drill">{widget["drill"]}</div>'
        if "playground" in widget:
            picture = self._player(**widget["playground"])
            return f'<div data-starts="playground">{widget["verdict"]}{picture}</div>'
        return self._player(**widget["player"])

    def _file(self, content: bytes, ending: str) -> str:
        """Add a file, and return its name: a hash, so that no browser keeps an old one."""
        name = f"media/{hashlib.sha256(content).hexdigest()[:16]}.{ending}"
        self.files[place_of(name, self.source)] = content
        return name

    def _player(self, view: dict[str, Any], packed: str) -> str:
        script = self._file(f'playerData(document.currentScript, "{packed}");\n'.encode(), "js")
        about = f'data-player="{script}" data-view="{escape(json.dumps(view))}"'
        return f'<div class="adaboost-box" {about}></div>'

    def _slider(self, packed: str) -> str:
        script = self._file(f'sliderData(document.currentScript, "{packed}");\n'.encode(), "js")
        return f'<div data-slider="{script}"></div>'

    def _picture(self, picture: re.Match[str], is_drawing: bool) -> str:
        """Move a picture to a file. A drawing follows the dark theme; a photograph must not."""
        ending, packed, rest = picture.groups()
        content = base64.b64decode(packed)
        if ending != "svg" and not re.search(' (width|height)="', rest):
            # With its size known, the page does not jump as it loads.
            width, height = Image.open(io.BytesIO(content)).size
            rest = f' width="{width}" height="{height}"{rest}'
        kind = ' class="drawing"' if is_drawing else ""
        return f'<img{kind} src="{self._file(content, ending)}"{rest}'
