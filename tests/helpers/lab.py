"""A real Jupyter server on loopback, and notebooks opened in it by a real browser."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

COURSE = ("adaboost_teach.course", ".")
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}
IS_READY = """name => {
    const notebook = window.jupyterapp?.shell.currentWidget;
    const kernel = notebook?.sessionContext?.session?.kernel;
    return notebook?.context?.path === name && kernel?.status === "idle";
}"""
CLOSE_EVERYTHING = """async () => {
    if (document.fullscreenElement) await document.exitFullscreen();
    for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
    await jupyterapp.serviceManager.sessions.shutdownAll();
    document.querySelector(".jp-Dialog-footer button")?.click();
}"""


class Lab:
    """A running server, with the folder that it serves."""

    def __init__(self, folder, url, token, log):
        self.folder = folder
        self.url = url
        self.token = token
        self.log = log
        self.opened = 0

    def open(self, page, *cells, app="lab", hash_seed=None):
        """Write the cells to a new notebook, open it and run them all. Return its name."""
        self.opened += 1
        name = f"notebook{self.opened}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        kernel = {"name": self._kernel(hash_seed), "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        self.visit(page, name, app)
        self.command(page, "notebook:run-all-cells")
        return name

    def visit(self, page, name, app="lab"):
        """Open a notebook, and wait for its kernel."""
        if app == "notebook":
            page.goto(f"{self.url}notebooks/{name}?token={self.token}")
        elif self._is_loaded_in(page):
            page.evaluate("jupyterapp.serviceManager.kernelspecs.refreshSpecs()")
            self.command(page, "docmanager:open", path=name)
        else:
            workspace = f"{self.url}lab/workspaces/w{time.time_ns()}"
            page.goto(f"{workspace}/tree/{name}?token={self.token}")
        page.wait_for_function(IS_READY, arg=name, timeout=90_000, polling=50)

    def command(self, page, name, **arguments):
        page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])

    def close_everything(self, page):
        """Leave JupyterLab loaded, with no notebook and no kernel."""
        if self._is_loaded_in(page):
            page.evaluate(CLOSE_EVERYTHING)
            page.mouse.move(0, 0)

    def _is_loaded_in(self, page):
        return page.url.startswith(f"{self.url}lab")

    def _kernel(self, hash_seed):
        """Return the name of a kernel that starts with this PYTHONHASHSEED."""
        if hash_seed is None:
            return "python3"
        folder = self.log.parent / "data" / "kernels" / f"seed{hash_seed}"
        folder.mkdir(parents=True, exist_ok=True)
        spec = {
            "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
            "env": {"PYTHONHASHSEED": str(hash_seed)},
            "display_name": folder.name,
            "language": "python",
        }
        (folder / "kernel.json").write_text(json.dumps(spec))
        return folder.name


def _about_server(home):
    """Return the server's address and token, or None until it has written all of them."""
    text = "".join(path.read_text() for path in (home / "runtime").glob("*server-*.json"))
    return json.loads(text) if text.rstrip().endswith("}") else None


@contextmanager
def running_lab(
    folder: Path, *options, program=COURSE, config=None, python=sys.executable, environment=()
):
    """Start a server in `folder`, with settings of its own. `config` is the user's own file."""
    home = folder / ".jupyter"
    for name, values in SETTINGS.items():
        path = home / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    (home / "config").mkdir(exist_ok=True)
    (home / "config" / "jupyter_server_config.py").write_text(config or "")
    places = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    command = [
        *(python, "-m", *program, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",  # it would start npm and node to look
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *options,
    ]
    own = {name: str(home / place) for name, place in places.items()}
    environment = os.environ | own | dict(environment)
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while "Use Control-C" not in (home / "log").read_text() or not _about_server(home):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((home / "log").read_text())
            time.sleep(0.2)
        about = _about_server(home)
        yield Lab(folder, about["url"], about["token"], home / "log")
    finally:
        server.terminate()
        server.wait(30)
