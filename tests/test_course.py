"""The wheel, and the command that copies its lessons."""

import gzip
import json
import shutil
import zipfile

import pytest

from adaboost_teach import course
from tests.helpers.project import EDITIONS, NOTEBOOKS, ROOT, python


@pytest.mark.slow
def test_the_wheel_plays_and_copies_lessons_without_overwriting(tmp_path):
    clone = tmp_path / "clone"
    for name in ("adaboost_teach", "notebooks"):
        # Another worker may be writing handouts.
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("handouts"))
    for name in ("pyproject.toml", "README.md", "hatch_build.py"):
        shutil.copy(ROOT / name, clone)
    secrets = ["week-1/grades.csv", "data/class.csv", "handouts/key.html"]
    for name in [*secrets, "03-key.ipynb", "in/00-start.ipynb"]:
        for edition in (clone / "notebooks", clone / "notebooks" / "zh"):
            (edition / name).parent.mkdir(exist_ok=True)
            (edition / name).write_text("a lecturer's secret")
    built = python("-m", "hatchling", "build", "-d", tmp_path, cwd=clone)
    assert built.returncode == 0, built.stderr
    assert b"a lecturer's secret" not in gzip.decompress(
        next(tmp_path.glob("*.gz")).read_bytes()
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    shipped = tmp_path / "site" / "adaboost_teach" / "lessons"
    expected = [*EDITIONS, *ROOT.glob("notebooks/data/*"), *ROOT.glob("notebooks/zh/data/*")]
    assert {path.relative_to(shipped) for path in shipped.rglob("*.*")} == {
        path.relative_to(ROOT / "notebooks") for path in expected
    }
    installed = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    play = "import adaboost_teach as ab; ab.play(ab.boost([1, 2], [0, 1])).save('a.html')"
    play += "; ab.homework(['a'], 'week'); print(ab.__file__)"  # it needs the templates
    assert str(tmp_path / "site") in python("-c", play, **installed).stdout
    mine = tmp_path / "course" / course.START
    mine.parent.mkdir()
    mine.write_text("my work")
    assert (
        python("-m", "adaboost_teach.course", "course", "--no-open", **installed).returncode
        == 0
    )
    assert mine.read_text() == "my work"
    assert sorted(path.name for path in mine.parent.glob("*.ipynb")) == [
        p.name for p in NOTEBOOKS
    ]
    assert json.loads((mine.parent / NOTEBOOKS[1].name).read_text("utf-8"))["cells"]
    assert (mine.parent / "data" / "penguins.csv").exists()


@pytest.mark.slow
def test_both_editions_are_copied(tmp_path):
    done = python(
        "-m", "adaboost_teach.course", tmp_path, "--lang", "zh", "--no-open", cwd=ROOT
    )
    assert "Copied" not in done.stdout and (tmp_path / "zh" / "data" / "penguins.csv").exists()
    assert "zh/00-start.ipynb" in (tmp_path / "00-start.ipynb").read_text("utf-8")
    start = (tmp_path / "zh" / "00-start.ipynb").read_text("utf-8")
    assert "../00-start.ipynb" in start and "模型" in start
