"""Keep a notebook in step with its text, text/NAME.md, whose changes can be reviewed.

Either may be edited. The notebook records a hash of the cells that the two last agreed on,
and that tells which one was.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from ..words.language import _

HEADER = re.compile(rb"---\s+jupytext:")
FORMAT = {
    "extension": ".md",
    "format_name": "myst",
    "notebook_metadata_filter": "kernelspec,-jupytext.text_representation.jupytext_version",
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
    bare.metadata = {"kernelspec": notebook.metadata.get("kernelspec", {})}
    return _jupytext().writes(bare, dict(FORMAT))


def from_text(text: str) -> Any:
    notebook = _jupytext().reads(text, "md:myst")
    notebook.metadata.pop("jupytext", None)  # or a reader's jupytext would pair it too
    return notebook


def _hash(notebook: Any) -> str:
    """Of what the text keeps, however it is laid out."""
    kept = from_text(as_text(notebook))
    cells = [(cell.cell_type, cell.source, cell.metadata) for cell in kept.cells]
    kernel = notebook.metadata.get("kernelspec", {}).get("name")
    return hashlib.sha256(json.dumps([kernel, cells], sort_keys=True).encode()).hexdigest()[:16]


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
    merged.metadata = notebook.metadata | written.metadata
    return merged


def agree(notebook: Any) -> str:
    """Return the notebook's text, and record that the two now agree."""
    notebook.metadata["text_hash"] = _hash(notebook)
    return as_text(notebook)
