"""adaboost-teach DIR, run again: the copy stays its owner's."""

import json
import shutil
import sys
from types import SimpleNamespace

import pytest

from adaboost_teach import course
from adaboost_teach.lecturer import course_copy
from adaboost_teach.lecturer.course_copy import LEDGER, CourseCopy, version_of
from tests.helpers.project import ROOT

# These have the names, and the second its text_hash, that they had in 0.2.0.
START = "00-start.ipynb"
TEXTBOOK = "02-the-textbook-example.ipynb"
TEXTBOOK_HASH = "e264d68bb8513301"
MARGINS = "06-margins.ipynb"
FACES = "13-finding-a-face.ipynb"
CHINESE = "zh/06-margins.ipynb"
PENGUINS = "data/penguins.csv"
NEW = "lecture-9.ipynb"


def lesson(path, source="ours", outputs=(), **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [{"source": source, "outputs": outputs}]
    path.write_text(json.dumps({"cells": cells, "metadata": metadata}))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def ours(tmp_path, monkeypatch):
    source = tmp_path / "ours"
    shutil.copytree(ROOT / "notebooks" / "data", source / "data")
    for name in (START, MARGINS, FACES, CHINESE):
        lesson(source / name)
    lesson(source / TEXTBOOK, text_hash=TEXTBOOK_HASH)
    monkeypatch.setattr(course, "lessons", lambda: source)
    return source


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mine"


@pytest.fixture
def run(ours, mine, monkeypatch, capsys):
    """Runs the command, and returns what it said. JupyterLab only names its first page."""
    launcher = SimpleNamespace(open_lab=lambda _folder, page, *_: print(f"[{page}]", end=""))
    monkeypatch.setitem(sys.modules, "adaboost_teach.lecturer.launcher", launcher)

    def command(*options, folder=mine):
        monkeypatch.setattr(sys, "argv", ["adaboost-teach", str(folder), *options])
        course.main()
        return capsys.readouterr().out

    return command


def test_running_and_editing_bring_no_news(run, ours, mine):
    assert "Copied 8 files" in run()
    lesson(mine / MARGINS, "my edit")
    lesson(mine / CHINESE, outputs=["my run"])
    (mine / PENGUINS).write_text("my rows")
    lesson(ours / FACES, outputs=["our new picture"])
    before = contents(mine)
    assert run() == f"[{START}]"
    assert contents(mine) == before


def test_what_was_removed_stays_out_and_what_is_new_comes(run, ours, mine):
    run()
    (mine / MARGINS).unlink()
    (mine / FACES).rename(mine / "week-9.ipynb")
    lesson(ours / NEW)
    said = run()
    assert "Copied 1 file " in said and f"left out: {MARGINS} and {FACES}." in said
    assert (mine / NEW).exists() and not (mine / MARGINS).exists()
    assert f"left out: {FACES}." in run("--restore", "06")
    assert (mine / MARGINS).exists() and not (mine / FACES).exists()
    assert "left out" not in run("--restore") and (mine / FACES).exists()


def test_a_newer_version_is_named_and_taken_without_loss(run, ours, mine):
    run()
    for fix, kept in (("a fix", CHINESE), ("another", "zh/06-margins (2).ipynb")):
        lesson(mine / CHINESE, f"my work before {fix}")
        work = (mine / CHINESE).read_bytes()
        lesson(ours / CHINESE, fix)
        assert f"newer version of {CHINESE}." in run()
        assert (mine / CHINESE).read_bytes() == work
        assert "a newer version" not in run("--update")
        assert (mine / CHINESE).read_bytes() == (ours / CHINESE).read_bytes()
        assert (mine / "replaced" / kept).read_bytes() == work


def test_an_update_takes_the_lessons_old_text_away_too(run, ours, mine):
    run()
    lesson(ours / MARGINS, "a fix")
    (mine / "text").mkdir()
    (mine / "text" / "06-margins.md").write_text("my text")
    run("--update", MARGINS)
    assert list(mine.rglob("06-margins.md")) == [mine / "replaced" / "text" / "06-margins.md"]


def test_a_wrong_name_changes_nothing(run, mine, capsys):
    run()
    (mine / FACES).unlink()
    before = contents(mine)
    with pytest.raises(SystemExit):
        run("--restore", "13", "1")  # lesson 1 is not lesson 13
    assert "1 is none of" in capsys.readouterr().err and contents(mine) == before


def test_a_users_own_file_of_our_name_is_no_old_version(run, ours, mine):
    run()
    lesson(mine / NEW, "my own lecture")
    lesson(ours / NEW)
    assert run("--update") == f"[{START}]"
    (mine / NEW).rename(mine / "mine.ipynb")
    assert "Copied 1 file " in run()


def test_a_daily_start_is_brief_and_opens_a_page_that_is_there(run, mine):
    run()
    (mine / START).rename(mine / "00-welcome.ipynb")
    shutil.rmtree(mine / "zh")
    shutil.rmtree(mine / "data")
    said = run()
    assert "and 2 more" in said and said.endswith("[00-welcome.ipynb]")
    assert CHINESE in run("--no-open")
    (mine / "00-welcome.ipynb").unlink()
    assert run().endswith(f"[{TEXTBOOK}]")


def test_an_interrupted_first_copy_is_finished(run, mine, monkeypatch):
    write_whole = course_copy.write_whole

    def until_lesson_13(path, content):
        if path.name == FACES:
            raise KeyboardInterrupt
        write_whole(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(course_copy, "write_whole", until_lesson_13)
        run()
    assert "Copied 5 files" in run()
    assert run() == f"[{START}]"


def test_the_originals_get_no_litter(run, ours):
    before = contents(ours)
    assert run(folder=ours) == f"[{START}]" and contents(ours) == before


def test_a_damaged_ledger_is_not_taken_for_an_empty_one(run, mine, capsys):
    run()
    (mine / FACES).unlink()
    (mine / LEDGER).write_text("<<<<<<< HEAD")
    with pytest.raises(SystemExit):
        run()
    assert f"{LEDGER} is damaged" in capsys.readouterr().err and not (mine / FACES).exists()


@pytest.mark.parametrize(
    ("metadata", "removed", "outdated"),
    [
        ({}, [MARGINS, "data/README.md"], [START, TEXTBOOK]),  # by 0.1.0
        ({"text_hash": TEXTBOOK_HASH}, [MARGINS, FACES, "data/README.md", CHINESE], [START]),
    ],
)
def test_a_copy_by_a_release_that_kept_no_ledger(ours, mine, metadata, removed, outdated):
    (ours / "data" / "unlabelled-penguins.csv").unlink()
    lesson(ours / NEW)
    lesson(mine / START, "edited")
    lesson(mine / TEXTBOOK, "edited", **metadata)
    (mine / "data").mkdir()
    (mine / PENGUINS).write_text("edited")
    CourseCopy(ours, mine).deliver()
    copy = CourseCopy(ours, mine)
    assert (copy.removed(), copy.outdated()) == (removed, outdated)
    assert (mine / NEW).exists()


def test_one_downloaded_lesson_is_no_copy(run, mine):
    lesson(mine / TEXTBOOK, text_hash=TEXTBOOK_HASH)
    (mine / "data").mkdir()
    (mine / "data" / "README.md").write_text("my own data")
    assert "Copied 6 files" in run()


def test_versions_stay_as_ledgers_have_them(tmp_path):
    lesson(tmp_path / "a.ipynb", ["第一\n", "课"])
    (tmp_path / "a.csv").write_bytes(b"x\r\n1\r\n")
    assert version_of(tmp_path / "a.ipynb") == "b88a66953d728f13"
    assert version_of(tmp_path / "a.csv") == "daff832f802000e6"
