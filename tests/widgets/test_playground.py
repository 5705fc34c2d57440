import weakref

import numpy as np
import pytest
from ipywidgets.widgets import widget
from pytest import approx

import adaboost_teach as ab
from tests.helpers.fronts import send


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
    send(ground, "start", name="empty")
    assert ground.round == 0
    ground.undo()
    assert ground.round == 7


@pytest.mark.parametrize("start", ["diagonal", ab.datasets.moons(100, noise=0.1, seed=5)])
def test_more_noise_flips_the_same_points_and_then_some(start):
    ground = ab.playground(start, rounds=2)
    send(ground, "noise", share=0.1)
    ground.remove(int(ground.data.flipped.argmin()) + 1)
    ground.add(0, 0, 1)
    seen, clean = [ground.data.flipped], ground.data.y * (1 - 2 * ground.data.flipped)
    for noise in (0.11, 0.3, 0.04, 0.1):
        send(ground, "noise", share=noise)
        seen.append(ground.data.flipped)
        assert np.array_equal(seen[-1], ground.data.y != clean)
        assert seen[-1].sum() == round(100 * noise)
    assert (
        (seen[3] <= seen[0]).all() and (seen[0] <= seen[1]).all() and (seen[1] <= seen[2]).all()
    )
    assert np.array_equal(seen[0], seen[4])
    ground.undo()
    assert np.array_equal(ground.data.flipped, seen[3]) and ground.published["noise"] == 0.04


@pytest.mark.parametrize("shape", ["moons", "circles", "xor", "diagonal"])
def test_noise_flips_points_wherever_they_lie_and_makes_the_task_harder(shape):
    ground = ab.playground(shape)
    clean, clean_error = ground.data, ground.trace.training_error()[-1]
    send(ground, "noise", share=0.3)
    if shape != "xor":  # which stumps cannot learn, with or without noise
        assert ground.trace.training_error()[-1] > clean_error + 0.1
    for place in np.column_stack([clean.X * clean.y[:, None], abs(clean.X)]).T:
        # By chance alone, a correlation among 100 points is within ±0.3.
        assert abs(np.corrcoef(place, ground.data.flipped)[0, 1]) < 0.3


def test_points_that_replace_others_are_not_flipped_all_together():
    ground = ab.playground("diagonal", rounds=1)
    for k in range(30):
        ground.remove(1)
        ground.add(0, k / 30, 1)
    send(ground, "noise", share=0.5)
    assert 8 <= ground.data.flipped[-30:].sum() <= 22


def test_the_noise_slider_tells_the_truth_after_an_edit():
    ground = ab.playground("empty")
    send(ground, "noise", share=0.4)
    for x in range(3):
        ground.add(x, 0, 1)
    assert ground.published["noise"] == 0


def test_a_click_on_an_older_picture_means_the_point_that_was_there():
    ground = ab.playground(ab.datasets.five_points())
    ids = ground.canvas.run["ids"]
    for row in (0, 0, 3):
        send(ground, "tool", tool="remove")
        send(ground, "click", id=ids[row], x=0, y=0)
    assert ground.data.X.tolist() == ab.datasets.five_points().X[[1, 2, 4]].tolist()


def test_a_closed_player_lets_go_of_its_trace_and_its_parts():
    kept = vars(widget.Widget) | vars(widget)
    names = ("_instances", "_active_widgets", "widgets")  # in ipywidgets 8.1, 8.0 and 7
    still_open = next(kept[name] for name in names if name in kept)
    before, trace = len(still_open), ab.boost(ab.datasets.textbook_1d())
    player, alive = ab.play(trace), weakref.ref(trace)
    player._repr_mimebundle_()
    del trace
    player.close()
    assert alive() is None and len(still_open) == before


def test_a_challenge_says_when_it_is_met():
    ground = ab.playground("empty", challenge=("Stall <it>.", lambda trace: len(trace) == 0))
    ground.add(0, 0, 1)
    assert (
        "Not met" in ground.published["verdict"] and "&lt;it&gt;" in ground.published["verdict"]
    )
    ground.add(0, 0, -1)
    assert "✓ Met" in ground.published["verdict"]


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


def test_the_picture_follows_an_edit_even_if_the_challenge_fails():
    ground = ab.playground("empty", challenge=("Divide.", lambda trace: 1 / 0))
    ground.add(0, 0, 1)
    with pytest.raises(ZeroDivisionError):
        ground.add(1, 0, -1)
    assert len(ground.canvas.run["ids"]) == 2 and ground.round == 1
    send(ground, "click", id=None, x=0.3, y=0.9)
    assert len(ground.canvas.run["ids"]) == 3
    assert "ZeroDivisionError" in ground.published["verdict"]


def test_the_round_slider_never_has_two_ends_that_are_the_same():
    """Colab's would break, and stay broken."""
    ground = ab.playground("empty")
    ranges = [(ground.slider.min, ground.slider.max)]
    ground.slider.observe(
        lambda _: ranges.append((ground.slider.min, ground.slider.max)), ["min", "max"]
    )
    for x, label in ((0, 1), (0.3, -1)):
        ground.add(x, 0, label)
        assert ground.slider.disabled and ground.slider.value == ground.round
    ground.add(0.6, 0, 1)
    assert not ground.slider.disabled and ranges[-1] == (1, len(ground.trace))
    for _ in range(3):
        ground.undo()
    assert all(low < high for low, high in ranges) and ground.slider.value == 0
    one_round = ab.play(ab.boost([1, 2], [0, 1])).slider
    assert one_round.min < one_round.max == one_round.value == 1


def keys(ground, *edits):
    """Press keys, and return what is said of the last."""
    return [ground.receive({"action": "key", **edit}) for edit in edits][-1]["said"]


def test_keys_build_a_drawing_on_round_numbers():
    ground = ab.playground("empty")
    right, up = {"go": [1, 0]}, {"move": [0, 1]}
    assert keys(ground, {"next": 1}, {"flip": True}).startswith("No point is here")
    assert keys(ground, {"undo": True}) == "There is nothing to undo."
    assert keys(ground, {"add": 1}) == "Added. Point 1, of class +1, is at (0, 0)."
    assert keys(ground, {"add": 1}).startswith("A point of that class is here")
    assert keys(ground, right, right, right) == "An empty spot at (0.3, 0)."
    assert keys(ground, {"add": -1}, *[up] * 12) == "Point 2, of class −1, is at (0.3, 1)."
    assert ground.data.X.tolist() == [[0, 0], [0.3, 1]] and len(ground.trace) == 1
    assert keys(ground, {"undo": True}).endswith("is at (0.3, 0).")  # all twelve moves
    assert keys(ground, *[{"go": [-1, 0]}] * 3).startswith("Point 1,")
    assert keys(ground, {"add": -1}, {"flip": True}).startswith("Flipped. Point 3, of class +1")
    assert keys(ground, {"next": -1}, {"remove": True}).startswith("Removed point 2.")
    assert ground.data.X.tolist() == [[0, 0], [0, 0]] and ground.trace is None


def test_the_cursor_keeps_to_its_point_and_to_the_values_as_typed():
    ground = ab.playground(ab.datasets.five_points())
    keys(ground, {"next": -1})
    ground.remove(1)
    assert keys(ground, *[{"move": [-1, 0]}] * 14) == "Point 4, of class +1, is at (1.3, 1)."
    assert ground.data.X[3].tolist() == ground.data.X[0].tolist()


def test_too_many_points_are_not_taken_up():
    ground = ab.playground("empty")
    with pytest.raises(ValueError, match="up to 600"):
        ground.resume({"X": [[0, 0]] * 601, "y": [1] * 601, "flipped": [False] * 601})
