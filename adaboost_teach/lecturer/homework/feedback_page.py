"""A student's feedback: each answer, its mark and the reason, and the worked solution."""

from ...practice.by_hand.answers import read_classifier
from ...practice.feedback import VERDICT_SIGNS
from ...words import language
from ...words.formats import shorten
from ...words.language import _, sentences, speaking
from ...words.markup import as_html, paragraph
from .credit import Mark, Paper, boxes_of
from .gradebook import Grade
from .pages import document, heading, solution
from .sheet import marking_rule


def feedback_page(grade: Grade, code: str) -> bytes:
    paper, is_foreign = grade.paper, code != language.code
    with speaking(code):
        if paper and is_foreign:  # its reasons are in the lecturer's language
            paper = Paper(paper.key, paper.answers)
        title = _("AdaBoost homework: feedback")
        # With no paper there is no solution either, since the work may still come.
        body = _score(grade) + (_marked_work(paper) if paper else "")
        page = f"<main>{heading(title, grade.student)}{body}</main>"
        return document(f"{title}: {grade.student}", [page], "screen.css")


def _score(grade: Grade) -> str:
    if grade.score is None:
        return paragraph(_("No hand-in could be marked for you. Please ask your lecturer."))
    score = _("Your score is {score} out of {most}.", score=grade.score, most=len(grade.boxes))
    how = marking_rule() if grade.override is None else _("Your lecturer set this score.")
    return f"<p><b>{as_html(score)}</b></p>{paragraph(how)}"


def _marked_work(paper: Paper) -> str:
    parts = {
        _("Round {m}", m=r.number): [*boxes_of(paper.key, r.number).values()] for r in paper.key
    }
    parts[_("The vote")] = ["vote"]
    work = "".join(
        f"<h2>{as_html(title)}</h2>"
        + "".join(_answer(paper, paper.marks[box]) for box in boxes)
        for title, boxes in parts.items()
    )
    title = as_html(_("The worked solution"))
    return f'{work}<h2>{title}</h2><div class="key">{solution(paper.key)}</div>'


def _answer(paper: Paper, mark: Mark) -> str:
    finding, score = mark.finding, f"{mark.earned:d}/1"
    label = _("{mark} {about}:", mark=VERDICT_SIGNS[finding.verdict], about=finding.about)
    looks = "answer earned" if mark.earned else "answer"
    return (
        f'<div class="{looks}"><small>{score}</small><b>{as_html(label)}</b> '
        f"<bdi>{as_html(_typed(paper, mark))}</bdi><br>{as_html(_reason(mark))}</div>"
    )


def _typed(paper: Paper, mark: Mark) -> str:
    if (typed := paper.typed(mark.box)) is ...:
        return ""
    if mark.quantity == "stump" and not mark.finding.unread and language.code != "en":
        return str(read_classifier(typed, paper.key.data))  # a hand-in has it in English
    return shorten(typed if isinstance(typed, str) else ";  ".join(typed), 400)


def _reason(mark: Mark) -> str:
    if mark.finding.verdict == "blank":
        return _("Not answered.")
    more = ""
    if mark.withheld:
        more = _("No mark: your rounds are repeats, or show no search and no weighing.")
    elif mark.repeats:
        more = _("This slip has already cost its mark, at {answer}.", answer=mark.repeats)
    return sentences(mark.finding.message, more)
