"""A notebook's text and outputs as HTML, for decks, handouts and the website alike."""

import base64
import json
import re
from collections.abc import Mapping
from html import escape, unescape
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from ...words.language import _

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
# A formula stands between dollars, or is an environment. None holds a closing tag.
FORMULA = re.compile(
    r"(?s)(?<!\\)(\$\$?)((?:(?!</).)+?)(?<!\\)\1|\\begin(\{\w+\*?\}).*?\\end\3"
)
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)[* {]*(\\\w+)")
TABLE_ROW = re.compile(r"(?m)^ *\|.*")


class Renderer(IPythonRenderer):
    """Marks each formula, for maths.js to set."""

    def inline_math(self, body: str) -> str:
        return f"<x-maths>{escape(body)}</x-maths>"

    def block_math(self, body: str) -> str:
        return f"<x-maths display>{escape(body)}</x-maths>"

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def block_html(self, html: str) -> str:
        """Jupyter finds formulas inside HTML too."""
        is_literal = re.match(r"\s*<(!--|pre|script|style)", html)
        return html if is_literal else FORMULA.sub(self._formula, html)

    def _formula(self, found: re.Match[str]) -> str:
        marked = self.inline_math if found[1] == "$" else self.block_math
        return marked(unescape(found[2] or found[0]))

    def _embed_image_or_attachment(self, src: str) -> str:
        """Leave the picture alone. `markdown` embeds it, and those written in HTML too."""
        return src


def markdown(source: str, attachments: Mapping[str, Mapping[str, str]] | None = None) -> str:
    """Turn Markdown into HTML as Jupyter does, and drop its comments."""
    source = TABLE_ROW.sub(lambda row: FORMULA.sub(_with_no_bars, row[0]), source)
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    page = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(source), "html.parser")
    for text in page.find_all(string=True):
        if isinstance(text, Comment):
            text.extract()
        elif "\\" in text and not text.find_parent(["code", "pre", "x-maths", "script"]):
            text.replace_with(BeautifulSoup(_less_backslashes(text), "html.parser"))
    for picture in page.select('img[src^="attachment:"]'):
        name = unquote(str(picture["src"]).removeprefix("attachment:"))
        for kind, content in (attachments or {}).get(name, {}).items():
            picture["src"] = f"data:{kind};base64,{content}"
    return str(page)


def _less_backslashes(text: str) -> str:
    r"""Outside a formula, Jupyter still reads \$ and \eqref."""
    html = escape(text).replace(r"\$", "$")
    return re.sub(r"\\(eq)?ref\{.*?\}", r"<x-maths>\g<0></x-maths>", html)


def _with_no_bars(formula: re.Match[str]) -> str:
    """The bar in P(y|x) must not end a table's cell."""
    return formula[0].replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")


def output_html(output: NotebookNode) -> str:
    """One output as HTML, in the form that Jupyter would choose."""
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        return f'<pre class="error">{escape(output.ename)}: {escape(output.evalue)}</pre>'
    data = output.data
    if "application/json" in data:
        return _printed(json.dumps(data["application/json"], ensure_ascii=False, indent=2))
    if "text/html" in data:
        return f'<div class="wide">{BeautifulSoup(data["text/html"], "html.parser")}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return f"<div>{markdown(text)}</div>"
    for kind in PICTURES:
        if kind in data:
            return _picture(output, kind)
    if data.keys() - {"text/plain"}:
        note = _("This output works only in Jupyter.")
        return f'<p class="note">{escape(note)}</p>'
    return _printed(data.get("text/plain", ""))


def _printed(text: str) -> str:
    """Printed text as HTML. Of a line that a progress bar writes over, only the last stays."""
    seen = re.sub(r"(?m)^.*\r(?!\n|\Z)", "", strip_ansi(text))
    return f"<pre>{escape(seen)}</pre>" if seen else ""


def _picture(output: NotebookNode, kind: str) -> str:
    content = output.data[kind]
    if kind == "image/svg+xml":  # the only one that is stored as text
        content = base64.b64encode(content.encode()).decode()
    about = dict(output.metadata.get(kind, {}))
    alts = (output.metadata.get(any_kind, {}).get("alt") for any_kind in (kind, *PICTURES))
    about["alt"] = next(filter(None, alts), _("A picture that has no description"))
    attributes = " ".join(
        f'{name}="{escape(str(about[name]))}"'
        for name in ("alt", "width", "height")
        if name in about
    )
    return f'<img src="data:{kind};base64,{content.strip()}" {attributes}>'


def tags_of(cell: NotebookNode) -> set[str]:
    """A cell's tags in one spelling: Jupyter Book has remove-cell, nbconvert remove_cell."""
    return {tag.replace("_", "-").lower() for tag in cell.metadata.get("tags", [])}


def slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type"))


def is_hidden(cell: NotebookNode) -> bool:
    """Whether nothing of the cell is shown. Its code still runs, for the cells after it."""
    hiding = {"remove-cell"} if cell.cell_type == "code" else {"remove-cell", "remove-input"}
    return cell.cell_type == "raw" or slide_type(cell) == "skip" or bool(hiding & tags_of(cell))


def hidden_macros(notebook: NotebookNode) -> str:
    """Formulas in hidden cells, if they define a command that the other cells use."""
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    hidden = "\n".join(cell.source for cell in texts if is_hidden(cell))
    shown = "\n".join(cell.source for cell in notebook.cells if not is_hidden(cell))
    formulas = (found[0] for found in FORMULA.finditer(hidden))
    return " ".join(
        formula
        for formula in formulas
        if any(command in shown for command in DEFINITION.findall(formula))
    )


def macros_html(notebook: NotebookNode) -> str:
    return f"<div hidden>{markdown(hidden_macros(notebook))}</div>"


def outputs_of(cell: NotebookNode) -> list[NotebookNode]:
    is_shown = not is_hidden(cell) and "remove-output" not in tags_of(cell)
    return list(cell.get("outputs", [])) if is_shown else []


def for_readers(notebook: NotebookNode) -> NotebookNode:
    """The notebook less the cells for the lecturer or for Jupyter alone. They do not run."""
    left_out = {"private", "jupyter-only"}
    cells = [cell for cell in notebook.cells if not tags_of(cell) & left_out]
    return type(notebook)(notebook, cells=cells)
