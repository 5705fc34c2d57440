"""Short runs in Firefox, and of the website in WebKit too."""

import os
import shutil
import subprocess

import nbformat
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

import adaboost_teach as ab
from tests.helpers.driving import BOOK, FAULTS
from tests.helpers.forks import forks
from tests.helpers.lab import running_lab
from tests.helpers.project import need
from tests.helpers.web import served

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program or "firefox", "geckodriver")
    driver = shutil.which("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.arguments[:] = program, ["-headless"]
    # Optimising Python's WebAssembly takes longer than the tests run.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)  # no spare processes
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1300, 1000)
        yield browser


@pytest.fixture(scope="module")
def webkit():
    need("WebKitWebDriver", "Xvfb")
    line = ["Xvfb", "-displayfd", "1", "-screen", "0", "1300x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            # Optimising Python's WebAssembly would take twice as long as all the rest.
            environment = os.environ | display | {"JSC_useOMGJIT": "false"}
            driver = WebKitService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), driver) as browser:
                yield browser
        finally:
            screen.terminate()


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
    with running_lab(tmp_path, environment=forks()) as lab:
        firefox.get(f"{lab.url}lab/tree/a.ipynb?token={lab.token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        wait_for(firefox, f"{session}?.kernel?.status === 'idle'")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        step_and_ask(firefox)
        firefox.find_element("css selector", ".ab-round [role=slider]").send_keys(Keys.LEFT)
        says(firefox, ".ab-heading", "Round 2 of 3")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
@pytest.mark.parametrize("from_folder", [True, False])
def test_the_website(request, site, name, from_folder):
    other = request.getfixturevalue(name)

    def press(selector):
        part = other.find_element("css selector", selector)
        other.execute_script("arguments[0].scrollIntoView({block: 'center'})", part)
        part.click()

    with served(site) as address:
        base = f"{site.as_uri()}/" if from_folder else address
        other.get(f"{base}index.html")
        says(other, ".stage .ab-heading", "The weights")
        press(".beat:last-child h2")
        says(other, ".stage .ab-heading", "The vote")
        press(".adaboost-box .ab-back-button")
        says(other, ".adaboost-box .ab-heading", "The stump")
        other.get(f"{base}07-when-it-fails.html")
        cell = ".cell:has([data-starts], .ab-tools)"
        wait_for(other, f"document.querySelector('{cell} svg')")
        press(f"{cell} .run")
        says(other, ".ab-editable .ab-heading", "The vote")
        press(".ab-editable [data-panel=data] .ab-plot")
        kept = "JSON.parse(Object.values(localStorage).find(v => v.includes('flipped')))"
        wait_for(other, f"{kept}.y.length === 101")
        other.execute_script("localStorage.clear()")
        other.get(f"{base}handouts/lecture-1.html")  # it unpacks itself
        says(other, ".present h1", "Lecture 1")


def test_a_students_page_in_firefox(firefox, tmp_path):
    ab.homework(["a"], tmp_path)
    firefox.get((tmp_path / "students" / "a.html").as_uri())
    firefox.find_element("name", "e1").send_keys("3/14")
    firefox.refresh()
    says(firefox, "[data-box=e1]", "3/14")
