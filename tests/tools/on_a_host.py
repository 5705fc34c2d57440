"""A download, in a Python that lacks the package. .ci/alone makes one, and runs this."""

import json
import os
import shutil
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from tests.helpers.notebooks import code, text, write
from tests.helpers.project import ROOT, need
from tests.helpers.web import LAPTOP, served, visit, visitor
from website.build import build

LESSON = """import adaboost_teach as ab
data = ab.load_table("data/penguins.csv", label="sex")
print(len(data))
ab.play(ab.boost(data, rounds=2))"""


@pytest.fixture
def host(tmp_path, monkeypatch):
    """The other Python, as a kernel that cannot see this clone."""
    python = os.environ["HOST_PYTHON"]
    spec = {
        "argv": [python, "-E", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "host",
        "language": "python",
    }
    (tmp_path / "kernels" / "host").mkdir(parents=True)
    (tmp_path / "kernels" / "host" / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    return python


def installed(python):
    return set(
        subprocess.check_output([python, "-Im", "pip", "freeze"], text=True).splitlines()
    )


def run(path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, kernel_name="host").execute(cwd=path.parent)
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_a_download_installs_what_is_missing_and_replaces_nothing(browser, host, tmp_path):
    need("npm", "node")
    course = tmp_path / "course"
    site = tmp_path / "www" / "我的课 (1)"
    shutil.copytree(ROOT / "notebooks" / "data", course / "data")
    write(course / "00.ipynb", text("# Penguins"), code(LESSON))
    build(course, site)
    mine = tmp_path / "my downloads" / "00.ipynb"
    mine.parent.mkdir()
    before = installed(host)

    shutil.copy(site / "notebooks" / "00.ipynb", mine)  # this one knows no address
    with pytest.raises(CellExecutionError, match="RuntimeError.*put it beside this notebook"):
        run(mine)
    assert installed(host) == before

    with served(site) as address, visitor(browser, address, **LAPTOP) as page:
        visit(page, "index")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download this notebook").click()
        download.value.save_as(mine)
        install, _files, lesson = run(mine)
    assert "Installed." in install.outputs[-1].text
    assert lesson.outputs[0].text == "333\n"
    assert "image/png" in lesson.outputs[-1].data
    after = installed(host)
    assert before < after
    assert not [line for line in after - before if line.startswith(("jupyter", "nbconvert"))]

    install, files, lesson = run(mine)  # the site is gone now
    assert install.outputs == files.outputs == []
    assert lesson.outputs[0].text == "333\n"
