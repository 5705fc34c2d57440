"""What `ab.inline` puts in a cell's output. on_a_hub.py looks at it in a browser."""

import json

import pytest
from bs4 import BeautifulSoup

import adaboost_teach as ab
from tests.helpers.driving import expect
from tests.helpers.runs import BOOK
from tests.helpers.web import unpacked


@pytest.fixture(autouse=True)
def inline():
    ab.inline()
    yield
    ab.inline(False)


def shown(widget):
    bundle, _ = widget._repr_mimebundle_()
    assert bundle.keys() == {"text/plain", "text/html"}
    return BeautifulSoup(bundle["text/html"], "html.parser")


def page_in(output):
    return BeautifulSoup(output.iframe["srcdoc"], "html.parser")


def state_in(output):
    return json.loads(unpacked(page_in(output).main["data-packed"].encode()))


def test_a_player_is_its_saved_page_at_the_moment_in_view():
    player = ab.play(BOOK)
    player.round = 2
    output = shown(player)
    assert output.iframe["title"] == "AdaBoost, round by round"
    assert state_in(output)["round"] == 2


def test_a_name_in_the_data_stays_text():
    name = "it's &amp; </iframe></body><b>"
    data = ab.Dataset([[0], [1], [2]], [1, -1, 1], feature_names=[name])
    output = shown(ab.play(ab.boost(data)))
    assert [tag.name for tag in output.find_all()] == ["iframe"]
    assert name in json.dumps(state_in(output))


def test_a_playground_shows_its_edits_and_its_challenge():
    ground = ab.playground("empty", challenge=("One round.", lambda trace: len(trace) == 1))
    assert "Not met yet" in shown(ground).text
    ground.add(0, 0, +1)
    ground.add(0.5, 0, -1)
    assert "Met. Well done!" in shown(ground).text


def test_a_drill_keeps_its_answers_folded():
    page = page_in(shown(ab.drill(BOOK)))
    folds = [fold.extract() for fold in page.select("main > details")]
    assert "0.6496" in folds[1].text and "0.6496" not in page.text


def test_a_slider_is_a_page_that_starts_where_it_stands(page):
    slider = ab.slider(lambda x, ax: f"<b>{x}</b>", "it's </title>", 0, 2)
    slider.control.value = 1
    page.set_content(str(shown(slider)))
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("status")).to_have_text("<b>1</b>")
    frame.get_by_role("slider", name="it's </title>").press("End")
    expect(frame.get_by_role("status")).to_have_text("<b>2</b>")


def test_an_upload_says_what_to_do():
    assert "ab.load_table(" in shown(ab.upload()).text


def test_it_can_be_undone_and_takes_no_other_value():
    ab.inline(False)
    assert "text/html" not in ab.play(BOOK)._repr_mimebundle_()[0]
    with pytest.raises(ValueError, match="must be one of True, False"):
        ab.inline("off")
