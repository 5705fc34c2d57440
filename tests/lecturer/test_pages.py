"""The two lecture decks under a clicker, and the revision sheet on paper."""

import nbformat
import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from tests.helpers.files import pages_in
from tests.helpers.notebooks import code, text, write
from tests.helpers.project import ROOT

LESSONS = ROOT / "notebooks"
each_lecture = pytest.mark.parametrize(
    "name", ["lecture-1", "lecture-2", "zh/lecture-1", "zh/lecture-2"]
)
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
    page.wait_for_function("window.Reveal?.isReady()")
    page.add_style_tag(content=".fragment { transition: none !important; }")  # fading is slow


def click(page, key="PageDown"):
    before = page.evaluate(SEEN)
    page.keyboard.press(key)
    page.wait_for_function(f"before => ({SEEN})() !== before", arg=before, timeout=5000)


@each_lecture
def test_a_lectures_notes_are_set(hall, tmp_path, name):
    """The website's decks have all of a lecture but its notes, which need no kernel."""
    cells = nbformat.read(LESSONS / f"{name}.ipynb", 4).cells
    texts = (cell for cell in cells if cell.cell_type == "markdown")
    open_deck(hall, ab.slides(write(tmp_path / "texts.ipynb", *texts)))
    assert hall.locator("aside.notes").count() > 5 and not hall.locator(".katex-error").count()
    assert not [
        cell for cell in cells if cell.cell_type == "code" and "slideshow" in cell.metadata
    ]


@each_lecture
def test_a_clicker_goes_from_the_first_slide_to_the_last(hall, site, name):
    edition, _, lecture = name.rpartition("/")
    open_deck(hall, site / edition / "handouts" / f"{lecture}.html")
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
            moments.add(player.content_frame.locator(".ab-heading, .ab-reading").inner_text())
    assert len(moments) > 25 and hall.evaluate("Reveal.getProgress()") == 1


@pytest.fixture(scope="module")
def own_deck(tmp_path_factory):
    """The deck of a lecture as a lecturer would edit one."""
    path = tmp_path_factory.mktemp("own") / "mine.ipynb"

    play = "import adaboost_teach as ab\nbook = ab.boost(ab.datasets.textbook_1d())\n"
    play += "ab.play(book, step='normalise', predict=True)"
    quiz = "## Quiz\n\nWhy?\n\n<details><summary>A</summary>\n\nBecause $x<1$.\n\n</details>"
    cells = [
        text("# Mine\n\n## A player"),
        code(play),
        text("## Only for me", slide="notes"),
        text("Left out", slide="skip"),
        text(quiz),
        code("print('<b>$5 or $6')", slide="slide"),
    ]
    deck = ab.slides(write(path, *cells))
    assert deck == path.parent / "handouts" / "mine.html"
    return deck


def test_a_lecturers_own_deck(hall, own_deck):
    open_deck(hall, own_deck)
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
    assert "Left out" not in own_deck.read_text("utf-8")


def test_the_speakers_notes(hall, own_deck):
    open_deck(hall, own_deck)
    click(hall)
    with hall.expect_popup() as popup:
        hall.keyboard.press("s")
    expect(popup.value.locator(".speaker-controls-notes")).to_contain_text("Only for me")


@pytest.mark.parametrize("edition", ["", "zh"])
def test_the_revision_sheet_prints_on_one_page(hall, tmp_path, edition):
    sheet = ab.handout(LESSONS / edition / "revision-sheet.ipynb", tmp_path / "sheet.html")
    hall.goto(sheet.as_uri())
    hall.evaluate("document.fonts.ready")
    words = hall.locator("main").inner_text()
    assert "规范化因子" in words and "$" not in words and "handouts/" not in words
    assert not hall.locator(".katex-error").count()
    for paper in ("A4", "Letter"):
        assert pages_in(hall.pdf(format=paper)) == 1, paper


def test_a_page_is_replaced_only_if_it_is_unedited(tmp_path):
    source, page = tmp_path / "notes.ipynb", tmp_path / "notes.html"
    for words in ("First", "Second"):
        write(source, text(f"# {words}"))
        assert f"<title>{words}" in ab.handout(source, page).read_text("utf-8")
    for content in (page.read_bytes().replace(b"Second", b"Third"), b"my own page"):
        page.write_bytes(content)
        assert ab.handout(source, page).name == "notes (2).html"
        assert page.read_bytes() == content
    with pytest.raises(ValueError, match="must end in .html"):
        ab.handout(source, source)
