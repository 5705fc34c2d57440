"""What marking tells the lecturer."""

import warnings
from collections import Counter
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ...practice.squared_paper import as_image, svg
from ...scenes.styles import BLUE
from ...words.formats import listing
from ...words.language import N_, _, ngettext, sentences
from ...words.markup import lines, text_table
from .credit import BoxMark, Paper
from .gradebook import Grade
from .pages import render, screen_page

MOST_BARS = 10
SLIP_NAMES = {
    "counted": N_("Counted the mistakes, and did not weigh them"),
    "tally": N_("Gave the number of mistakes as e"),
    "stale": N_("Used last round's weights"),
    "equal_start": N_("Started from equal weights"),
    "complement": N_("Gave 1 − e as e"),
    "averaged": N_("Averaged the weights"),
    "ensemble": N_("Went by the vote's mistakes"),
    "no_half": N_("Left the ½ out of α"),
    "log10": N_("Took log₁₀ for ln"),
    "log2": N_("Took log₂ for ln"),
    "no_half_log10": N_("Took log₁₀, and left out the ½"),
    "no_half_log2": N_("Took log₂, and left out the ½"),
    "upside_down": N_("Turned α's ratio upside down"),
    "sign": N_("Flipped the exponent's sign"),
    "twice": N_("Doubled the exponent"),
    "one_sided": N_("Scaled only the mistakes"),
    "unnormalised": N_("Did not normalise"),
    "old_total": N_("Took Z as 1"),
    "unchanged": N_("Left the weights unchanged"),
    "flipped": N_("Swapped the stump's sides"),
    "rough": N_("Rounded too early"),
    # A wrong answer that no known slip explains goes by its quantity.
    "stump": N_("Missed the best classifier"),
    "error": N_("Another mistake in e"),
    "alpha": N_("Another mistake in α"),
    "Z": N_("Another mistake in Z"),
    "D_next": N_("Another mistake in the weights"),
    "vote": N_("A mistake in the vote"),
}


class Note(NamedTuple):
    """Something for the lecturer to look at."""

    kind: str
    name: str  # of a student or a file
    why: str


@dataclass(frozen=True, repr=False)
class Report:
    path: Path  # of the grades
    grades: list[Grade]
    notes: list[Note]

    @property
    def scores(self) -> dict[str, float | None]:
        return {grade.student: grade.score for grade in self.grades}

    def fill(self, gradebook: str | Path, *, id: str, score: str) -> Path:
        """Fill the scores into a copy of a course system's CSV, and return its path.

        Every other cell stays as it was.

        Args:
            gradebook: The CSV that the course system exported.
            id: The name of its column of ids.
            score: The name of its column for this homework.

        Example:
            >>> from pathlib import Path
            >>> sheets, key = ab.homework(["s001"], "week5")
            >>> report = ab.mark("week5", overrides={"s001": 14})
            >>> size = Path("gradebook.csv").write_text("ID,Week 5\\ns001,\\n")
            >>> print(report.fill("gradebook.csv", id="ID", score="Week 5").read_text())
            ID,Week 5
            s001,14
        """
        from .filling import fill  # only now, because it loads pandas

        most = len(self.grades[0].boxes)
        copy = fill(self.scores, most, Path(gradebook).expanduser(), id, score)
        if held := [grade.student for grade in self.grades if grade.status == "held"]:
            message = _("Still held, and not filled in: {ids}.", ids=listing(held, len(held)))
            warnings.warn(message, stacklevel=2)
        return copy

    @property
    def marked(self) -> int:
        return sum(grade.paper is not None for grade in self.grades)

    @property
    def slips(self) -> Counter[str]:
        """How many students made each slip."""
        papers = [grade.paper for grade in self.grades if grade.paper]
        return Counter(slip for paper in papers for slip in _slips(paper))

    def _summary(self) -> str:
        scores = [score for score in self.scores.values() if score is not None]
        marked = _(
            "Marked: {n:,} of {total:,} students.", n=len(scores), total=len(self.grades)
        )
        if not scores:
            return marked
        spread = _(
            "Scores out of {most} run from {low} to {high}, and the median is {median:g}.",
            most=len(self.grades[0].boxes),
            low=min(scores),
            high=max(scores),
            median=median(scores),
        )
        return sentences(marked, spread)

    def _to_look_at(self) -> list[str]:
        missing = [note.name for note in self.notes if note.kind == "missing"]
        found = [_("Missing: {ids}.", ids=listing(missing, len(missing)))] if missing else []
        others = (note for note in self.notes if note.kind != "missing")
        return found + [_("{name}: {why}", name=note.name, why=note.why) for note in others]

    def __repr__(self) -> str:
        bars = [
            [_(SLIP_NAMES[slip]), f"{n} " + "█" * round(20 * n / self.marked)]
            for slip, n in self.slips.most_common(MOST_BARS)
        ]
        bullets = [f"• {note}" for note in self._to_look_at()]
        return lines(self._summary(), *bullets, text_table(bars))

    def _repr_html_(self) -> str:
        chart = as_image(slips_chart(self.slips, self.marked))
        return render(
            "summary.html", summary=self._summary(), to_look_at=self._to_look_at(), chart=chart
        )

    def page(self) -> bytes:
        body = render("report.html", summary=self._repr_html_())
        return screen_page(_("AdaBoost homework: report"), body)


def _slips(paper: Paper) -> list[str]:
    """The slips in one paper, each named once, as keys of SLIP_NAMES."""
    names = [_slip_name(mark) for mark in paper.marks.values() if mark.is_slip]
    return list(dict.fromkeys(names))


def _slip_name(mark: BoxMark) -> str:
    if mark.finding.verdict == "rough":
        return "rough"
    return mark.finding.slip or mark.quantity


def slips_chart(slips: Counter[str], students: int) -> str:
    """A bar for each slip, as SVG. It names nobody, so it can go on a slide."""
    title = ngettext(
        "The commonest slips, in {n:,} paper", "The commonest slips, in {n:,} papers", students
    )
    title = title if slips else _("No slips were found.")
    parts = [f'<text x="12" y="28" font-size="19" font-weight="bold">{escape(title)}</text>']
    for k, (slip, n) in enumerate(slips.most_common(MOST_BARS)):
        y = 62 + 46 * k
        length = 420 * n / max(slips.values())
        parts += [
            f'<text x="12" y="{y}">{escape(_(SLIP_NAMES[slip]))}</text>',
            f'<rect x="12" y="{y + 6}" width="{length:g}" height="16" fill="{BLUE}"/>',
            f'<text x="{18 + length:g}" y="{y + 20}" font-weight="bold">{n}</text>',
        ]
    group = f'<g text-anchor="start" font-size="16">{"".join(parts)}</g>'
    counts = (f"{_(SLIP_NAMES[slip])} ({n})" for slip, n in slips.most_common(MOST_BARS))
    description = lines(title, *counts)
    return svg([group], 480, 52 + 46 * min(len(slips), MOST_BARS), description)
