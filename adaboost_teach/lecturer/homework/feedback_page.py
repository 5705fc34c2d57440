"""A student's feedback: each answer, its mark and the reason, and the worked solution."""

from typing import NamedTuple

from ...practice.by_hand.answers import read_classifier
from ...words import language
from ...words.formats import shorten
from ...words.language import _, sentences, speaking
from .credit import BoxMark, Paper, boxes_of
from .gradebook import Grade
from .pages import render, screen_page
from .sheet import Solution

BETWEEN_ENTRIES = ";  "  # of a list, such as the weights
LONGEST_SHOWN = 400  # characters of one answer


class MarkedAnswer(NamedTuple):
    label: str
    typed: str
    earned: bool
    reason: str


def feedback_page(grade: Grade, code: str) -> bytes:
    """The page in the language `code`."""
    paper = grade.paper
    is_foreign = code != language.code
    with speaking(code):
        if paper and is_foreign:  # mark it again, to have the reasons in that language
            paper = Paper(paper.key, paper.answers)
        marked = {"work": _work(paper), "answers": Solution(paper.key)} if paper else {}
        title = _("AdaBoost homework: feedback")
        body = render("feedback.html", grade=grade, **marked)
        return screen_page(f"{title}: {grade.student}", body)


def _work(paper: Paper) -> dict[str, list[MarkedAnswer]]:
    """The answers under each heading."""
    work = {}
    for r in paper.key:
        boxes = boxes_of(paper.key, r.number).values()
        work[_("Round {m}", m=r.number)] = [_marked(paper, box) for box in boxes]
    work[_("The vote")] = [_marked(paper, "vote")]
    return work


def _marked(paper: Paper, box: str) -> MarkedAnswer:
    mark = paper.marks[box]
    return MarkedAnswer(mark.finding.label(), _typed(paper, mark), mark.earned, _reason(mark))


def _typed(paper: Paper, mark: BoxMark) -> str:
    typed = paper.typed(mark.box)
    if typed is ...:
        return ""
    if mark.quantity == "stump" and not mark.finding.unread and language.code != "en":
        return str(read_classifier(typed, paper.key.data))  # a hand-in has it in English
    text = typed if isinstance(typed, str) else BETWEEN_ENTRIES.join(typed)
    return shorten(text, LONGEST_SHOWN)


def _reason(mark: BoxMark) -> str:
    if mark.finding.verdict == "blank":
        return _("Not answered.")
    more = ""
    if mark.withheld:
        more = _("No mark: your rounds are repeats, or show no search and no weighing.")
    elif mark.repeats:
        more = _("This slip has already cost its mark, at {answer}.", answer=mark.repeats)
    return sentences(mark.finding.message, more)
