"""A notebook's outputs on its page, with players and pictures in files of their own."""

import base64
import hashlib
import io
import json
import re
from html import escape
from typing import Any

from PIL import Image

from adaboost_teach.lecturer.pages.content import output_html

from .in_kernel import FOR_THE_PAGE
from .links import links_in, place_of


class Outputs:
    def __init__(self, source: str) -> None:
        self.source = source
        self.files: dict[str, bytes] = {}
        self.links: set[str] = set()

    def html(self, output: Any) -> str:
        data = output.get("data", {})
        if data.get(FOR_THE_PAGE):
            return self._widget(data[FOR_THE_PAGE])
        html = output_html(output)
        self.links |= links_in(html, self.source)
        if picture := re.match(r'(?s)<img src="data:image/(\w+)[^,]*,([^"]*)"(.*)', html):
            is_drawing = re.match(r"<\w+ size ", data.get("text/plain", ""))  # matplotlib's
            return self._picture(picture, bool(is_drawing))
        return html

    def _widget(self, widget: dict[str, Any]) -> str:
        if "slider" in widget:
            return self._slider(**widget["slider"])
        if "drill" in widget:
            return f'<div class="ab-drill" data-starts="drill">{widget["drill"]}</div>'
        if "playground" in widget:
            first_look = widget["verdict"] + self._player(widget["playground"])
            return f'<div data-starts="playground">{first_look}</div>'
        return self._player(widget["player"])

    def _file(self, content: bytes, ending: str) -> str:
        """Named by its content, so that no browser keeps an old one."""
        name = f"media/{hashlib.sha256(content).hexdigest()[:16]}.{ending}"
        self.files[place_of(name, self.source)] = content
        return name

    def _player(self, packed: str) -> str:
        script = self._file(f'playerData(document.currentScript, "{packed}");\n'.encode(), "js")
        return f'<div class="adaboost-box" data-player="{script}"></div>'

    def _picture(self, picture: re.Match[str], is_drawing: bool) -> str:
        """In a file of its own. A drawing follows the dark theme, but a photograph must not."""
        ending, packed, rest = picture.groups()
        content = base64.b64decode(packed)
        if ending != "svg" and not re.search(' (width|height)="', rest):
            # With its size known, the page does not jump as it loads.
            width, height = Image.open(io.BytesIO(content)).size
            rest = f' width="{width}" height="{height}"{rest}'
        kind = ' class="drawing"' if is_drawing else ""
        return f'<img{kind} src="{self._file(content, ending)}"{rest}'

    def _slider(self, name: str, start: int, frames: list[dict[str, str]]) -> str:
        for frame in frames:
            frame |= {
                f: self._file(base64.b64decode(frame[f]), "webp") for f in ("wide", "narrow")
            }
        first, top = frames[start], len(frames) - 1
        return (
            f'<figure class="slider" data-frames="{escape(json.dumps(frames))}">'
            f"<label>{escape(name)} "
            f'<input type="range" max="{top}" value="{start}" autocomplete="off">'
            f"<span>{first['value']}</span></label><picture>"
            f'<source media="(max-width: 560px)" srcset="{first["narrow"]}">'
            f'<img class="drawing" src="{first["wide"]}" alt=""></picture>'
            f'<figcaption role="status">{escape(first["sentence"])}</figcaption></figure>'
        )
