"""From values to places on a panel, and round numbers to label them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..core.dataset import Dataset
from ..numerics import Floats
from ..words.formats import date_text, shorten, width
from ..words.language import _
from ..words.summary import Kind


@dataclass(eq=False)
class Ticks:
    at: Floats
    labels: Sequence[str]
    title: str = ""
    room: int = field(init=False)  # the widest label's, in letters

    def __post_init__(self) -> None:
        self.room = max(map(width, self.labels), default=0)


NO_TICKS = Ticks(np.array([]), ())


@dataclass(frozen=True)
class Axis:
    """Places values from `low` to `high` on a panel, with `pad` free at the two ends."""

    low: float
    high: float
    title: str = ""
    pad: tuple[float, float] = (0, 0)
    kind: Kind | Literal["whole", "percent", "log"] = "number"

    def place(self, values: ArrayLike) -> Floats:
        if self.kind == "log":
            plain = Axis(math.log(self.low), math.log(self.high), pad=self.pad)
            return plain.place(np.log(np.asarray(values, float)))
        half = 0.5 if math.isinf(self.high - self.low) else 1  # a span of ±1e308
        low, span = self.low * half, self.high * half - self.low * half
        with np.errstate(over="ignore"):
            offset = np.asarray(values, float) * half - low
            share = offset / span if span else 0.5 + np.sign(offset)
            return (self.pad[0] + share * (1 - sum(self.pad))).clip(0, 1)

    def value_at(self, place: Any) -> Any:
        return self.low + (place - self.pad[0]) / (1 - sum(self.pad)) * (self.high - self.low)

    def ticks(self, most: int = 7) -> Ticks:
        values, span = np.unique([self.low, self.high]), self.high - self.low
        if self.kind != "yes/no" and 1e-11 * abs(self.high) + 1e-200 < span < 1e200:
            values = self._round_numbers(most)
        labels = self._labels(values)
        if sum(map(len, labels)) > 6 * most and len(values) > 2:
            values, labels = values[[0, -1]], [labels[0], labels[-1]]
        return Ticks(self.place(values), labels, shorten(self.title, 36))

    def _round_numbers(self, most: int) -> Floats:
        """Multiples of 1, 2 or 5 times a power of ten: as many as fit, and at least two."""
        if self.kind == "log":
            values = np.outer(10.0 ** np.arange(9), [1, 3] if self.high < 1000 else [1]).ravel()
            return values[values <= self.high]
        least = (self.high - self.low) / (most - 1)
        steps = 10.0 ** math.floor(math.log10(least)) * np.array([0.1, 0.2, 0.5, 1, 2, 5, 10])
        if self.kind in ("whole", "date") and self.high - self.low >= 1:
            steps = np.maximum(steps, 1)
        for step in steps[np.searchsorted(steps, least * (1 - 1e-9)) :: -1]:
            first, last = math.ceil(self.low / step - 1e-4), math.floor(self.high / step + 1e-4)
            if last > first:
                break
        return np.arange(first, last + 1) * step

    def _labels(self, values: Floats) -> list[str]:
        if self.kind == "yes/no":
            return [_("yes") if v else _("no") for v in values]
        if self.kind == "date":
            return [date_text(v) for v in values]
        if self.kind == "percent":
            return [f"{100 * v:.4g}%" for v in values]
        labels = [f"{abs(v):.12g}" for v in values]
        if len(set(zip(values < 0, labels, strict=True))) < len(labels):
            labels = [repr(abs(v)) for v in values.tolist()]
        return [f"−{text}" if v < 0 else text for v, text in zip(values, labels, strict=True)]


def feature_axis(data: Dataset, j: int) -> Axis:
    name, kind, x = data.feature(j)
    pad = (0.25, 0.25) if kind == "yes/no" else (0.1, 0.14)  # room for a stump's labels
    return Axis(float(x.min()), float(x.max()), name, pad, kind)
