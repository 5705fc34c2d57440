"""Keep a notebook in step with its text, text/NAME.md, whose changes can be reviewed.

Either may be edited. The notebook records a hash of the cells that the two last agreed on,
and that tells which one was.
"""

import hashlib
import json
import re
from itertools import zip_longest
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from nbformat import NotebookNode

from ..words.language import _

HEADER = re.compile(rb"(\xef\xbb\xbf)?---\r?\n(?:(?!---).*\n)*?jupytext:")
OF_A_RUN = ("language_info", "widgets", "text_hash", "jupytext")  # metadata that no text keeps
FORMAT = {
    "extension": ".md",
    "format_name": "myst",
    "notebook_metadata_filter": "all,-jupytext.text_representation.jupytext_version",
    "cell_metadata_filter": "all,-map_rows,-execution,-collapsed,-scrolled,-trusted",
}


class CellContent(NamedTuple):
    kind: str = ""
    source: str = ""
    attachments: object = None


def texts_in(folder: Path) -> list[Path]:
    """The texts of a folder's lessons. A folder with none has plain notebooks."""
    return [p for p in sorted(folder.glob("text/*.md")) if HEADER.match(p.read_bytes())]


def text_path(notebook: Path) -> Path:
    return notebook.parent / "text" / f"{notebook.stem}.md"


def _jupytext() -> ModuleType:
    try:
        import jupytext.combine
    except ImportError:
        message = _("These lessons are kept as text too, which needs: pip install jupytext")
        raise ValueError(message) from None
    return jupytext


def as_text(notebook: NotebookNode) -> str:
    bare = type(notebook)(notebook)
    bare.metadata = {k: v for k, v in notebook.metadata.items() if k not in OF_A_RUN}
    return _jupytext().writes(bare, dict(FORMAT))


def from_text(text: str) -> NotebookNode:
    read = _jupytext().reads
    try:
        notebook = read(text, "md:myst")
    except Exception as error:  # MyST, YAML and nbformat each have their own kinds
        raise ValueError(_("Its text cannot be read: {error}", error=error)) from None
    notebook.metadata.pop("jupytext", None)  # or a reader's jupytext would pair it too
    return notebook


def _hash(notebook: NotebookNode) -> str:
    """A hash of what the text keeps of the notebook, however the text is laid out."""
    kept = from_text(as_text(notebook))
    cells = [(cell.cell_type, cell.source, cell.metadata) for cell in kept.cells]
    about = kept.metadata | {"kernelspec": kept.metadata.get("kernelspec", {}).get("name")}
    return hashlib.sha256(json.dumps([about, cells], sort_keys=True).encode()).hexdigest()[:16]


def latest(notebook: NotebookNode | None, text: str) -> NotebookNode:
    """The notebook, with the cells of whichever was edited. Either may be missing."""
    if notebook is None:
        return from_text(text)
    if not text:
        return notebook
    written = from_text(text)
    agreed_hash = notebook.metadata.get("text_hash")
    notebook_hash = _hash(notebook)
    if _hash(written) in (notebook_hash, agreed_hash):  # the text has nothing new
        return notebook
    if notebook_hash != agreed_hash:
        raise ValueError(
            _(
                "The notebook and its text have both been edited. Carry the changes "
                "into one, delete the other, and refresh again."
            )
        )
    merged = _jupytext().combine.combine_inputs_with_outputs(written, notebook, dict(FORMAT))
    of_the_run = {k: v for k, v in notebook.metadata.items() if k in OF_A_RUN}
    merged.metadata = of_the_run | written.metadata
    return merged


def agree(notebook: NotebookNode) -> str:
    """Return the notebook's text, and record that the two now agree."""
    text = as_text(notebook)
    read_back = _contents(from_text(text))
    for cell, again in zip_longest(_contents(notebook), read_back, fillvalue=CellContent()):
        if cell != again:
            raise ValueError(
                _(
                    "The text cannot hold the cell that begins {start!r}. "
                    "Close its code fence, or keep its pasted picture in a file.",
                    start=cell.source[:40],
                )
            )
    notebook.metadata["text_hash"] = _hash(notebook)
    return text


def _contents(notebook: NotebookNode) -> list[CellContent]:
    """What each cell holds, less the cells that are empty."""
    return [
        CellContent(cell.cell_type, cell.source.strip(), cell.get("attachments") or None)
        for cell in notebook.cells
        if cell.source.strip()
    ]
