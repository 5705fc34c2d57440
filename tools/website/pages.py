"""One edition's pages: each lesson inside the site's frame, and the search index."""

import itertools
import json
import re
from collections import defaultdict
from html import escape, unescape
from string import Template
from urllib.parse import quote

from adaboost_teach.jupyter.files import asset
from adaboost_teach.lecturer.pages.content import macros_html
from adaboost_teach.words import language
from adaboost_teach.words.language import _, speaking
from adaboost_teach.words.markup import html_page

from . import tools
from .contents import onward, parts_of, sidebar
from .course import Course
from .essay import with_essays
from .lesson import Lesson, plain_text
from .links import prefix, way_up
from .tools import HERE
from .wheel import WHEEL
from .words import frame_words, script_words

MATHS = re.compile(r'<x-maths( display="")?>(.*?)</x-maths>', re.DOTALL)
TITLE_AND_QUESTION = re.compile(r".*?</h1>(\s*<p><em>[^<]*</em></p>)?", re.DOTALL)
RUNNABLE_CELL = 'data-code="{&quot;source'


class Pages:
    def __init__(self, lessons: list[Lesson], course: Course, python_size: int) -> None:
        self.lessons = lessons
        self.course = course
        self.folder = prefix(language.code)
        self.titles = {lesson.name: lesson.title for lesson in lessons}
        self.parts = parts_of(lessons)
        size = _("Python loads once: {size:.0f} MB.", size=python_size / 1e6)
        self.words = script_words() | {"size": size}

    def pages(self) -> dict[str, str]:
        pages = {}
        plain = [macros_html(each.notebook) + self._body(each) for each in self.lessons]
        bodies = self.course.made(self.folder, _typeset, plain)
        for lesson, body in zip(self.lessons, bodies, strict=True):
            pages[lesson.page] = self._page(lesson.name, body)
            for reason in re.findall(r'class="katex-error" title="([^"]*)"', body):
                lesson.faults.append(f"a formula shows in red. {unescape(reason)}")
        return pages | {
            f"{self.folder}index.html": pages[self.lessons[0].page],
            f"{self.folder}at-home.html": self._page("at-home", _at_home(way_up(self.folder))),
        }

    def files(self) -> dict[str, bytes]:
        media = {
            name: data for lesson in self.lessons for name, data in lesson.outputs.files.items()
        }
        return media | {f"{self.folder}search.js": _search_index(self.lessons)}

    def _page(self, name: str, body: str) -> str:
        words = frame_words()
        root = way_up(self.folder + name)
        others = (code for code in self.course.editions() if code != language.code)
        framed = Template(asset(HERE / "page.html")).substitute(
            {key: escape(text) for key, text in words.items()},
            root=root,
            home=way_up(name),
            switch="".join(self._switch(code, name) for code in others),
            navigation=sidebar(self.parts, name),
            kind="with-essay" if '<section class="essay">' in body else "",
            body=body,
            onward=onward(self.parts, name),
        )
        for_the_scripts = {
            "page": name,
            "too-old": words["too_old"],
            "home": way_up(name),
            "twins": json.dumps(self._twins(name)),
            "words": json.dumps(self.words, ensure_ascii=False),
        }
        title = self.titles.get(name, _("Run it at home"))
        head = Template(asset(HERE / "head.html")).substitute(root=root)
        return html_page(title, head, framed, data=for_the_scripts, full_size=True)

    def _twins(self, name: str) -> list[list[str]]:
        """The names that each cell has in the editions, so that work is kept across them."""
        twins = defaultdict(list)
        for lesson in self.course.lessons.values():
            if lesson.name == name:
                for cell, cell_name in lesson.cell_names.items():
                    twins[cell].append(cell_name)
        return [names for names in twins.values() if len(set(names)) > 1]

    def _switch(self, code: str, name: str) -> str:
        """A link to the same page in another language, which is named in that language."""
        is_there = name == "at-home" or f"{prefix(code)}{name}.ipynb" in self.course.lessons
        with speaking(code):
            label = escape(_("English"))
        link = way_up(self.folder + name) + prefix(code) + quote(name if is_there else "index")
        return f'<a class="switch" lang="{code}" href="{link}.html">{label}</a>'

    def _body(self, lesson: Lesson) -> str:
        body = with_essays(lesson.notebook, lesson.blocks, lesson.faults)
        under_title = ""
        if lesson is self.lessons[0]:  # the first screen is kept for what the course is about
            body += _downloads(lesson)
        else:
            under_title = _downloads(lesson)
            body += _scratch() if RUNNABLE_CELL in body else ""
        opening = TITLE_AND_QUESTION.match(body)
        at = opening.end() if opening else 0
        return body[:at] + under_title + lesson.notice() + body[at:]


def _downloads(lesson: Lesson) -> str:
    root = way_up(lesson.source)
    download = escape(_("Download this notebook"))
    links = f'<a href="{root}notebooks/{quote(lesson.source)}" download>{download}</a>'
    if lesson.handout:
        label = _("Open the slides") if lesson.is_lecture else _("Open the page to print")
        links = f'<a href="{root}{quote(lesson.handout)}">{escape(label)}</a> {links}'
    return f'<p class="files">{links}</p>'


def _scratch() -> str:
    """An empty cell at the end of a lesson, for the reader's own code."""
    about = escape(json.dumps({"source": "", "blank": True}))
    heading = _("Your own code")
    how = _(
        "Try your own code here. It can use NumPy, "
        "and the names from the cells above that run in this page."
    )
    return (
        f"<h2>{escape(heading)}</h2><p>{escape(how)}</p>"
        f'<div class="cell" id="scratch" data-code="{about}"><div class="outputs"></div></div>'
    )


def _typeset(bodies: list[str]) -> list[str]:
    # Punctuation goes inside the formula before it, or it could start a line.
    stop = re.compile("(<x-maths>[^<]*)</x-maths>([，。、；：])")
    bodies = [stop.sub(r"\1\\text{\2}</x-maths>", body) for body in bodies]
    typeset = tools.typeset([_formulas(body) for body in bodies])
    in_order = itertools.chain.from_iterable(typeset)
    return [MATHS.sub(lambda formula: next(in_order), body) for body in bodies]


def _formulas(body: str) -> list[tools.Formula]:
    return [tools.Formula(unescape(tex), bool(alone)) for alone, tex in MATHS.findall(body)]


def _search_index(lessons: list[Lesson]) -> bytes:
    """Each section's open text. A folded answer must not turn up in the results."""
    entries = []
    for lesson in lessons:
        unread = r'(?s)<details.*?</details>|<p class="note">.*?</p>'
        html = re.sub(unread, "", "\n".join(lesson.blocks))
        html = MATHS.sub(lambda formula: "…" if "\\" in formula[2] else formula[2], html)
        sections = re.findall(r'(?s)<h[12] id="(.*?)">(.*?)</h[12]>(.*?)(?=<h[12] |\Z)', html)
        for anchor, heading, text in sections:
            link = f"{quote(lesson.name)}.html#{quote(anchor)}"
            entries.append([link, lesson.title, plain_text(heading), plain_text(text)])
    return f"searchIndex({json.dumps(entries, ensure_ascii=False)});\n".encode()


def _at_home(root: str) -> str:
    steps = [
        _("Install Python 3.11 or later."),
        _("Download the course, and unzip it."),
        _("In its folder, run this. On Windows, type py in place of python3."),
    ]
    why = _(
        "A page can run NumPy. For scikit-learn, pandas and your own files, use a computer."
    )
    first = _("The first start installs about 750 MB. Then the lessons open in JupyterLab.")
    title = escape(_("Run it at home"))
    download = escape(_("Download the course"))
    command = "python3 run.py" + (f" --lang {language.code}" if root else "")
    items = "".join(f"<li>{escape(step)}</li>" for step in steps)
    return (
        f"<h1>{title}</h1><p>{escape(why)}</p><ol>{items}</ol>"
        f"<pre>{command}</pre><p>{escape(first)}</p>"
        f'<p class="files"><a href="{root}adaboost-course.zip" download>{download}</a></p>'
    ) + _one_notebook(root)


def _one_notebook(root: str) -> str:
    title = escape(_("One notebook, in Colab or another Jupyter"))
    how = _(
        "Press “Download this notebook” in a lesson, open the file there, and run all cells. "
        "The first cell installs the package from this website. If it cannot reach the "
        "website, download the package here, and put it beside the notebook."
    )
    download = escape(_("Download the package"))
    return (
        f"<h2>{title}</h2><p>{escape(how)}</p>"
        f'<p class="files"><a href="{root}{WHEEL}" download>{download}</a></p>'
    )
