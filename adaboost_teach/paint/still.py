"""A figure as a PNG, and as the picture that stands in for a widget with no kernel."""

import io
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox

from ..words.language import _
from .artists import Keywords, defaults, font

BAND_HEIGHT = 0.3  # inches


def png(figure: Figure, dpi: int = 110, **options: Any) -> bytes:
    """Return the figure as a PNG. The options go to `savefig`."""
    buffer = io.BytesIO()
    with defaults("savefig"):  # which could crop it, or take its ground away
        figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None}, **options)
    return buffer.getvalue()


def still(figure: Figure) -> bytes:
    """Return a PNG of the figure under a band that says it is not live."""
    width, height = figure.get_size_inches()
    band = BAND_HEIGHT / height
    words = _("This is a still picture. Run this cell, after those above, to use it.")
    looks: Keywords = {"color": "#5c4400", "va": "center_baseline", "size": 10.5}
    with defaults("font", "patch", "path", but={"font.family": ["DejaVu Sans"]}):
        figure.add_artist(Rectangle((0, 1), 1, band, color="#fff3cd", linewidth=0))
        figure.text(0.02, 1 + band / 2, words, **font(words) | looks)
    return png(figure, bbox_inches=Bbox([[0, 0], [width, height + BAND_HEIGHT]]))
