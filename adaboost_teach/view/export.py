"""A run as one file: a player that needs no Python, an animated GIF, or slides."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from ..explain import STEPS
from ..files import write_whole
from ..progress import progress
from .figures import paint
from .reel import asset, pack, reel
from .scene import SHOWS, Scenes, check_choice
from .still import png

PAGE_BYTES, PAGE_ROUNDS = 8_000_000, 200  # a saved player keeps as many rounds as fit
MOST_PICTURES = 700  # in a GIF or PDF


def save(
    scenes: Scenes,
    path: Path,
    state: dict[str, Any],
    rounds: Iterable[int] | None,
    steps: Iterable[str] | None,
) -> None:
    kind = check_choice("The file's ending", path.suffix.lower(), (".html", ".gif", ".pdf"))
    if rounds is not None and (isinstance(rounds, str) or not isinstance(rounds, Iterable)):
        raise ValueError(
            "rounds is a list: write rounds=[2] for round 2 alone, "
            "or rounds=[1, 2] for the first two."
        )
    asked = None if rounds is None else [scenes.check_round(m) for m in rounds]
    if asked == []:
        raise ValueError("rounds is empty. Name at least one round to save.")
    if kind == ".html" and steps is not None:
        raise ValueError("A saved player has every step. steps= is for .gif and .pdf.")
    if kind == ".html":
        content = _page(scenes, state, asked or _rounds_that_fit(scenes, state["round"]))
    else:
        every = [*range(1, len(scenes.trace) + 1)] or [0]
        pictures = _pictures(scenes, asked or every, steps or STEPS, state["show"])
        content = _gif(pictures) if kind == ".gif" else _pdf(pictures)
    write_whole(path, content)


def _rounds_that_fit(scenes: Scenes, current: int) -> list[int]:
    """All of them; or the first ten, the current one, and others spread to the last."""
    last = len(scenes.trace)
    room = np.clip(PAGE_BYTES // len(pack(scenes.scene(last))), 20, PAGE_ROUNDS)
    if last <= room:
        return [*range(1, last + 1)] or [0]
    spread = np.geomspace(11, last, room - 11).round().astype(int).tolist()
    return [*range(1, 11), current, *spread]


def _page(scenes: Scenes, state: dict[str, Any], rounds: list[int]) -> bytes:
    rounds, last = sorted(set(rounds)), len(scenes.trace)
    note = f"This file holds {len(rounds):,} of the {last:,} rounds." * (len(rounds) < last)
    packed = [(m, pack(scenes.scene(m))) for m in progress(rounds, "Saving, round")]
    state = state | {
        "reel": reel(last, packed, saved=True, note=note),
        "round": state["round"] if state["round"] in rounds else rounds[0],
        "step": STEPS.index(state["step"]),
        "show": SHOWS.index(state["show"]),
    }
    page = Template(asset("page.html")).substitute(
        css=asset("player.css"),
        script=asset("painter.js", "player.js", "page.js"),
        # No name in the data may close the script element that holds it.
        state=json.dumps(state, ensure_ascii=False).replace("<", "\\u003c"),
    )
    return page.encode()


def _pictures(
    scenes: Scenes, rounds: list[int], steps: Iterable[str], show: str
) -> Iterator[Figure]:
    steps = [steps] if isinstance(steps, str) else steps
    keys = [show if check_choice("step", s, STEPS) == "vote" else s for s in steps]
    frames = [(m, key) for m in rounds for key in (keys if m else keys[:1])]
    if len(frames) > MOST_PICTURES:
        raise ValueError(
            f"That would be {len(frames):,} pictures, and the limit is {MOST_PICTURES}. "
            "Ask for fewer, as in rounds=range(1, 11) or steps=['vote']."
        )
    return (paint(scenes.scene(m)[key]) for m, key in progress(frames, "Exporting, picture"))


def _gif(pictures: Iterator[Figure]) -> bytes:
    images, buffer = [], io.BytesIO()
    for figure in pictures:
        image = Image.open(io.BytesIO(png(figure, 128))).convert("RGB")  # 1280 × 720
        images.append(
            image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        )
    pause = 2000 if len(images) < 60 else 400
    images[0].save(
        buffer, "GIF", save_all=True, append_images=images[1:], duration=pause, loop=0
    )
    return buffer.getvalue()


def _pdf(pictures: Iterator[Figure]) -> bytes:
    buffer = io.BytesIO()
    with PdfPages(buffer) as pdf:
        for figure in pictures:
            pdf.savefig(figure)
    return buffer.getvalue()
