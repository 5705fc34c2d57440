"""Any scikit-learn classifier that takes sample weights, as the weak learner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import has_fit_parameter

from ..numerics import Floats, Ints
from ..words.language import _, ngettext
from .dataset import Dataset


@dataclass(frozen=True)
class Fitted:
    """One round's classifier. `estimator` is the fitted scikit-learn object."""

    estimator: Any

    def predict(self, X: Floats) -> Ints:
        return np.asarray(self.estimator.predict(X))

    def __str__(self) -> str:
        if isinstance(self.estimator, DecisionTreeClassifier):
            return ngettext(
                "a tree of depth {depth} with {n:,} split",
                "a tree of depth {depth} with {n:,} splits",
                int(self.estimator.get_n_leaves()) - 1,
                depth=self.estimator.get_depth(),
            )
        return _("a fitted {kind}", kind=type(self.estimator).__name__)


@dataclass(frozen=True)
class SklearnLearner:
    """A learner that fits a fresh copy of a classifier each round, with D as sample_weight.

    Args:
        estimator: Any scikit-learn classifier whose `fit` takes `sample_weight`.

    Example:
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> trees = ab.SklearnLearner(DecisionTreeClassifier(max_depth=2))
        >>> trace = ab.boost(ab.datasets.xor(), learner=trees)
        >>> print(trace.round(1).stump)
        a tree of depth 2 with ... splits
    """

    estimator: BaseEstimator

    def __post_init__(self) -> None:
        if not (isinstance(self.estimator, BaseEstimator) and is_classifier(self.estimator)):
            raise ValueError(
                _(
                    "SklearnLearner needs a scikit-learn classifier, "
                    "such as DecisionTreeClassifier(max_depth=2)."
                )
            )
        if not has_fit_parameter(self.estimator, "sample_weight"):
            raise ValueError(
                _(
                    "{kind}.fit takes no sample_weight, so it cannot see AdaBoost's weights. "
                    "Use a classifier that does, such as DecisionTreeClassifier(max_depth=2).",
                    kind=type(self.estimator).__name__,
                )
            )

    def __call__(self, data: Dataset) -> Callable[[Floats], Fitted]:
        rng = np.random.default_rng(0)
        unseeded = [
            name
            for name, value in self.estimator.get_params().items()
            if name.endswith("random_state") and value is None
        ]

        def fit(D: Floats) -> Fitted:
            # Seeded, so that running a cell again gives the same trace.
            seeds = {name: int(rng.integers(2**31)) for name in unseeded}
            estimator = clone(self.estimator).set_params(**seeds)
            return Fitted(estimator.fit(data.X, data.y, sample_weight=D.copy()))

        return fit
