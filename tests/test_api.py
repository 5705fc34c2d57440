"""What an editor shows of each public name: a signature, its arguments, and a true example."""

import doctest
import inspect
import re
import tomllib
from importlib import import_module

import jedi
import numpy as np
import pytest

import adaboost_teach as ab
from tests.helpers.project import ROOT, SOURCES, python

CALLABLES = [name for name in ab.__all__ if name != "datasets"]
STARTS_A_KERNEL = {"slides", "handout"}


def arguments(name):
    return inspect.signature(getattr(ab, name)).parameters.values()


@pytest.mark.parametrize("name", CALLABLES)
def test_an_editor_finds_the_signature_without_running_anything(name):
    script = jedi.Script(f"import adaboost_teach as ab\nab.{name}", project=jedi.Project(ROOT))
    (found,) = script.goto(follow_imports=True)
    assert found.full_name == f"{getattr(ab, name).__module__}.{name}"


@pytest.mark.parametrize("name", CALLABLES)
def test_each_argument_has_a_real_type_and_is_described(name):
    described = re.findall(r"(?m)^    \**(\w+): \S", inspect.getdoc(getattr(ab, name)))
    assert described == [argument.name for argument in arguments(name)]
    for argument in arguments(name):
        assert argument.annotation is not inspect.Parameter.empty, argument
        assert str(argument.annotation) not in ("typing.Any", "Any"), argument


@pytest.mark.parametrize("name", CALLABLES)
def test_help_does_not_bury_an_argument_in_its_type(name):
    assert all(len(str(argument)) < 130 for argument in arguments(name))


@pytest.mark.parametrize("name", ab.__all__)
def test_each_public_name_has_an_example(name):
    assert ">>> " in getattr(ab, name).__doc__


def modules_with_examples():
    for module, path in sorted(SOURCES.items()):
        if ">>> " in path.read_text("utf-8"):
            marks = [pytest.mark.slow] if path.stem in STARTS_A_KERNEL else []
            yield pytest.param(module, marks=marks)


@pytest.mark.parametrize("module", list(modules_with_examples()))
def test_the_examples_give_what_they_show(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(
        import_module(module),
        globs={"ab": ab, "np": np},
        optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE,
    )
    assert failed == 0
    assert attempted == SOURCES[module].read_text("utf-8").count(">>> ")


def test_the_documented_paths_work_after_a_plain_import():
    code = """import adaboost_teach as ab
print(ab.tables.table_columns(b"size,y\\n1,no\\n2,yes\\n"))
print("unnormalised" in ab.practice.slips.HINTS)"""
    assert python("-c", code, cwd=ROOT).stdout.splitlines() == ["['size', 'y']", "True"]


def test_a_wrong_name_is_an_attribute_error():
    assert not hasattr(ab, "adaboost")


def test_the_version_is_the_one_that_is_built_and_heads_the_changelog():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    source = ROOT / project["tool"]["hatch"]["version"]["path"]
    assert f'__version__ = "{ab.__version__}"' in source.read_text("utf-8")
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert re.search(r"(?m)^## (\S+)", changelog)[1] == ab.__version__
