"""In the kernel: show each widget as the moments that a clicker goes through, or on paper."""

import io
from typing import Any

import numpy as np

from ...jupyter import kernel_shell
from ...paint.page import page
from ...paint.still import png
from ...scenes.frames import Playable, Scene, Show, last_round
from ...story.steps import STEPS
from ...widgets.live import Live
from ...widgets.slider import Slider
from ...widgets.viewer import Viewer
from .document import data_url

MOMENTS = "application/vnd.adaboost-teach.moments+json"
MOST = 12  # rounds of a player, or values of a slider


class OneChart:
    """A slide shows one of a round's frames. The others would only add to its size."""

    def __init__(self, whole: Playable, show: Show) -> None:
        self.whole, self.show, self.trace = whole, show, whole.trace

    def scene(self, m: int) -> Scene:
        scene = self.whole.scene(m)
        return dict.fromkeys(scene, scene[self.show])

    def constants(self) -> list[object]:
        return self.whole.constants()


def show_stills() -> None:
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    formatter.for_type(Live, _on_paper)


def _on_paper(widget: Live) -> dict[str, Any]:
    figure = widget._still()
    return {"image/png": png(figure, dpi=200)} if figure else widget._repr_mimebundle_()


def show_moments() -> None:
    show_stills()
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    formatter.for_type(Viewer, lambda viewer: {MOMENTS: _of_player(viewer)})
    formatter.for_type(Slider, lambda slider: {MOMENTS: _of_slider(slider)})


def _of_player(player: Viewer) -> dict[str, Any]:
    """From the vote, it goes on by rounds. From any other step, to the end of its round."""
    first, last = player.round, last_round(player.source)
    places = [(first, step) for step in STEPS[STEPS.index(player.step) :]]
    if not last:
        places = places[:1]
    elif player.step == "vote":
        every = range(first, last + 1)
        spread = every if len(every) <= MOST else np.geomspace(first, last, MOST).round()
        places = [(m, "vote") for m in sorted({int(m) for m in spread})]
    moments = [
        {"round": m, "step": step, "revealed": revealed}
        for m, step in places
        for revealed in ([False, True] if player.predict else [True])
    ]
    source, rounds = player.source, None if last <= MOST else [m for m, step in places]
    if last and player.step == "vote":
        source = OneChart(source, player.show)
    return {"page": page(source, player.state(), rounds).decode(), "moments": moments}


def _of_slider(slider: Slider) -> dict[str, Any]:
    """From its first value to its highest."""
    control = slider.control
    steps = round((control.max - control.value) / control.step)
    frames = []
    for k in np.unique(np.linspace(0, steps, MOST).round()).astype(int).tolist():
        figure, sentence = slider.figure(control.value + k * control.step)
        figure.savefig(
            picture := io.BytesIO(), format="webp", dpi=190, pil_kwargs={"lossless": True}
        )
        frames.append([data_url(picture.getvalue(), "image/webp"), sentence])
    return {"frames": frames}
