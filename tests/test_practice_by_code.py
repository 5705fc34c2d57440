"""check_code, on correct programs in many styles and on one with each common bug."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from reference import brute_force

import adaboost_teach as ab
from adaboost_teach.practice.by_code import check_code


def search(X, y, D, bug="", cuts="middle", tie="first"):
    found = []
    for j in {"first feature": [0], "last feature": [X.shape[1] - 1]}.get(bug, range(len(X.T))):
        v = np.unique(X[:, j])
        thresholds = {
            "middle": [v[0] - 1, *(v[:-1] + v[1:]) / 2],
            "values": v,
            "high": [*(0.1 * v[:-1] + 0.9 * v[1:]), np.inf],
        }[cuts]
        if bug == "no constant":
            thresholds = [t for t in thresholds if v[0] <= t < v[-1]]
        if bug == "grid":
            thresholds = [v[0] - 1, *np.linspace(v[0], v[-1], 11)]
        for t, left in itertools.product(thresholds, (1, -1)):
            wrong = says(X, j, t, left, bug) != y
            if (bug, left) not in (("only +1", -1), ("only -1", 1)):
                found.append((wrong.mean() if bug == "count" else D[wrong].sum(), j, t, left))
    least = min(found)[0]
    tied = [stump for e, *stump in found if e <= least + 1e-12]
    return tied[{"first": 0, "last": -1}[tie]] if isinstance(tie, str) else tie.choice(tied)


def says(X, j, t, left, bug=""):
    return np.where(X[:, j] < t if bug == "<" else X[:, j] <= t, left, -left)


def program(bug="", cuts="middle", tie="first", stop=False):
    def adaboost(X, y, rounds):
        D, f, record = np.ones(len(y)) / len(y), 0, []
        before = D
        for _ in range({"one short": rounds - 1, "fixed rounds": 8}.get(bug, rounds)):
            j, t, left = search(X, y, D, bug, cuts, tie)
            G = says(X, j, t, left, bug)
            e = np.mean(G != y) if bug in ("count", "count e") else D[G != y].sum()
            e = before[G != y].sum() if bug == "stale e" else e
            log = {"log10": np.log10, "log2": np.log2}.get(bug, np.log)
            alpha = log((1 - e) / e) * {"no half": 1, "upside down": -0.5}.get(bug, 0.5)
            f = f + alpha * G
            agree = y * (np.where(f >= 0, 1, -1) if bug == "ensemble" else G)
            power = {"sign": 1, "twice": -2}.get(bug, -1) * alpha * agree
            new = (before if bug == "stale D" else D) * np.exp(power)
            new = new if bug == "no Z" else new / new.sum()
            if bug == "in place":
                D[:] = new
                new = D
            left = {"stored +1": 1, "stored opposite": -left}.get(bug, left)
            stump = {"feature": j, "threshold": t, "left": left}
            record.append(stump | {"error": e, "alpha": alpha})
            record[-1]["D_next"] = D if bug == "old D" else new
            before, D = D, D if bug == "never updated" else new
            if (stop and (np.sign(f) == y).all()) or (bug == "three" and len(record) == 3):
                break
        return record

    return adaboost


STYLES = list(itertools.product(["middle", "values", "high"], ["first", "last"]))


@pytest.mark.parametrize("stop", [False, True])
@pytest.mark.parametrize(("cuts", "tie"), STYLES)
def test_correct_styles_pass(cuts, tie, stop):
    assert check_code(program("", cuts, tie, stop)).ok
    assert check_code(lambda X, y, D: search(X, y, D, "", cuts, tie), "best_stump").ok


@pytest.mark.parametrize("seed", range(15))
def test_any_tie_break_passes(seed):
    assert check_code(program(tie=random.Random(seed), stop=seed % 2)).ok


def in_fractions(X, y, rounds):
    for r in brute_force(X.tolist(), y.tolist(), rounds)[0]:
        stump = dict(zip(["feature", "threshold", "left"], r["stump"], strict=True))
        assert isinstance(r["error"], Fraction)
        yield r | stump | {"alpha": math.log(1 / r["error"] - 1) / 2}


def by_the_package(X, y, rounds):
    return [
        vars(r.stump) | {"error": r.error, "alpha": r.alpha, "D_next": r.D_next}
        for r in ab.boost(X, y, rounds)
    ]


def by_running_sums(X, y, rounds):
    """float32, an epsilon, a plain argmax, and its arguments overwritten when it is done."""
    w, out = np.full(len(y), 1 / len(y), dtype=np.float32), []
    order = X.argsort(axis=0)
    S = np.take_along_axis(X, order, axis=0)
    real = np.vstack([S[1:] > S[:-1], np.ones(X.shape[1], bool)])
    while len(out) < rounds:
        edge = (2 * (w * y)[order].cumsum(axis=0) - w @ y) * real
        i, j = np.unravel_index(abs(edge).argmax(), edge.shape)
        e, left = (1 - abs(edge[i, j])) / 2, np.sign(edge[i, j])
        right = (X[:, j] <= S[i, j]) == (y == left)
        w = (w / np.where(right, 2 - 2 * e, 2 * e)).astype(np.float32)
        alpha = np.log((1 - e + 1e-8) / (e + 1e-8)) / 2
        stump = {"feature": j, "threshold": S[i, j], "left": left}
        out.append(stump | {"error": e, "alpha": alpha, "D_next": list(w)})
    X[:], y[:] = 0, 0
    return tuple(out)


@pytest.mark.parametrize("fn", [in_fractions, by_the_package, by_running_sums, program("<")])
def test_other_correct_programs_pass(fn):  # < is harmless with thresholds at midpoints
    assert check_code(fn).ok and check_code(fn).ok


SEARCH_BUGS = {
    "only +1": "one_direction",
    "only -1": "one_direction",
    "no constant": "no_constant",
    "first feature": "one_feature",
    "last feature": "one_feature",
    "count": "counted",
}
BUGS = SEARCH_BUGS | {
    "stored +1": "direction",
    "stored opposite": "direction",
    "count e": "counted",
    "stale e": "counted",  # in round 2 the two give the same number
    "no half": "no_half",
    "log10": "log10",
    "log2": "log2",
    "upside down": "upside_down",
    "sign": "sign",
    "twice": "twice",
    "no Z": "unnormalised",
    "stale D": "stale",
    "never updated": "stale",
    "ensemble": "ensemble",
    "old D": "unchanged",
    "in place": "shared",
    "three": "early",
    "one short": "early",
}


@pytest.mark.parametrize(("cuts", "tie"), STYLES)
@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_is_named(bug, cuts, tie):
    feedback = check_code(program(bug, cuts, tie))
    assert not feedback.ok and feedback.slips == [BUGS[bug]]


@pytest.mark.parametrize("tie", ["first", "last"])
def test_less_than_with_thresholds_on_the_values(tie):
    assert check_code(program("<", "values", tie)).slips == ["strict"]
    best_stump = lambda X, y, D: search(X, y, D, "<", "values", tie)  # noqa: E731
    assert check_code(best_stump, "best_stump").slips == ["strict"]


@pytest.mark.parametrize(("cuts", "tie"), STYLES)
@pytest.mark.parametrize("bug", SEARCH_BUGS)
def test_each_bug_in_the_search_alone(bug, cuts, tie):
    feedback = check_code(lambda X, y, D: search(X, y, D, bug, cuts, tie), "best_stump")
    assert feedback.slips == [SEARCH_BUGS[bug]]


def test_no_cause_is_invented():
    feedback = check_code(program("grid"))
    assert not feedback.ok and feedback.slips == []
    assert "between each two neighbouring values" in str(feedback)


def test_it_points_at_the_dataset_round_and_quantity():
    feedback = check_code(program("count e"))
    assert feedback.heading == "AdaBoost: not yet, on textbook_1d in round 2."
    assert feedback.findings[0].about == "error"
    assert "yours:    0.3\n" in str(feedback) and "expected: 0.21429" in str(feedback)


def changed(**changes):
    return lambda X, y, rounds: [r | changes for r in program()(X, y, rounds)]


@pytest.mark.parametrize(
    ("fn", "words"),
    [
        (lambda X, y, rounds: [], "stopped after 0 of 8"),
        (lambda X, y, rounds: 3, "list of dicts"),
        (lambda X, y, rounds: [{"alpha": 1}], "also needs feature"),
        (lambda X, y, rounds: itertools.repeat(program()(X, y, 1)[0]), "were asked for"),
        (lambda X, y: None, "TypeError"),
        (program("fixed rounds"), "where 2 were asked for"),
        (changed(feature=7), "column of X"),
        (changed(left=0), "left +1 or −1"),
        (changed(left="lt"), "numbers"),
        (changed(threshold=None), "numbers"),
        (changed(error=math.nan), "nan"),
        (changed(alpha="0.42"), "one number"),
        (changed(alpha=np.ones((1, 1))), "shape (1, 1)"),
        (changed(D_next=np.ones((10, 1))), "shape (10, 1)"),
        (changed(D_next=[[1], [1, 2]]), "flat array of 10"),
        (changed(D_next=None), "flat array of 10"),
    ],
)
def test_results_of_the_wrong_form(fn, words):
    feedback = check_code(fn)
    assert not feedback.ok and words in str(feedback)


def scaled(D, y, G, a, normalise=True):
    w = D * np.exp(-a * y * G)
    return w / w.sum() if normalise else w, w.sum()


@pytest.mark.parametrize(
    ("part", "fn"),
    [
        ("weighted_error", ab.weighted_error),
        ("weighted_error", lambda D, y, G: (1 - D @ (y * G)) / 2),
        ("vote_weight", ab.vote_weight),
        ("vote_weight", lambda e: math.atanh(1 - 2 * e)),
        ("reweight", ab.reweight),
        ("reweight", scaled),
        ("predict_stump", says),
        ("predict_stump", lambda X, j, t, left: [-left if x[j] > t else left for x in X]),
    ],
)
def test_correct_parts(part, fn):
    assert check_code(fn, part=part).ok


@pytest.mark.parametrize(
    ("part", "slip", "fn"),
    [
        ("weighted_error", "counted", lambda D, y, G: np.mean(y != G)),
        ("weighted_error", "complement", lambda D, y, G: D[y == G].sum()),
        ("weighted_error", "averaged", lambda D, y, G: np.mean(D * (y != G))),
        ("vote_weight", "no_half", lambda e: np.log((1 - e) / e)),
        ("vote_weight", "log10", lambda e: np.log10((1 - e) / e) / 2),
        ("vote_weight", "log2", lambda e: np.log2((1 - e) / e) / 2),
        ("vote_weight", "upside_down", lambda e: np.log(e / (1 - e)) / 2),
        ("reweight", "sign", lambda D, y, G, a: scaled(D, y, G, -a)),
        ("reweight", "twice", lambda D, y, G, a: scaled(D, y, G, 2 * a)),
        ("reweight", "one_sided", lambda D, y, G, a: scaled(D, y, G * (G != y), a)),
        ("reweight", "unnormalised", lambda D, y, G, a: scaled(D, y, G, a, False)),
        ("reweight", "old_total", lambda D, y, G, a: (scaled(D, y, G, a)[0], 1)),
        ("predict_stump", "strict", lambda X, j, t, left: says(X, j, t, left, "<")),
        ("predict_stump", "flipped", lambda X, j, t, left: says(X, j, t, -left)),
        ("predict_stump", "fixed_left", lambda X, j, t, left: says(X, j, t, 1)),
        ("predict_stump", "fixed_feature", lambda X, j, t, left: says(X, 0, t, left)),
        ("predict_stump", "zero_one", lambda X, j, t, left: X[:, j] <= t),
    ],
)
def test_faulty_parts(part, slip, fn):
    assert check_code(fn, part=part).slips == [slip]


def not_implemented(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [lambda *a: None, lambda *a: ..., not_implemented])
@pytest.mark.parametrize(
    "part", [None, "weighted_error", "vote_weight", "reweight", "predict_stump", "best_stump"]
)
def test_a_stub_is_not_written_yet(stub, part):
    feedback = check_code(stub, part)
    assert not feedback.ok and "Not written yet" in str(feedback)


def test_an_exception_shows_the_students_own_line():
    def helper(X):
        return np.average(X, axis=5)

    text = str(check_code(lambda X, y, rounds: helper(X)))
    assert "AxisError" in text and "in helper: return np.average(X, axis=5)" in text
    assert ".py" not in text


def test_an_exception_holds_no_address_path_or_markup():
    def careless(e):
        raise SystemExit(
            f"{object()} <b> in /course/week/a.py or C:\\Users\\me\\a.py, (1-e)/e/2"
        )

    feedback = check_code(careless, "vote_weight")
    said = feedback.findings[0].detail.splitlines()[0]
    assert said == "SystemExit: <object object…> <b> in … or …, (1-e)/e/2"
    assert "&lt;b&gt;" in feedback._repr_html_()


def test_bad_calls():
    with pytest.raises(ValueError, match="function itself"):
        check_code([])
    with pytest.raises(ValueError, match="'best_stump', not 'stump'"):
        check_code(says, part="stump")
