import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

import adaboost_teach as ab


@pytest.mark.parametrize("seed", range(4))
def test_matches_adaboost_classifier_round_by_round(seed):
    data, tree = ab.datasets.nested_spheres(300, seed=seed), DecisionTreeClassifier(max_depth=1)
    trace = ab.boost(data, rounds=40, learner=ab.SklearnLearner(tree))
    theirs = AdaBoostClassifier(tree, n_estimators=40, random_state=0).fit(data.X, data.y)
    assert [2 * r.alpha for r in trace] == approx(theirs.estimator_weights_)
    assert [r.error for r in trace] == approx(theirs.estimator_errors_)
    for m, predicted in enumerate(theirs.staged_predict(data.X), 1):
        assert np.array_equal(trace.upto(m).predict(data.X), predicted)


def test_a_random_estimator_gives_the_same_trace_twice():
    learner = ab.SklearnLearner(ExtraTreeClassifier(max_depth=2))
    a, b = (ab.boost(ab.datasets.moons(), rounds=8, learner=learner) for _ in range(2))
    assert [r.alpha for r in a] == [r.alpha for r in b]
    assert "a tree of depth 2" in str(ab.explain(a, round=1))


@pytest.mark.parametrize(
    "estimator, message",
    [
        (KNeighborsClassifier(), "KNeighborsClassifier.fit takes no sample_weight"),
        (LinearRegression(), "needs a scikit-learn classifier"),
        (DecisionTreeClassifier, "needs a scikit-learn classifier"),
    ],
)
def test_unfit_estimators_are_refused(estimator, message):
    with pytest.raises(ValueError, match=message):
        ab.SklearnLearner(estimator)


def test_a_learner_of_ones_own_must_say_plus_or_minus_one():
    def zero_one(data):
        return lambda D: DecisionTreeClassifier().fit(data.X, data.y > 0, sample_weight=D)

    with pytest.raises(ValueError, match="−1 or \\+1"):
        ab.boost(ab.datasets.moons(), learner=zero_one)
