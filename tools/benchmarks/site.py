"""The website's sizes, and how long it takes to build, and its Python to start."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.parse import unquote

import nbformat
from playwright.sync_api import Browser, sync_playwright

from tests.helpers.web import LAPTOP, PHONE, served, visit, visitor
from website.tools import ROOT

from .timing import row


def report() -> None:
    with TemporaryDirectory() as top, sync_playwright() as playwright:
        site = Path(top, "site")
        course = shutil.copytree(ROOT / "notebooks", Path(top, "course"))
        row("Building", f"{_build(course, site, '--afresh'):.0f} s")
        _file_sizes(site)
        _building_again(course, site)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with served(site) as address:
            _page_sizes(browser, site, address)
            _start_up(browser, "a folder", f"{site.as_uri()}/")
            _start_up(browser, "HTTP on loopback", address)


def _build(course: Path, site: Path, *options: str) -> float:
    """Time the whole command, with its imports."""
    line = [sys.executable, "-m", "website", site, "--notebooks", course, *options]
    start = perf_counter()
    subprocess.run(line, cwd=ROOT / "tools", check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def _building_again(course: Path, site: Path) -> None:
    row("Building again, with no edit", f"{_build(course, site):.1f} s")
    times = {}
    for download in sorted(site.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(course / download.name, 4)
        notebook.cells.append(nbformat.v4.new_code_cell("print('edited')"))
        nbformat.write(notebook, course / download.name)
        times[download.stem] = _build(course, site)
    slowest = max(times, key=times.__getitem__)
    row("Building again, after an edit to one notebook", f"{median(times.values()):.1f} s")
    row(f"The same, for the slowest ({slowest})", f"{times[slowest]:.1f} s")


def _file_sizes(site: Path) -> None:
    sizes = [path.stat().st_size for path in site.rglob("*") if path.is_file()]
    row("The site; its largest file", f"{_mb(sum(sizes))}; {_mb(max(sizes))}")
    row("Its files", f"{len(sizes):,}")
    row("Python's download", _mb(sum(path.stat().st_size for path in site.glob("python/*"))))


def _page_sizes(browser: Browser, site: Path, address: str) -> None:
    sizes = {}
    for path in site.rglob("*.html"):
        if path.parent.name != "handouts":
            name = path.relative_to(site).with_suffix("").as_posix()
            on_each = (_loaded(browser, site, address, name, one) for one in (LAPTOP, PHONE))
            sizes[name] = max(on_each)
    largest = max(sizes, key=sizes.__getitem__)
    row("Landing page", _mb(sizes["index"]))
    row(f"Largest lesson ({largest})", _mb(sizes[largest]))


def _start_up(browser: Browser, where: str, base: str) -> None:
    times = [_to_playground(browser, base) for _ in range(5)]
    row(
        f"Click to playground, from {where}", f"{median(times):.1f} s; at most {max(times):.1f}"
    )


def _mb(size: int) -> str:
    return f"{size / 1e6:.2f} MB"


def _loaded(
    browser: Browser, site: Path, address: str, name: str, device: dict[str, Any]
) -> int:
    """Count the bytes that reading the page fetches, with no compression by the host."""
    with visitor(browser, address, **device) as page:
        asked = set()
        page.on("request", lambda request: asked.add(request.url))
        visit(page, name)
    return sum(
        (site / unquote(url.removeprefix(address))).stat().st_size
        for url in asked
        if url.startswith(address)
    )


def _to_playground(browser: Browser, base: str) -> float:
    """Time a first click on Start, until the playground has drawn."""
    with visitor(browser, base, **LAPTOP) as page:
        visit(page, "07-when-it-fails")
        start = perf_counter()
        page.get_by_role("button", name="Start the playground").first.click()
        page.wait_for_selector(".ab-editable .ab-plot svg", timeout=90_000)
        return perf_counter() - start
