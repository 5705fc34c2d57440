"""Scenes packed as JSON for the browser."""

import base64
import json
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import numpy as np

from ..scenes.frames import SHOWS, Scene
from ..story.steps import STEPS
from ..words.controls import control_words

SCRIPTS = ("paint/painter.js", "paint/controls.js", "paint/probe.js", "paint/player.js")


class Packer:
    """Frames share most of their parts, so each part is written once. [n] stands for part n.

    A scene's parts are numbered on from the run's constants, which it may refer to.
    """

    def __init__(self, constants: Sequence[object] = ()) -> None:
        self.constants, self.parts = (
            constants,
            list[Any](),
        )  # held, so that their ids stay theirs
        self.seen: dict[object, list[int]] = {}
        self._refer(constants)

    def pack(self, scene: Scene) -> str:
        """A list of parts, with the whole scene last."""
        own = copy(self)
        own.parts, own.seen = list(self.parts), dict(self.seen)
        own._refer(scene)
        return _json(own.parts[len(self.parts) :])

    def _refer(self, value: Any) -> Any:
        kind = type(value)
        if kind in (str, int, float, bool):
            return value
        if kind is np.ndarray:
            key: object = value.dtype, value.tobytes()
        elif kind in (list, tuple) and (not value or type(value[0]) is str):
            key = tuple(value)
        elif isinstance(value, np.generic):
            return value.item()
        else:
            key = id(value)
        if key not in self.seen:
            self.parts.append(self._written(value))
            self.seen[key] = [len(self.parts) - 1]
        return self.seen[key]

    def _written(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _in_base64(value) if value.dtype.kind == "f" else value.tolist()
        if isinstance(value, list | tuple):
            return value if value and type(value[0]) is str else [*map(self._refer, value)]
        fields = value if isinstance(value, dict) else vars(value)
        return {
            k: self._refer(v) for k, v in fields.items() if v is not None and v is not False
        }


def _json(parts: list[Any]) -> str:
    return json.dumps(parts, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def _in_base64(values: Any) -> str:
    """A letter, then the bytes: float32 (f), or 16 bits of a place (p) or of pixels (s).

    Those are far finer than a pixel, and a third of the size of digits. −32768 is NaN.
    """
    if values.dtype == np.float32:
        letter, exact = "f", values.astype("<f4")
    else:
        letter, unit = ("s", 100) if (abs(values) > 1.09).any() else ("p", 30_000)
        exact = np.fmax(np.rint(values * unit), -32768).astype("<i2")
    return letter + base64.b64encode(exact.tobytes()).decode()


def packed_run(
    packer: Packer, rounds: int, scenes: Mapping[int, Any], **more: Any
) -> dict[str, Any]:
    """What the browser starts with. It asks Python for any round that is not here."""
    return {
        "rounds": rounds,
        "constants": _json(packer.parts),
        "scenes": {str(m): packed for m, packed in scenes.items()},
        **more,
    }


def controls() -> dict[str, Any]:
    return {"steps": STEPS, "shows": SHOWS, "words": control_words()}
