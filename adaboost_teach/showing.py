"""`play`, `playground`, `drill` and `plot`: the same four functions in Jupyter and on the web.

In Jupyter each of the first three returns its model inside a widget. In a web page it returns
the bare model, and the page shows it.
"""

from __future__ import annotations  # so that help() shows the types by their short names

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, cast, overload

from .core.dataset import Dataset
from .core.new_rows import LabelledRows
from .core.stumps import ExactStumps, Learner
from .core.trace import Trace
from .inputs.arguments import one_of
from .interactive.drill import Drill
from .interactive.player import Player
from .interactive.playground import Challenge, Playground
from .practice.problems import Problem, settings_given
from .scenes.frames import Frame, Show, round_to_show
from .scenes.grey import in_grey
from .scenes.marks import Panel
from .scenes.replay import Replay
from .scenes.sandbox import Preset, Sandbox
from .story.steps import Step
from .words.language import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PanelName = Literal["data", "chart"]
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


# These two tell an editor when `plot` returns a Figure, and when an Axes.
@overload
def plot(
    trace: Trace,
    round: int | None = None,
    step: Step = "vote",
    *,
    test: LabelledRows | None = None,
    show: Show | None = None,
    ax: None = None,
    panel: PanelName = "data",
    grey: bool = False,
) -> Figure: ...
@overload
def plot(
    trace: Trace,
    round: int | None = None,
    step: Step = "vote",
    *,
    test: LabelledRows | None = None,
    show: Show | None = None,
    ax: Axes,
    panel: PanelName = "data",
    grey: bool = False,
) -> Axes: ...
def plot(
    trace: Trace,
    round: int | None = None,
    step: Step = "vote",
    *,
    test: LabelledRows | None = None,
    show: Show | None = None,
    ax: Axes | None = None,
    panel: PanelName = "data",
    grey: bool = False,
) -> Figure | Axes:
    """Draw one of the player's pictures with matplotlib, on axes that are in real units.

    Args:
        trace: A run, from `ab.boost`.
        round: The round to draw, counted from 1. By default it is the last.
        step: "weights", "stump", "error", "alpha", "reweight", "normalise" or "vote".
        test: Other rows, as a Dataset or a pair (X, y). Their error joins the error chart.
        show: The chart that goes with the vote, such as "sum", "errors" or "margins".
        ax: Your own axes. One panel is drawn there, in your style, with no heading or caption.
        panel: "data", or "chart" for the step's first chart. With no `ax`, a chart gets a
            figure to itself.
        grey: With True, hatching takes the place of colour.

    Returns:
        `ax`, if it is given. Otherwise a Figure, which shows itself in a notebook: by default
        the whole step as a 16:9 slide, with the data in `figure.axes[0]`.

    Example:
        >>> trace = ab.boost(ab.datasets.textbook_1d())
        >>> ab.plot(trace, round=2, step="error").savefig("round-2.png")
        >>> from matplotlib.figure import Figure
        >>> figure = Figure(figsize=(3.3, 2.6), layout="constrained")
        >>> ax = ab.plot(trace, ax=figure.subplots(), grey=True)
        >>> note = ax.annotate("the first cut", xy=(2.5, 0.7))
        >>> figure.savefig("vote.pdf")
    """
    panel = one_of("panel", panel, ("data", "chart"))
    grey = one_of("grey", grey, (True, False))
    replay = Replay(trace, test)
    frame = replay.frame(round, step, show)
    if grey:
        frame = replace(frame, panels=[in_grey(each, trace.data) for each in frame.panels])
    chosen = _panel_of(frame, panel)
    if panel == "chart":
        frame = replace(frame, heading="", sentence="", formula="", panels=[chosen], probe=None)
    snapshot = Snapshot(frame, round_to_show(replay, round), step)
    if in_a_page:
        if grey or ax is not None:
            raise ValueError(
                _("ax= and grey= need matplotlib, which this page lacks. Use them in Jupyter.")
            )
        return cast("Figure", snapshot)  # the page draws it
    from .paint import figures, panels

    if ax is not None:
        return panels.draw_alone(panels.check_axes(ax), chosen)
    if panel == "chart":
        return figures.paint_alone(chosen)
    figure = figures.paint(frame)
    if not grey:  # The website can then draw it afresh, to fit a phone.
        vars(figure)["snapshot"] = snapshot
    return figure


def _panel_of(frame: Frame, name: str) -> Panel:
    for panel in frame.panels:
        if panel.is_main == (name == "data"):
            return panel
    raise ValueError(_('A pool with no rounds has no chart. Use panel="data" for its table.'))
