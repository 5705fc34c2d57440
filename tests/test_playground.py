import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab


def test_from_an_empty_canvas_and_back():
    ground = ab.playground("empty")
    assert ground.data is ground.trace is None and "add a point" in repr(ground)
    ground.add(0, 0, 1)
    assert ground.trace is None and "both classes" in repr(ground)
    ground.add(0.5, 0, -1)
    assert (ground.trace.stop_reason, ground.round) == ("perfect", 1)
    ground.flip(1)
    assert ground.data.y.tolist() == [-1, -1]
    ground.remove(1)
    assert ground.data.X.tolist() == [[0.5, 0]]
    for _ in range(9):
        ground.undo()
    assert ground.data is None


def test_it_retrains_and_keeps_the_round_in_view():
    ground = ab.playground("circles")
    ground.round = 7
    ground.move(3, 0.9, 0.9)
    assert ground.round == 7 and ground.data.X[2].tolist() == [0.9, 0.9]
    fresh = ab.boost(ground.data.X, ground.data.y, 50)
    assert [r.alpha for r in ground.trace] == approx([r.alpha for r in fresh])
    ground.presets.value = "empty"
    assert ground.round == 0
    ground.undo()
    assert ground.round == 7


def test_noise_is_reversible_and_one_step_to_undo():
    ground = ab.playground("diagonal")
    clean = ground.data.y
    for noise in (0.05, 0.2, 0.1):
        ground.noise.value = noise
        assert np.array_equal(ground.data.flipped, ground.data.y != clean)
        assert ground.data.flipped.sum() == round(100 * noise)
    ground.undo()
    assert np.array_equal(ground.data.y, clean) and ground.noise.value == 0


def test_a_challenge_says_when_it_is_met():
    ground = ab.playground("empty", challenge=("Stall <it>.", lambda trace: len(trace) == 0))
    ground.add(0, 0, 1)
    assert "Not met" in ground.verdict.value and "&lt;it&gt;" in ground.verdict.value
    ground.add(0, 0, -1)
    assert "✓ Met" in ground.verdict.value


def test_bad_edits_are_refused_and_nothing_is_lost():
    ground = ab.playground(ab.datasets.five_points())
    for edit in (
        lambda: ground.add(0, np.nan, 1),
        lambda: ground.add(0, 0, 2),
        lambda: ground.flip(6),
    ):
        with pytest.raises(ValueError):
            edit()
    assert len(ground.data) == 5
    with pytest.raises(ValueError, match="two features"):
        ab.playground(ab.datasets.job_applicants())
