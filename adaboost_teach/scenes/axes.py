"""From values to places on a panel, and round numbers to label them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..core.dataset import Dataset
from ..numerics import Floats
from ..words.formats import date_text, shorten, width
from ..words.language import _
from ..words.summary import Kind

OneOrMany = TypeVar("OneOrMany", float, Floats)


@dataclass(frozen=True)
class Axis:
    """Places values from `low` to `high` on a panel, with `pad` free at the two ends.

    The ticks of a "named" axis are not its values, but names that the panel gives.
    """

    low: float
    high: float
    title: str = ""
    pad: tuple[float, float] = (0, 0)
    kind: Kind | Literal["whole", "percent", "log", "named"] = "number"

    def place(self, values: ArrayLike) -> Floats:
        """Return each value's place, from 0 to 1."""
        if self.kind == "log":
            plain = Axis(math.log(self.low), math.log(self.high), pad=self.pad)
            return plain.place(np.log(np.asarray(values, float)))
        # The span from −1e308 to 1e308 is too large for a float, but half of it is not.
        scale = 0.5 if math.isinf(self.high - self.low) else 1
        span = self.high * scale - self.low * scale
        with np.errstate(over="ignore"):
            offset = np.asarray(values, float) * scale - self.low * scale
            share = offset / span if span else 0.5 + np.sign(offset)  # a lone value is central
            return (self.pad[0] + share * (1 - sum(self.pad))).clip(0, 1)

    def value_at(self, place: OneOrMany) -> OneOrMany:
        """Undo `place`."""
        share = (place - self.pad[0]) / (1 - sum(self.pad))
        if self.kind == "log":
            return self.low * (self.high / self.low) ** share
        return self.low + share * (self.high - self.low)

    @property
    def floats_can_divide_it(self) -> bool:
        return 1e-11 * abs(self.high) + 1e-200 < abs(self.high - self.low) < 1e200

    def units(self) -> "Axis":
        """Return an axis that gives each place a value of its own: this one, if it can."""
        axis = self
        if self.low == self.high:
            room = max(0.5, abs(self.low) / 100)
            axis = replace(self, low=self.low - room, high=self.high + room)
        return axis if axis.floats_can_divide_it else PLACES

    def round_values(self, most: int) -> Floats:
        """Return round numbers if there are any, and otherwise the two ends."""
        if self.kind != "yes/no" and self.floats_can_divide_it:
            return self._round_numbers(most)
        return np.unique([self.low, self.high])

    def ticks(self, most: int = 7) -> "Ticks":
        values = self.round_values(most)
        labels = self.labels(values)
        if sum(map(len, labels)) > 6 * most and len(values) > 2:  # they would collide
            values = values[[0, -1]]
            labels = [labels[0], labels[-1]]
        return Ticks(self.place(values), labels, shorten(self.title, 36), self)

    def _round_numbers(self, most: int) -> Floats:
        """Return at least two multiples of a step that is 1, 2 or 5 times a power of ten."""
        if self.kind == "log":
            digits = [1, 3] if self.high < 1000 else [1]
            values = np.outer(10.0 ** np.arange(9), digits).ravel()
            return values[values <= self.high]
        least_step = (self.high - self.low) / (most - 1)
        power_of_ten = 10.0 ** math.floor(math.log10(least_step))
        steps = power_of_ten * np.array([0.1, 0.2, 0.5, 1, 2, 5, 10])
        if self.kind in ("whole", "date") and self.high - self.low >= 1:
            steps = np.maximum(steps, 1)
        # Start from the finest step that fits. Go finer only while it gives under two ticks.
        finest_that_fits = np.searchsorted(steps, least_step * (1 - 1e-9))
        for step in steps[finest_that_fits::-1]:
            first = math.ceil(self.low / step - 1e-4)
            last = math.floor(self.high / step + 1e-4)
            if last > first:
                break
        return np.arange(first, last + 1) * step

    def labels(self, values: Floats) -> list[str]:
        if self.kind == "yes/no":
            return [_("yes") if value else _("no") for value in values]
        if self.kind == "date":
            return [date_text(value) for value in values]
        if self.kind == "percent":
            return [f"{100 * value:.4g}%" for value in values]
        labels = [_with_minus(value, f"{abs(value):.12g}") for value in values]
        if len(set(labels)) < len(labels):  # only all their digits tell them apart
            labels = [_with_minus(value, repr(abs(value))) for value in values.tolist()]
        return labels


PLACES = Axis(0, 1, kind="named")  # the units of a diagram that has no others


@dataclass(eq=False)
class Ticks:
    """The labels along one side of a panel, and their places."""

    at: Floats
    labels: Sequence[str]
    title: str = ""
    axis: Axis = PLACES  # what the places stand for; only matplotlib needs to know
    room: int = field(init=False)  # the width of the widest label, in letters

    def __post_init__(self) -> None:
        self.room = max(map(width, self.labels), default=0)


def no_ticks(axis: Axis = PLACES) -> Ticks:
    return Ticks(np.array([]), (), axis=axis)


NO_TICKS = no_ticks()


def columns_axis(n: int, pad: tuple[float, float] = (0, 0)) -> Axis:
    """Make an axis on which n equal columns stand at 1 to n, from the left."""
    return Axis(0.5, n + 0.5, pad=pad, kind="named")


def rows_axis(n: int, pad: tuple[float, float] = (0, 0)) -> Axis:
    """Make an axis on which n equal rows stand at 1 to n, from the top."""
    return Axis(n + 0.5, 0.5, pad=pad, kind="named")


def _with_minus(value: float, digits: str) -> str:
    return f"−{digits}" if value < 0 else digits


def feature_axis(data: Dataset, j: int) -> Axis:
    """Make an axis for feature j, with room at its ends for a stump's labels."""
    name, kind, x = data.feature(j)
    pad = (0.25, 0.25) if kind == "yes/no" else (0.1, 0.14)
    return Axis(float(x.min()), float(x.max()), name, pad, kind)
