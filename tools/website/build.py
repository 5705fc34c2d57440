"""The whole site: a page for each notebook, the decks, the downloads and the search index."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from pygments.formatters import HtmlFormatter

from adaboost_teach.jupyter.files import asset
from adaboost_teach.paint.packing import SCRIPTS
from adaboost_teach.words.language import speaking

from . import folder, public, tools
from .course import Course
from .downloads import downloads
from .handouts import handout, layout_of, self_unpacking
from .kept import Kept, trim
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
    "paint/slider.js",
    "interactive/cursor.js",
    "interactive/edits.js",
    "interactive/tools.js",
    "interactive/drill.js",
]
SITE_SCRIPTS = [
    STATIC / f"{name}.js"
    for name in ("site", "essay", "search", "python", "drawing_link", "cells")
]
SITE_STYLES = [STATIC / "site.css", STATIC / "essay.css"]
PACKAGE_STYLES = [
    "lecturer/pages/content.css",
    "paint/player.css",
    "paint/slider.css",
    "interactive/drill.css",
]
# KaTeX's style sheet names each font in three formats, and the site has only woff2.
OTHER_FONT_FORMATS = re.compile(r',url\([^)]*\.(woff|ttf)\) format\("\w+"\)')


def build(
    notebooks: Path, into: Path, *, address: str | None = None, afresh: bool = False
) -> Path:
    """Build the site of a folder of notebooks, print a report, and return its first page."""
    # These raise at once, and not after the notebooks have run for minutes.
    tools.program("node")
    tools.program("npm")
    folder.made_before(into)
    trim()
    kept = Kept(afresh)
    python = kept.or_made("Python", python_files)
    with TemporaryDirectory() as scratch:
        course = Course(notebooks, Path(scratch, "course").resolve(), into, kept)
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
        name: course.made(name, public.download, course.public[name], lesson.notebook)
        for name, lesson in sorted(course.lessons.items())
    }
    files |= linked | downloads(notebooks, linked | data, address)

    published = {*files, *pages}
    dead_links = {}
    for name, html in pages.items():
        mended, dead = relinked(html, name, published)
        files[name] = mended.encode()
        dead_links[name] = dead
    for lesson in course.lessons.values():
        if lesson.is_lecture:
            deck = files[lesson.handout].decode()
            with speaking(lesson.language):
                packed = course.made(lesson.handout, self_unpacking, deck, lesson.title)
            files[lesson.handout] = packed
    return files, report(course, {*linked, *data}, dead_links)


def _handouts(lessons: list[Lesson], course: Course) -> dict[str, str]:
    """Make each lecture's deck, and the revision sheet's page to print."""
    return {
        each.handout: handout(
            layout, each.notebook, course.folder / each.source, course.folder / each.handout
        )
        for each in lessons
        if (layout := layout_of(each.source))
    }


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
    light = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    dark = HtmlFormatter(style="github-dark").get_token_style_defs(
        "[data-theme=dark] .highlight"
    )
    code_colours = [*light, "@media screen {", *dark, "}"]
    return "\n".join([katex, *code_colours, asset(*PACKAGE_STYLES, *SITE_STYLES)])
