"""An upload button and a label chooser in front of load_table."""

from typing import Any

import ipywidgets as widgets

from ..dataset import Dataset
from ..tables import load_table, table_columns
from ..text import as_html
from .live import Live

PROMPT = "Upload a CSV, text or xlsx file. If it is too large to arrive, use load_table."


class Upload(Live):
    """`data` is the Dataset, or None until a file has been read with a label."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options = options
        self.data: Dataset | None = None
        roomy = {"style": {"description_width": "auto"}}
        self.file = widgets.FileUpload(description="Upload a table", layout={"width": "auto"})
        self.label = widgets.Dropdown(description="Label column", **roomy)
        self.positive = widgets.Text(
            description="Class +1", placeholder="optional", continuous_update=False, **roomy
        )
        self.report = widgets.HTML(PROMPT)
        controls = [self.file, self.label, self.positive]
        self.lay_out(widgets.HBox(controls, layout={"flex_flow": "wrap"}), self.report)
        self.file.observe(self._update, "value")
        self.label.observe(self._update, "value")
        self.positive.observe(self._update, "value")

    def _update(self, change: Any) -> None:
        self.data = None
        try:
            if change.owner is self.file:
                self._list_columns()
            self.data = self._load()
            waiting = "Now choose the column to predict." if self.file.value else PROMPT
            report = self.data._repr_html_() if self.data else waiting
        except Exception as error:  # Jupyter would hide it in the log console
            report = f"<b>Not loaded yet.</b> {as_html(error)}"
        self.report.value = f'<div role="status" style="line-height:1.5">{report}</div>'

    def _list_columns(self) -> None:
        self.label.options, self.positive.value = (), ""
        layout = {
            k: v for k, v in self.options.items() if k in ("header", "sep", "encoding", "sheet")
        }
        for file in self.file.value:
            names = table_columns(file.content, **layout)
            self.label.options = [("choose…", ""), *zip(names, names, strict=True)]
            self.label.value = ""

    def _load(self) -> Dataset | None:
        if not self.file.value or not self.label.value:
            return None
        options = self.options | (
            {"positive": self.positive.value} if self.positive.value else {}
        )
        return load_table(self.file.value[0].content, self.label.value, **options)

    def __repr__(self) -> str:
        return "Run this cell for an upload button and a label chooser."


def upload(**options: Any) -> Upload:
    """Let the reader pick a file and its label. Options go to load_table."""
    return Upload(**options)
