"""Scenes packed as JSON for the browser."""

import base64
import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import numpy as np

from ..explain import STEPS
from ..inputs import Floats
from .marks import STYLES
from .scene import SHOWS, Frame


def asset(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(n).read_text("utf-8") for n in names)


def pack(scene: dict[str, Frame]) -> str:
    """A round's frames share most of their parts, so each part is written once.

    The result is a list of parts, with the whole scene last. [n] stands for part n.
    """
    parts: list[Any] = []
    seen: dict[object, list[int]] = {}

    def refer(value: Any) -> Any:
        key: object = id(value)
        if isinstance(value, np.ndarray):
            key = value.dtype.kind, value.tobytes()
        elif not isinstance(value, dict | list | tuple):
            return value
        if key not in seen:
            parts.append(write(value))
            seen[key] = [len(parts) - 1]
        return seen[key]

    def write(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: refer(item) for name, item in value.items()}
        if isinstance(value, np.ndarray):
            return _sixteen_bits(value) if value.dtype.kind == "f" else value.tolist()
        return [item if type(item) is str else refer(item) for item in value]

    refer(scene)
    return json.dumps(parts, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def _sixteen_bits(values: Floats) -> dict[str, Any]:
    """Far finer than a pixel, and a third of the size of digits. −32768 is NaN."""
    unit = 30_000 if np.fmax.reduce(np.abs(values), initial=0) <= 1 else 100
    whole = np.where(np.isnan(values), -32768, (values * unit).round()).astype("<i2")
    return {"$": base64.b64encode(whole.tobytes()).decode(), "unit": unit}


def reel(rounds: int, scenes: Iterable[tuple[int, str]], **more: Any) -> dict[str, Any]:
    """What the browser starts with. It asks Python for any round that is not here."""
    known = {"styles": STYLES, "steps": STEPS, "shows": SHOWS}
    return {"rounds": rounds, "scenes": {str(m): s for m, s in scenes}, **known, **more}
