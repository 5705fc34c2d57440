"""In a notebook's kernel, while the site is built: show each widget as data for the page."""

import base64
import gzip
import io
import json
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import adaboost_teach as ab
from adaboost_teach.jupyter import kernel_shell
from adaboost_teach.paint.figures import Picture, plot
from adaboost_teach.paint.page import saved_state
from adaboost_teach.paint.still import png
from adaboost_teach.scenes.frames import Playable, last_round
from adaboost_teach.widgets.drill import DrillWidget
from adaboost_teach.widgets.live import Live
from adaboost_teach.widgets.playground import Playground
from adaboost_teach.widgets.slider import Slider
from adaboost_teach.widgets.viewer import Viewer

from .in_page import frozen_plot

FOR_THE_PAGE = "application/vnd.adaboost-teach.page+json"
MOST_FRAMES = 40  # of a slider, evenly spaced
MOST_NAMED = 20  # further values of a slider, or rounds of a player, that the notebook names
WORK = ("homework", "mark", "latex")


class SetsOrMarksWork(BaseException):
    """The notebook's text did not show it: another module makes the call."""


def show_for_the_page(room: int, named: list[float]) -> None:
    """Each player may take `room` bytes."""
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    shows: dict[type, Callable[[Any], Any]] = {
        Viewer: lambda player: {"player": _fitted(player.source, player.state(), room, named)},
        Playground: lambda ground: {
            "playground": _packed(_first_look(ground)),
            "verdict": ground.source.verdict(),
        },
        DrillWidget: lambda drill: {"drill": drill.model.question()},
        Slider: lambda slider: {"slider": _frames(slider, named)},
        Picture: _picture,
    }
    for kind, show in shows.items():
        formatter.for_type(kind, partial(_bundle, show))
    vars(ab).update(dict.fromkeys(WORK, _stay_home), plot=_plot)


def _bundle(show: Callable[[Any], Any], widget: Any) -> dict[str, Any]:
    """What it shows in Jupyter goes into the notebook's download."""
    usual = widget._repr_mimebundle_() if isinstance(widget, Live) else {}
    return usual | {FOR_THE_PAGE: show(widget)}


def _stay_home(*given: Any, **named: Any) -> None:
    raise SetsOrMarksWork


def for_a_script(content: bytes) -> str:
    """As `unpacked` in site.js reads it."""
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def _packed(state: dict[str, Any]) -> str:
    return for_a_script(json.dumps(state).encode())


def _fitted(source: Playable, state: dict[str, Any], room: int, named: list[float]) -> str:
    """With as many rounds as fit. Packing makes them about a third of their size."""
    later = range(11, last_round(source) + 1)  # the first ten are always kept
    rounds = [int(m) for m in named if m.is_integer() and int(m) in later][:MOST_NAMED]
    size = 3 * room
    while len(packed := _packed(saved_state(source, state, None, size, rounds))) > room < size:
        size = int(size * 0.9 * room / len(packed))
    return packed


def _first_look(ground: Playground) -> dict[str, Any]:
    return saved_state(ground.source, ground.state(), [ground.round]) | {"frozen": True}


def _plot(*given: Any, **named: Any) -> Any:
    """A page draws the same moment better: it fits a phone, and follows the theme."""
    figure: Any = plot(*given, **named)
    figure.as_drawn = png(figure), frozen_plot(*given, **named)
    return figure


def _picture(figure: Picture) -> dict[str, Any]:
    drawn, state = getattr(figure, "as_drawn", (b"", {}))
    is_as_drawn = png(figure) == drawn  # the notebook may have added to it
    return {"player": _packed(state)} if is_as_drawn else {}


def _frames(slider: Slider, named: list[float]) -> dict[str, Any]:
    values = slider_values(slider.control, named)
    return {
        "name": slider.control.description,
        "start": values.index(round(slider.control.value, 10)),
        "frames": [_frame(slider, value) for value in values],
    }


def slider_values(control: Any, named: list[float]) -> list[float]:
    """Where it starts, its ends, what the notebook names, and round values in between."""
    first = math.ceil(round((control.min - control.value) / control.step, 6))
    last = math.floor(round((control.max - control.value) / control.step, 6))
    every = [round(control.value + k * control.step, 10) for k in range(first, last + 1)]
    strides = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    stride = next(stride for stride in strides if len(every) <= stride * MOST_FRAMES)
    spaced = every[round(-every[0] / control.step) % stride :: stride]  # counted from zero
    others = set(every) - set(spaced)
    wanted = [every[every.index(value)] for value in named if value in others][:MOST_NAMED]
    return sorted({every[0], every[-1], every[-first], *spaced, *wanted})


def _frame(slider: Slider, value: float) -> dict[str, Any]:
    frame: dict[str, Any] = {"value": f"{value + 0:g}".replace("-", "−")}
    for form, options in (
        ("wide", {"dpi": 120}),
        ("narrow", {"dpi": 170, "bbox_inches": "tight"}),
    ):
        figure, frame["sentence"] = slider.figure(value, form == "narrow")
        figure.savefig(
            picture := io.BytesIO(), format="webp", pil_kwargs={"quality": 78}, **options
        )
        frame[form] = base64.b64encode(picture.getvalue()).decode()
    return frame
