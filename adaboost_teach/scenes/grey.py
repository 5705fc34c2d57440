"""A panel with no colour. A photocopy loses shades, so shape and hatching tell marks apart."""

from dataclasses import replace
from itertools import groupby

from ..core.dataset import Dataset
from ..words.formats import shorten
from ..words.language import _
from .marks import LegendEntry, Mark, Panel, Text
from .styles import CLASSES, FLIPPED_BAND, INK, PAPER, TIE_REGION, VOTE, Style

PLUS = CLASSES[1]
MINUS = CLASSES[-1]
POINTS = (PLUS.point, MINUS.point)
HATCHED = (MINUS.region, MINUS.faint, MINUS.bar, MINUS.band)
CHANGES: dict[str, dict[str, object]] = {  # by the style's name
    PLUS.point.name: {"color": INK, "fill": 0.28, "width": 0.8},
    MINUS.point.name: {"color": INK, "fill": 0, "width": 0.8},
    **{style.name: {"hatch": "///"} for style in HATCHED},
    TIE_REGION.name: {"hatch": "..", "fill": 0},
    FLIPPED_BAND.name: {"hatch": "xxxx", "fill": 0},
    VOTE.name: {"width": 3.6},  # so that it shows around a stump's dashes
}


def in_grey(panel: Panel, data: Dataset) -> Panel:
    marks: list[Mark] = []
    for are_points, group in groupby(panel.marks, lambda mark: mark.style in POINTS):
        together = list(group)
        if are_points:  # Blanks go under them all, so that no hatching shows through.
            marks += [replace(mark, style=_blank(mark.style)) for mark in together]
        marks += map(_grey_mark, together)
    legend = [*panel.legend, *_what_hatching_means(panel, data)]
    legend = [replace(entry, style=_grey(entry.style)) for entry in legend]
    return replace(panel, marks=marks, legend=legend)


def _blank(style: Style) -> Style:
    return replace(style, color=PAPER, fill=1, width=0)


def _grey_mark(mark: Mark) -> Mark:
    # Text on hatching needs a halo, but that of a point's number would rub the point out.
    halo = isinstance(mark, Text) and not mark.glide
    return replace(mark, style=replace(_grey(mark.style), halo=halo))


def _grey(style: Style) -> Style:
    color = style.color if style.color == INK else _as_light_as(style.color)
    fill = style.fill / 2 if style.name.startswith("minus") else style.fill  # under hatching
    plain = replace(style, color=color, fill=fill)
    return replace(plain, **CHANGES.get(style.name, {}))  # type: ignore[arg-type]


def _as_light_as(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "#" + 3 * f"{round(0.3 * red + 0.59 * green + 0.11 * blue):02x}"


def _what_hatching_means(panel: Panel, data: Dataset) -> list[LegendEntry]:
    """Colour ties a region or a bar to its class. Hatching needs a line in the legend."""
    if not data.has_labels:  # A pool has no classes.
        return []
    name = shorten(data.class_name(-1), 18)
    words = _("predicts {side}", side=name) if panel.name in ("data", "sum") else name
    drawn = {mark.style.name for mark in panel.marks}
    return [LegendEntry("boxes", style, words) for style in HATCHED if style.name in drawn][:1]
