"""The list of an edition's pages, in the parts and the order that the start page's map has."""

import re
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from urllib.parse import quote

from adaboost_teach.lecturer.course_map import is_map
from adaboost_teach.words.language import _

from .lesson import Lesson, plain_text
from .links import links_in_order, way_up

HEADING = re.compile(r"(?s)<h[1-6]\b[^>]*>(.*?)</h[1-6]>")


@dataclass(frozen=True)
class Part:
    title: str  # empty for the pages that stand under no heading
    lessons: list[Lesson]


def parts_of(lessons: list[Lesson]) -> list[Part]:
    """Each page goes where the map first links to it. `lessons` begins with the start page."""
    start = lessons[0]
    unplaced = {lesson.source: lesson for lesson in lessons[1:]}
    cells = zip(start.notebook.cells, start.blocks, strict=True)
    the_map = "".join(block for cell, block in cells if is_map(cell))
    pieces = ["", *HEADING.split(the_map)]  # headings and what is under them, by turns
    parts = [Part("", [start])]
    for heading, html in zip(pieces[::2], pieces[1::2], strict=True):
        links = links_in_order(html, start.source)
        if placed := [unplaced.pop(link) for link in links if link in unplaced]:
            parts.append(Part(plain_text(heading), placed))
    if unplaced:
        title = _("Other pages") if parts[-1].title else ""
        parts.append(Part(title, list(unplaced.values())))
    return parts


def sidebar(parts: list[Part], here: str) -> str:
    html = ""
    for k, part in enumerate(parts):
        items = "".join(_item(lesson, here, is_start=k == 0) for lesson in part.lessons)
        if part.title:
            html += f'<p id="part:{k}">{escape(part.title)}</p>'
            html += f'<ul aria-labelledby="part:{k}">{items}</ul>'
        else:
            html += f"<ul>{items}</ul>"
    return html


def _item(lesson: Lesson, here: str, is_start: bool) -> str:
    title = _("Start page") if is_start else lesson.title
    current = ' aria-current="page"' if lesson.name == here else ""
    return f'<li><a href="{_address(lesson, here)}"{current}>{escape(title)}</a></li>'


def onward(parts: list[Part], here: str) -> str:
    """Links to the lessons before and after this one."""
    links = ""
    for before, after in pairwise(lesson for part in parts for lesson in part.lessons):
        if after.name == here:
            title = escape(before.title)
            links += f'<a rel="prev" href="{_address(before, here)}">← {title}</a>'
        if before.name == here:
            title = escape(after.title)
            links += f'<a rel="next" href="{_address(after, here)}">{title} →</a>'
    return links


def _address(lesson: Lesson, here: str) -> str:
    return f"{way_up(here)}{quote(lesson.name)}.html"
