"""Follow-through credit: a slip costs its own mark, and copying earns nothing."""

import itertools
from statistics import mean

import pytest
from sklearn.tree import DecisionTreeClassifier

import adaboost_teach as ab
from adaboost_teach.lecturer.homework.credit import Paper
from adaboost_teach.practice.problems import Problem
from tests.helpers.papers import copied_from, questions, stumps, worked
from tests.helpers.runs import BOOK
from tests.helpers.students import (
    RECIPES,
    SLIPS,
    SLIPS_OF_ONE_ROUND,
    Student,
    by_recipe,
    checked,
    question,
    slipping,
)

TRACES = [BOOK, *(ab.problem(seed, solved=seed > 3).trace for seed in range(8))]


def lost(trace, answers):
    paper = Paper(Problem.of(trace).trace, answers)
    return [box for box, mark in paper.marks.items() if not mark.earned]


@pytest.mark.parametrize("name", questions())
def test_the_key_earns_every_mark_and_a_blank_none(name):
    trace = questions()[name]
    assert lost(trace, copied_from(trace)) == []
    assert len(lost(trace, {})) == 5 * len(trace) + 1 - trace.chosen


def test_a_classifier_that_no_pencil_finds_is_given():
    trees = ab.SklearnLearner(DecisionTreeClassifier(max_depth=2, random_state=0))
    trace = ab.boost(ab.datasets.schapire_toy(), learner=trees, rounds=2)
    assert lost(trace, copied_from(trace)) == [] and "G1" not in lost(trace, {})
    assert Problem.of(trace).table()[-1][0] == "G₂(x)"


@pytest.mark.parametrize(
    "slip",
    ["stump", "counted", "complement", "no_half", "log10", "sign", "unnormalised", "typo"],
)
def test_a_slip_costs_its_own_mark(slip):
    rounds = (2, 3) if slip == "counted" else (1, 2, 3)  # with equal weights, counting is right
    tried = 0
    for (seed, trace), m in itertools.product(enumerate(TRACES[1:]), rounds):
        box = {
            "stump": f"G{m}",
            "counted": f"e{m}",
            "complement": f"e{m}",
            "no_half": f"alpha{m}",
            "log10": f"alpha{m}",
            "sign": f"Z{m}",
            "unnormalised": f"D{m + 1}",
            "typo": f"D{m + 1}",
        }[slip]
        answers = worked(trace, slip, m, seed)
        if answers != worked(trace):
            assert lost(trace, answers) == [box], (seed, m)
            tried += 1
    assert tried >= 12


@pytest.mark.parametrize("box", ["G1", "e1", "alpha2", "Z2", "D2", "G3", "vote"])
@pytest.mark.parametrize("typed", ["", "?", "+1 if x ≤ 0, else −1", "0.777"])
def test_one_spoiled_box_leaves_the_right_answers_right(box, typed):
    assert lost(BOOK, copied_from(BOOK) | {box: typed}) == [box]


def test_the_other_side_of_a_tie_is_right():
    other = ab.boost(BOOK.data, choices=[ab.Stump(0, 8.5, 1)])
    paper = Paper(BOOK, copied_from(other))
    assert {mark.finding.verdict for mark in paper.marks.values()} == {"right"}


def test_a_pool_is_followed_through():
    trace = questions()["pool"]
    astray = ab.boost(
        trace.data, D=[2, 1, 3, 1, 1], rounds=3, choices=["tall"], stop_at_zero_error=False
    )
    assert lost(trace, copied_from(astray)) == ["G1"]


def test_the_vote_is_marked():
    answers = worked(BOOK, "stump", 2)
    assert answers["vote"] != worked(BOOK)["vote"] and lost(BOOK, answers) == ["G2"]
    answers["vote"][0] = "-1" if answers["vote"][0] == "+1" else "+1"
    assert lost(BOOK, answers) == ["G2", "vote"]
    assert lost(BOOK, worked(BOOK) | {"vote": "1 1 +1 -1 −1 － 1 1 + -1"}) == []


def cheats(trace):
    """Ways to fill in a round with no work: e, α, Z and the next weights."""
    n, first = len(trace.data), worked(trace)
    same, one_hot = [f"1/{n}"] * n, ["1"] + ["0"] * (n - 1)
    for D in (same, one_hot, first["D2"], ["0"] * n, []):
        yield "1/2", "0", "1", D
        yield "0.5002", "-0.0004", "1.0000", D
        yield "0", "inf", "0", D
        yield "0.2", "0", "1", D
        yield first["e1"], "0.01", "1.00", [f"{1 / n:.2f}"] * n
        yield first["e1"], first["alpha1"], first["Z1"], D


@pytest.mark.parametrize("trace", [BOOK, *TRACES[2:4], TRACES[-1]])
def test_copying_forward_earns_no_pass(trace):
    """Not even on top of a right first round and the right vote, which are six marks."""
    right, others = worked(trace), [sentence for sentence, _ in stumps(trace.data)]
    for values, varied in itertools.product(cheats(trace), (False, True)):
        answers = {"vote": right["vote"]}
        for m in (1, 2, 3):
            answers[f"G{m}"] = others[2 * m] if varied else right["G1"]
            answers |= zip([f"e{m}", f"alpha{m}", f"Z{m}", f"D{m + 1}"], values, strict=True)
        assert len(lost(trace, answers)) > 8, (values, varied)


def test_invented_errors_earn_nothing():
    invented = {
        "e2": "1/5",
        "alpha2": "ln 2",
        "Z2": "0.8",
        "e3": "0.1",
        "alpha3": "ln 3",
        "Z3": "0.6",
    }
    first = {box: worked(BOOK)[box] for box in ("G1", "e1", "alpha1", "Z1", "D2")}
    assert len(lost(BOOK, first | invented)) == 11


@pytest.mark.parametrize("spoiled", ["", "?"])
def test_one_spoiled_weight_does_not_end_the_follow_through(spoiled):
    answers = worked(BOOK, "no_half")
    answers["D2"][3] = spoiled
    assert lost(BOOK, answers) == ["alpha1", "D2"]


def test_the_same_slip_costs_once_and_another_slip_again():
    for slip in ("no_half", "ESL", "ln(1/e)"):
        assert lost(BOOK, Student(BOOK, 0, slip, (1, 2, 3)).answers) == ["alpha1"]
    shortcut = copied_from(BOOK) | {"alpha1": "ln(7/3)", "alpha2": "0.2821"}  # and log₁₀
    assert lost(BOOK, shortcut) == ["alpha1", "alpha2"]


def test_boxes_filled_with_anything_are_no_repeated_slip():
    anything = {f"{step}{m}": f"0.{m}23" for step in ("alpha", "Z") for m in (1, 2, 3)}
    assert sorted(lost(BOOK, copied_from(BOOK) | anything)) == sorted(anything)
    assert len(lost(BOOK, copied_from(BOOK) | {"Z1": "", "Z2": "", "Z3": ""})) == 3


@pytest.mark.parametrize("name", ["weights", "pool"])
def test_starting_from_equal_weights_is_one_slip(name):
    trace = questions()[name]
    for seed in range(10):
        assert len(lost(trace, Student(trace, seed, "equal weights", [1]).answers)) == 1


def test_a_weak_paper_that_is_honest_loses_only_its_slips():
    trace = TRACES[2]
    near_best = Student(trace, 1, "second best", (1, 2, 3), places=4).answers
    assert lost(trace, near_best | {"e1": "0.777"}) == ["G1", "e1", "G2"]
    no_stumps = worked(trace, "complement") | dict.fromkeys(["G1", "G2", "G3"], "")
    assert lost(trace, no_stumps) == ["G1", "e1", "G2", "G3"]


def test_a_first_stump_that_moves_no_weight_is_one_slip():
    idle = {"e1": "1/2", "alpha1": "0", "Z1": "1"}
    right = copied_from(BOOK)
    later = {
        f"{box}{m + 1}": right[f"{box}{m}"] for box in ("G", "e", "alpha", "Z") for m in (1, 2)
    }
    weights = {"D2": ["1/10"] * 10, "D3": right["D2"], "D4": right["D3"]}
    idle["G1"] = next(s for s, G in stumps(BOOK.data) if sum(G == BOOK.data.y) == 5)
    assert lost(BOOK, idle | later | weights | {"vote": right["vote"]}) == ["G1"]


def test_one_round_with_a_wrong_stump_is_followed_through():
    answers = worked(BOOK, "stump")
    first = {box: answers[box] for box in ("G1", "e1", "alpha1", "Z1", "D2")}
    assert Paper(BOOK, first).score == 4


@pytest.mark.slow
def test_a_class_with_no_slip_has_full_marks_and_check_round_agrees():
    for seed in range(150):
        student = Student(question(seed), seed)
        assert lost(student.trace, student.answers) == [], seed
        assert all(feedback.ok for feedback in checked(student)), seed


@pytest.mark.slow
@pytest.mark.parametrize("each_round", [False, True])
def test_a_class_with_one_slip_each_loses_one_mark(each_round):
    slips = SLIPS if each_round else SLIPS + SLIPS_OF_ONE_ROUND
    students = [slipping(seed, slips, each_round)[0] for seed in range(200)]
    losses = [len(lost(student.trace, student.answers)) for student in students]
    assert losses.count(1) >= 196


@pytest.mark.slow
def test_check_round_finds_the_slip_that_costs_the_mark():
    gone_on_from = [slip for slip in SLIPS if not slip.startswith("weight")]
    for seed in range(100):
        student = slipping(seed, gone_on_from)[0]
        told = [one.is_sound for feedback in checked(student) for one in feedback.findings]
        marks = Paper(student.trace, student.answers).marks.values()
        assert told == [mark.finding.is_sound for mark in marks][:-1], seed


@pytest.mark.slow
@pytest.mark.parametrize("error", RECIPES["error"])
def test_a_recipe_earns_next_to_nothing(error):
    for weights in RECIPES["weights"]:
        papers = [
            Paper(trace, by_recipe(trace, seed, stump, error, weights))
            for stump in RECIPES["stump"]
            for seed, trace in enumerate(TRACES[-4:])
        ]
        assert mean(paper.score for paper in papers) <= 4, weights
