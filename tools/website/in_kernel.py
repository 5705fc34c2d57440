"""In a notebook's kernel, while the site is built: show each widget as data for the page."""

import base64
import io
import json
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from functools import cache, partial
from typing import Any

from PIL import Image

from adaboost_teach.interactive.model import Message
from adaboost_teach.interactive.player import Player
from adaboost_teach.jupyter import kernel_shell
from adaboost_teach.lecturer.homework import privacy
from adaboost_teach.paint.figures import Picture, paint
from adaboost_teach.paint.own_figures import StyledPicture
from adaboost_teach.paint.page import saved_state
from adaboost_teach.paint.slider import Sketch
from adaboost_teach.paint.still import png
from adaboost_teach.scenes.frames import last_round
from adaboost_teach.widgets.drill import DrillWidget
from adaboost_teach.widgets.live import Live
from adaboost_teach.widgets.player import PlayerWidget
from adaboost_teach.widgets.playground import PlaygroundWidget
from adaboost_teach.widgets.slider import Slider
from adaboost_teach.words.markup import for_a_script

from .in_page import frozen_player

FOR_THE_PAGE = "application/vnd.adaboost-teach.page+json"
FOR_THE_HANDOUT = "application/vnd.adaboost-teach.handout+json"
MOST_NAMED = 20  # further rounds of a player, which the notebook names

Show = Callable[[Any], Message]


def show_for_the_page(room: int, named: list[float]) -> None:
    """Each player may take `room` bytes. `named` are the numbers that the notebook mentions."""
    formatter = kernel_shell().display_formatter.mimebundle_formatter
    shows: dict[type, Show] = {
        PlayerWidget: lambda player: {"player": _fitted(player, room, named)},
        PlaygroundWidget: _first_look,
        DrillWidget: lambda drill: {"drill": drill.published["question"]},
        Slider: lambda slider: {"slider": _frames(slider, named)},
        Picture: _picture,
        StyledPicture: _picture,
        Live: lambda other: {},
    }
    on_handout = dict(formatter.type_printers)  # a deck's or a sheet's set-up has left these
    for kind, show in shows.items():
        formatter.for_type(kind, partial(_bundle, show, on_handout))
    formatters = kernel_shell().display_formatter.formatters
    for kind in (Picture, StyledPicture):  # a deck's set-up has one of its own for the second
        formatters["image/png"].for_type(kind, _small_png)
    privacy.is_building_a_site = True


def _bundle(show: Show, on_handout: dict[type, Any], value: object) -> tuple[Message, Message]:
    """The page's data, beside what Jupyter shows, which goes into the notebook's download."""
    usual, metadata = value._repr_mimebundle_() if isinstance(value, Live) else ({}, {})
    if "image/png" in usual:
        usual["image/png"] = _in_few_colours(usual["image/png"])
    bundle = usual | {FOR_THE_PAGE: show(value)}
    if kinds := [kind for kind in type(value).__mro__ if kind in on_handout]:
        shown = on_handout[kinds[0]](value)  # a still comes with the same metadata again
        bundle[FOR_THE_HANDOUT] = shown[0] if isinstance(shown, tuple) else shown
    return bundle, metadata


def _small_png(figure: Picture) -> tuple[str, Message]:
    whole = base64.b64encode(png(figure)).decode()
    return _in_few_colours(whole), {"alt": figure.alt}


def _in_few_colours(still: str) -> str:
    """With 256 colours a widget's still picture looks the same, at two fifths of the size."""
    picture = Image.open(io.BytesIO(base64.b64decode(still)))
    smaller = io.BytesIO()
    picture.convert("RGB").quantize().save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def _packed(state: Message) -> Message:
    """A player's run, packed, and its view. Two players of one run then share a file."""
    view = dict(state)
    shared = {"controls": view.pop("controls")} | _by_kind(view.pop("run"))
    text = json.dumps(shared, separators=(",", ":"), ensure_ascii=False)
    return {"view": view, "packed": for_a_script(text.encode())}


def _by_kind(run: Message) -> Message:
    """Put the parts of each kind together, which halves the gzip. A scene lists their kinds."""
    numbers: dict[object, int] = {}
    kinds: dict[int, list[object]] = defaultdict(list)
    scenes: dict[str, list[int]] = defaultdict(list)
    for m, parts in run["scenes"].items():
        for part in json.loads(parts) if isinstance(parts, str) else parts:
            kind = tuple(part) if isinstance(part, dict) else (type(part), len(part))
            number = numbers.setdefault(kind, len(numbers))
            kinds[number].append(part)
            scenes[m].append(number)
    return {"run": run | {"scenes": scenes}, "kinds": list(kinds.values())}


def _fitted(player: Player, room: int, named: list[float]) -> Message:
    """The player, packed with as many of its rounds as fit in `room` bytes."""
    later = range(11, last_round(player.source) + 1)  # the first ten are always kept
    rounds = [int(m) for m in named if m.is_integer() and int(m) in later][:MOST_NAMED]
    unpacked_room = 3 * room  # packing leaves a third at most, as a rule
    source = copy(player.source)
    vars(source)["scene"] = cache(player.source.scene)  # a second try has mostly the same ones
    while True:
        packed = _packed(saved_state(source, player.view(), None, unpacked_room, rounds))
        size = len(packed["packed"])
        if size <= room or unpacked_room <= room:
            return packed
        unpacked_room = int(unpacked_room * 0.9 * room / size)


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


def _frames(slider: Slider, named: list[float]) -> str:
    start = slider.control.value
    vars(slider.sketch)["frame"] = cache(partial(Sketch.frame, slider.sketch))  # for a deck too
    return slider.sketch.packed(slider.sketch.page_values(start, named), start)
