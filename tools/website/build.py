"""The whole site: a page for each notebook, the decks, the downloads and the search index."""

import json
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from pygments.formatters import HtmlFormatter

import adaboost_teach as ab
from adaboost_teach.jupyter.files import asset
from adaboost_teach.paint.packing import SCRIPTS
from adaboost_teach.words.language import speaking

from . import folder, public, tools
from .course import Course
from .downloads import downloads
from .lesson import Lesson
from .links import relinked
from .pages import Pages
from .python_bundle import licences, python_files
from .report import report
from .tools import HERE, VENDOR

STATIC = HERE / "static"
PACKAGE_SCRIPTS = [
    *SCRIPTS,
    "paint/stand_in.js",
    "interactive/edits.js",
    "interactive/tools.js",
    "interactive/drill.js",
]
SITE_SCRIPTS = [STATIC / name for name in ("site.js", "search.js", "python.js", "cells.js")]
PACKAGE_STYLES = ["lecturer/pages/content.css", "paint/player.css", "interactive/drill.css"]
# KaTeX's style sheet names each font in three formats, and the site has only woff2.
OTHER_FONT_FORMATS = re.compile(r',url\([^)]*\.(woff|ttf)\) format\("\w+"\)')


def build(notebooks: Path, into: Path, *, address: str | None = None) -> Path:
    """Build the site of a folder of notebooks, print a report, and return its first page."""
    # These raise at once, and not after the notebooks have run for minutes.
    tools.program("node")
    tools.program("npm")
    folder.made_before(into)
    print("Packing Python for the page", flush=True)
    python = python_files()
    with TemporaryDirectory() as scratch:
        course = Course(notebooks, Path(scratch, "course"), into)
        files, summary = _site(course, python, address)
    folder.write(into, files)
    print(summary, end="\n\n")
    return into / "index.html"


def _site(
    course: Course, python: dict[str, bytes], address: str | None
) -> tuple[dict[str, bytes], str]:
    """Return the site's files by name, and the report on them."""
    files = _assets(python) | python | {".nojekyll": b""}
    pages: dict[str, str] = {}
    python_bytes = sum(map(len, python.values()))
    for language, lessons in course.editions().items():
        with speaking(language):
            edition = Pages(lessons, course, python_bytes)
            pages |= edition.pages() | _handouts(lessons, course)
            files |= edition.files()

    linked, data = course.files()
    # An old export of a notebook must not take the place of its page.
    taken = {*pages, *files}
    linked = {name: content for name, content in linked.items() if name not in taken}
    notebooks = {
        name: public.download(course.public[name], lesson.notebook)
        for name, lesson in sorted(course.lessons.items())
    }
    files |= linked | downloads(notebooks, linked | data, address)

    published = {*files, *pages}
    dead_links = {}
    for name, html in pages.items():
        mended, dead = relinked(html, name, published)
        files[name] = mended.encode()
        dead_links[name] = dead
    return files, report(course, {*linked, *data}, dead_links)


def _handouts(lessons: list[Lesson], course: Course) -> dict[str, str]:
    """Make each lecture's deck, and the revision sheet's page to print."""
    by_page = {lesson.handout: lesson for lesson in lessons if lesson.handout}
    # A missing picture is in the report, as a dead link of the notebook's page.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(2) as two:
        made = {page: two.submit(_handout, lesson, course) for page, lesson in by_page.items()}
    return {page: html.result() for page, html in made.items()}


def _handout(lesson: Lesson, course: Course) -> str:
    source = course.folder / lesson.source
    nbformat.write(course.public[lesson.source], source)  # less the speaker's notes
    make = ab.slides if lesson.is_lecture else ab.handout
    return make(source, course.folder / lesson.handout).read_text("utf-8")


def _assets(python: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files that all pages share."""
    fonts = {f"assets/fonts/{font.name}": font.read_bytes() for font in VENDOR.glob("fonts/*")}
    return fonts | {
        "assets/site.js": _script(python).encode(),
        "assets/site.css": _style_sheet().encode(),
        "licences.txt": licences(),
    }


def _script(python: dict[str, bytes]) -> str:
    settings = {"pieces": len(python), "worker": asset(STATIC / "worker.js")}
    return f"const PYTHON = {json.dumps(settings)};\n{asset(*PACKAGE_SCRIPTS, *SITE_SCRIPTS)}"


def _style_sheet() -> str:
    katex = OTHER_FONT_FORMATS.sub("", asset(VENDOR / "katex.min.css"))
    code_colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    return "\n".join([katex, *code_colours, asset(*PACKAGE_STYLES, STATIC / "site.css")])
