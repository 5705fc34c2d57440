"""A problem's points on squared paper, as an SVG that takes its ink from the page.

A scene cannot serve here: its painters need a script or matplotlib, and a sheet has neither.
"""

import base64
from dataclasses import dataclass
from html import escape

import numpy as np

from ..core.dataset import Dataset
from ..scenes.axes import feature_axis
from ..scenes.styles import BLUE, ORANGE
from ..scenes.summaries import axes_summary, data_summary
from ..words.language import _, sentences
from .statement import in_full

LINE_SPACING = 36  # pixels from one line to the next
MOST_LINES = 13
LONGEST_LABEL = 5  # characters


@dataclass(frozen=True)
class Ruling:
    """The lines of one axis."""

    name: str
    labels: list[str]
    places: list[int]  # the line that each point is on

    @property
    def fits(self) -> bool:
        return len(self.labels) <= MOST_LINES and max(map(len, self.labels)) <= LONGEST_LABEL


def rulings(data: Dataset) -> list[Ruling]:
    """Return a ruling for each feature, or none if the points cannot be drawn clearly."""
    if not data.has_labels or data.X.shape[1] > 2:
        return []
    if len(np.unique(data.X, axis=0)) < len(data):  # one point would hide another
        return []
    axes = [_ruling(data, j) for j in range(data.X.shape[1])]
    return axes if all(ruling.fits for ruling in axes) else []


def _ruling(data: Dataset, j: int) -> Ruling:
    x = data.X[:, j]
    name = data.feature_names[j]
    if data.kinds[j] == "number" and np.isin(x, range(MOST_LINES)).all():
        first = min(1, x.min())
        last = max(x.max(), 8 if data.X.shape[1] == 2 else 1)
        lines = np.arange(first, last + 1)
    else:  # a stump sees only the order of the values, so they may be evenly spaced
        lines = np.unique(x)
        name = _("{feature} (not to scale)", feature=name)
    return Ruling(name, in_full(data, j, lines), np.searchsorted(lines, x).tolist())


def squared_paper(data: Dataset) -> str:
    """Return the picture as SVG, or "" if the points cannot be drawn clearly."""
    axes = rulings(data)
    if not axes:
        return ""
    across = axes[0]
    up = axes[1] if len(axes) == 2 else Ruling("", [""], [0] * len(data))
    top = 30
    left = 26 + 7 * max(2, *map(len, up.labels)) if up.name else 4
    right = left + max(LINE_SPACING * (len(across.labels) + 0.6), 170)
    bottom = top + LINE_SPACING * (len(up.labels) + 0.6)
    xs = [left + LINE_SPACING * (i + 0.8) for i in range(len(across.labels))]
    ys = [bottom - LINE_SPACING * (i + 0.8) for i in range(len(up.labels))]

    # The paper and its axes.
    lines = [f"M{x:g} {top}V{bottom:g}" for x in xs]
    lines += [f"M{left} {y:g}H{right:g}" for y in ys if up.name]
    frame = f"M{left} {top if up.name else bottom:g}V{bottom:g}H{right:g}"
    parts = [_path("".join(lines), opacity=0.2), _path(frame, opacity=0.8)]
    for x, label in zip(xs, across.labels, strict=True):
        parts.append(_text(x, bottom + 13, label))
    parts.append(_text((left + right) / 2, bottom + 31, across.name))
    if up.name:
        for y, label in zip(ys, up.labels, strict=True):
            parts.append(_text(left / 2 + 10, y, label))
        parts.append(_sideways_text(10, (top + bottom) / 2, up.name))

    # The numbered points, and the legend.
    for row, i, j, side in zip(data.rows, across.places, up.places, data.y, strict=True):
        parts += [_marker(xs[i], ys[j], side, r=11), _text(xs[i], ys[j], row, "#000", "bold")]
    parts += [_marker(right - 160, 12, +1, r=7), _text(right - 124, 12, "y = +1")]
    parts += [_marker(right - 72, 12, -1, r=7), _text(right - 36, 12, "y = −1")]
    features = (feature_axis(data, j) for j in range(len(axes)))
    description = sentences(axes_summary(*features), data_summary(data))
    return svg(parts, right + 4, bottom + 42, description)


def svg(parts: list[str], width: float, height: float, description: str) -> str:
    return (
        f'<svg viewBox="0 0 {width:g} {height:g}" width="{width:g}" role="img" '
        f'aria-label="{escape(description)}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" style="max-width:100%;height:auto">{"".join(parts)}</svg>'
    )


def standing_alone(svg: str) -> bytes:
    """Return the picture as a file of its own, with a white background."""
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return svg.replace('style="', 'style="background:#fff;', 1).encode()


def as_image(svg: str) -> str:
    """Return the picture as an <img>. Jupyter strips inline SVG from a notebook not yet run."""
    if not svg:
        return ""
    source = base64.b64encode(standing_alone(svg)).decode()
    description = svg.partition('aria-label="')[2].partition('"')[0]  # it is escaped already
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{source}">'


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


def _sideways_text(x: float, y: float, text: str) -> str:
    turn = -90 if len(text) > 2 else 0  # a name as short as x₂ fits upright
    return f'<g transform="rotate({turn} {x} {y:g})">{_text(x, y, text)}</g>'
