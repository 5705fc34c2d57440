"""The two lecture decks under a clicker, and the revision sheet on paper."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import adaboost_teach as ab
from tests.helpers.files import pages_in
from tests.helpers.project import ROOT

LESSONS = ROOT / "notebooks"
# All that the class can see, as text: a click that changes none of it was a wasted one.
SEEN = """() => {
  const all = (selector) => [...Reveal.getCurrentSlide().querySelectorAll(selector)];
  const seen = (part) => part.innerText || part.querySelector("img")?.src;
  const parts = all("h1, h2, .fragment.visible").map(seen);
  const players = all("iframe").map((frame) => frame.contentDocument.body.innerText);
  return [...parts.filter(Boolean), ...players].join("|");
}"""


@pytest.fixture
def hall(browser):
    with browser.new_context(viewport={"width": 1024, "height": 768}, offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith("http") and faults.append(r.url))
        yield page
        assert faults == []


def open_deck(page, path):
    page.goto(path.as_uri())
    page.wait_for_function("Reveal.isReady()")


def click(page, key="PageDown"):
    before = page.evaluate(SEEN)
    page.keyboard.press(key)
    page.wait_for_function(f"before => ({SEEN})() !== before", arg=before, timeout=5000)


@pytest.mark.parametrize("name", ["lecture-1", "lecture-2", "zh/lecture-1", "zh/lecture-2"])
def test_a_clicker_goes_from_the_first_slide_to_the_last(hall, tmp_path, name):
    open_deck(hall, ab.slides(LESSONS / f"{name}.ipynb", tmp_path / "deck.html"))
    assert not hall.locator(".katex-error").count() and hall.locator(".katex").count() > 30
    assert "$" not in hall.evaluate(
        "[...document.querySelectorAll('section > :not(aside)')].map(p => p.textContent).join()"
    )
    moments = set()
    while hall.evaluate("!Reveal.isLastSlide() || Reveal.availableFragments().next"):
        click(hall)
        assert hall.evaluate("Reveal.getCurrentSlide().style.fontSize") in (
            "",
            "100%",
            "96%",
            "92%",
        )
        for player in hall.locator("section.present iframe").all():
            moments.add(player.content_frame.locator(".ab-heading").inner_text())
    assert len(moments) > 25 and hall.evaluate("Reveal.getProgress()") == 1


@pytest.fixture(scope="module")
def own_lecture(tmp_path_factory):
    """As a lecturer would edit one."""
    path = tmp_path_factory.mktemp("own") / "mine.ipynb"

    def of_type(kind):
        return {"metadata": {"slideshow": {"slide_type": kind}}}

    play = "import adaboost_teach as ab\nbook = ab.boost(ab.datasets.textbook_1d())\n"
    play += "ab.play(book, step='normalise', predict=True)"
    cells = [
        new_markdown_cell("# Mine\n\n## A player"),
        new_code_cell(play),
        new_markdown_cell("## Only for me", **of_type("notes")),
        new_markdown_cell("Left out", **of_type("skip")),
        new_markdown_cell(
            "## Quiz\n\nWhy?\n\n<details><summary>A</summary>\n\nBecause $x<1$.\n\n</details>"
        ),
        new_code_cell("print('<b>$5 or $6')", **of_type("slide")),
    ]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def test_a_lecturers_own_deck(hall, own_lecture):
    deck = ab.slides(own_lecture)
    assert deck == own_lecture.parent / "handouts" / "mine.html"
    open_deck(hall, deck)
    assert hall.title() == "Mine" and hall.evaluate("Reveal.getTotalSlides()") == 4
    player = hall.frame_locator("iframe").locator(".adaboost-player")
    click(hall)
    expect(player).to_contain_text("what share do the mistakes hold?")
    player.click(position={"x": 5, "y": 5})  # the focus is now in the player
    click(hall)
    expect(player).to_contain_text("exactly half")
    click(hall)
    expect(player).to_have_attribute("data-step", "vote")
    click(hall, "PageUp")
    expect(player).to_contain_text("exactly half")
    for _ in range(3):
        click(hall)
    expect(hall.locator("section details")).to_be_hidden()
    click(hall)
    expect(hall.locator("section details")).to_be_visible()
    click(hall)
    expect(hall.locator("section.present")).to_have_text("<b>$5 or $6")
    assert "Left out" not in deck.read_text("utf-8")


def test_the_speakers_notes(hall, own_lecture):
    open_deck(hall, ab.slides(own_lecture))
    click(hall)
    with hall.expect_popup() as popup:
        hall.keyboard.press("s")
    expect(popup.value.locator(".speaker-controls-notes")).to_contain_text("Only for me")


@pytest.mark.parametrize("edition", ["", "zh"])
def test_the_revision_sheet_prints_on_one_page(hall, tmp_path, edition):
    sheet = ab.handout(LESSONS / edition / "revision-sheet.ipynb", tmp_path / "sheet.html")
    hall.goto(sheet.as_uri())
    hall.evaluate("document.fonts.ready")
    text = hall.locator("main").inner_text()
    assert "规范化因子" in text and "$" not in text and "handouts/" not in text
    assert not hall.locator(".katex-error").count()
    for paper in ("A4", "Letter"):
        assert pages_in(hall.pdf(format=paper)) == 1, paper


def test_a_page_is_replaced_only_if_it_is_unedited(tmp_path):
    source, page = tmp_path / "notes.ipynb", tmp_path / "notes.html"
    for words in ("First", "Second"):
        nbformat.write(new_notebook(cells=[new_markdown_cell(f"# {words}")]), source)
        assert f"<title>{words}" in ab.handout(source, page).read_text("utf-8")
    for content in (page.read_bytes().replace(b"Second", b"Third"), b"my own page"):
        page.write_bytes(content)
        assert ab.handout(source, page).name == "notes (2).html"
        assert page.read_bytes() == content
    with pytest.raises(ValueError, match="must end in .html"):
        ab.handout(source, source)
