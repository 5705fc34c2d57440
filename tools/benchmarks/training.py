"""boost, with its full trace, beside scikit-learn and OpenCV."""

import cv2
import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import adaboost_teach as ab

from .timing import row, side_by_side


def compare(rows: int, rounds: int) -> None:
    """Print a row for each trainer: its time, and its error on new rows."""
    train = ab.datasets.nested_spheres(rows)
    test = ab.datasets.nested_spheres(10_000, seed=1)
    X = np.ascontiguousarray(train.X)
    y = train.y
    predictors = {}

    def ours() -> None:
        predictors["boost"] = ab.boost(X, y, rounds, stop_at_zero_error=False).predict

    def scikit_learn() -> None:
        predictors["scikit-learn"] = AdaBoostClassifier(n_estimators=rounds).fit(X, y).predict

    def opencv() -> None:
        model = cv2.ml.Boost_create()
        model.setBoostType(cv2.ml.BOOST_DISCRETE)
        model.setWeakCount(rounds)
        model.setMaxDepth(1)
        model.setWeightTrimRate(0)
        model.train(X.astype(np.float32), cv2.ml.ROW_SAMPLE, y.astype(np.int32))
        predictors["OpenCV"] = lambda X: model.predict(X.astype(np.float32))[1].ravel()

    times = side_by_side(ours, scikit_learn, opencv)
    work = f"{rows:,} × 10, {rounds} rounds"
    for (name, predict), seconds in zip(predictors.items(), times, strict=True):
        error = np.mean(predict(np.ascontiguousarray(test.X)) != test.y)
        relative = seconds / times[0]
        row(work, name, f"{seconds * 1000:,.0f} ms", f"{relative:.1f}×", f"{error:.1%}")


def report() -> None:
    row("Nested spheres", "Trainer", "Time", "Relative", "Test error")
    compare(2_000, 400)
    compare(20_000, 100)
