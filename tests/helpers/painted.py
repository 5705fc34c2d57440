"""A painted step as pixels, from either painter, read as a person would: by its tick labels."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

import adaboost_teach as ab

ZOOM = 2  # pixels to one of the page's
TICKS = """slots => slots.map(slot => [...slot.querySelectorAll('.ab-axes text')].map(text => {
    const at = new DOMPoint(+text.getAttribute('x'), +text.getAttribute('y'));
    const { x, y } = at.matrixTransform(text.getScreenCTM());
    return text.matches('.ab-end') ? ['y', text.textContent, y] : ['x', text.textContent, x];
}))"""


@dataclass
class Painted:
    rgb: np.ndarray
    ticks: list  # for each panel: (axis, label, pixel)
    words: list  # for each panel: (text, x, y) of all that is written inside it

    def scale(self, panel, axis):
        """From a value on that axis to a pixel."""
        named = [(_value(text), at) for a, text, at in self.ticks[panel] if a == axis]
        values, pixels = zip(*(pair for pair in named if pair[0] is not None), strict=True)
        return np.poly1d(np.polyfit(values, pixels, 1))

    def near(self, panel, x, y, reach):
        """The square of pixels around a place. `reach` is in the page's pixels."""
        across, up = (round(self.scale(panel, a)(v)) for a, v in (("x", x), ("y", y)))
        r = int(reach * ZOOM)
        return self.rgb[up - r : up + r + 1, across - r : across + r + 1]


def _value(text):
    try:
        return float(text.replace("−", "-").rstrip("%").removeprefix("x = "))
    except ValueError:
        return None


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def by_matplotlib(trace, round, step, show=None):
    figure = ab.plot(trace, round, step, show=show)
    figure.set_dpi(100 * ZOOM)
    figure.savefig(png := io.BytesIO(), format="png", dpi=100 * ZOOM)
    top, ticks, words = figure.bbox.height, [], []
    for ax in figure.axes:
        xs, ys = ax.get_xticklabels(), ax.get_yticklabels()
        pixel = ax.transData.transform
        ticks.append([("x", t.get_text(), pixel(t.get_position())[0]) for t in xs])
        ticks[-1] += [("y", t.get_text(), top - pixel(t.get_position())[1]) for t in ys]
        places = [
            (t.get_text(), *t.get_transform().transform(t.get_position())) for t in ax.texts
        ]
        words.append([(text, x, top - y) for text, x, y in places])
    return Painted(pixels(png.getvalue()), ticks, words)


def by_browser(browser, folder, trace, round, step, show=None):
    ab.play(trace, round=round, step=step, show=show).save(folder / "painted.html")
    size = {"viewport": {"width": 1100, "height": 800}, "device_scale_factor": ZOOM}
    with browser.new_context(**size, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto((folder / "painted.html").as_uri())
        page.wait_for_function(
            "document.querySelector('.ab-plot svg')?.viewBox.baseVal.width > 420"
        )
        slots = page.locator(".ab-slot")
        ticks = [[(a, t, ZOOM * at) for a, t, at in s] for s in slots.evaluate_all(TICKS)]
        words = [
            [
                (text.text_content(), *_middle(text))
                for text in slot.locator("[data-mark] text").all()
            ]
            for slot in slots.all()
        ]
        return Painted(pixels(page.screenshot()), ticks, words)


def _middle(element):
    box = element.bounding_box()
    return ZOOM * (box["x"] + box["width"] / 2), ZOOM * (box["y"] + box["height"] / 2)


def hue(rgb):
    """Above 0 where it is blue, below 0 where it is orange; the stronger, the further."""
    return rgb[..., 2] - rgb[..., 0]


def is_ink(rgb):
    return rgb.max(axis=-1) < 110


def is_purple(rgb):
    return (rgb[..., 0] - rgb[..., 1] > 40) & (rgb[..., 2] - rgb[..., 1] > 70)
