"""From one student's hand-ins to a grade, and what the lecturer should look at."""

from collections import defaultdict
from collections.abc import Iterator

from ...core.trace import Trace
from ...words.formats import listing
from ...words.language import _, sentences
from .credit import Paper
from .gradebook import Grade
from .report import Note
from .stored import HandIn


def shared_uploaders(hand_ins: list[HandIn]) -> Iterator[Note]:
    """A note for each uploader who handed in for more than one id."""
    by_uploader = defaultdict(list)
    for hand_in in hand_ins:
        by_uploader[hand_in.uploader].append(hand_in)
    for uploader, theirs in by_uploader.items():
        ids = sorted({one.student for one in theirs})
        if uploader and len(ids) > 1:
            why = _(
                "One uploader handed in for {ids}: {files}.",
                ids=listing(ids),
                files=listing(one.file for one in theirs),
            )
            yield Note("same uploader", uploader, why)


def grade(
    student: str,
    trace: Trace,
    hand_ins: list[HandIn],
    override: float | None,
    notes: list[Note],
) -> Grade:
    """One student's grade. What the lecturer should look at is added to `notes`."""
    hand_ins = sorted(hand_ins, key=lambda hand_in: hand_in.saved or 0)
    papers = [Paper(trace, hand_in.answers) for hand_in in hand_ins]
    status, why = _status(hand_ins, [paper.score for paper in papers])
    paper = papers[-1] if status in ("marked", "repeated") else None
    if override is not None:
        status = "overridden"
        why = _overridden(override, paper)
        # If the score was held, the feedback shows the paper that scores nearest to it.
        paper = paper or min(papers, key=lambda one: abs(one.score - override), default=None)
    if why:
        notes.append(Note(status, student, why))
    if paper and override is None:
        notes += _to_look_at(student, paper)
    language = hand_ins[-1].language if hand_ins else ""
    return Grade(student, trace, status, paper, override, language)


def _overridden(score: float, paper: Paper | None) -> str:
    marked = _("The hand-in scores {n}.", n=paper.score) if paper else ""
    return sentences(_("You set the score to {score:g}.", score=score), marked)


def _status(hand_ins: list[HandIn], scores: list[int]) -> tuple[str, str]:
    """The grade's status, and what to tell the lecturer. The hand-ins are in order of time."""
    if not hand_ins:
        return "missing", _("No hand-in was found.")
    if len(hand_ins) == 1:
        return "marked", ""
    # Each file is listed with its score, so that a last one that is nearly empty stands out.
    scored = [
        _("{file} (score {n})", file=hand_in.file, n=score)
        for hand_in, score in zip(hand_ins, scores, strict=True)
    ]
    files = listing(scored, most=len(scored))
    if doubt := _doubt(hand_ins, scores):
        mend = _("There are {files}. Decide, and give the score in overrides.", files=files)
        return "held", sentences(doubt, mend)
    last = hand_ins[-1].file
    why = _("There are {files}. The last saved, {file}, was marked.", files=files, file=last)
    return "repeated", why


def _doubt(hand_ins: list[HandIn], scores: list[int]) -> str:
    """The reason to doubt that the last file is the student's own revision, if there is one."""
    if all(hand_in.answers == hand_ins[-1].answers for hand_in in hand_ins):
        return ""
    uploaders = sorted({hand_in.uploader for hand_in in hand_ins} - {""})
    if len(uploaders) > 1:
        return _("No score yet: the files come from {names}.", names=listing(uploaders))
    last = hand_ins[-1]
    others = [hand_in for hand_in in hand_ins if hand_in.answers != last.answers]
    if any(hand_in.saved in (None, last.saved) for hand_in in others):
        return _("No score yet: the files differ, and none is the latest.")
    if all(hand_in.uploader for hand_in in hand_ins):
        return ""
    is_emptier = any(hand_in.answered > last.answered for hand_in in others)
    came_another_way = bool(uploaders) and scores[-1] < max(scores)
    if is_emptier or came_another_way:
        return _("No score yet: the latest file is worse, and may be someone else's.")
    return ""


def _to_look_at(student: str, paper: Paper) -> Iterator[Note]:
    marks = paper.marks.values()
    for one in marks:
        if one.finding.unread:
            why = _("{box} got no mark. {reason}", box=one.box, reason=one.finding.message)
            yield Note("unread answer", student, why)
    if withheld := sum(one.withheld for one in marks):
        why = _(
            "The rounds are repeats, or show no search and no weighing. "
            "So only right answers earned marks: {score}, in place of {full}.",
            score=paper.score,
            full=paper.score + withheld,
        )
        yield Note("withheld", student, why)
    elif guessed := [one.box for one in marks if one.repeats and not one.finding.causes]:
        why = _(
            "No known slip explains {boxes}. It was taken for an earlier one, made again.",
            boxes=listing(guessed),
        )
        yield Note("same slip", student, why)
