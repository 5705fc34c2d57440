"""The player in Jupyter: ipywidgets controls around a picture that the browser paints."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from matplotlib.figure import Figure

from ..explain import STEPS
from ..files import show_file
from ..trace import Trace
from . import export
from .figures import paint
from .live import Live
from .reel import asset, pack, reel
from .scene import SHOWS, Frame, Scenes, check_choice

SENT_AT_ONCE = 12  # rounds; a run this short needs no kernel once it is on screen
PREFETCHED = 200  # the browser fetches a run this short in the background


class Canvas(anywidget.AnyWidget):
    """The picture. Its state follows the controls inside the browser, with no delay."""

    _esm = asset("painter.js", "player.js", "widget.js")
    _css = asset("player.css")
    reel = traitlets.Dict().tag(sync=True)
    round = traitlets.Int().tag(sync=True)
    step = traitlets.Int().tag(sync=True)
    show = traitlets.Int().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    predict = traitlets.Bool().tag(sync=True)
    editable = traitlets.Bool().tag(sync=True)


def button(words: str, css_class: str = "", kind: Any = widgets.Button) -> Any:
    made = kind(description=words, layout={"width": "auto", "min_width": "4.5em"})
    return made.add_class(css_class) if css_class else made


def row(*controls: Any) -> Any:
    return widgets.HBox(controls).add_class("ab-controls")


class Player(Live):
    """Set `round`, `step`, `show` or `predict`, and the picture follows."""

    round = traitlets.Any()
    step = traitlets.Any()
    show = traitlets.Any()
    predict = traitlets.Bool()

    def __init__(self, scenes: Scenes, round: int, step: str, show: str, predict: bool) -> None:
        super().__init__()
        self.scenes, self._version = scenes, 0
        self.round, self.step, self.show, self.predict = round, step, show, predict
        self.canvas = Canvas(
            reel=self._reel(),
            round=self.round,
            step=STEPS.index(step),
            show=SHOWS.index(show),
            predict=predict,
        ).add_class("ab-canvas")
        self.canvas.on_msg(self._on_message)
        self.lay_out(*self._controls(), self.canvas)
        self.add_class("adaboost-box")
        if len(scenes.trace) <= SENT_AT_ONCE:  # so it works from a notebook's stored state
            self.remove_class("ab-needs-kernel")

    def _controls(self) -> list[Any]:
        last = len(self.scenes.trace)
        self.slider = widgets.IntSlider(
            self.round, min(1, last), last, description="Round", layout={"flex": "1 1 220px"}
        )
        steps = widgets.ToggleButtons(options=STEPS, style={"button_width": "auto"})
        shows = widgets.Dropdown(
            options=SHOWS, description="Vote with", layout={"width": "auto"}
        )
        predict = widgets.Checkbox(
            description="Predict first", indent=False, layout={"width": "auto"}
        )
        back, forward = button("Back", "ab-back"), button("Next", "ab-next")
        play = button("Play", kind=widgets.ToggleButton)
        back.on_click(lambda _: self.back())
        forward.on_click(lambda _: self.next())
        traitlets.dlink(
            (play, "value"), (play, "description"), lambda on: "Pause" if on else "Play"
        )
        self.links.append(widgets.jslink((play, "value"), (self.canvas, "playing")))
        for name, control, key in (
            ("round", self.slider, "value"),
            ("step", steps, "index"),
            ("show", shows, "index"),
            ("predict", predict, "value"),
        ):
            traitlets.link((self, name), (control, "value"))
            self.links.append(widgets.jslink((control, key), (self.canvas, name)))
        self.observe(lambda _: setattr(self, "step", "vote"), "show")
        full = button("Full screen", "ab-full")
        return [row(self.slider, back, forward, play, full), row(steps, shows, predict)]

    @traitlets.validate("round", "step", "show")
    def _check(self, proposal: Any) -> Any:
        name, value = proposal.trait.name, proposal.value
        if name == "round":
            return self.scenes.check_round(value)
        return check_choice(name, value, STEPS if name == "step" else SHOWS)

    def next(self) -> None:
        """Go to the next step, running on into the following round."""
        self._move(1)

    def back(self) -> None:
        self._move(-1)

    def _move(self, way: int) -> None:
        rounds, step = divmod(STEPS.index(self.step) + way, len(STEPS))
        if 1 <= self.round + rounds <= self.slider.max:
            self.step, self.round = STEPS[step], self.round + rounds

    def _scene(self, m: int) -> dict[str, Frame]:
        return self.scenes.scene(m)

    def _reel(self) -> dict[str, Any]:
        last = len(self.scenes.trace)
        rounds = range(1, last + 1) if 0 < last <= SENT_AT_ONCE else [self.round]
        scenes = ((m, pack(self._scene(m))) for m in rounds)
        return reel(last, scenes, version=self._version, prefetch=last <= PREFETCHED)

    def _on_message(self, canvas: Canvas, message: dict[str, Any], buffers: Any) -> None:
        """The browser asks for a round that it does not have yet."""
        if message["version"] == self._version:
            with self.errors_shown():
                message["scene"] = pack(self._scene(message["round"]))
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
        path = Path(path).expanduser()
        if path.exists() and not replace:
            return show_file(path, "Kept {}, which was there already. Delete it for a new one.")
        state = {name: getattr(self, name) for name in ("round", "step", "show", "predict")}
        export.save(self.scenes, path, state, rounds, steps)
        show_file(path)

    def _frame(self) -> Frame:
        frame = self._scene(self.round)[self.show if self.step == "vote" else self.step]
        if self.predict and "question" in frame:
            return frame | {
                "panels": frame["asking"],
                "sentence": frame["question"],
                "formula": "",
            }
        return frame

    def __repr__(self) -> str:
        """The picture's words and the round's numbers, for nbval to compare."""
        if self.comm is None:
            return "A closed player."
        frame = self._frame()
        lines = [frame["heading"], frame["sentence"], frame["formula"]]
        if self.round and not self.predict:
            r = self.scenes.trace.round(self.round)
            lines.append(f"e = {r.error:.4f}, α = {r.alpha:.4f}, Z = {r.Z:.4f}")
        return "\n".join(filter(None, lines))

    def _still(self) -> Figure:
        return paint(self._frame())

    def close(self) -> None:
        """Let go of the trace, even if the notebook still holds this player."""
        super().close()
        if hasattr(self, "scenes"):
            del self.scenes


def play(
    trace: Trace,
    *,
    test: Any = None,
    round: int = 1,
    step: str | None = None,
    show: str | None = None,
    predict: bool = False,
) -> Player:
    """Replay a trace with sliders. Given `show`, it opens on the vote with that panel."""
    step = step or ("vote" if show else "weights")
    return Player(Scenes(trace, test), round, step, show or "errors", predict)
