"""A step of each lesson's slider in real JupyterLab, beside `interact`; and Run All."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from tests.helpers.lab import Lab, running_lab
from tests.helpers.project import ROOT
from tests.helpers.web import OFFLINE

from .browser import PROBES
from .timing import row

LESSONS = ROOT / "notebooks"
RUN_WHOLE = ["01-one-round-by-hand", "11-the-additive-model", "12-boosting-and-bagging"]
# The usual way, with the lesson's own drawing.
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt

def interact(draw, name, low, high, step=1, value=None, panels=1, alt=""):
    def show(x):
        figure, axes = plt.subplots(1, panels, figsize=(8.4, 3.3), squeeze=False)
        print(draw(x, *axes.ravel()))
        plt.show()

    kind = ipywidgets.IntSlider if isinstance(low + step, int) else ipywidgets.FloatSlider
    start = low if value is None else value
    ipywidgets.interact(show, x=kind(start, min=low, max=high, step=step))
"""


def lesson_sliders() -> Iterator[tuple[str, str, str]]:
    """Each slider's lesson, the code above it, and its own call."""
    for path in sorted(LESSONS.glob("[01]*.ipynb")):
        cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        for k, cell in enumerate(cells):
            drawing, name, arguments = cell.partition("ab.slider(")
            if name:
                above = "\n".join(["%%capture", *cells[:k], drawing])
                yield path.name[:2], above, name + arguments


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 1300})
    page.add_init_script(path=PROBES)
    return page


def close(page: Page) -> None:
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()


def steps(lab: Lab, browser: Browser, picture: str, *cells: str) -> list[float]:
    """The milliseconds of each move, from three seconds after the picture is in view."""
    page = new_page(browser)
    lab.open(page, *cells)
    page.evaluate("jupyterapp.commands.execute('notebook:hide-all-cell-code')")
    page.locator(picture).scroll_into_view_if_needed(timeout=90_000)
    page.wait_for_timeout(3000)
    times = page.evaluate("picture => timeLessonSlider(picture)", picture)
    close(page)
    return times


def run_all(lab: Lab, browser: Browser, name: str) -> float:
    """Seconds, in a new kernel."""
    shutil.copy(LESSONS / f"{name}.ipynb", lab.folder)
    page = new_page(browser)
    lab.visit(page, f"{name}.ipynb")
    page.wait_for_timeout(2000)
    seconds = page.evaluate("timeRunAll()") / 1000
    close(page)
    return seconds


def report() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        shutil.copytree(LESSONS / "data", lab.folder / "data", dirs_exist_ok=True)
        row("A step of a lesson's slider", "Median", "Slowest", "interact", "Faster")
        for lesson, above, call in lesson_sliders():
            ours = steps(lab, browser, ".ab-drawing", above, call)
            usual = call.replace("ab.slider", "interact")
            theirs = median(
                steps(lab, browser, ".jp-RenderedImage img", above, INTERACT, usual)
            )
            times = (f"{time:.0f} ms" for time in (median(ours), max(ours), theirs))
            label = call.split('"')[1]
            row(f"{lesson}, {label}", *times, f"{theirs / median(ours):.1f}×")
        print()
        row("Run All", "Median of 3")
        for name in RUN_WHOLE:
            row(name, f"{median(run_all(lab, browser, name) for _ in range(3)):.1f} s")
