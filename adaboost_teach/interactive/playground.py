"""The playground's model: a player whose points can be edited."""

from collections.abc import Callable

import numpy as np

from ..core.dataset import Dataset
from ..core.trace import Trace
from ..scenes.drawing import Drawing
from ..scenes.frames import last_round
from ..scenes.sandbox import Sandbox
from ..words.formats import signed
from ..words.language import _
from ..words.markup import as_html
from .cursor import Cursor
from .model import Message, failure
from .player import Player

Challenge = tuple[str, Callable[[Trace], bool]]  # a sentence, and the test of whether it is met


class Playground(Player):
    """Each edit trains AdaBoost again. Points are numbered from 1, as in the picture.

    Example:
        >>> ground = ab.playground("empty")
        >>> ground.add(0, 0, +1)
        >>> ground.add(0.5, 0, -1)
        >>> len(ground.trace)
        1
    """

    source: Sandbox

    def __init__(self, sandbox: Sandbox, challenge: Challenge | None) -> None:
        Player.__init__(self, sandbox, last_round(sandbox), "vote", "errors", predict=False)
        self.challenge = challenge
        self._cell_points = sandbox.now
        self._cursor = Cursor(sandbox)
        self._wanted_round = sandbox.rounds  # it is in view whenever the run is that long
        self._publish(tools=_tools(), tool=+1)  # the tool is what a click does
        self._is_met()  # An error in the challenge belongs in the cell, with its traceback.
        self._refresh()

    @property
    def data(self) -> Dataset | None:
        """The points, or None if there are none."""
        return self.source.data

    @property
    def trace(self) -> Trace | None:
        """The run on these points, or None until both classes have one."""
        return self.source.trace

    def add(self, x1: float, x2: float, label: int) -> None:
        """Add a point.

        Args:
            x1: Its first feature, which runs across.
            x2: Its second feature, which runs up.
            label: +1 or -1.

        Example:
            >>> ab.playground("empty").add(0.5, 0, +1)
        """
        self._change(self.source.now.add(x1, x2, label))

    def move(self, point: int, x1: float, x2: float) -> None:
        """Move a point.

        Args:
            point: Its number in the picture.
            x1: Its new first feature.
            x2: Its new second feature.

        Example:
            >>> ab.playground(rounds=3).move(1, 0.5, 0)
        """
        self._change(self.source.now.move(point, x1, x2))

    def flip(self, point: int) -> None:
        """Give a point the other label.

        Args:
            point: Its number in the picture.

        Example:
            >>> ab.playground(rounds=3).flip(1)
        """
        self._change(self.source.now.flip(point))

    def remove(self, point: int) -> None:
        """Remove a point. Those after it move up one number.

        Args:
            point: Its number in the picture.

        Example:
            >>> ab.playground(rounds=3).remove(1)
        """
        self._change(self.source.now.remove(point))

    def undo(self) -> None:
        """Take back the last edit, whether it was made by hand or from Python.

        Example:
            >>> ground = ab.playground(rounds=3)
            >>> ground.remove(1)
            >>> ground.undo()
            >>> len(ground.data)
            100
        """
        self.source.undo()
        self._refresh()

    def close(self) -> None:
        """Remove the playground. Its `data` and `trace` can still be read.

        Example:
            >>> ab.playground("empty").close()
        """
        self.is_closed = True

    def _change(self, drawing: Drawing) -> None:
        """Make an edit from Python."""
        self.source.change(drawing)
        self._refresh()
        self._is_met()  # An error in the challenge belongs in the cell, with its traceback.

    def receive(self, message: Message) -> Message | None:
        sandbox = self.source
        match message:
            case {"action": "tool", "tool": tool}:
                self._publish(tool=tool)
                return None
            case {"action": "key"}:
                return self._press(message)
            case {"action": "click", "id": id, "x": x, "y": y}:
                sandbox.click(id, (x, y), self.published["tool"])
            case {"action": "drag", "id": id, "x": x, "y": y, "same_drag": same_drag}:
                sandbox.drag(id, (x, y), same_drag)
            case {"action": "start", "name": "cell"}:
                sandbox.change(self._cell_points)
            case {"action": "start", "name": name}:
                sandbox.change(sandbox.preset(name))
            case {"action": "noise", "share": share}:
                sandbox.change(sandbox.now.with_noise(share))
            case {"action": "undo"}:
                sandbox.undo()
            case _:
                return super().receive(message)
        self._refresh()
        return None

    def _press(self, key: Message) -> Message:
        history = self.source.history
        reply = key | self._cursor.press(key)
        if self.source.history is not history:
            self._refresh()
        return reply

    def work(self) -> Message:
        """The points, as a web page stores them for `resume`."""
        now = self.source.now
        return {"X": now.X.tolist(), "y": now.y.tolist(), "flipped": now.flipped.tolist()}

    def resume(self, work: Message | None) -> None:
        """Take the present points as the cell's, then go on with any stored ones."""
        self._cell_points = self.source.now
        if work:
            X = np.array(work["X"], float).reshape(-1, 2)
            y = np.array(work["y"], np.int64)
            self.source.change(Drawing.of(X, y, np.array(work["flipped"], bool)))
            self._refresh()

    def _view_changed(self, name: str) -> None:
        """A reader who chooses the last round follows the run as it grows."""
        super()._view_changed(name)
        if name == "round":
            is_last = self.round == last_round(self.source)
            self._wanted_round = self.source.rounds if is_last else self.round

    def _round_in_view(self) -> int:
        return min(self._wanted_round, last_round(self.source))

    def _refresh(self, note: str = "") -> None:
        """Publish the run on the present points."""
        now = self.source.now
        wanted_round = self._wanted_round
        m = self._round_in_view()
        scene, is_partial = self.source.first_look(m, self.step, self.show, self.predict)
        run = self._new_run({m: scene}, ids=now.ids.tolist(), partial=is_partial)
        self._publish(run=run, noise=now.noise, note=note, verdict=self._verdict())
        self.round = m
        self._wanted_round = wanted_round  # that move was not the reader's choice

    def _is_met(self) -> bool:
        if not self.challenge or self.trace is None:
            return False
        _sentence, test = self.challenge
        return test(self.trace)

    def _verdict(self) -> str:
        """The challenge and whether it is met, as HTML."""
        if not self.challenge:
            return ""
        try:
            verdict = _("✓ Met. Well done!") if self._is_met() else _("Not met yet.")
        except Exception as error:  # The reader must still see the edit, and can undo it.
            verdict = failure(error)
        title = _("Challenge:")
        sentence, _test = self.challenge
        return f"<b>{as_html(title)}</b> {as_html(sentence)} <b>{as_html(verdict)}</b>"


def _tools() -> Message:
    """What tools.js lays out. Each choice is a pair: its words, and its value."""
    return {
        "words": {"undo": _("Undo"), "start": _("Start from"), "noise": _("Noise")},
        "clicks": [
            (_("Add {side}", side=signed(+1)), +1),
            (_("Add {side}", side=signed(-1)), -1),
            (_("Flip"), "flip"),
            (_("Remove"), "remove"),
        ],
        "starts": [
            (_("choose…"), None),
            (_("the cell's points"), "cell"),
            (_("moons"), "moons"),
            (_("circles"), "circles"),
            (_("xor"), "xor"),
            (_("diagonal"), "diagonal"),
            (_("empty"), "empty"),
        ],
    }
