"""`ab.inline` under a server that lacks anywidget. .ci/hub makes that server, and runs this."""

import os
import re

import pytest

from tests.helpers.driving import BOOK, expect, press, run_again, shows
from tests.helpers.lab import running_lab

OVERFLOW = """frame => {
    const page = frame.contentDocument.documentElement;
    const spare = frame.clientHeight - page.getBoundingClientRect().height;
    return spare < 0 || spare > 2 || page.scrollWidth > page.clientWidth;
}"""
ALL_FIT = f"![...document.querySelectorAll('.jp-OutputArea iframe')].some({OVERFLOW})"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    with running_lab(folder, program=["jupyterlab"], python=os.environ["HUB_PYTHON"]) as server:
        yield server


def open_with_our_kernel(hub, page, *cells):
    return hub.open(page, *cells, hash_seed=0)  # a seed's kernel is this Python


def test_a_broken_widget_gives_the_line(hub, page):
    open_with_our_kernel(hub, page, BOOK, "ab.play(trace)")
    expect(page.get_by_text("Click to show javascript error").first).to_be_visible()
    expect(page.get_by_text("run ab.inline() in a cell")).to_be_visible()


def test_a_slider_follows_the_notebooks_theme_and_not_the_systems(hub, page):
    page.emulate_media(color_scheme="dark")
    cell = "ab.slider(lambda k, ax: f'k is {k}', 'k', 0, 1)"
    open_with_our_kernel(hub, page, f"{BOOK}\nab.inline()", cell)
    drawing = page.frame_locator("iframe[title]").locator(".ab-drawing")
    expect(drawing).to_have_css("filter", "none")
    page.add_style_tag(content="iframe { color-scheme: dark }")  # as the dark theme does
    run_again(hub, page, 1)
    expect(drawing).to_have_css("filter", re.compile("invert"))


def test_each_widget_shows_fits_takes_keys_and_outlasts_its_kernel(hub, page):
    page.set_viewport_size({"width": 1400, "height": 5000})
    cells = ["ab.play(trace)", "ab.playground()", "ab.drill(3)", "ab.upload()"]
    name = open_with_our_kernel(hub, page, f"{BOOK}\nab.inline()", *cells)
    expect(page.get_by_text("The upload button cannot show here")).to_be_visible()
    player = page.frame_locator("iframe[title]").first.locator(".adaboost-player")
    drill = page.frame_locator("iframe[title='A problem to work']")
    shows(player, 1, "weights")
    drill.get_by_text("Round 2", exact=True).click()
    expect(drill.get_by_text("Round 2 of 3")).to_be_visible()
    expect(page.locator(".jupyter-widgets")).to_have_count(0)
    page.wait_for_function(ALL_FIT)

    player.click()
    press(page, "ArrowRight", "Shift+ArrowRight", "x")  # in Jupyter, X would cut the cell
    shows(player, 2, "stump")
    press(page, "a", "Escape")  # this Esc only ends the asking
    expect(page.locator("iframe").first).to_be_focused()
    press(page, "Escape")
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    player.click()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and name in response.url
    ):
        press(page, "Control+s")

    hub.close_everything(page)
    hub.visit(page, name)
    player.click()
    press(page, "ArrowRight")
    shows(player, 1, "stump")
    hub.command(page, "application:toggle-left-area")
    page.set_viewport_size({"width": 390, "height": 5000})
    expect(player.locator(".ab-hint")).to_be_hidden()
    page.wait_for_function("document.querySelector('iframe').clientHeight > 800")
    page.wait_for_function(ALL_FIT)

    copy = hub.folder / "from-a-friend.ipynb"  # any change undoes the notebook's signature
    copy.write_bytes((hub.folder / name).read_bytes().replace(b"ab.upload()", b"ab.upload( )"))
    hub.close_everything(page)
    hub.visit(page, copy.name)
    expect(page.get_by_text("Run this cell, after those above")).to_have_count(3)
