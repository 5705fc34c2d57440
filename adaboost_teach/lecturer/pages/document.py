"""What decks and handouts share: one file that holds all it needs, and careful saving."""

import base64
import hashlib
import itertools
import mimetypes
import os
import re
import warnings
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat

from ...jupyter.files import asset, show_file, write_whole
from ...words.controls import page_words
from ...words.language import _, html_tag
from .content import macros_html

HERE = Path(__file__).parent
FONT = r"src:url\((fonts/[\w-]+\.woff2)\)[^;}]*"
SEAL = re.compile(rb"<!-- adaboost_teach (\w+) -->\n\Z")
# An attribute that names a file, and is no web address. Then its ?query and #place.
LOCAL = re.compile(
    r'(?P<tag><(?P<kind>\w+) [^<>]*?\b(?<![\w-])(?:href|src|data)=")'
    r'(?!//|[\w+]+:)(?P<file>[^"?#]+)(?P<rest>[^"]*")'
)


def read_notebook(path: Path) -> Any:
    if path.suffix != ".ipynb":
        raise ValueError(
            _("Give a notebook, whose name ends in .ipynb, not {path}.", path=path)
        )
    return nbformat.read(path, 4)


def with_files(html: str, folder: Path, new_folder: Path) -> str:
    """Put pictures and the like into the page, and make links lead from its new folder."""

    def moved(found: re.Match[str]) -> str:
        file = folder / unquote(unescape(found["file"]))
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


def title_of(notebook: Any) -> str:
    """Its first top heading, if it has one."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^# +(.*)", text)
    return heading[1] if heading else ""


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def document(notebook: Any, body: str, styles: list[str], scripts: list[str]) -> bytes:
    """`styles` and `scripts` are files beside this one."""
    styles = ["vendor/katex.min.css", "content.css", "document.css", *styles]
    css = asset(*(HERE / name for name in styles))
    css = re.sub(
        FONT, lambda found: f"src:url({_url(f'vendor/{found[1]}', 'font/woff2')})", css
    )
    scripts = ["vendor/katex.min.js", "maths.js", "fit.js", *scripts]
    # As data, because a library's own text may hold </script>.
    code = "".join(
        f'<script src="{_url(name, "text/javascript;charset=utf-8")}"></script>'
        for name in scripts
    )
    used = {"katex", *(["reveal", "marked"] if "vendor/reveal.js" in scripts else [])}
    licences = "\n".join(
        f"{name}: {asset(HERE / f'vendor/{name}.LICENSE')}" for name in sorted(used)
    )
    no_scripts = escape(_("This page needs scripts, and they are off here."))
    notice = f'<p id="no-scripts"><b>{no_scripts}</b> {escape(page_words()["trust"])}</p>'
    return (
        f'<!doctype html>\n<!--\n{licences}-->\n{html_tag()}<meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{escape(title_of(notebook))}</title><style>{css}</style>\n"
        f"{notice}{macros_html(notebook)}\n{body}\n{code}</html>\n"
    ).encode()


def _url(name: str, kind: str) -> str:
    return data_url(HERE.joinpath(name).read_bytes(), kind)


def target(notebook: Path, path: str | Path | None) -> Path:
    chosen = (
        Path(path).expanduser()
        if path
        else notebook.parent / "handouts" / f"{notebook.stem}.html"
    )
    if chosen.suffix.lower() != ".html":
        raise ValueError(_("The page's name must end in .html, not {path}.", path=chosen))
    return chosen


def save(path: Path, page: bytes) -> Path:
    """Replace only a page that was made here and never edited. Otherwise, write beside it."""
    stem, copies = path.stem, itertools.count(2)
    while path.exists() and (old := path.read_bytes()) != _sealed(SEAL.sub(b"", old)):
        path = path.with_stem(f"{stem} ({next(copies)})")
    write_whole(path, _sealed(page))
    show_file(path)
    return path


def _sealed(page: bytes) -> bytes:
    return page + f"<!-- adaboost_teach {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()
