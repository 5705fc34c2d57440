"""What a sheet and its key hold, as words and tables. HTML and LaTeX are made from this."""

import math

import numpy as np

from ...core.trace import Trace
from ...core.vote import sign
from ...numerics import Floats, Ints
from ...practice.problems import Problem
from ...practice.squared_paper import squared_paper
from ...practice.statement import first_weights, given_table
from ...story.explanation import PointColumns
from ...story.round_values import RoundValues
from ...story.steps import Story
from ...words.formats import listing, signed, subscript, width
from ...words.language import _, sentences
from ...words.markup import Box, Table

# So many letters fit across a printed table, beside its headings.
SHEET_LETTERS = 72
KEY_LETTERS = 96
MOST_ACROSS = 12  # points in one table


class PrintedQuestion:
    """All that a sheet shows. It holds no answer."""

    def __init__(self, task: Problem) -> None:
        self.rounds = len(task.trace)
        self.statement = statement(task)
        self.picture = squared_paper(task.data)
        self.rules = rules(task.trace)
        self.round_boxes = round_boxes(task.trace)
        self.point_boxes = point_boxes(task.trace)


def box_row(name: str, trace: Trace) -> list[Box]:
    """A box for each point. Boxes with no name are for working, and are not handed in."""
    return [Box(f"{name}.{i}" if name else "") for i in range(len(trace.data))]


def statement(task: Problem) -> str:
    vote = _("Last, give the vote at each point.")
    if not task.data.has_labels:
        vote = _("Last, write +1 at each point that the vote gets right, and −1 at the others.")
    if task.solved:
        return sentences(task.statement, vote)
    warning = _("Even with no slip, the vote may still get some points wrong.")
    return sentences(task.statement, vote, warning)


def marking_rule() -> str:
    """The rule as students read it. credit.py applies it."""
    return _(
        "Each answer is judged from your own earlier values, and a slip costs one mark, "
        "however often you repeat it. But only right answers earn marks if most of your "
        "rounds are repeats, or if you neither search for the best G nor weigh its mistakes."
    )


def rules(trace: Trace, formulas: bool = True) -> list[str]:
    """The definitions that a sheet lists."""
    digits = _("Write fractions, or decimals to four places.")
    if not formulas:  # these two choices differ between books, and the key depends on them
        return [_("Use the α that has a ½, and scale every weight."), _tie(trace), digits]
    stump = _(
        "A stump predicts one class up to a threshold on one feature, and the other beyond it."
    )
    error = _("e = the total weight of the points where G(x) ≠ y")
    vote = _("f(x) = Σ α G(x), and the vote is its sign; a tie counts as +1.")
    if not trace.data.has_labels:
        stump = _("y G(x) is +1 where G is right, and −1 where it is wrong.")
        vote = _(
            "The vote is right where y f(x) = Σ α y G(x) is above 0; a tie counts as wrong."
        )
    update = _(
        "next D = D exp(−α y G(x)) / Z, "
        "which is D/(2e) for a mistake and D/(2 − 2e) for the rest"
    )
    found = [stump, error, "α = ½ ln((1 − e)/e)", "Z = Σ D exp(−α y G(x))", update, vote]
    if any(math.isinf(r.alpha) for r in trace):
        found.append(
            _("If e is 0 or 1, α is ∞ or −∞ (type inf), Z is 0, and D stays as it is.")
        )
    return [*found, digits]


def _tie(trace: Trace) -> str:
    if trace.data.has_labels:
        return _("A tie in the vote counts as +1.")
    return _("A tie in the vote counts as wrong.")


def vote_heading(trace: Trace) -> str:
    return "sign f(x)" if trace.data.has_labels else "sign y·f(x)"


def final_vote(trace: Trace, f: Floats) -> Ints:
    """The sheet's last row: the sign of f, or for a pool, −1 where the vote is wrong."""
    return sign(f) if trace.data.has_labels else np.where(trace.data.missed_by(f), -1, 1)


def round_boxes(trace: Trace) -> Table:
    kind = _("stump G(x)") if trace.data.has_labels else _("classifier G")
    table = [[_("round"), kind, "e", "α", "Z"]]
    for r in trace:
        m = r.number
        G = str(r.stump) if m <= trace.chosen else Box(f"G{m}")
        table.append([str(m), G, Box(f"e{m}"), Box(f"alpha{m}"), Box(f"Z{m}")])
    return table


def point_boxes(trace: Trace) -> list[Table]:
    start = box_row("", trace) if trace.start.is_equal else first_weights(trace)
    table = [*given_table(trace), ["D₁", *start]]
    for m in range(1, len(trace) + 1):
        table.append([_("G{m} wrong?", m=subscript(m)), *box_row("", trace)])
        table.append([f"D{subscript(m + 1)}", *box_row(f"D{m + 1}", trace)])
    table.append([vote_heading(trace), *box_row("vote", trace)])
    return _blocks(table, SHEET_LETTERS)


class Solution:
    """What a key shows: each round's `working`, and the tables of `points`."""

    def __init__(self, trace: Trace) -> None:
        rounds = [RoundValues.of(trace, r.number) for r in trace]
        self.working = {_("Round {m}", m=now.m): _formulas(now) for now in rounds}
        columns = [PointColumns(now, np.arange(len(trace.data))) for now in rounds]
        table = [*given_table(trace), columns[0].D]
        for column in columns:
            table += [column.G, column.D_next]
        vote = final_vote(trace, rounds[-1].after.f)
        table += [columns[-1].f, [vote_heading(trace), *map(signed, vote)]]
        self.points = _blocks(table, KEY_LETTERS)


def _formulas(now: RoundValues) -> list[str]:
    story = Story(now)
    steps = story.stump(), story.error(), story.alpha(), story.reweight()
    found = [*(step.formula for step in steps), story.total()]
    if now.tried and not now.chosen and len(now.tried.tied) > 1:
        others = listing((f"“{G}”" for G in now.tried.best()[1:]), most=4)
        found.insert(1, _("It ties with {others}.", others=others))
    return found


def _blocks(table: Table, letters: int) -> list[Table]:
    """Cut a table with more points than fit across a page into several of about one width."""
    widest = max(width(cell) for row in table for cell in row[1:])
    room = max(1, min(MOST_ACROSS, letters // (widest + 1)))
    points = len(table[0]) - 1
    blocks = math.ceil(points / room)
    across = math.ceil(points / blocks)
    return [
        [[row[0], *row[first : first + across]] for row in table]
        for first in range(1, points + 1, across)
    ]
