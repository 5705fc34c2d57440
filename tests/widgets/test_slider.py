"""A lesson's slider: its frames, and how Jupyter and a page show them."""

import base64
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import adaboost_teach as ab
from tests.helpers.driving import expect, printed

SVG = "{http://www.w3.org/2000/svg}"
# Each drawing is recorded, and has its value as its title.
COUNTING = """import adaboost_teach as ab
drawn = []
def draw(x, ax):
    drawn.append(x)
    ax.set_title(f"title {x}")
    return f"1/x = {1 / x:.2f}"
"""
TITLE = """box => decodeURIComponent(box.querySelector("img").src).match(/title (\\S+?)</)[1]"""


def request(value, ahead=False):
    return {"key": "k", "value": value, "narrow": False, "isAhead": ahead}


def svg_of(draw):
    return ab.slider(draw, "x", 0, 1).sketch.frame(0)["svg"]


@pytest.mark.parametrize(
    ("limits", "sent", "given"),
    [
        ((-1, 1, 0.1), 0.1 + 0.2, "0.3"),
        ((-1, 1, 0.1), -1e-17, "0.0"),
        ((0, 4, 0.5), 1, "1.0"),
        ((0, 4, 1), 3, "3"),
    ],
)
def test_draw_gets_the_value_as_a_reader_sees_it(limits, sent, given):
    slider = ab.slider(lambda x, ax: repr(x), "x", *limits)
    assert slider.reply(request(sent))["frame"]["sentence"] == given


def test_its_text_follows_a_move_from_python():
    slider = ab.slider(lambda k, ax: f"1/{k} = {1 / k}", "k", 0, 4, value=2)
    slider.control.value = 4
    assert repr(slider) == "1/4 = 0.25"


@pytest.mark.parametrize("step", [0, -1, float("nan")])
def test_a_step_that_leads_nowhere_is_refused(step):
    with pytest.raises(ValueError, match="step must be above 0"):
        ab.slider(lambda x, ax: "", "x", 0, 1, step)


def test_nothing_is_drawn_ahead_beside_a_running_cell():
    drawn = []
    slider = ab.slider(lambda x, ax: str(drawn.append(x)), "x", 0, 9)
    with ThreadPoolExecutor() as subshell:
        list(subshell.map(slider.reply, [request(1, ahead=True), request(2)]))
    slider.reply(request(3, ahead=True))
    assert drawn == [0, 2, 3]


def test_a_frame_has_real_text_and_is_the_same_each_time():
    def draw(x, ax):
        ax.plot([0, 1], "o")
        ax.set_title("<script>a & b</script>")

    picture = ElementTree.fromstring(svg_of(draw))
    assert "<script>a & b</script>" in [text.text for text in picture.iter(f"{SVG}text")]
    assert not list(picture.iter(f"{SVG}image"))
    assert svg_of(draw) == svg_of(draw)


def test_mathematics_needs_no_font_of_the_readers():
    assert "<text" not in svg_of(lambda x, ax: ax.set_title(r"$\sqrt{1 / e}$"))


@pytest.mark.parametrize("kind", ["scatter", "plot", "pcolormesh", "contourf"])
def test_a_crowded_drawing_stays_small(kind):
    x, y = np.random.default_rng(0).normal(size=(2, 20_000))
    ripples = np.sin(np.hypot(*np.mgrid[:150, :150]) / 5)
    draws = {
        "scatter": lambda _, ax: ax.scatter(x, y, s=1),
        "plot": lambda _, ax: ax.plot(x, y, ","),
        "pcolormesh": lambda _, ax: ax.pcolormesh(ripples),
        "contourf": lambda _, ax: ax.contourf(ripples),
    }
    picture = ElementTree.fromstring(svg_of(draws[kind]))
    assert len(list(picture.iter(f"{SVG}image"))) == 1
    assert len(list(picture.iter())) < 300


def test_a_page_has_each_value_wide_and_narrow():
    sketch = ab.slider(lambda x, a, b: f"x is {x}", "x", 0, 2, panels=2).sketch
    state = json.loads(gzip.decompress(base64.b64decode(sketch.packed([0, 1, 2], 1))))
    assert state["start"] == 1
    for form, is_tall in ("wide", False), ("narrow", True):
        assert [frame["sentence"] for frame in state[form]] == ["x is 0", "x is 1", "x is 2"]
        _, _, width, height = (
            ElementTree.fromstring(state[form][0]["svg"]).get("viewBox").split()
        )
        assert (float(height) > float(width)) == is_tall


def test_jupyter_draws_ahead_and_then_moves_while_python_is_busy(lab, page):
    slider = "ab.slider(draw, 'x', -0.2, 0.3, 0.1, value=0.1, alt='Empty <axes>')"
    lab.open(page, COUNTING, slider, "drawn.clear()")
    box = page.locator(".ab-live")
    sentence = box.locator(".ab-reading")
    expect(sentence).to_have_text("1/x = 10.00")
    assert any(printed(page, "len(drawn)") == "5" for _ in range(60))
    # Each is drawn once, the nearest first, and none before the cells below have run.
    assert printed(page, "drawn") == "[0.2, 0.0, 0.3, -0.1, -0.2]"
    handle = box.get_by_role("slider", name="x", exact=True)
    handle.press("ArrowLeft")
    expect(sentence).to_contain_text("ZeroDivisionError")
    expect(box.locator("img")).to_be_hidden()
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"void {kernel}.requestExecute({{ code: 'import time; time.sleep(99)' }})")
    for key, x in ("ArrowLeft", -0.1), ("Home", -0.2), ("End", 0.3), ("ArrowLeft", 0.2):
        handle.press(key)
        expect(sentence).to_have_text(f"1/x = {1 / x:.2f}")
        assert box.evaluate(TITLE) == str(x)
        expect(handle).to_have_attribute("aria-valuetext", str(x))
    expect(box.get_by_role("img", name="Empty <axes>")).to_be_visible()
    expect(box.get_by_role("textbox", name="x", exact=True)).to_have_text("0.20")
    page.evaluate(f"{kernel}.interrupt()")


def test_a_far_value_is_drawn_when_it_is_reached(lab, page):
    lab.open(page, COUNTING, "slider = ab.slider(draw, 'x', 1, 10**6)\nslider")
    box = page.locator(".ab-live")
    box.get_by_role("slider").press("End")
    expect(box.locator(".ab-reading")).to_have_text("1/x = 0.00")
    assert box.evaluate(TITLE) == "1000000"
    expect(box.get_by_role("img", name="1/x = 0.00")).to_be_visible()  # it was given no alt
    printed(page, "setattr(slider.control, 'value', 4)")
    expect(box.locator(".ab-reading")).to_have_text("1/x = 0.25")
