"""`play`, `playground`, `drill` and `plot`: the same four functions in Jupyter and on the web.

In Jupyter each of the first three returns its model inside a widget. In a web page it returns
the bare model, and the page shows it.
"""

from __future__ import annotations  # so that help() shows the types by their short names

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from .core.dataset import Dataset
from .core.new_rows import LabelledRows
from .core.stumps import ExactStumps, Learner
from .core.trace import Trace
from .interactive.drill import Drill
from .interactive.player import Player
from .interactive.playground import Challenge, Playground
from .practice.problems import Problem, settings_given
from .scenes.frames import Frame, Show, round_to_show
from .scenes.replay import Replay
from .scenes.sandbox import Preset, Sandbox
from .story.steps import Step

if TYPE_CHECKING:
    from matplotlib.figure import Figure

in_a_page = False  # The website's Python sets this. It has no ipywidgets and no matplotlib.


def play(
    trace: Trace,
    *,
    test: LabelledRows | None = None,
    round: int = 1,
    step: Step | None = None,
    show: Show | None = None,
    predict: bool = False,
) -> Player:
    """Replay a run step by step, with a slider for the round.

    Args:
        trace: A run, from `ab.boost`.
        test: Other rows, as a Dataset or a pair (X, y). Their error joins the error chart.
        round: The round to open on, counted from 1.
        step: The step to open on: "weights", "stump", "error", "alpha", "reweight",
            "normalise" or "vote". By default it is "weights", or with `show`, "vote".
        show: The chart that goes with the vote, such as "sum", "errors" or "margins".
        predict: With True, each step asks its question before it shows the answer.

    Returns:
        A player, which shows itself in a notebook. Its `round`, `step`, `show` and `predict`
        can be set, and `save` writes it to a file.

    Example:
        >>> player = ab.play(ab.boost(ab.datasets.textbook_1d()), step="error")
        >>> player.round = 2
        >>> player
        Round 2 of 3 ...
        e = 0.2143, α = 0.6496, Z = 0.8207
    """
    replay = Replay(trace, test)
    step = step or ("vote" if show else "weights")
    show = show or replay.usual_show
    if in_a_page:
        return Player(replay, round, step, show, predict)
    from .widgets.player import PlayerWidget

    return PlayerWidget(replay, round, step, show, predict)


def playground(
    start: Dataset | Preset = "moons",
    *,
    rounds: int = 50,
    learner: Learner = ExactStumps(),
    challenge: Challenge | None = None,
) -> Playground:
    """Add, drag and flip points, and watch AdaBoost train again.

    Args:
        start: "moons", "circles", "xor", "diagonal", "empty", or a Dataset with two features.
        rounds: The most rounds to train for.
        learner: What finds each round's classifier, as in `ab.boost`.
        challenge: A pair: a sentence, and a function of the trace that says whether it is met.

    Returns:
        A player whose points can be edited, by hand or from Python.

    Example:
        >>> ground = ab.playground("circles", rounds=5)
        >>> ground.add(0, 0, -1)
        >>> len(ground.data), len(ground.trace)
        (101, 5)
    """
    sandbox = Sandbox(start, rounds, learner)
    if in_a_page:
        return Playground(sandbox, challenge)
    from .widgets.playground import PlaygroundWidget

    return PlaygroundWidget(sandbox, challenge)


def drill(
    seed: int | str | Trace | Problem | None = None,
    *,
    points: int | None = None,
    features: int | None = None,
    rounds: int | None = None,
    solved: bool = False,
    question: Trace | Problem | None = None,
) -> Drill:
    """Practise rounds by hand, with each answer marked as it is typed.

    Args:
        seed: The first problem is `ab.problem(seed)`, and endless more follow. By default it
            is a new one each time. A trace or a problem here is taken as the `question`.
        points: How many points a problem has. This and the next three are `ab.problem`'s.
        features: 1 or 2.
        rounds: How many rounds a problem has.
        solved: With True, each problem's vote ends with no mistakes.
        question: Any small run, to be posed in place of the seeded problems.

    Example:
        >>> drill = ab.drill(seed=3, points=8)
        >>> len(drill.problem.data)
        8
    """
    if isinstance(seed, Trace | Problem) and question is None:
        question = seed
        seed = None
    settings = settings_given(
        question, points=points, features=features, rounds=rounds, solved=solved
    )
    if in_a_page:
        return Drill(seed, question, settings)
    from .widgets.drill import DrillWidget

    return DrillWidget(seed, question, settings)


@dataclass(frozen=True, repr=False)
class Snapshot:
    """The moment of a run that `plot` was asked for."""

    frame: Frame
    round: int
    step: Step


def plot(
    trace: Trace,
    round: int | None = None,
    step: Step = "vote",
    *,
    test: LabelledRows | None = None,
    show: Show | None = None,
) -> Figure:
    """Draw one of the player's pictures as a matplotlib Figure.

    Args:
        trace: A run, from `ab.boost`.
        round: The round to draw, counted from 1. By default it is the last.
        step: "weights", "stump", "error", "alpha", "reweight", "normalise" or "vote".
        test: Other rows, as a Dataset or a pair (X, y). Their error joins the error chart.
        show: The chart that goes with the vote, such as "sum", "errors" or "margins".

    Returns:
        A 16:9 figure. It shows itself in a notebook, and `savefig` writes it to a file.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> figure = ab.plot(trace, round=2, step="error")
        >>> figure.savefig("round-2.png")
    """
    replay = Replay(trace, test)
    snapshot = Snapshot(replay.frame(round, step, show), round_to_show(replay, round), step)
    if in_a_page:
        return cast("Figure", snapshot)  # the page draws it
    from .paint.figures import paint

    figure = paint(snapshot.frame)
    vars(figure)["snapshot"] = snapshot  # so that the website can draw it to fit a phone
    return figure
