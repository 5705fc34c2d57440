"""check_round, against arithmetic that is done again here."""

import itertools
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import adaboost_teach as ab
from adaboost_teach.practice.by_hand.check import check_round
from adaboost_teach.practice.problems import problem
from tests.helpers.reference import brute_force, candidates, small_dataset
from tests.helpers.runs import BOOK
from tests.helpers.students import Student, checked


def spread(a, b, c):
    """The book's weights come in three groups."""
    return [a] * 3 + [b] * 3 + [c] * 3 + [a]


def verdicts(feedback):
    return [finding.verdict for finding in feedback.findings]


LI_HANG = [
    (1, {"error": 0.3, "alpha": 0.4236, "D_next": spread(0.07143, 0.07143, 0.16667)}),
    (1, {"D_next": spread(0.0715, 0.0715, 0.1666)}),
    (2, {"error": 0.2143, "alpha": 0.6496, "D_next": spread(0.0455, 0.1667, "0.1060")}),
    (3, {"error": 0.1820, "alpha": 0.7514, "D_next": spread(0.125, 0.102, 0.065)}),
    (3, {"error": "0.1820", "alpha": "0.7514"}),
    (2, {"error": 0.21, "alpha": 0.65, "Z": 0.82, "D_next": spread(0.05, 0.17, 0.11)}),
]


@pytest.mark.parametrize(("m", "answers"), LI_HANG)
def test_honest_rounding_is_right_together_and_alone(m, answers):
    assert check_round(BOOK, m, **answers).ok
    for quantity, answer in answers.items():
        assert check_round(BOOK, m, **{quantity: answer}).ok


def test_rounding_that_is_shown_is_carried():
    assert check_round(BOOK, 2, error=0.21, alpha=0.6625).ok
    assert not check_round(BOOK, 2, error="3/14", alpha=0.6625).ok
    assert check_round(BOOK, 2, error=0.213, alpha=0.6535).ok
    assert not check_round(BOOK, 2, error="3/14", alpha=0.6535).ok


@pytest.mark.parametrize(
    "error",
    [Fraction(3, 14), 3 / 14, "3/14", " 6 / 28 ", "３/１４", ".214", "21.4%", "2.143e-1"]
    + [Decimal("0.2143"), np.float32(3 / 14), np.array(3 / 14), 3 * 0.071, "1.5/7"],
)
def test_ways_to_write_a_number(error):
    assert check_round(BOOK, 2, error=error).ok


def test_weights_as_one_text():
    assert check_round(BOOK, 1, D_next=f"({', '.join(spread('1/14', '1 / 14', '1/6'))})").ok


@pytest.mark.parametrize(
    ("m", "quantity", "answers"),
    [
        (1, "error", [0.31, 0.3025, 0.29, 0, 1, -0.3, "1/3"]),
        (1, "alpha", [0.4, 0.41, 0.43, 0.434, 0.4263, 0, math.inf]),
        (2, "error", [0.2, 0.22, 0.2413, 0.2173, "3/13", "43/200"]),
        (2, "alpha", [0.6, 0.64, 0.66, 0.676, 0.6469, 1]),
        (2, "Z", [0.8, 0.83, 0.81, 0.8272]),
        (3, "error", [0.2, 0.19, 0.17, 0.1881, 0.195]),
        (3, "alpha", [0.7, 0.8, 0.73, 0.77, 0.7572]),
        (1, "Z", [0.935, 0.9615, 0.9215]),
        (2, "D_next", [[0.1] * 10, [0] * 10, spread(0.03, 0.17, 0.11), spread(0.05, 0.2, 0.1)]),
    ],
)
def test_wrong_numbers_are_not_rounding(m, quantity, answers):
    assert [a for a in answers if check_round(BOOK, m, **{quantity: a}).ok] == []


@pytest.mark.parametrize(
    "answer",
    [
        "1e999999999",
        "1/0",
        "0/0",
        "1e999",
        "9" * 100_000,
        "",
        "nan",
        "__import__('os')",
        "0,2,1",
    ]
    + ["9**9**9", math.nan, True, [0.3], {}, 3j, Decimal("1e999999999"), Decimal("NaN")]
    + [pytest.param(10**5000, id="huge")],
    ids=lambda answer: str(answer)[:20],
)
def test_unreadable_answers_get_a_message(answer):
    answers = dict.fromkeys(["stump", "error", "alpha", "Z", "D_next"], answer)
    feedback = check_round(BOOK, 1, **answers)
    assert verdicts(feedback) == ["wrong"] * 5 and len(str(feedback)) < 700


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, 1, -1, 2, 1e300, -1e300, "inf", "1e-999", "1e999/1e999"])
def test_absurd_values_are_carried_without_a_warning(value):
    feedback = check_round(BOOK, 2, error=value, alpha=value, Z=value, D_next=[value] * 10)
    assert "right" not in verdicts(feedback)


def test_bad_calls():
    with pytest.raises(ValueError, match="from 1 to 3"):
        check_round(BOOK, 0, error=0.3)
    with pytest.raises(ValueError, match="needs a trace"):
        check_round(BOOK.data, 1, error=0.3)
    assert not check_round(BOOK, 1).ok
    assert verdicts(check_round(BOOK, 1, stump=..., error=0.3, Z=...)) == [
        "blank",
        "right",
        "blank",
    ]
    assert "10 weights" in str(check_round(BOOK, 1, D_next=[0.1] * 9))
    assert "from 0" in str(check_round(BOOK, 1, stump=(1, 2.5, 1)))
    assert "A number belongs" in str(check_round(BOOK, 1, stump=(0, [2.5], 1)))
    assert "left=1 or left=-1" in str(check_round(BOOK, 1, stump=(0, 2.5, 0)))


def test_text_stays_text():
    shown = check_round(BOOK, 1, error="<img src=x>")._repr_html_()
    assert "&lt;img src=x&gt;" in shown and "<img" not in shown


@pytest.mark.parametrize("stump", [ab.Stump(0, 2.5, 1), (0, 2, 1), [0, "2.9", "+1"]])
def test_any_threshold_that_cuts_alike(stump):
    assert check_round(BOOK, 1, stump=stump).ok


def test_a_tied_stump_judges_the_rest():
    other = spread("1/14", "1/6", "1/14")
    assert check_round(BOOK, 1, stump=(0, 8.5, 1), D_next=other).ok
    assert check_round(BOOK, 1, D_next=other).ok
    assert verdicts(check_round(BOOK, 1, stump=(0, 2.5, 1), D_next=other)) == ["right", "wrong"]


@pytest.mark.parametrize("seed", range(25))
def test_exactly_the_best_stumps_pass(seed):
    X, y = small_dataset(seed)
    trace, D = ab.boost(X, y, 3), [Fraction(1, len(y))] * len(y)
    for m, r in enumerate(brute_force(X, y, 3)[0], 1):
        for j, t, left in candidates(X, None):
            wrong = [(left if x[j] <= t else -left) != c for x, c in zip(X, y, strict=True)]
            e = sum(w for w, miss in zip(D, wrong, strict=True) if miss)
            feedback = check_round(trace, m, stump=(j, t, left), error=e)
            if e == r["error"]:
                assert verdicts(feedback) == ["right", "right"]
            else:
                assert verdicts(feedback)[1] == "follows" and not feedback.ok
                assert verdicts(feedback)[0] == "wrong" or e - r["error"] < 0.05
        assert check_round(trace, m, error=r["error"], D_next=r["D_next"]).ok
        D = r["D_next"]


def test_stump_slips():
    assert check_round(BOOK, 2, stump=(0, 8.5, -1)).slips == ["flipped"]
    assert check_round(BOOK, 2, stump=(0, 2.5, 1)).slips == ["counted"]
    assert check_round(BOOK, 1, stump=(0, 4.5, 1)).slips == []
    trace = problem(0).trace
    assert check_round(trace, 3, stump=trace.round(2).stump).slips == ["stale"]


def slips_in(trace, m):
    """(quantity, slip, value) for each slip that round m invites."""
    r, X, y = trace.round(m), trace.data.X, trace.data.y
    G, e, a, before = r.stump.predict(X), r.error, r.alpha, trace.round(m - 1).D
    vote = trace.upto(m).predict(X)
    weights = {
        "sign": r.D * np.exp(a * y * G),
        "stale": before * np.exp(-a * y * G),
        "ensemble": r.D * np.exp(-a * y * vote),
        "twice": r.D * np.exp(-2 * a * y * G),
    }
    return [
        ("error", "counted", np.mean(G != y)),
        ("error", "stale", before[G != y].sum()),
        ("alpha", "no_half", math.log((1 - e) / e)),
        ("alpha", "log10", math.log10((1 - e) / e) / 2),
        ("alpha", "log2", math.log2((1 - e) / e) / 2),
        ("alpha", "upside_down", math.log(e / (1 - e)) / 2),
        ("D_next", "unnormalised", r.D * np.exp(-a * y * G)),
        *(("D_next", slip, w / w.sum()) for slip, w in weights.items()),
    ]


@pytest.mark.parametrize("places", [2, 3, 4, 12])
@pytest.mark.slow
def test_each_slip_is_named(places):
    named = set()
    for trace in (problem(seed).trace for seed in range(12)):
        for m in (2, 3):
            cases = slips_in(trace, m)
            for quantity, slip, value in cases:
                typed = np.vectorize(f"{{:.{places}f}}".format)(value).tolist()
                feedback = check_round(trace, m, **{quantity: typed})

                def same(other, typed=typed):
                    return np.allclose(np.array(typed, float), other, 0, 0.501 * 10**-places)

                if same(getattr(trace.round(m), quantity)) or not np.array(typed, float).all():
                    continue  # the slip makes no difference to these digits, or left a 0
                drifted = places == 3 and np.allclose(
                    value, getattr(trace.round(m), quantity), 0, 0.01
                )
                assert not feedback.ok or places == 2 or drifted
                if verdicts(feedback) in (["rough"], ["right"]):  # rounding could give it too
                    assert (places == 2 or drifted) and not feedback.slips
                elif np.allclose(value, getattr(trace.round(m), quantity), 0, 0.012):
                    assert feedback.slips in ([], [slip])  # it may pass for a small mistake
                elif not any(same(v) for q, s, v in cases if q == quantity and s != slip):
                    assert feedback.slips == [slip]
                    named.add(slip)
    assert named == {slip for _, slip, _ in cases}


def test_later_values_follow_from_a_slip():
    y, G, D = BOOK.data.y, BOOK.round(2).stump.predict(BOOK.data.X), BOOK.round(2).D
    w = D * np.exp(-math.log(7 / 3) / 2 * y * G)
    feedback = check_round(BOOK, 2, error=0.3, alpha=0.42, Z=w.sum(), D_next=w / w.sum())
    assert verdicts(feedback) == ["wrong", "follows", "follows", "follows"]
    assert feedback.slips == ["counted"] and not feedback.ok
    assert "Follows correctly from your e₂" in str(feedback)


def test_a_slip_in_a_value_that_was_not_given():
    assert check_round(BOOK, 2, alpha=0.4236).slips == ["counted"]


def test_hints_hold_no_answer():
    feedback = check_round(BOOK, 2, stump=(0, 0.5, 1), error=0.9, alpha=9, Z=9, D_next=[1] * 10)
    for shown in (str(feedback), feedback._repr_html_()):
        assert not any(answer in shown for answer in ("8.5", "3/14", "0.21", "0.65", "0.82"))


def test_one_wrong_weight_is_pointed_out():
    weights = spread("1/22", "1/6", "7/66")
    weights[4] = "1/9"
    assert "Look again at point 5." in str(check_round(BOOK, 2, D_next=weights))


@pytest.mark.parametrize("places", [3, 4])
def test_a_student_who_rounds_every_step(places):
    for trace in (problem(seed).trace for seed in range(30)):
        y = trace.data.y
        for r in trace:
            G, D = r.stump.predict(trace.data.X), r.D.round(places)
            e = D[G != y].sum().round(places)
            alpha = round(math.log((1 - e) / e) / 2, places)
            scaled = (D * np.exp(-alpha * y * G).round(places)).round(places)
            Z = scaled.sum().round(places)
            answers = {"error": e, "alpha": alpha, "Z": Z, "D_next": (scaled / Z).round(places)}
            assert check_round(trace, r.number, **answers).ok


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "trace",
    [
        ab.boost([1, 2, 3], [0, 0, 1]),
        ab.boost(BOOK.data, choices=[ab.Stump(0, 2.5, -1), ab.Stump(0, 2.5, 1)], rounds=4),
        ab.boost(ab.datasets.five_points(), learner=ab.GridStumps()),
        ab.boost(ab.datasets.moons(300, noise=0.1), rounds=6),
    ],
    ids=["perfect", "chosen", "grid", "large"],
)
def test_a_trace_agrees_with_itself(trace):
    for r in trace:
        answers = {q: getattr(r, q) for q in ("stump", "error", "alpha", "Z", "D_next")}
        assert check_round(trace, r.number, **answers).ok
        assert not check_round(trace, r.number, D_next=0 * r.D).ok


def test_checking_loads_no_graphics():
    code = (
        "import sys, adaboost_teach as ab\n"
        "task = ab.problem(1)\n"
        "task._repr_html_(), ab.check_round(task.trace, 1, error=0.1), ab.check_code(print)\n"
        "assert not {'matplotlib', 'ipywidgets', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.slow
def test_two_places_are_too_few_but_no_slip():
    told = [
        finding
        for seed in range(40)
        for feedback in checked(Student(problem(seed).trace, seed, places=2))
        for finding in feedback.findings
    ]
    faults = [finding for finding in told if not finding.is_sound]
    assert faults and sum(finding.verdict == "rough" for finding in faults) > 0.8 * len(faults)


@pytest.mark.slow
def test_work_with_three_places_is_right_with_no_weights_given():
    students = [Student(problem(seed).trace, seed, places=3) for seed in range(50)]
    accepted = [all(checked(student, with_D=False)) for student in students]
    assert accepted.count(True) >= 48  # the weights of a few drift too far to be guessed


def test_one_weight_may_be_set_so_that_they_sum_to_1():
    cut_off = spread("0.045", "0.166", "0.106")
    assert check_round(BOOK, 2, D_next=[*cut_off[:-1], "0.049"]).ok
    assert not check_round(BOOK, 2, D_next=[*cut_off[:-1], "0.059"]).ok


def test_one_slip_in_scaling_is_wrong_once():
    y, G, D = BOOK.data.y, BOOK.round(1).G(BOOK.data.X), BOOK.round(1).D
    scaled = D * np.where(G == y, math.sqrt(3 / 7), 1.9)
    feedback = check_round(BOOK, 1, Z=scaled.sum(), D_next=scaled / scaled.sum())
    assert verdicts(feedback) == ["wrong", "follows"]
    invented = np.arange(1, 11) / 55
    assert verdicts(check_round(BOOK, 1, Z=scaled.sum(), D_next=invented)) == ["wrong"] * 2


def test_work_is_judged_from_the_weights_given():
    other = spread("1/14", "1/6", "1/14")  # after round 1's other best stump
    assert check_round(BOOK, 2, D=other, stump=(0, 2.5, 1), error="3/14").ok
    assert not check_round(BOOK, 2, D=other, stump=(0, 8.5, 1)).ok
    equal = ["1/10"] * 10
    assert check_round(BOOK, 2, D=equal, error="3/10", alpha=0.4236).ok
    assert not check_round(BOOK, 2, D=equal, error="3/14").ok
    rounded = spread(0.07, 0.07, 0.17)
    assert all(check_round(BOOK, 2, D=rounded, error=e).ok for e in ("0.2100", "3/14"))


@pytest.mark.parametrize("D", [[0.1] * 9, [0] * 10, [-1] + [1] * 9, ["inf"] * 10, "heavy"])
def test_weights_that_no_round_begins_with(D):
    with pytest.raises(ValueError, match="^D "):
        check_round(BOOK, 2, D=D, error=0.3)


def test_a_stump_the_wrong_way_round_draws_no_other_blame():
    for trace in [BOOK, *(problem(seed).trace for seed in range(10))]:
        for r in trace:
            stump = r.stump.feature, r.stump.threshold, -r.stump.left
            for e, alpha in ((r.error, r.alpha), (1 - r.error, -r.alpha)):
                feedback = check_round(trace, r.number, stump=stump, error=e, alpha=alpha)
                assert feedback.slips == ["flipped"] and "wrong" not in verdicts(feedback)[1:]


def test_a_stump_that_was_weighed_is_not_said_to_be_counted():
    assert check_round(BOOK, 2, stump=(0, 2.5, 1), error="1/2").slips == []


def test_two_slips_that_give_one_number_are_both_named():
    assert all(words in str(check_round(BOOK, 2, Z=1)) for words in ("before they", "twice"))


def test_alpha_without_its_half_is_another_books_way():
    assert "Some books define" in str(check_round(BOOK, 1, alpha=math.log(7 / 3)))


@pytest.mark.slow
def test_a_small_mistake_in_the_arithmetic_is_no_slip():
    for trace in [BOOK, *(problem(seed).trace for seed in range(8))]:
        for r, quantity, off in itertools.product(
            trace, ("error", "alpha", "Z"), (-5, -2, 2, 5)
        ):
            answer = f"{getattr(r, quantity) + off / 1000:.3f}"
            assert not check_round(trace, r.number, **{quantity: answer}).slips


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"error": "3/14", "alpha": 0.6496}, "all right"),
        ({"error": "3/14", "alpha": ...}, "right so far"),
        ({"error": "3/10", "alpha": ...}, "not yet"),
        ({"error": "3/10", "alpha": 0.4236}, "not yet"),
        ({"error": ..., "alpha": ...}, "waiting for you"),
    ],
)
def test_the_heading_goes_by_the_blanks_that_the_cell_has(answers, words):
    trace = ab.boost(ab.datasets.textbook_1d())
    assert ab.check_round(trace, 2, **answers).heading == f"Round 2: {words}."
