"""Problems, and the sheets and key that are printed from them."""

import base64
import hashlib
import math
import re
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from reference import brute_force, candidates

import adaboost_teach as ab
from adaboost_teach.practice.problems import MOST_ROUNDS


def points_of(task):
    return task.data.X.tolist(), task.data.y.tolist()


def test_problems_never_change():
    """Printed sheets depend on these. If this fails, mend the code and not the test."""
    assert ab.problem("s2026001").data.X.T.tolist() == [
        [1, 2, 2, 4, 4, 5, 5, 6, 7, 8],
        [3, 2, 5, 7, 8, 1, 6, 6, 4, 6],
    ]
    assert ab.problem("s2026001").data.y.tolist() == [1, 1, -1, 1, 1, -1, 1, 1, -1, -1]
    on_a_line = ab.problem("李明", points=9, features=1, rounds=4)
    assert on_a_line.data.y.tolist() == [1, -1, 1, 1, 1, -1, -1, 1, -1]
    first_200 = repr([points_of(ab.problem(seed)) for seed in range(200)])
    assert hashlib.sha256(first_200.encode()).hexdigest().startswith("0220d17e68ed3c6c")


def test_a_neighbours_numbers_are_no_help():
    traces = [ab.problem(f"s{k:03}").trace for k in range(200)]
    mistakes = {tuple(tuple(r.stump.predict(t.data.X) != t.data.y) for r in t) for t in traces}
    errors = {tuple(round(r.error, 9) for r in t) for t in traces}
    assert len(mistakes) >= 190 and len(errors) >= 20


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize("points", MOST_ROUNDS)
def test_every_setting_is_fit_for_pencil(points, features):
    for rounds in range(1, MOST_ROUNDS[points] + 1):
        X, y = points_of(ab.problem(rounds, points=points, features=features, rounds=rounds))
        assert np.shape(X) == (points, features) and len(set(map(tuple, X))) == points
        assert set(np.ravel(X)) <= set(range(1, 13))
        found, D = brute_force(X, y, rounds)[0], [Fraction(1, points)] * points
        assert len(found) == rounds
        for r in found:
            errors = [
                sum(w for w, x, c in zip(D, X, y, strict=True) if (x[j] <= t) != (c == left))
                for j, t, left in candidates(X, None)
            ]
            assert errors.count(r["error"]) == 1 and math.isfinite(r["stump"][1])
            D = r["D_next"]
            assert max(w.denominator for w in [r["error"], *D]) <= 999


def test_one_id_however_it_is_typed():
    same = [points_of(ab.problem(seed)) for seed in (7, "7", " 7 ", 7.0, np.int64(7))]
    assert same == [same[0]] * 5 and points_of(ab.problem("007")) != same[0]
    assert points_of(ab.problem("Zoe\u0308")) == points_of(ab.problem("Zo\u00eb"))


@pytest.mark.parametrize(
    ("seed", "settings", "words"),
    [
        (1, {"points": 3}, "from 6 to 12"),
        (1, {"points": 1000}, "from 6 to 12"),
        (1, {"features": 3}, "from 1 to 2"),
        (1, {"rounds": 0}, "from 1 to 5"),
        (1, {"points": 8, "rounds": 4}, "With 8 points, rounds .* from 1 to 3"),
        *((seed, {}, "number or some text") for seed in (None, " ", math.nan, True, [1])),
    ],
)
def test_impossible_settings(seed, settings, words):
    with pytest.raises(ValueError, match=words):
        ab.problem(seed, **settings)


def test_a_problem_shows_the_question_only():
    task = ab.problem("<b>")
    html = task._repr_html_()
    assert "Problem &lt;b&gt;" in html
    svg = base64.b64decode(re.search('base64,(.*?)"', html)[1]).decode()
    assert svg.count("<circle") - 1 == np.sum(task.data.y > 0)  # and one in the legend
    assert svg.count("<rect") - 1 == np.sum(task.data.y < 0)
    for shown in (repr(task), re.sub("<.*?>", " ", html + svg)):
        assert not re.search(r"\d[./]\d|≤", shown)


def test_sheets_differ_in_the_question_alone(tmp_path):
    sheets, _ = ab.homework(["a", "b"], tmp_path, salt="heron")
    source = sheets.read_text(encoding="utf-8")
    question = r"<bdi>.*?</bdi>|<svg.*?</svg>|(?<=>)[+−]?\d+(?=</td>)"
    first, second = (re.sub(question, "", s) for s in re.findall("<section.*", source))
    assert first == second
    assert not re.search("heron|http|src=|<script", source)


@pytest.mark.parametrize("salt", ["", "week 3"])
def test_the_key_solves_the_printed_sheet(tmp_path, salt):
    def rows(section):
        cells = (re.findall(r"<td.*?>(.*?)</td>", row) for row in section.split("<tr>"))
        return {row[0]: [cell.replace("−", "-") for cell in row[1:]] for row in cells if row}

    paths = ab.homework(range(8), tmp_path, rounds=4, salt=salt)
    sheets, keys = (re.findall("<section.*", p.read_text(encoding="utf-8")) for p in paths)
    assert len(sheets) == 8
    for k, (sheet, key) in enumerate(zip(sheets, keys, strict=True)):
        x1, x2, y = (list(map(int, rows(sheet)[name])) for name in ("x₁", "x₂", "y"))
        X, f = [list(x) for x in zip(x1, x2, strict=True)], np.zeros(10)
        assert (X, y) == points_of(ab.problem(f"{salt}{k}", rounds=4))
        for r, now, after in zip(brute_force(X, y, 4)[0], "₁₂₃₄", "₂₃₄₅", strict=True):
            alpha = math.log(1 / r["error"] - 1) / 2
            f += alpha * np.array(r["G"])
            assert list(map(Fraction, rows(key)[f"D{after}"])) == r["D_next"]
            assert [int(g[:2]) for g in rows(key)[f"G{now}(x)"]] == r["G"]
            assert f"= {r['error']} " in key and f"≈ {alpha:.4f}" in key
        assert list(map(int, rows(key)["sign f(x)"])) == np.where(f > -1e-9, 1, -1).tolist()


def test_nothing_is_overwritten(tmp_path):
    sheets, key = ab.homework(["a"], tmp_path / "new" / "week 1")
    assert ab.homework(["a"], sheets.parent) == (sheets, key)  # running a cell again is fine
    sheets.unlink()
    key.write_text("my notes")
    with pytest.raises(FileExistsError, match="another folder"):
        ab.homework(["a"], sheets.parent)
    assert key.read_text() == "my notes" and not sheets.exists()


@pytest.mark.parametrize(
    ("ids", "words"),
    [([], "a list"), ("s01", "a list"), (30, "a list"), ([7, "7"], "repeat: 7")]
    + [(["a", None], "not None"), (["a" * 101], "at most 100")],
)
def test_bad_ids(tmp_path, ids, words):
    with pytest.raises(ValueError, match=words):
        ab.homework(ids, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "settings", [{}, {"points": 12, "rounds": 5}, {"points": 12, "rounds": 5, "features": 1}]
)
def test_one_page_each_on_a4_and_letter(page, tmp_path, settings):
    ids = ["s001", "</script><b>$x$", "王" * 100, "W" * 100]
    for path in ab.homework(ids, tmp_path, **settings):
        page.goto(path.as_uri())
        assert page.locator("h1 bdi").all_inner_texts() == ids
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == len(ids)


def test_homework_in_an_earlier_look_is_kept(tmp_path):
    """A copied lecturer's notebook writes to the same folder on every run."""
    for name in ("sheets.html", "key.html"):
        shutil.copy(Path(__file__).with_name("homework_v1") / name, tmp_path)
    before = [path.read_bytes() for path in sorted(tmp_path.iterdir())]
    ab.homework(["s001"], tmp_path, salt="change me")
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == before
    with pytest.raises(FileExistsError):
        ab.homework(["s001"], tmp_path, salt="another")
