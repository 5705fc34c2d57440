"""An upload button in front of load_table, with a list for each thing that it asks."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets

from ..core.dataset import Dataset
from ..jupyter.cells import place_in_notebook
from ..tables import load_table, workbook
from ..tables.source import Options, Question, Reading
from ..tables.table import read_table
from ..tables.text import decode, encoding_readings
from ..words.language import _
from ..words.markup import as_html
from .live import Live

LAYOUT = ("header", "sep", "quotes", "encoding", "sheet")  # these come before the label


@dataclass
class Sent:
    """A file, and the place of the answer chosen in each list, by the list's topic."""

    name: str = ""
    content: bytes = b""
    chosen: dict[str, int | None] = field(default_factory=dict)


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
        self.file = widgets.FileUpload(
            description=_("Upload a table"), layout={"width": "auto"}
        )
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

    def _on_answer(self, topic: str, answer: int | None) -> None:
        if self.sent.chosen.get(topic) != answer:
            asked = list(self.lists)
            before = asked[: asked.index(topic)]  # later answers were about something else
            kept = {t: a for t, a in self.sent.chosen.items() if t in before}
            self.sent.chosen = kept | {topic: answer}
            self._update()

    def _update(self) -> None:
        self.data, self._old, self.lists = None, self.lists, {}
        report = _(
            "Upload a CSV, text, Excel or ods file. If it is too large to arrive, "
            "use load_table."
        )
        try:
            self.data = self._load() if self.sent.name else None
            report = self.data._repr_html_() if self.data else as_html(report)
        except Unanswered:
            report = as_html(_("Now choose from the last list."))
        except Exception as error:  # Jupyter would hide it in the log console
            failed = as_html(_("Not loaded."))
            report = f"<b>{failed}</b> {as_html(error)}"
        self.questions.children = list(self.lists.values())
        for unused in self._old.values():
            unused.close()
        self.name.value = f"<b>{as_html(self.sent.name)}</b>"
        self.report.value = f'<div role="status">{report}</div>'

    def _load(self) -> Any:
        content, options = self.sent.content, dict(self.options)
        if content.startswith(workbook.SIGNATURES):
            sheets = workbook.open_workbook(content).sheet_names
            if len(sheets) > 1 and "sheet" not in options:
                options |= self._ask("sheet", _("Sheet"), _each("sheet", sheets))
        elif "encoding" not in options and _is_guessed(content):
            options |= self._ask("encoding", _("Encoding"), encoding_readings(), _("automatic"))

        def columns() -> list[str]:
            layout = {name: options[name] for name in LAYOUT if name in options}
            return read_table(content, options.get("label", -1), [], **layout).names

        if options.get("label") is None and options.get("like") is None:
            names = self._answering(columns, options)
            options |= self._ask("label", _("Label column"), _each("label", names))
        data = self._answering(lambda: load_table(content, **options), options)
        if options.get("positive") is None and options.get("like") is None:
            minus, plus = data.classes
            if other := self._ask("plus", _("Class +1"), _each("positive", [minus]), str(plus)):
                return load_table(content, **(options | other))
        return data

    def _answering(self, read: Any, options: Options) -> Any:
        """Call `read` until it has no more questions, adding each answer to `options`."""
        while True:
            try:
                return read()
            except Question as question:
                topic = repr([answer.options for answer in question.readings])
                if not question.readings or topic in self.lists:
                    raise
                answer = self._ask(topic, question.cause, question.readings)
                if "treat" in answer:
                    answer = {"treat": (options.get("treat") or {}) | answer["treat"]}
                options |= answer

    def _ask(
        self, topic: str, question: str, answers: list[Reading], default: str = ""
    ) -> Options:
        """Show a list, and return the options for what is chosen in it."""
        chosen = self.sent.chosen.get(topic)
        chosen = chosen if chosen in range(len(answers)) else None
        options = (
            (default or _("choose…"), None),
            *((a.words, k) for k, a in enumerate(answers)),
        )
        old = self._old.get(topic)
        if old and (old.description, old.options, old.value) == (question, options, chosen):
            self.lists[topic] = self._old.pop(topic)  # it keeps the focus
        else:
            made = widgets.Dropdown(
                description=question, options=options, index=0 if chosen is None else chosen + 1
            )
            made.observe(lambda change: self._on_answer(topic, change.new), "value")
            self.lists[topic] = made
        if chosen is None and not default:
            raise Unanswered
        return {} if chosen is None else answers[chosen].options

    def __repr__(self) -> str:
        return _("Run this cell for an upload button and a label chooser.")


def _each(option: str, values: list[Any]) -> list[Reading]:
    return [Reading(str(value), {option: value}) for value in values]


def _is_guessed(content: bytes) -> bool:
    notes: list[str] = []
    with suppress(ValueError):  # reading the table will ask, or say what is wrong
        decode(content, None, notes)
    return bool(notes)


def upload(**options: Any) -> Upload:
    """Let the reader pick a file and its label. Options go to load_table."""
    return Upload(**options)
