"""An upload button in front of load_table, with a list for each thing that it asks."""

from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets

from ..dataset import Dataset
from ..jupyter.cells import place_in_notebook
from ..tables import load_table, workbook
from ..tables.source import Question
from ..tables.table import read_table
from ..tables.text import ENCODINGS, decode
from ..text import as_html
from .live import Live

PROMPT = "Upload a CSV, text, Excel or ods file. If it is too large to arrive, use load_table."
LAYOUT = ("header", "sep", "quotes", "encoding", "sheet")  # these come before the label
SHEET, ENCODING, LABEL, PLUS = "Sheet", "Encoding", "Label column", "Class +1"
Options = dict[str, Any]


@dataclass
class Sent:
    """A file, and the answer chosen in each list, in the order that they were asked."""

    name: str = ""
    content: bytes = b""
    chosen: dict[str, str] = field(default_factory=dict)


class Unanswered(Exception):
    """Reading stops at the first list that still needs an answer."""


_sent: dict[object, Sent] = {}  # by place in the notebook, to outlive a run of the cell


class Upload(Live):
    """`data` is the Dataset, or None until a file has been read with a label."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options, place = options, place_in_notebook("upload")
        self.sent = _sent.setdefault(place, Sent()) if place else Sent()
        self.data: Dataset | None = None
        self.file = widgets.FileUpload(description="Upload a table", layout={"width": "auto"})
        self.name, self.report = widgets.HTML(), widgets.HTML()
        self.lists: dict[str, Any] = {}
        self.questions = widgets.VBox().add_class("ab-questions")
        self.lay_out(widgets.HBox([self.file, self.name]), self.questions, self.report)
        self.file.observe(self._on_file, "value")
        self._update()

    def _on_file(self, change: Any) -> None:
        for file in change.new:
            vars(self.sent).update(name=file.name, content=bytes(file.content), chosen={})
            self._update()

    def _on_answer(self, question: str, answer: str) -> None:
        if self.sent.chosen.get(question, "") != answer:
            asked = list(self.lists)
            before = asked[: asked.index(question)]  # later answers were about something else
            kept = {q: a for q, a in self.sent.chosen.items() if q in before}
            self.sent.chosen = kept | {question: answer}
            self._update()

    def _update(self) -> None:
        self.data, self._old, self.lists = None, self.lists, {}
        try:
            self.data = self._load() if self.sent.name else None
            report = self.data._repr_html_() if self.data else PROMPT
        except Unanswered:
            report = "Now choose from the last list."
        except Exception as error:  # Jupyter would hide it in the log console
            report = f"<b>Not loaded.</b> {as_html(error)}"
        self.questions.children = list(self.lists.values())
        for unused in self._old.values():
            unused.close()
        self.name.value = f"<b>{as_html(self.sent.name)}</b>"
        self.report.value = f'<div role="status" style="line-height:1.5">{report}</div>'

    def _load(self) -> Any:
        content, options = self.sent.content, dict(self.options)
        if content.startswith(workbook.SIGNATURES):
            sheets = workbook.open_workbook(content).sheet_names
            if len(sheets) > 1 and "sheet" not in options:
                options |= self._ask(SHEET, {name: {"sheet": name} for name in sheets})
        elif "encoding" not in options and _is_guessed(content):
            named = {words: {"encoding": name} for words, name in ENCODINGS.items()}
            options |= self._ask(ENCODING, named, default="automatic")

        def columns() -> list[str]:
            layout = {name: options[name] for name in LAYOUT if name in options}
            return read_table(content, options.get("label", -1), [], **layout).names

        names = self._answering(columns, options)
        if options.get("label") is None and options.get("like") is None:
            options |= self._ask(LABEL, {name: {"label": name} for name in names})
        data = self._answering(lambda: load_table(content, **options), options)
        if options.get("positive") is None and options.get("like") is None:
            minus, plus = data.classes
            if other := self._ask(PLUS, {str(minus): {"positive": minus}}, default=str(plus)):
                return load_table(content, **(options | other))
        return data

    def _answering(self, read: Any, options: Options) -> Any:
        """Call `read` until it has no more questions, adding each answer to `options`."""
        while True:
            try:
                return read()
            except Question as question:
                if not question.answers or question.cause in self.lists:
                    raise
                answer = self._ask(question.cause, question.answers)
                if "treat" in answer:
                    answer = {"treat": (options.get("treat") or {}) | answer["treat"]}
                options |= answer

    def _ask(self, question: str, answers: dict[str, Options], default: str = "") -> Options:
        """Show a list, and return the options for what is chosen in it."""
        chosen = self.sent.chosen.get(question, "")
        chosen = chosen if chosen in answers else ""
        options = ((default or "choose…", ""), *((words, words) for words in answers))
        old = self._old.get(question)
        if old and (old.options, old.value) == (options, chosen):  # it keeps the focus
            self.lists[question] = self._old.pop(question)
        else:
            made = widgets.Dropdown(description=question, options=options, value=chosen)
            made.observe(lambda change: self._on_answer(question, change.new), "value")
            self.lists[question] = made
        if not chosen and not default:
            raise Unanswered
        return answers.get(chosen, {})

    def __repr__(self) -> str:
        return "Run this cell for an upload button and a label chooser."


def _is_guessed(content: bytes) -> bool:
    notes: list[str] = []
    decode(content, None, notes)
    return bool(notes)


def upload(**options: Any) -> Upload:
    """Let the reader pick a file and its label. Options go to load_table."""
    return Upload(**options)
