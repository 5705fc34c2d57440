"""One notebook, once it has run, as the body of a page and the files that it needs."""

import base64
import hashlib
import io
import json
import re
from collections import Counter
from copy import deepcopy
from html import escape, unescape
from pathlib import PurePosixPath
from typing import Any

from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from adaboost_teach.pages.content import is_hidden, markdown, output_html, outputs_of
from adaboost_teach.pages.document import title_of
from adaboost_teach.words.formats import listing
from adaboost_teach.words.language import _

from .cells import HIDDEN, Reader
from .in_kernel import FOR_THE_PAGE
from .links import edition_of, links_in, place_of, prefix, way_up
from .public import hides_code
from .tools import CannotBuild

UNSEEN = {"matplotlib", "IPython", HIDDEN}  # no reader misses these, or could install them
OURS = {"index", "at-home"}  # pages that the builder makes


class Lesson:
    def __init__(self, notebook: Any, source: str) -> None:
        """`source` is its path from the course's folder. Its `name` is from its edition's."""
        self.notebook = notebook
        self.source = source
        self.language = edition_of(source)
        self.name = source.removeprefix(prefix(self.language)).removesuffix(".ipynb")
        if self.name.lower() in OURS:
            raise CannotBuild(f"The site has a page of that name already: rename {source}.")
        self.title = title_of(notebook) or PurePosixPath(source).stem
        self.files: dict[str, bytes] = {}
        self.links: set[str] = set()
        self.needs: set[str] = set()  # the libraries that its cells need and a page lacks
        self.cell_names: dict[str, str] = {}  # by the cell's id
        self.faults: list[str] = []
        self.reader = Reader()
        self.seen = Counter[str]()
        self.blocks = [self._cell(cell) for cell in notebook.cells]

    @property
    def page(self) -> str:
        return self.source.removesuffix("ipynb") + "html"

    @property
    def is_lecture(self) -> bool:
        return PurePosixPath(self.source).name.startswith("lecture-")

    @property
    def handout(self) -> str:
        """Where its deck or its page to print is, if it has one."""
        page = PurePosixPath(self.page)
        has_one = self.is_lecture or page.name.startswith("revision-sheet")
        return str(page.parent / "handouts" / page.name) if has_one else ""

    def _cell(self, cell: Any) -> str:
        if cell.cell_type == "code":
            return self._code(cell) if cell.source.strip() else ""
        return "" if is_hidden(cell) else self._text(cell)

    def _text(self, cell: Any) -> str:
        html = markdown(cell.source, cell.get("attachments"))
        self.links |= links_in(html, self.source)
        html = _wide_tables(self._with_anchors(html))
        # An answer's code shows what the exercise asks the reader to run.
        answers = re.findall(r"(?s)```python\n(.*?)```", cell.source.partition("<details")[2])
        if needs := deepcopy(self.reader).read("\n".join(answers)).needs - UNSEEN:
            why = _("To try this, you need {libraries}.", libraries=listing(sorted(needs)))
            html = html.replace("<details", self._at_home(why) + "<details", 1)
        return html

    def notice(self) -> str:
        """Said once, at the top."""
        if not self.needs:
            return ""
        why = _(
            "This lesson uses {libraries}, which a page cannot run. "
            "Cells with no button show a stored result.",
            libraries=listing(sorted(self.needs)),
        )
        return self._at_home(why)

    def _at_home(self, why: str) -> str:
        link = f'<a href="{way_up(self.name)}at-home.html">{escape(_("Run it at home"))}</a>'
        return f'<p class="note">{escape(why)} {link}</p>'

    def _with_anchors(self, html: str) -> str:
        def anchored(heading: re.Match[str]) -> str:
            anchor = self._unique(re.sub(r"[^\w.-]+", "-", plain_text(heading[2])).strip("-"))
            return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'

        return re.sub(r"<(h[1-6])>(.*?)</\1>", anchored, html)

    def _unique(self, name: str) -> str:
        self.seen[name] += 1
        return name if self.seen[name] == 1 else f"{name}-{self.seen[name]}"

    def _code(self, cell: Any) -> str:
        code = self.reader.read(cell.source, hides_code(cell))
        outputs = f'<div class="outputs">{"".join(map(self._output, outputs_of(cell)))}</div>'
        if hides_code(cell):
            return _cell(self._unique("hidden"), {"usable": code.usable}, outputs)
        if HIDDEN in code.needs:
            start = cell.source.strip().splitlines()[0]
            self.faults.append(f"its download lacks a hidden cell, which this needs: {start}")
        # A student's work is kept under this name, so it outlasts edits to other cells.
        name = self._unique("cell-" + hashlib.sha256(cell.source.encode()).hexdigest()[:8])
        self.cell_names[cell.id] = name
        shown = highlight(cell.source, PythonLexer(), HtmlFormatter())
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            summary = escape(_("Drawing code"))
            shown = f'<details class="folded"><summary>{summary}</summary>{shown}</details>'
        elif not code.needs:
            return _cell(
                name, {"source": cell.source, "blank": code.has_blank}, shown + outputs
            )
        else:
            self.needs |= code.needs - UNSEEN
        return _cell(name, {"usable": code.usable}, shown + outputs)

    def _output(self, output: Any) -> str:
        data = output.get("data", {})
        if data.get(FOR_THE_PAGE):
            return self._widget(data[FOR_THE_PAGE])
        html = output_html(output)
        self.links |= links_in(html, self.source)
        if picture := re.match(r'(?s)<img src="data:image/(\w+)[^,]*,([^"]*)"(.*)', html):
            is_drawing = re.match(
                r"<\w+ size ", data.get("text/plain", "")
            )  # as matplotlib's are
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
            width, height = Image.open(
                io.BytesIO(content)
            ).size  # so that the page does not jump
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


def _cell(name: str, code: dict[str, Any], content: str) -> str:
    return (
        f'<div class="cell" id="{name}" data-code="{escape(json.dumps(code))}">{content}</div>'
    )


def _wide_tables(html: str) -> str:
    return re.sub(r"(?s)<table>.*?</table>", r'<div class="wide">\g<0></div>', html)


def plain_text(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
