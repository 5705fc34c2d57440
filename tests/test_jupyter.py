"""Restarts, saving, running a cell again, and the user's own Jupyter settings."""

import re

import nbformat
import pytest
from lab import running_lab
from nbformat.sign import NotebookNotary
from test_browser import BOOK, choose, expect, press, printed, shows

from adaboost_teach.jupyter import LIVE_WIDGET
from adaboost_teach.refresh import refresh

SLIDER = "ab.slider(lambda x, ax: f'x is {x}', 'x', 0, 9)"
OWN_SETTINGS = """
def stamp(model, **_):
    model["content"]["metadata"]["stamped"] = True
c.FileContentsManager.pre_save_hook = stamp
c.ServerApp.tornado_settings = {"headers": {"X-Mine": "kept"}}
"""


def run_again(lab, page, cell):
    page.evaluate("n => jupyterapp.shell.currentWidget.content.activeCellIndex = n", cell)
    page.evaluate("async () => void await jupyterapp.commands.execute('notebook:run-cell')")


def save(page):
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def places(picture, *points):
    """Where these points of the unit square are on the screen."""
    ticks = picture.locator(
        "[data-panel=data] .ab-axes text", has_text=re.compile(r"^−?1(\.0)?$")
    )
    expect(ticks).to_have_count(4)
    boxes = [tick.bounding_box() for tick in ticks.all()]
    left, right = (box["x"] + box["width"] / 2 for box in boxes[:2])
    low, high = (box["y"] + box["height"] / 2 for box in boxes[2:])
    return [
        (left + (x + 1) / 2 * (right - left), low + (y + 1) / 2 * (high - low))
        for x, y in points
    ]


@pytest.mark.parametrize("stop", ["session.kernel.restart()", "shutdown()"])
def test_a_widget_with_no_kernel_says_so_and_cannot_be_moved(lab, page, stop):
    lab.open(page, BOOK, SLIDER, "ab.play(trace)", "ab.drill(1)", "ab.upload()")
    notices = page.get_by_text("Run this cell again").locator("visible=true")
    expect(page.get_by_role("button", name="Upload a table")).to_be_visible()
    shows(page.locator(".adaboost-player"), 1, "weights")
    expect(notices).to_have_count(0)
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{stop}")
    expect(notices).to_have_count(4)
    expect(page.locator(".ab-live [role=slider]").locator("visible=true")).to_have_count(0)
    expect(page.locator(".ab-live > :not(.ab-notice, [inert])")).to_have_count(0)
    icons = "parts => parts.filter(p => getComputedStyle(p, '::before').display !== 'none')"
    assert page.locator(".jupyter-widgets-disconnected").evaluate_all(icons) == []


def test_stored_widget_state_looks_live_only_where_it_works(lab, page):
    cells = [nbformat.v4.new_code_cell(code) for code in (BOOK, SLIDER, "ab.play(trace)")]
    metadata = {"widgets": {}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "s.ipynb"
    )
    refresh(lab.folder / "s.ipynb")
    notary = NotebookNotary(data_dir=str(lab.log.parent / "data"))
    notary.sign(nbformat.read(lab.folder / "s.ipynb", 4))  # as its author's would be
    notary.store.close()
    lab.visit(page, "s.ipynb")
    page.get_by_role("button", name="Next").click()
    shows(page.locator(".adaboost-player"), 1, "stump")
    expect(page.get_by_text("Run this cell again").locator("visible=true")).to_have_count(1)
    expect(page.get_by_role("slider")).to_have_count(1)


def test_plain_jupyterlab_stores_our_stills_and_leaves_other_widgets(browser, page, tmp_path):
    with running_lab(tmp_path, program=["jupyterlab"]) as plain:
        other = "import ipywidgets\nipywidgets.Button(description='Mine')"
        name = plain.open(page, BOOK, "ab.play(trace)", other)
        expect(page.get_by_role("button", name="Mine")).to_be_visible()
        save(page)
    _, ours, theirs = nbformat.read(tmp_path / name, 4).cells
    assert set(ours.outputs[0].data) == {"image/png", "text/plain"}
    assert LIVE_WIDGET in theirs.outputs[0].data


@pytest.mark.parametrize(
    ("root", "start"), [(None, ""), ("elsewhere", ""), (".", "my course/")]
)
def test_the_launcher_keeps_the_users_settings(browser, page, tmp_path, root, start):
    (tmp_path / "elsewhere").mkdir()
    program = "adaboost_teach.course", "my course"
    config = OWN_SETTINGS + (f"c.ServerApp.root_dir = {str(tmp_path / root)!r}" if root else "")
    with running_lab(tmp_path, program=program, config=config) as lab:
        address = re.search(r"http://127\.0\.0\.1:\d+/\S+token=\w+", lab.log.read_text())[0]
        assert page.goto(address).headers["x-mine"] == "kept"
        expect(page.get_by_role("heading", name="AdaBoost, round by round")).to_be_visible()
        context = "jupyterapp.shell.currentWidget.context"
        assert page.evaluate(f"{context}.path") == f"{start}00-start.ipynb"
        save(page)
    assert nbformat.read(tmp_path / "my course" / "00-start.ipynb", 4).metadata.stamped


def test_a_saved_page_is_linked_and_says_how_to_start_it(lab, page):
    name = lab.open(
        page, BOOK, "ab.play(trace).save('out/my #1.html')", "ab.homework([1], 'hw');"
    )
    expect(page.get_by_role("link", name="hw/key.html")).to_be_visible()
    save(page)
    assert not any(cell.outputs for cell in nbformat.read(lab.folder / name, 4).cells)
    page.get_by_role("link", name="out/my #1.html").click()
    viewer = page.frame_locator(".jp-HTMLViewer iframe")
    expect(viewer.get_by_text("This player needs scripts")).to_be_visible()
    page.get_by_role("button", name="Trust HTML").click(
        force=True
    )  # 4.2 covers it with a label
    shows(viewer.locator(".adaboost-player"), 1, "weights")
    expect(viewer.get_by_text("This player needs scripts")).to_have_count(0)


@pytest.mark.parametrize("hash_seed", range(4))
def test_the_playground_follows_a_run_that_grows(lab, page, hash_seed):
    lab.open(page, BOOK, "g = ab.playground('empty')\ng", hash_seed=hash_seed)
    picture = page.locator(".adaboost-player")
    points = [(-0.5, 0.5), (0.6, 0.7), (-0.3, -0.5), (0.1, 0.3), (0.8, -0.2), (0.3, -0.7)]
    for n, (point, label) in enumerate(zip(points, "++−−−+", strict=True), 1):
        page.get_by_role("button", name=f"Add {label}1").click()
        page.mouse.click(*places(picture, point)[0])
        expect(
            picture.locator("[data-panel=data] [data-mark='text label'] text")
        ).to_have_count(n)
    assert printed(page, "g.round, len(g.trace)") == "3 3"
    expect(picture).to_contain_text("Round 3 of 3")
    expect(page.get_by_role("slider", name="Round")).to_have_attribute("aria-valuenow", "3.0")


def test_a_double_click_is_one_edit_and_a_drawing_outlives_its_cell(lab, page):
    start = "g = ab.playground('empty')\nfor x in (-0.8, 0, 0, 0.8): g.add(x, x, 1)\ng"
    lab.open(page, BOOK, start)
    picture = page.locator(".adaboost-player")
    page.get_by_role("button", name="Remove").click()
    page.mouse.dblclick(*places(picture, (-0.8, -0.8))[0])
    assert printed(page, "g.data.X[:, 0]") == "[0.  0.  0.8]"
    run_again(lab, page, 1)
    expect(page.get_by_text("Your drawing is kept")).to_be_visible()
    assert printed(page, "g.data.X[:, 0]") == "[0.  0.  0.8]"
    choose(page.get_by_label("Start from"), "the cell's points")
    assert printed(page, "len(g.data)") == "4"


def test_one_slide_of_noise_is_one_step_to_undo(lab, page):
    lab.open(page, BOOK, "g = ab.playground('diagonal', rounds=3)\ng")
    handle, flipped = page.get_by_role("slider", name="Noise"), []
    for _ in range(2):
        handle.hover()
        page.mouse.down()
        page.mouse.move(handle.bounding_box()["x"] + 50, handle.bounding_box()["y"], steps=6)
        page.mouse.up()
        flipped.append(int(printed(page, "g.data.flipped.sum()")))
    assert 0 < flipped[0] < flipped[1]
    for earlier in (flipped[0], 0):
        page.get_by_role("button", name="Undo").click()
        assert printed(page, "g.data.flipped.sum()") == str(earlier)


@pytest.mark.parametrize("full_screen", [False, True])
def test_a_clicker_works_after_a_click_on_any_control(lab, page, full_screen):
    lab.open(page, BOOK, "ab.play(trace)")
    box, picture = page.locator(".adaboost-box"), page.locator(".adaboost-player")
    picture.click()
    if full_screen:
        press(page, "F")
        page.wait_for_function("document.fullscreenElement")
    controls = box.locator(".ab-controls").last
    for click in (
        lambda: None,
        lambda: controls.click(position={"x": controls.bounding_box()["width"] - 4, "y": 4}),
        lambda: box.get_by_label("Chart").focus(),
    ):
        box.get_by_role("button", name="stump").click()
        shows(picture, 1, "stump")
        click()
        for step in ("error", "alpha", "reweight"):
            press(page, "PageDown")
            shows(picture, 1, step)
