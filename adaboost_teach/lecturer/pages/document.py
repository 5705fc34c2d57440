"""What decks and handouts share: one file that holds all it needs, and careful saving."""

import hashlib
import mimetypes
import os
import re
import warnings
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from ...jupyter.files import asset, show_file, write_whole
from ...words import language
from ...words.controls import page_words
from ...words.language import _
from ...words.markup import NO_ICON, data_url, html_page
from ..copies import free_path
from ..running import is_under_way, run_for_page
from .content import for_readers, macros_html, markdown

ASSETS = Path(__file__).parent
FONT = r"src:url\((fonts/[\w-]+\.woff2)\)[^;}]*"
# KaTeX's fonts for rare alphabets, and the commands and letters that may call for one.
RARE_FONT = r"@font-face\{[^}]*KaTeX_(Caligraphic|Fraktur|SansSerif|Script|Typewriter)[^}]*\}"
RARE_LETTERS = r"\\[a-z]*(cal|frak|sf|scr|tt|verb|url)|[\u2100-\u214f\U0001d400-\U0001d7ff]"
SEAL = re.compile(rb"<!-- adaboost_teach (\w+) -->\n\Z")
# This finds an attribute that names a file, and is no web address. `rest` is ?query and #place.
LOCAL = re.compile(
    r'(?P<tag><(?P<kind>\w+) [^<>]*?\b(?<![\w-])(?:href|src|data)=")'
    r'(?!//|[\w+]+:)(?P<file>[^"?#]+)(?P<rest>[^"]*")'
)


def linked_file(link: re.Match[str]) -> str:
    """The file that a match of LOCAL names, as it is spelt on the disk."""
    return unquote(unescape(link["file"]))


def dead_links(path: Path) -> list[str]:
    """The notebooks that a notebook's text links to, and that are not there."""
    texts = (cell.source for cell in _read(path).cells if cell.cell_type == "markdown")
    files = {linked_file(link) for text in texts for link in LOCAL.finditer(markdown(text))}
    # Where a link that begins with / leads depends on the folder that Jupyter serves.
    notebooks = (file for file in files if file.endswith(".ipynb") and file[0] != "/")
    return sorted(file for file in notebooks if not os.path.exists(path.parent / file))


class Layout(NamedTuple):
    set_up: str  # code for the kernel, which says how widgets are to show
    cell_html: Callable[[NotebookNode], str]
    page_html: Callable[[NotebookNode, str], bytes]  # from the notebook and its cells' HTML

    def page(self, ran: NotebookNode, source: Path, path: Path) -> bytes:
        content = "".join(map(self.cell_html, ran.cells))
        return _sealed(self.page_html(ran, _with_files(content, source.parent, path.parent)))


def write_page(notebook: str | Path, path: str | Path | None, layout: Layout) -> Path:
    """Run a notebook, and save a page of it. Return the page's path."""
    source = Path(notebook).expanduser()
    path = _target(source, path)
    if is_under_way(source):
        return path
    whole = _read(source)
    ran = run_for_page(for_readers(whole), source, layout.set_up)
    path = free_path(path, _is_unedited)
    with language.speaking(_language_of(whole)):
        page = layout.page(ran, source, path)
    write_whole(path, page)
    show_file(path)
    return path


def _language_of(notebook: NotebookNode) -> str:
    """The one that its code chooses, or else ours. A screen reader picks its voice by it."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    chosen = re.findall(r"""(?m)^\w+\.language\(["'](\w+)""", code)
    return next((each for each in chosen if each in language.codes()), language.code)


def _target(notebook: Path, path: str | Path | None) -> Path:
    if not path:
        return notebook.parent / "handouts" / f"{notebook.stem}.html"
    chosen = Path(path).expanduser()
    if chosen.suffix.lower() != ".html":
        raise ValueError(_("The page's name must end in .html, not {path}.", path=chosen))
    return chosen


def _read(path: Path) -> NotebookNode:
    if path.suffix != ".ipynb":
        raise ValueError(
            _("Give a notebook, whose name ends in .ipynb, not {path}.", path=path)
        )
    return nbformat.read(path, 4)


def _sealed(page: bytes) -> bytes:
    """The page with its own hash at the end, so that an edit will show."""
    return page + f"<!-- adaboost_teach {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()


def _is_unedited(path: Path) -> bool:
    page = path.read_bytes()
    return page == _sealed(SEAL.sub(b"", page))


def _with_files(html: str, folder: Path, new_folder: Path) -> str:
    """Put pictures and the like into the page, and make links lead from its new folder."""

    def moved(found: re.Match[str]) -> str:
        file = folder / linked_file(found)
        if found["kind"] == "a":
            return found["tag"] + _way_to(file, new_folder) + found["rest"]
        if not file.is_file():
            warnings.warn(_("There is no file {path}.", path=file), stacklevel=1)
            return f'{found["tag"]}"'
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return f'{found["tag"]}{data_url(file.read_bytes(), kind)}"'

    return LOCAL.sub(moved, html)


def _way_to(file: Path, folder: Path) -> str:
    if file.resolve().drive != folder.resolve().drive:  # Windows has no way between drives
        return file.resolve().as_uri()
    return quote(Path(os.path.relpath(file, folder)).as_posix())


def title_of(notebook: NotebookNode) -> str:
    """The notebook's first top heading, if it has one."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^# +(.*)", text)
    return heading[1] if heading else ""


def document(
    notebook: NotebookNode, body: str, styles: list[str], scripts: list[str], head: str = ""
) -> bytes:
    """A page that holds its styles, scripts and fonts. They are named as files beside this."""
    content = f"{macros_html(notebook)}\n{body}"
    css = _css(["vendor/katex.min.css", "content.css", "document.css", *styles], content)
    head += f"{NO_ICON}<!--\n{_licences(scripts)}--><style>{css}</style>"
    no_scripts = escape(_("This page needs scripts, and they are off here."))
    notice = f'<p id="no-scripts"><b>{no_scripts}</b> {escape(page_words()["trust"])}</p>'
    code = "".join(map(_script, ["vendor/katex.min.js", "maths.js", "fit.js", *scripts]))
    whole = f"{notice}{content}\n{code}"
    return html_page(title_of(notebook) or _("AdaBoost"), head, whole).encode()


def _css(styles: list[str], html: str) -> str:
    """The styles, with the fonts inside them that this HTML's formulas may need."""

    def embedded(font: re.Match[str]) -> str:
        content = (ASSETS / "vendor" / font[1]).read_bytes()
        return f"src:url({data_url(content, 'font/woff2')})"

    css = asset(*(ASSETS / name for name in styles))
    formulas = "".join(re.findall(r"(?s)<x-maths.*?</x-maths>", html))
    if not re.search(RARE_LETTERS, formulas):
        css = re.sub(RARE_FONT, "", css)
    return re.sub(FONT, embedded, css)


def _script(name: str) -> str:
    """The script goes in as data, because a library's own text may hold </script>."""
    # Most signs stay as they are: base64 would be larger, and would not pack as well.
    code = quote((ASSETS / name).read_bytes(), safe=" !$'()*+,/:;=>?@[\\]^`{|}")
    return f'<script src="data:text/javascript;charset=utf-8,{code}"></script>'


def _licences(scripts: list[str]) -> str:
    libraries = ["katex", "marked", "reveal"] if "vendor/reveal.js" in scripts else ["katex"]
    return "\n".join(
        f"{name}: {asset(ASSETS / f'vendor/{name}.LICENSE')}" for name in libraries
    )
