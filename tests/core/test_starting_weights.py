"""boost(D=), against the same rows repeated, and against an exact reference."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.scenes.replay import Replay
from tests.helpers.reference import brute_force, small_dataset

BOOK = ab.datasets.textbook_1d()
GIVEN = [1, 1, 1, 2, 2, 2, 3, 3, 3, 2]
FOUR = [1, 2, 3, 4], [1, -1, 1, -1]


@pytest.mark.parametrize("seed", range(120))
def test_whole_numbers_act_as_repeated_rows(seed):
    X, y = map(np.array, small_dataset(seed))
    times = np.random.default_rng(seed).integers(1, 5, len(y))
    row = np.repeat(np.arange(len(y)), times)
    trace, (rounds, reason) = (
        ab.boost(X, y, 5, D=times),
        brute_force(X[row].tolist(), y[row].tolist(), 5),
    )
    repeated = ab.boost(X[row], y[row], 5)
    assert trace.stop_reason == reason and len(trace) == len(rounds)
    for r, exact, want in zip(trace, trace.exact_rounds(), rounds, strict=False):
        assert (r.stump, exact.error) == (ab.Stump(*want["stump"]), want["error"])
        summed = [
            sum(w for w, i in zip(want["D_next"], row, strict=True) if i == k)
            for k in range(len(y))
        ]
        assert list(exact.D_next) == summed and r.D_next == approx(list(map(float, summed)))
    assert trace.exponential_loss() == approx(repeated.exponential_loss())
    assert trace.bound() == approx(trace.exponential_loss())
    assert trace.training_error(weighted=True) == approx(
        [r["mistakes"] / len(row) for r in rounds]
    )


@pytest.mark.parametrize(
    "D",
    [
        [0.15, 0.25, 0.5, 0.1],
        ["3/20", "1/4", "½", "10%"],
        "(3/20, 1 / 4, 1/2, 0.1)",
        [3, 5, 10, 2],
        np.array([3, 5, 10, 2], np.uint8),
        np.array([[0.15], [0.25], [0.5], [0.1]], np.float32),
        [3 / 7, 5 / 7, 10 / 7, 2 / 7],
        [Fraction(3), Decimal(5), "１０", 2.0],
        [3e307, 5e307, 10e307, 2e307],
        pd.Series([3, 5, 10, 2]),
    ],
)
def test_weights_however_they_are_typed(D):
    assert "D₁ = (3/20, 1/4, 1/2, 1/10)" in str(ab.explain(ab.boost(*FOUR, D=D), 1))


@pytest.mark.parametrize(
    ("D", "words"),
    [
        ([1, 1, 1], "3 weights.*4 points"),
        ([1, 0, 1, 1], "0 for point 2.*above 0"),
        ([1, 1, -1, 1], "point 3"),
        *(
            ([1, 1, 1, bad], "point 4")
            for bad in (math.nan, math.inf, None, True, [1], 10**400)
        ),
        *(
            ([1, bad, 1, 1], "point 2.*Cannot read")
            for bad in ("1/0", "1,5", "1½", "10²", "9e999")
        ),
        (["10%", 20, 30, 40], "mixes percentages"),
        ([1e-300, 1, 1, 1], "1e200 times"),
        *((bad, "a list") for bad in (0.25, {1, 2, 3, 4}, dict.fromkeys(range(4), 1))),
    ],
)
def test_bad_weights_are_named(D, words):
    with pytest.raises(ValueError, match=words):
        ab.boost(*FOUR, D=D)


def test_weights_whose_index_disagrees_are_refused():
    with pytest.raises(ValueError, match=r"D.loc\[X.index\]"):
        ab.boost(pd.DataFrame(FOUR[0]), FOUR[1], D=pd.Series([1, 2, 3, 4])[::-1])


def test_large_data_has_weights_too():
    data, times = ab.datasets.moons(1500, noise=0.1), np.arange(1500) % 3 + 1
    row = np.repeat(np.arange(1500), times)
    weighted, repeated = (
        ab.boost(data, rounds=9, D=times),
        ab.boost(data.X[row], data.y[row], 9),
    )
    assert [r.error for r in weighted] == approx([r.error for r in repeated])


@pytest.mark.filterwarnings("error")
def test_weights_that_underflow_remember_their_start():
    data, D = ab.datasets.diagonal(20), range(1, 21)
    trace = ab.boost(data, rounds=4000, D=D, stop_at_zero_error=False)
    margins = data.y * trace.decision_function(data)
    true = [w * (-Decimal(m)).exp() for w, m in zip(D, margins, strict=True)]
    assert min(true) / sum(true) < Decimal("1e-400")
    want = [float(w / sum(true)) for w in true]
    assert trace.round(4000).D_next == approx(want, rel=1e-9, abs=1e-320)
    assert trace.bound(log=True) == approx(trace.exponential_loss(log=True))


def test_a_tiny_error_is_weighed_from_the_start():
    r = ab.boost(
        [1, 2, 3], [1, -1, 1], D=[10**9, 10**9, 1], choices=[ab.Stump(0, 1.5, -1)]
    ).round(1)
    assert r.alpha == approx(-math.log(2e9) / 2) and r.D_next == approx([0.25, 0.25, 0.5])


def test_words_and_pictures_start_from_the_given_weights():
    trace = ab.boost(BOOK, D=GIVEN)
    said = str(ab.explain(trace, 1))
    assert "same weight" not in said and "Heaviest: points 7, 8 and 9, at 3/20" in said
    bars = Replay(trace).frame(1, "weights").panels[1]
    assert bars.marks[-1].below[:7] == ["20", "20", "20", "10", "10", "10", "20"]
    missed = trace.upto(1).predict(BOOK.X) != BOOK.y
    legend = Replay(trace).frame(1, "vote", "bound").panels[1].legend
    assert legend[0].words == f"D₁-weighted error {np.dot(GIVEN, missed) / 20:.4f}"
    assert trace.training_error()[0] == missed.mean() != np.dot(GIVEN, missed) / 20


def test_the_heaviest_start_fits_the_scale():
    trace = ab.boost(*FOUR, D=[90, 1, 4, 5], rounds=1)
    tallest = max(m.y2.max() for m in Replay(trace).frame(1, "weights").panels[1].marks[:2])
    assert tallest == approx(0.76)  # the top of the axis, and not cut off above it


def test_a_run_of_no_rounds_shows_the_given_weights():
    trace = ab.boost([1, 1, 2, 2], [0, 1, 0, 1], D=[1, 1, 3, 3])
    assert not trace and "1/8  1/8  3/8  3/8" in str(ab.explain(trace))


def test_counting_is_a_slip_even_in_round_1():
    trace = ab.boost(BOOK, D=[1, 1, 1, 3, 3, 3, 2, 2, 2, 2])
    assert ab.check_round(trace, 1, stump=(0, 5.5, -1), error="1/4").ok
    assert ab.check_round(trace, 1, stump=(0, 8.5, 1)).slips == ["counted"]
    trace = ab.boost(BOOK, D=[1, 1, 1, 3, 3, 3, 1, 1, 1, 1])
    assert ab.check_round(trace, 1, error="3/10").slips == ["counted"]
    assert ab.check_round(trace, 1, error="3/16", D=[1, 1, 1, 3, 3, 3, 1, 1, 1, 1]).ok


def test_an_update_from_equal_weights_is_named():
    trace = ab.boost(*FOUR, D=[1, 3, 2, 4])
    feedback = ab.check_round(trace, 1, error="1/4", D_next="1/6, 1/6, 1/2, 1/6")
    assert feedback.slips == ["counted", "equal_start"]


@pytest.mark.parametrize("power", range(2, 18))
def test_a_bad_stump_chosen_twice_has_no_say_the_second_time(power):
    bad = ab.Stump(0, 1.5, -1)  # wrong on all but the third point
    trace = ab.boost(*FOUR, 2, D=[3, 10**power, 2, 3], choices=[bad, bad])
    assert trace.round(1).alpha == approx(math.log(2 / (10**power + 6)) / 2, rel=1e-13)
    assert trace.round(2).alpha == 0
