"""report.fill, on files laid out as Moodle's and Canvas's exporters write them."""

import csv
import io

import pytest

import adaboost_teach as ab
from tests.helpers.papers import questions

SCORES = {"202612345678": 16, "007": 0, "ann@example.org": 14.5}
MOODLE = [
    [
        "First name",
        "Last name",
        "ID number",
        "Assignment: Week 1 (Real)",
        "Course total (Real)",
    ],
    ["明", "李", "202612345678", "-", "-"],
    ["B", 'O"Neil, Jr', "007", "-", "3.00"],
    ["A", "Two\nlines", "ANN@example.org ", "9.00", "9.00"],
    ["C", "=1+1", "missing", "5.00", "-"],
    ["D", "No id", "", "-", "-"],
]
CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Week 1 (4021)", "Current Score"],
    ["", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "16.00", "(read only)"],
    ["李, 明", "11", "202612345678", "A", "", ""],
    ["Neil, B", "12", "007", "A", "", "0.00"],
    ["Li, A", "13", "ann@example.org", "A", "", ""],
    ["Student, Test", "14", "", "A", "", ""],
]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    ab.homework([*SCORES, "missing"], folder, question=questions()["textbook"])
    return ab.mark(folder, overrides=SCORES)


def exported(rows, separator=",", encoding="utf-8", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def filled_in(rows, first, column):
    rows = [list(row) for row in rows]
    for row, score in zip(rows[first:], ["16", "0", "14.5"], strict=False):
        row[column] = score
    return rows


@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"encoding": "utf-8-sig", "line_end": "\r\n"},
        {"separator": ";", "encoding": "gbk"},
        {"separator": "\t", "encoding": "utf-16"},
    ],
)
@pytest.mark.parametrize("title", [[], [["Grades, spring"], []]])
def test_only_the_scores_change(report, tmp_path, saved, title):
    systems = [
        (MOODLE, "id number", "Assignment: Week 1 (Real)", filled_in(MOODLE, 1, 3)),
        (CANVAS, "SIS User ID", "Week 1 (4021)", filled_in(CANVAS, 3, 4)),
    ]
    for k, (rows, id, score, expected) in enumerate(systems):
        (path := tmp_path / f"{k}.csv").write_bytes(before := exported(title + rows, **saved))
        copy = report.fill(path, id=id, score=score)
        assert copy == tmp_path / f"{k} (filled).csv" and path.read_bytes() == before
        assert copy.read_bytes() == exported(title + expected, **saved)


def test_western_letters_keep_their_bytes(report, tmp_path):
    rows = [["name", "id", "score"], *(["Größe, é", student, ""] for student in SCORES)]
    (path := tmp_path / "g.csv").write_bytes(exported(rows, encoding="cp1252"))
    copy = report.fill(path, id="id", score="score")
    assert copy.read_bytes() == exported(filled_in(rows, 1, 2), encoding="cp1252")


@pytest.mark.parametrize(
    ("encoding", "id", "score"),
    [
        ("cp1252", "Numéro", "Devoir"),
        ("big5", "學號", "作業"),
        ("cp932", "学籍番号", "課題"),
        ("cp1251", "Номер", "Оценка"),
    ],
)
def test_columns_are_found_in_the_encoding_that_has_their_names(
    report, tmp_path, encoding, id, score
):
    rows = [[id, score], *([student, ""] for student in SCORES)]
    (path := tmp_path / "g.csv").write_bytes(exported(rows, encoding=encoding))
    copy = report.fill(path, id=id, score=score)
    assert copy.read_bytes() == exported(filled_in(rows, 1, 1), encoding=encoding)


def test_a_copy_that_was_edited_is_kept(report, tmp_path):
    (path := tmp_path / "g.csv").write_bytes(exported(CANVAS))
    columns = {"id": "SIS User ID", "score": "Week 1 (4021)"}
    copy = report.fill(path, **columns)
    assert report.fill(path, **columns) == copy
    copy.write_text("edited")
    assert report.fill(path, **columns).name == "g (filled 2).csv"
    assert copy.read_text() == "edited"


def test_canvas_with_decimal_commas_another_maximum_and_a_student_excused(report, tmp_path):
    rows = [[cell.replace("16.00", "100,00") for cell in row] for row in CANVAS]
    rows[3][4] = "EX"
    (path := tmp_path / "g.csv").write_bytes(exported(rows, ";"))
    with pytest.warns(UserWarning, match="out of 16, but the gradebook's maximum is 100,00"):
        copy = report.fill(path, id="SIS User ID", score="Week 1 (4021)")
    rows[4][4], rows[5][4] = "0", "14,5"
    assert copy.read_bytes() == exported(rows, ";")


def test_a_student_who_has_left_is_named(report, tmp_path):
    (path := tmp_path / "g.csv").write_bytes(exported(CANVAS[:5]))
    with pytest.warns(UserWarning, match="no row for ann@example.org"):
        report.fill(path, id="SIS User ID", score="Week 1 (4021)")


@pytest.mark.parametrize(
    ("content", "id", "words"),
    [
        (exported(CANVAS), "Number", "no column 'Number'. It has 'Student', 'ID'"),
        (exported(CANVAS), "ID", "no row for 202612345678"),
        (exported(CANVAS), "Week 1 (4021)", "two different columns"),
        (exported(CANVAS).replace(b"Section", b"id"), "ID", "same name"),
        (exported(CANVAS).replace(b"007", b"7"), "SIS User ID", "changed ids such as '7'"),
        (exported(CANVAS).replace(b"202612345678", b"2.02612E+11"), "SIS User ID", "changed"),
        (exported(CANVAS).replace(b'B",', b"B,"), "SIS User ID", "quotation mark"),
        (b"PK\3\4\x14\0\0\0\x81\xff", "ID", "as CSV"),
        (b"", "ID", "as CSV"),
    ],
)
def test_what_cannot_be_filled(report, tmp_path, content, id, words):
    (path := tmp_path / "g.csv").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        report.fill(path, id=id, score="Week 1 (4021)")
    assert list(tmp_path.iterdir()) == [path]
