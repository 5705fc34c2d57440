"""The player's model: which moment of a run is in view."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..inputs.arguments import one_of
from ..jupyter.files import show_file
from ..paint.packing import Packer, controls, packed_run
from ..scenes.frames import (
    SHOWS,
    Frame,
    Playable,
    Scene,
    Show,
    frame_of,
    last_round,
    round_to_show,
)
from ..story.steps import STEPS, Step
from ..words.language import N_, _
from ..words.markup import lines
from .model import Message, Model

VIEW = ("round", "step", "show", "predict")
SENT_AT_ONCE = 12  # rounds; a run this short needs no Python once it is on screen
PREFETCHED = 200  # the browser fetches a run this short in the background


class Player(Model):
    """Set `round`, `step`, `show` or `predict`, and the picture follows."""

    def __init__(
        self, source: Playable, round: int, step: Step, show: Show, predict: bool
    ) -> None:
        Model.__init__(self)
        self.source = source
        self.round = round
        self.show = show
        self.step = step  # after the chart, because choosing a chart opens the vote
        self.predict = predict
        self.is_closed = False
        self._packer = Packer(source.constants())
        self._version = 0  # of the run, which a playground trains again at each edit
        self._publish(controls=controls())

    def __setattr__(self, name: str, value: Any) -> None:
        """Refuse a bad round, step, chart or predict, and act on a good one."""
        if name not in VIEW:
            return super().__setattr__(name, value)
        value = self._checked(name, value)
        is_new = value != getattr(self, name, None)
        super().__setattr__(name, value)
        if is_new:
            self._view_changed(name)

    def _checked(self, name: str, value: Any) -> object:
        if name == "round":
            return round_to_show(self.source, value)
        if name == "step":
            return one_of(name, value, STEPS)
        if name == "show":
            return one_of(name, value, SHOWS)
        return one_of(name, value, (True, False))

    def _view_changed(self, name: str) -> None:
        if name == "show":
            self.step = "vote"

    def view(self) -> Message:
        """The round, the step, the chart and whether to predict, by name."""
        return {name: getattr(self, name) for name in VIEW}

    def next(self) -> None:
        """Go to the next step, running on into the following round.

        Example:
            >>> player = ab.play(ab.boost(ab.datasets.textbook_1d()), step="vote")
            >>> player.next()
            >>> player.round, player.step
            (2, 'weights')
        """
        self._take_a_step(+1)

    def back(self) -> None:
        """Go to the step before, running back into the round before.

        Example:
            >>> player = ab.play(ab.boost(ab.datasets.textbook_1d()), round=2)
            >>> player.back()
            >>> player.round, player.step
            (1, 'vote')
        """
        self._take_a_step(-1)

    def _take_a_step(self, way: int) -> None:
        rounds_on, place = divmod(STEPS.index(self.step) + way, len(STEPS))
        if 1 <= self.round + rounds_on <= last_round(self.source):
            self.step = STEPS[place]
            self.round += rounds_on

    def save(
        self,
        path: str | Path,
        *,
        rounds: Iterable[int] | None = None,
        steps: Iterable[Step] | None = None,
        replace: bool = True,
    ) -> None:
        """Write a player that needs no Python (.html), a film (.gif) or slides (.pdf).

        Args:
            path: The file to write. Its ending says which of the three it is.
            rounds: The rounds to keep. By default they are all kept, or all that fit.
            steps: For a film or slides, the steps to keep of each round.
            replace: With False, a file that is there already stays as it is.

        Example:
            >>> ab.play(ab.boost(ab.datasets.textbook_1d())).save("lecture.html")
        """
        from ..paint import export  # it needs matplotlib

        if self.source.trace is None:
            raise ValueError(_("There is nothing to save yet. Add points of both classes."))
        path = Path(path).expanduser()
        if path.exists() and not replace:
            kept = N_("Kept {file}, which was there already. Delete it for a new one.")
            return show_file(path, kept)
        export.save(self.source, path, self.view(), rounds, steps)
        show_file(path)

    def close(self) -> None:
        """Remove the player and let go of its trace, even if the notebook still holds it.

        Example:
            >>> player = ab.play(ab.boost(ab.datasets.textbook_1d()))
            >>> player.close()
            >>> player
            A closed player.
        """
        self.is_closed = True
        vars(self).pop("source", None)

    def frame(self) -> Frame:
        """The picture and the words that are in view."""
        frame = frame_of(self.source.scene(self.round), self.step, self.show)
        return frame.asked() if self.predict else frame

    def __repr__(self) -> str:
        """The picture's words and the round's numbers, for nbval to compare."""
        if self.is_closed:
            return _("A closed player.")
        frame = self.frame()
        numbers = ""
        if self.source.trace and not self.predict:
            r = self.source.trace.round(self.round)
            numbers = f"e = {r.error:.4f}, α = {r.alpha:.4f}, Z = {r.Z:.4f}"
        return lines(frame.heading, frame.sentence, frame.formula, numbers)

    def publish_first_rounds(self) -> None:
        """Publish all of a short run. Of a long one, the front end asks for the rest."""
        last = last_round(self.source)
        rounds = range(1, last + 1) if 0 < last <= SENT_AT_ONCE else [self.round]
        scenes = {m: self.source.scene(m) for m in rounds}
        self._publish(run=self._new_run(scenes, prefetch=last <= PREFETCHED))

    def _new_run(self, scenes: Mapping[int, Scene], **more: object) -> Message:
        """These scenes, packed to replace all that the front end holds."""
        self._version += 1
        packed = {m: self._packer.pack(scene) for m, scene in scenes.items()}
        last = last_round(self.source)
        return packed_run(self._packer, last, packed, version=self._version, **more)

    def receive(self, message: Message) -> Message | None:
        match message:
            case {"action": "scene", "round": m, "version": self._version}:
                return message | {"scene": self._packer.pack(self.source.scene(m))}
            case {"action": "look", "view": view}:
                self._look(view)
        return None

    def _look(self, view: Message) -> None:
        """Follow the reader's controls. The run may have shrunk since their slider moved."""
        for name, value in view.items():
            allowed = min(value, last_round(self.source)) if name == "round" else value
            setattr(self, name, allowed)
