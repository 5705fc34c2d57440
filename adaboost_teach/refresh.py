"""Run notebooks and store their outputs, ready for readers and for nbval.

python -m adaboost_teach.refresh NOTEBOOK_OR_FOLDER...
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from .lecturer import skip_iri_grammar

if __name__ == "__main__":
    skip_iri_grammar()  # before nbformat loads

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from .jupyter.files import print_any_letter, write_together
from .jupyter.saving import keep_stills
from .lecturer import lesson_text
from .lecturer.course_map import is_map, start_page_last, update_map
from .lecturer.pages.document import dead_links
from .lecturer.running import run_notebook
from .words.language import _


def refresh(path: Path) -> None:
    """Run one notebook, and store its outputs. If it is kept as text too, keep that in step."""
    text = lesson_text.text_path(path) if lesson_text.texts_in(path.parent) else None
    old_notebook = _content(path)
    old_text = _content(text)
    if not old_notebook and not old_text:
        raise ValueError(_("There is no such notebook, or it is empty."))
    stored = nbformat.reads(old_notebook.decode(), 4) if old_notebook else None
    notebook = lesson_text.latest(stored, old_text.decode("utf-8-sig").replace("\r\n", "\n"))
    run_notebook(notebook, path.parent)
    keep_stills(notebook, every_widget=True)
    _renew_map(notebook, path)
    if _content(path) != old_notebook or _content(text) != old_text:
        raise ValueError(_("It was saved while it ran. Your edits are kept: refresh it again."))
    files = {text: lesson_text.agree(notebook).encode()} if text else {}
    files[path] = (nbformat.writes(notebook) + "\n").encode()
    write_together(files)


def _content(path: Path | None) -> bytes:
    return path.read_bytes() if path and path.exists() else b""


def _renew_map(notebook: NotebookNode, path: Path) -> None:
    for cell in filter(is_map, notebook.cells):
        for name in update_map(cell, path):
            kept = _(
                "Kept the map's row for {name}. Delete it to have it made again.", name=name
            )
            print(f"  {kept}")


def _notebooks(place: Path) -> list[Path]:
    """The notebooks that a path stands for. A lesson may also be named by its text."""
    if place.is_dir():
        return _notebooks_in(place)
    is_text = place.suffix == ".md" and place.parent.name == "text"
    return [place.parent.parent / f"{place.stem}.ipynb" if is_text else place]


def _notebooks_in(folder: Path) -> list[Path]:
    """A folder's notebooks, with those that are so far only a text."""
    texts = lesson_text.texts_in(folder)
    if texts:
        for other in sorted(set(folder.glob("text/*.md")) - set(texts)):
            print(_("{name} has no jupytext header, so it is no lesson.", name=other.name))
    written = (folder / f"{text.stem}.ipynb" for text in texts)
    return sorted({*folder.glob("*.ipynb"), *written}, key=start_page_last)


def _name_dead_links(path: Path) -> None:
    with suppress(OSError, ValueError):  # that it cannot be read has been said already
        for link in dead_links(path):
            print(_("{name} links to {link}, which is not there.", name=path, link=link))


def main() -> None:
    print_any_letter()
    parser = argparse.ArgumentParser(description=_("Run notebooks and store their outputs."))
    parser.add_argument("places", nargs="+", type=Path, help=_("notebooks, or folders of them"))
    paths = [path for place in parser.parse_args().places for path in _notebooks(place)]
    unchanged = []
    for path in paths:
        print(path.name, flush=True)
        try:
            refresh(path)
        except (CellExecutionError, DeadKernelError, OSError, ValueError) as error:
            print(f"  {error}", file=sys.stderr)
            unchanged.append(path.name)
    for path in paths:  # last, when each notebook that was only a text has been written
        _name_dead_links(path)
    if unchanged:
        sys.exit(_("Not refreshed, and left as they were: {names}", names=", ".join(unchanged)))


if __name__ == "__main__":
    main()
