"""The classic worked examples, and seeded generators for experiments.

Every generator takes `n`, the number of points; `noise`, the share of labels to flip, which
`.flipped` then marks; and `seed`, so that the same call gives the same points.

Example:
    >>> data = ab.datasets.moons(200, noise=0.1)
    >>> int(data.flipped.sum())
    20
"""

from dataclasses import replace

import numpy as np

from .core.dataset import Dataset
from .inputs.arguments import whole_number
from .inputs.labels import refuse_without_labels
from .numerics import Floats, Mask
from .words.language import N_, _, named


def textbook_1d() -> Dataset:
    """Li Hang, Statistical Learning Methods, Example 8.1."""
    return Dataset(range(10), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1])


def five_points() -> Dataset:
    """Harrington's points as a tutorial lists them: rows 2 and 3 swap, labels stay."""
    X = np.array([[1, 2.1], [1.3, 1], [2, 1.1], [1, 1], [2, 1]])
    return Dataset(X, [1, 1, -1, -1, 1])


def five_points_harrington() -> Dataset:
    """Harrington, Machine Learning in Action, chapter 7."""
    X = np.array([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]])
    return Dataset(X, [1, 1, -1, -1, 1])


def job_applicants() -> Dataset:
    """Li Hang, Exercise 8.1."""
    body = [0, 0, 1, 1, 1, 0, 1, 1, 1, 0]
    ability = [1, 3, 2, 1, 2, 1, 1, 1, 3, 2]
    potential = [3, 1, 2, 3, 3, 2, 2, 1, 1, 1]
    y = [-1, -1, -1, -1, -1, -1, 1, 1, -1, -1]
    X = np.column_stack([body, ability, potential])
    return Dataset(X, y, ["body", "ability", "potential"])


def watermelon() -> Dataset:
    """Zhou Zhihua, Machine Learning, Table 4.5: watermelon data 3.0α. A good melon is +1."""
    good = [[697, 460], [774, 376], [634, 264], [608, 318], [556, 215], [403, 237]]
    good += [[481, 149], [437, 211]]
    bad = [[666, 91], [243, 267], [245, 57], [343, 99], [639, 161], [657, 198]]
    bad += [[360, 370], [593, 42], [719, 103]]
    X = np.array(good + bad) / 1000
    names = named(N_("density")), named(N_("sugar"))
    return Dataset(X, [1] * len(good) + [-1] * len(bad), names)


def schapire_toy() -> Dataset:
    """Schapire and Freund's toy example, with stand-in coordinates that fit its numbers."""
    x1 = [1, 2, 3, 4, 6, 6, 7, 8, 9, 10]
    x2 = [5, 2, 1, 6, 8, 5, 9, 7, 8, 2]
    return Dataset(np.column_stack([x1, x2]), [1, 1, -1, -1, 1, -1, 1, 1, -1, -1])


def moons(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Two interlocking half circles. `noise` is the share of labels to flip."""
    rng, plus = _start(n, seed)
    arc = _on_circle(rng.uniform(0, np.pi, n)) - [0.5, 0.25]
    both_arcs = np.where(plus[:, None], arc, -arc)
    X = both_arcs * [0.58, 0.95] + rng.normal(0, 0.07, (n, 2))
    return _labelled(X, plus, noise, seed)


def circles(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """A ring of +1 inside a ring of −1. `noise` is the share of labels to flip."""
    rng, plus = _start(n, seed)
    radius = np.where(plus, 0.4, 0.8) + rng.normal(0, 0.07, n)
    X = radius[:, None] * _on_circle(rng.uniform(0, 2 * np.pi, n))
    return _labelled(X, plus, noise, seed)


def xor(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Four clouds, +1 where the two features differ in sign.

    `noise` is the share of labels to flip.
    """
    rng, plus = _start(n, seed)
    side = np.where(np.arange(n) % 4 < 2, 1, -1)
    corners = np.column_stack([side, np.where(plus, -side, side)])
    return _labelled(corners * rng.uniform(0.1, 0.95, (n, 2)), plus, noise, seed)


def diagonal(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """+1 above the line x₂ = x₁, which stumps can only approach as a staircase.

    `noise` is the share of labels to flip.
    """
    rng, plus = _start(n, seed)
    above = np.sort(rng.uniform(-1, 1, (n, 2)), axis=1)
    below = above[:, ::-1]
    return _labelled(np.where(plus[:, None], above, below), plus, noise, seed)


def nested_spheres(n: int = 2000, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Ten normal features, +1 outside the median radius (Hastie et al., section 10.1).

    `noise` is the share of labels to flip.
    """
    n = whole_number("n", n, 2)
    X = np.random.default_rng(seed).normal(size=(n, 10))
    outside = (X**2).sum(axis=1) > 9.34
    return _labelled(X, outside, noise, seed)


def flip_labels(data: Dataset, noise: float, *, seed: int = 0) -> Dataset:
    """Flip a share of the labels. More noise flips the same rows and then some."""
    if not 0 <= noise <= 1:
        raise ValueError(
            _("noise is the share of labels to flip, 0 to 1, not {noise!r}.", noise=noise)
        )
    if not data.has_labels:
        refuse_without_labels()
    # These random numbers must differ from those that placed the points, and from those of an
    # earlier flip, which they would undo.
    rng = np.random.default_rng([seed, 1 + data.flipped.sum()])
    turn = rng.permutation(len(data))
    flip = turn < round(noise * len(data))
    return replace(data, y=np.where(flip, -data.y, data.y), flipped=data.flipped ^ flip)


def _start(n: int, seed: int) -> tuple[np.random.Generator, Mask]:
    """The random numbers, and which points are +1: every other one."""
    plus = np.arange(whole_number("n", n, 2)) % 2 == 0
    return np.random.default_rng(seed), plus


def _on_circle(angle: Floats) -> Floats:
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _labelled(X: Floats, plus: Mask, noise: float, seed: int) -> Dataset:
    clean = Dataset(X, np.where(plus, 1, -1), classes=(-1, 1))
    return flip_labels(clean, noise, seed=seed)
