"""The one style of a lesson's own figures, and the alt text of every kind of picture."""

import io
import re
from collections import Counter

import matplotlib
import pytest
from bs4 import BeautifulSoup
from matplotlib.colors import to_hex
from nbformat.v4 import new_output
from PIL import Image

import adaboost_teach as ab
from adaboost_teach.lecturer.homework.report import SLIP_NAMES, slips_chart
from adaboost_teach.lecturer.pages.content import output_html
from adaboost_teach.practice.squared_paper import as_image
from adaboost_teach.scenes.styles import BLUE, GREEN, GREY, ORANGE, PURPLE


def settings():
    return {
        name: matplotlib.rcParams[name] for name in matplotlib.rcParams.keys() - {"backend"}
    }


def five_bars(ax):
    for k in range(5):
        ax.plot([k, k], [0, 1], color=f"C{k}", lw=9)


def test_a_picture_keeps_the_players_colours_and_restyles_nothing_else():
    before = settings()
    with ab.picture("Five bars") as figure:
        five_bars(figure.subplots())
    assert settings() == before
    saved = io.BytesIO()
    figure.savefig(saved)
    counted = Image.open(saved).convert("RGB").getcolors(10**6)
    plenty = {to_hex([part / 255 for part in colour]) for n, colour in counted if n > 1000}
    assert plenty >= {BLUE, ORANGE, GREEN, GREY, PURPLE}


def test_a_slider_has_the_players_colours_and_type():
    svg = ab.slider(lambda x, ax: five_bars(ax), "x", 0, 1).sketch.frame(0)["svg"]
    thick = re.findall(r"stroke: (#\w+); stroke-width: 9", svg)
    assert thick == [BLUE, ORANGE, GREEN, GREY, PURPLE]
    assert "system-ui" in svg


def test_an_error_in_the_block_leaves_no_style_behind():
    before = settings()
    with pytest.raises(ZeroDivisionError), ab.picture("Nothing"):
        print(1 / 0)
    assert settings() == before


def test_a_size_in_place_of_the_alt_text_is_refused():
    with pytest.raises(TypeError, match="what to see"), ab.picture((5, 3)):
        pass


def alt_of_still(widget):
    _, metadata = widget._repr_mimebundle_()
    return metadata["image/png"]["alt"]


@pytest.mark.parametrize(("alt", "said"), [("A bowl.", "A bowl. x is 2."), ("", "x is 2.")])
def test_a_sliders_still_says_what_to_see_and_then_its_sentence(alt, said):
    slider = ab.slider(lambda x, ax: f"x is {x}.", "x", 0, 3, value=2, alt=alt)
    assert alt_of_still(slider) == said


def test_a_problem_and_a_drill_say_where_each_point_lies():
    data = ab.Dataset([[1, 2], [3, 1], [4, 4]], [+1, -1, +1], feature_names=['"a"', "<b>"])
    drill = ab.drill(ab.boost(data, rounds=1))
    stored = BeautifulSoup(drill.problem._repr_html_(), "html.parser").img["alt"]
    live = BeautifulSoup(drill.published["question"], "html.parser").svg["aria-label"]
    for said in stored, live, alt_of_still(drill):
        assert 'Across is "a", and up is <b>.' in said
        assert "points 1 and 3, at (1, 2) and (4, 4)" in said
        assert "point 2, at (3, 1)" in said


def test_the_chart_of_slips_says_how_many_made_each():
    chart = as_image(slips_chart(Counter(unnormalised=7, rough=2), 30))
    title, *bars = BeautifulSoup(chart, "html.parser").img["alt"].splitlines()
    assert title == "The commonest slips, in 30 papers"
    assert bars == [f"{SLIP_NAMES['unnormalised']} (7)", f"{SLIP_NAMES['rough']} (2)"]


@pytest.mark.parametrize("kind", ["image/png", "image/svg+xml"])
@pytest.mark.parametrize(
    ("alt", "said"), [('a "<b>" bar', 'a "<b>" bar'), ("", "A picture that has no description")]
)
def test_a_page_has_the_alt_text_whichever_form_of_the_picture_it_shows(kind, alt, said):
    output = new_output("display_data", {kind: "AAAA"}, metadata={"image/png": {"alt": alt}})
    assert BeautifulSoup(output_html(output), "html.parser").img["alt"] == said
