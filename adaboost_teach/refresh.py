"""Run notebooks and store their outputs, ready for readers and for nbval.

python -m adaboost_teach.refresh NOTEBOOK_OR_FOLDER...
"""

import argparse
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .course import keep_stills


def course_map(folder: Path) -> str:
    """A table of the numbered lessons, from each one's title and opening question."""
    rows = ["| Lesson | The question it answers |", "|:--|:--|"]
    for path in sorted(folder.glob("[0-9][0-9]-*.ipynb"))[1:]:
        opening = nbformat.read(path, 4).cells[0].source.split("\n\n")
        question = " ".join(opening[1].strip("*").split()) if opening[1:] else ""
        rows.append(f"| [{opening[0].lstrip('# ')}]({path.name}) | {question} |")
    return "\n".join(rows)


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    NotebookClient(
        notebook,
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata.pop("widgets", None)
    keep_stills(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the same on every machine
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a finished progress line leaves an empty output
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
        if "course-map" in cell.metadata.get("tags", []):
            cell.source = course_map(path.parent)
    nbformat.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path, help="notebooks, or folders of them")
    for place in parser.parse_args().places:
        for path in sorted(place.glob("*.ipynb")) if place.is_dir() else [place]:
            print(path.name, flush=True)
            refresh(path)


if __name__ == "__main__":
    main()
