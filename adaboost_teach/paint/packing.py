"""Scenes packed as JSON for the browser."""

import base64
import json
from collections.abc import Mapping, Sequence
from copy import copy
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..scenes.axes import Ticks
from ..scenes.charts import CHARTS
from ..scenes.frames import SHOWS, Scene
from ..story.steps import STEPS
from ..words.controls import control_words
from ..words.language import _

SCRIPTS = [
    f"paint/{name}.js"
    for name in ("dom", "painter", "controls", "probe", "table", "voice", "player")
]
PLAIN = {str, int, float, bool}


class Packer:
    """Frames share most of their parts, so each part is written once. [n] stands for part n.

    A scene's parts are numbered on from the run's constants, which it may refer to.
    """

    def __init__(self, constants: Sequence[object] = ()) -> None:
        self.constants = constants  # kept alive, so that no other object takes their ids
        self.parts: list[object] = []
        self.references: dict[object, list[int]] = {}
        self._refer(constants)

    def pack(self, scene: Scene) -> str:
        """Return a JSON list of the scene's own parts, with the whole scene last."""
        own = copy(self)  # the next scene starts from the constants again
        own.parts = list(self.parts)
        own.references = dict(self.references)
        own._refer(scene)
        return _json(own.parts[len(self.parts) :])

    def _refer(self, value: Any) -> object:
        """Return a plain value as it is. Store any other as a part, and return [its number]."""
        kind = type(value)
        if kind in PLAIN:
            return value
        # Equal arrays are one part, as are equal ticks and lists of text. Others go by id.
        if kind is np.ndarray:
            key: object = (value.dtype, value.tobytes())
        elif kind in (list, tuple) and _holds_text(value):
            key = tuple(value)
        elif kind is Ticks:  # the browser has no use for their units
            key = (value.at.tobytes(), tuple(value.labels), value.title, value.room)
            value = {name: field for name, field in vars(value).items() if name != "axis"}
        elif isinstance(value, np.generic):  # one of NumPy's numbers is a plain value too
            return value.item()
        else:
            key = id(value)
        reference = self.references.get(key)
        if not reference:
            self.parts.append(self._as_part(value))
            reference = [len(self.parts) - 1]
            self.references[key] = reference
        return reference

    def _as_part(self, value: object) -> object:
        """Write an array, a list or an object. Fields that are None or False are left out."""
        if isinstance(value, np.ndarray):
            return _in_base64(value) if value.dtype.kind == "f" else _in_steps(value)
        if isinstance(value, (list, tuple)):
            return value if _holds_text(value) else [self._refer(item) for item in value]
        fields = value if isinstance(value, dict) else vars(value)
        return {
            name: field if type(field) in PLAIN else self._refer(field)  # it saves a call
            for name, field in fields.items()
            if field is not None and field is not False
        }


def _holds_text(items: Sequence[object]) -> bool:
    return not items or type(items[0]) is str


def _json(parts: list[object]) -> str:
    return json.dumps(
        parts, separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False
    )


def _in_base64(values: NDArray[np.floating]) -> str:
    """Write an array as a letter for its format, and then its bytes.

    "f" is float32. "p" holds places and "s" holds sizes in pixels, in 16 bits each. That is
    far finer than a pixel, and a third as long as digits would be.
    """
    if values.dtype == np.float32:
        return "f" + _base64(values.astype("<f4"))
    if np.count_nonzero(abs(values) > 1.09):  # too large for 16 bits in steps of 1/30,000
        return "s" + _base64(_in_16_bits(values * 10))
    return "p" + _base64(_in_16_bits(values * 30_000))


def _in_steps(rows: NDArray[np.integer]) -> str:
    """Write "r", and then the step to each number. Rows go up by little, so gzip halves it."""
    numbers = rows.tolist()
    return "r" + ",".join(map(str, map(sub, numbers, [0, *numbers])))


def _in_16_bits(values: NDArray[np.floating]) -> NDArray[np.int16]:
    """Round to whole numbers. NaN becomes −32768."""
    return np.fmax(np.rint(values), -32768).astype("<i2")


def _base64(values: NDArray[np.number]) -> str:
    return base64.b64encode(values.tobytes()).decode()


def packed_run(
    packer: Packer, rounds: int, scenes: Mapping[int, object], **more: object
) -> dict[str, Any]:
    """Return what the browser starts with. It asks Python for any round that is not here."""
    return {
        "rounds": rounds,
        "constants": _json(packer.parts),
        "scenes": {str(m): packed for m, packed in scenes.items()},
        **more,
    }


def controls() -> dict[str, Any]:
    """Return what the browser makes the player's buttons and menus from."""
    labels = {show: _(chart.label) for show, chart in CHARTS.items()}
    return {"steps": STEPS, "shows": SHOWS, "words": control_words() | labels}
