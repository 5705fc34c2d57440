"""The player, moved from Python."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import adaboost_teach as ab
from adaboost_teach.jupyter import LIVE_WIDGET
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
    bundle, _ = player._repr_mimebundle_()
    assert "α = 0.7520" in bundle["text/plain"] and bundle["image/png"]


def test_colab_is_told_to_use_the_manager_that_can_show_a_player(monkeypatch):
    """Without this metadata, Colab shows only ipywidgets' own widgets."""
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    player = ab.play(BOOK)
    data, metadata = DisplayFormatter().format(player)
    assert data[LIVE_WIDGET]["model_id"] == player.model_id and data["image/png"]
    assert metadata[LIVE_WIDGET] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
