"""A real Jupyter server on loopback, and notebooks opened in it by a real browser."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

OUTSIDE = re.compile(r"^(https?|wss?)://(?!127\.0\.0\.1[:/])")
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}


class Lab:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token
        self.opened = 0

    def open(self, page, *cells, app="lab"):
        """Write the cells to a new notebook, open it and run them all."""
        self.opened += 1
        name = f"notebook{self.opened}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        self.visit(page, name, app)
        self.command(page, "notebook:run-all-cells")

    def visit(self, page, name, app="lab"):
        page.route(OUTSIDE, lambda route: route.abort())
        place = f"lab/workspaces/w{time.time_ns()}/tree" if app == "lab" else "notebooks"
        page.goto(f"{self.url}{place}/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.status === 'idle'",
            timeout=90_000,
        )

    def command(self, page, name, **arguments):
        page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])


@contextmanager
def running_lab(folder: Path, *options):
    home = folder / ".jupyter"
    for name, values in SETTINGS.items():
        path = home / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *options,
    ]
    environment = os.environ | {name: str(home / place) for name, place in places.items()}
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while "is running at" not in (home / "log").read_text():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((home / "log").read_text())
            time.sleep(0.2)
        about = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield Lab(folder, about["url"], about["token"])
    finally:
        server.terminate()
        server.wait(30)
