"""Run a notebook: to store its outputs, or to make a deck, a handout or a web page of it."""

import os
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, find_kernel_specs
from nbclient import NotebookClient

from ..words.language import _

UNDER_WAY = "ADABOOST_TEACH_PAGES"  # in a kernel's environment: the pages that wait for it


class StillClient(NotebookClient):
    """Keeps in the cell what `interact` shows. Readers see it there, and so does nbval."""

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        # An Output widget claims a message by its parent.
        return super().output(outs, msg | {"parent_header": {}}, display_id, cell_index)


def run(notebook: Any, folder: Path, **environment: str) -> None:
    """Give the notebook new outputs."""
    stores_widgets = "widgets" in notebook.metadata  # its author's choice
    client = (NotebookClient if stores_widgets else StillClient)(
        notebook,
        kernel_name=_kernel(notebook),
        resources={"metadata": {"path": folder}},
        record_timing=False,
        coalesce_streams=True,
    )
    # This silences the kernel's own log. A cell's error is still raised.
    client.execute(stderr=DEVNULL, env=os.environ | environment)
    if not stores_widgets:
        notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}  # the same on every machine
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a finished progress line leaves an empty output
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]


def _kernel(notebook: Any) -> str:
    """The one that it names. If that is on its author's machine alone, this Python."""
    named = notebook.metadata.get("kernelspec", {})
    if named.get("name", "").lower() in find_kernel_specs():
        return str(named["name"])
    if named.get("language", "python").lower() != "python":
        raise ValueError(_("Its kernel, {name}, is not installed here.", name=named["name"]))
    return str(NATIVE_KERNEL_NAME)


def is_under_way(path: Path) -> bool:
    """A notebook may ask for its own page. It must not ask again while it runs for that."""
    return str(path.resolve()) in os.environ.get(UNDER_WAY, "").splitlines()


def run_for_page(notebook: Any, path: Path, set_up: str) -> Any:
    """A copy with this run's outputs and no others. `set_up` says how widgets are to show."""
    cells = nbformat.from_dict(notebook.cells)
    code = [cell for cell in cells if cell.cell_type == "code"]
    for cell in code:
        cell.outputs = []  # a cell that is skipped would keep its old ones
    fresh = nbformat.v4.new_notebook()
    fresh.cells = [nbformat.v4.new_code_cell(set_up), *cells]
    if "kernelspec" in notebook.metadata:
        fresh.metadata.kernelspec = notebook.metadata.kernelspec
    if any(cell.source for cell in code):
        waiting = os.environ.get(UNDER_WAY, "")
        run(fresh, path.parent, **{UNDER_WAY: f"{waiting}\n{path.resolve()}"})
    for cell in code:
        cell.outputs = [_public(out) for out in cell.outputs if out.get("name") != "stderr"]
    del fresh.cells[0]
    return fresh


def _public(output: Any) -> Any:
    """Like a warning, a traceback names files of the machine that ran it."""
    if output.output_type == "error":
        output.traceback = [f"{output.ename}: {output.evalue}"]
    return output
