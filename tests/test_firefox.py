"""A short run of the saved page and the live player in a second browser."""

import os
import shutil

import nbformat
import pytest
from lab import running_lab
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from test_browser import BOOK
from test_screens import FAULTS

import adaboost_teach as ab

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("These tests need Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.arguments[:] = program, ["-headless"]
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1300, 1000)
        yield browser


def wait_for(firefox, script):
    WebDriverWait(firefox, 90).until(lambda _: firefox.execute_script(f"return {script}"))


def says(firefox, part, words):
    wait_for(firefox, f"document.querySelector('{part}')?.textContent.includes('{words}')")


def step_and_ask(firefox):
    says(firefox, ".ab-heading", "Round 2 of 3 · The vote")
    picture = firefox.find_element("css selector", ".adaboost-player")
    firefox.find_element("css selector", ".ab-next-button").click()
    says(firefox, ".ab-heading", "Round 3 of 3 · The weights")
    ActionChains(firefox).send_keys(*[Keys.PAGE_DOWN] * 6).perform()
    says(firefox, "[data-panel=sum]", "+ 0.7520 × G₃")
    value = picture.find_elements("css selector", "[data-mark='text value'] text")[2]
    ActionChains(firefox).move_to_element(value).perform()
    says(firefox, ".ab-probe", "f ≈ +0.9780")
    assert not firefox.execute_script(f"return ({FAULTS})(arguments[0])", picture)


def test_a_saved_page(firefox, tmp_path):
    ab.play(ab.boost(ab.datasets.textbook_1d()), round=2, step="vote").save(tmp_path / "a.html")
    firefox.get((tmp_path / "a.html").as_uri())
    step_and_ask(firefox)


def test_the_live_player(firefox, tmp_path):
    cell = nbformat.v4.new_code_cell(f"{BOOK}\nab.play(trace, round=2, step='vote')")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "a.ipynb"
    )
    with running_lab(tmp_path) as lab:
        firefox.get(f"{lab.url}lab/tree/a.ipynb?token={lab.token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        wait_for(firefox, f"{session}?.kernel?.status === 'idle'")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        step_and_ask(firefox)
        firefox.find_element("css selector", ".ab-round [role=slider]").send_keys(Keys.LEFT)
        says(firefox, ".ab-heading", "Round 2 of 3")
