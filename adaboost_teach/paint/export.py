"""A run as one file: a player that needs no Python, an animated GIF, or slides."""

import io
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from ..inputs.arguments import one_of
from ..jupyter.files import write_whole
from ..jupyter.progress import progress
from ..scenes.frames import Frame, Playable, Show, frame_of, last_round, round_to_show
from ..story.steps import STEPS
from ..words.language import N_, _
from .artists import defaults
from .figures import paint
from .film import Camera
from .page import page

MOST_PICTURES = 700  # in a GIF or PDF


def save(
    source: Playable,
    path: Path,
    state: dict[str, Any],
    rounds: Iterable[int] | None,
    steps: Iterable[str] | None,
) -> None:
    """Write the kind of file that the path's ending names.

    `state` has the player's round, step, show and predict. None means all rounds or steps.
    """
    kind = one_of(_("The file's ending"), path.suffix.lower(), (".html", ".gif", ".pdf"))
    asked = None if rounds is None else _checked_rounds(source, rounds)
    if kind == ".html":
        if steps is not None:
            raise ValueError(_("A saved player has every step. steps= is for .gif and .pdf."))
        write_whole(path, page(source, state, asked))
        return
    every_round = list(range(1, last_round(source) + 1)) or [0]
    frames = _frames(source, asked or every_round, steps or STEPS, state["show"])
    write_whole(path, _gif(frames) if kind == ".gif" else _pdf(frames))


def _checked_rounds(source: Playable, rounds: Iterable[int]) -> list[int]:
    if isinstance(rounds, str) or not isinstance(rounds, Iterable):
        raise ValueError(
            _(
                "rounds is a list: write rounds=[2] for round 2 alone, "
                "or rounds=[1, 2] for the first two."
            )
        )
    asked = [round_to_show(source, m) for m in rounds]
    if not asked:
        raise ValueError(_("rounds is empty. Name at least one round to save."))
    return asked


def _frames(
    source: Playable, rounds: list[int], steps: Iterable[str], show: Show
) -> Iterator[Frame]:
    """Yield each of these steps of each of these rounds."""
    if isinstance(steps, str):
        steps = [steps]
    named = [one_of("step", step, STEPS) for step in steps]
    if not last_round(source):  # a run of no rounds has just one picture
        named = named[:1]
    frames = [(m, step) for m in rounds for step in named]
    if len(frames) > MOST_PICTURES:
        raise ValueError(
            _(
                "That would be {n:,} pictures, and the limit is {limit}. "
                "Ask for fewer, as in rounds=range(1, 11) or steps=['vote'].",
                n=len(frames),
                limit=MOST_PICTURES,
            )
        )
    scene_of = lru_cache(maxsize=1)(source.scene)  # a round's steps share one scene
    for m, step in progress(frames, N_("Exporting, picture {n:,} of {total:,}")):
        yield frame_of(scene_of(m), step, show)


def _gif(frames: Iterator[Frame]) -> bytes:
    # Pillow picks colours while we draw the next frame. Hinting letters would take longer.
    with ThreadPoolExecutor(1) as beside, rc_context({"text.hinting": "no_hinting"}):
        images = list(beside.map(_in_256_colours, map(Camera().shoot, frames)))
    milliseconds = 2000 if len(images) < 60 else 400
    buffer = io.BytesIO()
    images[0].save(
        buffer,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=milliseconds,
        loop=0,
        optimize=False,  # it would take time, and gain nothing on a full palette
    )
    return buffer.getvalue()


def _in_256_colours(image: Image.Image) -> Image.Image:
    return image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def _pdf(frames: Iterator[Frame]) -> bytes:
    buffer = io.BytesIO()
    with defaults("savefig", "pdf.inheritcolor", "pdf.use14corefonts"), PdfPages(buffer) as pdf:
        for frame in frames:
            pdf.savefig(paint(frame))
    return buffer.getvalue()
