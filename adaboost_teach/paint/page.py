"""A player as one HTML file, which needs no Python and no network. NumPy alone makes it."""

import html
import json
from collections.abc import Sequence
from string import Template
from typing import Any

import numpy as np

from ..jupyter.files import asset
from ..jupyter.progress import progress
from ..scenes.frames import Playable, last_round
from ..words.controls import page_words
from ..words.language import N_, _
from ..words.markup import NO_ICON, for_a_script, html_page
from .packing import SCRIPTS, Packer, controls, packed_run

# A page keeps as many rounds as fit in PAGE_BYTES before gzip, within these limits.
PAGE_BYTES = 8_000_000
FEWEST_PAGE_ROUNDS = 20
MOST_PAGE_ROUNDS = 200


def page(
    source: Playable,
    state: dict[str, Any],
    rounds: list[int] | None = None,
    room: int = PAGE_BYTES,
) -> bytes:
    words = page_words()
    saved = saved_state(source, state, rounds, room)
    body = Template(asset("paint/page.html")).substitute(
        {name: html.escape(text) for name, text in words.items()},
        state=for_a_script(json.dumps(saved, separators=(",", ":")).encode()),
        script=asset(*SCRIPTS, "paint/stand_in.js", "paint/deck.js", "paint/page.js"),
    )
    css = asset("paint/page.css", "paint/player.css")
    head = f"{NO_ICON}<style>\n{css}</style>"
    return html_page(words["title"], head, body, full_size=True).encode()


def saved_state(
    source: Playable,
    state: dict[str, Any],
    rounds: list[int] | None = None,
    room: int = PAGE_BYTES,
    named: Sequence[int] = (),
) -> dict[str, Any]:
    """All that a player needs. `state` has the round, step, show and predict to open with.

    If the rounds do not all fit in `room` bytes, those that are `named` are among the kept.
    """
    packer = Packer(source.constants())
    wanted = {state["round"], *named}
    rounds = sorted(set(rounds or _rounds_that_fit(source, packer, wanted, room)))
    last = last_round(source)
    note = ""
    if len(rounds) < last:
        note = _("This page holds {n:,} of the {total:,} rounds.", n=len(rounds), total=last)
    saving = progress(rounds, N_("Saving, round {n:,} of {total:,}"))
    # Each packed scene is JSON text. It is parsed again, or the page would quote it twice.
    scenes = {m: json.loads(packer.pack(source.scene(m))) for m in saving}
    return state | {
        "run": packed_run(packer, last, scenes, saved=True, note=note),
        "controls": controls(),
        "round": state["round"] if state["round"] in rounds else rounds[0],
    }


def _rounds_that_fit(
    source: Playable, packer: Packer, wanted: set[int], size: int
) -> list[int]:
    """Every round; or else the first ten, the wanted ones, and others spread to the last."""
    last = last_round(source)
    round_bytes = len(packer.pack(source.scene(last)))
    room = np.clip(size // round_bytes, FEWEST_PAGE_ROUNDS, MOST_PAGE_ROUNDS)
    if last <= room:
        return [*range(1, last + 1)] or [0]
    kept = {*range(1, 11), *wanted}
    spread = np.geomspace(11, last, max(3, room - len(kept))).round().astype(int).tolist()
    return [*kept, *spread]
