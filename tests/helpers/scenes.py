"""Runs that are awkward to draw, and ways to read the marks of a panel."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

import adaboost_teach as ab
from tests.helpers.runs import BOOK

TREES = ab.SklearnLearner(DecisionTreeClassifier(max_depth=2))
AWKWARD = {
    "perfect": lambda: ab.boost([[1, 2], [2, 2]], [0, 1]),
    "perfect in 1-D": lambda: ab.boost([-1e308, 1e308], [0, 1]),
    "perfect in 3-D": lambda: ab.boost(np.eye(3), [0, 1, 0]),
    "always wrong": lambda: ab.boost([1, 2], [0, 1], choices=[ab.Stump(0, 1.5, 1)]),
    "no rounds": lambda: ab.boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
    "one place": lambda: ab.boost([5, 5, 5], [0, 1, 1]),
    "adjacent floats": lambda: ab.boost([1, np.nextafter(1, 2), 1], [0, 1, 1]),
    "tiny": lambda: ab.boost([[0, 1e-310], [5e-324, 0]], [0, 1]),
    "bad choices": lambda: ab.boost(BOOK.data, choices=[ab.Stump(0, 2.5, -1)] * 2),
    "far choice": lambda: ab.boost(BOOK.data, choices=[ab.Stump(0, 1e9, 1)]),
    "grid": lambda: ab.boost(ab.datasets.five_points(), learner=ab.GridStumps()),
    "trees in 1-D": lambda: ab.boost(BOOK.data, learner=TREES),
    "trees in 10-D": lambda: ab.boost(ab.datasets.nested_spheres(50), rounds=3, learner=TREES),
    "linear": lambda: ab.boost(
        ab.datasets.moons(30), rounds=3, learner=ab.SklearnLearner(LogisticRegression())
    ),
}


def marks(panel, kind, *styles):
    return [m for m in panel.marks if m.kind == kind and m.style.name in styles]


def nudge(pixels):
    """Return a mark's dx or dy, which is None when it is not moved."""
    return 0 if pixels is None else pixels


def shade_at(panel, x, y):
    """Return the side of the one region that holds this place."""
    (side,) = [
        side
        for style, side in (("plus region", 1), ("minus region", -1), ("tie region", 0))
        for m in marks(panel, "boxes", style)
        for x1, x2, y1, y2 in zip(m.x, m.x2, m.y, m.y2, strict=True)
        if (x - x1) * (x - x2) < 0 and (y - y1) * (y - y2) < 0
    ]
    return side
