"""A frame is one step on the screen, and a scene is all the frames of one round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from ..core.trace import Trace
from ..inputs.arguments import whole_number
from ..numerics import Ints
from ..story.steps import STEPS, Step
from ..words.language import sentences
from .charts import CHARTS
from .marks import Panel
from .point_table import PointTable
from .probe import Probe

Show = str  # the name of a chart that goes with the vote
SHOWS: tuple[Show, ...] = tuple(CHARTS)


@dataclass(frozen=True)
class Tips:
    """What a point says when it is pointed at: `pattern`, filled with its own values."""

    pattern: str
    rows: Ints
    name: Sequence[str]
    weight: Sequence[str]
    vote: Sequence[str] = ()


@dataclass(frozen=True)
class Frame:
    """All that is on the screen at one step."""

    heading: str
    sentence: str
    formula: str
    panels: Sequence[Panel]  # the main picture first
    question: str = ""  # what "Predict first" asks before it shows the step
    asking: Sequence[Panel] = ()  # the panels shown with the question; they hide its answer
    tips: Tips | None = None
    given: str = ""  # a formula that the question needs
    probe: Probe | None = None
    table: PointTable | None = None
    asking_table: PointTable | None = None  # it too hides the question's answer

    @property
    def description(self) -> str:
        """What to see in the picture. It does not repeat the heading, sentence or formula."""
        return sentences(*(panel.description for panel in self.panels))

    def asked(self) -> "Frame":
        """Return the frame as it looks while its question is asked."""
        if not self.question:
            return self
        words = replace(self, sentence=self.question, formula=self.given)
        return replace(words, panels=self.asking, table=self.asking_table)


Scene = dict[Step | Show, Frame]  # in place of "vote", it has a frame for each of SHOWS


class Playable(Protocol):
    """What a player steps through."""

    @property
    def trace(self) -> Trace | None: ...

    def scene(self, m: int) -> Scene: ...

    def constants(self) -> list[object]:
        """List the parts that every round's scene shares, so that they are sent just once."""
        ...


def last_round(source: Playable) -> int:
    return len(source.trace or ())


def round_to_show(source: Playable, m: int | None) -> int:
    """Check m and return it; None means the last. A run of no rounds shows round 0."""
    last = last_round(source)
    if m is None or (not last and m in (0, 1)):
        return last
    return whole_number("round", m, min(1, last), last)


def frame_of(scene: Scene, step: Step, show: Show) -> Frame:
    return scene[show if step == "vote" else step]


def message(
    heading: str, sentence: str, *panels: Panel, table: PointTable | None = None
) -> Scene:
    """Make a scene that shows the same frame at every step."""
    return dict.fromkeys([*STEPS, *SHOWS], Frame(heading, sentence, "", panels, table=table))
