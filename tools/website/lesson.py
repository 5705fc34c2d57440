"""One notebook, once it has run, as the body of a page and the files that it needs."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from html import escape, unescape
from pathlib import PurePosixPath

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from adaboost_teach.lecturer.course_map import is_map
from adaboost_teach.lecturer.pages.content import is_hidden, markdown, outputs_of, tags_of
from adaboost_teach.lecturer.pages.document import title_of
from adaboost_teach.words.formats import listing
from adaboost_teach.words.language import _

from .cells import HIDDEN, Reader
from .handouts import layout_of
from .links import edition_of, links_in, prefix, way_up
from .outputs import Outputs
from .public import hides_code
from .tools import CannotBuild

NOT_MISSED = {"matplotlib", "IPython", HIDDEN}  # no reader misses these, or could install them
OURS = {"index", "at-home"}  # pages that the builder makes
# Tags, code and formulas are matched too, so that they are passed over.
CHINESE = re.compile(
    r"(?s)<(x-maths|pre|script|style|svg)\b.*?</\1>|<[^>]*>|([\u4e00-\u9fff]+)"
)


class Lesson:
    def __init__(self, notebook: NotebookNode, source: str) -> None:
        """`source` is its path from the course's folder. Its `name` is from its edition's."""
        self.notebook = notebook
        self.source = source
        self.language = edition_of(source)
        self.name = source.removeprefix(prefix(self.language)).removesuffix(".ipynb")
        if self.name.lower() in OURS:
            raise CannotBuild(f"The site has a page of that name already: rename {source}.")
        self.title = title_of(notebook) or PurePosixPath(source).stem
        self.links: set[str] = set()
        self.needs: set[str] = set()  # the libraries that its cells need and a page lacks
        self.cell_names: dict[str, str] = {}  # by the cell's id
        self.faults: list[str] = []
        self.outputs = Outputs(source)
        self.reader = Reader()
        self.seen = Counter[str]()
        self.blocks = [self._cell(cell) for cell in notebook.cells]
        self.links |= self.outputs.links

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
        return str(page.parent / "handouts" / page.name) if layout_of(self.source) else ""

    def _cell(self, cell: NotebookNode) -> str:
        if cell.cell_type == "code":
            return self._code(cell) if cell.source.strip() else ""
        return "" if is_hidden(cell) else self._text(cell)

    def _text(self, cell: NotebookNode) -> str:
        html = markdown(cell.source, cell.get("attachments"))
        self.links |= links_in(html, self.source)
        html = _wide_tables(self._with_anchors(html))
        if self.language != "zh":
            html = CHINESE.sub(_in_chinese, html)
        if is_map(cell):
            html = f'<div class="map">{html}</div>'
        if _is_folded(cell, "source"):
            return _folded(_("Show the text"), html)
        # An answer's code shows what the exercise asks the reader to run.
        folded = cell.source.partition("<details")[2]
        answers = "\n".join(re.findall(r"(?s)```python\n(.*?)```", folded))
        needs = deepcopy(self.reader).read(answers).needs - NOT_MISSED
        if needs:
            why = _("To try this, you need {libraries}.", libraries=listing(sorted(needs)))
            html = html.replace("<details", self._at_home(why) + "<details", 1)
        return html

    def notice(self) -> str:
        """The note at the top of a lesson that needs libraries which a page lacks."""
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

    def _code(self, cell: NotebookNode) -> str:
        code = self.reader.read(cell.source, hides_code(cell))
        results = "".join(map(self.outputs.html, outputs_of(cell)))
        if results and _is_folded(cell, "outputs"):
            results = _folded(_("Show the result"), results)
        outputs = f'<div class="outputs">{results}</div>'
        if hides_code(cell):
            return _cell_html(self._unique("hidden"), {"usable": code.usable}, outputs)
        if HIDDEN in code.needs:
            start = cell.source.strip().splitlines()[0]
            self.faults.append(f"its download lacks a hidden cell, which this needs: {start}")
        # A student's work is kept under this name, so it outlasts edits to other cells.
        name = self._unique("cell-" + hashlib.sha256(cell.source.encode()).hexdigest()[:8])
        self.cell_names[cell.id] = name
        shown = highlight(cell.source, PythonLexer(), HtmlFormatter())
        if _is_folded(cell, "source"):
            title = re.match(r"#(?: ?@title)?(.+)", cell.source)
            shown = _folded(title[1].strip() if title else _("Show the code"), shown)
        elif code.needs:
            self.needs |= code.needs - NOT_MISSED
        else:
            fails = "raises-exception" in tags_of(cell)
            about = {"source": cell.source, "blank": code.has_blank, "fails": fails}
            return _cell_html(name, about, shown + outputs)
        return _cell_html(name, {"usable": code.usable}, shown + outputs)


def _is_folded(cell: NotebookNode, part: str) -> bool:
    """Whether JupyterLab, Jupyter Book or Colab folds the cell's "source" or "outputs"."""
    tags = {"hide-cell", "hide-input" if part == "source" else "hide-output"}
    is_form = part == "source" and cell.metadata.get("cellView") == "form"
    is_collapsed = cell.metadata.get("jupyter", {}).get(f"{part}_hidden")
    return bool(is_collapsed or is_form or tags & tags_of(cell))


def _folded(label: str, html: str) -> str:
    return f'<details class="folded"><summary>{escape(label)}</summary>{html}</details>'


def _cell_html(name: str, code: Mapping[str, object], content: str) -> str:
    return (
        f'<div class="cell" id="{name}" data-code="{escape(json.dumps(code))}">{content}</div>'
    )


def _in_chinese(found: re.Match[str]) -> str:
    """An English voice says nothing for a Chinese term, unless it is told the language."""
    return f'<span lang="zh">{found[2]}</span>' if found[2] else found[0]


def _wide_tables(html: str) -> str:
    return re.sub(r"(?s)<table>.*?</table>", r'<div class="wide">\g<0></div>', html)


def plain_text(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
