"""Drive a page as a person does, and read what it shows."""

import re

import pytest
from playwright.sync_api import expect as expect

# The first cell of a notebook under test.
BOOK = "import adaboost_teach as ab\ntrace = ab.boost(ab.datasets.textbook_1d())"

in_each_app = pytest.mark.parametrize(
    "app", ["lab", pytest.param("notebook", marks=pytest.mark.own_page)]
)
# Lists each pair of texts that run into each other, and each text that is cut off or tiny.
FAULTS = """root => {
    const edge = root.getBoundingClientRect(), faults = [];
    const texts = [...root.querySelectorAll('svg text, .ab-head > *, .ab-top > *, .ab-caption')]
        .map(e => ({ said: e.textContent, box: e.getBoundingClientRect(), e }))
        .filter(({ box }) => box.width);
    texts.forEach(({ said, box, e }, i) => {
        const { a, b } = e.getScreenCTM?.() ?? { a: 1, b: 0 };
        const size = parseFloat(getComputedStyle(e).fontSize) * Math.hypot(a, b);
        if (size < 9.3) faults.push(`tiny: ${said}`);
        if (box.left < edge.left - 1 || box.right > edge.right + 1) faults.push(`cut: ${said}`);
        for (const { box: its, said: other } of texts.slice(i + 1)) {
            const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
            const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
            if (across > 1 && down > 0.3 * size) faults.push(`${said} / ${other}`);
        }
    });
    return faults;
}"""


def shows(picture, round, step):
    """Wait until the player is at this round and step."""
    expect(picture).to_have_attribute("data-round", str(round))
    expect(picture).to_have_attribute("data-step", step)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(dropdown, words):
    """Choose the option that has these words. Older ipywidgets write no-break spaces."""
    option = dropdown.locator("option", has_text=re.compile(words.replace(" ", r"\s")))
    dropdown.select_option(option.get_attribute("value"))


def printed(page, code):
    """Return what the kernel behind the open notebook prints for this expression."""
    page.wait_for_timeout(500)  # widget messages travel apart from this request
    return page.evaluate(
        """async (code) => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = kernel.requestExecute({ code: `print(${code})` });
            let text = "";
            request.onIOPub = (message) => (text += message.content.text ?? "");
            await request.done;
            return text.trim();
        }""",
        code,
    )


def run_again(lab, page, cell):
    """Run the cell with this index, and wait for it."""
    page.evaluate("n => jupyterapp.shell.currentWidget.content.activeCellIndex = n", cell)
    page.evaluate("async () => void await jupyterapp.commands.execute('notebook:run-cell')")
