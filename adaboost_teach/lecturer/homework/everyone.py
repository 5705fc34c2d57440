"""everyone.html asks for an id, and then is that student's page. Its script is everyone.js."""

import json
import re
from collections import defaultdict

from ...jupyter.files import asset
from ...practice.problems import Problem
from ...words.language import _
from ...words.markup import as_html
from .pages import document
from .stored import fingerprint
from .student_page import TYPING, page_body

PIECE = re.compile(r"(?=<svg|<tr|<fieldset)|(?<=</svg>)")  # pages share most of these


def everyone_page(tasks: dict[str, Problem], homework: str) -> bytes:
    pieces: dict[str, int] = {}
    pages = defaultdict(list)  # ids that differ only in their capitals share a hash
    for student, task in tasks.items():
        parts = PIECE.split(page_body("", task, homework))
        page = {
            "capitals": [k for k, letter in enumerate(student) if "A" <= letter <= "Z"],
            "pieces": [pieces.setdefault(part, len(pieces)) for part in parts],
        }
        pages[lookup(homework, student)].append(page)
    title = _("AdaBoost homework")
    about = {
        "homework": homework,
        "pieces": list(pieces),
        "pages": dict(sorted(pages.items())),  # and not in the order of the class list
        "unknown": _("That id is not in this class. Check it, and type it again."),
        "another": _("Not you? Type another id."),
    }
    data = json.dumps(about, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    ask, button = as_html(_("Your student id")), as_html(_("Open my homework"))
    no_script = as_html(_("To hand in, open this file in a web browser, with JavaScript on."))
    the_class = fingerprint(" ".join([homework, str(len(tasks)), *sorted(pages)]).encode())
    form = (
        f'<main data-homework="{homework}" data-class="{the_class}" class="who">'
        f"<h1>{as_html(title)}</h1><noscript><p><b>{no_script}</b></p></noscript>"
        f'<form><label>{ask} <input name="id" required autofocus {TYPING}></label>'
        f'<button class="first">{button}</button></form><p role="alert"></p></main>'
    )
    scripts = (
        f'<script type="application/json">{data}</script>'
        f"<script>\n{asset('lecturer/homework/hand_in.js')}{asset('lecturer/homework/everyone.js')}</script>"
    )
    return document(title, [form, scripts], "screen.css")


def lookup(homework: str, student: str) -> str:
    """The hash FNV-1a, as in everyone.js. A browser lends its own only to a secure address."""
    value = 0xCBF29CE484222325
    for byte in f"{student} {homework}".encode().lower():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value >> 16:x}"
