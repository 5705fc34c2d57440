"""From a control to a new picture, in real JupyterLab, beside `interact`."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from tests.helpers.lab import Lab, running_lab
from tests.helpers.web import OFFLINE

from .timing import row

PROBES = Path(__file__).with_name("probes.js")
IMPORT = "import adaboost_teach as ab"
# The usual way: a new three-panel figure on each move, with its bars as one collection.
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
X, y, errors = trace.data.X, trace.data.y, trace.training_error()

@ipywidgets.interact(m=ipywidgets.IntSlider(1, 1, len(trace)))
def draw(m):
    r = trace.round(m)
    figure, (points, bars, curve) = plt.subplots(1, 3, figsize=(11, 3.5))
    points.scatter(X[:, 0], X[:, -1], s=2000 * r.D, c=y)
    points.axvline(r.stump.threshold)
    points.set_title(f"round {m}")
    bars.vlines(range(len(y)), 0, r.D)
    curve.plot(errors[:m])
    plt.show()
"""
# The least that any drag through the kernel can take: Python only sends the message back.
ECHO = """
import anywidget

class Echo(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.innerHTML = `<svg class="echo"><g data-mark="points plus"><path d="M9 9h5v5z">`;
        const path = el.querySelector("path");
        el.onpointermove = ({ x }) => model.send({ x });
        model.on("msg:custom", ({ x }) => path.setAttribute("d", `M9 9h${x}v5z`));
    } }'''

echo = Echo()
echo.on_msg(lambda widget, message, buffers: widget.send(message))
echo
"""
GROUND = "ab.playground(ab.datasets.moons(100, noise=0.1), rounds=50)"


def training(data: str, rounds: int) -> str:
    """Return the cell that trains `trace`."""
    return f"trace = ab.boost(ab.datasets.{data}, rounds={rounds}, stop_at_zero_error=False)"


def opened(lab: Lab, browser: Browser, ready: str, *cells: str) -> Page:
    """Run the cells in a new page, and wait for the selector `ready`."""
    page = browser.new_page(viewport={"width": 1400, "height": 1300})
    page.add_init_script(path=PROBES)
    lab.open(page, IMPORT, *cells)
    page.locator(ready).first.wait_for(timeout=90_000)
    page.wait_for_timeout(3000)  # as a reader looks before dragging
    return page


def sliders(lab: Lab, browser: Browser, name: str, data: str, rounds: int) -> float:
    """Print the slider's row, and return interact's time."""
    page = opened(lab, browser, ".jp-RenderedImage img", training(data, rounds), INTERACT)
    theirs = median(page.evaluate("n => timeSlider(n, '.jp-RenderedImage img')", rounds))
    page.close()
    page = opened(
        lab, browser, ".ab-plot", training(data, rounds), "ab.play(trace, step='vote')"
    )
    ours = median(page.evaluate("n => timeSlider(n)", rounds))
    row(f"round slider, {name}", f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}×")
    page.close()
    return theirs


def drag(lab: Lab, browser: Browser, cell: str = GROUND, *changing: str) -> float:
    """Return the median milliseconds from a move of the pointer to a changed picture."""
    page = opened(lab, browser, ".ab-editable .ab-plot, .echo", cell)
    assert cell == ECHO or page.locator(".adaboost-player").get_attribute("data-round") == "50"
    x, y = page.evaluate("firstPoint()")
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for i in range(1, 31):
        page.evaluate("what => void (window.timing = timeDrag(...what))", changing)
        page.mouse.move(x + 5 * i, y + 2 * i)
        times.append(page.evaluate("timing"))
        page.wait_for_timeout(100)
    page.close()
    return median(times)


def burst(lab: Lab, browser: Browser, data: str, rounds: int) -> None:
    """Print what a quick run of slider moves leaves on the screen."""
    page = opened(
        lab, browser, ".ab-plot", training(data, rounds), "ab.play(trace, step='vote')"
    )
    blank, frames, last = page.evaluate("burst(20, 50)")
    row(f"{data}, {rounds} rounds", f"{blank} of {frames}", f"{last} (21 is right)")
    page.close()


def opening(lab: Lab, browser: Browser, data: str, rounds: int) -> None:
    """Time the first `play` of a new kernel, imports included, three times over."""
    times = []
    sent = []
    for _ in range(3):
        cells = [training(data, rounds), "print('trained')"]
        page = opened(lab, browser, ".jp-OutputArea-output:has-text('trained')", *cells)
        times.append(page.evaluate("timeCell('ab.play(trace)')"))
        page.wait_for_timeout(3000)
        sent.append(page.evaluate("received"))
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.close()
    row(
        f"{data}, {rounds:,} rounds",
        f"{median(times) / 1000:.2f} s",
        f"{max(sent) / 1e6:.2f} MB",
    )


def report() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        )
        print(f"Chromium {browser.version}\n")
        row("To a new picture", "Here", "interact", "Faster")
        theirs = sliders(lab, browser, "10 points", "textbook_1d()", 3)
        sliders(lab, browser, "500 points, 100 rounds", "moons(500, noise=0.05)", 100)
        for name, ours in (
            ("playground drag, to the retrained picture", drag(lab, browser)),
            ("the same, to its mark under the pointer", drag(lab, browser, GROUND, ".ab-spot")),
            ("an empty widget's round trip", drag(lab, browser, ECHO)),
        ):
            row(name, f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}×")
        print()
        row("20 moves, 50 ms apart", "Blank frames", "Ends on round")
        burst(lab, browser, "moons(500, noise=0.05)", 100)
        burst(lab, browser, "nested_spheres(20_000)", 500)
        print()
        row("Opening play", "Time", "Sent to the browser")
        opening(lab, browser, "nested_spheres(20_000)", 500)
        opening(lab, browser, "moons(20_000, noise=0.1)", 500)
        opening(lab, browser, "moons(300, noise=0.1)", 10_000)
