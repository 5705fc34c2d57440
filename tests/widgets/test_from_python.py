"""The player and a lesson's slider, moved from Python."""

import pytest

import adaboost_teach as ab
from tests.helpers.runs import BOOK


def test_player_steps_from_python():
    player = ab.play(BOOK, step="vote")
    player.next()
    assert (player.round, player.step, player.slider.value) == (2, "weights", 2)
    player.back()
    assert (player.round, player.step) == (1, "vote")
    player.round = 3
    player.next()
    assert (player.round, player.step) == (3, "vote")
    for name, value in (("round", 4), ("step", "normalize"), ("show", "all")):
        with pytest.raises(ValueError, match="must be"):
            setattr(player, name, value)
    bundle = player._repr_mimebundle_()
    assert "α = 0.7520" in bundle["text/plain"] and bundle["image/png"]


def test_a_lesson_slider_redraws_and_shows_its_errors():
    slider = ab.slider(lambda k, ax: f"1/{k} = {1 / k}", "k", 0, 4, value=2)
    slider.control.value = 4
    assert "0.25" in slider.caption.value
    slider.control.value = 0
    assert "ZeroDivisionError" in slider.status.value
