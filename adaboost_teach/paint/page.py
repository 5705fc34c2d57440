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
from ..words.language import N_, _, html_tag
from .packing import SCRIPTS, Packer, controls, packed_run

PAGE_BYTES, PAGE_ROUNDS = 8_000_000, 200  # it keeps as many rounds as fit


def page(source: Playable, state: dict[str, Any], rounds: list[int] | None = None) -> bytes:
    state = saved_state(source, state, rounds)
    filled = Template(asset("paint/page.html")).substitute(
        {name: html.escape(words) for name, words in page_words().items()},
        html=html_tag(),
        css=asset("paint/player.css"),
        script=asset(*SCRIPTS, "paint/stand_in.js", "paint/page.js"),
        # No name in the data may close the script element that holds it.
        state=json.dumps(state, ensure_ascii=False, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
    )
    return filled.encode()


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
    last, note = last_round(source), ""
    if len(rounds) < last:
        note = _("This page holds {n:,} of the {total:,} rounds.", n=len(rounds), total=last)
    saving = progress(rounds, N_("Saving, round {n:,} of {total:,}"))
    scenes = {m: json.loads(packer.pack(source.scene(m))) for m in saving}  # not quoted twice
    return state | {
        "run": packed_run(packer, last, scenes, saved=True, note=note),
        "controls": controls(),
        "round": state["round"] if state["round"] in rounds else rounds[0],
    }


def _rounds_that_fit(
    source: Playable, packer: Packer, wanted: set[int], size: int
) -> list[int]:
    """All of them; or the first ten, the wanted ones, and others spread to the last."""
    last = last_round(source)
    room = np.clip(size // len(packer.pack(source.scene(last))), 20, PAGE_ROUNDS)
    if last <= room:
        return [*range(1, last + 1)] or [0]
    kept = {*range(1, 11), *wanted}
    spread = np.geomspace(11, last, max(3, room - len(kept))).round().astype(int).tolist()
    return [*kept, *spread]
