"""ab.answer folds what a cell prints."""

from playwright.sync_api import expect

import adaboost_teach as ab


def test_an_answer_stays_folded_after_run_all(lab, page):
    cell = "import adaboost_teach as ab\nwith ab.answer():\n    print('<b>$x$', 6 * 7, '$y$')"
    lab.open(page, cell)
    output = page.locator(".jp-OutputArea")
    expect(output.get_by_text("Show the result")).to_be_visible()
    expect(output.get_by_text("42")).to_be_hidden()
    output.get_by_text("Show the result").click()
    expect(output.locator("pre")).to_have_text("<b>$x$ 42 $y$")


def test_in_a_script_an_answer_is_printed(capsys):
    with ab.answer():
        print(42)
    assert capsys.readouterr().out == "42\n"
