"""What each (round, step) looks like, as plain data for the two painters."""

from itertools import pairwise
from typing import Any

import numpy as np

from ..exact import exact_rounds, number
from ..explain import FEW, STEPS, Story
from ..inputs import Floats, Ints, Mask, whole_number
from ..stumps import ExactStumps, GridStumps, Stump
from ..summary import why_it_stopped
from ..text import decimal
from ..trace import Trace, need_trace, sign, vote_share
from .data_panel import DataView
from .marks import Axis, Panel
from .points import points_panel, rows_to_draw
from .progress_panels import ProgressView
from .recent import recent
from .search_panel import SearchView
from .weight_panels import bars, heaviest, shares

SHOWS = ("errors", "bound", "margins", "features", "heaviest")  # beside the vote

# heading, question, sentence, formula, panels (the data first) and tips for pointing.
Frame = dict[str, Any]


def check_choice(name: str, value: str, allowed: tuple[str, ...]) -> str:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(allowed)}; not {value!r}.")
    return value


def message(heading: str, sentence: str, *panels: Panel) -> dict[str, Frame]:
    """A scene with nothing to step through."""
    frame = {"heading": heading, "sentence": sentence, "formula": "", "panels": panels}
    return dict.fromkeys([*STEPS, *SHOWS], frame)


class Scenes:
    def __init__(self, trace: Trace, test: Any = None, axes: list[Axis] | None = None) -> None:
        need_trace(trace)
        self.trace, self.data = trace, trace.data
        self.view = DataView(trace, axes)
        self.progress = ProgressView(trace, None if test is None else self.data.matching(test))
        self.searched = isinstance(trace.learner, ExactStumps | GridStumps)
        learner = trace.learner if isinstance(trace.learner, GridStumps) else ExactStumps()
        self.search = SearchView(trace, learner(self.data))
        self.exact = exact_rounds(trace)
        room = 0.24 if len(self.data) <= 12 else 0.04  # for a number over each bar
        up = Axis(0, float(self.view.heaviest), "", (0, room))
        self.bar_scale = up, up.ticks(4)

    def check_round(self, m: int | None) -> int:
        """Round m, or the last. A trace of no rounds has one picture, round 0."""
        last = len(self.trace)
        if m is None or (not last and m in (0, 1)):
            return last
        return whole_number("round", m, min(1, last), last)

    def frame(self, m: int | None, step: str, show: str = "errors") -> Frame:
        step, show = check_choice("step", step, STEPS), check_choice("show", show, SHOWS)
        return self.scene(self.check_round(m))[show if step == "vote" else step]

    @recent  # one round is asked for several times running
    def scene(self, m: int) -> dict[str, Frame]:
        """A frame for each step; for the vote, one for each of SHOWS."""
        return _RoundScene(self, m).frames() if m else self._no_rounds()

    def _no_rounds(self) -> dict[str, Frame]:
        D = np.full(len(self.data), 1 / len(self.data))
        axes = self.view.axes if self.view.d == 2 else None
        sentence = why_it_stopped(self.trace) + " An empty vote is a tie, which counts as +1."
        panels = points_panel(self.data, axes), self.search.panel(D, None, [])
        return message("No rounds", sentence, *panels)


class _RoundScene:
    def __init__(self, run: Scenes, m: int) -> None:
        self.run, self.m, self.r = run, m, run.trace.round(m)
        self.before, self.f = run.view.votes.after(m - 1), run.view.votes.after(m)
        self.ties: list[Stump] = run.search.search.best(self.r.D) if run.searched else []
        self.story = Story(run.trace, m, self.f, run.exact, self.ties)
        self.rows = rows_to_draw(np.maximum(self.r.D, self.r.D_next))
        scaled = self.r.D_next * (1 if self.story.perfect else self.r.Z)
        # The weights at the three moments of a round: floats, and exact where known.
        self.weights: dict[str, tuple[Floats, Any]] = {
            "D": (self.r.D, self.story.D),
            "scaled": (scaled, scaled),
            "D_next": (self.r.D_next, self.story.D_next),
        }

    def frames(self) -> dict[str, Frame]:
        run, story, r, m = self.run, self.story, self.r, self.m
        none, wrong = np.zeros(len(run.data), bool), story.wrong
        stump, rings = f"Shading: this {story.kind}", f"Shading and rings: this {story.kind}"
        if run.view.d > 2 and story.kind != "stump":  # it has no picture of its own
            stump, rings = "Area is weight", "Rings: this classifier's mistakes"
        so_far = "Area is weight" + ". Shading: the vote" * (m > 1)

        def data(title: str, when: str, ringed: Mask, about: str = "classifier") -> Panel:
            return run.view.panel(title, m, self.rows, self.weights[when][0], ringed, about)

        def weights(title: str, when: str, *more: Any) -> Panel:
            return bars(title, run.data, self.rows, run.bar_scale, *self.weights[when], *more)

        D, D_next = f"Weights D{story.m}", f"New weights D{story.next}"
        plain, marked = weights(D, "D"), weights(D, "D", wrong)
        judged, missed = data(rings, "D", wrong), sign(self.f) != run.data.y
        title = "Shading and rings: the vote"
        voted = data(title, "D_next", missed, "after")
        start = [data(so_far, "D", none, "before"), plain]
        if m > 1:
            start.append(
                run.progress.error(m - 1) if len(none) <= FEW else heaviest(story, r.D, 5)
            )
        search = run.search.panel(r.D, r, self.ties)
        panels = {
            "weights": start,
            "stump": [data(stump, "D", none), search, plain],
            "error": [judged, marked, shares(story, "error")],
            "alpha": [judged, run.progress.say(m), marked],
            "reweight": [
                data(rings, "scaled", wrong),
                weights("Reweighted", "scaled", wrong, r.D),
                shares(story, "reweight"),
            ],
            "normalise": [
                data(rings, "D_next", wrong),
                weights(D_next, "D_next", wrong, r.D),
                shares(story, "normalise"),
            ],
        }
        new_weights = weights(D_next, "D_next")
        for show, side in self._beside_the_vote(new_weights).items():
            panels[show] = [voted, *side]
        if run.view.d > 2:
            panels["margins"][0] = data(title, "D_next", missed, "share")
        equal = np.full(len(none), 1 / len(none))  # while the class is asked for them
        hidden = run.view.panel("Weights hidden", m, self.rows, equal, none, "before")
        # A step's question is asked over the picture before it, less any giveaway.
        asking = {step: panels[before] for before, step in pairwise(STEPS)}
        asking |= {"weights": [hidden], "error": [panels["stump"][0], plain]}
        asking["vote"] = [data(stump, "D_next", none), new_weights]
        return self._with_words(panels, asking)

    def _beside_the_vote(self, weights: Panel) -> dict[str, list[Panel]]:
        run, m, progress = self.run, self.m, self.run.progress
        errors = progress.error(m)
        margins = run.data.y * vote_share(self.f, run.view.votes.say[m])
        table = run.view.d > 2 and len(run.data) > FEW and progress.all_stumps
        return {
            "errors": [errors, progress.features(m, 5) if table else weights],
            "bound": [progress.bound(m), weights],
            "margins": [progress.margins(margins), errors],
            "features": [progress.features(m, 9), errors] if progress.all_stumps else [errors],
            "heaviest": [heaviest(self.story, self.r.D_next, 9), errors],
        }

    def _with_words(
        self, panels: dict[str, list[Panel]], asking: dict[str, list[Panel]]
    ) -> dict[str, Frame]:
        story, frames = self.story, dict[str, Frame]()
        names = f"{story.noun.capitalize()} ", story.data.rows[self.rows]
        weight = {when: _words(exact, self.rows) for when, (_, exact) in self.weights.items()}
        before, after = (
            [decimal(v, sign=True) if v else "0 (a tie)" for v in f[self.rows].tolist()]
            for f in (self.before, self.f)
        )
        for key, shown in panels.items():
            step = key if key in STEPS else "vote"
            i, words = STEPS.index(step), story.steps[step]
            when = "D" if i < 4 else "scaled" if step == "reweight" else "D_next"
            vote = after if step == "vote" else before
            frames[key] = {
                "heading": f"Round {self.m:,} of {len(story.trace):,} · {words.title}",
                "question": words.question,
                "sentence": words.sentence,
                "formula": words.formula,
                "panels": shown,
                "asking": asking[step],
                "rows": self.rows,
                "tips": [*names, ": weight ", weight[when], ", vote so far ", vote],
            }
        return frames


def _words(weights: Any, rows: Ints) -> list[str]:
    if isinstance(weights, np.ndarray):
        return [decimal(w) for w in weights[rows].tolist()]
    return [number(weights[i]) for i in rows]
