"""The drill widget: from Python, and in a real JupyterLab."""

import base64

import pytest
from playwright.sync_api import expect

import adaboost_teach as ab


@pytest.mark.parametrize("features", [1, 2])
def test_a_whole_problem_and_the_next(features):
    drill = ab.drill(5, features=features)
    for r in ab.problem(5, features=features).trace:
        assert f"round {r.number} of 3" in drill.question.value
        assert not any(box.value for box in drill.typed) and "✓" not in drill.feedback.value
        drill.feature.value, drill.left.value = r.stump.feature, r.stump.left
        values = [r.stump.threshold, r.error, r.alpha, r.Z, *r.D_next]
        for box, value in zip(drill.typed, values, strict=True):
            box.value = f"{value:.4f}"
            assert "✗" not in drill.feedback.value
        assert drill.feedback.value.count("✓") == 5
        assert drill.buttons["Next round"].disabled == (r.number == 3)
        drill.buttons["Next round"].click()
    drill.buttons["New problem"].click()
    assert "Problem 5/2, round 1" in drill.question.value
    assert repr(drill.problem) == repr(ab.problem("5/2", features=features))


def test_the_working_shows_only_when_asked():
    drill = ab.drill(5)
    assert drill.working.value == ""
    drill.buttons["Show the working"].click()
    assert drill.working.value == ab.explain(drill.problem.trace, 1)._repr_html_()


def test_an_exception_shows_in_the_widget(monkeypatch):
    drill = ab.drill(5)
    monkeypatch.setattr("adaboost_teach.practice.drill.check_round", lambda *a, **k: 1 / 0)
    drill.boxes["error"].value = "0.3"
    assert "ZeroDivisionError" in drill.feedback.value


@pytest.mark.parametrize("seed", [None, "s01"])
def test_the_still_has_a_picture_and_steady_text(seed):
    first, second = (ab.drill(seed)._repr_mimebundle_() for _ in range(2))
    assert first["text/plain"] == second["text/plain"]
    assert base64.b64decode(first["image/png"]).startswith(b"\x89PNG")


def test_no_seed_starts_somewhere_new():
    assert len({ab.drill().seed for _ in range(3)}) > 1


def test_in_jupyterlab(lab, page):
    lab.open(page, "import adaboost_teach as ab\nab.drill(5)")
    drill, alpha = page.locator(".ab-drill"), ab.problem(5).trace.round(1).alpha
    for typed, words in ((2 * alpha, "was left out"), (alpha, "Round 1: right so far.")):
        drill.get_by_label("α").fill(f"{typed:.4f}")
        drill.get_by_label("α").press("Tab")
        expect(drill).to_contain_text(words)
    drill.get_by_role("button", name="Next round").click()
    expect(drill).to_contain_text("round 2 of 3")
    expect(drill.get_by_label("α")).to_have_value("")
