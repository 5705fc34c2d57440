"""In the kernel: show each widget as the moments that a clicker goes through, or on paper."""

from typing import Any

import numpy as np

from ...interactive.player import Player
from ...jupyter import kernel_shell
from ...paint.own_figures import StyledPicture
from ...paint.page import page
from ...paint.slider import as_svg
from ...paint.still import png
from ...scenes.frames import Playable, Scene, Show, last_round
from ...story.steps import STEPS, Step
from ...widgets.live import Live
from ...widgets.slider import Slider
from ...words.controls import page_words

MOMENTS = "application/vnd.adaboost-teach.moments+json"
MOST = 12  # rounds of a player, or values of a slider

Moment = dict[str, Any]  # a message to a page in a slide: what it is to show


class OneChart:
    """A run with one frame in each round: a slide shows no other, and would only be larger."""

    def __init__(self, whole: Playable, show: Show) -> None:
        self.whole = whole
        self.show = show
        self.trace = whole.trace

    def scene(self, m: int) -> Scene:
        scene = self.whole.scene(m)
        return dict.fromkeys(scene, scene[self.show])

    def constants(self) -> list[object]:
        return self.whole.constants()


def show_stills() -> None:
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    formatter.for_type(Live, _on_paper)


def _on_paper(widget: Live) -> tuple[dict[str, Any], dict[str, Any]]:
    if figure := widget._still():
        return {"image/png": png(figure, dpi=200)}, {"image/png": {"alt": figure.alt}}
    return widget._repr_mimebundle_()


def show_moments() -> None:
    show_stills()
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    formatter.for_type(Player, lambda player: {MOMENTS: _of_player(player)})
    formatter.for_type(Slider, lambda slider: {MOMENTS: _of_slider(slider)})
    formatter.for_type(StyledPicture, _as_vectors)
    # A slide has no use for the PNG, which takes as long again to draw.
    formatters = kernel_shell().display_formatter.formatters
    formatters["image/png"].for_type(StyledPicture, lambda figure: None)


def _as_vectors(figure: StyledPicture) -> tuple[dict[str, Any], dict[str, Any]]:
    """A projector enlarges a picture, and pixels would blur."""
    return {"image/svg+xml": as_svg(figure)}, {"image/svg+xml": {"alt": figure.alt}}


def _of_player(player: Player) -> dict[str, Any]:
    """A saved page of the player, and the moments in it for a clicker to go through."""
    stops = _stops(player)
    moments = [
        {"round": m, "step": step, "revealed": revealed}
        for m, step in stops
        for revealed in ([False, True] if player.predict else [True])
    ]
    source = player.source
    last = last_round(source)
    rounds = None if last <= MOST else [m for m, step in stops]
    if last and player.step == "vote":
        source = OneChart(source, player.show)
    # Paper has one moment: a round's new weights, or else where the clicks end.
    m, step = next((stop for stop in stops if stop[1] == "normalise"), stops[-1])
    return {
        "page": page(source, player.view(), rounds).decode(),
        "title": page_words()["title"],
        "moments": moments,
        "on_paper": {"round": m, "step": step, "revealed": True},
    }


def _stops(player: Player) -> list[tuple[int, Step]]:
    """From the vote, a clicker goes on by rounds. From any other step, it ends that round."""
    first = player.round
    last = last_round(player.source)
    if not last:
        return [(first, player.step)]
    if player.step != "vote":
        return [(first, step) for step in STEPS[STEPS.index(player.step) :]]
    every = range(first, last + 1)
    spread = every if len(every) <= MOST else np.geomspace(first, last, MOST).round()
    return [(m, "vote") for m in sorted({int(m) for m in spread})]


def _of_slider(slider: Slider) -> dict[str, Any]:
    """A page of the slider, and its frames from the first value to the highest."""
    start = slider.control.value
    values = slider.sketch.page_values(start)
    stops = np.linspace(values.index(round(start, 10)), len(values) - 1, MOST).round()
    moments = [{"frame": int(k)} for k in np.unique(stops)]
    return {
        "page": slider.sketch.page(values, start, for_phones=False),  # a slide is wide
        "title": slider.sketch.name,
        "moments": moments,
        "on_paper": moments[len(moments) // 2],
    }
