"""A visual essay: a player's picture stays in view, and follows the text that scrolls past.

A text cell with a tag such as round-2-error is a beat. It runs on to the next text cell.
"""

import base64
import gzip
import json
import re
from dataclasses import dataclass
from html import escape
from itertools import groupby

from nbformat import NotebookNode

from adaboost_teach.lecturer.pages.content import is_hidden, outputs_of, tags_of
from adaboost_teach.story.steps import STEPS

from .in_kernel import FOR_THE_PAGE

TAG = re.compile(r"round-(\d+)-(\w+)")
# This runs before the first paint. Without it, each beat keeps the still picture below it.
GO_LIVE = (
    "<script>if (window.DecompressionStream) "
    'document.currentScript.parentNode.className += " live"</script>'
)


@dataclass(frozen=True)
class Moment:
    round: int
    step: str


@dataclass
class Passage:
    """A text cell, with the code cells after it. With a moment, it is a beat."""

    moment: Moment | None
    html: str


def moment_of(cell: NotebookNode) -> Moment | None:
    tags = sorted(tags_of(cell)) if cell.cell_type == "markdown" else []
    found = next(filter(None, map(TAG.fullmatch, tags)), None)
    return Moment(int(found[1]), found[2]) if found else None


def with_essays(notebook: NotebookNode, blocks: list[str], faults: list[str]) -> str:
    """Join the cells' HTML, and make each run of beats an essay. It adds to `faults`."""
    passages = [Passage(None, "")]
    for k, (cell, block) in enumerate(zip(notebook.cells, blocks, strict=True)):
        is_text = cell.cell_type == "markdown" and not is_hidden(cell)
        if is_text or _player_in(cell):
            passages.append(Passage(_checked_moment(cell, notebook.cells[k:], faults), ""))
        passages[-1].html += f"{block}\n"
    html = ""
    for is_essay, run in groupby(passages, lambda passage: passage.moment is not None):
        together = list(run)
        html += _essay(together) if is_essay else "".join(each.html for each in together)
    return html


def _checked_moment(
    cell: NotebookNode, later: list[NotebookNode], faults: list[str]
) -> Moment | None:
    """The cell's moment, if the next player can show it."""
    moment = moment_of(cell)
    if moment is None:
        return None
    player = next(filter(None, map(_player_in, later)), None)
    if moment.step not in STEPS:
        why = f"a step is one of {', '.join(STEPS)}"
    elif not player:
        why = "no ab.play comes after it"
    elif str(moment.round) not in _rounds_of(player):
        why = "the next player has no such round"
    else:
        return moment
    faults.append(f"the tag round-{moment.round}-{moment.step} does nothing: {why}")
    return None


def _player_in(cell: NotebookNode) -> str:
    """The packed run of the cell's first player, if it has one with controls."""
    for output in outputs_of(cell):
        player = output.get("data", {}).get(FOR_THE_PAGE, {}).get("player")
        if player and not player["view"].get("frozen"):
            return str(player["packed"])
    return ""


def _rounds_of(packed: str) -> list[str]:
    return list(json.loads(gzip.decompress(base64.b64decode(packed)))["run"]["scenes"])


def _essay(beats: list[Passage]) -> str:
    html = "".join(
        f'<div class="beat" data-round="{beat.moment.round}" '
        f'data-step="{escape(beat.moment.step)}">{beat.html}</div>'
        for beat in beats
        if beat.moment
    )
    # A screen reader has each beat's description, so the picture would only repeat it.
    stage = '<div class="stage" aria-hidden="true" inert></div>'
    return f'<section class="essay">{GO_LIVE}{stage}<div class="beats">{html}</div></section>'
