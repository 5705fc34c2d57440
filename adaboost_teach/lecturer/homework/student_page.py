"""One student's page: boxes to type in, and the sheet to print. Its script is hand_in.js."""

import json
from collections.abc import Callable
from html import escape

from ...core.dataset import Dataset
from ...core.pool import Pool
from ...core.stumps import Stump
from ...core.trace import Round, Trace
from ...jupyter.files import asset
from ...practice.by_hand.formulas import LONGEST_ANSWER
from ...practice.problems import Problem
from ...practice.squared_paper import squared_paper
from ...practice.statement import first_weights
from ...words import language
from ...words.formats import signed, subscript
from ...words.language import _, english, sentences, speaking
from ...words.markup import Table, as_html, html_table
from ...words.summary import if_else
from .pages import bullets, cell, document, heading, sheet
from .sheet import boxes, marking_rule, rules, statement, vote_heading
from .stored import HAND_IN_FORMAT, LARGEST_HAND_IN

GAP = "\1"  # where the threshold goes in a stump's sentence
TYPING = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


def student_page(student: str, task: Problem, homework: str) -> bytes:
    title = _("AdaBoost homework")
    script = f"<script>\n{asset('lecturer/homework/hand_in.js')}openPaper();\n</script>"
    body = page_body(student, task, homework)
    return document(f"{title}: {student}", [body, script], "screen.css")


def page_body(student: str, task: Problem, homework: str) -> str:
    trace, title = task.trace, _("AdaBoost homework")
    paper = {"format": HAND_IN_FORMAT, "homework": homework, "id": student}
    about = {
        "paper": paper | {"language": language.code},
        "largest": LARGEST_HAND_IN,
        "words": _words(),
    }
    how = _("Work on paper, then type your answers as fractions, decimals or formulas.")
    no_script = _("To hand in, open this file in a web browser, with JavaScript on.")
    form = (
        f'<main data-homework="{homework}" data-about="{escape(json.dumps(about))}">'
        f"{heading(title, student)}<noscript><p><b>{as_html(no_script)}</b></p></noscript>"
        f'<p>{as_html(statement(task))}</p><div class="beside">{squared_paper(task.data)}'
        f'{bullets(rules(trace))}</div><div class="wide">{_question(task)}</div>'
        f"<p>{as_html(sentences(how, marking_rule()))}</p>"
        f"{''.join(_round(trace, r) for r in trace)}{_vote(trace)}{_buttons()}</main>"
    )
    return f"{form}\n{sheet(student, task)}"


def _words() -> dict[str, str]:
    """The script fills in what stands in braces."""
    return {
        "kept": _("Your typing is kept in this browser."),
        "notKept": _("This browser cannot keep your typing. Press Hand in before you leave."),
        "saved": _(
            "Look for {file} in your downloads, and send it as your course asks. "
            "If no file came, send the text below in its place.",
            file="{file}",
        ),
        "copied": _("Copied. Paste all of it where your course asks."),
        "notCopied": _("Select all of the text, and copy it."),
        "empty": _("Boxes still empty: {n}.", n="{n}"),
        "replace": _("Replace what you have typed here with the answers in that file?"),
        "loaded": _("Your answers are loaded. Revise them, and press Hand in again."),
        "unreadable": _("That is not a file from the Hand in button. Nothing was changed."),
        "another": _("That file is for another homework or student. Nothing was changed."),
    }


def _question(task: Problem) -> str:
    """A row for each point, since a phone is narrow. A pool keeps its row for each name."""
    table: Table = task.table()
    return html_table([*zip(*table, strict=True)] if task.data.has_labels else table)


def _round(trace: Trace, r: Round) -> str:
    m, now, after = r.number, subscript(r.number), subscript(r.number + 1)
    if m <= trace.chosen:
        G = f"<p>{as_html(f'G{now}: {r.stump}')}</p>"
    else:
        G = _label(f"G{now}", _select(f"G{m}", _forms(trace.data), f"G{now}"))
        if trace.data.has_labels:
            name = _("G{m}: threshold t", m=now)
            G += _label(
                "t", f'<input data-threshold="G{m}" {_typing(name, LONGEST_ANSWER // 5)}>'
            )
    symbols = {"e": "e", "alpha": "α", "Z": "Z"}
    numbers = (_label(s + now, _input(f"{q}{m}", s + now)) for q, s in symbols.items())
    before = boxes(f"D{m}", trace) if m > 1 else first_weights(trace)
    rows = (
        cell(point) + cell(D) + f"<td>{_input(box.name, _of_point(f'D{after}', point))}</td>"
        for point, D, box in zip(
            trace.data.point_names(), before, boxes(f"D{m + 1}", trace), strict=True
        )
    )
    table = _table([_("point"), f"D{now}", f"D{after}"], list(rows))
    return _fieldset(
        _("Round {m}", m=m), f'<div class="numbers">{G}{"".join(numbers)}</div>{table}'
    )


def _vote(trace: Trace) -> str:
    sides = [(signed(side), signed(side)) for side in (1, -1)]
    name = vote_heading(trace)
    rows = [
        cell(point) + f"<td>{_select(box.name, sides, _of_point(name, point))}</td>"
        for point, box in zip(trace.data.point_names(), boxes("vote", trace), strict=True)
    ]
    return _fieldset(_("The vote"), _table([_("point"), name], rows))


def _forms(data: Dataset) -> list[tuple[str, str]]:
    """Each way that a classifier can be written: its sentence, and what a student sees."""
    if isinstance(data, Pool):
        return [(c.name, c.name) for c in data.classifiers]
    with speaking("en"):  # so that a hand-in is the same in every language
        stored = _sentences(data, data.class_name, english)
    return list(zip(stored, _sentences(data, signed, str), strict=True))


def _sentences(
    data: Dataset, name_of: Callable[[int], str], worded: Callable[[str], str]
) -> list[str]:
    features = zip(map(worded, data.feature_names), data.kinds, strict=True)
    conditions = [name if kind == "yes/no" else f"{name} ≤ {GAP}" for name, kind in features]
    cuts = [if_else(name_of(side), c, name_of(-side)) for c in conditions for side in (1, -1)]
    return cuts + [str(Stump(0, float("inf"), side, data)) for side in (1, -1)]


def _select(name: str, forms: list[tuple[str, str]], label: str) -> str:
    options = ['<option value=""></option>']
    for sentence, shown in forms:
        before, gap, after = map(escape, sentence.partition(GAP))
        rest = f' data-after="{after}"' if gap else ""
        options.append(
            f'<option value="{before}"{rest}>{escape(shown.replace(GAP, "t"))}</option>'
        )
    return f'<select name="{name}" aria-label="{escape(label)}">{"".join(options)}</select>'


def _input(name: str, label: str) -> str:
    return f'<input name="{name}" {_typing(label, LONGEST_ANSWER)}>'


def _typing(label: str, longest: int) -> str:
    return f'aria-label="{escape(label)}" maxlength="{longest}" enterkeyhint="next" {TYPING}'


def _of_point(name: str, point: str) -> str:
    return _("{name}, point {point}", name=name, point=point)


def _label(name: str, control: str) -> str:
    return f"<label><span>{as_html(name)} =</span>{control}</label>"


def _table(headings: list[str], rows: list[str]) -> str:
    head = "".join(cell(text, "th") for text in headings)
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _fieldset(title: str, content: str) -> str:
    return f"<fieldset><legend>{as_html(title)}</legend>{content}</fieldset>"


def _buttons() -> str:
    hand_in, load = as_html(_("Hand in")), as_html(_("Load a saved file"))
    text, copy = escape(_("Your hand-in as text")), as_html(_("Copy the text"))
    return (
        f'<footer><button id="hand-in" class="first">{hand_in}</button> '
        f'<button id="load">{load}</button><input type="file" hidden><p role="status"></p>'
        f'<div id="as-text" hidden><textarea aria-label="{text}" readonly></textarea>'
        f'<button id="copy">{copy}</button></div></footer>'
    )
