"""In the page's own Python: run a cell, and answer its playground or drill. NumPy alone.

The page calls `call` with JSON, and gets JSON back.
"""

import ast
import io
import json
import linecache
import traceback
from contextlib import redirect_stdout
from html import escape
from typing import Any

import numpy as np

import adaboost_teach as ab
from adaboost_teach.paint.packing import Packer, controls, packed_run
from adaboost_teach.paint.page import saved_state
from adaboost_teach.practice.drill import Drill, Form, status
from adaboost_teach.scenes.drawing import Drawing
from adaboost_teach.scenes.frames import SHOWS, last_round, round_to_show
from adaboost_teach.scenes.replay import Replay
from adaboost_teach.scenes.sandbox import Sandbox, start_names, tool_names
from adaboost_teach.story.steps import STEPS
from adaboost_teach.words.language import _

MOST_PRINTED = 50_000  # characters; a loop that prints must not fill the phone's memory


class PlayerState(dict[str, Any]):
    """What mountPlayer takes."""


def play(
    trace: Any,
    *,
    test: Any = None,
    round: int = 1,
    step: str | None = None,
    show: str | None = None,
    predict: bool = False,
) -> PlayerState:
    replay = Replay(trace, test)
    state = {"step": step or ("vote" if show else "weights"), "show": show or replay.usual_show}
    replay.frame(round, state["step"], state["show"])  # it says what is wrong with these
    opening = state | {"round": round_to_show(replay, round), "predict": predict}
    return PlayerState(saved_state(replay, opening, room=1_000_000))


def frozen_plot(
    trace: Any,
    round: int | None = None,
    step: str = "vote",
    *,
    test: Any = None,
    show: str | None = None,
) -> PlayerState:
    replay, packer = Replay(trace, test), Packer()
    m, shown = round_to_show(replay, round), show or replay.usual_show
    frame = replay.frame(round, step, show)
    scenes = {m: packer.pack(dict.fromkeys([*STEPS, *SHOWS], frame))}
    run = packed_run(packer, len(trace), scenes, saved=True)
    return PlayerState(
        run=run, controls=controls(), round=m, step=step, show=shown, frozen=True
    )


class Ground:
    """Each of its answers has all that the page shows, and the points for the page to keep."""

    def __init__(self, start: Any = "moons", *, rounds: int = 50, **more: Any) -> None:
        self.sandbox, self.version = Sandbox(start, rounds, **more), 0
        self.start = self.sandbox.now

    def open(self, kept: Any) -> dict[str, Any]:
        if kept:
            X, y = np.reshape(kept["X"], (-1, 2)).astype(float), np.array(kept["y"], np.int64)
            self.sandbox.change(Drawing.of(X, y, np.array(kept["flipped"], bool)))
        view = {
            "round": self.sandbox.rounds,
            "step": "vote",
            "show": "errors",
            "predict": False,
        }
        lists = {"tools": [*tool_names().items()], "starts": [*start_names().items()]}
        return {"view": view, "controls": controls(), **lists, **self.act("", None, view)}

    def act(self, action: str, value: Any, view: dict[str, Any]) -> dict[str, Any]:
        box = self.sandbox
        if action == "edit":
            box.edit(value, value["tool"])
        elif action == "start":
            box.change(self.start if value == "cell" else box.preset(value))
        elif action == "noise":
            box.change(box.now.with_noise(value))
        elif action == "undo":
            box.undo()
        self.version, last, now = self.version + 1, last_round(box), box.now
        m, packer = min(max(1, view["round"]), last), Packer()
        scene, partial = box.first_look(m, view["step"], view["show"], view["predict"])
        more = {"version": self.version, "ids": now.ids.tolist(), "partial": partial}
        run = packed_run(packer, last, {m: packer.pack(scene)}, **more)
        points = {"X": now.X.tolist(), "y": now.y.tolist(), "flipped": now.flipped.tolist()}
        return {
            "run": run,
            "round": m,
            "noise": now.noise,
            "verdict": box.verdict(),
            "keep": points,
        }

    def scene(self, m: int, version: int) -> str | None:
        return Packer().pack(self.sandbox.scene(m)) if version == self.version else None


class Practice:
    def __init__(self, *given: Any, **named: Any) -> None:
        self.drill = Drill.asked_for(*given, **named)

    def open(self, kept: Any) -> dict[str, Any]:
        if kept:
            self.drill.resume(**kept["place"])
        return self.act("check", kept["form"] if kept else {})

    def act(self, action: str, form: dict[str, Any]) -> dict[str, Any]:
        drill = self.drill
        if action == "next":
            drill.next_round(Form(**form))
        elif action == "new":
            drill.new_problem()
        form = {} if action in ("next", "new") else form
        feedback, findings = drill.check(Form(**form))
        return {
            "question": drill.question(),
            "choices": drill.choices(),
            "points": drill.problem.data.point_names(),
            "given": drill.is_given,
            "last": drill.is_last_round,
            "status": status(feedback),
            "marks": {name: finding.html() for name, finding in findings.items()},
            "working": drill.working()._repr_html_() if action == "working" else "",
            "keep": {"place": drill.place(), "form": form},
        }


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text[: max(0, MOST_PRINTED - self.tell())])


widgets: dict[str, Ground | Practice] = {}


def run(cell: str, source: str, earlier: list[str], kept: Any) -> dict[str, Any]:
    """Afresh each time, after the cells above it, so that the order of clicks cannot matter."""
    names, printed, skipped = {"__name__": "__main__"}, Printed(), []
    for k, code in enumerate(earlier):
        try:
            with redirect_stdout(Printed()):
                _execute(code, f"cell-{k}", names, is_own=False)
        except (Exception, SystemExit):  # this cell may not need that one
            start = code.strip().splitlines()[0][:60]
            skipped.append(_("A cell above has an error. It begins: {start}", start=start))
    try:
        with redirect_stdout(printed):
            shown = _shown(cell, _execute(source, "cell-own", names, is_own=True), kept)
    except (Exception, SystemExit) as error:
        shown = {"error": _traceback(error)}
    return {"skipped": skipped, "printed": printed.getvalue(), **shown}


def _execute(code: str, name: str, names: dict[str, Any], is_own: bool) -> Any:
    """The value of the last line, as in Jupyter. An earlier cell's would be seen by nobody."""
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    tree = ast.parse(code, name)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), names)
    if isinstance(last, ast.Expr) and (is_own or not ast.unparse(last).startswith("ab.")):
        return eval(compile(ast.Expression(last.value), name, "eval"), names)
    return None


def _traceback(error: BaseException) -> str:
    said = "".join(traceback.format_exception_only(error))
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f"{frame.lineno}: {frame.line}"
        for frame in frames
        if frame.filename.startswith("cell-")
    ]
    return "\n".join([*own[-3:], said.replace('File "cell-own", ', "")])


def _shown(cell: str, value: Any, kept: Any) -> dict[str, Any]:
    if isinstance(value, Ground | Practice):
        widgets[cell] = value
        return {"playground" if isinstance(value, Ground) else "drill": value.open(kept)}
    if isinstance(value, PlayerState):
        return {"player": value}
    if hasattr(value, "_repr_html_") and not isinstance(value, type):
        return {"html": value._repr_html_()}
    return {} if value is None else {"html": f"<pre>{escape(repr(value)[:MOST_PRINTED])}</pre>"}


def call(request: str) -> str:
    cell, method, *arguments = json.loads(request)
    vars(ab).update(play=play, plot=frozen_plot, playground=Ground, drill=Practice)
    try:
        if method == "run":
            return json.dumps(run(cell, *arguments))
        return json.dumps(getattr(widgets[cell], method)(*arguments))
    except Exception as error:
        return json.dumps({"error": _traceback(error)})
