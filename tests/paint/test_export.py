"""Saved pages, PDFs and GIFs, and the text in a figure."""

import io
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image

import adaboost_teach as ab
from adaboost_teach.paint.figures import paint
from adaboost_teach.paint.film import Camera
from adaboost_teach.paint.fonts import CHINESE
from adaboost_teach.paint.still import png
from adaboost_teach.scenes.replay import Replay
from adaboost_teach.story.steps import STEPS
from tests.helpers.files import pages_in
from tests.helpers.painted import pixels
from tests.helpers.project import cannot_run
from tests.helpers.runs import BOOK


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning:adaboost_teach")
def test_names_stay_text():
    data = ab.Dataset(range(4), ["</script><b>", "$5 or $6"] * 2, [r"$\oops$"])
    trace = ab.boost(data, rounds=2)
    for shown in (data, trace, ab.explain(trace, round=1)):
        assert "</script>" not in shown._repr_html_() and "$5" not in shown._repr_html_()
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):  # text is then written as it is read
        ab.plot(trace, 1, "stump").savefig(svg, format="svg")
    drawn = [
        text.text for text in ElementTree.fromstring(svg.getvalue()).iterfind(".//{*}text")
    ]
    assert r"$\oops$" in drawn
    assert any("($5 or $6)" in text and "(</script><b>)" in text for text in drawn)


@pytest.mark.filterwarnings("error:Glyph")  # matplotlib warns of each that it lacks
def test_chinese_names_have_glyphs():
    if not set(CHINESE) & set(font_manager.get_font_names()):
        cannot_run("This test needs a Chinese font.")
    trace = ab.boost(ab.Dataset(range(4), ["是", "否"] * 2, ["含糖率"]))
    ab.plot(trace, 1, "stump")._repr_png_()


@pytest.mark.parametrize("name", ["textbook_1d", "five_points"])
def test_a_saved_classic_is_small(name, tmp_path):
    ab.play(ab.boost(getattr(ab.datasets, name)())).save(tmp_path / "lecture.html")
    assert (tmp_path / "lecture.html").stat().st_size < 150_000


def test_a_film_that_reuses_parts_shows_what_plot_shows():
    camera = Camera()
    replay = Replay(BOOK)
    for m, step in [(1, "error"), (2, "error"), (2, "vote"), (1, "error")]:
        frame = replay.frame(m, step, None)
        difference = np.asarray(camera.shoot(frame)) - pixels(png(paint(frame), dpi=128))
        assert abs(difference).max() < 8  # of 255, for the rounding of each layer
    assert camera.layer.cache_info().hits > 30


def test_exports_have_a_picture_a_step(tmp_path):
    player = ab.play(BOOK)
    player.save(tmp_path / "run.pdf", rounds=[2])
    assert pages_in((tmp_path / "run.pdf").read_bytes()) == len(STEPS)
    player.save(tmp_path / "run.GIF", steps=["vote"])
    with Image.open(tmp_path / "run.GIF") as film:
        assert (film.n_frames, film.size) == (3, (1280, 720))
    with pytest.raises(ValueError, match=r"\.html, \.gif, \.pdf"):
        player.save(tmp_path / "run.mp4")
    with pytest.raises(ValueError, match="limit is 700"):
        player.save(tmp_path / "run.pdf", rounds=[1] * 101)
