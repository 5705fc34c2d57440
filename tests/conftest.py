"""The --quick option, how the tests are shared among workers, and the costly fixtures."""

import os
import runpy
import shutil
import sys
import time
from unittest import mock

import pytest

from tests.helpers.forks import STARTUP, forks
from tests.helpers.lab import running_lab
from tests.helpers.project import ROOT, need, python
from tests.helpers.web import OFFLINE

LONG_ON_SITE = ("test_a_page[", "test_the_website[", "test_the_pages_python")
WINDOW = {"width": 1400, "height": 1700}
LEAN = [
    "--disable-gpu",
    # No page lives long enough to repay optimising its code, or handing back its memory.
    "--js-flags=--liftoff-only --no-turbofan --no-maglev --min-semi-space-size=64 "
    "--initial-old-space-size=512 --no-memory-reducer --no-flush-bytecode --single-threaded-gc",
    # The first two are from Playwright's own list, which this replaces. With the others, each
    # new window would start a spare process, and load two web pages for its address bar.
    "--disable-features=PaintHolding,SuppressFullscreenFromUnfocusedView,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="start no browser and no kernel")


def pytest_configure(config):
    """Make this Python, and each that it starts, quicker."""
    runpy.run_path(str(STARTUP / "sitecustomize.py"))
    places = [os.environ.get("PYTHONPATH"), str(STARTUP)]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, places))
    # Or each kernel would compile anew the package, and any library that came with no bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]
    if is_worker(config):
        items[:] = longest_first(items)
        for item in items:
            item.add_marker(pytest.mark.xdist_group(group_of(item)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """An English notebook gets an ordinary kernel. Its translation has the same code."""
    if item.path.suffix != ".ipynb" or item.path.parent.name == "notebooks":
        return (yield)
    with mock.patch.dict(os.environ, forks()):
        return (yield)


def is_worker(config):
    return hasattr(config, "workerinput")


def uses(item, fixture):
    return fixture in getattr(item, "fixturenames", ())


def is_slow(item):
    is_notebook = item.path.suffix == ".ipynb"
    return is_notebook or uses(item, "browser") or item.get_closest_marker("slow")


def group_of(item):
    """Name the tests that one worker runs in order. A notebook's cells are one such group."""
    if uses(item, "site"):
        return item.originalname
    if uses(item, "lab"):
        return "lab"
    return f"{item.path.parent.name}/{item.path.name}"


def longest_first(items):
    """Put first the test that builds the site, and last the others that would wait for it."""
    on_site = [item for item in items if uses(item, "site")]
    in_lab = [item for item in items if group_of(item) == "lab"]
    rest = [item for item in items if not uses(item, "site") and not uses(item, "lab")]
    # The run ends with short groups, so that no core stands idle for long.
    waiting = sorted(on_site[1:], key=lambda item: not item.name.startswith(LONG_ON_SITE))
    return on_site[:1] + in_lab + rest + waiting


@pytest.fixture(scope="session")
def browser():
    """Chromium, which can reach only this machine."""
    # The headless shell draws pages alike, but has no window's worth of work to do for each.
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    need(chromium or "chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE + LEAN)


@pytest.fixture(scope="module")
def forked_kernels():
    """The kernels that this module's tests start are forks."""
    with mock.patch.dict(os.environ, forks()):
        yield


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), environment=forks()) as server:
        yield server


@pytest.fixture(scope="session")
def lab_tab(browser):
    """A tab that keeps JupyterLab loaded, since loading takes longer than most of its tests."""
    with browser.new_context(viewport=WINDOW) as context:
        yield context.new_page()


@pytest.fixture
def page(request, browser):
    """A new page, or for a test of the `lab` the shared tab, with no notebook open."""
    if not uses(request, "lab") or request.node.get_closest_marker("own_page"):
        with browser.new_context(viewport=WINDOW) as context:
            yield context.new_page()
        return
    tab = request.getfixturevalue("lab_tab")
    lab = request.getfixturevalue("lab")
    failures = request.session.testsfailed
    yield tab
    if request.session.testsfailed > failures:
        tab.goto("about:blank")  # it may be in any state, so the next test loads it afresh
    lab.close_everything(tab)
    tab.set_viewport_size(WINDOW)


@pytest.fixture(scope="session")
def site(request, browser, tmp_path_factory):
    """The whole website. The first worker that needs it builds it, and the others wait.

    Its parent folder is what gets served, so it lies under a subpath.
    """
    need("npm", "node")
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if is_worker(request.config) else own
    folder = shared / "www" / "our course"
    outcome = shared / "site-outcome"
    try:
        folder.parent.mkdir()
    except FileExistsError:
        wait_for_file(outcome)
    else:
        built = python("-m", "website", folder, "--afresh", cwd=ROOT / "tools", **forks())
        draft = shared / "site-outcome.part"
        draft.write_text(built.stderr if built.returncode else "built", "utf-8")
        draft.rename(outcome)
    assert outcome.read_text("utf-8") == "built"
    return folder


def wait_for_file(path):
    deadline = time.monotonic() + 1800
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.5)
