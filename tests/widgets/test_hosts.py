"""The same Python lines and the same gestures, in Jupyter and in the website's Python."""

import io
import json
from contextlib import redirect_stdout

import ipywidgets
import pytest
import traitlets

import adaboost_teach as ab
from tests.helpers.project import ROOT, run_with_numpy_alone

SET_UP = """
from inspect import signature
import adaboost_teach as ab
trace = ab.boost(ab.datasets.textbook_1d())
player = ab.play(trace)
ground = ab.playground(ab.datasets.five_points())
drill = ab.drill(5)

def refused(code):
    try:
        exec(code, globals())
    except (ValueError, TypeError) as error:
        print(type(error).__name__, error)
"""
# Some lines, and a part of what they must print.
LINES = {
    "print(len(ground.trace), len(ground.data), ground.round)": "7 5 7",
    "player.next(); print(player.round, player.step)": "1 stump",
    "player.round = 2; print(player)": "Round 2 of 3",
    "player.round = 2; player.back(); print(player.round, player.step)": "1 vote",
    "player.back(); print(player.round, player.step)": "1 weights",
    "player.show = 'margins'; print(player.step, player.show)": "vote margins",
    "print(ab.play(trace, show='bound').step)": "vote",
    "print(player.show, ab.play(trace, test=trace.data).show)": "sum errors",
    "player.step = 'error'; player.predict = True; print(player)": "weigh together?",
    "player.close(); ground.close(); print(player, ground, len(ground.data))": "player. 5",
    "refused('player.round = 4'); print(player.round)": "from 1 to 3, not 4.\n1",
    "refused('player.step = \"normalize\"')": "step must be one of",
    "refused('player.show = \"all\"')": "show must be one of",
    "refused('player.predict = \"no\"')": "predict must be one of",
    "refused('ab.play(trace, round=0)')": "round must be",
    "refused('ab.plot(trace, step=\"last\")')": "step must be one of",
    "ground.add(3, 3, -1); ground.move(1, 0, 0); print(ground.data.X[0], ground)": "[0. 0.]",
    "ground.flip(1); ground.remove(2); print(ground.data.y)": "[-1 -1 -1  1]",
    "ground.remove(1); ground.undo(); ground.undo(); print(len(ground.data))": "5",
    "ground.round = 2; ground.flip(1); ground.undo(); print(ground.round)": "2",
    "ground.back(); print(ground.step, ground)": "normalise Round 7",
    "g = ab.playground('empty'); print(g.data, g.trace, g.round, g)": "None None 0",
    "refused('ground.flip(6)'); refused('ground.add(0, 0, 2)')": "point must be",
    "refused('ab.playground(\"spiral\")')": "A preset must be",
    "refused('ab.playground(\"moons\", 5)')": "TypeError",
    "print(drill, drill.problem.seed)": "Problem 5",
    "drill.next_round(); drill.new_problem(); print(drill.problem.seed, drill.round)": "5/2 1",
    "print(len(ab.drill(trace).problem.data), ab.drill())": "10 An AdaBoost drill",
    "refused('ab.drill(1, question=trace)')": "not both",
    "refused('ab.drill(question=trace, points=8)')": "leave out points",
    "print(*map(signature, [ab.play, ab.playground, ab.drill, ab.plot]))": "= 50, learner",
}
PLACE = {"seed": "5", "number": 1, "round": 1, "D": None}
# A cell, and the messages that its front end sends.
GESTURES = {
    "ab.playground('xor', rounds=4, challenge=('Short.', lambda t: len(t) < 4))": [
        {"action": "noise", "share": 0.2},
        {"action": "look", "view": {"round": 2, "step": "error"}},
        {"action": "start", "name": "empty"},
        {"action": "look", "view": {"round": 3}},  # the slider had not yet shrunk
        {"action": "click", "id": None, "x": 0.2, "y": 0.2},
        {"action": "tool", "tool": -1},
        {"action": "click", "id": None, "x": 0.8, "y": 0.4},
        {"action": "start", "name": "cell"},
        {"action": "undo"},
    ],
    "ab.drill(5)": [
        {"action": "check", "place": PLACE, "form": {"error": "0.9"}},
        {"action": "working", "place": PLACE, "form": {"alpha": "1"}},
        {"action": "next", "place": PLACE, "form": {}},
        {"action": "new", "place": PLACE | {"round": 2}, "form": {}},
    ],
}
PAGE = """
import json, runpy
call = runpy.run_path({path!r})["start"]("en")
print(json.dumps([json.loads(call(json.dumps(request))) for request in {requests!r}]))
"""


def in_a_page(requests):
    """The answers of the website's Python, which has NumPy alone."""
    path = str(ROOT / "tools" / "website" / "in_page.py")
    result = run_with_numpy_alone(PAGE.format(path=path, requests=requests))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def running(source, work=None):
    return ["a cell", "run", source, [SET_UP], work]


@pytest.fixture(scope="module")
def printed_in_a_page():
    answers = in_a_page([running(lines) for lines in LINES])
    return dict(zip(LINES, answers, strict=True))


@pytest.mark.parametrize("lines", LINES)
def test_the_same_lines_print_the_same(lines, printed_in_a_page):
    with redirect_stdout(io.StringIO()) as printed:
        exec(SET_UP + lines, {})
    assert LINES[lines] in printed.getvalue()
    assert printed_in_a_page[lines] == {"skipped": [], "printed": printed.getvalue()}


def test_a_page_shows_what_python_has_set():
    player, ground, plot = in_a_page(
        [
            running("player.round = 2; player.next(); player"),
            running("ground.remove(5); ground.step = 'alpha'; ground"),
            running("ab.plot(trace, 2, 'error')"),
        ]
    )
    assert (player["player"]["round"], player["player"]["step"]) == (2, "stump")
    assert ground["playground"]["step"] == "alpha"
    assert len(ground["playground"]["run"]["ids"]) == 4
    assert plot["player"]["frozen"] and "3/14" in plot["player"]["run"]["scenes"]["2"]


def comparable(state):
    """As JSON has it, and less the points' ids, which count on through a whole process."""
    state = json.loads(json.dumps(state))
    state.get("run", {}).pop("ids", None)
    return state


@pytest.mark.parametrize("cell", GESTURES)
def test_the_same_gestures_show_the_same(cell):
    messages = GESTURES[cell]
    first, *answers = in_a_page([running(cell), *(["a cell", "receive", m] for m in messages)])
    page = first.get("playground") or first["drill"]
    widget = eval(cell)
    for message, answer in zip(messages, answers, strict=True):
        before = comparable(page)
        page |= answer["changes"] | answer.get("view", {})
        widget._fronts[-1]._handle_custom_msg(message, [])
        jupyter = {}
        for front in widget._fronts:
            jupyter |= {name: getattr(front, name) for name in page if name in front.keys}
        if "round" in jupyter:
            jupyter["round"] = widget.slider.value  # the browser links these two
        assert comparable(page) != before or message["action"] == "look"
        assert jupyter.keys() == page.keys() - {"work"}
        assert comparable(jupyter) == comparable({name: page[name] for name in jupyter})


def test_a_page_goes_on_with_work_in_the_form_that_browsers_have_stored():
    points = {"X": [[0, 0], [1, 0]], "y": [1, -1], "flipped": [False, False]}
    answers = {"place": PLACE | {"number": 2, "round": 2}, "form": {"error": "9"}}
    ground, again, drill = in_a_page(
        [
            running("ground.remove(1); ground", points),
            ["a cell", "receive", {"action": "start", "name": "cell"}],
            running("drill", answers),
        ]
    )
    assert ground["playground"]["work"] == points
    assert len(again["changes"]["work"]["y"]) == 4
    assert "Round 2 of 3" in drill["drill"]["question"] and "5/2" in drill["drill"]["question"]
    assert "✗" in drill["drill"]["sheet"]["marks"]["error"]


def test_in_jupyter_they_are_widgets_with_a_real_slider():
    player = ab.play(ab.boost(ab.datasets.textbook_1d()))
    ipywidgets.VBox([player, ab.playground("empty"), ab.drill(1)])
    assert type(player.slider) is ipywidgets.IntSlider
    own = ipywidgets.IntSlider(1)
    traitlets.link((player, "round"), (own, "value"))
    steps = []
    player.observe(lambda change: steps.append(change.new), "step")
    own.value = 3
    player.canvas.show = "bound"
    assert (player.slider.value, player.canvas.step, steps) == (3, "vote", ["vote"])
    player.slider.value = 2
    assert player.round == own.value == 2
