"""The upload widget is enough by itself: every question of the loader is a list."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest

import adaboost_teach as ab
from tests.helpers.driving import choose, expect, printed, run_again
from tests.helpers.files import ROWS, workbook
from tests.helpers.project import ROOT

UNCLEAR = "when;price;kind;other\n" + "".join(
    f"24/01/2{i};{price};{kind};{i % 2}\n"
    for i, (price, kind) in enumerate(
        zip(["5", "9", "1k", "7", "8", "2"], "uvwuvu", strict=True)
    )
)


def send(picker, content, name="a.csv"):
    """Send what ipywidgets 8's button does. Colab's sends the same to ipywidgets 7."""
    about = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    picker.file.set_state({"value": [about | {"content": memoryview(content)}]})


def answer(picker, *answers):
    for words in answers:
        assert picker.data is None
        last = list(picker.lists.values())[-1]
        (last.label,) = [label for label, _ in last.options if label.startswith(words)]


def test_every_question_is_a_list_and_later_answers_reset():
    picker = ab.upload()
    send(picker, UNCLEAR.encode(), "<b>.csv")
    assert "&lt;b&gt;.csv" in picker.name.value
    answer(picker, "kind", "u against", "year", "leave")
    assert picker.data.feature_names == ("when", "other") and picker.data.X[0, 0] == 19742
    assert picker.data.classes == ("not u", "u")
    picker.lists["label"].label = "other"
    answer(picker, "day", "categories")
    assert picker.data.classes == (0, 1)
    picker.lists["plus"].label = "0"
    assert picker.data.classes == (1, 0)
    send(picker, UNCLEAR.encode(), "another.csv")
    assert picker.data is None and [*picker.lists] == ["label"]


def test_sheet_header_and_encoding_are_lists():
    picker = ab.upload()
    send(
        picker,
        workbook(
            first=ROWS[:3],
            second=[[2019, 2020, "rich"], *([k, 9 - k * k, k % 2] for k in range(4))],
        ),
    )
    answer(picker, "second", "row 1", "rich")
    assert picker.data.feature_names == ("2019", "2020")
    send(picker, "вес,y\n1,a\n2,b\n".encode("cp1251"))
    answer(picker, "Cyrillic", "y")  # it comes out garbled, so the loader asks
    assert picker.data.feature_names == ("вес",)
    send(picker, "ум,y\n1,a\n2,b\n".encode("cp1251"))
    picker.lists["encoding"].label = "Cyrillic"  # here it has guessed, and can be corrected
    answer(picker, "y")
    assert picker.data.feature_names == ("ум",)


def test_an_unclear_encoding_is_a_list():
    picker = ab.upload(label=-1)
    send(picker, "年齢,合否\n1,はい\n2,ノー\n".encode("cp932"))
    answer(picker, "日本語")
    assert picker.data.feature_names == ("年齢",)


def test_questions_about_a_file_to_predict_are_lists():
    picker = ab.upload(like=ab.load_table(b"smokes,y\nYes,a\nNo,b\n", "y"))
    send(picker, b"Smokes,y\nYes,a\nrarely,\nrarely,\n")
    answer(picker, "predict every row", "they are new")
    assert picker.data.X.tolist() == [[1], [0], [0]]


def test_rows_with_no_labels_are_reported_as_loaded():
    picker = ab.upload(like=ab.load_table(b"x,z,y\n1,5,a\n7,2,b\n", "y"))
    send(picker, b"x,z\n3,4\n")
    assert picker.data.X.tolist() == [[3, 4]] and "1 row with no labels" in picker.report.value


@pytest.mark.parametrize("bad", [b"", b"\x89PNG\r\n", b"PK\x03\x04"])
def test_a_bad_file_never_leaves_the_old_data(bad):
    picker = ab.upload(positive="a")
    send(picker, b"x,y\n1,a\n2,b\n")
    answer(picker, "y")
    assert picker.data.classes == ("b", "a")
    send(picker, bad)
    assert picker.data is None and "Not loaded" in picker.report.value


def test_lesson_8_keeps_the_upload_and_shows_no_other_data(lab, page):
    lesson = nbformat.read(ROOT / "notebooks" / "08-your-own-data.ipynb", 4)
    own = [cell.source for cell in lesson.cells if "picker" in cell.source]
    lab.open(page, "import numpy as np, adaboost_teach as ab", *own[:2], "other = ab.upload()")
    expect(page.locator(".jp-OutputArea").get_by_text("No table yet")).to_be_visible()
    # Padded past the 10 MB that Jupyter carries by default.
    table = b"size;<b>kind\n1,5;u\n2,5;v\n7;w\n3,5;u\n" + (b" " * 60_000 + b"\n") * 200
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": table})
    page.get_by_label("Label column").select_option(label="<b>kind")
    choose(page.get_by_label("3 classes"), "u against the rest")
    expect(page.get_by_text("2 of class +1 (u)")).to_be_visible()
    for cell in (1, 2, 3):
        run_again(lab, page, cell)
    expect(page.get_by_text("mine.csv")).to_be_visible()
    expect(page.locator(".adaboost-player")).to_contain_text("size")
    assert printed(page, "picker.data.X.ravel(), other.data") == "[1.5 2.5 7.  3.5] None"


def test_lesson_8_gives_the_held_out_error_and_the_notes_on_new_rows(lab, page):
    def upload(button, text):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload a table").nth(button).click()
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": text})

    # Labels that are noise: the training rows can be learned by heart, and no others.
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(40, 6)), columns=list("abcdef"))
    frame["y"] = rng.permutation(["no"] * 30 + ["yes"] * 10)
    table = frame.to_csv(index=False).encode()
    train, held_out = ab.load_table(table, "y").split(test=0.3, seed=0)
    trace = ab.boost(train, rounds=100)
    wrong = np.mean(trace.predict(held_out) != held_out.labels(held_out.y))
    lesson = nbformat.read(ROOT / "notebooks" / "08-your-own-data.ipynb", 4)
    own = [cell.source for cell in lesson.cells if "picker" in cell.source]
    lab.open(page, "import numpy as np, adaboost_teach as ab", *own)
    shown = page.locator(".jp-OutputArea").get_by_text
    expect(shown("No new rows yet")).to_be_visible()
    upload(0, table)
    page.get_by_label("Label column").select_option(label="y")
    expect(shown("10 of class +1")).to_be_visible()
    for cell in (2, 3):
        run_again(lab, page, cell)
    expect(shown("training error: 0.0% of 28 rows")).to_be_visible()
    expect(shown(f"held-out error: {wrong:.1%} of 12 rows")).to_be_visible()
    expect(shown("larger class: 25.0%")).to_be_visible()
    upload(1, b"a,b,c,d,e,f,y\n0,0,0,0,0,,no\n1,1,1,1,1,1,\n2,2,2,2,2,2,\n")
    choose(page.get_by_label("has labels, but not"), "predict every row")
    expect(shown("Missing numbers take the training median")).to_be_visible()
    run_again(lab, page, 4)
    expect(shown("row 4: ")).to_contain_text(re.compile(r"row 2: .*row 3: ", re.DOTALL))
