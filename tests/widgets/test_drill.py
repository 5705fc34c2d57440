"""The drill widget: from Python, and in a real JupyterLab."""

import base64
import html
import math
import re

import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.interactive.drill_form import NO_FEATURE
from tests.helpers.driving import press
from tests.helpers.fronts import fill_in
from tests.helpers.papers import questions
from tests.helpers.students import Student


def shown(drill, part):
    """As the front end has it."""
    (front,) = drill._fronts
    return getattr(front, part) if front.has_trait(part) else front.sheet[part]


def marks(drill):
    return "".join(shown(drill, "marks").values())


def typing(threshold, error, alpha, Z, D_next):
    """The change that each box makes, as one is filled in after another."""
    for name, text in {"threshold": threshold, "error": error, "alpha": alpha, "Z": Z}.items():
        yield {name: text}
    for n in range(1, len(D_next) + 1):
        yield {"D_next": [*D_next[:n], *[""] * (len(D_next) - n)]}


def to_four_places(r, threshold):
    error, alpha, Z, *D_next = (f"{value:.4f}" for value in (r.error, r.alpha, r.Z, *r.D_next))
    return typing(threshold, error, alpha, Z, D_next)


@pytest.mark.parametrize("features", [1, 2])
def test_a_whole_problem_and_the_next(features):
    drill = ab.drill(5, features=features)
    for r in ab.problem(5, features=features).trace:
        assert f"Round {r.number} of 3" in shown(drill, "question")
        form = dict(shown(drill, "work")["form"])
        assert form.pop("feature") == (0 if features == 1 else None)
        assert not any(form.values()) and not marks(drill)
        fill_in(drill, feature=r.stump.feature, left=r.stump.left)
        for box in to_four_places(r, f"{r.stump.threshold:.4f}"):
            fill_in(drill, **box)
            assert "✗" not in marks(drill)
        assert marks(drill).count("✓") == 5
        assert shown(drill, "is_last") == (r.number == 3)
        fill_in(drill, "next")


@pytest.mark.parametrize("seed", [3, 'Li "Wei" <b>', None])
def test_the_heading_brings_the_problem_back(seed):
    drill = ab.drill(seed, points=8, rounds=2)
    fill_in(drill, "new")
    code = re.search("<code>(.*)</code>", shown(drill, "question"))[1]
    call = html.unescape(re.sub("</?span>", "", code))
    assert repr(eval(call).problem) == repr(drill.problem)


@pytest.mark.parametrize("places", [3, 4])
@pytest.mark.parametrize("seed", [44, 45, 46])
def test_weights_that_were_accepted_are_carried_on(seed, places):
    drill = ab.drill(seed)
    student = Student(ab.problem(seed).trace, seed, places=places)
    answers = student.answers
    for m, r in enumerate(student.trace, 1):
        if m > 1:
            assert f"{answers[f'D{m}'][0]}</td>" in shown(drill, "question")
            assert "your D" in shown(drill, "question")
        fill_in(drill, feature=r.stump.feature, left=r.stump.left)
        numbers = [str(answers[f"{step}{m}"]) for step in ("e", "alpha", "Z")]
        weights = [str(weight) for weight in answers[f"D{m + 1}"]]
        for box in typing(str(r.stump.threshold), *numbers, weights):
            fill_in(drill, **box)
        assert marks(drill).count("✓") == 5
        drill.next_round()


def test_wrong_weights_are_not_carried_on():
    drill = ab.drill(44)
    fill_in(drill, "next", D_next=["0.1"] * 10)
    assert drill.round == 2 and "your D" not in shown(drill, "question")


def test_boxes_that_were_filled_in_for_the_round_before_are_not_marked():
    drill = ab.drill(5)
    late = {"action": "check", "place": shown(drill, "work")["place"], "form": {"error": "1"}}
    drill.next_round()
    drill.receive(late)
    assert not marks(drill)


def test_the_working_shows_only_when_asked():
    drill = ab.drill(5)
    assert shown(drill, "working") == ""
    fill_in(drill, "working")
    fill_in(drill, error="0.3")
    assert shown(drill, "working") == ab.explain(drill.problem.trace, 1)._repr_html_()
    fill_in(drill, "next")
    assert shown(drill, "working") == ""


def test_an_exception_shows_in_the_widget(monkeypatch):
    drill = ab.drill(5)
    monkeypatch.setattr("adaboost_teach.interactive.drill.check_round", lambda *a, **k: 1 / 0)
    drill._fronts[0]._handle_custom_msg({"action": "check", **shown(drill, "work")}, [])
    assert "ZeroDivisionError" in drill.status.value


@pytest.mark.parametrize("seed", [None, "s01"])
def test_the_still_has_a_picture_and_steady_text(seed):
    first, second = (ab.drill(seed)._repr_mimebundle_()[0] for _ in range(2))
    assert first["text/plain"] == second["text/plain"]
    assert base64.b64decode(first["image/png"]).startswith(b"\x89PNG")


def test_no_seed_starts_somewhere_new():
    assert len({ab.drill().problem.seed for _ in range(3)}) > 1


def test_in_jupyterlab(lab, page):
    lab.open(page, "import adaboost_teach as ab\nab.drill(5)", "ab.drill(ab.problem(5).trace)")
    drill, own_question = (page.locator(".ab-drill").nth(k) for k in (0, 1))
    alpha = ab.problem(5).trace.round(1).alpha
    for typed, key, words in (
        (2 * alpha, "Tab", "was left out"),
        (alpha, "Shift+Enter", "Round 1: right so far."),  # it does not run the cell
    ):
        drill.get_by_label("α").fill(f"{typed:.4f}")
        drill.get_by_label("α").press(key)
        expect(drill).to_contain_text(words)
    expect(drill.get_by_label("α")).to_be_focused()
    box, mark = drill.get_by_label("α").bounding_box(), drill.get_by_text("✓").bounding_box()
    assert abs(box["y"] - mark["y"]) < 20  # beside it, so in sight whenever the box is
    drill.get_by_role("button", name="Next round").dblclick(delay=100)
    expect(drill.get_by_label("α")).to_have_value("")
    drill.get_by_role("button", name="Show the working").click()
    expect(drill.locator(".ab-working")).not_to_be_empty()  # so all earlier clicks are answered
    expect(drill.locator(".ab-working")).to_be_focused()
    expect(drill).to_contain_text("Round 2 of 3")
    own_question.get_by_role("combobox").last.select_option(label="always")
    expect(own_question.get_by_label("≤")).to_be_disabled()
    expect(own_question.get_by_role("button", name="Start again")).to_be_visible()


def test_a_slow_click_from_a_box_is_not_lost_and_typing_can_be_undone(lab, page):
    lab.open(page, "import adaboost_teach as ab\nab.drill(7)")
    drill = page.locator(".ab-drill")
    box = drill.get_by_label("Z", exact=True)
    box.press_sequentially("zz")
    press(page, "Control+a", "Backspace", "Control+z")
    expect(box).to_have_value("zz")
    drill.get_by_role("button", name="Next round").click(delay=400)  # its mark is two lines
    expect(drill).to_contain_text("Round 2 of 3")


def test_what_is_typed_while_python_is_busy_stays(lab, page):
    lab.open(page, "import adaboost_teach as ab, os, time\nab.drill(5)")
    drill = page.locator(".ab-drill")
    expect(drill).to_contain_text("Round 1 of 3")
    busy = "while not os.path.exists('typed'): time.sleep(0.05)"
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"code => void {kernel}.requestExecute({{ code }})", busy)
    drill.get_by_label("α").fill("9")
    page.keyboard.press("Tab")
    page.keyboard.type("0.12")
    (lab.folder / "typed").touch()
    expect(drill).to_contain_text("✗")
    expect(drill.get_by_label("Z", exact=True)).to_have_value("0.12")


@pytest.mark.parametrize("name", questions())
def test_a_lecturers_question(name):
    trace = questions()[name]
    drill = ab.drill(question=trace)
    assert "image/png" in drill._repr_mimebundle_()[0] or not trace.data.has_labels
    for r in trace:
        given = r.number <= trace.chosen
        assert shown(drill, "is_given") == given
        threshold = ""
        if not r.cut:
            fill_in(drill, name=str(r.stump))
        elif math.isinf(r.cut.threshold):
            fill_in(drill, feature=NO_FEATURE, left=-r.cut.left)
        elif not given:
            fill_in(drill, feature=r.cut.feature, left=r.cut.left)
            threshold = f"{r.cut.threshold:.4f}"
        for box in to_four_places(r, threshold):
            assert "all right" not in shown(drill, "status")
            fill_in(drill, **box)
        assert marks(drill).count("✓") == 5 - given
        assert "all right" in shown(drill, "status")
        drill.next_round()
    fill_in(drill, "new")
    assert f"Round 1 of {len(trace)}" in shown(drill, "question") and not marks(drill)


@pytest.mark.parametrize("name", questions())
def test_next_round_with_empty_boxes(name):
    trace = questions()[name]
    drill = ab.drill(question=trace)
    for r in trace:
        assert f"Round {r.number} of" in shown(drill, "question")
        assert "Type a fraction" in shown(drill, "status")
        drill.next_round()
