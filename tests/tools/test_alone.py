"""The site's wheel, and a download's first cells. on_a_host.py installs by them."""

import argparse
import io
import shutil
import zipfile

import nbformat
import pytest

from tests.helpers.notebooks import code, text
from tests.helpers.project import PACKAGE, ROOT
from website import wheel
from website.alone import linked_to_site, site_address, with_first_cells

SITE = "https://example.edu/ada/"


def notebook_of(*cells):
    return nbformat.v4.new_notebook(cells=list(cells))


def test_the_wheel_is_the_package_alone_and_is_the_same_anywhere(tmp_path, monkeypatch):
    here = wheel.wheel()
    shutil.copytree(PACKAGE, tmp_path / "adaboost_teach", copy_function=shutil.copy)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    strays = [
        "grades.csv",
        "key.ipynb",
        ".ipynb_checkpoints/key.py",
        "../notebooks/00-start.ipynb",
    ]
    for name in strays:
        (tmp_path / "adaboost_teach" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "adaboost_teach" / name).write_text("a lecturer's secret")
    monkeypatch.setattr(wheel, "ROOT", tmp_path)
    assert wheel.wheel() == here
    names = zipfile.ZipFile(io.BytesIO(here)).namelist()
    assert "adaboost_teach/words/locale/zh/LC_MESSAGES/messages.mo" in names


def test_the_package_has_no_kind_of_file_that_the_wheel_leaves_out():
    kinds = {path.suffix for path in PACKAGE.rglob("[!.]*.*") if path.is_file()}
    assert kinds - {".pyc"} <= wheel.OUR_KINDS


def run_first_cells(notebook):
    for cell in notebook.cells[:2]:
        exec(cell.source, {})


def test_the_first_cells_are_quiet_and_write_only_files_that_are_missing(
    tmp_path, monkeypatch, capsys
):
    lesson = notebook_of(code("read('data/b.csv', 'data/鹅.csv')"))
    files = {"zh/data/鹅.csv": b"\xff\r\n", "zh/data/b.csv": b"ours", "data/b.csv": b"English"}
    alone = with_first_cells(lesson, "zh/8.ipynb", files | {"zh/data/other.csv": b""}, SITE)
    monkeypatch.chdir(tmp_path)
    run_first_cells(alone)
    written = {path.name: path.read_bytes() for path in tmp_path.glob("data/*")}
    assert written == {"鹅.csv": b"\xff\r\n", "b.csv": b"ours"}
    (tmp_path / "data" / "b.csv").write_bytes(b"edited")
    run_first_cells(alone)
    assert (tmp_path / "data" / "b.csv").read_bytes() == b"edited"
    assert capsys.readouterr().out == ""
    assert with_first_cells(alone, "zh/8.ipynb", files, SITE) == alone


@pytest.mark.parametrize(
    ("written", "downloaded"),
    [
        ("[a](week%202.ipynb#End)", f"[a]({SITE}zh/week%202.html#End)"),
        ('[a](../00.ipynb "Start")', f'[a]({SITE}00.html "Start")'),
        ('![](a.png) <img src="a.png">', f'![]({SITE}zh/a.png) <img src="{SITE}zh/a.png">'),
        ("[a]: a.png", f"[a]: {SITE}zh/a.png"),
        ("`[a](a.png)` [b](key.pdf) [c](#End) [d](https://example.edu/a.png)", None),
    ],
)
def test_links_lead_to_what_the_site_has(written, downloaded):
    published = {"zh/week 2.ipynb", "00.ipynb", "zh/a.png"}
    notebook = linked_to_site(notebook_of(text(written)), "zh/1.ipynb", published, SITE)
    assert notebook.cells[0].source == (downloaded or written)


def test_an_address_is_a_folder_on_the_web():
    assert site_address("https://example.edu/ada") == site_address(SITE) == SITE
    assert site_address("http://example.edu:8000/~li/课 (1)") == (
        "http://example.edu:8000/~li/%E8%AF%BE%20%281%29/"
    )
    for typed in (
        "example.edu/ada",
        f"{SITE}index.html",
        f"{SITE}?a",
        "https://me:pw@a.edu",
        "",
    ):
        with pytest.raises(argparse.ArgumentTypeError, match="give the site's folder"):
            site_address(typed)
