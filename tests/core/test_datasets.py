import numpy as np
import pytest

import adaboost_teach as ab

GENERATORS = ["moons", "circles", "xor", "diagonal", "nested_spheres"]


@pytest.mark.parametrize("name", GENERATORS)
def test_generators_are_seeded_and_record_their_flips(name):
    make = getattr(ab.datasets, name)
    clean, noisy = make(200, seed=3), make(200, noise=0.1, seed=3)
    assert np.array_equal(clean.X, noisy.X)
    assert not np.array_equal(clean.X, make(200, seed=4).X)
    assert np.array_equal(noisy.flipped, clean.y != noisy.y)
    assert (clean.flipped.sum(), noisy.flipped.sum()) == (0, 20)
    assert make(200, noise=0.2, seed=3).flipped[noisy.flipped].all()


def test_shapes_are_what_their_names_say():
    xor, diagonal = ab.datasets.xor(), ab.datasets.diagonal()
    assert np.array_equal(xor.y, -np.sign(xor.X.prod(axis=1)))
    assert np.array_equal(diagonal.y, np.sign(diagonal.X[:, 1] - diagonal.X[:, 0]))


def test_split_is_stratified_seeded_and_loses_no_row():
    data = ab.Dataset(range(100), [1] * 20 + [0] * 80)
    train, test = data.split(test=0.3, seed=1)
    assert (len(test), (test.y > 0).sum()) == (30, 6)
    assert sorted([*train.rows, *test.rows]) == list(range(1, 101))
    assert np.array_equal(test.X[:, 0] + 1, test.rows)
    assert np.array_equal(test.rows, data.split(test=0.3, seed=1)[1].rows)
    assert not np.array_equal(test.rows, data.split(test=0.3, seed=2)[1].rows)


def test_split_refuses_what_it_cannot_do():
    with pytest.raises(ValueError, match="share"):
        ab.datasets.moons().split(test=30)
    with pytest.raises(ValueError, match="has 1 row"):
        ab.Dataset([1, 2, 3], [0, 0, 1]).split()


def test_watermelon():
    """Zhou's Table 4.5: melons 1 to 8 are good."""
    data = ab.datasets.watermelon()
    assert data.y.tolist() == [1] * 8 + [-1] * 9 and data.feature_names == ("density", "sugar")
    assert data.X[[0, 8, 16]].tolist() == [[0.697, 0.46], [0.666, 0.091], [0.719, 0.103]]
    first = ab.boost(data).round(1)
    assert str(first.stump) == "−1 if sugar ≤ 0.2045, else +1" and first.error == pytest.approx(
        3 / 17
    )


def test_flipping_again_does_not_undo_the_first_flips():
    """Two independent flips of 10% leave 2 × 0.1 × 0.9 of the labels wrong."""
    once = ab.datasets.moons(2000, noise=0.1)
    twice = ab.datasets.flip_labels(once, 0.1)
    assert (twice.y != once.y).sum() == 200
    assert twice.flipped.mean() == pytest.approx(0.18, abs=0.015)


def test_a_seed_keeps_its_points_and_its_flips():
    """Lessons that users have copied quote numbers that rest on these."""
    data = ab.datasets.moons(20, noise=0.2)
    assert data.X[0] == pytest.approx([-0.540929, 0.72156], abs=1e-6)
    assert np.flatnonzero(data.flipped).tolist() == [1, 6, 10, 18]


@pytest.mark.parametrize("name", GENERATORS)
def test_one_seed_flips_and_holds_out_points_wherever_they_lie(name):
    """Over many seeds, the chosen points' mean must be that of all the points."""
    gaps = []
    for seed in range(200):
        data = getattr(ab.datasets, name)(40, noise=0.3, seed=seed)
        true_y = np.where(data.flipped, -data.y, data.y)
        places = np.column_stack([data.X * true_y[:, None], abs(data.X)])
        places -= places.mean(axis=0)
        held_out = data.split(seed=seed)[1].rows - 1
        gaps.append([places[data.flipped].mean(axis=0), places[held_out].mean(axis=0)])
    assert (abs(np.mean(gaps, axis=0)) < 4 * np.std(gaps, axis=0) / np.sqrt(200)).all()
