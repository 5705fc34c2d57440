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

SITE_SCRIPTS = ["site.js", "search.js", "python.js", "playground.js", "drill.js", "cells.js"]


def build(notebooks: Path, into: Path) -> Path:
    for name in ("node", "npm"):  # whatever is going to be refused, before the slow part
        tools.program(name)
    folder.made_before(into)
    print("Packing Python for the page", flush=True)
    python = python_files()
    with TemporaryDirectory() as scratch:
        course = Course(notebooks, Path(scratch, "course"), into)
        files, summary = _site(course, python)
    folder.write(into, files)
    print(summary, end="\n\n")
    return into / "index.html"


def _site(course: Course, python: dict[str, bytes]) -> tuple[dict[str, bytes], str]:
    """Its files, and an account of them."""
    files = _assets(python) | python | {".nojekyll": b""}
    pages: dict[str, str] = {}
    for code, lessons in course.editions().items():
        with speaking(code):
            edition = Pages(lessons, course, sum(map(len, python.values())))
            pages |= edition.pages() | _handouts(lessons, course)
            files |= edition.files()
    linked, data = course.files()
    # An old export of a notebook must not take the place of its page.
    linked = {
        name: linked[name] for name in sorted(linked.keys() - pages.keys() - files.keys())
    }
    notebooks = {
        name: public.download(course.public[name], lesson.notebook)
        for name, lesson in sorted(course.lessons.items())
    }
    files |= linked | downloads(notebooks, linked | data)
    everything = {*files, *pages}
    dead = {}
    for name, html in pages.items():
        html, dead[name] = relinked(html, name, everything)
        files[name] = html.encode()
    return files, report(course, {*linked, *data}, dead)


def _handouts(lessons: list[Lesson], course: Course) -> dict[str, str]:
    """Each lecture's deck, and the revision sheet's page to print."""

    def made(lesson: Lesson) -> str:
        source = course.folder / lesson.source
        page = course.folder / lesson.handout
        nbformat.write(course.public[lesson.source], source)
        return (ab.slides if lesson.is_lecture else ab.handout)(source, page).read_text("utf-8")

    lessons = [lesson for lesson in lessons if lesson.handout]
    # A missing picture is in the report, as a dead link of the notebook's page.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(2) as two:
        return dict(
            zip((each.handout for each in lessons), two.map(made, lessons), strict=True)
        )


def _assets(python: dict[str, bytes]) -> dict[str, bytes]:
    static = HERE / "static"
    settings = {"pieces": len(python), "worker": asset(static / "worker.js")}
    parts = [
        f"const PYTHON = {json.dumps(settings)};",
        asset(*SCRIPTS, "paint/stand_in.js", "paint/edits.js"),
    ]
    script = "\n".join([*parts, asset(*(static / name for name in SITE_SCRIPTS))])
    katex = re.sub(
        r',url\([^)]*\.(woff|ttf)\) format\("\w+"\)',
        "",
        asset(VENDOR / "katex.min.css"),
    )
    colours = "\n".join(HtmlFormatter(style="xcode").get_token_style_defs(".highlight"))
    styles = [
        katex,
        colours,
        asset("lecturer/pages/content.css"),
        asset("paint/player.css"),
        asset("widgets/drill.css"),
        asset(static / "site.css"),
    ]
    fonts = {f"assets/fonts/{font.name}": font.read_bytes() for font in VENDOR.glob("fonts/*")}
    return fonts | {
        "assets/site.js": script.encode(),
        "assets/site.css": "\n".join(styles).encode(),
        "licences.txt": licences(),
    }
