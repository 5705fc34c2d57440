"""The player in Jupyter."""

from typing import Any

from ..core.trace import Trace
from ..scenes.replay import Replay
from .viewer import Viewer

SENT_AT_ONCE = 12  # rounds; a run this short needs no kernel once it is on screen
PREFETCHED = 200  # the browser fetches a run this short in the background


class Player(Viewer):
    def __init__(self, replay: Replay, round: int, step: str, show: str, predict: bool) -> None:
        super().__init__(replay, round, step, show, predict)
        last, rounds = len(replay.trace), [self.round]
        if last <= SENT_AT_ONCE:  # so it works from a notebook's stored state
            rounds = [*range(1, last + 1)] or rounds
            self.remove_class("ab-needs-kernel")
        self._start_browser({m: replay.scene(m) for m in rounds}, prefetch=last <= PREFETCHED)
        self.lay_out(self.slider, self.canvas)

    def close(self) -> None:
        """Let go of the trace, even if the notebook still holds this player."""
        super().close()
        if hasattr(self, "source"):
            del self.source


def play(
    trace: Trace,
    *,
    test: Any = None,
    round: int = 1,
    step: str | None = None,
    show: str | None = None,
    predict: bool = False,
) -> Player:
    """Replay a trace with sliders. Given `show`, it opens on the vote with that chart."""
    step = step or ("vote" if show else "weights")
    replay = Replay(trace, test)
    return Player(replay, round, step, show or replay.usual_show, predict)
