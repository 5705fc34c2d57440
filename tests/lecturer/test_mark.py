"""mark: a real pile of hand-ins, the gradebook, and the stored formats."""

import base64
import csv
import json
import math
import re
import shutil
import textwrap
from pathlib import Path
from zipfile import ZipFile

import pytest

import adaboost_teach as ab
from adaboost_teach.lecturer.homework import hand_ins
from adaboost_teach.words.language import speaking
from tests.helpers.papers import copied_from, hand_in, questions, worked
from tests.helpers.runs import BOOK
from tests.helpers.students import by_recipe

RIGHT, SLIPPED = worked(BOOK), worked(BOOK, "no_half")


class Week:
    def __init__(self, top, ids="abcd", **settings):
        self.folder, self.pile = top / "week", top / "pile"
        self.pile.mkdir()
        ab.homework(list(ids), self.folder, **({"question": BOOK} | settings))

    def add(self, name, student, answers, **more):
        return hand_in(self.folder, self.pile / name, student, answers, **more)

    def mark(self):
        return ab.mark(self.folder, self.pile)

    def rows(self, name="grades.csv"):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


def test_the_gradebook(week):
    week.add("b_12_assignsubmission_file_/a.json", "b", SLIPPED)
    week.add("deep/down/作业.txt", "a", RIGHT)
    week.add("c", "c", SLIPPED | {"Z3": "about one"})
    report = week.mark()
    assert report.scores == {"a": 16, "b": 15, "c": 14, "d": None}
    assert report.path.read_bytes().startswith(b"\xef\xbb\xbfid,score,out_of,")
    b, c, d = (week.rows()[student] for student in "bcd")
    assert (b["score"], b["out_of"], b["alpha1"], b["Z1"], b["slips"]) == (
        "15",
        "16",
        "0",
        "1",
        "no_half",
    )
    assert (c["unread"], d["score"], d["status"]) == ("Z3", "", "missing")
    assert "c: Z3 got no mark. Cannot read 'about one'" in str(report)
    assert "15 out of 16" in (week.folder / b["feedback"]).read_text("utf-8")
    assert "0.4236" not in (week.folder / d["feedback"]).read_text("utf-8")
    assert report.slips == {"no_half": 2} and "<img" in report._repr_html_()
    assert "Left the ½ out of α" in (week.folder / "slips.svg").read_text("utf-8")


@pytest.mark.parametrize("name", questions())
def test_a_question_is_marked_from_the_folder_alone(tmp_path, name):
    trace = questions()[name]
    week = Week(tmp_path, "a", question=trace)
    week.add("1", "a", copied_from(trace))
    assert week.mark().scores == {"a": 5 * len(trace) + 1 - trace.chosen}


def test_what_cannot_be_marked_is_listed_and_stops_nothing(week, tmp_path):
    good = week.add("good", "a", RIGHT).read_bytes()
    ab.homework(["b"], tmp_path / "last week", question=BOOK, salt="last week")
    hand_in(tmp_path / "last week", week.pile / "old", "b", RIGHT)
    week.add("stranger", "A", RIGHT)
    week.add("future", "b", RIGHT, format=2)
    week.add("list", "b", [1])
    week.add("no id", None, RIGHT)
    week.add("huge", "b", RIGHT | {"e1": "1" * 300_000})
    junk = {
        "empty": b"",
        "photo.json": b"\xff\xd8\xff",
        "cut": good[:-9],
        "deep": b"[" * 200_000,
        "7": b"7",
    }
    for name, content in junk.items():
        (week.pile / name).write_bytes(content)
    report = week.mark()
    assert report.scores == {"a": 16, "b": None, "c": None, "d": None}
    assert {note.name: note.kind for note in report.notes} == {
        **dict.fromkeys([*junk, "future", "list", "no id"], "unreadable"),
        **dict.fromkeys("bcd", "missing"),
        **{"old": "other homework", "stranger": "unknown", "huge": "oversized"},
    }
    assert all(note.name in str(report) for note in report.notes)


@pytest.mark.parametrize(
    "odd",
    [
        None,
        7,
        1e308,
        True,
        [],
        [[1]],
        {"a": 1},
        "\ud83d",
        "1" * 5000,
        ["9e99"] * 10,
        ["-1"] * 10,
        ["inf"] * 10,
        "-inf",
    ],
)
@pytest.mark.filterwarnings("error")
def test_no_answer_stops_the_marking(week, odd):
    week.add("1", "a", dict.fromkeys(RIGHT, odd))
    for student, boxes in zip(
        "bcd", (["G1", "D3"], ["e1", "alpha2"], ["Z1", "D2"]), strict=True
    ):
        week.add(student, student, RIGHT | dict.fromkeys(boxes, odd))
    assert week.mark().scores == {"a": 0, "b": 14, "c": 14, "d": 14}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_saved_again_in_notepad(week, encoding):
    path = week.add("1", "a", RIGHT)
    path.write_text(json.dumps(json.loads(path.read_bytes()), ensure_ascii=False), encoding)
    assert week.mark().scores["a"] == 16


def test_of_repeated_hand_ins_the_revision_counts_and_none_is_guessed(week):
    week.add("a1", "a", SLIPPED, saved="2027-01-02T09:00:00.000Z")
    week.add("a2", "a", RIGHT, saved="2027-01-01T09:00:00.000Z")
    for name, student, answers in [
        ("b1", "b", RIGHT),
        ("b2", "b", RIGHT),
        ("c1", "c", RIGHT),
        ("c2", "c", SLIPPED),
    ]:
        week.add(name, student, answers)
    report = week.mark()
    assert report.scores == {"a": 15, "b": 16, "c": None, "d": None}
    assert "a2 (score 16) and a1 (score 15)" in str(report) and "c2 (score 15)" in str(report)


def test_edited_grades_and_feedback_are_never_overwritten(week):
    week.add("1", "a", SLIPPED)
    week.mark()
    week.add("2", "b", RIGHT)
    assert week.mark().path.name == "grades.csv" and week.rows()["b"]["score"] == "16"
    grades, page = week.folder / "grades.csv", week.folder / "feedback" / "a.html"
    grades.write_bytes(edited := grades.read_bytes().replace(b"a,15", b"a,16"))
    page.write_text("Well done")
    week.add("3", "c", RIGHT)
    for _ in range(2):
        report = week.mark()
        assert report.path.name == "grades (2).csv" and "grades.csv: It is kept" in str(report)
    assert week.rows("grades (2).csv")["c"]["score"] == "16"
    (week.folder / "marked.json").unlink()
    week.mark()
    assert grades.read_bytes() == edited and page.read_text() == "Well done"


def test_text_stays_text(tmp_path):
    changed = [
        "=1+1",
        "+x",
        "-2",
        "@a",
        "007",
        "202612345678",
        "1e5",
        "3-4",
        "Mar-1",
        "TRUE",
        "'q",
    ]
    kept = ["s01", "2026001", "李明", "May", "2026A1", 'a,"b"', "<img src=x>"]
    week = Week(tmp_path, changed + kept)
    week.add("stranger", "<script>", RIGHT)
    with ZipFile(week.pile / "late.zip", "w") as late:  # no file on Windows has such a name
        late.write(week.pile / "stranger", "<img src=x>")
    week.add("=cmd", "s01", dict.fromkeys(RIGHT, "=<img src=x>"))
    report = week.mark()
    assert list(week.rows()) == [f"'{one}" for one in changed] + kept
    assert not any(
        cell.startswith(tuple("=+-@")) for row in week.rows().values() for cell in row.values()
    )
    for path in week.folder.rglob("*.html"):
        assert "<img src=x" not in path.read_text("utf-8")
    assert "<img src=x" not in report._repr_html_() and "<script" not in report._repr_html_()


def test_the_wrong_folders(week):
    with pytest.raises(FileNotFoundError, match="no homework.json"):
        ab.mark(week.pile, week.folder)
    with pytest.raises(FileNotFoundError, match="no folder or zip"):
        ab.mark(week.folder, week.pile / "all.zip")
    hand_in(week.folder, week.folder / "mine.json", "a", RIGHT)
    for _ in range(2):  # among the homework's own files
        assert {note.kind for note in ab.mark(week.folder, week.folder).notes} == {"missing"}
    (week.folder / "homework.json").write_text('{"format": 2}')
    with pytest.raises(ValueError, match="Upgrade"):
        week.mark()


def test_another_question_is_refused_in_the_same_folder(week):
    ab.homework(list("abcd"), week.folder, question=BOOK)
    for settings in ({"question": BOOK.upto(2)}, {"question": BOOK, "salt": "resit"}):
        with pytest.raises(FileExistsError):
            ab.homework(list("abcd"), week.folder, **settings)


def test_version_1_of_the_stored_formats(tmp_path):
    """Courses hold such folders. If this fails, mend the code and not the sample."""
    shutil.copytree(Path(__file__).with_name("marking_v1"), tmp_path, dirs_exist_ok=True)
    expected = {
        "problems": {"s001": 15, "李明": 16},
        "pool": {"s001": 16},
        "given": {"s001": 15},
    }
    for name, scores in expected.items():
        report = ab.mark(tmp_path / name, tmp_path / name / "hand-ins")
        assert report.scores == scores and report.path.name == "grades.csv"
    assert ab.mark(tmp_path / "kept").scores == {"s001": 15, "s002": 7.5}
    # A copied notebook sets the same homework again on every run.
    ab.homework(["s001", "李明"], tmp_path / "problems", salt="heron", solved=True)
    ab.homework(["s001"], tmp_path / "pool", question=questions()["pool"])
    ab.homework(["s001"], tmp_path / "given", question=questions()["chosen"])
    assert ab.mark(tmp_path / "pool", tmp_path / "pool" / "hand-ins").scores == {"s001": 16}


def test_a_folder_that_version_1_marked_stays_marked(tmp_path):
    """It kept no hand-ins, and they are gone. It was set in Chinese, with a salt of its own."""
    shutil.copytree(Path(__file__).with_name("marking_v1") / "marked", tmp_path / "week")
    folder, code = tmp_path / "week", "f8be9371a20b8bb7"
    with speaking("zh"):
        melons = ab.boost(ab.datasets.watermelon(), rounds=2)
        ab.homework(["s001", "007", "late"], folder, question=melons)
    assert json.loads((folder / "homework.json").read_bytes())["homework"] == code
    english = ab.boost(ab.datasets.watermelon(), rounds=2)
    hand_in(folder, tmp_path / "late" / "1", "late", copied_from(english))
    for _ in range(2):
        report = ab.mark(folder, tmp_path / "late")
        assert report.scores == {"s001": 11, "007": 10, "late": 11}
        assert [note.kind for note in report.notes] == ["unread answer"]


def test_marks_add_up_over_runs(week):
    week.add("1", "a", SLIPPED, saved="2027-01-01T09:00:00Z")
    week.add("2", "b", RIGHT, saved="2027-01-01T09:00:00Z")
    week.mark()
    feedback = (week.folder / "feedback" / "b.html").read_bytes()
    shutil.rmtree(week.pile)
    week.add("1", "a", RIGHT, saved="2027-01-02T09:00:00Z")
    week.add("2", "c", SLIPPED)
    for _ in range(2):
        report = week.mark()
        assert report.scores == {"a": 16, "b": 16, "c": 15, "d": None}
        assert [note.kind for note in report.notes] == ["repeated", "missing"]
    assert (week.folder / "feedback" / "b.html").read_bytes() == feedback


def test_a_hand_in_that_the_lecturer_mends_is_marked_again(week):
    for typed, score in (("about 0.3", 15), ("0.3", 16)):
        week.add("1", "a", RIGHT | {"e1": typed}, saved="2027-01-01T09:00:00Z")
        assert week.mark().scores["a"] == score


def test_a_damaged_record_stops_the_marking_and_is_kept(week):
    week.add("1", "a", RIGHT)
    grades = week.mark().path.read_bytes()
    (week.folder / "handed_in.json").write_text("{")
    with pytest.raises(ValueError, match="handed_in.json is damaged"):
        week.mark()
    assert (week.folder / "grades.csv").read_bytes() == grades


WORSE = {"Z1": "0.1", "alpha2": "3"}
HALF = {box: typed for box, typed in RIGHT.items() if box in ("G1", "e1", "alpha1", "Z1")}


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("Ann Li_11_assignsubmission_file/a.json", "Bo Wu_12_assignsubmission_file/a.json"),
        ("Li_11_assignsubmission_file_a.json", "Li_12_assignsubmission_onlinetext_/a.html"),
        ("liann_11_901_a.json", "wubo_LATE_12_902_a.json"),
        ("anon_Ab3xZ_9001_a.json", "LATE_anon_Qr7tY_9002_a.json"),
        ("2026001_张伟_101_9001_a.json", "wang_fang_102_text.html"),
        ("ann/week 1/a.json", "bo/week 1/a.json"),
        ("Li_11_assignsubmission_file/a.json", "by mail.json"),
        ("a.json", "a (1).json"),
    ],
)
def test_a_classmates_half_done_copy_holds_the_score(week, own, other):
    week.add(own, "a", RIGHT, saved="2027-01-01T09:00:00Z")
    assert week.mark().scores["a"] == 16
    shutil.rmtree(week.pile)
    week.add(
        other, "a", HALF if own == "a.json" else RIGHT | WORSE, saved="2027-01-02T09:00:00Z"
    )
    report = week.mark()
    assert report.scores["a"] is None and week.rows()["a"]["status"] == "held"
    assert report.notes[0][:2] == ("held", "a")
    assert f"{own} (score 16) and {other} (score" in report.notes[0].why
    ab.mark(week.folder, overrides={"a": 16})
    assert "D₄" in (week.folder / "feedback" / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("A Li_11_assignsubmission_file/a.json", "Li A_11_assignsubmission_onlinetext/a.html"),
        ("liann_11_901_a.json", "liann_LATE_11_902_a-1.json"),
    ],
)
def test_one_uploaders_last_file_counts(week, first, then):
    week.add(first, "a", RIGHT, saved="2027-01-01T09:00:00Z")
    week.add(then, "a", HALF, saved="2027-01-02T09:00:00Z")
    assert week.mark().scores["a"] == 4


def test_an_override_stays_until_it_is_taken_back(week):
    week.add("1", "a", SLIPPED)
    ab.mark(week.folder, week.pile, overrides={"a": 16, "d": 7.5})
    report = week.mark()
    assert report.scores == {"a": 16, "b": None, "c": None, "d": 7.5}
    assert [note.name for note in report.notes if note.kind == "overridden"] == ["a", "d"]
    assert [week.rows()[student]["score"] for student in "ad"] == ["16", "7.5"]
    assert "16 out of 16" in (week.folder / "feedback" / "a.html").read_text("utf-8")
    assert ab.mark(week.folder, overrides={"a": None}).scores["a"] == 15


@pytest.mark.parametrize(
    "overrides", [{"z": 1}, {"a": 17}, {"a": -1}, {"a": "9"}, {"a": True}, {"a": math.nan}, [1]]
)
def test_a_bad_override_changes_nothing(week, overrides):
    with pytest.raises(ValueError, match="overrides|from 0 to 16"):
        ab.mark(week.folder, week.pile, overrides=overrides)
    assert not (week.folder / "grades.csv").exists()


def test_the_lecturer_is_told_of_credit_withheld_or_given_on_trust(week):
    week.add("1", "a", by_recipe(BOOK, 0, "always +1", "invented", "shortcut"))
    week.add("2", "b", RIGHT | {"Z1": "0.7", "Z2": "0.6"})
    report = week.mark()
    assert (report.scores["a"], report.scores["b"]) == (1, 15)
    assert [note[:2] for note in report.notes[:2]] == [("withheld", "a"), ("same slip", "b")]
    assert "No mark: your rounds" in (week.folder / "feedback" / "a.html").read_text("utf-8")


def zipped(week, path):
    return Path(shutil.make_archive(path, "zip", week.pile))


def test_a_zip_is_taken_as_it_is_and_litter_is_passed_over(week, tmp_path):
    week.add(". Li_11_assignsubmission_file/a.json", "a", RIGHT)
    week.add("李明_12_assignsubmission_file/b.json", "b", SLIPPED)
    week.add(".ipynb_checkpoints/b-checkpoint.json", "b", HALF)
    for name in (".DS_Store", "Thumbs.db", "._a.json"):
        (week.pile / name).write_bytes(b"\0")
    archive = zipped(week, tmp_path / "downloads" / "all")
    for source in (archive, archive.parent, week.pile):
        report = ab.mark(week.folder, source)
        assert report.scores == {"a": 16, "b": 15, "c": None, "d": None}
        assert {note.kind for note in report.notes} == {"missing"}


def test_a_zip_that_is_damaged_or_too_large(week, tmp_path, monkeypatch):
    week.add("a", "a", RIGHT)
    with ZipFile(archive := tmp_path / "all.zip", "w") as file:
        file.write(week.pile / "a", "../../good")
        file.writestr("spoiled", "0123456789")
        file.writestr("photo.jpg", bytes(300_000))
    archive.write_bytes(archive.read_bytes().replace(b"0123456789", b"9876543210"))
    report = ab.mark(week.folder, archive)
    assert report.scores["a"] == 16
    assert [note[:2] for note in report.notes[:2]] == [
        ("unreadable", "spoiled"),
        ("oversized", "photo.jpg"),
    ]
    monkeypatch.setattr(hand_ins, "MOST_ZIPPED_BYTES", 300_000)
    with pytest.raises(ValueError, match="unpacks to more than"):
        ab.mark(week.folder, archive)
    archive.write_bytes(archive.read_bytes()[:-30])
    with pytest.raises(ValueError, match="Download it again"):
        ab.mark(week.folder, archive)


def as_text(week, student, answers, day=1):
    path = week.add("draft", student, answers, saved=f"2027-01-0{day}T09:00:00Z")
    packed = base64.b64encode(path.read_bytes()).decode()
    path.unlink()
    return f"ADABOOST: {' '.join(textwrap.wrap(packed, 40))} :END"


def test_pasted_text_as_course_systems_export_it(week):
    a, b, c, d = (as_text(week, student, SLIPPED) for student in "abcd")
    wrapped = a.replace(" ", "</span><br />\r\n<span lang='en'>").replace("+", "&#43;")
    (week.pile / "onlinetext.html").write_text(f"<html><p>I <3 it:&nbsp;{wrapped}</p></html>")
    (week.pile / "cut.txt").write_text(d[:500], "utf-16")
    with (week.pile / "worksheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [["Name", "Online text"], ["e<0.5", f"<p>{b}</p>"], ["α>0", c]]
        )
    report = week.mark()
    assert report.scores == {"a": 15, "b": 15, "c": 15, "d": None}
    for shown in (report, ab.mark(week.folder, overrides={"a": 16})):
        assert "cut.txt: Part of the pasted text is missing" in str(shown)


def test_a_row_of_a_table_is_one_uploader_wherever_it_stands(week):
    def export(*rows):
        texts = [
            (who, as_text(week, student, answers, day)) for who, student, answers, day in rows
        ]
        (week.pile / "quiz.csv").write_text("\n".join(map(";".join, texts)))
        return week.mark()

    export(("Ann", "a", RIGHT, 1), ("Bo", "b", RIGHT, 1))
    report = export(("Cy", "b", SLIPPED, 2), ("Cy", "c", RIGHT, 1), ("Ann", "a", SLIPPED, 2))
    assert report.scores == {"a": 15, "b": None, "c": 16, "d": None}
    assert report.notes[0][:2] == ("same uploader", "Cy") and "b and c" in report.notes[0].why


def test_weights_too_long_for_the_feedback_page_keep_their_mark(week):
    long = [f"{weight} + 0 * (1/12) * exp(0.5493) / (2 * sqrt(3))" for weight in SLIPPED["D2"]]
    week.add("1", "a", SLIPPED | {"D2": long})
    assert week.mark().scores["a"] == 15
    (week.folder / "handed_in.json").unlink()
    assert ab.mark(week.folder).scores["a"] == 15


def test_feedback_is_in_the_language_of_the_page_that_was_given_out(tmp_path):
    with speaking("zh"):
        week = Week(tmp_path)
    week.add("1", "a", RIGHT)
    week.add("2", "b", RIGHT, language="en")
    week.add("3", "c", RIGHT, language="../xx")
    assert "Marked: 3" in str(week.mark())
    pages = [(week.folder / "feedback" / f"{one}.html").read_text("utf-8") for one in "abcd"]
    assert [re.search('lang="(..)"', page)[1] for page in pages] == ["zh", "en", "zh", "zh"]
