"""A Jupyter server extension: store this package's widgets as their still pictures.

A stored live widget would reopen as "model not found". Other outputs are not touched.
"""

from typing import Any

from tornado.ioloop import IOLoop

from . import HAS_STILL, LIVE_WIDGET, PASSING_NOTE


def keep_stills(notebook: dict[str, Any], *, every_widget: bool = False) -> None:
    stores_widgets = "widgets" in notebook["metadata"]  # its author's choice
    for cell in notebook["cells"]:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            ours = HAS_STILL.items() <= data.get(LIVE_WIDGET, {}).items()
            if not stores_widgets and (ours or every_widget):
                data.pop(LIVE_WIDGET, None)
            if PASSING_NOTE.items() <= output.get("metadata", {}).items():
                cell["outputs"].remove(output)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    def register() -> None:
        server.contents_manager.register_pre_save_hook(before_saving)  # beside the user's own

    # Once all extensions have loaded, because jupytext's replaces the contents manager.
    IOLoop.current().add_callback(register)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
