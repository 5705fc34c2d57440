"""Each widget, used under ipywidgets 7, in Notebook 6; and what JupyterLab 4 shows instead.

This needs an environment of its own, so pytest collects it only by name. .ci/colab runs it.
"""

import ipywidgets
import pytest

import adaboost_teach as ab
from tests.helpers.driving import BOOK, choose, expect, press, shows
from tests.helpers.lab import running_lab
from tests.helpers.notebooks import code, write

CELLS = (
    BOOK,
    "player = ab.play(trace)\nplayer",
    "ab.play(ab.boost(trace.data, rounds=40, stop_at_zero_error=False))",
    "ab.slider(lambda x, ax: f'x is {x}' if ax.plot([0, x]) else '', 'x', 0, 9)",
    "ground = ab.playground('empty')\nground",
    "ab.drill(5)",
    "picker = ab.upload()\npicker",
)
PRINT = """code => new Promise(done => {
    const output = ({ content }) => done(content.text ?? content.evalue);
    Jupyter.notebook.kernel.execute(`print(${code})`, { iopub: { output } });
})"""
IS_READY = """() => window.Jupyter?.notebook?.kernel?.info_reply?.status
    && Jupyter.notebook.kernel.widget_manager"""


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    """A page of Notebook 6 in which every cell has run."""
    assert ipywidgets.__version__.startswith("7.")
    folder = tmp_path_factory.mktemp("notebook")
    kernel = {"name": "python3", "display_name": "Python 3"}
    write(folder / "a.ipynb", *map(code, CELLS), kernelspec=kernel)
    with (
        running_lab(folder, program=("notebook",)) as server,
        browser.new_context(viewport={"width": 1400, "height": 4200}) as context,
    ):
        page = context.new_page()
        page.goto(f"{server.url}notebooks/a.ipynb?token={server.token}")
        page.wait_for_function(IS_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.get_by_text("Upload a table")).to_be_visible(timeout=90_000)
        yield page


def box(tab, number):
    return tab.locator(".ab-live").nth(number)


def printed(tab, expression):
    tab.wait_for_timeout(500)  # widget messages travel apart from this request
    return tab.evaluate(PRINT, expression).strip()


def drag_to_the_end(tab, handle):
    handle.hover()
    tab.mouse.down()
    tab.mouse.move(1390, handle.bounding_box()["y"], steps=5)
    tab.mouse.up()


def test_the_player(tab):
    picture = box(tab, 0).locator(".adaboost-player")
    shows(picture, 1, "weights")
    box(tab, 0).get_by_role("button", name="Next").click()
    shows(picture, 1, "stump")
    handle = box(tab, 0).get_by_role("slider", name="Round")
    drag_to_the_end(tab, handle)
    shows(picture, 3, "stump")
    press(tab, "ArrowLeft")  # this moves the slider, and takes no step as well
    shows(picture, 2, "stump")
    expect(handle).to_have_attribute("aria-valuetext", "2")
    assert printed(tab, "player.round, player.step") == "2 stump"
    printed(tab, "setattr(player, 'round', 1)")
    shows(picture, 1, "stump")


def test_keys_in_a_player_are_no_commands_to_jupyter(tab):
    cells = tab.locator(".code_cell")
    before = cells.count()
    box(tab, 0).locator(".adaboost-player").click()
    press(tab, "x", "b", "b")  # cut this cell, and add two below
    assert printed(tab, "1") == "1" and cells.count() == before
    expect(tab.locator(".ab-live")).to_have_count(len(CELLS) - 1)


def test_a_long_run_fetches_its_rounds(tab):
    drag_to_the_end(tab, box(tab, 1).get_by_role("slider", name="Round"))
    expect(box(tab, 1)).to_contain_text("Round 40 of 40")


def test_a_lessons_slider(tab):
    expect(box(tab, 2)).to_contain_text("x is 0")
    drag_to_the_end(tab, box(tab, 2).get_by_role("slider", name="x"))
    expect(box(tab, 2)).to_contain_text("x is 9")
    assert box(tab, 2).locator("img, svg").first.bounding_box()["height"] > 200


def test_the_playground(tab):
    plot = box(tab, 3).locator("[data-panel=data]")
    for tool, place in (("Add +1", 150), ("Add −1", 300)):
        button = box(tab, 3).get_by_role("button", name=tool)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        plot.click(position={"x": place, "y": 120})
    expect(box(tab, 3)).to_contain_text("Round 1 of 1")
    assert printed(tab, "ground.data.y") == "[ 1 -1]"
    choose(box(tab, 3).get_by_label("Start from"), "xor")
    expect(box(tab, 3)).to_contain_text("Round 50 of 50")


def test_the_drill(tab):
    drill = box(tab, 4)
    alpha = ab.problem(5).trace.round(1).alpha
    for typed, words in ((2 * alpha, "was left out"), (alpha, "Round 1: right so far.")):
        drill.get_by_label("α").clear()
        drill.get_by_label("α").press_sequentially(f"{typed:.4f}")
        press(tab, "Enter")
        expect(drill).to_contain_text(words)
    drill.get_by_role("button", name="Next round").click()
    expect(drill).to_contain_text("Round 2 of 3")


def test_the_upload_button_with_one_file_and_then_another(tab):
    picker = box(tab, 5)
    for name, first in (("mine.csv", 1.5), ("我的.csv", 2.5), ("我的.csv", 3.5)):
        table = f"体重,结果\n{first},是\n7,否\n".encode("gbk")
        with tab.expect_file_chooser() as chooser:
            picker.get_by_text("Upload a table").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": table})
        expect(picker).to_contain_text("Now choose from the last list.")
        expect(picker).to_contain_text(name)
        choose(picker.get_by_label("Label column"), "结果")
        expect(picker).to_contain_text("1 of class +1")
        assert printed(tab, "picker.data.X.ravel().tolist()") == f"[{first}, 7.0]"


@pytest.mark.own_page
def test_jupyterlab_shows_a_player_that_works_and_says_how_to_get_the_rest(lab, page):
    lab.open(page, BOOK, "ab.play(trace)")
    expect(page.get_by_text("%pip install -U ipywidgets")).to_be_visible()
    player = page.frame_locator(".jp-OutputArea iframe")
    player.get_by_role("button", name="Next").click()
    shows(player.locator(".adaboost-player"), 1, "stump")
