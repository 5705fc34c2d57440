"""Printable homework: a page for each student, and a separate key."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..explain import STEPS, explain
from ..files import show_file, write_whole
from ..progress import progress
from ..text import as_html, html_table, listing, subscript
from .picture import picture
from .problems import Problem, problem, seed_text

LONGEST_ID = 100  # characters; more would push a sheet onto a second page
RULES = (
    "G(x) says one class up to a threshold on one feature, and the other class beyond it.",
    "e = the total weight of the points where G(x) ≠ y",
    "α = ½ ln((1 − e)/e)",
    "Z = Σ D exp(−α y G(x))",
    "next D = D exp(−α y G(x)) / Z, which is D/(2e) for a mistake and D/(2 − 2e) for the rest",
    "f(x) = Σ α G(x), and the vote is its sign; a tie counts as +1.",
    "Write e and D as fractions; α and Z to four places.",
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
        raise ValueError(f'salt is a short text, such as "week 3, heron", not {salt!r}.')
    for name in progress(names, "Writing sheet"):
        task = problem(salt + name, points=points, features=features, rounds=rounds)
        sheets.append(_sheet(name, task))
        keys.append(_key(name, task))
    paths = Path(folder).expanduser() / "sheets.html", Path(folder).expanduser() / "key.html"
    pages = _document("AdaBoost homework", sheets), _document("AdaBoost homework: key", keys)
    for path, page in zip(paths, pages, strict=True):  # both, before either is written
        if path.exists() and path.read_bytes() != page:
            raise FileExistsError(
                f"{path} already holds something else. Choose another folder, or delete it."
            )
    for path, page in zip(paths, pages, strict=True):
        write_whole(path, page)
        show_file(path)
    return paths


def _names(ids: Iterable[Any]) -> list[str]:
    listed = isinstance(ids, Iterable) and not isinstance(ids, str | bytes)
    names = [seed_text(one) for one in ids] if listed and not hasattr(ids, "columns") else []
    if not names:
        raise ValueError('ids is a list with an id for each student, such as ["s01", "s02"].')
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(f"Each id must differ, but these repeat: {listing(repeated)}.")
    if len(longest := max(names, key=len)) > LONGEST_ID:
        raise ValueError(f"An id has at most {LONGEST_ID} characters: shorten {longest!r}.")
    return names


def _sheet(name: str, task: Problem) -> str:
    """Made from the question alone, so that no answer can be found in the source."""
    rounds, blank = range(1, len(task.trace) + 1), [""] * len(task.data)
    weights = [*task.table(), ["D₁", *blank]]
    for m in rounds:
        weights += [[f"G{subscript(m)} wrong?", *blank], [f"D{subscript(m + 1)}", *blank]]
    weights += [["sign f(x)", *blank]]
    stumps = [["round", "stump G(x)", "e", "α", "Z"], *([str(m), *[""] * 4] for m in rounds)]
    rules = "".join(f"<li>{as_html(rule)}</li>" for rule in RULES)
    return (
        f'<section style="--rounds:{len(rounds)}">'
        f"<h1>AdaBoost homework <bdi>{as_html(name)}</bdi></h1>"
        f"<p>{as_html(task.statement)} Last, give the vote at each point.</p>"
        f'<div class="beside">{picture(task.data)}<ul>{rules}</ul></div>'
        f'<div class="stumps">{html_table(stumps)}</div>'
        f'<div class="weights">{html_table(weights)}</div></section>'
    )


def _key(name: str, task: Problem) -> str:
    stories = [explain(task.trace, r.number) for r in task.trace]
    weights, working = task.table(), []
    for m, story in enumerate(stories, 1):
        _, _, G, D, _, D_next, f = map(list, zip(*story.table, strict=True))
        weights += [D, G, D_next][m > 1 :]
        step = dict(zip(STEPS, story.steps, strict=True))
        lines = [step[s].formula for s in ("stump", "error", "alpha", "reweight")]
        lines += [step["normalise"].formula.split(";")[0]]  # the weights are in the table
        working += [f"<li><b>Round {m}</b><br>{'<br>'.join(map(as_html, lines))}</li>"]
    weights += [f, ["sign f(x)", *("−1" if vote[0] == "−" else "+1" for vote in f[1:])]]
    return (
        f'<section class="key"><h1>Key <bdi>{as_html(name)}</bdi></h1>'
        f"<p>Seed: <bdi>{as_html(task.seed)}</bdi></p>"
        f'<ul class="working">{"".join(working)}</ul>'
        f'<div class="weights">{html_table(weights)}</div></section>'
    )


def _document(title: str, sections: list[str]) -> bytes:
    css = files(__package__).joinpath("sheets.css").read_text(encoding="utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>\n{css}</style>'
    body = "\n".join(sections)
    page = (
        f'<!doctype html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'
    )
    return page.encode()
