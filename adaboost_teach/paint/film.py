"""The pixels of many frames. Most axes, legends and labels come again, and are drawn once."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from ..scenes.axes import PLACES
from ..scenes.frames import Frame
from ..scenes.marks import Panel
from .figures import blank, draw_frame
from .fonts import check_text

SIZE = (1280, 720)
DPI = 128
MOST_LAYERS = 300  # more than a round has, so that the next round finds them

Draw = Callable[..., object]


class Layer(NamedTuple):
    """One part of a picture, on a clear ground."""

    pixels: Image.Image
    box: tuple[int, int, int, int]
    result: object  # what the function that drew it returned


class Camera:
    def __init__(self) -> None:
        self.figure = blank()
        self.figure.set_dpi(DPI)
        self.renderer = RendererAgg(*SIZE, DPI)
        self.layer = lru_cache(MOST_LAYERS)(self._new_layer)

    def shoot(self, frame: Frame) -> Image.Image:
        image = Image.new("RGB", SIZE, "white")

        def put(draw: Draw, parent: Figure | Axes, *details: object) -> object:
            layer = self.layer(draw, parent, pickle.dumps(details))  # an array is no key
            image.paste(layer.pixels, layer.box, mask=layer.pixels)
            return layer.result

        panels = [_without_units(panel) for panel in frame.panels]
        draw_frame(self.figure, replace(frame, panels=panels), put)
        return image

    def _new_layer(self, draw: Draw, parent: Figure | Axes, details: bytes) -> Layer:
        earlier = set(parent.get_children())
        result = draw(parent, *pickle.loads(details))
        added = [artist for artist in parent.get_children() if artist not in earlier]
        for artist in sorted(added, key=Artist.get_zorder):
            check_text(artist)
            artist.draw(self.renderer)
        for artist in added:
            if not isinstance(artist, Axes):  # marks are still to be drawn on that
                artist.remove()
        whole = Image.frombuffer("RGBA", SIZE, self.renderer.buffer_rgba())
        box = whole.getbbox() or (0, 0, 0, 0)
        layer = Layer(whole.crop(box), box, result)
        left, top, right, bottom = box
        np.asarray(self.renderer.buffer_rgba())[top:bottom, left:right] = (
            0  # clear for the next
        )
        return layer


def _without_units(panel: Panel) -> Panel:
    """Pixels do not show units, and without them more axes come again."""
    return replace(panel, x=replace(panel.x, axis=PLACES), y=replace(panel.y, axis=PLACES))
