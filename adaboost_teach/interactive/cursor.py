"""Editing a playground by keys: where the cursor is, what each key does, and what is said."""

import numpy as np

from ..numerics import Floats
from ..scenes.axes import Axis
from ..scenes.drawing import Drawing
from ..scenes.sandbox import Sandbox
from ..story.naming import counted, place_text
from ..words.language import _, sentences
from .model import Message

MOST_STOPS = 31  # along each axis


class Cursor:
    """It stands on a point, or else on an empty spot. Each act returns the words for it."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        # The arrows go from one round number to the next, so that points fall into line.
        self.stops = [_stops(axis) for axis in sandbox.axes]
        self.spot = np.array([stops[len(stops) // 2] for stops in self.stops])
        self.id: int | None = None
        self._after_a_move: Drawing | None = None  # a run of moves is one step to undo

    @property
    def point(self) -> int | None:
        return None if self.id is None else self.sandbox.now.point_with(self.id)

    @property
    def place(self) -> Floats:
        """The features where it stands. It follows its point, even through an undo."""
        return self.sandbox.now.X[self.point - 1] if self.point else self.spot

    def press(self, key: Message) -> Message:
        """Do what the key means. Return where to draw the cursor, and what to say."""
        self.spot = self.place
        if "move" not in key:
            self._after_a_move = None
        said = self._act(key)
        across, up = self.sandbox.axes
        x = float(across.place(self.place[0]))
        y = float(up.place(self.place[1]))
        return {"cursor": {"x": x, "y": y, "id": self.id}, "said": said}

    def _act(self, key: Message) -> str:
        point = self.point
        match key:
            case {"go": way}:
                self._go(way)
            case {"next": way}:
                self._next(way)
            case {"add": label}:
                return self._add(label)
            case {"undo": _}:
                return self._undo()
            case {"move": way} if point:
                self._move(point, way)
            case {"flip": _} if point:
                self.sandbox.change(self.sandbox.now.flip(point))
                return sentences(_("Flipped."), self._here())
            case {"remove": _} if point:
                self.sandbox.change(self.sandbox.now.remove(point))
                return sentences(_("Removed point {point}.", point=point), self._count())
            case {"move": _} | {"flip": _} | {"remove": _}:
                return _("No point is here. N goes to the next one.")
        return self._here()

    def _next_stop(self, way: list[int]) -> Floats:
        """The place one stop away. `way` is across and up, and one of the two is 0."""
        j = 0 if way[0] else 1
        place = self.place.copy()
        ahead = self.stops[j][(self.stops[j] - place[j]) * way[j] > 0]
        if len(ahead):
            place[j] = ahead[0] if way[j] > 0 else ahead[-1]
        return place

    def _go(self, way: list[int]) -> None:
        """Go one stop, and stand on the nearest other point within half a stop, if any."""
        now = self.sandbox.now
        spot = self._next_stop(way)
        if np.array_equal(spot, self.place):
            return
        strides = [np.ptp(stops[:2]) or 1 for stops in self.stops]
        gaps = (abs(now.X - spot) / strides).max(axis=1)
        if self.point:
            gaps[self.point - 1] = np.inf
        self.spot = spot
        self.id = int(now.ids[gaps.argmin()]) if gaps.min(initial=1) < 0.5 else None

    def _next(self, way: int) -> None:
        ids = self.sandbox.now.ids
        if len(ids):
            row = self.point - 1 + way if self.point else min(way, 0)
            self.id = int(ids[row % len(ids)])

    def _add(self, label: int) -> str:
        """On a point of the other class, this makes its twin."""
        now = self.sandbox.now
        if self.point and now.y[self.point - 1] == label:
            return sentences(_("A point of that class is here already."), self._here())
        x1, x2 = self.place
        self.sandbox.change(now.add(x1, x2, label))
        self.id = int(self.sandbox.now.ids[-1])
        return sentences(_("Added."), self._here())

    def _move(self, point: int, way: list[int]) -> None:
        now = self.sandbox.now
        moved = now.move(point, *self._next_stop(way))
        self.sandbox.change(moved, merge=now is self._after_a_move)
        self._after_a_move = moved

    def _undo(self) -> str:
        if len(self.sandbox.history) == 1:
            return _("There is nothing to undo.")
        self.sandbox.undo()
        return sentences(_("Undone."), self._count(), self._here())

    def _count(self) -> str:
        points = counted(self.sandbox.named_like, len(self.sandbox.now.y))
        return _("The picture has {points}.", points=points)

    def _here(self) -> str:
        data = self.sandbox.named_like
        place = place_text(data, self.place)
        if not self.point:
            return _("An empty spot at {place}.", place=place)
        label = data.class_name(self.sandbox.now.y[self.point - 1])
        blanks = {"point": self.point, "label": label, "place": place}
        return _("Point {point}, of class {label}, is at {place}.", **blanks)


def _stops(axis: Axis) -> Floats:
    """Round numbers along the axis, as they would be typed: 1.3, and not 26 × 0.05."""
    values = axis.round_values(MOST_STOPS)
    typed = np.array([float(f"{value:.14g}") for value in values])
    return typed if axis.floats_can_divide_it else values
