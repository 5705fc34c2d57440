"""A problem's points on squared paper, as an SVG that takes its ink from the page.

A scene cannot serve here: its painters need a script or matplotlib, and a sheet has neither.
"""

import base64

from ..dataset import Dataset
from ..scenes.styles import BLUE, ORANGE
from ..words.language import _
from ..words.markup import as_html

CELL = 36


def squared_paper(data: Dataset) -> str:
    """For one or two features with small whole values."""
    flat = data.X.shape[1] == 1
    columns, rows = (int(data.X.max()), 1) if flat else (max(8, int(data.X.max())),) * 2
    left, top = (4 if flat else 40), 30
    right, bottom = left + CELL * (columns + 0.6), top + CELL * (rows + 0.6)
    xs = [left + CELL * (i + 0.8) for i in range(columns)]
    ys = [bottom - CELL * (i + 0.8) for i in range(rows)]

    lines = [f"M{x:g} {top}V{bottom:g}" for x in xs]
    lines += [f"M{left} {y:g}H{right:g}" for y in ys if not flat]
    axes = f"M{left} {bottom if flat else top:g}V{bottom:g}H{right:g}"
    parts = [_path("".join(lines), 0.2), _path(axes, 0.8)]
    parts += [_text(x, bottom + 13, i) for i, x in enumerate(xs, 1)]
    parts += [_text((left + right) / 2, bottom + 31, data.feature_names[0])]
    if not flat:
        parts += [_text(left - 10, y, i) for i, y in enumerate(ys, 1)]
        parts += [_text(10, (top + bottom) / 2, data.feature_names[1])]
    for row, x, y in zip(data.rows, data.X.astype(int) - 1, data.y, strict=True):
        at = xs[x[0]], ys[0 if flat else x[1]]
        parts += [_marker(*at, y, 11), _text(*at, row, "#fff" if y > 0 else "#000", "bold")]
    for x, y, label in ((right - 160, 1, "y = +1"), (right - 72, -1, "y = −1")):
        parts += [_marker(x, 12, y, 7), _text(x + 36, 12, label)]
    return (
        f'<svg viewBox="0 0 {right + 4:g} {bottom + 42:g}" width="{right + 4:g}" role="img" '
        f'aria-label="{_description()}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" style="max-width:100%;height:auto">{"".join(parts)}</svg>'
    )


def as_image(svg: str) -> str:
    """Jupyter strips inline SVG from a notebook that has not been run yet, but keeps this."""
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    svg = svg.replace('style="', 'style="background:#fff;', 1)
    source = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{_description()}" src="data:image/svg+xml;base64,{source}">'


def _description() -> str:
    return as_html(_("The numbered points"))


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
    return f'<text x="{x:g}" y="{y + 4.5:g}" fill="{ink}"{bold}>{as_html(text)}</text>'
