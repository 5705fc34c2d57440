"""Run a notebook: to store its outputs, or to make a deck, a handout or a web page of it."""

import os
import warnings
from pathlib import Path
from subprocess import DEVNULL

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, find_kernel_specs
from nbclient import NotebookClient
from nbformat import NotebookNode

from ..words.language import _

UNDER_WAY = "ADABOOST_TEACH_PAGES"  # in a kernel's environment: the pages that wait for it

# On Windows, pyzmq says that it needs a thread, and then starts one. Nobody need act on it.
warnings.filterwarnings("ignore", "Proactor", RuntimeWarning)


class StillClient(NotebookClient):
    """Keeps in the cell what `interact` shows. Readers see it there, and so does nbval."""

    def output(
        self,
        outs: list[NotebookNode],
        msg: dict[str, object],
        display_id: str | None,
        cell_index: int,
    ) -> NotebookNode | None:
        # An Output widget would claim the message by its parent, so the parent is taken off.
        return super().output(outs, msg | {"parent_header": {}}, display_id, cell_index)


def run_notebook(notebook: NotebookNode, folder: Path, **environment: str) -> None:
    """Give the notebook new outputs."""
    stores_widgets = "widgets" in notebook.metadata  # its author's choice
    client_class = NotebookClient if stores_widgets else StillClient
    client = client_class(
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


def _kernel(notebook: NotebookNode) -> str:
    """The kernel that the notebook names; or this Python, if that one is not installed."""
    named = notebook.metadata.get("kernelspec", {})
    if named.get("name", "").lower() in find_kernel_specs():
        return str(named["name"])
    if named.get("language", "python").lower() != "python":
        raise ValueError(_("Its kernel, {name}, is not installed here.", name=named["name"]))
    return str(NATIVE_KERNEL_NAME)


def is_under_way(path: Path) -> bool:
    """Whether this notebook is running for a page. If it asks for its own, that never ends."""
    return str(path.resolve()) in os.environ.get(UNDER_WAY, "").splitlines()


def run_for_page(notebook: NotebookNode, path: Path, set_up: str) -> NotebookNode:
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
        run_notebook(fresh, path.parent, **{UNDER_WAY: f"{waiting}\n{path.resolve()}"})
    for cell in code:
        cell.outputs = [_public(out) for out in cell.outputs if out.get("name") != "stderr"]
    del fresh.cells[0]
    return fresh


def _public(output: NotebookNode) -> NotebookNode:
    """The output less any traceback, which names files of the machine that ran it."""
    if output.output_type == "error":
        output.traceback = [f"{output.ename}: {output.evalue}"]
    return output
