"""Scenes packed as JSON for the browser."""

import base64
import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import numpy as np

from ..engine import Floats
from ..scenes.frames import SHOWS, Scene
from ..words.controls import control_words
from ..words.story import STEPS

SCRIPTS = ("painter.js", "controls.js", "player.js")


def asset(*names: str, folder: str = "paint") -> str:
    return "\n".join(
        files(f"adaboost_teach.{folder}").joinpath(name).read_text("utf-8") for name in names
    )


def pack(scene: Scene) -> str:
    """A round's frames share most of their parts, so each part is written once.

    The result is a list of parts, with the whole scene last. [n] stands for part n.
    """
    parts: list[Any] = []
    seen: dict[object, list[int]] = {}

    def refer(value: Any) -> Any:
        if isinstance(value, str | int | float):
            return value
        key = _identity(value)
        if key not in seen:
            parts.append(write(value))
            seen[key] = [len(parts) - 1]
        return seen[key]

    def write(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _sixteen_bits(value) if value.dtype.kind == "f" else value.tolist()
        if isinstance(value, list | tuple):
            return value if _is_text(value) else [refer(item) for item in value]
        fields = value if isinstance(value, dict) else vars(value)
        return {
            name: refer(v) for name, v in fields.items() if v is not None and v is not False
        }

    refer(scene)
    return json.dumps(parts, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def _is_text(value: Any) -> bool:
    return isinstance(value, list | tuple) and (not value or isinstance(value[0], str))


def _identity(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return value.dtype.kind, value.tobytes()
    return tuple(value) if _is_text(value) else id(value)


def _sixteen_bits(values: Floats) -> dict[str, Any]:
    """Far finer than a pixel, and a third of the size of digits. −32768 is NaN."""
    unit = 30_000 if np.fmax.reduce(np.abs(values), initial=0) <= 1 else 100
    whole = np.where(np.isnan(values), -32768, (values * unit).round()).astype("<i2")
    return {"$": base64.b64encode(whole.tobytes()).decode(), "unit": unit}


def packed_run(rounds: int, scenes: Mapping[int, str], **more: Any) -> dict[str, Any]:
    """What the browser starts with. It asks Python for any round that is not here."""
    return {
        "rounds": rounds,
        "scenes": {str(m): packed for m, packed in scenes.items()},
        "steps": STEPS,
        "shows": SHOWS,
        "words": control_words(),
        **more,
    }
