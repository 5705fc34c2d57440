"""The drill widget: from Python, and in a real JupyterLab."""

import base64
import html
import math
import re

import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.practice.drill import ALWAYS
from tests.helpers.papers import questions
from tests.helpers.students import Student


def marks(drill):
    return "".join(mark.value for mark in drill.marks.values())


@pytest.mark.parametrize("features", [1, 2])
def test_a_whole_problem_and_the_next(features):
    drill = ab.drill(5, features=features)
    for r in ab.problem(5, features=features).trace:
        assert f"Round {r.number} of 3" in drill.question.value
        assert not any(box.value for box in drill.typed) and not marks(drill)
        assert drill.left.value is None and (features == 1 or drill.feature.value is None)
        drill.feature.value, drill.left.value = r.stump.feature, r.stump.left
        values = [r.stump.threshold, r.error, r.alpha, r.Z, *r.D_next]
        for box, value in zip(drill.typed, values, strict=True):
            box.value = f"{value:.4f}"
            assert "✗" not in marks(drill)
        assert marks(drill).count("✓") == 5
        assert drill.buttons["next"].disabled == (r.number == 3)
        drill.buttons["next"].click()


@pytest.mark.parametrize("seed", [3, 'Li "Wei" <b>', None])
def test_the_heading_brings_the_problem_back(seed):
    drill = ab.drill(seed, points=8, rounds=2)
    drill.buttons["new"].click()
    call = html.unescape(
        re.sub("</?span>", "", re.search("<code>(.*)</code>", drill.question.value)[1])
    )
    assert repr(eval(call).problem) == repr(drill.problem)


@pytest.mark.parametrize("places", [3, 4])
@pytest.mark.parametrize("seed", [44, 45, 46])
def test_weights_that_were_accepted_are_carried_on(seed, places):
    drill = ab.drill(seed)
    student = Student(ab.problem(seed).trace, seed, places=places)
    answers = student.answers
    for m, r in enumerate(student.trace, 1):
        if m > 1:
            assert f"{answers[f'D{m}'][0]}</td>" in drill.question.value
            assert "your D" in drill.question.value
        drill.feature.value, drill.left.value = r.stump.feature, r.stump.left
        numbers = [answers[f"{step}{m}"] for step in ("e", "alpha", "Z")]
        values = [r.stump.threshold, *numbers, *answers[f"D{m + 1}"]]
        for box, value in zip(drill.typed, values, strict=True):
            box.value = str(value)
        assert marks(drill).count("✓") == 5
        drill.next_round()


def test_wrong_weights_are_not_carried_on():
    drill = ab.drill(44)
    for box in drill.weights:
        box.value = "0.1"
    drill.next_round()
    assert drill.model.D is None and "your D" not in drill.question.value


def test_the_working_shows_only_when_asked():
    drill = ab.drill(5)
    assert drill.working.value == ""
    drill.buttons["working"].click()
    assert drill.working.value == ab.explain(drill.problem.trace, 1)._repr_html_()


def test_an_exception_shows_in_the_widget(monkeypatch):
    drill = ab.drill(5)
    monkeypatch.setattr("adaboost_teach.practice.drill.check_round", lambda *a, **k: 1 / 0)
    drill.boxes["error"].value = "0.3"
    assert "ZeroDivisionError" in drill.status.value


@pytest.mark.parametrize("seed", [None, "s01"])
def test_the_still_has_a_picture_and_steady_text(seed):
    first, second = (ab.drill(seed)._repr_mimebundle_() for _ in range(2))
    assert first["text/plain"] == second["text/plain"]
    assert base64.b64decode(first["image/png"]).startswith(b"\x89PNG")


def test_no_seed_starts_somewhere_new():
    assert len({ab.drill().problem.seed for _ in range(3)}) > 1


def test_in_jupyterlab(lab, page):
    lab.open(page, "import adaboost_teach as ab\nab.drill(5)")
    drill, alpha = page.locator(".ab-drill"), ab.problem(5).trace.round(1).alpha
    for typed, words in ((2 * alpha, "was left out"), (alpha, "Round 1: right so far.")):
        drill.get_by_label("α").fill(f"{typed:.4f}")
        drill.get_by_label("α").press("Tab")
        expect(drill).to_contain_text(words)
    box, mark = drill.get_by_label("α").bounding_box(), drill.get_by_text("✓").bounding_box()
    assert abs(box["y"] - mark["y"]) < 20  # beside it, so in sight whenever the box is
    drill.get_by_role("button", name="Next round").dblclick()
    page.wait_for_timeout(1000)
    expect(drill).to_contain_text("Round 2 of 3")
    expect(drill.get_by_label("α")).to_have_value("")


@pytest.mark.parametrize("name", questions())
def test_a_lecturers_question(name):
    trace = questions()[name]
    drill = ab.drill(question=trace)
    assert "image/png" in drill._repr_mimebundle_() or not trace.data.has_labels
    for r in trace:
        given = r.number <= trace.chosen
        assert (drill.rows["stump"].layout.display == "none") == given
        if not r.cut:
            drill.name.value = str(r.stump)
        elif math.isinf(r.cut.threshold):
            drill.feature.value, drill.left.value = ALWAYS, -r.cut.left
        elif not given:
            drill.feature.value, drill.left.value = r.cut.feature, r.cut.left
            drill.threshold.value = f"{r.cut.threshold:.4f}"
        for box, value in zip(drill.typed[1:], [r.error, r.alpha, r.Z, *r.D_next], strict=True):
            assert "all right" not in drill.feedback.value
            box.value = f"{value:.4f}"
        assert marks(drill).count("✓") == 5 - given
        assert "all right" in drill.feedback.value
        drill.next_round()
    drill.buttons["new"].click()
    assert f"Round 1 of {len(trace)}" in drill.question.value and not marks(drill)


@pytest.mark.parametrize("name", questions())
def test_next_round_with_empty_boxes(name):
    trace = questions()[name]
    drill = ab.drill(question=trace)
    for r in trace:
        assert f"Round {r.number} of" in drill.question.value
        assert "Type a fraction" in drill.feedback.value
        drill.next_round()
