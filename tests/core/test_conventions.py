"""One test or more for each row of the table in docs/conventions.md."""

import dataclasses
import math
import re
import subprocess
import sys
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_array
from sklearn.tree import DecisionTreeClassifier

import adaboost_teach as ab
from adaboost_teach.words.language import speaking
from tests.helpers.reference import small_dataset

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
BOOK = ab.datasets.textbook_1d()


def test_constant_stumps_are_candidates():
    trace = ab.boost(ab.datasets.five_points_harrington())
    assert trace.round(3).stump == ab.Stump(0, -math.inf, -1)
    assert str(trace.round(3).stump) == "always +1"
    assert str(ab.Stump(0, -math.inf, 1)) == "always −1"


def test_grid_tries_its_own_thresholds_only():
    X, y = [1, 2, 3, 4, 1000], [-1, -1, 1, 1, 1]
    assert ab.boost(X, y).stop_reason == "perfect"
    trace = ab.boost(X, y, learner=ab.GridStumps(10))
    assert {r.stump.threshold for r in trace} <= {1 + k * (999 / 10) for k in range(-1, 11)}
    assert trace.training_error().min() > 0


def test_grid_constant_is_named_as_one():
    stump = ab.boost(ab.datasets.five_points(), learner=ab.GridStumps()).round(1).stump
    assert str(stump) == "always +1 on these points (x₁ > 0.9)"


def test_ties_go_to_the_first_feature_and_lowest_threshold():
    twice = np.hstack([BOOK.X, BOOK.X])
    assert ab.boost(twice, BOOK.y).round(1).stump == ab.Stump(0, 2.5, 1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("learner", [ab.ExactStumps(), ab.GridStumps()])
@pytest.mark.parametrize(
    "a, b",
    [
        (1.0, np.nextafter(1, 2)),
        (np.nextafter(1, 0), 1.0),
        (-1e308, 1e308),
        (1e308, 1.7e308),
        (0, 5e-324),
        (1_700_000_000, 1_700_000_001),
    ],
)
def test_any_two_values_split(a, b, learner):
    trace = ab.boost([a, b], [0, 1], learner=learner)
    stump = trace.round(1).stump
    assert a <= stump.threshold < b
    assert a <= float(str(stump).split("≤ ")[1].split(",")[0].replace("−", "-")) < b
    assert trace.predict([a, b]).tolist() == [0, 1]


@pytest.mark.parametrize(
    "low, high", [(0, 1), (1, 2), ("no", "yes"), (False, True), (-2.5, 0.5)]
)
def test_any_two_labels(low, high):
    y = [high if side > 0 else low for side in BOOK.y]
    trace = ab.boost(pd.DataFrame({"size": range(10)}), pd.Series(y))
    assert trace.data.classes == (low, high)
    assert [r.error for r in trace] == approx([3 / 10, 3 / 14, 2 / 11])
    assert trace.predict(range(10)).tolist() == y
    assert str(trace.round(1).stump) == f"+1 ({high}) if size ≤ 2.5, else −1 ({low})"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("left, alpha", [(-1, math.inf), (1, -math.inf)])
def test_a_perfect_classifier_alone_decides(left, alpha):
    choices = [ab.Stump(0, 0.5, -1), ab.Stump(0, 1.5, left)]
    trace = ab.boost([0, 1, 2, 3], [0, 0, 1, 1], choices=choices)
    assert (trace.stop_reason, len(trace), trace.round(2).alpha) == ("perfect", 2, alpha)
    assert trace.predict([1.4, 1.6]).tolist() == [0, 1]
    assert trace.margins().tolist() == [1, 1, 1, 1]
    assert trace.bound()[-1] == trace.exponential_loss()[-1] == 0
    assert trace.round(2).D_next.sum() == approx(1)
    assert "nan" not in f"{trace}{ab.explain(trace)}".lower()


@pytest.mark.parametrize("copies", [1, 3, 7, 49])
def test_no_edge(copies):
    trace = ab.boost(XOR[0] * copies, XOR[1] * copies)
    assert (len(trace), trace.stop_reason) == (0, "no_edge")
    assert trace.predict(XOR[0]).tolist() == [1, 1, 1, 1]
    assert not trace.margins().any()
    assert "chance" in repr(trace) and "chance" in str(ab.explain(trace))


def test_bad_choices_are_kept():
    bad, good = ab.Stump(0, 2.5, -1), ab.Stump(0, 2.5, 1)
    trace = ab.boost(BOOK, choices=[bad, good])
    assert trace.round(1).alpha == approx(-0.5 * math.log(7 / 3))
    assert trace.round(2).alpha == 0
    assert trace.round(3).stump == ab.Stump(0, 8.5, 1)


def test_a_tied_vote_is_zero_and_predicts_plus():
    ties = 0
    for seed in range(300):
        X, y = small_dataset(seed)
        trace = ab.boost(X, y, 6)
        for r, f in zip(trace, trace.votes_by_round(), strict=True):
            predicted = trace.upto(r.number).predict(X)
            assert r.mistakes == (predicted != y).sum()
            assert ((f == 0) | (abs(f) > 1e-9)).all()
            if (f == 0).any():
                ties += 1
                assert (predicted[f == 0] == 1).all()
                assert "tie" in ab.explain(trace, r.number).steps[-1].sentence
        if trace.stop_reason == "zero_error":
            assert (trace.margins() > 0).all()
    assert ties > 5


def test_no_stop_on_the_luck_of_a_tie():
    # Both stumps have e = 1/4, so they cancel on the +1 points where they disagree.
    X, y = [0] * 3 + [1] * 3 + [2] * 2, [1] * 3 + [-1] * 3 + [1] * 2
    trace = ab.boost(X, y, choices=[ab.Stump(0, 0.5, 1), ab.Stump(0, 1.5, -1)])
    assert trace.round(2).mistakes == 0 and len(trace) > 2
    assert ab.boost(BOOK, rounds=2).stop_reason == "max_rounds"


@pytest.mark.filterwarnings("error")
def test_ten_thousand_rounds():
    data = ab.datasets.diagonal(20)
    trace = ab.boost(data, rounds=10_000, stop_at_zero_error=False)
    assert len(trace) == 10_000
    assert trace.bound(log=True) == approx(trace.exponential_loss(log=True))
    assert trace.bound(log=True)[-1] < -800
    true = [(-Decimal(m)).exp() for m in data.y * trace.decision_function(data)]
    assert min(true) / sum(true) < Decimal("1e-1000")
    want = [float(w / sum(true)) for w in true]
    assert trace.round(10_000).D_next == approx(want, rel=1e-9, abs=1e-320)


@pytest.mark.filterwarnings("error")
def test_a_weight_that_underflowed_still_counts_and_comes_back():
    # Point 4 is always right, so its weight vanishes; the last stump errs on it alone.
    X = [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0], [0, 0, 0, 0]]
    y = [1, 1, 1, 1, -1]
    cycle = [ab.Stump(j % 3, 0.5, -1) for j in range(3000)]
    choices = [*cycle, ab.Stump(3, 0.5, -1)]
    trace = ab.boost(X, y, 3001, choices=choices, stop_at_zero_error=False)
    last = trace.round(3001)
    assert last.D[3] == 0 and trace.stop_reason == "max_rounds"
    assert 400 < last.alpha < math.inf
    assert last.D_next[3] == approx(0.5)
    assert "nan" not in str(ab.explain(trace))


@pytest.mark.parametrize(
    "X, y, message",
    [
        ([1, 2], [1, 1], "only one class.*add rows"),
        ([1, 2, 3], list("abc"), "3 classes.*'a', 'b' and 'c'.*against the rest"),
        ([], [], "no rows"),
        ([[1, 2], [3, np.nan]], [0, 1], "NaN.*row 2, column 2"),
        ([1, np.inf], [0, 1], "inf in row 2, column 1"),
        ([[1, 2], [3, "4"]], [0, 1], "text '4' in row 2, column 2"),
        (pd.DataFrame({"a": [1, 2], "b": ["u", "v"]}), [0, 1], "row 1, column 'b'.*load_table"),
        ([1, None], [0, 1], "None in row 2"),
        ([[1, 2], [3]], [0, 1], "Row 2 of X has 1 value"),
        ([1, 2, 3], [0, 1], "3 rows but y has 2"),
        ([1, 2, 3], ["a", np.nan, "b"], "missing label.*row 2"),
        ([1, 2], pd.Series([1, None], dtype="Int64"), "missing label.*row 2"),
        ([1, 2], [1, "a"], "mixes kinds"),
        ([1, 2], None, "labels are missing"),
        (BOOK, 5, "rounds="),
        ([2**53, 2**53 + 1], [0, 1], "row 2, column 1.*merge.*Subtract"),
        ([[2**60, 0.5], [2**60 + 1, 0.5]], [0, 1], "merge"),
        (pd.DataFrame({"t": [2**60, 2**60 + 1], "u": [0.5, 1]}), [0, 1], "column 't'.*merge"),
    ],
)
def test_bad_data_is_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        ab.boost(X, y)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"rounds": 0}, "at least 1"),
        ({"rounds": 2.5}, "whole number"),
        ({"rounds": 10**7}, "limit of 850 MB.*Reduce rounds to"),
        ({"choices": [ab.Stump(1, 0, 1)]}, "feature.*from 0 to 0"),
        ({"choices": [(0, 1, 1)]}, "takes stumps"),
        ({"choices": [ab.Stump(0, 0, 1)] * 2, "rounds": 1}, "rounds=2"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        ab.boost(BOOK, **options)


def test_other_columns_or_classes_are_refused():
    frame = pd.DataFrame({"a": [1, 2], "b": [4, 3]})
    trace = ab.boost(frame, [0, 1])
    for X in ([1, 2], [[1, 2, 3]], frame[["b", "a"]], frame.rename(columns={"a": "c"})):
        with pytest.raises(ValueError, match="same columns"):
            trace.predict(X)
    with pytest.raises(ValueError, match="row 2 has the label 2"):
        trace.test_error((frame, [1, 2]))


def test_a_trace_is_immutable_and_counts_from_one():
    X = np.arange(10.0)
    trace = ab.boost(X, BOOK.y)
    X[0] = 99
    assert trace.data.X[0, 0] == 0
    for array in (trace.data.X, trace.data.y, trace.round(1).D, trace.round(3).D_next):
        assert not array.flags.writeable
    for thing, name in ((trace, "stop_reason"), (trace.round(1), "alpha"), (trace.data, "y")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, name, 0)
    for m in (0, -1, 4):
        with pytest.raises(ValueError, match="from 1 to 3"):
            trace.round(m)


def test_the_core_loads_numpy_alone():
    code = (
        "import sys, adaboost_teach as ab; print(ab.boost([1, 2], [0, 1]).stop_reason, "
        "{'matplotlib', 'ipywidgets', 'pandas', 'sklearn', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "perfect set()\n"


def polars():
    return pytest.importorskip("polars")


class Refitted:
    def fit(self, data, D):
        self.stump = ab.ExactStumps()(data)(D)
        return self

    def predict(self, X):
        return self.stump.predict(X)


def test_a_learner_that_refits_one_object_is_refused():
    one = Refitted()
    with pytest.raises(ValueError, match="new classifier in each round"):
        ab.boost(BOOK, learner=lambda data: lambda D: one.fit(data, D))
    fresh = ab.boost(BOOK, learner=lambda data: lambda D: Refitted().fit(data, D))
    assert fresh.predict(BOOK.X).tolist() == BOOK.y.tolist()


def test_a_learner_may_change_the_weights_that_it_is_lent():
    def scaling(data):
        def best(D):
            D *= 10
            return ab.ExactStumps()(data)(D / 10)

        return best

    assert [r.error for r in ab.boost(BOOK, learner=scaling)] == approx(
        [3 / 10, 3 / 14, 2 / 11]
    )


@pytest.mark.parametrize("column", range(3))
def test_the_formulas_take_a_column_as_a_row(column):
    given = [[0.5, 0.3, 0.2], [1, -1, 1], [1, 1, 1]]
    given[column] = np.array(given[column])[:, None]
    assert ab.weighted_error(*given) == 0.3
    D_next, Z = ab.reweight(*given, math.log(2))
    assert Z == approx(0.95) and D_next == approx(np.array([0.25, 0.6, 0.1]) / 0.95)


def test_the_formulas_refuse_what_they_would_misread():
    with pytest.raises(ValueError, match=r"shapes are \(2,\), \(1,\)"):
        ab.weighted_error([0.5, 0.5], [1], [1, -1])


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
@pytest.mark.parametrize(
    "other", [[0, 1, 1], [1, 2, 2], [0.0, 1.0, 1.0], [False, True, True], ["a", "b", "b"]]
)
def test_labels_that_are_not_signs(other, form):
    D = [0.5, 0.3, 0.2]
    signs = np.array([-1, 1, -1])
    other = form(other)
    for name, y, G in [("y", other, signs), ("G", signs, other), ("y", other, other)]:
        with pytest.raises(ValueError, match=f"needs {name} as −1 and [+]1, not"):
            ab.reweight(D, y, G, 0.4)
    for y, G in [(other, signs), (signs, other), (other, -1)]:
        with pytest.raises(ValueError, match="Write both alike"):
            ab.weighted_error(D, y, G)
    assert ab.weighted_error(D, other, list(other)[::-1]) == approx(0.5 + 0.2)


def test_the_formulas_take_signs_of_any_type_and_no_scores():
    D = [0.5, 0.3, 0.2]
    for G in ([1.0, 1.0, 1.0], np.ones(3, np.int8), 1):
        assert ab.weighted_error(D, [1, -1, 1], G) == 0.3
        assert ab.reweight(D, [1, -1, 1], G, math.log(2))[1] == approx(0.95)
    with pytest.raises(ValueError, match="G has -0.5, 0.5 and 2.0"):
        ab.weighted_error(D, [1, -1, 1], [0.5, -0.5, 2])


def test_a_merged_class_has_one_label_in_every_language():
    frame = pd.DataFrame({"x": [1, 5, 2, 8, 9, 7], "kind": list("aabccd")})
    with speaking("zh"):
        data = ab.load_table(frame, label="kind", positive=["a", "b"])
    assert ab.boost(data).predict([1, 9]).tolist() == ["a or b", "not a or b"]


@pytest.mark.parametrize("rows", [4, 100, 5000])
def test_the_most_rounds_allowed_would_just_fit_the_limit(rows):
    data = ab.Dataset(range(rows), [1, -1] * (rows // 2))
    with pytest.raises(ValueError, match="850 MB") as refusal:
        ab.boost(data, rounds=10**9)
    most = int(re.search("rounds to ([0-9,]+),", str(refusal.value))[1].replace(",", ""))
    tracemalloc.start()
    trace = ab.boost(data, rounds=500, stop_at_zero_error=False)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used / len(trace) * most == approx(850e6, rel=0.2)


@pytest.mark.parametrize("names", [[0, 1], [1, 0], [5, 7], ["x₁", "x₂"], ["x₂", "x₁"]])
def test_reordered_columns_are_refused_whatever_their_names(names):
    five = ab.datasets.five_points()
    frame = pd.DataFrame(five.X, columns=names)
    trace = ab.boost(frame, five.y)
    assert trace.predict(frame).tolist() == trace.predict(five.X).tolist() == five.y.tolist()
    with pytest.raises(ValueError, match="same order"):
        trace.predict(frame[names[::-1]])


def test_labels_whose_index_disagrees_are_refused():
    X, y = pd.DataFrame(BOOK.X), pd.Series(BOOK.y)
    for use in (ab.boost, lambda *test: ab.boost(X, y).test_error(test)):
        with pytest.raises(ValueError, match=r"y.loc\[X.index\]"):
            use(X[::-1], y)
        assert len(use(X[::-1], y.loc[X[::-1].index])) == 3


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: ab.boost(BOOK, learner=DecisionTreeClassifier()), "ab.SklearnLearner(Deci"),
        (lambda: ab.boost(BOOK, learner=DecisionTreeClassifier), "ab.SklearnLearner(Deci"),
        (lambda: ab.boost(BOOK, learner=ab.GridStumps), "learner=ab.GridStumps()"),
        (lambda: ab.boost(BOOK, learner="stumps"), "such as ab.ExactStumps()"),
        (lambda: ab.boost(csr_array(BOOK.X), BOOK.y), "X.toarray()"),
        (
            lambda: ab.boost(polars().DataFrame({"a": [1, 2], "b": ["u", "v"]}), [0, 1]),
            "column 'b'",
        ),
        (lambda: ab.explain(BOOK), "trace = ab.boost(data)"),
    ],
)
def test_a_message_names_the_mend(call, mend):
    with pytest.raises((ValueError, TypeError)) as refusal:
        call()
    assert mend in str(refusal.value)
