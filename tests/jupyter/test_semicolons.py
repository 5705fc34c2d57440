"""The pytest plugin hides what a semicolon hides, and is nothing to other people's tests."""

import shutil
import tomllib
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_notebook

from adaboost_teach.jupyter.semicolons import pytest_collection_modifyitems
from tests.helpers.notebooks import code, text
from tests.helpers.project import ROOT, python

Cell = type("IPyNbCell", (SimpleNamespace,), {"__module__": "nbval.plugin"})


def is_changed(source, first_cell):
    notebook = new_notebook(cells=[first_cell, code(source)])
    item = Cell(cell=notebook.cells[1], parent=SimpleNamespace(nb=notebook))
    pytest_collection_modifyitems([object(), item])
    return item.cell.source != source


@pytest.mark.parametrize(
    ("source", "hides"),
    [
        ("1;", True),
        ("%matplotlib inline\n1;  # quietly\n\n", True),
        ("1  # not here;", False),
        ("';'", False),
        ("%%bash\nls;", False),
        ("(1;", False),
        ("", False),
    ],
)
def test_only_a_final_semicolon_counts(source, hides):
    assert is_changed(source, code("import adaboost_teach as ab")) == hides


@pytest.mark.parametrize("first", [code("import numpy"), text("Unlike adaboost_teach")])
def test_a_notebook_that_does_not_use_the_package_is_left_alone(first):
    assert not is_changed("1;", first)


def test_it_loads_with_the_standard_library_alone(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    (plugin,) = settings["project"]["entry-points"]["pytest11"].values()
    copies = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for source, installed in copies.items():
        shutil.copy(ROOT / source, tmp_path / installed)
    use = f"import {plugin}; {plugin}.pytest_collection_modifyitems([object()])"
    result = python("-ES", "-c", use, cwd=tmp_path)  # -E and -S hide every library
    assert result.returncode == 0, result.stderr
