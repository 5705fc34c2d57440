"""A run as one file: a player that needs no Python, an animated GIF, or slides."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from ..inputs.arguments import one_of
from ..jupyter.files import write_whole
from ..jupyter.progress import progress
from ..scenes.frames import Playable, Show, frame_of, last_round, round_to_show
from ..story.steps import STEPS
from ..words.language import N_, _
from .figures import paint
from .page import page
from .still import png

MOST_PICTURES = 700  # in a GIF or PDF


def save(
    source: Playable,
    path: Path,
    state: dict[str, Any],
    rounds: Iterable[int] | None,
    steps: Iterable[str] | None,
) -> None:
    kind = one_of(_("The file's ending"), path.suffix.lower(), (".html", ".gif", ".pdf"))
    asked = None if rounds is None else _checked_rounds(source, rounds)
    if kind == ".html" and steps is not None:
        raise ValueError(_("A saved player has every step. steps= is for .gif and .pdf."))
    if kind == ".html":
        return write_whole(path, page(source, state, asked))
    every = [*range(1, last_round(source) + 1)] or [0]
    pictures = _pictures(source, asked or every, steps or STEPS, state["show"])
    write_whole(path, _gif(pictures) if kind == ".gif" else _pdf(pictures))


def _checked_rounds(source: Playable, rounds: Any) -> list[int]:
    if isinstance(rounds, str) or not isinstance(rounds, Iterable):
        raise ValueError(
            _(
                "rounds is a list: write rounds=[2] for round 2 alone, "
                "or rounds=[1, 2] for the first two."
            )
        )
    if not (asked := [round_to_show(source, m) for m in rounds]):
        raise ValueError(_("rounds is empty. Name at least one round to save."))
    return asked


def _pictures(
    source: Playable, rounds: list[int], steps: Iterable[str], show: Show
) -> Iterator[Figure]:
    named = [one_of("step", s, STEPS) for s in ([steps] if isinstance(steps, str) else steps)]
    frames = [(m, step) for m in rounds for step in (named if m else named[:1])]
    if len(frames) > MOST_PICTURES:
        raise ValueError(
            _(
                "That would be {n:,} pictures, and the limit is {limit}. "
                "Ask for fewer, as in rounds=range(1, 11) or steps=['vote'].",
                n=len(frames),
                limit=MOST_PICTURES,
            )
        )
    exporting = progress(frames, N_("Exporting, picture {n:,} of {total:,}"))
    for m, of_round in groupby(exporting, key=lambda frame: frame[0]):
        scene = source.scene(m)
        yield from (paint(frame_of(scene, step, show)) for _m, step in of_round)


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
