"""From a fresh clone to the first live player: python3 run.py, then Run All on the start page.

To time other checkouts in turn, run this in tools/: python -m benchmarks.install FOLDER...
Each turn is a student's first: no .venv, no bytecode, and empty caches for pip and uv.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.helpers.lab import IS_READY
from tests.helpers.project import ROOT
from tests.helpers.web import OFFLINE

from .timing import row

START = "00-start.ipynb"
NOT_IN_A_CLONE = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache", "site")
LAB_OPTIONS = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1"),
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
OWN_PLACES = [
    *("XDG_CACHE_HOME", "PIP_CACHE_DIR", "IPYTHONDIR", "MPLCONFIGDIR"),
    *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"),
]
PATIENCE = 900  # seconds


@contextmanager
def started(clone: Path, home: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Run run.py as a user who has never run Python or Jupyter."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    environment |= {name: str(home / name) for name in OWN_PLACES}
    line = [sys._base_executable, "run.py", *LAB_OPTIONS]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(line, cwd=clone, env=environment, stdout=log, stderr=log)
    try:
        yield server
    finally:
        server.terminate()
        server.wait()


def wait_for(path: Path, text: str, server: subprocess.Popen[bytes]) -> None:
    """Wait until the file has this text."""
    deadline = time.monotonic() + PATIENCE
    while not path.exists() or text.encode() not in path.read_bytes():
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"run.py stopped short of {text!r} in {path}")
        time.sleep(0.05)


def open_first_player(page: Page, runtime: Path) -> None:
    """Run the page that JupyterLab opens on, and see its player go back a step."""
    about = json.loads(next(runtime.glob("jpserver-*.json")).read_text("utf-8"))
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(f"{about['url']}?token={about['token']}")
    page.wait_for_function(IS_READY, arg=START, polling=50)
    page.evaluate("void jupyterapp.commands.execute('runmenu:run-all')")
    player = page.locator(".jp-Notebook .adaboost-player").first
    player.locator(".ab-plot").first.wait_for()
    step = player.get_attribute("data-step")
    player.press("ArrowLeft")
    expect(player).not_to_have_attribute("data-step", step, timeout=PATIENCE * 1000)


def first_start(checkout: Path, browser: Browser) -> list[float]:
    """Return the seconds until it is installed, until JupyterLab serves, and until it plays."""
    with TemporaryDirectory() as folder, browser.new_context() as context:
        home = Path(folder)
        clone = shutil.copytree(checkout, home / "clone", ignore=NOT_IN_A_CLONE)
        page = context.new_page()
        times = []
        start = time.perf_counter()
        with started(clone, home) as server:
            wait_for(clone / ".venv" / "installed.txt", "", server)
            times.append(time.perf_counter() - start)
            wait_for(home / "log", "Use Control-C", server)
            times.append(time.perf_counter() - start)
            open_first_player(page, home / "JUPYTER_RUNTIME_DIR")
            times.append(time.perf_counter() - start)
        return times


def report(checkouts: Sequence[Path] = (ROOT,), repeats: int = 3) -> None:
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        turns = [[first_start(one, browser) for one in checkouts] for _ in range(repeats)]
    row("From python3 run.py until", "Installed", "JupyterLab serves", "A live player")
    for checkout, runs in zip(checkouts, zip(*turns, strict=True), strict=True):
        row(checkout.name, *(f"{median(times):.1f} s" for times in zip(*runs, strict=True)))


if __name__ == "__main__":
    report([Path(folder).resolve() for folder in sys.argv[1:]] or [ROOT])
