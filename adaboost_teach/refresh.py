"""Run notebooks and store their outputs, ready for readers and for nbval.

python -m adaboost_teach.refresh NOTEBOOK_OR_FOLDER...
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError

from .jupyter.files import write_whole
from .jupyter.saving import keep_stills
from .lecturer import lesson_text
from .lecturer.course_map import update_map
from .lecturer.running import run
from .words.language import _


def refresh(path: Path) -> None:
    text = lesson_text.text_path(path) if lesson_text.texts_in(path.parent) else None
    before = _content(path), _content(text)
    if not any(before):
        raise ValueError(_("There is no such notebook, or it is empty."))
    notebook = nbformat.reads(before[0].decode(), 4) if before[0] else None
    notebook = lesson_text.latest(notebook, before[1].decode("utf-8-sig").replace("\r\n", "\n"))
    run(notebook, path.parent)
    keep_stills(notebook, every_widget=True)
    _renew_map(notebook, path)
    if (_content(path), _content(text)) != before:
        raise ValueError(_("It was saved while it ran. Your edits are kept: refresh it again."))
    if text:
        write_whole(text, lesson_text.agree(notebook).encode())
    write_whole(path, (nbformat.writes(notebook) + "\n").encode())


def _content(path: Path | None) -> bytes:
    return path.read_bytes() if path and path.exists() else b""


def _renew_map(notebook: Any, path: Path) -> None:
    for cell in notebook.cells:
        if "course-map" in cell.metadata.get("tags", []):
            for name in update_map(cell, path):
                kept = _(
                    "Kept the map's row for {name}. Delete it to have it made again.", name=name
                )
                print(f"  {kept}")


def _notebooks(place: Path) -> list[Path]:
    """A lesson may also be named by its text, or have no notebook yet."""
    if place.is_dir():
        if texts := lesson_text.texts_in(place):
            for other in sorted({*place.glob("text/*.md")} - {*texts}):
                print(_("{name} has no jupytext header, so it is no lesson.", name=other.name))
        written = (place / f"{text.stem}.ipynb" for text in texts)
        # The start page comes last, because its map is made from the others.
        return sorted({*place.glob("*.ipynb"), *written}, key=lambda p: (p.name[:2] == "00", p))
    is_text = place.suffix == ".md" and place.parent.name == "text"
    return [place.parent.parent / f"{place.stem}.ipynb" if is_text else place]


def main() -> None:
    parser = argparse.ArgumentParser(description=_("Run notebooks and store their outputs."))
    parser.add_argument("places", nargs="+", type=Path, help=_("notebooks, or folders of them"))
    unchanged = []
    for place in parser.parse_args().places:
        for path in _notebooks(place):
            print(path.name, flush=True)
            try:
                refresh(path)
            except (CellExecutionError, DeadKernelError, OSError, ValueError) as error:
                print(f"  {error}", file=sys.stderr)
                unchanged.append(path.name)
    if unchanged:
        sys.exit(_("Not refreshed, and left as they were: {names}", names=", ".join(unchanged)))


if __name__ == "__main__":
    main()
