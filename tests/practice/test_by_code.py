"""check_code, on correct programs in many styles and on one with each common bug."""

import importlib
import itertools
import math
import random
import re
from fractions import Fraction
from functools import partial

import nbformat
import numpy as np
import pytest

import adaboost_teach as ab
from adaboost_teach.practice.by_code.check import check_code
from tests.helpers.project import ROOT
from tests.helpers.reference import brute_force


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
        if bug == "unsorted":
            thresholds = [v[0] - 1, X[0, j] - 1, *(X[:-1, j] + X[1:, j]) / 2]
        each_cut = says(X, j, np.array(thresholds)[:, None], 1, bug) != y  # with +1 on the left
        for (t, mistakes), left in itertools.product(
            zip(thresholds, each_cut, strict=True), (1, -1)
        ):
            wrong = mistakes if left == 1 else ~mistakes
            if (bug, left) not in (("only +1", -1), ("only -1", 1)):
                found.append((wrong.mean() if bug == "count" else D[wrong].sum(), j, t, left))
        if bug == "return after a feature":
            break
    if bug == "return at once":
        found = found[:2]
    if bug.startswith("round"):
        found = [(round(e, int(bug[-1])), *stump) for e, *stump in found]
    if bug == "equal values":
        found = [*found, *between_equal_values(X, y, D)]
    found = [(0 if math.isnan(e) else e, *stump) for e, *stump in found]
    least = (max if bug == "largest" else min)(found)[0]
    tied = [stump for e, *stump in found if abs(e - least) <= 1e-12]
    return tied[{"first": 0, "last": -1}[tie]] if isinstance(tie, str) else tie.choice(tied)


def between_equal_values(X, y, D):
    for j, left in itertools.product(range(len(X.T)), (1, -1)):
        order = X[:, j].argsort(kind="stable")
        for i in range(1, len(y)):
            if X[order[i - 1], j] == X[order[i], j]:
                wrong = np.where(np.arange(len(y)) < i, left, -left) != y[order]
                yield D[order][wrong].sum() + 1e-9, j, X[order[i], j], left


def says(X, j, t, left, bug=""):
    return np.where(X[:, j] < t if bug == "<" else X[:, j] <= t, left, -left)


def program(bug="", cuts="middle", tie="first", stop=False):
    def adaboost(X, y, rounds):
        D, f, record = np.ones(len(y)) / len(y), 0, []
        before = D = np.ones(len(y)) if bug == "ones" else D
        for _ in range({"one short": rounds - 1, "fixed rounds": 8}.get(bug, rounds)):
            j, t, left = search(X, y, D, bug, cuts, tie)
            G = says(X, j, t, left, "<" if bug == "< after the search" else bug)
            e = np.mean(G != y) if bug in ("count", "count e") else D[G != y].sum()
            e = before[G != y].sum() if bug == "stale e" else e
            e = np.sum(G != y) if bug == "tally" else e
            e = max(e, 0.01) if bug == "clipped" else e
            if e >= {"stop at 0.4": 0.4, "stop at 0.47": 0.47}.get(bug, math.inf):
                break
            if bug == "< in the update":
                G = says(X, j, t, left, "<")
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
            if (stop and (np.sign(f) == y).all()) or len(record) == {
                "three": 3,
                "indented": 1,
            }.get(bug):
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


def cause(fn, part=None):
    """The cause that is named for code that must fail, or None."""
    feedback = check_code(fn, part)
    assert feedback.findings[0].verdict == "wrong"
    return next(iter(feedback.slips), None)


SEARCH_BUGS = {
    "only +1": "one_direction",
    "only -1": "one_direction",
    "no constant": "no_constant",
    "first feature": "one_feature",
    "last feature": "one_feature",
    "count": "counted",
    "return after a feature": "one_feature",
    "return at once": None,
    "largest": "direction",
    "unsorted": "unsorted",
    "grid": "grid",
    "equal values": None,
    "round to 2": None,
    "round to 3": None,
    "round to 4": None,
}
BUGS = SEARCH_BUGS | {
    "stored +1": "direction",
    "stored opposite": "direction",
    "count e": "counted",
    "stale e": None,  # in round 2 it looks like counting, and round 3 shows that it is not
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
    "three": None,
    "stop at 0.4": None,
    "stop at 0.47": None,
    "one short": None,
    "indented": None,
    "tally": "tally_or_ones",
    "ones": "tally_or_ones",
}


@pytest.mark.parametrize(("cuts", "tie"), STYLES)
@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_is_found(bug, cuts, tie):
    assert cause(program(bug, cuts, tie)) == BUGS[bug]


@pytest.mark.parametrize("tie", ["first", "last"])
def test_less_than_with_thresholds_on_the_values(tie):
    assert check_code(program("<", "values", tie)).slips == ["strict"]
    best_stump = lambda X, y, D: search(X, y, D, "<", "values", tie)  # noqa: E731
    assert check_code(best_stump, "best_stump").slips == ["strict"]


@pytest.mark.parametrize(("cuts", "tie"), STYLES)
@pytest.mark.parametrize("bug", SEARCH_BUGS)
def test_each_bug_in_the_search_alone(bug, cuts, tie):
    best_stump = partial(search, bug=bug, cuts=cuts, tie=tie)
    assert cause(best_stump, "best_stump") == SEARCH_BUGS[bug]


PLAIN_PROGRAM = """
def best_stump(X, y, D):
    least, best = np.inf, None
    for j in range(X.shape[1]):
        v = np.unique(X[:, j])
        for t in [v[0] - 1, *(v[:-1] + v[1:]) / 2]:
            for s in (-1, 1):
                wrong = np.where(X[:, j] <= t, s, -s) != y
                if D[wrong].sum() < least:
                    least, best = D[wrong].sum(), (j, t, s)
    return best

def adaboost(X, y, rounds):
    D = before = np.ones(len(y)) / len(y)
    record = []
    for m in range(rounds):
        j, t, left = best_stump(X, y, D)
        G = np.where(X[:, j] <= t, left, -left)
        e = D[G != y].sum()
        alpha = np.log((1 - e) / e) / 2
        w = D * np.exp(-alpha * y * G)
        before, D = D, w / w.sum()
        record.append(dict(feature=j, threshold=t, left=left, error=e, alpha=alpha, D_next=D))
    return record
"""


def with_a_change(old, new):
    assert PLAIN_PROGRAM.count(old) == 1
    names = {"np": np}
    exec(PLAIN_PROGRAM.replace(old, new), names)
    return names["adaboost"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("v[0] - 1", "0", "no_constant"),
        ("v[0] - 1", "v[0]", "no_constant"),
        ("t, s, -s", "t, -s, s", "direction"),
        ("(j, t, s)", "(j, t, 1)", "direction"),
        ("(-1, 1)", "range(-1, 1)", "one_direction"),
        ("np.unique(X[:, j])", "X[:, j]", "unsorted"),
        ("(v[:-1] + v[1:]) / 2", "np.linspace(v[0], v[-1], 11)", "grid"),
        ("(v[:-1] + v[1:]) / 2", "[(v[0] + v[-1]) / 2]", None),
        ("(v[:-1] + v[1:]) / 2", "[]", None),
        ("(v[:-1] + v[1:]) / 2", "v + 0.5", None),
        ("np.inf, None", "0, (0, X[0, 0], 1)", None),
        ("X.shape[1]", "min(2, X.shape[1])", None),
        ("= best_stump(X, y, D)", "= best_stump(X, y, np.ones(len(y)))", "counted"),
        ("= best_stump(X, y, D)", "= best_stump(X, y, before)", None),
        ("before, D = D, w / w.sum()", "pass", "unchanged"),
        ("before, D = D, w / w.sum()", "D[:] = w / w.sum()", "shared"),
        ("D_next=D", "D_next=before", "unchanged"),
        ("w = D *", "w = before *", "stale"),
        ("w = D *", "w =", None),
        ("e = D[G != y].sum()", "e = D[G != y].mean()", None),
        ("e = D[G != y].sum()", "e = D[0] * (G != y).sum()", None),
        ("/ len(y)", "", "tally_or_ones"),
        ("    return record", "        if e < 0.5: break\n    return record", None),
    ],
)
def test_a_cause_is_named_only_if_it_is_true(old, new, slip):
    assert cause(with_a_change(old, new)) == slip


def test_a_search_that_finds_nothing_is_told_what_it_returned():
    feedback = check_code(with_a_change("np.inf, None", "0, None"))
    assert "is in best_stump," in feedback.heading and "returns None" in str(feedback)


def test_nothing_is_printed_after_the_case_that_fails(capsys):
    check_code(lambda e: print(e) or 1.0, "vote_weight")
    assert capsys.readouterr().out == "0.3\n"


def test_no_cause_is_invented():
    def every_other_gap(X, y, D):
        cuts = [(j, t) for j in range(len(X.T)) for t in np.unique(X[:, j])[::2] + 0.001]
        stumps = [(j, t, left) for j, t in cuts for left in (1, -1)]
        return min(stumps, key=lambda stump: D[says(X, *stump) != y].sum())

    feedback = check_code(every_other_gap, "best_stump")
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
        ("predict_stump", lambda X, j, t, left: left * (2 * (X[:, j] <= t) - 1.0)),
    ],
)
def test_correct_parts(part, fn):
    assert check_code(fn, part=part).ok


@pytest.mark.parametrize(
    ("part", "slip", "fn"),
    [
        ("weighted_error", "counted", lambda D, y, G: np.mean(y != G)),
        ("weighted_error", "tally", lambda D, y, G: np.sum(G != y)),
        ("weighted_error", None, lambda D, y, G: D[G != y][0]),
        ("weighted_error", None, lambda D, y, G: D[G != y].mean()),
        ("weighted_error", None, lambda D, y, G: D[0] * np.sum(G != y)),
        ("weighted_error", None, lambda D, y, G: D[y < 0].sum()),
        ("weighted_error", None, lambda D, y, G: max(D[G != y].sum(), 0.01)),
        ("weighted_error", None, lambda D, y, G: 0.3),
        ("vote_weight", None, lambda e: 0.85),
        ("predict_stump", None, lambda X, j, t, left: np.where(X[:, j] < t, 1, -1)),
        ("weighted_error", "rounded", lambda D, y, G: round(D[G != y].sum(), 5)),
        ("reweight", "list", lambda D, y, G, a: [v.tolist() for v in scaled(D, y, G, a)]),
        ("reweight", "in_place", lambda D, y, G, a: (np.copyto(D, scaled(D, y, G, a)[0]), D)),
        ("predict_stump", "list", lambda X, j, t, left: list(says(X, j, t, left))),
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
        ("predict_stump", "zero_one", lambda X, j, t, left: says(X, j, t, left) > 0),
    ],
)
def test_faulty_parts(part, slip, fn):
    assert cause(fn, part) == slip


def not_implemented(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [lambda *a: ..., not_implemented])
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


@pytest.mark.parametrize("bug", ["< after the search", "< in the update"])
@pytest.mark.parametrize("tie", ["first", "last"])
def test_an_update_that_disagrees_with_the_search(bug, tie):
    assert check_code(program(bug, "values", tie)).slips == ["boundary"]


def test_a_very_strong_round_is_tried():
    feedback = check_code(program("clipped"))
    assert "one stray among 200" in feedback.heading and "200 in all" in str(feedback)


def for_display(fn, places):
    def rounded(record):
        numbers = ("threshold", "error", "alpha", "D_next")
        return record | {key: np.round(record[key], places) for key in numbers}

    return lambda X, y, rounds: [rounded(record) for record in fn(X, y, rounds)]


@pytest.mark.parametrize("places", [2, 3, 4, 5, 6, 8])
def test_values_rounded_for_display_pass_and_hide_no_bug(places):
    assert check_code(for_display(program(), places)).ok
    for bug in ("no half", "count e", "sign", "no Z", "ensemble"):
        assert check_code(for_display(program(bug), places)).slips == [BUGS[bug]]


@pytest.fixture
def lesson():
    """Lesson 4's own solutions, in one namespace as in a notebook."""
    path = ROOT / "notebooks" / "04-build-it-yourself.ipynb"
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    names = {"np": np, "math": math}
    for solution in re.findall(r"```python\n(def .*?)```", text, re.S):
        exec(solution, names)
    return names


@pytest.mark.parametrize(
    ("step", "mistake", "slips"),
    [
        ("weighted_error", "lambda D, y, G: np.sum(G != y)", ["tally"]),
        ("weighted_error", "lambda D, y, G: round(D[G != y].sum(), 2)", ["rounded"]),
        ("vote_weight", "lambda e: np.log((1 - e) / e)", ["no_half"]),
        ("vote_weight", "lambda e: ...", []),
        ("reweight", "lambda *a: (right(*a)[0].tolist(), right(*a)[1])", ["list"]),
        ("reweight", "lambda D, *a: (np.copyto(D, right(D, *a)[0]) or D, 1)", ["in_place"]),
        ("predict_stump", "lambda X, j, t, left: right(X, j, t, 1)", ["fixed_left"]),
        ("best_stump", "lambda X, y, D: right(X[:, :1], y, D)", ["one_feature"]),
        ("best_stump", "lambda X, y, D: np.array(right(X, y, D))", []),
    ],
)
def test_a_failure_points_back_to_the_step_that_caused_it(lesson, step, mistake, slips):
    lesson["right"] = lesson[step]
    lesson[step] = faulty = eval(mistake, lesson)
    assert not check_code(faulty, step).ok
    feedback = check_code(lesson["adaboost"])
    assert f"The fault is in {step}," in feedback.heading and feedback.slips == slips
    assert lesson[step] is faulty
    if step in ("weighted_error", "predict_stump"):
        assert f"is in {step}," in check_code(lesson["best_stump"], "best_stump").heading


def test_a_function_that_only_shares_a_steps_name_is_not_blamed(lesson):
    lesson["reweight"] = lesson["vote_weight"] = lambda *_: ...  # never called
    lesson["no_half"] = program("no half")
    feedback = check_code(eval("lambda *a: no_half(*a)", lesson))
    assert feedback.heading.endswith("in round 1.") and feedback.slips == ["no_half"]


def test_a_crash_is_traced_to_weights_that_start_at_one(lesson):
    source = """
def adaboost(X, y, rounds):
    D, record = np.ones(len(y)), []
    for _ in range(rounds):
        assert not np.isnan(D).any()
        j, t, left = best_stump(X, y, D)
        G = predict_stump(X, j, t, left)
        e = D[G != y].sum()
        alpha = LOG((1 - e) / e) / 2
        D, Z = reweight(D, y, G, alpha)
        record.append(dict(feature=j, threshold=t, left=left, error=e, alpha=alpha, D_next=D))
    return record"""
    for log, words in (("np.log", "1/n"), ("math.log", "Print that number")):
        exec(source.replace("LOG", log), lesson)
        assert words in str(check_code(lesson["adaboost"]))


def test_an_exception_in_the_students_own_module(tmp_path, monkeypatch):
    (tmp_path / "my_stumps.py").write_text("def cut(X):\n    return X[:, 7]\n")
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("my_stumps")
    assert "in cut: return X[:, 7]" in str(check_code(lambda X, y, rounds: module.cut(X)))


def test_an_indented_return_is_named_where_the_text_shows_it():
    def indented(D, y, G):
        e = 0.0
        for i in range(len(D)):
            e += D[i] * (G[i] != y[i])
            return e

    def first_mistake(D, y, G):
        for i in range(len(D)):
            if G[i] == y[i]:
                continue
            return D[i]

    assert cause(indented, "weighted_error") == "indented"
    assert cause(first_mistake, "weighted_error") is None


def test_an_empty_function_is_not_written_yet_but_one_with_no_return_is():
    def empty(e):
        """Your code goes here."""

    def no_return(e):
        np.log((1 - e) / e) / 2

    assert "Not written yet" in str(check_code(empty, "vote_weight"))
    assert "returns None" in str(check_code(no_return, "vote_weight"))


def test_the_docs_recipe_for_an_autograder():
    docs = (ROOT / "docs" / "practice.md").read_text("utf-8")
    cell = docs.split("### In nbgrader or otter")[1].split("```")[1].removeprefix("python")
    exec(cell, {"ab": ab, "vote_weight": lambda e: np.log((1 - e) / e) / 2})
    with pytest.raises(AssertionError, match="½"):
        exec(cell, {"ab": ab, "vote_weight": lambda e: np.log((1 - e) / e)})


def test_a_fault_is_traced_through_a_loop_that_passes_lists(lesson):
    lesson["weighted_error"] = lambda D, y, G: np.mean(np.not_equal(y, G))
    source = """
def adaboost(X, y, rounds):
    D, record = np.ones(len(y)) / len(y), []
    for _ in range(rounds):
        j, t, left = search(X, y, D)
        G = predict_stump(X, j, t, left)
        e = weighted_error(list(D), list(y), list(G))
        alpha = vote_weight(e)
        D, Z = reweight(D, y, G, alpha)
        record.append(dict(feature=j, threshold=t, left=left, error=e, alpha=alpha, D_next=D))
    return record"""
    lesson["search"] = search
    exec(source, lesson)
    assert "The fault is in weighted_error," in check_code(lesson["adaboost"]).heading
