"""The classic worked examples, and seeded generators for experiments.

In every generator `noise` is the share of labels to flip; `.flipped` says which.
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
    return Dataset([[1, 2.1], [1.3, 1], [2, 1.1], [1, 1], [2, 1]], [1, 1, -1, -1, 1])


def five_points_harrington() -> Dataset:
    """Harrington, Machine Learning in Action, chapter 7."""
    return Dataset([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1])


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
    x1, x2 = [1, 2, 3, 4, 6, 6, 7, 8, 9, 10], [5, 2, 1, 6, 8, 5, 9, 7, 8, 2]
    return Dataset(np.column_stack([x1, x2]), [1, 1, -1, -1, 1, -1, 1, 1, -1, -1])


def moons(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Two interlocking half circles."""
    rng, plus = _start(n, seed)
    arc = _on_circle(rng.uniform(0, np.pi, n)) - [0.5, 0.25]
    X = np.where(plus[:, None], arc, -arc) * [0.58, 0.95] + rng.normal(0, 0.07, (n, 2))
    return _labelled(X, plus, noise, seed)


def circles(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """A ring of +1 inside a ring of −1."""
    rng, plus = _start(n, seed)
    radius = np.where(plus, 0.4, 0.8) + rng.normal(0, 0.07, n)
    X = radius[:, None] * _on_circle(rng.uniform(0, 2 * np.pi, n))
    return _labelled(X, plus, noise, seed)


def xor(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Four clouds, +1 where the two features differ in sign."""
    rng, plus = _start(n, seed)
    side = np.where(np.arange(n) % 4 < 2, 1, -1)
    corners = np.column_stack([side, np.where(plus, -side, side)])
    return _labelled(corners * rng.uniform(0.1, 0.95, (n, 2)), plus, noise, seed)


def diagonal(n: int = 100, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """+1 above the line x₂ = x₁, which stumps can only approach as a staircase."""
    rng, plus = _start(n, seed)
    above = np.sort(rng.uniform(-1, 1, (n, 2)), axis=1)
    return _labelled(np.where(plus[:, None], above, above[:, ::-1]), plus, noise, seed)


def nested_spheres(n: int = 2000, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Ten normal features, +1 outside the median radius (Hastie et al., section 10.1)."""
    X = np.random.default_rng(seed).normal(size=(whole_number("n", n, 2), 10))
    return _labelled(X, (X**2).sum(axis=1) > 9.34, noise, seed)


def flip_labels(data: Dataset, noise: float, *, seed: int = 0) -> Dataset:
    """Flip a share of the labels. More noise flips the same rows and then some."""
    if not 0 <= noise <= 1:
        raise ValueError(
            _("noise is the share of labels to flip, 0 to 1, not {noise!r}.", noise=noise)
        )
    if not data.has_labels:
        refuse_without_labels()
    # Not the numbers that placed the points, nor those of an earlier flip, which would undo it.
    turn = np.random.default_rng([seed, 1 + data.flipped.sum()]).permutation(len(data))
    flip = turn < round(noise * len(data))
    return replace(data, y=np.where(flip, -data.y, data.y), flipped=data.flipped ^ flip)


def _start(n: int, seed: int) -> tuple[np.random.Generator, Mask]:
    return np.random.default_rng(seed), np.arange(whole_number("n", n, 2)) % 2 == 0


def _on_circle(angle: Floats) -> Floats:
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _labelled(X: Floats, plus: Mask, noise: float, seed: int) -> Dataset:
    clean = Dataset(X, np.where(plus, 1, -1), classes=(-1, 1))
    return flip_labels(clean, noise, seed=seed)
