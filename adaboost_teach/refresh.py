"""Run notebooks and store their outputs, ready for readers and for nbval.

python -m adaboost_teach.refresh NOTEBOOK_OR_FOLDER...
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .files import write_whole
from .jupyter.course_map import update_map
from .jupyter.saving import keep_stills


class StillClient(NotebookClient):
    """Keeps in the cell what `interact` shows. Readers see it there, and so does nbval."""

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        # An Output widget claims a message by its parent.
        return super().output(outs, msg | {"parent_header": {}}, display_id, cell_index)


def refresh(path: Path) -> None:
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode(), 4)
    _run(notebook, path.parent)
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a finished progress line leaves an empty output
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
        if "course-map" in cell.metadata.get("tags", []):
            for name in update_map(cell, path):
                print(f"  Kept the map's row for {name}. Delete it to have it made again.")
    content = (nbformat.writes(notebook) + "\n").encode()
    if path.read_bytes() != before:
        raise ValueError("It was saved while it ran. Your edits are kept: refresh it again.")
    write_whole(path, content)


def _run(notebook: Any, folder: Path) -> None:
    stores_widgets = "widgets" in notebook.metadata  # its author's choice
    client = NotebookClient if stores_widgets else StillClient
    where = {"metadata": {"path": folder}}
    client(notebook, resources=where, record_timing=False, coalesce_streams=True).execute()
    if not stores_widgets:
        notebook.metadata.pop("widgets", None)
    keep_stills(notebook, every_widget=True)
    notebook.metadata.language_info = {"name": "python"}  # the same on every machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path, help="notebooks, or folders of them")
    unchanged = []
    for place in parser.parse_args().places:
        for path in sorted(place.glob("*.ipynb")) if place.is_dir() else [place]:
            print(path.name, flush=True)
            try:
                refresh(path)
            except (CellExecutionError, OSError, ValueError) as error:
                print(f"  {error}", file=sys.stderr)
                unchanged.append(path.name)
    if unchanged:
        sys.exit(f"Not refreshed, and left as they were: {', '.join(unchanged)}")


if __name__ == "__main__":
    main()
