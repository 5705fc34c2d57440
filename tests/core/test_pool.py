"""An exam's table, against arithmetic in fractions that is done again here."""

import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.paint.packing import Packer
from adaboost_teach.practice.questions import as_question
from adaboost_teach.scenes.replay import Replay
from tests.helpers.runs import POOL, POOL_RUN, WRONG


def by_hand(wrong, D, negate, rounds):
    """Yield each round's name, error, next weights and the vote's mistakes."""
    odds = dict.fromkeys(D, Fraction(1))  # exp(2·y·f), so a tie is exact
    for _ in range(rounds):
        errors = {name: sum(D[p] for p in points) for name, points in wrong.items()}
        name = min(errors, key=lambda n: min(errors[n], 1 - errors[n]) if negate else errors[n])
        e = errors[name]
        if e == Fraction(1, 2) or (e > Fraction(1, 2) and not negate):
            return
        if e in (0, 1):
            yield name, e, list(D.values()), 0
            return
        D = {p: w / (2 * e if p in wrong[name] else 2 - 2 * e) for p, w in D.items()}
        odds = {p: o * (1 / e - 1) ** (-1 if p in wrong[name] else 1) for p, o in odds.items()}
        yield name, e, list(D.values()), (missed := sum(o <= 1 for o in odds.values()))
        if not missed:
            return


def test_the_example():
    assert [str(r.stump) for r in POOL_RUN] == ["tall", "loud", "red"]
    assert [str(r.error) for r in POOL_RUN.exact_rounds()] == ["1/5", "1/4", "1/6"]
    assert POOL_RUN.stop_reason == "zero_error" and (POOL_RUN.margins() > 0).all()
    assert "It ties with red" in str(ab.explain(POOL_RUN, 2))


@pytest.mark.parametrize("negate", [False, True])
def test_against_fractions(negate):
    reasons, negative = set(), 0
    for seed in range(250):
        rng = random.Random(seed)
        points = list("ABCDEFG"[: rng.randint(2, 7)])
        wrong = {f"h{k}": rng.sample(points, rng.randint(k > 0, len(points))) for k in range(5)}
        given = [rng.randint(1, 1 + seed % 3) for _ in points]
        D = {p: Fraction(w, sum(given)) for p, w in zip(points, given, strict=True)}
        trace = ab.boost(ab.Pool(wrong, points, negate=negate), rounds=5, D=given)
        for r, (name, e, D_next, missed) in zip(
            trace, by_hand(wrong, D, negate, 5), strict=True
        ):
            assert (str(r.stump), r.mistakes) == (name, missed), seed
            assert r.error == approx(e) and r.D_next == approx(list(map(float, D_next)))
            negative += r.alpha < 0
            assert ab.check_round(trace, r.number, stump=name, error=e, D_next=D_next).ok
        reasons.add(trace.stop_reason)
    assert len(reasons) == 4 and bool(negative) == negate


def test_a_tied_vote_counts_as_wrong():
    trace = ab.boost(ab.Pool({"a": "AB", "b": "CDE"}, "ABCDEFGH"), rounds=2)
    assert [r.error for r in trace] == approx([1 / 4, 1 / 4]) and trace.round(2).mistakes == 5
    assert trace.stop_reason == "max_rounds" and trace.training_error()[1] == 5 / 8
    assert "a tie counts as wrong" in str(ab.explain(trace))


def cells(table):
    rows = re.findall("<tr>(.*?)</tr>", table)
    return [re.findall("<t[hd].*?>(.*?)</t[hd]>", row) for row in rows]


def test_explain_has_the_exams_table():
    assert cells(ab.explain(POOL_RUN, 2).candidates.html()) == [
        ["wrong on", "P", "Q", "R", "S", "T", "error e", ""],
        ["weight D₂", "1/2", "1/8", "1/8", "1/8", "1/8", "", ""],
        ["tall", "✗", "", "", "", "", "1/2", ""],
        ["loud", "", "✗", "✗", "", "", "1/4", "← taken"],
        ["red", "", "", "", "✗", "✗", "1/4", "ties"],
        ["old", "✗", "✗", "", "✗", "", "3/4", ""],
    ]


def test_explain_has_that_table_for_a_small_stump_run_only():
    book = ab.datasets.textbook_1d()
    _, weights, *rows = cells(ab.explain(ab.boost(book), 2).candidates.html())
    stumps = [(t, left) for t in [-math.inf, *np.arange(9) + 0.5] for left in (-1, 1)]
    for (t, left), row in zip(stumps, rows, strict=True):
        wrong = [x for x in range(10) if (left if x <= t else -left) != book.y[x]]
        assert [x for x in range(10) if row[1 + x]] == wrong
        assert Fraction(row[11]) == sum(Fraction(weights[1 + x]) for x in wrong)
    assert [row[0] for row in rows if row[12]] == ["+1 if x ≤ 8.5, else −1"]
    chosen = ab.boost(book, choices=[ab.Stump(0, 5.2, -1)])
    marked = {r[0]: r[12] for r in cells(ab.explain(chosen, 1).candidates.html())[1:] if r[12]}
    assert (
        marked["−1 if x ≤ 5.5, else +1"] == "← taken" and [*marked.values()].count("best") == 2
    )
    assert not ab.explain(ab.boost(ab.datasets.moons())).candidates.table


def test_the_picture_is_the_table():
    panel = Replay(POOL_RUN).frame(2, "stump").panels[0]
    height = dict(zip(panel.y.labels, panel.y.at, strict=True))
    texts = [
        (t, x, y)
        for m in panel.marks
        if m.kind == "text"
        for t, x, y in zip(m.text, m.x, m.y, strict=True)
    ]
    across = {t: x for t, x, _ in texts if t in "PQRST"}
    (discs,) = [mark for mark in panel.marks if mark.kind == "points"]
    area = dict(zip(zip(discs.x, discs.y, strict=True), discs.size**2, strict=True))
    assert set(area) == {(across[p], height[name]) for name in WRONG for p in WRONG[name]}
    assert area[across["P"], height["old"]] == approx(4 * area[across["Q"], height["old"]])
    errors = [t for name in WRONG for t, _, y in texts if y == height[name]]
    assert errors == ["1/2", "1/4", "1/4", "3/4"]
    (taken,) = [mark for mark in panel.marks if mark.style.name == "right share"]
    assert taken.y[0] < height["loud"] < taken.y2[0]


def test_a_question_gives_no_error_away():
    for step in ("weights", "stump", "error"):
        assert "3/4" not in Packer().pack(
            {"weights": Replay(POOL_RUN).frame(2, step).asked().panels}
        )


AWKWARD = {
    "no rounds": ab.Pool({"a": [1], "b": [1, 2]}, [1, 2]),
    "perfect": ab.Pool({"a": "P", "b": []}, "PQ"),
    "always wrong": ab.Pool({"a": "P", "b": "PQ"}, "PQ", negate=True),
    "names": ab.Pool(
        {"</script>$x$": ["张三"], "W" * 90: ["<b>"], "c": ["{c}"]}, ["张三", "<b>", "{c}"]
    ),
    "large": ab.Pool(
        {k: np.flatnonzero(np.random.default_rng(k).random(700) < 0.4) for k in range(90)},
        range(700),
    ),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_pools_print_draw_and_save(name, tmp_path):
    trace = ab.boost(AWKWARD[name], rounds=3)
    player = ab.play(trace)
    for shown in (trace.data, trace, ab.explain(trace)):
        assert "</script>" not in shown._repr_html_() and "nan" not in repr(shown)
    player.save(tmp_path / "a.html")
    player.save(tmp_path / "a.pdf", rounds=[1], steps=["stump"])
    assert (tmp_path / "a.html").read_text("utf-8").count("</script>") == 1


def test_other_ways_to_type_the_same_pool():
    typed = {"tall": "P", "loud": "Q, R", "red": "ST", "old": {"S", "P", "Q"}}
    for points in ("PQRST", "P, Q, R, S, T", np.array(list("PQRST"))):
        assert repr(ab.Pool(typed, points)) == repr(POOL)
    named = ab.boost(POOL, D={"T": 4, "S": 1, "R": 1, "Q": 1, "P": 1}, choices=["old"])
    assert (str(named.round(1).stump), named.round(1).error) == ("old", 3 / 8)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: ab.Pool({"a": ["X"]}, "PQ"),
            "'a' is wrong on 'X', but the points are 'P' and",
        ),
        (lambda: ab.Pool({"a": "12"}, [1, 2, 10]), "wrong on '12'"),
        (lambda: ab.Pool({"a": [1, 0, 0]}, range(3)), "twice"),
        (lambda: ab.Pool({"a": []}, ["P", "P "]), "repeated.*'P'"),
        (lambda: ab.Pool({1: [], "1": []}, "PQ"), "repeated.*'1'"),
        (lambda: ab.Pool({}, "PQ"), "each classifier"),
        *((lambda p=p: ab.Pool({"a": []}, p), "points is a list") for p in (5, [], {"P", "Q"})),
        (lambda: ab.boost(POOL, 3), "rounds="),
        (lambda: ab.boost(POOL, learner=ab.GridStumps()), "no learner"),
        (lambda: ab.boost(POOL, choices=["short"]), "no 'short'.*'tall'"),
        (lambda: ab.boost(POOL, D={"P": 1, "X": 1}), "'?Q.*X"),
        (lambda: POOL_RUN.predict(POOL), "no features or labels"),
        (lambda: POOL_RUN.decision_function([0, 1]), "no features or labels"),
        (lambda: ab.play(POOL_RUN, test=POOL), "no features or labels"),
        (POOL.split, "no features or labels"),
        (lambda: ab.datasets.flip_labels(POOL, 0.1), "no features or labels"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_work_on_a_pool_is_checked():
    tied = ab.check_round(POOL_RUN, 2, stump="red", error="1/4", D_next="1/3 1/12 1/12 1/4 1/4")
    assert tied.ok and "ties for best" in str(tied)
    assert ab.check_round(POOL_RUN, 2, stump="tall").slips == ["counted"]
    assert ab.check_round(POOL_RUN, 2, stump="loud", error="2/5").slips == ["counted"]
    assert "'tall'" in str(ab.check_round(POOL_RUN, 2, stump="big"))
    weights = {"P": "1/3", "Q": "1/4", "R": "1/4", "S": "1/12", "T": "1/6"}
    assert "Look again at point T." in str(ab.check_round(POOL_RUN, 2, D_next=weights))
    after_red = "1/3, 1/12, 1/12, 1/4, 1/4"
    assert ab.check_round(POOL_RUN, 3, D=after_red, stump="loud", error="1/6").ok


def test_with_negate_the_least_error_may_be_the_wrong_answer():
    trace = ab.boost(ab.Pool({"a": "PQ", "b": "PQRS"}, "PQRST", negate=True))
    assert ab.check_round(trace, 1, stump="b", error="4/5", alpha=-0.6931).ok
    assert "further from ½" in str(ab.check_round(trace, 1, stump="a"))


def test_a_name_with_spaces_and_a_row_of_yes_and_no():
    rows = {"a": "Rome, New York", "b": "New York", "c": {"Rome": True, "Oslo": False}}
    pool = ab.Pool(rows, "New York, Rome, Oslo")
    assert [c.wrong.tolist() for c in pool.classifiers] == [[1, 1, 0], [1, 0, 0], [0, 1, 0]]
    for wrong, points in (("A", "A-E"), ("10", range(10)), ({"A": "no"}, "AB"), (None, "AB")):
        with pytest.raises(ValueError, match="points"):
            ab.Pool({"a": wrong}, points)


def test_names_that_are_cut_can_still_be_told_apart():
    points = [f"Patient {k}" for k in range(1, 9)]
    wrong = {
        f"Turns into a bat = {word}": [p]
        for word, p in zip(["Yes", "No"], points, strict=False)
    }
    table, bars = Replay(ab.boost(ab.Pool(wrong, points))).frame(1, "weights").panels
    assert (
        len({*table.y.labels}) == 3
        and len({*table.marks[1].text}) == len({*bars.x.labels}) == 8
    )


def test_an_error_near_1_leaves_the_next_round_exact():
    for seed in range(150):
        rng = random.Random(seed)
        wrong = {f"h{k}": rng.sample("ABCD", rng.randint(1, 3)) for k in range(1 + seed % 3)}
        given = [3, 2, 10 ** rng.randint(3, 8), 3]
        D = {p: Fraction(w, sum(given)) for p, w in zip("ABCD", given, strict=True)}
        trace = ab.boost(ab.Pool(wrong, "ABCD", negate=True), rounds=2, D=given)
        want = [float(e) for _name, e, *_rest in by_hand(wrong, D, True, 2)]
        for run in (trace, as_question(trace)):
            assert [r.error for r in run] == approx(want, abs=1e-13, rel=0), seed
