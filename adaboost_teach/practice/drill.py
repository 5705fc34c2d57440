"""Endless problems in a small widget that marks each answer as it is typed."""

import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from ..exact import exact_rounds
from ..explain import explain
from ..text import as_html, html_table, subscript
from ..view.figures import plot_points
from ..view.still import with_still
from .by_hand import check_round
from .picture import picture
from .problems import problem, seed_text

HOW = "Type a fraction such as 3/14, or a decimal. Each answer is marked as you leave its box."
STYLE = """<style>
.ab-drill .widget-html-content { line-height: 1.5; }
.ab-drill table { border-collapse: collapse; }
.ab-drill th, .ab-drill td { padding: 0 0.6em; white-space: nowrap; }
.ab-drill th { border-bottom: 1px solid; }
.ab-drill .widget-hbox { flex-wrap: wrap; align-items: center; }
</style>"""


def drill(seed: Any = None, *, points: int = 10, features: int = 2, rounds: int = 3) -> "Drill":
    """Practise on `problem(seed)` and endless more. With no seed, start somewhere new."""
    return Drill(seed, points=points, features=features, rounds=rounds)


class Drill(w.VBox):
    def __init__(self, seed: Any, **settings: int) -> None:
        self.named = seed is not None
        self.seed = seed_text(seed if self.named else secrets.randbelow(10**6))
        self.settings, self.number, self.round = settings, 1, 1
        self.problem = problem(self.seed, **settings)
        data = self.problem.data
        self.question, self.feedback, self.working = w.HTML(), w.HTML(), w.HTML()
        self.left = _choice("G is", [("+1", 1), ("−1", -1)])
        self.feature = _choice("if", [(name, j) for j, name in enumerate(data.feature_names)])
        self.threshold = _box("≤")
        self.boxes = {"error": _box("e"), "alpha": _box("α"), "Z": _box("Z")}
        self.weights = [_box(str(row)) for row in data.rows]
        self.typed = [self.threshold, *self.boxes.values(), *self.weights]
        for field in (self.left, self.feature, *self.typed):
            field.observe(self._guarded(self.check), "value")
        actions = {"Check": self.check, "Show the working": self.show_working}
        actions |= {"Next round": self.next_round, "New problem": self.new_problem}
        self.buttons = {
            label: w.Button(description=label, layout={"width": "auto"}) for label in actions
        }
        for label, action in actions.items():
            self.buttons[label].on_click(self._guarded(action))
        rows = [
            [self.left, self.feature, self.threshold],
            [*self.boxes.values()],
            [w.Label("The next weights, point by point")],
            self.weights,
            [*self.buttons.values()],
        ]
        super().__init__([self.question, *map(w.HBox, rows), self.feedback, self.working])
        self.add_class("ab-drill")
        self.layout.max_width = "46em"
        self._ask()

    def check(self) -> None:
        """Empty boxes are left out. The weights are marked once all of them are there."""
        answers = {name: box.value.strip() or None for name, box in self.boxes.items()}
        if self.threshold.value.strip():
            answers["stump"] = self.feature.value, self.threshold.value, self.left.value
        if any(weights := [box.value.strip() for box in self.weights]):
            answers["D_next"] = weights if all(weights) else ...
        feedback = check_round(self.problem.trace, self.round, **answers)
        self.feedback.value = feedback._repr_html_() if feedback.findings else HOW

    def show_working(self) -> None:
        self.working.value = explain(self.problem.trace, self.round)._repr_html_()

    def next_round(self) -> None:
        self.round = min(self.round + 1, len(self.problem.trace))
        self._ask()

    def new_problem(self) -> None:
        self.problem = problem(f"{self.seed}/{self.number + 1}", **self.settings)
        self.number, self.round = self.number + 1, 1
        self._ask()

    def _ask(self) -> None:
        task, m = self.problem, self.round
        D = [f"D{subscript(m)}", *map(str, exact_rounds(task.trace)[m - 1].D)]
        table = html_table([*zip(*task.table(), D, strict=True)])
        self.question.value = (
            f"{STYLE}<b>Problem {as_html(task.seed)}, round {m} of {len(task.trace)}.</b> "
            f"Find the best stump for D{subscript(m)}, then e, α, Z and D{subscript(m + 1)}."
            '<div style="display:flex;flex-wrap:wrap;gap:0.5em 2em;align-items:center;'
            f'margin:0.5em 0">{picture(task.data)}{table}</div>'
        )
        for box in self.typed:
            box.value = ""
        self.feedback.value, self.working.value = HOW, ""
        self.buttons["Next round"].disabled = m == len(task.trace)

    def _guarded(self, action: Callable[[], None]) -> Callable[[Any], None]:
        """Jupyter would show a callback's exception only in its log console."""

        def callback(_: Any) -> None:
            try:
                action()
            except Exception as problem:
                self.feedback.value = f"<b>Something went wrong:</b> {as_html(repr(problem))}"

        return callback

    def __repr__(self) -> str:
        start = f"\n{self.problem}" if self.named else ""  # a random start must not be printed
        return f"An AdaBoost drill. Run this cell to practise.{start}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        return with_still(bundle, repr(self), plot_points(self.problem.data))


def _box(label: str) -> w.Text:
    return w.Text(description=label, continuous_update=False, **_narrow())


def _choice(label: str, options: list[tuple[str, int]]) -> w.Dropdown:
    return w.Dropdown(description=label, options=options, **_narrow())


def _narrow() -> dict[str, Any]:
    return {"layout": {"width": "8.4em"}, "style": {"description_width": "2.4em"}}
