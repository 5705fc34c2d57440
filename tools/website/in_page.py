"""In the page's own Python: run a cell, and host its playground or drill. NumPy alone.

The page calls `call` with JSON, and gets JSON back.
"""

import ast
import io
import json
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from html import escape
from typing import Any

import adaboost_teach as ab
from adaboost_teach import showing
from adaboost_teach.interactive.drill import Drill
from adaboost_teach.interactive.model import Message
from adaboost_teach.interactive.player import Player
from adaboost_teach.interactive.playground import Playground
from adaboost_teach.paint.packing import Packer, controls, packed_run
from adaboost_teach.paint.page import saved_state
from adaboost_teach.scenes.frames import SHOWS
from adaboost_teach.story.steps import STEPS
from adaboost_teach.words.language import _

MOST_PRINTED = 50_000  # characters; a loop that prints must not fill the phone's memory
PLAYER_BYTES = 1_000_000
OWN_CELL = "cell-own"  # stands for a file's name in a traceback

_models: dict[str, Playground | Drill] = {}  # by the cell that shows them


class Printout(io.StringIO):
    """Keeps only the beginning of what a cell prints."""

    def write(self, text: str) -> int:
        room = max(0, MOST_PRINTED - self.tell())
        return super().write(text[:room])


def start(language: str) -> Callable[[str], str]:
    """Make the package ready for a page, and return the function for the page to call."""
    showing.in_a_page = True
    ab.language(language)
    return call


def call(request: str) -> str:
    cell, method, *arguments = json.loads(request)
    try:
        answer = _run(cell, *arguments) if method == "run" else _receive(cell, *arguments)
        return json.dumps(answer)
    except Exception as error:
        return json.dumps({"error": _traceback(error)})


def _run(cell: str, source: str, earlier: list[str], work: Message | None) -> Message:
    """Run a cell afresh, after those above it, so that the order of clicks cannot matter."""
    names = {"__name__": "__main__"}
    skipped = []
    for k, code in enumerate(earlier):
        try:
            with redirect_stdout(Printout()):
                _execute(code, f"cell-{k}", names)
        except (Exception, SystemExit):  # this cell may not need that one
            start = code.strip().splitlines()[0][:60]
            skipped.append(_("A cell above has an error. It begins: {start}", start=start))
    printed = Printout()
    try:
        with redirect_stdout(printed):
            shown = _shown(cell, _execute(source, OWN_CELL, names), work)
    except (Exception, SystemExit) as error:
        shown = {"error": _traceback(error)}
    return {"skipped": skipped, "printed": printed.getvalue(), **shown}


def _execute(code: str, name: str, names: dict[str, Any]) -> object:
    """Run the code, and return the value of its last line, as Jupyter does."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    tree = ast.parse(code, name)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    if name != OWN_CELL and ast.unparse(last).startswith("ab."):
        return None  # nobody would see an earlier cell's picture
    return eval(compile(ast.Expression(last.value), name, "eval"), names)


def _traceback(error: BaseException) -> str:
    """The last three of the student's own lines, and then the error."""
    said = "".join(traceback.format_exception_only(error))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith("cell-")]
    quoted = [f"{frame.lineno}: {frame.line}" for frame in own[-3:]]
    return "\n".join([*quoted, said.replace(f'File "{OWN_CELL}", ', "")])


def _shown(cell: str, value: object, work: Message | None) -> Message:
    """A cell's value, as cells.js shows it. `work` is what the page has stored for it."""
    match value:
        case None:
            return {}
        case Playground(is_closed=False):
            value.resume(work)
            _look_as_linked(value, work or {})
            _models[cell] = value
            more = {"editable": True, "work": value.work()}
            return {"playground": value.published | value.view() | more}
        case Drill():
            value.resume(work)
            _models[cell] = value
            return {"drill": value.published}
        case Player(is_closed=False):
            return {"player": saved_state(value.source, value.view(), room=PLAYER_BYTES)}
        case showing.Snapshot():
            return {"player": frozen_player(value)}
    if hasattr(value, "_repr_html_") and not isinstance(value, type):
        return {"html": value._repr_html_()}
    return {"html": f"<pre>{escape(repr(value)[:MOST_PRINTED])}</pre>"}


def _look_as_linked(ground: Playground, work: Message) -> None:
    """A link has a view beside its points. The step comes last, as a chart would move it."""
    if "view" in work:
        view = {name: work["view"][name] for name in ("round", "show", "predict", "step")}
        ground.receive({"action": "look", "view": view})


def frozen_player(snapshot: showing.Snapshot) -> Message:
    """The state of a player that shows this one picture, and has no controls."""
    packer = Packer()
    scene = dict.fromkeys([*STEPS, *SHOWS], snapshot.frame)
    run = packed_run(packer, snapshot.round, {snapshot.round: packer.pack(scene)}, saved=True)
    view = {"round": snapshot.round, "step": snapshot.step, "show": SHOWS[0]}
    return view | {"run": run, "controls": controls(), "frozen": True}


def _receive(cell: str, message: Message) -> Message:
    """Pass a front end's message to its model, and return the reply and what has changed."""
    model = _models[cell]
    before = dict(model.published)
    reply = model.receive(message)
    changes = {name: now for name, now in model.published.items() if now is not before[name]}
    if isinstance(model, Drill):
        return {"changes": changes}
    if changes:
        changes["work"] = model.work()
    return {"changes": changes, "view": model.view(), "reply": reply}
