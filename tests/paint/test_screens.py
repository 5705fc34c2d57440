"""The player on a phone, a laptop and a projector: nothing overlaps, and all is in reach."""

import re

import pytest

import adaboost_teach as ab
from tests.helpers.driving import BOOK, FAULTS, expect, press, printed, run_again, shows

CLASSICS = ["textbook_1d", "five_points"]
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
SCREENS = {
    "phone": PHONE,
    "narrow": {"viewport": {"width": 700, "height": 650}},
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "projector": {"viewport": {"width": 1280, "height": 720}},
}

SHARES_IN_VIEW = """parts => new Promise(done => {
    const observer = new IntersectionObserver(entries => {
        observer.disconnect();
        done(entries.map(entry => entry.intersectionRatio));
    });
    for (const part of parts) observer.observe(document.querySelector(part));
})"""


@pytest.fixture
def screen(browser):
    contexts, errors = [], []

    def new_page(name):
        contexts.append(browser.new_context(**SCREENS[name], reduced_motion="reduce"))
        (page := contexts[-1].new_page()).on("pageerror", lambda error: errors.append(error))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


def saved(page, folder, trace, **options):
    ab.play(trace, **options).save(folder / "a.html")
    page.goto((folder / "a.html").as_uri())
    page.wait_for_selector(".adaboost-player")
    return page.locator(".adaboost-player")


def classic(name):
    return ab.boost(getattr(ab.datasets, name)())


def painted(page):
    page.evaluate(
        "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def share_the_screen(page):
    parts = [".ab-round", ".ab-moves", ".ab-sentence", ".ab-formula", ".ab-plot"]
    if min(page.evaluate(SHARES_IN_VIEW, parts)) < 0.99:  # it may still be settling
        for part in parts:
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99, timeout=2000)


@pytest.mark.parametrize("size", SCREENS)
@pytest.mark.parametrize("name", CLASSICS)
def test_no_step_of_a_classic_has_an_overlap(screen, tmp_path, size, name):
    page, trace, faults = screen(size), classic(name), {}
    picture = saved(page, tmp_path, trace)
    if size == "projector":
        press(page, "f")
        page.wait_for_function("document.fullscreenElement")
    for step in range(7 * len(trace)):
        painted(page)
        faults |= dict.fromkeys(picture.evaluate(FAULTS), divmod(step, 7))
        share_the_screen(page)
        press(page, "PageDown")
    for show in ("errors", "curves", "history", "bound", "margins", "features", "heaviest"):
        page.get_by_label("Chart").select_option(show)
        painted(page)
        faults |= dict.fromkeys(picture.evaluate(FAULTS), show)
    assert not faults
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", SCREENS)
def test_a_page_says_that_it_lacks_rounds_on_every_screen(screen, tmp_path, size):
    trace = ab.boost(ab.datasets.textbook_1d(), rounds=300, stop_at_zero_error=False)
    ab.play(trace, round=300, step="normalise").save(tmp_path / "a.html", rounds=[1, 300])
    page = screen(size)
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.get_by_text("holds 2 of the 300 rounds")).to_be_in_viewport(ratio=1)
    assert not page.locator(".adaboost-player").evaluate(FAULTS)


def test_that_check_sees_an_overlap(screen, tmp_path):
    picture = saved(page := screen("laptop"), tmp_path, classic("textbook_1d"))
    page.add_style_tag(content="[data-mark^=text] text { font-size: 40px }")
    assert "#1 / #2" in picture.evaluate(FAULTS)


@pytest.mark.parametrize("size", ["phone", "narrow", "laptop"])
def test_in_jupyterlab_the_controls_sentence_and_picture_share_the_screen(
    lab, page, screen, size
):
    page = screen(size) if size == "phone" else page  # only a phone needs a tab of its own
    page.set_viewport_size(SCREENS[size]["viewport"])
    lab.open(page, BOOK, "ab.play(trace, round=2)")
    shows(picture := page.locator(".adaboost-player"), 2, "weights")
    if size == "phone" and page.locator("#filebrowser").is_visible():
        lab.command(page, "application:toggle-left-area")
    page.wait_for_timeout(500)
    page.locator(".adaboost-box").evaluate("box => box.scrollIntoView({ block: 'start' })")
    for _ in range(7):
        painted(page)
        share_the_screen(page)
        assert not picture.evaluate(FAULTS)
        page.get_by_role("button", name="Next").click()
    if size == "phone":
        fit_a_finger(page, ".noUi-touch-area")


def fit_a_finger(page, slider):
    targets = page.locator(f".ab-buttons :is(button, select, .ab-predict), {slider}")
    boxes = [target.bounding_box() for target in targets.locator("visible=true").all()]
    assert len(boxes) == 9 and min(min(box["width"], box["height"]) for box in boxes) >= 43.9


def swipe(page, start, dx, dy=0):
    device = page.context.new_cdp_session(page)
    for k, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        at = {"x": start[0] + dx * k / 4, "y": start[1] + dy * k / 4}
        device.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at] if k < 5 else []}
        )


def test_a_phone_swipes_taps_and_fills_its_screen(screen, tmp_path):
    page = screen("phone")
    picture = saved(page, tmp_path, classic("textbook_1d"), round=3, step="normalise")
    fit_a_finger(page, ".ab-round input")
    swipe(page, (300, 500), -150)
    shows(picture, 3, "vote")
    picture.locator("[data-mark='text value'] text", has_text="−0.53").tap(force=True)
    expect(picture.locator(".ab-probe")).to_contain_text("f ≈ −0.5260, so the vote is −1")
    swipe(page, (100, 500), 150)
    shows(picture, 3, "normalise")
    expect(picture.locator(".ab-probe")).to_be_hidden()
    page.get_by_role("button", name="Full screen").tap()
    page.wait_for_function("document.fullscreenElement")
    painted(page)
    assert not picture.evaluate(FAULTS)
    share_the_screen(page)
    swipe(page, (200, 600), -20, -200)  # that is a scroll
    shows(picture, 3, "normalise")


def amounts(picture):
    texts = picture.locator(".ab-probe .ab-amount").all_text_contents()
    return [float(text.replace("−", "-")) for text in texts]


def test_pointing_at_a_place_lays_its_votes_end_to_end(screen, tmp_path):
    trace = classic("five_points")
    picture = saved(screen("laptop"), tmp_path, trace, round=7, step="vote")
    for text, x in (("+0.46", [1.4, 1.3]), ("−1.28", [1, 1.3]), ("+1.11", [2, 2])):
        picture.locator("[data-panel=data] text", has_text=text).hover(force=True)
        *votes, f = amounts(picture)
        assert votes == [round(r.alpha, 4) * r.stump.predict([x])[0] for r in trace]
        assert f == pytest.approx(sum(votes))
        bars = [bar.bounding_box() for bar in picture.locator(".ab-track i").all()]
        ends = [
            (b["x"], b["x"] + b["width"])[:: 1 if v > 0 else -1]
            for b, v in zip(bars, [*votes, f], strict=True)
        ]
        assert [start for start, _ in ends[1:-1]] == pytest.approx(
            [end for _, end in ends[:-2]], abs=1
        )
        assert ends[-1] == pytest.approx((ends[0][0], ends[-2][1]), abs=1)


def test_a_folded_chain_adds_up_as_written(screen, tmp_path):
    page, trace = screen("laptop"), ab.boost(ab.datasets.moons(30, noise=0.2), rounds=11)
    picture = saved(page, tmp_path, trace, round=11)
    for key, true in zip("annnn", trace.decision_function(trace.data), strict=False):
        press(page, key)
        *votes, f = amounts(picture)
        assert len(votes) == 6 and f == pytest.approx(sum(votes))
        assert f == pytest.approx(true, abs=2e-4)


def test_any_spot_can_be_asked_by_keyboard(screen, tmp_path):
    page = screen("laptop")
    card = (picture := saved(page, tmp_path, classic("textbook_1d"), round=3)).locator(
        ".ab-probe"
    )
    press(page, "a")
    expect(card).to_contain_text("Point 1: weight 1/8")
    press(page, "n", "n", "n")
    expect(card).to_contain_text("Point 4")
    assert amounts(picture) == [-0.4236, 0.6496, -0.752, -0.526]
    press(page, *["ArrowRight"] * 7)
    expect(card).to_contain_text("f ≈ +0.9780, so the vote is +1")
    press(page, "Escape", "ArrowLeft")
    expect(card).to_be_hidden()
    shows(picture, 3, "normalise")


def test_a_point_and_its_band_light_each_other(screen, tmp_path):
    picture = saved(screen("laptop"), tmp_path, classic("five_points"), round=3, show="history")
    picture.locator("[data-panel=data] [data-mark='text label'] text", has_text="4").hover(
        force=True
    )
    lit, band = (
        picture.locator(f"[data-panel=history] {part}")
        for part in (".ab-spot", "[data-mark^=bands] path")
    )
    assert lit.get_attribute("d") == band.nth(2).get_attribute("d")  # from the foot: 5, then 4
    band.nth(8).hover(force=True)
    expect(picture.locator(".ab-tip")).to_contain_text("Point 1")
    expect(picture.locator("[data-panel=data] .ab-spot")).to_have_attribute(
        "d", re.compile("^M")
    )


def test_the_focus_stays_on_each_control_that_is_used(lab, page):
    lab.open(page, BOOK, "ab.play(trace)")
    picture = page.locator(".adaboost-player")
    for name, step in (("Next", "stump"), ("alpha", "alpha"), ("Back", "error")):
        page.get_by_role("button", name=name).press("Enter")
        shows(picture, 1, step)
        expect(page.get_by_role("button", name=name)).to_be_focused()
    page.get_by_role("button", name="Ask a spot").press("Enter")
    expect(picture).to_be_focused()
    press(page, "n", "Escape")
    expect(picture.locator(".ab-probe")).to_be_hidden()
    expect(picture).to_be_focused()
    expect(page.locator(".jp-Cell")).to_have_count(2)  # no key reached the notebook


def test_after_a_restart_running_the_cells_brings_the_player_back(lab, page):
    lab.open(page, BOOK, "a = ab.play(trace, step='vote')\na")
    shows(picture := page.locator(".adaboost-player"), 1, "vote")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.get_by_text("This is not live")).to_be_visible()
    for cell in (0, 1):
        run_again(lab, page, cell)
    page.get_by_role("button", name="Next").click()
    shows(picture, 2, "weights")
    assert printed(page, "a.round, a.step") == "2 weights"


def test_a_playground_fetches_the_rest_of_its_round_after_an_edit(lab, page):
    lab.open(page, BOOK, "g = ab.playground(ab.datasets.five_points())\ng")
    shows(picture := page.locator(".adaboost-player"), 7, "vote")
    page.get_by_role("button", name="Ask a spot").click()
    expect(picture.locator(".ab-probe")).to_contain_text("Point 1")
    picture.locator(".ab-plot").first.click()  # this asks, and adds no point
    page.get_by_role("button", name="Ask a spot").click()
    picture.locator(".ab-plot").first.click()
    page.get_by_role("button", name="error").click()
    expect(picture).to_contain_text("Its error")
    assert printed(page, "len(g.data)") == "6"


def test_a_lesson_slider_has_a_name_a_phone_form_and_a_dark_one(lab, screen):
    page = screen("phone")
    lab.open(page, BOOK, "ab.slider(lambda x, a, b: f'{x}', 'width', 0, 9, panels=2)")
    expect(page.get_by_role("slider", name="width")).to_be_attached()
    page.wait_for_function(
        "(i = document.querySelector('.ab-drawing')) && i.naturalHeight > i.naturalWidth"
    )
    expect(drawing := page.locator(".ab-drawing")).to_have_css("filter", "none")
    page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    expect(drawing).to_have_css("filter", re.compile("invert"))


@pytest.mark.own_page
def test_the_card_leaves_a_playgrounds_picture_clear_as_the_screen_turns(lab, page):
    lab.open(page, BOOK, "ab.playground(rounds=5)", app="notebook")
    page.get_by_role("button", name="Ask a spot").click()
    expect(page.locator(".ab-probe.ab-beside")).to_be_visible()
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator(".ab-probe:not(.ab-beside)")).to_be_visible()
    painted(page)
    card, plot = (page.locator(part).first.bounding_box() for part in (".ab-probe", ".ab-plot"))
    assert card["y"] >= plot["y"] + plot["height"] - 1
    assert 0 <= card["x"] < card["x"] + card["width"] <= 390


def test_asking_ends_when_a_playground_is_emptied(lab, page):
    lab.open(page, BOOK, "g = ab.playground('empty')\ng.add(0, 0, 1)\ng.add(0.5, 0, -1)\ng")
    (ask := page.get_by_role("button", name="Ask a spot")).click()
    expect(page.locator(".ab-probe")).to_contain_text("+∞")
    printed(page, "g.undo()")
    expect(ask).to_have_attribute("aria-pressed", "false")
