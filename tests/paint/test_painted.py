"""What reaches the eye, from both painters, against numbers that are worked out here."""

import io
import re
import zlib
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from matplotlib import rc_context
from PIL import Image
from pytest import approx

import adaboost_teach as ab
from tests.helpers.painted import (
    ZOOM,
    by_browser,
    by_matplotlib,
    hue,
    is_ink,
    is_purple,
    pixels,
)
from tests.helpers.reference import brute_force
from tests.helpers.runs import BOOK

TOY = ab.boost(ab.datasets.schapire_toy())
ROUNDS, _ = brute_force(TOY.data.X.tolist(), TOY.data.y.tolist(), 3)


@pytest.fixture(params=["matplotlib", pytest.param("browser", marks=pytest.mark.slow)])
def paint(request, tmp_path):
    if request.param == "matplotlib":
        return by_matplotlib
    return partial(by_browser, request.getfixturevalue("browser"), tmp_path)


def stump_says(r, x):
    feature, threshold, left = r["stump"]
    return left if x[feature] <= threshold else -left


def test_points_have_their_class_and_their_weight_as_area(paint):
    picture, areas = paint(TOY, 3, "vote"), []
    for x, y in zip(TOY.data.X, TOY.data.y, strict=True):
        own = y * hue(picture.near(0, *x, 19)) > 88  # stronger than any shading
        rows, columns = np.nonzero(own & ~is_purple(picture.near(0, *x, 19)))
        square = own[rows.min() + 1, columns.min() + 1]
        assert square == (y < 0)
        assert (rows.max() + rows.min()) / 2 == approx(19 * ZOOM, abs=2)
        width = np.ptp(rows) / ZOOM - 1  # less its outline
        areas.append(width**2 * (1 if square else np.pi / 4))
    assert np.array(areas) / sum(areas) == approx(
        list(map(float, ROUNDS[2]["D_next"])), rel=0.15
    )


def test_points_carry_their_numbers(paint):
    picture = paint(TOY, 1, "weights")
    written = {text: place for text, *place in picture.words[0]}
    for number, x in enumerate(TOY.data.X, 1):
        place = picture.scale(0, "x")(x[0]), picture.scale(0, "y")(x[1])
        assert written[str(number)] == approx(place, abs=3 * ZOOM)
        assert is_ink(picture.near(0, *x, 5)).any()


@pytest.mark.parametrize("step", ["stump", "vote"])
def test_shading_is_the_prediction(paint, step):
    picture = paint(TOY, 3, step)
    for x in [(1.5, 8), (1.5, 3.5), (4, 8), (4.5, 3), (7.5, 4), (10, 9), (9.5, 5)]:
        f = sum(np.log(float(1 / r["error"] - 1)) * stump_says(r, x) for r in ROUNDS)
        side = np.sign(f) if step == "vote" else stump_says(ROUNDS[2], x)
        assert (side * hue(picture.near(0, *x, 2)) > 15).all()


def test_rings_are_on_the_mistakes_and_the_stump_is_a_dashed_line(paint):
    picture = paint(BOOK, 2, "error")
    for x in range(10):
        column = picture.near(0, x, 0, 20)[:, 20 * ZOOM]
        assert is_ink(column[: 11 * ZOOM]).any() == (x in (3, 4, 5))  # above its number
    line = picture.near(0, 8.5, 0.75, 20)[:, 20 * ZOOM]
    assert 0.4 < is_ink(line).mean() < 0.8


def test_the_staircase_stands_at_the_vote(paint):
    picture = paint(BOOK, 2, "vote")
    first, second = np.log(7 / 3) / 2, np.log(11 / 3) / 2
    for x, f in ((1, first + second), (5, second - first), (9, -first - second)):
        assert is_purple(picture.near(0, x, f, 1)).any()
        assert not is_purple(picture.near(0, x, f / 2, 2)).any()


def test_bars_are_as_tall_as_the_weights_and_say_so(paint):
    picture = paint(TOY, 2, "weights")
    across, up = picture.scale(1, "x"), picture.scale(1, "y")
    for number, (weight, y) in enumerate(zip(ROUNDS[0]["D_next"], TOY.data.y, strict=True), 1):
        column = picture.rgb[round(up(0.2)) : round(up(0)), round(across(number))]
        assert (y * hue(column) > 100).sum() == approx(up(0) - up(float(weight)), abs=2 * ZOOM)
        over = [text for text, x, _ in picture.words[1] if abs(x - across(number)) < 3 * ZOOM]
        assert Fraction(*map(int, re.findall(r"\d+", " ".join(over)))) == weight
        assert is_ink(picture.near(1, number, float(weight), 28)[: 28 * ZOOM]).any()


def test_the_history_has_a_band_of_each_points_weight(paint):
    picture = paint(TOY, 1, "vote", "history")
    across, up = picture.scale(1, "x"), picture.scale(1, "y")
    column = picture.rgb[round(up(0.5)) : round(up(10.5)), round(across(2))]
    plus = sum(w for w, y in zip(ROUNDS[1]["D_next"], TOY.data.y, strict=True) if y > 0)
    shares = [(side * hue(column) > 60).mean() for side in (1, -1)]
    assert shares == approx([float(plus), float(1 - plus)], abs=0.03)


def test_a_gif_has_each_steps_own_picture(tmp_path):
    ab.play(TOY).save(tmp_path / "run.gif", rounds=[2], steps=["error", "vote"])
    with Image.open(tmp_path / "run.gif") as film:
        for n, step in enumerate(["error", "vote"]):
            film.seek(n)
            frame = np.asarray(film.convert("RGB")).astype(int)
            with rc_context({"text.hinting": "no_hinting"}):  # as a GIF's letters are
                ab.plot(TOY, 2, step).savefig(png := io.BytesIO(), format="png", dpi=128)
            assert abs(frame - pixels(png.getvalue())).mean() < 2
            assert (hue(frame) > 70).mean() > 0.004 and (hue(frame) < -70).mean() > 0.004


def test_a_pdf_page_has_the_marks_in_their_colours(tmp_path):
    ab.play(TOY).save(tmp_path / "run.pdf", rounds=[3], steps=["vote"])
    streams = re.findall(
        rb"stream\n(x\x9c.*?)\nendstream", (tmp_path / "run.pdf").read_bytes(), re.S
    )
    page = max(map(zlib.decompress, streams), key=lambda drawn: drawn.count(b" rg"))
    fills = re.findall(rb"([\d.]+)\s([\d.]+)\s([\d.]+)\srg", page)
    tints = hue(255 * np.array(fills, float))
    assert (tints > 100).sum() >= 3 and (tints < -100).sum() >= 3  # a legend has one of each
