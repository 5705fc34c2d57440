"""What a reader with no screen gets, checked against plain arithmetic on the trace."""

import re
from functools import cache

import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.scenes.replay import Replay
from tests.helpers.reference import small_dataset
from tests.helpers.runs import BOOK, POOL_RUN
from tests.helpers.scenes import AWKWARD

NUMBER = r"[+−]?\d+(?:\.\d+)?(?:/\d+)?(?:e-\d+)?"
HELD_OUT = ab.datasets.moons(40, seed=1)
RUNS = {
    "textbook": lambda: BOOK,
    "constant stump first": lambda: ab.boost(ab.datasets.five_points()),
    "one round": lambda: ab.boost(BOOK.data, rounds=1),
    "pool": lambda: POOL_RUN,
    "many features": lambda: ab.boost(ab.datasets.job_applicants()),
    "noisy": lambda: ab.boost(ab.datasets.moons(40, noise=0.1), rounds=9),
    "large and wide": lambda: ab.boost(*wide_data(), rounds=2),
}


def wide_data():
    X = np.random.default_rng(0).normal(size=(700, 15))
    return X, X[:, 14] + X[:, 2] > 0


@cache
def run(name):
    trace = RUNS[name]()
    return trace, Replay(trace, HELD_OUT if name == "noisy" else None)


def value(text):
    above, _, below = text.replace("−", "-").partition("/")
    return float(above) / float(below or 1)


def numbers_in(text):
    return [value(found) for found in re.findall(NUMBER, text)]


def names_these(text, lead, data, which):
    """After the words `lead`, the text names these points, or counts them."""
    said = re.search(f"{lead} (.+?)(?:, at|\\.)", text)[1]
    if which.sum() > 8:
        return said == f"{which.sum()} points"
    return re.split(", | and ", said.split(" ", 1)[1]) == data.point_names(which)


def columns_of(table):
    """Each column's cells by its heading, as the browser would read them."""
    return {
        column.heading: [column.cells[int(k)] for k in column.picks] or list(column.cells)
        for column in [*table.data.columns, *table.columns]
    }


def by_hand(trace, m):
    """Each round's predictions, and the vote after each, as far as round m."""
    G = np.array([r.stump.predict(trace.data.X) for r in trace.rounds[:m]])
    f = np.cumsum(G * [[r.alpha] for r in trace.rounds[:m]], axis=0).round(10)
    return G, f


def missed(data, f):
    return (np.where(f >= 0, 1, -1) != data.y) if data.has_labels else f <= 0


def test_the_textbooks_picture_in_words():
    assert Replay(BOOK).frame(2, "error").description == (
        "G₂ makes 3 mistakes. Marked as wrong: points 4, 5 and 6. Largest: points 7, 8 and 9. "
        "The shading is G₂: +1 if x ≤ 8.5, else −1. The points lie along x. "
        "Class +1, as round marks: points 1, 2, 3, 7, 8 and 9, at 0, 1, 2, 6, 7 and 8. "
        "Class −1, as square marks: points 4, 5, 6 and 10, at 3, 4, 5 and 9. "
        "Weights D₂. Heaviest: points 7, 8 and 9, at 1/6. "
        "Lightest: points 1, 2, 3, 4, 5, 6 and 10, at 1/14. "
        "All the weight, end to end. The mistakes hold 3/14, and the rest hold 11/14."
    )


@pytest.mark.parametrize("name", RUNS)
def test_each_charts_sentence_is_true(name):
    trace, replay = run(name)
    data, m = trace.data, min(len(trace), 5)
    r, scene = trace.round(m), replay.scene(m)
    G, f = by_hand(trace, m)
    wrong = G[-1] != data.y
    e = r.D[wrong].sum()
    D = r.D * np.where(wrong, 0.5 / e, 0.5 / (1 - e))
    alphas = np.array([r.alpha for r in trace.rounds[:m]])
    said = {
        (key, panel.name): panel.summary
        for key, frame in scene.items()
        for panel in frame.panels
    }
    assert all(said.values())

    assert numbers_in(said["error", "shares"]) == approx([e, 1 - e], abs=1e-4)
    alpha = np.log((1 - e) / e) / 2
    assert numbers_in(said["alpha", "alpha"])[-2:] == approx([e, alpha], abs=1e-4)
    assert names_these(said["history", "history"], "Heaviest:", data, np.isclose(D, D.max()))
    assert f"{D.max():.4f}" in said["heaviest", "heaviest"].split(";")[0]

    errors = [missed(data, each).mean() for each in f]
    course = [100 * errors[0], 1, 100 * errors[-1], m] if m > 1 else [100 * errors[0]]
    assert numbers_in(said["errors", "curves"])[: len(course)] == approx(course, abs=0.051)
    bound = np.exp(-data.y * f[-1]).mean()
    assert f"{bound:.4f}" in said["bound", "curves"].split("∏Z")[1].split("exp")[0]
    margins = data.y * f[-1] / alphas.sum()
    spread = [margins.min(), margins.max(), (margins < 0).sum(), len(data), 0]
    assert numbers_in(said["margins", "margins"]) == approx(spread, abs=1e-4)
    if m > 1 and (turned := missed(data, f[-1]) != missed(data, f[-2])).any():
        assert names_these(said["sum", "sum"], "turns the vote on", data, turned)

    if data.has_labels:
        assert names_these(said["error", "data"], "wrong:", data, wrong)
        assert names_these(said["normalise", "data"], "Largest:", data, np.isclose(D, D.max()))
        least = numbers_in(said["stump", "search"])[0]
        assert least == approx(e, abs=1e-4)
    else:
        assert names_these(said["weights", "table"], f"{r.stump} is wrong on", data, wrong)
        assert "far is never wrong" in said["sum", "table"] and (f[-1] > 0).all()
        assert names_these(
            replay.frame(2, "vote").description, "far is wrong on", data, f[1] <= 0
        )


def test_a_test_curve_says_where_it_is_lowest():
    trace, replay = run("noisy")
    errors = [(trace.upto(m).predict(HELD_OUT.X) != HELD_OUT.y).mean() for m in range(1, 10)]
    best = np.argmin(errors) + 1
    said = replay.frame(9, "vote", "errors").panels[1].summary.split("“test”")[1]
    course = [100 * errors[0], 1, 100 * errors[-1], 9, 100 * min(errors), best]
    assert 1 < best < 9 and numbers_in(said) == approx(course, abs=0.051)


def test_the_regions_in_words_are_the_votes():
    rng, checked = np.random.default_rng(0), 0
    for seed in range(30):
        X, y = small_dataset(seed)
        X = np.array(X, float)[:, :2]
        trace = ab.boost(X, np.where(y == np.max(y), 1, -1), rounds=3)
        summary = Replay(trace).frame(None, "vote").panels[0].summary
        if found := re.search("says \\+1 where (.+), and −1 elsewhere", summary):
            condition = found[1].translate(
                str.maketrans({"−": "-", "≤": "<=", "₁": "", "₂": "2"})
            )
            for spot in rng.uniform(X.min(axis=0), X.max(axis=0), (10, X.shape[1])):
                is_plus = eval(condition, {"x": spot[0], "x2": spot[-1]})
                assert is_plus == (trace.predict([spot])[0] > 0)
                checked += 1
    assert checked > 150


@pytest.mark.parametrize("name", RUNS)
def test_the_table_has_the_data_and_each_steps_numbers(name):
    trace, replay = run(name)
    data, m = trace.data, len(trace)
    r, scene = trace.round(m), replay.scene(m)
    G, f = by_hand(trace, m)
    rows = scene["normalise"].table.data.rows
    *_, D, predicted, scaled, D_next = columns_of(scene["normalise"].table).values()
    grown = r.D * np.exp(-r.alpha * data.y * G[-1])
    for cells, weights in (D, r.D), (scaled, grown), (D_next, grown / grown.sum()):
        assert list(map(value, cells)) == approx(weights[rows], abs=1e-4)
    assert [value(cell[:2]) for cell in predicted] == list(G[-1, rows])
    assert ["wrong" in cell for cell in predicted] == list((G[-1] != data.y)[rows])

    columns = columns_of(scene["errors"].table)
    *_, votes, verdicts = columns.values()
    assert columns["point"] == data.point_names(rows)
    assert [value(cell.split()[0]) for cell in votes] == approx(f[-1, rows], abs=5.1e-5)
    assert ["wrong" in cell for cell in verdicts] == list(missed(data, f[-1])[rows])
    if data.has_labels:
        assert [value(cell[:2]) for cell in columns["label"]] == list(data.y[rows])
        j = r.stump.feature
        assert list(map(value, columns[data.feature_names[j]])) == approx(data.X[rows, j], 1e-3)
    else:
        assert columns["loud"] == ["right", "wrong", "wrong", "right", "right"]


def test_a_table_that_leaves_things_out_says_so():
    table = run("large and wide")[1].frame(1, "stump").table
    assert table.data.caption == (
        "It lists a random 100 of the 700 points. It has 12 of the 15 features."
    )
    assert len(table.data.rows) == 100 and "x₁₅" in columns_of(table)


def test_dates_and_yes_or_no_are_written_as_such():
    X = [[19_000, 0], [19_001, 1], [19_002, 0], [19_003, 0]]
    data = ab.Dataset(X, [-1, 1, -1, -1], ["day", "rains"], kinds=["date", "yes/no"])
    frame = Replay(ab.boost(data)).frame(1, "vote")
    assert "+1 where rains = yes, and" in frame.description
    assert "point 2, at (2022-01-09, yes)" in frame.description
    assert columns_of(frame.table)["rains"] == ["no", "yes", "no", "no"]


def asked(trace, m, step):
    frame = Replay(trace).frame(m, step).asked()
    return f"{frame.description} {columns_of(frame.table)}"


@pytest.mark.parametrize("data", [BOOK.data, ab.datasets.job_applicants()])
def test_a_question_reads_the_same_whatever_its_answer(data):
    light, heavy = (ab.boost(data, rounds=1, D=[w, *[2] * 9]) for w in (1, 3))
    assert asked(light, 1, "weights") == asked(heavy, 1, "weights")
    first = ab.Stump(0, 1.5, 1)
    one, other = (
        ab.boost(data, rounds=2, choices=[first, ab.Stump(0, 2.5, left)]) for left in (1, -1)
    )
    assert asked(one, 2, "stump") == asked(other, 2, "stump")


@pytest.mark.parametrize(
    ("step", "answers"),
    [
        ("error", ["wrong", "mistake", "3/14", "0.2143"]),
        ("alpha", ["0.6496"]),
        ("reweight", ["0.1368", "0.0373", "reweighted"]),
        ("normalise", ["1/2,", "1/22"]),
        ("vote", ["wrong", "1.073", "0.226", "turns the vote"]),
    ],
)
def test_no_question_has_its_answer_in_its_words_or_its_table(step, answers):
    frame = Replay(BOOK).frame(2, step)
    told = f"{frame.description} {columns_of(frame.table)}"
    question = asked(BOOK, 2, step)
    assert answers[0] in told and not [answer for answer in answers if answer in question]


@pytest.mark.parametrize(
    "name", ["no rounds", "always wrong", "perfect in 1-D", "trees in 1-D"]
)
def test_awkward_runs_have_words_and_a_table(name):
    trace = AWKWARD[name]()
    for frame in Replay(trace).scene(len(trace)).values():
        assert all(panel.summary for panel in frame.panels)
        assert not re.search(r"\bnan\b|\binf\b", frame.description)
        assert {len(cells) for cells in columns_of(frame.table).values()} == {len(trace.data)}
