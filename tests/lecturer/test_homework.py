"""Problems, and the sheets and key that are printed from them."""

import base64
import hashlib
import io
import json
import math
import re
import shutil
import subprocess
import unicodedata
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import adaboost_teach as ab
from adaboost_teach.practice.problems import MOST_ROUNDS_BY_POINTS
from tests.helpers.files import pages_in
from tests.helpers.papers import questions
from tests.helpers.project import need
from tests.helpers.reference import brute_force, candidates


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
@pytest.mark.parametrize("points", MOST_ROUNDS_BY_POINTS)
def test_every_setting_is_fit_for_pencil(points, features):
    for rounds in range(1, MOST_ROUNDS_BY_POINTS[points] + 1):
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


def seeds_in(folder):
    return re.findall(r"Seed: <bdi>(.*?)</bdi>", (folder / "key.html").read_text("utf-8"))


def code_of(folder):
    return json.loads((folder / "homework.json").read_bytes())["homework"]


@pytest.mark.parametrize("question", [None, questions()["textbook"]])
def test_each_new_folder_is_a_new_homework_and_stays_so(tmp_path, question):
    weeks = tmp_path / "1", tmp_path / "2"
    for week in weeks:
        ab.homework(["a"], week, question=question)
    assert code_of(weeks[0]) != code_of(weeks[1])
    assert question or seeds_in(weeks[0]) != seeds_in(weeks[1])
    before = {path: path.read_bytes() for path in weeks[0].rglob("*.html")}
    code = code_of(weeks[0])
    for lost in ("homework.json", "key.html", "everyone.html"):
        (weeks[0] / lost).unlink()
        ab.homework(["a"], weeks[0], question=question)
        assert {path: path.read_bytes() for path in before} == before
        assert code_of(weeks[0]) == code


@pytest.mark.parametrize("salt", ["", "a <b> $1"])
def test_a_folder_keeps_a_salt_that_only_its_key_shows(tmp_path, salt):
    ab.homework(["a"], tmp_path, salt=salt)
    (tmp_path / "homework.json").unlink()
    ab.homework(["a"], tmp_path)
    assert json.loads((tmp_path / "homework.json").read_bytes())["salt"] == salt


def test_a_student_may_join_but_none_is_dropped(tmp_path):
    sheets, _ = ab.homework(["a", "c"], tmp_path)
    seeds, code = seeds_in(tmp_path), code_of(tmp_path)
    ab.homework(["a", "b", "c"], tmp_path)
    assert seeds_in(tmp_path)[::2] == seeds and code_of(tmp_path) == code
    assert list(ab.mark(tmp_path).scores) == ["a", "b", "c"]
    with pytest.raises(FileExistsError, match="for b, who"):
        ab.homework(["a", "c"], tmp_path)
    sheets.write_bytes(edited := sheets.read_bytes().replace(b"Run 3", b"By Friday, run 3"))
    ab.homework(["a", "b", "c", "d"], tmp_path)
    assert (tmp_path / "sheets (3 ids).html").read_bytes() == edited
    assert sheets.read_bytes().count(b"<section") == 4 and not [*tmp_path.glob("key (*")]


@pytest.mark.parametrize(
    ("column", "read", "outcome"),
    [
        ("\ufeff2026001\n2026002", lambda file: file.read().split(), ["2026001", "2026002"]),
        (
            "id,n\n2026001,a\n,b\n2026002,c",
            lambda file: pd.read_csv(file).id.dropna(),
            ["2026001", "2026002"],
        ),
        ("id,n\n2026001,a\n,b", lambda file: pd.read_csv(file).id, "is blank"),
        ("id,n\n2026001,a\n,b", lambda file: pd.read_csv(file, dtype="string").id, "is blank"),
        (
            "id,n\n202600000000000001,a\n,b",
            lambda file: pd.read_csv(file).id.dropna(),
            "dtype=str",
        ),
        (
            "id,n\n2026001,a\n,b",
            lambda file: pd.read_csv(file).id.dropna().astype(str),
            "dtype=str",
        ),
        ("20260001", lambda file: np.loadtxt(file, np.float32, ndmin=1), "dtype=str"),
        ("2.02612E+11", lambda file: file.read().split(), "dtype=str"),
        ("\ufeffs01", lambda file: [file.read().encode().decode("cp1252")], "utf-8-sig"),
        ("\ufeffs01", lambda file: [file.read().encode().decode("gbk")], "utf-8-sig"),
    ],
)
def test_ids_from_a_file_are_right_or_refused(tmp_path, column, read, outcome):
    ids = read(io.StringIO(column))
    if isinstance(outcome, str):
        with pytest.raises(ValueError, match=outcome):
            ab.homework(ids, tmp_path)
    else:
        ab.homework(ids, tmp_path)
        assert list(ab.mark(tmp_path).scores) == outcome


def test_an_exam_paper_may_leave_the_formulas_off(tmp_path):
    for formulas in (True, False):
        question, key = ab.latex(ab.problem(1), tmp_path / str(formulas), formulas=formulas)
        text = question.read_text("utf-8")
        assert [part in text for part in ("ln(", "exp(", "total weight")] == [formulas] * 3
        assert "tie" in text and "ln(" in key.read_text("utf-8")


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
            assert pages_in(page.pdf(format=paper)) == len(ids)


def test_homework_in_an_earlier_look_is_kept(tmp_path):
    """A copied lecturer's notebook writes to the same folder on every run."""
    for name in ("sheets.html", "key.html"):
        shutil.copy(Path(__file__).with_name("homework_v1") / name, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for ids, salt in ((["s001"], "another"), (["s001", "s002"], "change me")):
        with pytest.raises(FileExistsError):
            ab.homework(ids, tmp_path, salt=salt)
    assert set(tmp_path.iterdir()) == set(before)
    ab.homework(["s001"], tmp_path, salt="change me")
    assert {path: path.read_bytes() for path in before} == before
    assert (tmp_path / "students" / "s001.html").exists()  # so it can be marked now


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize("points", MOST_ROUNDS_BY_POINTS)
def test_a_solved_problem_ends_with_no_mistakes(points, features):
    for rounds in range(3, MOST_ROUNDS_BY_POINTS[points] + 1):
        task = ab.problem(rounds, points=points, features=features, rounds=rounds, solved=True)
        (X, y), f = points_of(task), np.zeros(points)
        for r in brute_force(X, y, rounds)[0]:
            f += math.log(1 / r["error"] - 1) / 2 * np.array(r["G"])
        assert len(task.trace) == rounds and (f * y > 1e-9).all()


def test_solved_problems_never_change():
    tasks = [points_of(ab.problem(seed, points=12, solved=True)) for seed in range(50)]
    assert hashlib.sha256(repr(tasks).encode()).hexdigest().startswith("43188d3d2139c585")


def test_a_sheet_warns_unless_its_vote_is_sure_to_be_right(tmp_path):
    book = ab.boost(ab.datasets.textbook_1d())
    settings = [{}, {"question": book.upto(2)}, {"solved": True}, {"question": book}]
    sheets = (ab.homework(["a"], tmp_path / str(k), **s)[0] for k, s in enumerate(settings))
    warned = ["may still get some points wrong" in s.read_text("utf-8") for s in sheets]
    assert warned == [True, True, False, False]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"solved": True, "rounds": 2}, "three rounds or more"),
        ({"solved": "yes"}, "True or False"),
        ({"question": ab.datasets.textbook_1d()}, "needs a trace"),
        ({"question": ab.boost(ab.datasets.textbook_1d()), "rounds": 3}, "leave out rounds"),
        ({"question": ab.boost(ab.datasets.moons(25), rounds=2)}, "at most 24 points"),
        ({"question": ab.boost(ab.datasets.moons(), rounds=11)}, "1 to 10 rounds"),
        ({"question": ab.boost(ab.datasets.textbook_1d()).upto(0)}, "this trace has 0"),
        ({"question": ab.boost(ab.Dataset([1, 2], [0, 1], ["x" * 41]))}, "too long"),
    ],
)
def test_what_cannot_be_set(tmp_path, settings, words):
    with pytest.raises(ValueError, match=words):
        ab.homework(["a"], tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_each_id_gets_a_safe_file_of_its_own(tmp_path):
    ids = [
        "ab",
        "AB",
        "a/b",
        "a_b",
        "a\\b",
        "../x",
        "..",
        "CON",
        "李明",
        "ß",
        "ss",
        "-rf",
        "ｓ1",
        "s1",
    ]
    ids += ["王" * 100, "王" * 99, "x\ny", "a:b*?"]
    ab.homework(ids, tmp_path)
    pages = list((tmp_path / "students").iterdir())
    folded = {unicodedata.normalize("NFKD", page.name).casefold() for page in pages}
    assert len(folded) == len(ids) == len(list(tmp_path.rglob("*.html"))) - 3
    assert "李明.html" in folded and "con.html" not in folded
    for page in pages:
        assert re.fullmatch(r"\w[\w~-]*\.html", page.name) and len(page.name.encode()) < 200


@pytest.mark.parametrize("question", [None, ab.boost(ab.datasets.textbook_1d())])
def test_a_students_page_holds_their_question_and_no_more(tmp_path, question):
    ab.homework(["ann77", "bo88"], tmp_path, salt="heron", question=question)
    source = (tmp_path / "students" / "ann77.html").read_text("utf-8")
    trace = question or ab.problem("heronann77").trace
    secrets = ["bo88", "heron", "http", "src="]
    for r, exact in zip(trace, trace.exact_rounds(), strict=True):
        secrets += [
            str(r.stump),
            f"{r.alpha:.3f}"[:-1],
            f"{r.Z:.3f}"[:-1],
            *map(str, exact.D_next),
        ]
    shown = re.sub("<style>.*?</style>|<svg.*?</svg>", "", source, flags=re.DOTALL)
    assert [secret for secret in secrets if secret in shown and secret != "1/10"] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [*questions(), "a problem"])
def test_latex_compiles(tmp_path, name):
    question = questions().get(name) or ab.problem(1, points=12, rounds=5)
    texts = []
    for path in ab.latex(question, tmp_path):
        program = path.read_text("utf-8").splitlines()[0].split()[-1]
        need(program, "pdftotext")
        line = [program, "-interaction=batchmode", "-halt-on-error", path.name]
        subprocess.run(line, cwd=tmp_path, check=True, capture_output=True)
        assert not re.search(b"Overfull|Missing char", path.with_suffix(".log").read_bytes())
        texts.append(
            subprocess.check_output(["pdftotext", path.with_suffix(".pdf"), "-"]).decode()
        )
    for r in getattr(question, "trace", question):
        if math.isfinite(r.alpha):
            assert [f"{abs(r.alpha):.4f}" in text for text in texts] == [False, True]
    assert name != "names" or r"\input{a}_%_c" in texts[0]


def test_latex_overwrites_nothing_and_refuses_what_would_not_compile(tmp_path):
    question, _ = ab.latex(ab.problem(1), tmp_path)
    question.write_text("edited")
    with pytest.raises(FileExistsError):
        ab.latex(ab.problem(1), tmp_path)
    with pytest.raises(ValueError, match="no '🍉'"):
        ab.latex(ab.boost(ab.Dataset([1, 2], [0, 1], ["🍉"])), tmp_path / "melon")
    assert question.read_text() == "edited" and not (tmp_path / "melon").exists()
