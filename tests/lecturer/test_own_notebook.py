"""A lecturer's own notebook shows what Jupyter shows: as a deck, a handout and a web page."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.refresh import refresh
from tests.helpers.notebooks import CONDA, code, text, write, write_with_everything
from tests.helpers.project import need
from website.build import build

pytestmark = pytest.mark.usefixtures("forked_kernels")


@pytest.fixture(scope="module", params=["slides", "handout", "site"])
def made(request, tmp_path_factory):
    source = write_with_everything(tmp_path_factory.mktemp("own") / "课 1" / "mine.ipynb")
    if request.param == "site":
        need("npm", "node")
        return build(source.parent, source.parent.parent / "site")
    return getattr(ab, request.param)(source)


@pytest.fixture
def shown(page, made):
    page.goto(made.as_uri())
    return page.locator("main")


def test_its_formulas(shown):
    assert not shown.locator(".katex-error, x-maths, [style*='#cc0000']").count()
    formulas = [
        re.sub(r"[\s\u200b]", "", seen)
        for seen in shown.locator(".katex-html:not(div[hidden] *)").all_text_contents()
    ]
    assert formulas[1:5] == ["x∈Q", "ℓ(x)", "signumx", "boxedwords"]
    assert formulas[5].endswith("(1)(2)") and formulas[6] == "(2)"
    assert formulas[7:9] == ["W", "n_trees"]
    assert formulas[9:] == ["u=v", "P(y∣x)", "∥w∥", "p<q", "ℓ(m)", "97"]
    assert shown.locator("td .katex").count() == 2
    assert "as $5 and $6 show" in shown.text_content()


def test_its_outputs(shown):
    shown.evaluate("all => all.querySelectorAll('.highlight').forEach(code => code.remove())")
    words = shown.text_content()
    assert not re.search(r"object>|IntSlider|a warning|\[31m|secret-", words)
    for seen in ("red words", "ZeroDivisionError: division by zero", "720", "only in Jupyter"):
        assert seen in words
    expect(shown.locator("strong")).to_have_text("bold words")


def test_a_wide_table_stays_in_its_place(page, shown):
    """On a web page it scrolls. On paper and on a slide it must shrink."""
    table = shown.locator("table.dataframe")
    page.evaluate("document.fonts.ready")
    table.evaluate("t => window.Reveal?.slide(Reveal.getIndices(t.closest('section')).h)")
    page.wait_for_function(
        """table => {
            const around = table.closest(".wide");
            const scrolls = Boolean(around.closest("#lesson"));
            const [own, room] = [table, around].map(part => part.getBoundingClientRect().width);
            return own > 0 && (scrolls ? room < innerWidth : own <= room + 1);
        }""",
        arg=table.element_handle(),
    )


def test_its_pictures_and_links(shown):
    widths = shown.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)")
    assert widths[:6] == [24, 24, 24, 24, 33, 24] and len(widths) == 7 and widths[6] > 200
    for words in ("titled", "in HTML", "by name"):
        link = shown.locator("a", has_text=words).evaluate("link => link.href")
        assert Path(url2pathname(urlsplit(link).path)).read_text() == "to read"


@pytest.mark.slow
def test_refresh_runs_a_notebook_whose_kernel_is_on_another_machine(tmp_path):
    path = write(tmp_path / "a.ipynb", code("6 * 7"), kernelspec=CONDA)
    refresh(path)
    notebook = nbformat.read(path, 4)
    assert notebook.cells[0].outputs[0].data["text/plain"] == "42"
    assert notebook.metadata.kernelspec == CONDA


def test_a_missing_kernel_of_another_language_is_named(tmp_path):
    kernel = {"name": "ir-4", "display_name": "R", "language": "R"}
    with pytest.raises(ValueError, match="ir-4, is not installed"):
        ab.slides(write(tmp_path / "a.ipynb", code("x <- 1"), kernelspec=kernel))


@pytest.mark.slow
@pytest.mark.parametrize("make", ["slides", "handout"])
def test_a_notebook_may_ask_for_its_own_page(tmp_path, make):
    own = code(f"import adaboost_teach as ab\nab.{make}('a.ipynb')\nprint(6 * 7)")
    page = getattr(ab, make)(write(tmp_path / "a.ipynb", own))
    assert "<pre>42\n</pre>" in page.read_text("utf-8")


@pytest.mark.slow
def test_a_handout_has_a_players_picture_and_nothing_of_the_lecturers(tmp_path):
    cells = [
        code("import adaboost_teach as ab\nab.play(ab.boost([1, 2], [0, 1]))"),
        text("secret-note", slide="notes"),
        text("secret-private", "private"),
        code("1 / 0", "jupyter-only"),
    ]
    page = ab.handout(write(tmp_path / "a.ipynb", *cells)).read_text("utf-8")
    assert page.count('<img src="data:image/png') == 1 and "secret-" not in page


def test_a_missing_picture_is_named(tmp_path):
    with pytest.warns(UserWarning, match="no file .*gone.png"):
        ab.handout(write(tmp_path / "a.ipynb", text("![](gone.png)")))


DECK = [
    text("## First $x^2$"),
    code("import adaboost_teach as ab\nab.play(ab.boost(ab.datasets.textbook_1d()))"),
]


@pytest.mark.parametrize("make", ["slides", "handout"])
def test_the_link_in_jupyterlab_opens_a_page_that_works(lab, page, make):
    write(lab.folder / f"{make}.ipynb", *DECK)
    lab.open(page, f"import adaboost_teach as ab\nab.{make}('{make}.ipynb');")
    page.get_by_role("link", name=f"handouts/{make}.html").click(timeout=90_000)
    viewer = page.frame_locator(".jp-HTMLViewer iframe")
    expect(viewer.get_by_text("press “Trust HTML”")).to_be_visible()
    expect(viewer.locator("h2")).to_be_hidden()
    page.get_by_text("Trust HTML", exact=True).click()
    expect(viewer.locator("h2 .katex")).to_be_visible()
    expect(viewer.get_by_text("press “Trust HTML”")).to_have_count(0)
    if make == "slides":
        viewer.locator("h2").click()
        steps_through(page, viewer)


@pytest.mark.own_page
def test_a_deck_works_in_a_tab_of_jupyters_own(lab, page):
    """There, the deck and each of its players are in sandboxes of their own."""
    ab.slides(write(lab.folder / "tab.ipynb", *DECK))
    page.goto(f"{lab.url}files/handouts/tab.html?token={lab.token}")
    expect(page.locator("h2 .katex")).to_be_visible()
    steps_through(page, page)


def steps_through(page, deck):
    player = deck.frame_locator("[name=slide]").locator(".adaboost-player")
    expect(player).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("PageDown")
    expect(player).to_have_attribute("data-step", "stump")
    player.click(position={"x": 5, "y": 5})
    page.keyboard.press("PageDown")
    expect(player).to_have_attribute("data-step", "error")
    page.keyboard.press("PageUp")
    expect(player).to_have_attribute("data-step", "stump")
