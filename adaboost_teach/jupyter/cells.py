"""Tell one run of a notebook's cell from the next, so that a widget can keep its work."""

from collections import Counter

from . import kernel_shell

_calls: Counter[tuple[str, str]] = Counter()


def place_in_notebook(kind: str) -> tuple[str, int] | None:
    """A widget's cell, and its place among those of its kind there. Each run gives the same."""
    shell = kernel_shell()
    request = shell.get_parent() if shell else {}
    if "code" not in request.get("content", {}):
        return None
    call = request["header"]["msg_id"], kind
    _calls[call] += 1
    # JupyterLab names the cell. Elsewhere, its code has to do.
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    return cell, _calls[call]
