"""An upload button in front of load_table, with a list for each thing that it asks."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import ipywidgets as widgets
from traitlets import Bunch

from ..core.dataset import Dataset
from ..jupyter.cells import place_in_notebook
from ..tables import load_table, workbook
from ..tables.loaded import Unlabelled
from ..tables.source import Options, Question, Reading
from ..tables.table import read_table
from ..tables.text import decode, encoding_readings
from ..words.language import _
from ..words.markup import as_html, paragraph
from .live import Live

LAYOUT = ("header", "sep", "quotes", "encoding", "sheet")  # these come before the label

Result = TypeVar("Result")


@dataclass
class Sent:
    """A file, and the place of the answer chosen in each list, by the list's topic."""

    name: str = ""
    content: bytes = b""
    chosen: dict[str, int | None] = field(default_factory=dict)


class Unanswered(Exception):
    """Reading stops at the first list that still needs an answer."""


_sent: dict[object, Sent] = {}  # by place in the notebook, to outlive a run of the cell


class FileButton(widgets.FileUpload):
    def set_state(self, state: dict[str, Any]) -> None:
        """Colab shows ipywidgets 8's button, but its ipywidgets 7 drops what that sends."""
        if "value" in state and "value" not in self.keys:
            self.set_trait("value", {file["name"]: file for file in state["value"]})
        super().set_state(state)


class Upload(Live):
    """`data` is the Dataset, or None until a file has been read with a label."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options
        place = place_in_notebook("upload")
        self.sent = _sent.setdefault(place, Sent()) if place else Sent()
        self.data: Dataset | Unlabelled | None = None
        self.file = FileButton(description=_("Upload a table"), layout={"width": "auto"})
        self.name = widgets.HTML()
        self.report = widgets.HTML()
        self.lists: dict[str, widgets.Dropdown] = {}  # by topic, in the order of asking
        self.questions = widgets.VBox().add_class("ab-questions")
        self.lay_out(widgets.HBox([self.file, self.name]), self.questions, self.report)
        self.file.observe(self._on_file, "value")
        self._update()

    def _on_file(self, change: Bunch) -> None:
        files = change.new
        if isinstance(files, dict):  # ipywidgets 7 keeps them by name
            files = [{"name": name} | file for name, file in files.items()]
        for file in files:
            self.sent.name = file["name"]
            self.sent.content = bytes(file["content"])
            self.sent.chosen = {}
            self._update()

    def _on_answer(self, topic: str, answer: int | None) -> None:
        """Keep the answers above this one. Those below it were about something else."""
        chosen = self.sent.chosen
        if chosen.get(topic) != answer:
            topics = list(self.lists)
            above = topics[: topics.index(topic)]
            self.sent.chosen = {each: chosen.get(each) for each in above} | {topic: answer}
            self._update()

    def _update(self) -> None:
        """Read the file from the start with the answers so far, and show the lists it asks."""
        self.data = None
        self._old_lists = self.lists
        self.lists = {}
        report = self._report()
        self.questions.children = list(self.lists.values())
        for unused in self._old_lists.values():
            unused.close()
        self.name.value = f"<b>{as_html(self.sent.name)}</b>"
        self.report.value = f'<div role="status">{report}</div>'

    def _report(self) -> str:
        """Try to load `data`, and say how that went, as HTML."""
        if not self.sent.name:
            how = _(
                "Upload a CSV, text, Excel or ods file. If it is too large to arrive, "
                "use load_table."
            )
            return as_html(how)
        try:
            self.data = self._load()
            return self.data._repr_html_()
        except Unanswered:
            return as_html(_("Now choose from the last list."))
        except Exception as error:  # Jupyter would hide it in the log console
            failed = _("Not loaded.")
            return f"<b>{as_html(failed)}</b> {as_html(error)}"

    def _load(self) -> Dataset | Unlabelled:
        content = self.sent.content
        options = self.options | self._ask_how_to_open()
        is_for_training = options.get("like") is None

        def columns() -> list[str]:
            layout = {name: options[name] for name in LAYOUT if name in options}
            return read_table(content, options.get("label", -1), [], **layout).names

        if is_for_training and options.get("label") is None:
            names = self._answering(columns, options)
            options |= self._ask("label", _("Label column"), _each("label", names))
        data = self._answering(lambda: load_table(content, **options), options)
        if is_for_training and isinstance(data, Dataset) and options.get("positive") is None:
            minus, plus = data.classes
            swapped = self._ask("plus", _("Class +1"), _each("positive", [minus]), str(plus))
            if swapped:
                return load_table(content, **(options | swapped))
        return data

    def _ask_how_to_open(self) -> Options:
        """Ask for a workbook's sheet, or offer to correct a text's guessed encoding."""
        content = self.sent.content
        if content.startswith(workbook.SIGNATURES):
            sheets = workbook.open_workbook(content).sheet_names
            if len(sheets) > 1 and "sheet" not in self.options:
                return self._ask("sheet", _("Sheet"), _each("sheet", sheets))
        elif "encoding" not in self.options and _is_guessed(content):
            return self._ask("encoding", _("Encoding"), encoding_readings(), _("automatic"))
        return {}

    def _answering(self, read: Callable[[], Result], options: Options) -> Result:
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
        """Show a list, and return the options for what is chosen in it.

        `default` names what holds until then. With none, reading stops for an answer.
        """
        chosen = self.sent.chosen.get(topic)
        if chosen not in range(len(answers)):
            chosen = None
        numbered = [(answer.words, k) for k, answer in enumerate(answers)]
        choices = ((default or _("choose…"), None), *numbered)
        old = self._old_lists.get(topic)
        if old and (old.description, old.options, old.value) == (question, choices, chosen):
            self.lists[topic] = self._old_lists.pop(topic)  # a new list would lose the focus
        else:
            index = 0 if chosen is None else chosen + 1
            made = widgets.Dropdown(description=question, options=choices, index=index)
            made.observe(lambda change: self._on_answer(topic, change.new), "value")
            self.lists[topic] = made
        if chosen is not None:
            return answers[chosen].options
        if not default:
            raise Unanswered
        return {}

    def _instead(self) -> str:
        how = _(
            "The upload button cannot show here. Put your file beside this notebook, and in "
            'place of the button\'s data use ab.load_table("file.csv", label="column").'
        )
        return paragraph(how)

    def __repr__(self) -> str:
        return _("Run this cell for an upload button and a label chooser.")


def _each(option: str, values: Iterable[object]) -> list[Reading]:
    """A reading for each value that this option of load_table could take."""
    return [Reading(str(value), {option: value}) for value in values]


def _is_guessed(content: bytes) -> bool:
    """Whether the text's encoding had to be guessed, which is when decoding leaves a note."""
    notes: list[str] = []
    with suppress(ValueError):  # reading the table will ask, or say what is wrong
        decode(content, None, notes)
    return bool(notes)


def upload(**options: object) -> Upload:
    """Show an upload button, with a list for the label and for anything else that is unclear.

    Args:
        options: Any of `ab.load_table`'s, such as `label=` or `like=`. What they settle is
            not asked.

    Returns:
        A widget. Its `data` is the loaded Dataset, or None until there is one.

    Example:
        >>> picker = ab.upload(label="species")
        >>> picker.data is None
        True
    """
    return Upload(options)
