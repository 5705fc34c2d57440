"""explain: a round's seven steps, with a table of its candidates and one of its points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..numerics import Ints
from ..numerics.learner import Tried
from ..words.formats import decimal, numbers, signed, subscript
from ..words.language import _, sentences
from ..words.markup import Table, as_html, html_table, lines, paragraph, text_table
from ..words.summary import why_it_stopped
from .candidates import Candidate, list_candidates
from .round_values import RoundValues, Weights, need_trace
from .steps import FEW, Story, Told

MOST_CANDIDATES = 60


@dataclass(frozen=True)
class Captioned:
    caption: str = ""
    table: Table = ()
    folded: bool = False

    def text(self) -> str:
        return lines(self.caption, text_table(self.table))

    def html(self) -> str:
        table = html_table(self.table)
        if self.folded:
            return f"<details><summary>{as_html(self.caption)}</summary>{table}</details>"
        return paragraph(self.caption) + table


@dataclass(frozen=True, repr=False)
class Explanation:
    """Reads well as text, and better in a notebook."""

    heading: str
    steps: Sequence[Told]
    candidates: Captioned
    points: Captioned

    def __repr__(self) -> str:
        steps = (f"{sentences(_title(s), s.sentence)}\n    {s.formula}" for s in self.steps)
        return lines(self.heading, *steps, self.candidates.text(), self.points.text())

    def _repr_html_(self) -> str:
        steps = "".join(
            "<li><p>"
            + sentences(f"<b>{as_html(_title(s))}</b>", as_html(s.sentence))
            + f"<br>{as_html(s.formula)}</p></li>"
            for s in self.steps
        )
        tables = self.candidates.html() + self.points.html()
        return f"<p><b>{as_html(self.heading)}</b></p><ol>{steps}</ol>{tables}"


def _title(step: Told) -> str:
    return _("{step}.", step=step.title)


def explain(trace: Trace, round: int | None = None) -> Explanation:
    """Write out one round's arithmetic, step by step, in fractions while they are short.

    Args:
        trace: A run, from `ab.boost`.
        round: The round to explain, counted from 1. By default it is the last.

    Returns:
        The seven steps and their tables. They print as text, and show as HTML in a notebook.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> ab.explain(trace, round=2)
        Round 2 of 3
        ...
            e₂ = 1/14 + 1/14 + 1/14 = 3/14 ≈ 0.2143
        ...
    """
    need_trace(trace)
    if not trace and round in (None, 0, 1):
        D = Weights.first(trace)
        candidates = _candidates(trace.data, trace.tried(D.floats), D, 1, None)
        return Explanation(why_it_stopped(0, trace.stop_reason), (), candidates, Captioned())
    now = RoundValues.of(trace, len(trace) if round is None else round)
    heading = _("Round {m:,} of {rounds:,}", m=now.m, rounds=len(trace))
    candidates = _candidates(now.data, now.tried, now.D, now.m, now)
    return Explanation(heading, Story(now).steps(), candidates, _points(now))


def _candidates(
    data: Dataset, tried: Tried | None, D: Weights, m: int, now: RoundValues | None
) -> Captioned:
    """Classifiers against points. A stump search is listed only if it is small."""
    few = len(data) <= FEW
    if tried is None or (tried.cuts and not (few and len(tried.errors) <= MOST_CANDIDATES)):
        return Captioned()
    found = list_candidates(data, tried, D, now, MOST_CANDIDATES)
    shown = np.arange(len(data) if few else 0)
    table = [
        [_("wrong on"), *data.point_names(shown), _("error e"), ""],
        [_("weight D{m}", m=subscript(m)), *numbers(D.at(shown)), "", ""],
    ]
    for row, error in zip(found, numbers([row.error for row in found]), strict=True):
        crosses = ("✗" if row.wrong[i] else "" for i in shown)
        table.append([row.name, *crosses, error, verdict(row, found)])
    if not few:
        del table[1]
    if tried.cuts:
        return Captioned(_("Every stump's error:"), table, folded=True)
    if len(found) < len(tried.errors):
        counts = {"n": len(found), "total": len(tried.errors)}
        return Captioned(_("The best {n} of {total:,} classifiers:", **counts), table)
    return Captioned(_("Every classifier's error:"), table)


def verdict(row: Candidate, rows: list[Candidate]) -> str:
    if row.taken:
        return _("← taken")
    if row.best:
        return _("ties") if any(other.taken and other.best for other in rows) else _("best")
    return ""


class PointColumns:
    """The arithmetic point by point. Each column begins with its heading."""

    def __init__(self, now: RoundValues, rows: Ints) -> None:
        data, m = now.data, subscript(now.m)
        self.names = [_("row") if data.from_file else _("point"), *data.point_names(rows)]
        self.y = ["y", *map(signed, data.y[rows])]
        says = (f"{signed(now.G[i])} ✗" if now.wrong[i] else signed(now.G[i]) for i in rows)
        self.G = [f"G{m}(x)" if data.has_labels else f"y·G{m}(x)", *says]
        self.D = [f"D{m}", *numbers(now.D.at(rows))]
        self.scaled = [_("reweighted"), *(decimal(w * now.r.Z) for w in now.r.D_next[rows])]
        self.D_next = [f"D{subscript(now.m + 1)}", *numbers(now.D_next.at(rows))]
        votes = (decimal(f, sign=True) if f else _("0 (tie)") for f in now.after.f[rows])
        self.f = ["f(x)" if data.has_labels else "y·f(x)", *votes]


def _points(now: RoundValues) -> Captioned:
    """For a large dataset, the heaviest points."""
    c = PointColumns(now, np.sort(np.argsort(-now.r.D_next, kind="stable")[:FEW]))
    labels = [c.y] if now.data.has_labels else []
    table = [*zip(c.names, *labels, c.G, c.D, c.scaled, c.D_next, c.f, strict=True)]
    if len(now.data) <= FEW:
        return Captioned(_("Point by point:"), table)
    every = Story(now).count(len(now.data))
    return Captioned(_("The {n} heaviest of {points}:", n=FEW, points=every), table)
