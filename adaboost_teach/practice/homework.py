"""Printable homework: a page for each student, and a separate key."""

import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..engine.progress import progress
from ..engine.round_values import RoundValues
from ..jupyter.files import show_file, write_whole
from ..trace import sign
from ..words.explanation import PointColumns
from ..words.formats import listing, signed, subscript
from ..words.language import N_, _, sentences
from ..words.markup import as_html, html_table
from ..words.story import Story
from .problems import Problem, problem, seed_text
from .squared_paper import squared_paper

LONGEST_ID = 100  # characters; more would push a sheet onto a second page
RULES = (
    N_("G(x) says one class up to a threshold on one feature, and the other class beyond it."),
    N_("e = the total weight of the points where G(x) ≠ y"),
    "α = ½ ln((1 − e)/e)",
    "Z = Σ D exp(−α y G(x))",
    N_(
        "next D = D exp(−α y G(x)) / Z, "
        "which is D/(2e) for a mistake and D/(2 − 2e) for the rest"
    ),
    N_("f(x) = Σ α G(x), and the vote is its sign; a tie counts as +1."),
    N_("Write e and D as fractions; α and Z to four places."),
)


def homework(
    ids: Iterable[Any],
    folder: str | Path,
    *,
    points: int = 10,
    features: int = 2,
    rounds: int = 3,
    salt: str = "",
) -> tuple[Path, Path]:
    """Write sheets.html and key.html into `folder`, and return their paths.

    A student's problem is `problem(salt + id)`. A new salt gives each student a new
    problem, which nobody can know before the sheets are out. It hides no answer after
    that: the points are on the sheet, and `boost` solves them.
    """
    names, sheets, keys = _names(ids), [], []
    if not isinstance(salt, str) or len(salt) > LONGEST_ID:
        raise ValueError(
            _('salt is a short text, such as "week 3, heron", not {salt!r}.', salt=salt)
        )
    for name in progress(names, N_("Writing sheet {n:,} of {total:,}")):
        task = problem(salt + name, points=points, features=features, rounds=rounds)
        sheets.append(_sheet(name, task))
        keys.append(_key(name, task))
    paths = Path(folder).expanduser() / "sheets.html", Path(folder).expanduser() / "key.html"
    pages = (
        _document(_("AdaBoost homework"), sheets),
        _document(_("AdaBoost homework: key"), keys),
    )
    for path, page in zip(paths, pages, strict=True):  # both, before either is written
        if path.exists() and _unstyled(path.read_bytes()) != _unstyled(page):
            raise FileExistsError(
                _(
                    "{path} already holds something else. Choose another folder, or delete it.",
                    path=path,
                )
            )
    for path, page in zip(paths, pages, strict=True):
        if not path.exists():
            write_whole(path, page)
        show_file(path)
    return paths


def _unstyled(page: bytes) -> bytes:
    """The same homework in another look is still the same homework."""
    return re.sub(rb'<style>.*?</style>| style="[^"]*"', b"", page, flags=re.DOTALL)


def _names(ids: Iterable[Any]) -> list[str]:
    listed = isinstance(ids, Iterable) and not isinstance(ids, str | bytes)
    names = [seed_text(one) for one in ids] if listed and not hasattr(ids, "columns") else []
    if not names:
        raise ValueError(
            _('ids is a list with an id for each student, such as ["s01", "s02"].')
        )
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(
            _("Each id must differ, but these repeat: {ids}.", ids=listing(repeated))
        )
    if len(longest := max(names, key=len)) > LONGEST_ID:
        raise ValueError(
            _("An id has at most {n} characters: shorten {id!r}.", n=LONGEST_ID, id=longest)
        )
    return names


def _sheet(name: str, task: Problem) -> str:
    """Made from the question alone, so that no answer can be found in the source."""
    rounds, blank = range(1, len(task.trace) + 1), [""] * len(task.data)
    weights = [*task.table(), ["D₁", *blank]]
    for m in rounds:
        weights.append([_("G{m} wrong?", m=subscript(m)), *blank])
        weights.append([f"D{subscript(m + 1)}", *blank])
    weights.append(["sign f(x)", *blank])
    stumps = [
        [_("round"), _("stump G(x)"), "e", "α", "Z"],
        *([str(m), *[""] * 4] for m in rounds),
    ]
    rules = "".join(f"<li>{as_html(_(rule))}</li>" for rule in RULES)
    title = as_html(_("AdaBoost homework"))
    statement = sentences(task.statement, _("Last, give the vote at each point."))
    return (
        f'<section style="--rounds:{len(rounds)}"><h1>{title} <bdi>{as_html(name)}</bdi></h1>'
        f"<p>{as_html(statement)}</p>"
        f'<div class="beside">{squared_paper(task.data)}<ul>{rules}</ul></div>'
        f'<div class="stumps">{html_table(stumps)}</div>'
        f'<div class="weights">{html_table(weights)}</div></section>'
    )


def _key(name: str, task: Problem) -> str:
    rounds = [RoundValues.of(task.trace, r.number) for r in task.trace]
    columns = [PointColumns(now, task.data.rows - 1) for now in rounds]
    weights = [*task.table(), columns[0].D]
    for column in columns:
        weights += [column.G, column.D_next]
    weights += [columns[-1].f, ["sign f(x)", *map(signed, sign(rounds[-1].after.f))]]
    title, seed = as_html(_("Key")), as_html(_("Seed:"))
    return (
        f'<section class="key"><h1>{title} <bdi>{as_html(name)}</bdi></h1>'
        f"<p>{seed} <bdi>{as_html(task.seed)}</bdi></p>"
        f'<ul class="working">{"".join(map(_working, rounds))}</ul>'
        f'<div class="weights">{html_table(weights)}</div></section>'
    )


def _working(now: RoundValues) -> str:
    story = Story(now)
    steps = story.stump(), story.error(), story.alpha(), story.reweight()
    formulas = "<br>".join(map(as_html, [*(step.formula for step in steps), story.total()]))
    heading = as_html(_("Round {m}", m=now.m))
    return f"<li><b>{heading}</b><br>{formulas}</li>"


def _document(title: str, sections: list[str]) -> bytes:
    css = files(__package__).joinpath("homework.css").read_text(encoding="utf-8")
    head = f'<meta charset="utf-8"><title>{as_html(title)}</title><style>\n{css}</style>'
    body = "\n".join(sections)
    page = (
        f'<!doctype html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'
    )
    return page.encode()
