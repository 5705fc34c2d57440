"""What the player and the playground share: a round slider over the browser's picture."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from matplotlib.figure import Figure

from ..inputs.arguments import one_of
from ..jupyter.files import asset, show_file
from ..paint import export
from ..paint.figures import paint
from ..paint.packing import SCRIPTS, Packer, controls, packed_run
from ..scenes.frames import SHOWS, Frame, Playable, Scene, frame_of, last_round, round_to_show
from ..story.steps import STEPS
from ..words.language import N_, _
from ..words.markup import lines
from .live import Live

STATE = ("round", "step", "show", "predict")


class Canvas(anywidget.AnyWidget):
    """The picture and its buttons, which the browser looks after with no delay."""

    _esm = asset(*SCRIPTS, "paint/edits.js") + asset("widgets/widget.js")
    _css = asset("paint/player.css")
    controls = traitlets.Dict().tag(sync=True)
    run = traitlets.Dict().tag(sync=True)
    round = traitlets.Int().tag(sync=True)
    step = traitlets.Unicode().tag(sync=True)
    show = traitlets.Unicode().tag(sync=True)
    predict = traitlets.Bool().tag(sync=True)
    editable = traitlets.Bool().tag(sync=True)


class Viewer(Live):
    """Set `round`, `step`, `show` or `predict`, and the picture follows."""

    round = traitlets.Any()
    step = traitlets.Any()
    show = traitlets.Any()
    predict = traitlets.Bool()

    def __init__(
        self, source: Playable, round: int, step: str, show: str, predict: bool
    ) -> None:
        super().__init__()
        self.source, self._version = source, 0
        self.round, self.step, self.show, self.predict = round, step, show, predict
        self._packer, last = Packer(source.constants()), last_round(source)
        self.slider = widgets.IntSlider(self.round, min(1, last), last, description=_("Round"))
        self.slider.add_class("ab-round").add_class("ab-controls")
        self.canvas = Canvas(controls=controls(), **self.state()).add_class("ab-canvas")
        self.canvas.on_msg(self._on_message)
        traitlets.link((self, "round"), (self.slider, "value"))
        self.links.append(widgets.jslink((self.slider, "value"), (self.canvas, "round")))
        for name in ("step", "show", "predict"):
            traitlets.link((self, name), (self.canvas, name))
        self.observe(self._open_the_vote, "show")
        self.add_class("adaboost-box")

    @traitlets.validate("round", "step", "show")
    def _check(self, proposal: Any) -> Any:
        name, value = proposal.trait.name, proposal.value
        if name == "round":
            return round_to_show(self.source, value)
        return one_of(name, value, STEPS if name == "step" else SHOWS)

    def _open_the_vote(self, change: Any) -> None:
        self.step = "vote"

    def state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STATE}

    def next(self) -> None:
        """Go to the next step, running on into the following round."""
        self._move(1)

    def back(self) -> None:
        self._move(-1)

    def _move(self, way: int) -> None:
        rounds, step = divmod(STEPS.index(self.step) + way, len(STEPS))
        if 1 <= self.round + rounds <= last_round(self.source):
            self.step, self.round = STEPS[step], self.round + rounds

    def _start_browser(self, scenes: Mapping[int, Scene], **more: Any) -> None:
        """Afresh, with these rounds."""
        self._version += 1
        packed = {m: self._packer.pack(scene) for m, scene in scenes.items()}
        self.canvas.run = packed_run(
            self._packer, last_round(self.source), packed, version=self._version, **more
        )

    def _on_message(self, canvas: Canvas, message: dict[str, Any], buffers: Any) -> None:
        """The browser asks for a round that it does not have yet."""
        if message["version"] == self._version:
            with self.errors_shown():
                message["scene"] = self._packer.pack(self.source.scene(message["round"]))
            canvas.send(message)

    def save(
        self,
        path: str | Path,
        *,
        rounds: Iterable[int] | None = None,
        steps: Iterable[str] | None = None,
        replace: bool = True,
    ) -> None:
        """Write a player that needs no Python (.html), a film (.gif) or slides (.pdf)."""
        if self.source.trace is None:
            raise ValueError(_("There is nothing to save yet. Add points of both classes."))
        path = Path(path).expanduser()
        if path.exists() and not replace:
            kept = N_("Kept {file}, which was there already. Delete it for a new one.")
            return show_file(path, kept)
        export.save(self.source, path, self.state(), rounds, steps)
        show_file(path)

    def _frame(self) -> Frame:
        frame = frame_of(self.source.scene(self.round), self.step, self.show)
        return frame.asked() if self.predict else frame

    def __repr__(self) -> str:
        """The picture's words and the round's numbers, for nbval to compare."""
        if self.comm is None:
            return _("A closed player.")
        frame, numbers = self._frame(), ""
        if self.source.trace and not self.predict:
            r = self.source.trace.round(self.round)
            numbers = f"e = {r.error:.4f}, α = {r.alpha:.4f}, Z = {r.Z:.4f}"
        return lines(frame.heading, frame.sentence, frame.formula, numbers)

    def _still(self) -> Figure:
        return paint(self._frame())
