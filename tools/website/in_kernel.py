"""In a notebook's kernel, while the site is built: show each widget as data for the page."""

import base64
import gzip
import json
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ipywidgets import FloatSlider, IntSlider

from adaboost_teach.interactive.model import Message
from adaboost_teach.interactive.player import Player
from adaboost_teach.jupyter import kernel_shell
from adaboost_teach.lecturer.homework import privacy
from adaboost_teach.paint.figures import Picture, paint
from adaboost_teach.paint.page import saved_state
from adaboost_teach.paint.still import png
from adaboost_teach.scenes.frames import last_round
from adaboost_teach.widgets.drill import DrillWidget
from adaboost_teach.widgets.live import Live
from adaboost_teach.widgets.player import PlayerWidget
from adaboost_teach.widgets.playground import PlaygroundWidget
from adaboost_teach.widgets.slider import Slider, webp

from .in_page import frozen_player

FOR_THE_PAGE = "application/vnd.adaboost-teach.page+json"
MOST_FRAMES = 40  # of a slider, evenly spaced
MOST_NAMED = 20  # further values of a slider, or rounds of a player, that the notebook names
SCREENS: dict[str, dict[str, Any]] = {
    "wide": {"dpi": 120},
    "narrow": {"dpi": 170, "bbox_inches": "tight"},
}


def show_for_the_page(room: int, named: list[float]) -> None:
    """Each player may take `room` bytes. `named` are the numbers that the notebook mentions."""
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    shows: dict[type, Callable[[Any], Message]] = {
        PlayerWidget: lambda player: {"player": _fitted(player, room, named)},
        PlaygroundWidget: _first_look,
        DrillWidget: lambda drill: {"drill": drill.published["question"]},
        Slider: lambda slider: {"slider": _frames(slider, named)},
        Picture: _picture,
    }
    for kind, show in shows.items():
        formatter.for_type(kind, partial(_bundle, show))
    privacy.is_building_a_site = True


def _bundle(show: Callable[[Any], Message], value: object) -> dict[str, Any]:
    """The page's data, beside what Jupyter shows, which goes into the notebook's download."""
    usual = value._repr_mimebundle_() if isinstance(value, Live) else {}
    return usual | {FOR_THE_PAGE: show(value)}


def for_a_script(content: bytes) -> str:
    """The content as text that `unpacked` in site.js can read."""
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def _packed(state: Message) -> str:
    return for_a_script(json.dumps(state).encode())


def _fitted(player: Player, room: int, named: list[float]) -> str:
    """The player, packed with as many of its rounds as fit in `room` bytes."""
    later = range(11, last_round(player.source) + 1)  # the first ten are always kept
    rounds = [int(m) for m in named if m.is_integer() and int(m) in later][:MOST_NAMED]
    unpacked_room = 3 * room  # packing leaves about a third
    while True:
        packed = _packed(saved_state(player.source, player.view(), None, unpacked_room, rounds))
        if len(packed) <= room or unpacked_room <= room:
            return packed
        unpacked_room = int(unpacked_room * 0.9 * room / len(packed))


def _first_look(ground: PlaygroundWidget) -> Message:
    """What stands in a playground's place until the reader starts it."""
    state = saved_state(ground.source, ground.view(), [ground.round]) | {"frozen": True}
    return {"playground": _packed(state), "verdict": ground.published["verdict"]}


def _picture(figure: Picture) -> Message:
    """A page draws `plot`'s picture to fit the screen, unless the notebook added to it."""
    snapshot = getattr(figure, "snapshot", None)
    if snapshot and png(figure) == png(paint(snapshot.frame)):
        return {"player": _packed(frozen_player(snapshot))}
    return {}


def _frames(slider: Slider, named: list[float]) -> Message:
    values = slider_values(slider.control, named)
    return {
        "name": slider.control.description,
        "start": values.index(round(slider.control.value, 10)),
        "frames": [_frame(slider, value) for value in values],
    }


def slider_values(control: IntSlider | FloatSlider, named: list[float]) -> list[float]:
    """Where it starts, its ends, what the notebook names, and round values in between."""
    first = math.ceil(round((control.min - control.value) / control.step, 6))
    last = math.floor(round((control.max - control.value) / control.step, 6))
    every = [round(control.value + k * control.step, 10) for k in range(first, last + 1)]
    start = every[-first]
    strides = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    stride = next(stride for stride in strides if len(every) <= stride * MOST_FRAMES)
    steps_to_zero = round(-every[0] / control.step)
    spaced = every[steps_to_zero % stride :: stride]
    others = set(every) - set(spaced)
    # Taken from `every`, so that a whole-number slider gets 3 and not 3.0.
    wanted = [every[every.index(value)] for value in named if value in others][:MOST_NAMED]
    return sorted({every[0], every[-1], start, *spaced, *wanted})


def _frame(slider: Slider, value: float) -> dict[str, str]:
    """The slider's drawing at this value, for a wide screen and for a narrow one."""
    frame = {"value": f"{value + 0:g}".replace("-", "−")}  # adding 0 turns −0.0 into 0.0
    for form, options in SCREENS.items():
        figure, frame["sentence"] = slider.figure(value, narrow=form == "narrow")
        picture = webp(figure, pil_kwargs={"quality": 78}, **options)
        frame[form] = base64.b64encode(picture).decode()
    return frame
