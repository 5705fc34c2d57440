"""A Jupyter server extension: store this package's widgets as their still pictures.

A stored live widget would reopen as "model not found". Other outputs are not touched.
"""

from typing import Any

from . import HAS_STILL, PASSING_NOTE

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any], *, every_widget: bool = False) -> None:
    stores_widgets = "widgets" in notebook["metadata"]  # its author's choice
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [out for out in cell["outputs"] if not _is(PASSING_NOTE, out)]
        for output in cell.get("outputs", []):
            if not stores_widgets and (every_widget or _is(HAS_STILL, output)):
                output.get("data", {}).pop(LIVE_WIDGET, None)


def _is(mark: dict[str, str], output: dict[str, Any]) -> bool:
    return mark.items() <= output.get("metadata", {}).items()


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)  # beside the user's own


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
