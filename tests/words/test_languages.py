"""In Chinese, the package is alike in all but its words."""

import json
import re

import matplotlib
import pytest
from matplotlib import font_manager
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.paint import fonts
from adaboost_teach.paint.film import Camera
from adaboost_teach.paint.still import png, still
from adaboost_teach.words import language
from adaboost_teach.words.formats import named_rows, width
from tests.helpers.lab import running_lab
from tests.helpers.papers import hand_in, worked
from tests.helpers.project import cannot_run, run_with_numpy_alone
from tests.helpers.runs import BOOK
from tests.helpers.wording import english


@pytest.fixture
def chinese():
    with matplotlib.rc_context():
        ab.language("zh")
        yield
    ab.language("en")


def test_the_package_speaks_chinese_and_then_english_again(chinese):
    feedback = ab.check_round(BOOK, 2, error="3/10")
    with pytest.raises(ValueError) as error:
        ab.boost([1, 2], [1, 1])
    said = [BOOK, ab.explain(BOOK, 2), feedback, ab.drill(1), ab.play(BOOK), error.value]
    assert english(" ".join(map(str, said))) <= {"AdaBoost"} and feedback.slips == ["counted"]
    ab.language("en")
    assert "Stopped after 3 rounds" in str(BOOK)
    with pytest.raises(ValueError, match="one of en, zh"):
        ab.language("xx")


def test_a_text_table_lines_up(chinese):
    header, *rows, _ = str(BOOK).splitlines()
    places = {width(re.split(r"0\.\d{4}  \d$", row)[0]) for row in rows}
    assert places == {width(header[: header.index("Z")])}


def test_a_stump_reads_back_from_its_chinese_sentence(chinese):
    for trace in (
        BOOK,
        ab.boost(ab.datasets.five_points(), learner=ab.GridStumps()),
        ab.boost(ab.datasets.five_points()),
    ):
        assert all(ab.check_round(trace, r.number, stump=str(r.stump)).ok for r in trace)


def test_homework_is_the_same_in_either_language(tmp_path):
    def work(code):
        folder = tmp_path / code
        with language.speaking(code):
            ab.homework(["李明"], folder, solved=True, salt="")
            hand_in(
                folder,
                folder / "in" / "1",
                "李明",
                worked(ab.problem("李明", solved=True).trace, "no_half"),
            )
            ab.mark(folder, folder / "in")
        page = (folder / "students" / "李明.html").read_text("utf-8")
        boxes = re.findall(r' name="[^"]*"|<option[^>]*>', page)
        return (
            [(folder / name).read_bytes() for name in ("homework.json", "grades.csv")],
            boxes,
            page,
        )

    *ours, _ = work("en")
    *theirs, page = work("zh")
    assert ours == theirs and '<html lang="zh">' in page and "交卷" in page
    assert json.loads(ours[0][0])["students"][0]["id"] == "李明"
    with language.speaking("zh"):  # it is the same homework, so nothing is refused
        ab.homework(["李明"], tmp_path / "en", solved=True)


@pytest.mark.filterwarnings("error:Glyph")  # matplotlib warns of each that it lacks
def test_figures_have_every_character(chinese, tmp_path):
    if not fonts.chinese_font():
        cannot_run("This test needs a Chinese font.")
    still(ab.plot(BOOK, 2, "error"))
    ab.play(BOOK).save(tmp_path / "a.pdf", rounds=[1])
    ab.language("en")
    matplotlib.rcdefaults()
    ab.slider(lambda x, ax: ax.set_title("权值").get_text(), "x", 0, 1)


def test_chinese_wraps_between_characters_and_loses_nothing():
    text = "e = 0.3，" + "误分类点的权值变大，" * 3
    for room in range(36, 60):
        first, second = fonts.wrap(text, room).split("\n")
        assert first + second == text and second[0] != "，" and room - 7 < width(first) <= room


@pytest.mark.filterwarnings("ignore:Glyph")
def test_with_no_font_it_says_what_to_install(monkeypatch, request):
    monkeypatch.setattr(font_manager, "get_font_names", list)
    fonts.chinese_font.cache_clear()
    request.addfinalizer(fonts.chinese_font.cache_clear)
    with pytest.warns(UserWarning, match="Install Noto Sans CJK"):
        png(ab.plot(ab.boost(ab.Dataset([1, 2], [0, 1], ["密度"]))))
    with pytest.warns(UserWarning, match="Install Noto Sans CJK"):
        Camera().shoot(ab.play(ab.boost(ab.Dataset([1, 2], [0, 1], ["密度"]))).frame())
    with language.speaking("en"), pytest.warns(UserWarning, match="fonts-noto-cjk"):
        ab.language("zh")


def test_the_models_speak_chinese_with_numpy_alone():
    result = run_with_numpy_alone("ab.language('zh'); print(ab.boost([1, 2], [0, 1]))")
    assert "基本分类器" in result.stdout, result.stderr


def test_jupyterlab_opens_in_chinese(page, tmp_path):
    with running_lab(tmp_path, "--lang", "zh") as lab:
        page.goto(f"{lab.url}?token={lab.token}")
        expect(page.locator(".jp-Notebook h1")).to_contain_text("一轮一轮学", timeout=90_000)
        expect(page.get_by_role("menuitem", name="运行")).to_be_visible()
        label = page.evaluate("jupyterapp.commands.label('notebook:run-all-cells')")
        assert label == "运行所有单元格"  # as the start page names it
    assert not list(tmp_path.rglob("*translation*"))  # the user's settings are as they were


def test_spaces_stand_beside_numbers_and_not_between_chinese_words(chinese):
    few, many = (ab.boost(ab.datasets.moons(n), rounds=1) for n in (20, 200))
    assert "分错了样本点 " in str(ab.explain(few)) and re.search(
        r"分错了 \d+ 个", str(ab.explain(many))
    )
    assert named_rows(range(1, 12)) == "第 1、2、3、4、5、6、7、8 行及另外 3 行"
