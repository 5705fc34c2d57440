"""What a lesson's slider shows at each value: a drawing as SVG, and a sentence.

Jupyter asks for these frames one by one. A deck and the website hold them all.
"""

import io
import json
import math
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from ..jupyter.files import asset
from ..words.language import sentences
from ..words.markup import NO_ICON, for_a_script, html_page
from .figures import Picture
from .own_figures import StyledPicture, the_style

MOST_FRAMES = 40  # in a page, evenly spaced
MOST_NAMED = 20  # further values in a page
MOST_POINTS = 1500  # a line or a shading with more is smaller and quicker as pixels
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


@dataclass(frozen=True)
class Sketch:
    """A lesson's drawing function, with the values that it may be given."""

    draw: Callable[..., str]
    panels: int
    name: str
    low: float
    high: float
    step: float
    alt: str

    def figure(self, value: float, narrow: bool = False) -> tuple[Picture, str]:
        """The drawing at this value, and its sentence. `narrow` is for a phone."""
        # The margins are fixed, so the axes never jump, and no time goes into layout.
        size = (8.4, 3.3)
        grid = (1, self.panels)
        margins = {"left": 0.09, "right": 0.98, "bottom": 0.16, "top": 0.85, "wspace": 0.33}
        if narrow:  # the panels stand one above another, so that their text keeps its size
            height = 2.9 * self.panels
            size = (3.9, height)
            grid = (self.panels, 1)
            margins |= {"left": 0.18, "right": 0.96, "hspace": 0.42}
            margins |= {"bottom": 0.52 / height, "top": 1 - 0.33 / height}
        with the_style():
            figure = StyledPicture(figsize=size)
            axes = figure.subplots(*grid, squeeze=False, gridspec_kw=margins).ravel()
            sentence = str(self.draw(value, *axes))
        figure.alt = sentences(self.alt, sentence)
        return figure, sentence

    def frame(self, value: float, narrow: bool = False) -> dict[str, str]:
        """What `Drawing` in slider.js shows."""
        figure, sentence = self.figure(value, narrow)
        return {"svg": as_svg(figure, narrow), "sentence": sentence}

    def page_values(self, start: float, named: Iterable[float] = ()) -> list[float]:
        """Where it starts, its ends, the values that are named, and round values in between."""
        first = math.ceil(round((self.low - start) / self.step, 6))
        last = math.floor(round((self.high - start) / self.step, 6))
        every = [round(start + k * self.step, 10) for k in range(first, last + 1)]
        strides = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
        stride = next(stride for stride in strides if len(every) <= stride * MOST_FRAMES)
        steps_to_zero = round(-every[0] / self.step)
        spaced = every[steps_to_zero % stride :: stride]
        others = set(every) - set(spaced)
        # Taken from `every`, so that a whole-number slider gets 3 and not 3.0.
        wanted = [every[every.index(value)] for value in named if value in others][:MOST_NAMED]
        return sorted({every[0], every[-1], every[-first], *spaced, *wanted})

    def packed(self, values: list[float], start: float, for_phones: bool = True) -> str:
        """All that `mountSlider` in slider.js needs. Frames are alike, so they pack well."""
        state = {
            "name": self.name,
            "alt": self.alt,
            "values": values,
            "start": values.index(round(start, 10)),
            "wide": [self.frame(value) for value in values],
            "narrow": [self.frame(value, narrow=True) for value in values if for_phones],
        }
        return for_a_script(json.dumps(state).encode())

    def page(self, values: list[float], start: float, for_phones: bool = True) -> str:
        """The slider as a whole page, which needs no Python."""
        script = asset(
            "paint/dom.js", "paint/slider.js", "paint/deck.js", "paint/slider_page.js"
        )
        body = (
            f'<main data-packed="{self.packed(values, start, for_phones)}"></main>'
            f'<script type="module">\n{script}</script>'
        )
        head = f"{NO_ICON}<style>\n{asset('paint/page.css', 'paint/slider.css')}</style>"
        return html_page(self.name, head, body, full_size=True)


def as_svg(figure: Figure, narrow: bool = False) -> str:
    for ax in figure.axes:
        for artist in filter(_is_dense, ax.get_children()):
            with warnings.catch_warnings(action="ignore"):  # matplotlib 3.10 warns of contours
                artist.set_rasterized(True)
    box = figure.get_tightbbox().padded(0.1) if narrow else None  # it holds every label
    svg = _saved(figure, box, letters="none")
    # The browser sets text in its own fonts, but it lacks matplotlib's for mathematics.
    return _saved(figure, box, letters="path") if "$" in svg else svg


def _saved(figure: Figure, box: Bbox | None, letters: str) -> str:
    svg = io.StringIO()
    # With a fixed salt for its ids, each build gives the same bytes.
    with rc_context({"svg.fonttype": letters, "svg.hashsalt": "adaboost_teach"}):
        figure.savefig(
            svg, format="svg", dpi=150, transparent=True, bbox_inches=box, metadata=NO_METADATA
        )
    return svg.getvalue().replace("'DejaVu Sans',", "system-ui,")  # the player's type


def _is_dense(artist: Artist) -> bool:
    if isinstance(artist, QuadMesh):  # listing its paths would take long
        return True
    if isinstance(artist, Collection):
        corners = sum(map(len, artist.get_paths()))
        return corners + np.size(artist.get_offsets()) / 2 > MOST_POINTS
    return isinstance(artist, Line2D) and len(artist.get_path()) > MOST_POINTS
