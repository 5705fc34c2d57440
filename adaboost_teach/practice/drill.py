"""Endless problems in a small widget that marks each answer as it is typed."""

import json
import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets as w
from matplotlib.figure import Figure

from ..exact import exact_rounds
from ..explain import explain
from ..text import as_html, html_table, subscript
from ..view.figures import plot_points
from ..view.live import Live
from .by_hand import check_round
from .picture import picture
from .problems import problem, seed_text

HOW = "Type a fraction such as 3/14, or a decimal. Each answer is marked as you leave its box."
STYLE = """<style>
.ab-drill .widget-html-content { line-height: 1.5; min-width: 0; }
.ab-drill table { border-collapse: collapse; }
.ab-drill th, .ab-drill td { padding: 0 0.6em; white-space: nowrap; }
.ab-drill th { border-bottom: 1px solid; }
.ab-drill .widget-hbox { flex-wrap: wrap; align-items: center; }
.ab-drill .ab-mark { flex: 1 1 16em; margin: 0 0 0 1em; }
</style>"""
USUAL = {"points": 10, "features": 2, "rounds": 3}


def drill(seed: Any = None, *, points: int = 10, features: int = 2, rounds: int = 3) -> "Drill":
    """Practise on `problem(seed)` and endless more. With no seed, start somewhere new."""
    return Drill(seed, points=points, features=features, rounds=rounds)


class Drill(Live):
    def __init__(self, seed: Any, **settings: int) -> None:
        super().__init__()
        self.named = seed is not None
        self.seed = seed_text(seed if self.named else secrets.randbelow(10**6))
        self.settings, self.number, self.round = settings, 1, 1
        self.problem = problem(self.seed, **settings)
        self.D: list[str] | None = None  # the student's own weights for this round
        self.question, self.feedback, self.working = w.HTML(), w.HTML(), w.HTML()
        answers, buttons = self._answers(), self._buttons()
        self.lay_out(self.question, self.feedback, *answers, buttons, self.working)
        self.add_class("ab-drill")
        self.layout.max_width = "52em"
        self._ask()

    def _answers(self) -> list[Any]:
        """A row for each answer, with its mark beside it."""
        data = self.problem.data
        self.left = _choice("G is", [("+1", 1), ("−1", -1)])
        self.feature = _choice("if", [(name, j) for j, name in enumerate(data.feature_names)])
        self.threshold = _box("≤")
        self.boxes = {"error": _box("e"), "alpha": _box("α"), "Z": _box("Z")}
        self.weights = [_box(str(row)) for row in data.rows]
        self.typed = [self.threshold, *self.boxes.values(), *self.weights]
        for field in (self.left, self.feature, *self.typed):
            field.observe(self._guarded(self.check), "value")
        rows = {
            "stump": [self.left, self.feature, self.threshold],
            **{name: [box] for name, box in self.boxes.items()},
            "D_next": [w.Label("The next weights, point by point")],
        }
        self.marks = {name: w.HTML().add_class("ab-mark") for name in rows}
        return [
            *(w.HBox([*rows[name], self.marks[name]]) for name in rows),
            w.HBox(self.weights),
        ]

    def _buttons(self) -> Any:
        actions = {"Check": self.check, "Show the working": self.show_working}
        actions |= {"Next round": self.next_round, "New problem": self.new_problem}
        self.buttons = {
            label: w.Button(description=label, layout={"width": "auto"}) for label in actions
        }
        for label, action in actions.items():
            self.buttons[label].add_class("ab-once").on_click(self._guarded(action))
        return w.HBox([*self.buttons.values()]).add_class("ab-controls")

    def _given(self) -> dict[str, Any]:
        """Empty boxes are left out. A stump or the weights count once they are whole."""
        stump = self.feature.value, self.threshold.value.strip() or None, self.left.value
        weights = [box.value.strip() for box in self.weights]
        answers: dict[str, Any] = {}
        if stump[1] is not None:
            answers["stump"] = ... if None in stump else stump
        answers |= {name: box.value for name, box in self.boxes.items() if box.value.strip()}
        if any(weights):
            answers["D_next"] = weights if all(weights) else ...
        return answers

    def check(self) -> None:
        answers = self._given()
        feedback = check_round(self.problem.trace, self.round, D=self.D, **answers)
        findings = dict(zip(answers, feedback.findings, strict=True))
        for name, mark in self.marks.items():
            mark.value = findings[name].html() if name in findings else ""
        said = f"<b>{as_html(feedback.heading)}</b>" if findings else HOW
        self.feedback.value = f'<div role="status">{said}</div>'

    def show_working(self) -> None:
        self.working.value = explain(self.problem.trace, self.round)._repr_html_()

    def next_round(self) -> None:
        """Go on from the student's weights if they were right, however they were rounded."""
        trace, m, answers = self.problem.trace, self.round, self._given()
        if m < len(trace):
            answers["stump"] = trace.round(m).stump
            last = check_round(trace, m, D=self.D, **answers).findings[-1]
            self.D = answers.get("D_next") if last.verdict == "right" else None
            self.round += 1
            self._ask()

    def new_problem(self) -> None:
        self.problem = problem(f"{self.seed}/{self.number + 1}", **self.settings)
        self.number, self.round, self.D = self.number + 1, 1, None
        self._ask()

    def _ask(self) -> None:
        task, m = self.problem, self.round
        name = f"D{subscript(m)}"
        exact = [name, *map(str, exact_rounds(task.trace)[m - 1].D)]
        D = [f"your {name}", *self.D] if self.D else exact
        table = html_table([*zip(*task.table(), D, strict=True)])
        self.question.value = (
            f"{STYLE}<b>Round {m} of {len(task.trace)}.</b> "
            f"Find the best stump for {name}, then e, α, Z and D{subscript(m + 1)}.<br>"
            f"To come back to this problem: <code>{as_html(self._call())}</code>"
            '<div style="display:flex;flex-wrap:wrap;gap:0.5em 2em;align-items:center;'
            f'margin:0.5em 0">{picture(task.data)}{table}</div>'
        )
        for box in self.typed:
            box.value = ""
        self.left.value = None
        self.feature.value = 0 if self.settings["features"] == 1 else None
        self.working.value = ""
        self.buttons["Next round"].disabled = m == len(task.trace)
        self.check()

    def _call(self) -> str:
        settings = [f"{k}={v}" for k, v in self.settings.items() if v != USUAL[k]]
        seed = json.dumps(self.problem.seed, ensure_ascii=False)
        return f"ab.drill({', '.join([seed, *settings])})"

    def _guarded(self, action: Callable[[], None]) -> Callable[[Any], None]:
        def callback(_: Any) -> None:
            with self.errors_shown():
                action()

        return callback

    def __repr__(self) -> str:
        start = f"\n{self.problem}" if self.named else ""  # a random start must not be printed
        return f"An AdaBoost drill. Run this cell to practise.{start}"

    def _still(self) -> Figure:
        return plot_points(self.problem.data)


def _box(label: str) -> w.Text:
    return w.Text(description=label, continuous_update=False, **_narrow())


def _choice(label: str, options: list[tuple[str, int]]) -> w.Dropdown:
    return w.Dropdown(description=label, options=[("…", None), *options], **_narrow())


def _narrow() -> dict[str, Any]:
    return {"layout": {"width": "8.4em"}, "style": {"description_width": "2.4em"}}
