"""Real sliders and keys: in JupyterLab, in Notebook 7, and on a saved page."""

import re
from functools import partial

import pytest

import adaboost_teach as ab
from adaboost_teach.scenes.replay import Replay
from tests.helpers.driving import BOOK, expect, in_each_app, press, printed, shows

HOSTILE = "ab.Dataset(range(4), ['</script><b>', '$5 or $6'] * 2, ['$5 or $6'])"


@pytest.fixture
def saved(page, tmp_path):
    """Opens a saved player with the network off, and fails on any request or error."""
    faults = []
    page.context.set_offline(True)
    page.on("request", lambda r: r.url.startswith("file:") or faults.append(r.url))
    page.on("pageerror", lambda error: faults.append(error))

    def open_saved(trace=None, rounds=None, **options):
        trace = ab.boost(ab.datasets.textbook_1d()) if trace is None else trace
        ab.play(trace, **options).save(tmp_path / "lecture.html", rounds=rounds)
        page.goto((tmp_path / "lecture.html").as_uri())
        page.wait_for_selector(".adaboost-player")
        return page.locator(".adaboost-player")

    yield open_saved
    assert not faults


@in_each_app
def test_controls_and_keys_move_one_player_only(lab, page, app):
    lab.open(page, BOOK, "a = ab.play(trace)\na", "ab.play(trace)", app=app)
    box, other = page.locator(".adaboost-box").first, page.locator(".adaboost-player").nth(1)
    picture = box.locator(".adaboost-player")
    shows(other, 1, "weights")
    box.get_by_role("slider", name="Round").press("ArrowRight")
    shows(picture, 2, "weights")
    box.get_by_role("button", name="error").click()
    expect(box.locator("[aria-live]")).to_contain_text("e₂ = 1/14 + 1/14 + 1/14 = 3/14")
    picture.click()
    press(page, "ArrowRight", "PageDown", "ArrowDown", "PageDown", "ArrowRight")
    shows(picture, 3, "weights")
    press(page, "PageUp", "ArrowLeft")
    shows(picture, 2, "normalise")
    box.get_by_role("button", name="Next").click()
    shows(picture, 2, "vote")
    box.get_by_role("button", name="Back").click()
    shows(picture, 2, "normalise")
    assert printed(page, "a.round, a.step") == "2 normalise"
    printed(page, "setattr(a, 'round', 3)")
    shows(picture, 3, "normalise")
    box.get_by_role("button", name="Play").click()
    shows(picture, 3, "vote")
    expect(box.get_by_role("button", name="Play")).to_be_visible()  # it stops at the end
    shows(other, 1, "weights")


def test_a_long_run_fetches_the_round_that_the_slider_ends_on(lab, page):
    run = "ab.boost(ab.datasets.moons(60, noise=0.2), rounds=400, stop_at_zero_error=False)"
    lab.open(page, BOOK, f"a = ab.play({run}, show='margins')\na")
    picture = page.locator(".adaboost-player")
    shows(picture, 1, "vote")
    page.get_by_role("slider", name="Round").focus()
    press(page, *["ArrowRight"] * 40)
    shows(picture, 41, "vote")
    assert printed(page, "a.round") == "41"
    shows(picture, 41, "vote")
    expect(picture.locator("[data-panel=margins]")).to_be_visible()


def test_names_stay_text_in_jupyterlab(lab, page):
    cells = (
        f"t = ab.boost({HOSTILE}, rounds=2)\nt",
        "ab.explain(t, 1)",
        "ab.play(t, step='stump')",
    )
    lab.open(page, BOOK, *cells, "from IPython.display import HTML\nHTML('$x$')")
    page.locator("mjx-container").wait_for()  # formulas have been typeset by now
    for output in page.locator(".jp-OutputArea-output").all()[:3]:
        expect(output).to_contain_text("if $5 or $6 ≤ 0.5, else −1 ($5 or $6)")
        expect(output).to_contain_text("(</script><b>)")


def test_playground_by_mouse_and_by_keys(lab, page):
    lab.open(page, BOOK, "g = ab.playground('empty')\ng")
    picture = page.locator(".adaboost-player")
    expect(picture).to_contain_text("add a point")
    area = picture.locator(".ab-plot").first.bounding_box()
    left, right, top = (
        (area["x"] + x * area["width"], area["y"] + y * area["height"])
        for x, y in ((0.3, 0.6), (0.8, 0.61), (0.3, 0.2))
    )

    def use(tool, place):
        page.get_by_role("button", name=tool).click()
        page.mouse.click(*place)

    use("Add +1", left)
    expect(picture).to_contain_text("both classes")
    use("Add −1", right)
    shows(picture, 1, "vote")
    page.mouse.down()
    page.mouse.move(*top, steps=12)
    page.mouse.up()
    expect(picture.locator("[data-mark='line vote'] path")).to_have_attribute(
        "d", re.compile(r"^M[\d.]+ ([\d.]+)L[\d.]+ \1$")
    )
    assert printed(page, "g.trace.round(1).stump.feature, g.data.y") == "1 [ 1 -1]"
    page.get_by_role("button", name="Undo").click()
    assert printed(page, "g.data.X[0, 1] == g.data.X[1, 1]") == "True"  # snapped in line
    use("Flip", left)
    expect(picture).to_contain_text("Choose “Add +1”")
    use("Remove", right)
    assert printed(page, "g.data.y") == "[-1]"

    # By keys too. Some are Jupyter's own, and none may reach it.
    page.get_by_label("Start from").focus()
    press(page, "ArrowDown", "ArrowDown")
    expect(picture).to_contain_text("Round 11 of 11")
    press(page, *["ArrowDown"] * 4)
    expect(picture).to_contain_text("No points yet")
    picture.focus()
    press(page, "e", "+", "ArrowRight", "-", "Shift+ArrowUp", "l", "Delete", "u", "u")
    expect(page.locator(".ab-voice")).to_contain_text("Point 2, of class −1, is at (0.1, 0.1).")
    cursor = picture.locator(".ab-cursor").bounding_box()
    point = picture.locator("[data-mark='points minus']").bounding_box()
    assert (
        cursor["x"] < point["x"] < point["x"] + point["width"] < cursor["x"] + cursor["width"]
    )
    press(page, "Escape", "ArrowLeft")
    shows(picture, 1, "normalise")
    assert printed(page, "g.data.X.tolist(), g.data.y") == "[[0.0, 0.0], [0.1, 0.1]] [ 1 -1]"
    expect(page.locator(".jp-Cell:visible")).to_have_count(2)


def test_progress_shows_and_goes(lab, page):
    slow = (
        "import time\n"
        "def slow(data):\n"
        "    return lambda D: time.sleep(0.25) or ab.ExactStumps()(data)(D)\n"
        "len(ab.boost(trace.data, rounds=20, learner=slow, stop_at_zero_error=False))"
    )
    lab.open(page, BOOK, slow)
    output = page.locator(".jp-Cell-outputArea").nth(1)
    expect(output).to_contain_text("Boosting, round")
    expect(output).to_have_text("[2]:20")


def test_saved_page_has_sliders_and_keys(saved, page):
    picture = saved()
    press(page, *["PageDown"] * 9)
    shows(picture, 2, "error")
    page.get_by_role("slider", name="Round").fill("2")
    page.get_by_role("button", name="alpha").click()
    shows(picture, 3, "alpha")
    expect(picture).to_contain_text("0.7520")


def test_saved_page_steps_over_rounds_that_it_lacks(saved, page):
    picture = saved(rounds=[1, 3], step="vote")
    press(page, "ArrowRight")
    shows(picture, 3, "weights")
    expect(picture).to_contain_text("holds 2 of the 3 rounds")


@pytest.mark.parametrize(("total", "again"), [(4, "weights"), (20, "vote")])
def test_no_move_on_a_saved_page_reaches_a_round_that_it_lacks(saved, page, total, again):
    page.clock.install()
    trace = ab.boost(ab.datasets.textbook_1d(), rounds=total, stop_at_zero_error=False)
    picture = saved(trace, rounds=[2, 3], round=3, step="vote")
    slider, number = page.get_by_role("slider", name="Round"), page.locator(".ab-round span")

    def rests_on(round, step):
        shows(picture, round, step)
        expect(number).to_have_text(str(round))

    def swipe(pixels):
        picture.dispatch_event("pointerdown", {"pointerType": "touch", "clientX": 300})
        picture.dispatch_event("pointerup", {"pointerType": "touch", "clientX": 300 + pixels})

    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.get_by_role("button", name="Play").click()  # from the end, it starts again
    rests_on(2, again)
    page.clock.run_for(30_000)
    rests_on(3, "vote")
    buttons = [page.get_by_role("button", name=name) for name in ("Back", "Next")]
    for back, on in (
        [partial(button.click, force=True) for button in buttons],  # dimmed at an end too
        (lambda: picture.press("ArrowLeft"), lambda: picture.press("PageDown")),
        (lambda: swipe(100), lambda: swipe(-100)),
    ):
        for move, end in ((back, (2, "weights")), (on, (3, "vote"))):
            for _ in range(15):
                move()
            rests_on(*end)
    for part, key, round in (
        (picture, "Shift+ArrowLeft", 2),
        (picture, "Shift+ArrowRight", 3),
        (slider, "ArrowLeft", 2),
        (slider, "End", 3),
    ):
        part.press(key)
        part.press(key)
        rests_on(round, "vote")


def test_saved_page_keeps_names_as_text(saved, page):
    picture = saved(ab.boost(eval(HOSTILE), rounds=2), step="stump")
    expect(picture).to_contain_text("(</script><b>)")
    page.get_by_text("As a table").click()
    expect(page.get_by_role("cell", name="(</script><b>)")).to_have_count(2)


def test_a_player_with_no_screen(saved, page):
    trace = ab.boost(ab.datasets.five_points())
    page.clock.install()
    picture = saved(trace)
    voice, table = page.locator("[aria-live]"), page.locator(".ab-table table")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)

    def heard(*keys):
        """Nothing is said until the keys rest."""
        for key in keys:
            press(page, key)
            page.clock.run_for(100)
            assert not voice.text_content()
        page.clock.run_for(400)
        return voice.text_content()

    assert not heard()
    assert heard("Shift+ArrowRight", "ArrowRight", "ArrowRight").count("Round") == 1
    assert "wrong on points 2 and 5" in voice.text_content()
    names = [each.get_attribute("aria-label") for each in picture.get_by_role("img").all()]
    assert " ".join(names) == Replay(trace).frame(2, "error").description

    assert not table.count()
    page.get_by_text("As a table").press("Space")
    row = table.get_by_role("row").filter(has=page.get_by_role("rowheader", name="2"))
    expect(row.get_by_role("cell")).to_have_text(["1.3", "1", "+1", "1/6", "−1, wrong"])
    assert (
        "wrong on" not in heard("p") and "wrong" not in page.locator(".ab-table").inner_text()
    )

    assert "x₁ = 1.3, x₂ = 1, label = +1" in heard("p", "a", "n")
    expect(row).to_contain_text("−0.1438")  # ½ ln(3/2) − ½ ln 2; the card adds rounded terms
    spot = re.search("x₁ ≈ (.+), x₂ ≈ (.+)f ≈ −0.1439, so the vote is −1", heard("ArrowUp"))
    assert float(spot[1]) == 1.3 and 1 < float(spot[2]) < 1.1

    page.set_viewport_size({"width": 320, "height": 600})
    page.locator(".ab-scroller").focus()
    press(page, "ArrowRight")
    expect(page.locator(".ab-scroller")).not_to_have_js_property("scrollLeft", 0)
    shows(picture, 2, "vote")


def test_pointing_at_a_point_lights_its_bar(saved, page):
    picture = saved(round=2)
    number = picture.locator("[data-mark='text label'] text", has_text="7").first
    tag, line = (
        number.bounding_box(),
        picture.locator("[data-mark='line guide']").bounding_box(),
    )
    page.mouse.move(tag["x"] + tag["width"] / 2, line["y"])
    expect(picture.locator(".ab-tip")).to_have_text("Point 7: weight 1/6, vote so far −0.4236")
    bar = picture.locator("[data-panel=bars] .ab-spot").bounding_box()
    tick = picture.locator("[data-panel=bars] .ab-axes text", has_text="7").bounding_box()
    assert bar["x"] < tick["x"] < bar["x"] + bar["width"]


@pytest.mark.parametrize("motion, glides", [("no-preference", True), ("reduce", False)])
def test_bars_glide_unless_motion_is_reduced(saved, page, motion, glides):
    page.emulate_media(reduced_motion=motion)
    page.clock.install()
    bars = saved(step="reweight").locator("[data-panel=bars] [data-mark='boxes plus bar'] path")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    press(page, "ArrowRight")
    shapes = set()
    for _ in range(4):
        shapes.add(bars.get_attribute("d"))
        page.clock.run_for(200)
    assert len(shapes) == (4 if glides else 1)


def test_predict_then_reveal(saved, page):
    picture = saved(step="error", predict=True)
    expect(picture).to_contain_text("what do they weigh together?")
    assert "3/10" not in picture.text_content()
    expect(picture.locator("[data-panel=data] [data-mark='points mistake']")).to_have_count(0)
    press(page, "PageDown")
    shows(picture, 1, "error")
    expect(picture).to_contain_text("= 3/10")
    press(page, "PageDown")
    expect(picture).to_contain_text("How large a coefficient")
    press(page, "PageUp")  # a step that one comes back to asks again
    expect(picture).to_contain_text("what do they weigh together?")


def test_the_votes_question_gives_nothing_away(saved, page):
    picture = saved(step="vote", predict=True)
    expect(picture).to_contain_text("does the vote get wrong?")
    expect(picture.locator("[data-mark*=mistake]")).to_have_count(0)
    press(page, "PageDown")
    expect(picture.locator("[data-panel=data] [data-mark*=mistake]")).to_have_count(1)


def test_keys_work_after_a_click_on_blank_space_and_in_capitals(saved, page):
    picture = saved()
    page.mouse.click(5, 1600)
    press(page, "PageDown", "ArrowRight")
    shows(picture, 1, "error")
    page.get_by_role("slider", name="Round").focus()
    press(page, "P")
    expect(picture).to_have_attribute("data-asking", "true")


def test_full_screen_fits_a_projector(saved, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    picture = saved(round=3, step="normalise")
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    formula = picture.locator(".ab-formula")
    expect(formula).to_be_in_viewport(ratio=1)
    assert formula.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 24
    press(page, "PageDown")
    shows(picture, 3, "vote")
