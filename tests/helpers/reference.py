"""AdaBoost by brute force in exact fractions. It shares no code with the package."""

from fractions import Fraction
from itertools import pairwise
from math import inf, prod

import numpy as np


def candidates(X, steps):
    columns = list(zip(*X, strict=True))
    if steps is None:
        cuts = [(0, -inf)]
        for j, column in enumerate(columns):
            cuts += [(j, (a + b) / 2) for a, b in pairwise(sorted(set(column)))]
    else:
        cuts = [
            (j, min(c) + k * ((max(c) - min(c)) / steps))
            for j, c in enumerate(columns)
            for k in range(-1, steps + 1)
        ]
    return [(j, t, left) for j, t in cuts for left in (-1, 1)]


def brute_force(X, y, rounds, steps=None):
    """Return the rounds as dicts, and the reason for stopping."""
    n, found = len(y), []
    D = [Fraction(1, n)] * n

    def says(stump):
        j, t, left = stump
        return [left if x[j] <= t else -left for x in X]

    def error(stump):
        return sum(w for w, g, label in zip(D, says(stump), y, strict=True) if g != label)

    for _ in range(rounds):
        stump = min(candidates(X, steps), key=error)
        e, G = error(stump), says(stump)
        if e >= Fraction(1, 2):
            return found, "no_edge"
        if e == 0:
            return [*found, {"stump": stump, "error": 0, "D_next": D, "mistakes": 0}], "perfect"
        D = [D[i] / (2 * (1 - e) if G[i] == y[i] else 2 * e) for i in range(n)]
        found.append({"stump": stump, "error": e, "D_next": D, "G": G})
        # exp(2f) is a product of fractions, so even a tied vote is exact.
        odds = [prod((1 / r["error"] - 1) ** r["G"][i] for r in found) for i in range(n)]
        found[-1]["mistakes"] = sum((odds[i] >= 1) != (y[i] > 0) for i in range(n))
        if found[-1]["mistakes"] == 0 and 1 not in odds:
            return found, "zero_error"
    return found, "max_rounds"


def small_dataset(seed):
    """Few distinct values, so that ties and duplicate rows are common."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(3, 11), rng.integers(1, 4)
    X = rng.integers(0, 5, (n, d))
    X[:2, 0] = 0, 4
    y = rng.permutation([1, -1, *rng.choice([-1, 1], n - 2)])
    return X.tolist(), y.tolist()
