"""Keep a notebook in step with its text, text/NAME.md, whose changes can be reviewed.

Either may be edited. The notebook records a hash of the cells that the two last agreed on,
and that tells which one was.
"""

import hashlib
import json
import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ..words.language import _

HEADER = re.compile(rb"(\xef\xbb\xbf)?---\r?\n(?:(?!---).*\n)*?jupytext:")
OF_A_RUN = ("language_info", "widgets", "text_hash", "jupytext")  # metadata that no text keeps
FORMAT = {
    "extension": ".md",
    "format_name": "myst",
    "notebook_metadata_filter": "all,-jupytext.text_representation.jupytext_version",
    "cell_metadata_filter": "all,-map_rows,-execution,-collapsed,-scrolled,-trusted",
}


def texts_in(folder: Path) -> list[Path]:
    """A folder with none has plain notebooks."""
    return [p for p in sorted(folder.glob("text/*.md")) if HEADER.match(p.read_bytes())]


def text_path(notebook: Path) -> Path:
    return notebook.parent / "text" / f"{notebook.stem}.md"


def _jupytext() -> Any:
    try:
        import jupytext.combine
    except ImportError:
        message = _("These lessons are kept as text too, which needs: pip install jupytext")
        raise ValueError(message) from None
    return jupytext


def as_text(notebook: Any) -> str:
    bare = type(notebook)(notebook)
    bare.metadata = {k: v for k, v in notebook.metadata.items() if k not in OF_A_RUN}
    return _jupytext().writes(bare, dict(FORMAT))


def from_text(text: str) -> Any:
    read = _jupytext().reads
    try:
        notebook = read(text, "md:myst")
    except Exception as error:  # MyST, YAML and nbformat each have their own kinds
        raise ValueError(_("Its text cannot be read: {error}", error=error)) from None
    notebook.metadata.pop("jupytext", None)  # or a reader's jupytext would pair it too
    return notebook


def _hash(notebook: Any) -> str:
    """Of what the text keeps, however it is laid out."""
    kept = from_text(as_text(notebook))
    cells = [(cell.cell_type, cell.source, cell.metadata) for cell in kept.cells]
    about = kept.metadata | {"kernelspec": kept.metadata.get("kernelspec", {}).get("name")}
    return hashlib.sha256(json.dumps([about, cells], sort_keys=True).encode()).hexdigest()[:16]


def latest(notebook: Any, text: str) -> Any:
    """The notebook, with the cells of whichever was edited. Either may be missing."""
    if not text:
        return notebook
    written = from_text(text)
    if notebook is None:
        return written
    agreed, theirs, ours = notebook.metadata.get("text_hash"), _hash(written), _hash(notebook)
    if theirs in (ours, agreed):
        return notebook
    if ours != agreed:
        raise ValueError(
            _(
                "The notebook and its text have both been edited. Carry the changes "
                "into one, delete the other, and refresh again."
            )
        )
    merged = _jupytext().combine.combine_inputs_with_outputs(written, notebook, dict(FORMAT))
    merged.metadata = {
        k: v for k, v in notebook.metadata.items() if k in OF_A_RUN
    } | written.metadata
    return merged


def agree(notebook: Any) -> str:
    """Return the notebook's text, and record that the two now agree."""
    text = as_text(notebook)
    for cell, again in zip_longest(
        _filled(notebook), _filled(from_text(text)), fillvalue=("", "", None)
    ):
        if cell != again:
            raise ValueError(
                _(
                    "The text cannot hold the cell that begins {start!r}. "
                    "Close its code fence, or keep its pasted picture in a file.",
                    start=cell[1][:40],
                )
            )
    notebook.metadata["text_hash"] = _hash(notebook)
    return text


def _filled(notebook: Any) -> list[tuple[str, str, Any]]:
    cells = (
        (c.cell_type, c.source.strip(), c.get("attachments") or None) for c in notebook.cells
    )
    return [cell for cell in cells if cell[1]]
