"""The numbers: published examples, an exact reference, and AdaBoost's laws."""

import json
import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.core import stumps
from tests.helpers.reference import brute_force, small_dataset

EXAMPLES = json.loads(Path(__file__).with_name("worked_examples.json").read_text())


def learner(steps):
    return ab.GridStumps(steps) if steps else ab.ExactStumps()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda e: f"{e['dataset']}-{e['grid_steps']}")
def test_worked_example(example):
    data = getattr(ab.datasets, example["dataset"])()
    assert (data.X.tolist(), data.y.tolist()) == (example["X"], example["y"])
    trace = ab.boost(data, learner=learner(example["grid_steps"]))
    assert trace.stop_reason == example["stop_reason"]
    for r, exact, want in zip(trace, trace.exact_rounds(), example["rounds"], strict=True):
        assert (r.stump.feature, r.stump.left) == (want["feature"], want["left"])
        assert r.stump.threshold == approx(float(want["threshold"]), abs=1e-12)
        assert exact.error == Fraction(want["error"]) == approx(r.error, abs=1e-14)
        assert r.alpha == approx(want["alpha"], abs=1e-11)
        assert list(exact.D_next) == [Fraction(w) for w in want["D_next"]]
        assert r.D_next == approx([float(w) for w in exact.D_next], abs=1e-14)
        assert r.mistakes == want["mistakes"]
        ties = trace.tried(r.D).best()
        assert (ties[0], len(ties)) == (r.stump, want["tied_choices"])


def test_harringtons_final_votes():
    data = ab.datasets.five_points_harrington()
    f = ab.boost(data, learner=ab.GridStumps()).decision_function(data.X)
    assert f == approx([1.1757, 2.5620, -0.7702, -0.7702, 0.6161], abs=5e-5)


def test_the_three_formulas_by_hand():
    D, y, G = [0.1, 0.2, 0.25, 0.15, 0.3], [1, 1, -1, -1, -1], [1, -1, 1, -1, -1]
    assert ab.weighted_error(D, y, G) == approx(0.45)
    assert ab.vote_weight(0.45) == approx(0.100335, abs=1e-6)
    D_next, Z = ab.reweight(D, y, G, ab.vote_weight(0.45))
    assert Z == approx(2 * math.sqrt(0.45 * 0.55))
    assert D_next == approx([1 / 11, 2 / 9, 5 / 18, 3 / 22, 3 / 11])
    assert [ab.vote_weight(e) for e in (0, 0.5, 1)] == [math.inf, 0, -math.inf]
    with pytest.raises(ValueError, match="between 0 and 1"):
        ab.vote_weight(45)


@pytest.mark.parametrize("steps", [None, 3])
def test_against_exact_brute_force(steps):
    reasons = set()
    for seed in range(300):
        X, y = small_dataset(seed)
        rounds, reason = brute_force(X, y, 7, steps)
        trace = ab.boost(X, y, 7, learner=learner(steps))
        assert trace.stop_reason == reason, seed
        reasons.add(reason)
        for r, want in zip(trace, rounds, strict=True):
            assert (r.stump, r.mistakes) == (ab.Stump(*want["stump"]), want["mistakes"]), seed
            assert r.error == approx(float(want["error"]), abs=1e-13)
            assert r.D_next == approx([float(w) for w in want["D_next"]], abs=1e-13)
    assert reasons >= {"perfect", "zero_error", "max_rounds"}


@pytest.mark.parametrize("seed", range(20))
def test_laws(seed):
    data = ab.datasets.moons(40, noise=0.1, seed=seed)
    trace = ab.boost(data, rounds=30, stop_at_zero_error=False)
    f = np.zeros(40)
    for m, r in enumerate(trace):
        G = r.stump.predict(data.X)
        f += r.alpha * G
        assert r.D.sum() == approx(1)
        assert r.D_next[G != data.y].sum() == approx(0.5)
        assert trace.exponential_loss()[m] == approx(np.exp(-data.y * f).mean())
        margins = data.y * f / sum(earlier.alpha for earlier in trace.rounds[: m + 1])
        assert trace.margins_by_round()[m] == approx(margins)
    assert trace.margins() == approx(margins)
    assert trace.bound() == approx(np.cumprod([r.Z for r in trace]))
    assert trace.bound() == approx(trace.exponential_loss())
    assert (trace.training_error() <= trace.bound()).all()


def test_row_order_never_matters():
    for seed in range(100):
        X, y = map(np.array, small_dataset(seed))
        order = np.random.default_rng(seed).permutation(len(y))
        a, b = ab.boost(X, y, 15), ab.boost(X[order], y[order], 15)
        assert [r.stump for r in a] == [r.stump for r in b]
        for first, second in zip(a, b, strict=True):
            assert first.D_next[order] == approx(second.D_next)


def test_test_error_is_the_error_of_each_shorter_trace():
    train, test = ab.datasets.circles(80, noise=0.1).split(test=0.4, seed=1)
    trace = ab.boost(train, rounds=12)
    want = [np.mean(trace.upto(m).predict(test.X) != test.y) for m in range(1, 13)]
    assert (
        trace.test_error(test).tolist() == trace.test_error((test.X, test.y)).tolist() == want
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_two_lines_that_explain_the_search_give_its_errors(seed):
    rng = np.random.default_rng(seed)
    given = {"x": rng.random(9), "y": rng.choice([-1, 1], 9), "D": rng.dirichlet([1] * 9)}
    two_lines = re.findall(r"(?m)^    (\w+ = .*)", stumps.__doc__)
    names = given | {"np": np}
    exec("\n".join(two_lines), names)
    search = stumps.StumpSearch(ab.Dataset(given["x"], given["y"], classes=(-1, 1)))
    cuts = search.cuts(given["D"])
    afresh = [
        given["D"][np.where(given["x"] <= threshold, -1, 1) != given["y"]].sum()
        for threshold in cuts.thresholds[0]
    ]
    assert names["errors"] == approx(afresh)
    assert cuts.errors[0] == approx(afresh)
