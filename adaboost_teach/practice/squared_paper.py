"""A problem's points on squared paper, as an SVG that takes its ink from the page.

A scene cannot serve here: its painters need a script or matplotlib, and a sheet has neither.
"""

import base64
from dataclasses import dataclass
from html import escape

import numpy as np

from ..core.dataset import Dataset
from ..scenes.styles import BLUE, ORANGE
from ..words.language import _
from .statement import values

CELL = 36
MOST_LINES, LONGEST_LABEL = 13, 5


@dataclass(frozen=True)
class Ruling:
    """The lines of one axis."""

    name: str
    labels: list[str]
    places: list[int]  # the line that each point is on


def rulings(data: Dataset) -> list[Ruling]:
    """One or two; or none, if the points cannot be drawn clearly."""
    if not data.has_labels or data.X.shape[1] > 2 or len(np.unique(data.X, axis=0)) < len(data):
        return []
    found = [_ruling(data, j) for j in range(data.X.shape[1])]
    labels = [ruling.labels for ruling in found]
    fits = all(
        len(each) <= MOST_LINES and max(map(len, each)) <= LONGEST_LABEL for each in labels
    )
    return found if fits else []


def _ruling(data: Dataset, j: int) -> Ruling:
    x, name = data.X[:, j], data.feature_names[j]
    if data.kinds[j] == "number" and np.isin(x, range(MOST_LINES)).all():
        lines = np.arange(min(1, x.min()), max(x.max(), 8 if data.X.shape[1] == 2 else 1) + 1)
    else:  # a stump sees only the order
        lines, name = np.unique(x), _("{feature} (not to scale)", feature=name)
    return Ruling(name, values(data, j, lines), np.searchsorted(lines, x).tolist())


def squared_paper(data: Dataset) -> str:
    if not (axes := rulings(data)):
        return ""
    across, up = axes[0], axes[1] if axes[1:] else Ruling("", [""], [0] * len(data))
    left, top = (26 + 7 * max(2, *map(len, up.labels)) if up.name else 4), 30
    right = left + max(CELL * (len(across.labels) + 0.6), 170)
    bottom = top + CELL * (len(up.labels) + 0.6)
    xs = [left + CELL * (i + 0.8) for i in range(len(across.labels))]
    ys = [bottom - CELL * (i + 0.8) for i in range(len(up.labels))]

    lines = [f"M{x:g} {top}V{bottom:g}" for x in xs]
    lines += [f"M{left} {y:g}H{right:g}" for y in ys if up.name]
    frame = f"M{left} {top if up.name else bottom:g}V{bottom:g}H{right:g}"
    parts = [_path("".join(lines), 0.2), _path(frame, 0.8)]
    parts += [_text(x, bottom + 13, label) for x, label in zip(xs, across.labels, strict=True)]
    parts += [_text((left + right) / 2, bottom + 31, across.name)]
    if up.name:
        at, turn = (10, (top + bottom) / 2), -90 if len(up.name) > 2 else 0
        parts += [
            _text(left / 2 + 10, y, label) for y, label in zip(ys, up.labels, strict=True)
        ]
        parts += [f'<g transform="rotate({turn} {at[0]} {at[1]:g})">{_text(*at, up.name)}</g>']
    for row, i, j, y in zip(data.rows, across.places, up.places, data.y, strict=True):
        ink = "#fff" if y > 0 else "#000"
        parts += [_marker(xs[i], ys[j], y, 11), _text(xs[i], ys[j], row, ink, "bold")]
    for x, y, label in ((right - 160, 1, "y = +1"), (right - 72, -1, "y = −1")):
        parts += [_marker(x, 12, y, 7), _text(x + 36, 12, label)]
    return svg(parts, right + 4, bottom + 42, _("The numbered points"))


def svg(parts: list[str], width: float, height: float, description: str) -> str:
    return (
        f'<svg viewBox="0 0 {width:g} {height:g}" width="{width:g}" role="img" '
        f'aria-label="{escape(description)}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" style="max-width:100%;height:auto">{"".join(parts)}</svg>'
    )


def standing_alone(svg: str) -> bytes:
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return svg.replace('style="', 'style="background:#fff;', 1).encode()


def as_image(svg: str, description: str) -> str:
    """Jupyter strips inline SVG from a notebook that has not been run yet, but keeps this."""
    source = base64.b64encode(standing_alone(svg)).decode()
    return svg and f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{source}">'


def _marker(x: float, y: float, side: int, r: int) -> str:
    if side > 0:
        return f'<circle cx="{x:g}" cy="{y:g}" r="{r + 1}" fill="{BLUE}"/>'
    return (
        f'<rect x="{x - r:g}" y="{y - r:g}" width="{2 * r}" height="{2 * r}" fill="{ORANGE}"/>'
    )


def _path(d: str, opacity: float) -> str:
    return f'<path d="{d}" fill="none" stroke="currentColor" opacity="{opacity}"/>'


def _text(x: float, y: float, text: object, ink: str = "currentColor", weight: str = "") -> str:
    bold = f' font-weight="{weight}"' if weight else ""
    return f'<text x="{x:g}" y="{y + 4.5:g}" fill="{ink}"{bold}>{escape(str(text))}</text>'
