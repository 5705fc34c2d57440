"""Sheets and keys as HTML that needs no other file."""

import re
from html import escape, unescape
from pathlib import Path

from ...core.trace import Trace
from ...jupyter.files import asset
from ...practice.problems import Problem
from ...practice.squared_paper import squared_paper
from ...words.language import _, html_tag
from ...words.markup import Table, as_html, html_table
from .sheet import Box, Key, marking_rule, point_boxes, round_boxes, rules, statement


def read_page(path: Path) -> str:
    """One that we wrote. It may have been edited or deleted since."""
    return path.read_text("utf-8", errors="replace") if path.is_file() else ""


def from_html(shown: str) -> str:
    """Undo `as_html`."""
    return unescape(re.sub("</?span>", "", shown))


def document(title: str, sections: list[str], *styles: str) -> bytes:
    css = asset(*(f"lecturer/homework/{name}" for name in ["sheet.css", *styles]))
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>\n{css}</style>"
    )
    body = "\n".join(sections)
    page = f"{html_tag()}<head>{head}</head><body>\n{body}\n</body></html>"
    return f"<!doctype html>\n{page}\n".encode()


def heading(title: str, student: str) -> str:
    return f"<h1>{as_html(title)} <bdi>{as_html(student)}</bdi></h1>"


def bullets(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{as_html(item)}</li>" for item in items) + "</ul>"


def cell(text: str, tag: str = "td") -> str:
    box = f' data-box="{text.name}"' if isinstance(text, Box) else ""
    return f"<{tag}{box}>{as_html(text)}</{tag}>"


def table_of_boxes(rows: Table) -> str:
    head = "".join(cell(text, "th") for text in rows[0])
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def sheet(student: str, task: Problem) -> str:
    """Made from the question alone, so that no answer can be found in the source."""
    trace, title = task.trace, heading(_("AdaBoost homework"), student)
    weights = "".join(map(table_of_boxes, point_boxes(trace)))
    return (
        f'<section style="--rounds:{len(trace)}">{title}<p>{as_html(statement(task))}</p>'
        f'<div class="beside">{squared_paper(task.data)}{bullets(rules(trace))}</div>'
        f'<div class="stumps">{table_of_boxes(round_boxes(trace))}</div>'
        f'<div class="weights">{weights}</div>'
        f"<p><small>{as_html(marking_rule())}</small></p></section>"
    )


def key(student: str, task: Problem) -> str:
    label = as_html(_("Seed:"))
    seed = f"<p>{label} <bdi>{as_html(task.seed)}</bdi></p>" if task.seed else ""
    title = heading(_("Key"), student)
    return f'<section class="key">{title}{seed}{solution(task.trace)}</section>'


def solution(trace: Trace) -> str:
    answers = Key(trace)
    working = "".join(
        f"<li><b>{as_html(title)}</b><br>{'<br>'.join(map(as_html, formulas))}</li>"
        for title, formulas in answers.working.items()
    )
    weights = "".join(map(html_table, answers.points))
    return f'<ul class="working">{working}</ul><div class="weights">{weights}</div>'
