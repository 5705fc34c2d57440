"""The round trip, on a phone: type, reload, hand in, revise, and be marked."""

import json
import re

import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.words.language import speaking
from tests.helpers.files import pages_in
from tests.helpers.papers import copied_from, questions


@pytest.fixture
def phone(browser):
    size = {"width": 360, "height": 740}
    with browser.new_context(
        viewport=size, is_mobile=True, has_touch=True, offline=True
    ) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def open_page(page, folder, student="李明", **settings):
    ab.homework([student], folder, **settings)
    page.goto(next((folder / "students").iterdir()).as_uri())


def type_in(page, trace):
    answers = copied_from(trace)
    for r in trace.rounds[trace.chosen :]:
        del answers[f"G{r.number}"]
        sentence, threshold = str(r.stump), re.search(r"≤ (\S+),", str(r.stump))
        if threshold:
            sentence = re.sub(r" \(.\)", "", sentence.replace(threshold[0], "≤ t,"))
            page.fill(f"[data-threshold=G{r.number}]", threshold[1])
        page.select_option(f"[name=G{r.number}]", label=sentence)
    for i, side in enumerate(answers.pop("vote")):
        page.select_option(f"[name='vote.{i}']", side)
    for name, typed in answers.items():
        if name[0] == "D":
            for i, weight in enumerate(typed):
                page.fill(f"[name='{name}.{i}']", weight)
        elif name[0] != "G":
            page.fill(f"[name={name}]", typed)


def hand_in(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in").tap()
    download.value.save_as(path)
    return json.loads(path.read_bytes())


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a saved file").tap()
    chooser.value.set_files(path)


@pytest.mark.parametrize("name", ["a problem", "five points", "pool", "chosen", "names"])
def test_the_round_trip(phone, tmp_path, name):
    question, folder = questions().get(name), tmp_path / "week"
    trace = question or ab.problem("a/李明").trace
    open_page(phone, folder, "a/李明", question=question, salt="")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    type_in(phone, trace)
    phone.fill("[name=Z1]", "０，５")
    phone.reload()
    first = hand_in(phone, tmp_path / "in" / "first")
    expected = copied_from(trace) | {"Z1": "０，５"}
    assert first["answers"] == {
        k: v for k, v in expected.items() if not (trace.chosen and k == "G1")
    }
    expect(phone.get_by_role("status")).not_to_contain_text("empty")
    most = len(first["answers"])
    assert ab.mark(folder, tmp_path / "in").scores == {"a/李明": most - 1}

    phone.evaluate("localStorage.clear()")  # as on another phone
    phone.reload()
    expect(phone.locator("[name=e1]")).to_have_value("")
    load(phone, tmp_path / "in" / "first")
    expect(phone.get_by_role("status")).to_contain_text("loaded")
    phone.fill("[name=Z1]", f"{trace.round(1).Z:.4f}")
    hand_in(phone, tmp_path / "in" / "a revision")
    assert ab.mark(folder, tmp_path / "in").scores == {"a/李明": most}


def test_the_text_hands_in_where_downloads_are_blocked(browser, tmp_path):
    book, folder = questions()["textbook"], tmp_path / "week"
    with browser.new_context(accept_downloads=False) as context:
        context.grant_permissions(["clipboard-read"])
        open_page(page := context.new_page(), folder, question=book)
        type_in(page, book)
        page.get_by_role("button", name="Hand in").click()
        expect(page.get_by_role("status")).to_contain_text("If no file came")
        page.get_by_role("button", name="Copy the text").click()
        expect(page.get_by_role("status")).to_contain_text("Copied")
        page.focus("[name=e1]")
        text = page.evaluate("navigator.clipboard.readText()")
        page.fill("[name=e1]", "0.3")
        expect(page.locator("textarea")).to_be_hidden()  # it has the old answer
        (tmp_path / "note.txt").write_text(f"My homework: {text}")
        page.once("dialog", lambda dialog: dialog.accept())
        page.set_input_files("[type=file]", tmp_path / "note.txt")
        expect(page.locator("[name=e1]")).to_have_value("0.3000")
    (tmp_path / "onlinetext.html").write_text(f"<p>{text.replace(' ', '&nbsp;<br>')}</p>")
    assert ab.mark(folder, tmp_path / "onlinetext.html").scores == {"李明": 16}


def type_id(page, typed):
    page.get_by_label("Your student id").fill(typed)
    page.keyboard.press("Enter")


def test_one_page_becomes_each_students_own(phone, tmp_path):
    ids = ["s2026001", "Li.Na2026", "</script>李明"]
    ab.homework(ids, tmp_path, salt="heron")
    everyone = tmp_path / "everyone.html"
    source = everyone.read_text("utf-8")
    trace = ab.problem("herons2026001").trace
    secrets = ["2026", "李明", "heron", "http", *(f"{r.alpha:.3f}" for r in trace)]
    assert [secret for secret in secrets if secret in source] == []
    for student, typed in zip(ids, [" Ｓ２０２６００１ ", "li.nA2026", ids[2]], strict=True):
        phone.goto(everyone.as_uri())
        type_id(phone, "s2026003")
        expect(phone.get_by_role("alert")).to_contain_text("not in this class")
        type_id(phone, typed)
        expect(phone.locator("main h1 bdi")).to_have_text(student)
        assert phone.input_value("[name=e1]") == ""
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        type_in(phone, ab.problem("heron" + student).trace)
        phone.reload()
        hand_in(phone, tmp_path / "in" / str(ids.index(student)))
        phone.get_by_role("button", name="Not you?").tap()
        expect(phone.get_by_label("Your student id")).to_be_visible()
    assert ab.mark(tmp_path, tmp_path / "in").scores == dict.fromkeys(ids, 16)


def test_the_page_for_everyone_prints_as_the_single_page_does(page, tmp_path):
    open_page(page, tmp_path, "s1")
    page.emulate_media(media="print")
    single = page.screenshot()
    page.emulate_media(media="screen")
    page.goto((tmp_path / "everyone.html").as_uri())
    type_id(page, "s1")
    page.emulate_media(media="print")
    assert page.screenshot() == single


def test_a_chinese_page_is_marked_by_the_english_folder(phone, tmp_path):
    def melons():
        return ab.boost(ab.datasets.watermelon(), rounds=1)

    ab.homework(["s1"], tmp_path / "en", question=melons(), salt="heron")
    with speaking("zh"):
        open_page(phone, tmp_path / "zh", "s1", question=melons(), salt="heron")
    phone.select_option("[name=G1]", index=4)
    assert "含糖率 ≤ t" in phone.locator("[name=G1] :checked").inner_text()
    phone.fill("[data-threshold=G1]", str(melons().round(1).stump.threshold))
    with phone.expect_download() as download:
        phone.tap("#hand-in")
    download.value.save_as(tmp_path / "in" / "file")
    for folder in ("en", "zh"):
        report = ab.mark(tmp_path / folder, tmp_path / "in")
        feedback = (tmp_path / folder / "feedback" / "s1.html").read_text("utf-8")
        assert report.scores == {"s1": 1} and "Marked: 1" in str(report)
        assert (
            '<html lang="zh">' in feedback
            and "Right" not in feedback
            and "else" not in feedback
        )


def test_loading_loses_no_typing(phone, tmp_path):
    open_page(phone, tmp_path / "week")
    phone.fill("[name=e1]", "1/3")
    mine = hand_in(phone, tmp_path / "mine")
    expect(phone.get_by_role("status")).to_contain_text("Boxes still empty: 54")
    phone.fill("[name=e1]", "1/4")
    files = {
        "another homework": mine | {"homework": "0"},
        "not a file from": [],
        "or student": mine | {"id": "x"},
    }
    for words, content in files.items():
        (tmp_path / "other").write_text(json.dumps(content))
        load(phone, tmp_path / "other")
        expect(phone.get_by_role("status")).to_contain_text(words)
    asked = []
    phone.once("dialog", lambda dialog: (asked.append(1), dialog.dismiss()))
    load(phone, tmp_path / "mine")
    phone.wait_for_function("!document.querySelector('[type=file]').value")
    assert asked and phone.input_value("[name=e1]") == "1/4"
    phone.once("dialog", lambda dialog: dialog.accept())
    load(phone, tmp_path / "mine")
    expect(phone.locator("[name=e1]")).to_have_value("1/3")


def test_typing_stays_with_its_own_homework(phone, tmp_path):
    open_page(phone, tmp_path / "1")
    phone.fill("[name=e1]", "1/3")
    phone.fill("[data-threshold=G1]", "2.5")  # before its form is chosen
    for folder, student, salt in [("2", "李明", "next week"), ("3", "another", "")]:
        open_page(phone, tmp_path / folder, student, salt=salt)
        assert phone.input_value("[name=e1]") == ""
    open_page(phone, tmp_path / "1")
    assert [phone.input_value(box) for box in ("[name=e1]", "[data-threshold=G1]")] == [
        "1/3",
        "2.5",
    ]


def test_a_browser_that_keeps_nothing_says_so_and_still_hands_in(phone, tmp_path):
    phone.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})"
    )
    open_page(phone, tmp_path / "week")
    expect(phone.get_by_role("status")).to_contain_text("cannot keep")
    phone.fill("[name=e1]", "1/3")
    assert hand_in(phone, tmp_path / "mine")["answers"]["e1"] == "1/3"


def test_it_prints_as_the_sheet_does(page, tmp_path):
    open_page(page, tmp_path, points=12, rounds=5)
    page.emulate_media(media="print")
    printed = page.screenshot()
    page.emulate_media(media="screen")
    page.fill("[name='D2.3']", "<b>1/14")
    page.emulate_media(media="print")
    expect(page.locator("section").get_by_text("<b>1/14")).to_be_visible()
    assert pages_in(page.pdf(format="Letter")) == 1
    page.goto((tmp_path / "sheets.html").as_uri())
    assert page.screenshot() == printed
