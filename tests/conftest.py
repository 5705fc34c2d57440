import shutil
import subprocess
import sys

import pytest

from tests.helpers.lab import running_lab
from tests.helpers.project import ROOT, need


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="start no browser and no kernel")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        needs_browser = "browser" in getattr(item, "fixturenames", ())
        return needs_browser or item.get_closest_marker("slow") or item.path.suffix == ".ipynb"

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium or "chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1400, "height": 1700}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The whole website. Its parent folder is what gets served, so it lies under a subpath."""
    need("npm", "node")
    folder = tmp_path_factory.mktemp("www") / "our course"
    line = [sys.executable, "-m", "website", folder]
    subprocess.run(line, cwd=ROOT / "tools", check=True)
    return folder


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server
