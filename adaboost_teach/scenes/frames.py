"""A frame is one step on the screen, and a scene is all the frames of one round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, get_args

from ..core.trace import Trace
from ..inputs.arguments import whole_number
from ..numerics import Ints
from ..story.steps import STEPS, Step
from .marks import Panel
from .probe import Probe

# The chart that goes with the vote. "curves" is "errors" as the main picture.
Show = Literal["sum", "errors", "curves", "history", "bound", "margins", "features", "heaviest"]
SHOWS: tuple[Show, ...] = get_args(Show)


@dataclass(frozen=True)
class Tips:
    """What pointing at a point says: `pattern`, with that point's own values."""

    pattern: str
    rows: Ints
    name: Sequence[str]
    weight: Sequence[str]
    vote: Sequence[str] = ()


@dataclass(frozen=True)
class Frame:
    heading: str
    sentence: str
    formula: str
    panels: Sequence[Panel]  # the main picture first
    question: str = ""
    asking: Sequence[Panel] = ()  # what stands over the question, and gives nothing away
    tips: Tips | None = None
    given: str = ""  # a formula that the question needs
    probe: Probe | None = None

    def asked(self) -> "Frame":
        if not self.question:
            return self
        return replace(self, sentence=self.question, formula=self.given, panels=self.asking)


Scene = dict[Step | Show, Frame]  # the vote step has a frame for each of SHOWS


class Playable(Protocol):
    """What a player steps through."""

    @property
    def trace(self) -> Trace | None: ...

    def scene(self, m: int) -> Scene: ...

    def constants(self) -> list[object]:
        """Parts that every round's scene shares, so that they can be sent just once."""
        ...


def last_round(source: Playable) -> int:
    return len(source.trace or ())


def round_to_show(source: Playable, m: int | None) -> int:
    """Round m, or the last. With no rounds there is one picture, round 0."""
    last = last_round(source)
    if m is None or (not last and m in (0, 1)):
        return last
    return whole_number("round", m, min(1, last), last)


def frame_of(scene: Scene, step: Step, show: Show) -> Frame:
    return scene[show if step == "vote" else step]


def message(heading: str, sentence: str, *panels: Panel) -> Scene:
    """A scene with nothing to step through."""
    return dict.fromkeys([*STEPS, *SHOWS], Frame(heading, sentence, "", panels))
