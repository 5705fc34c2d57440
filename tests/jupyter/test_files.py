"""Files are replaced whole or not at all."""

import os
import re
import stat
import sys
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import nbformat
import pytest

import adaboost_teach as ab
from adaboost_teach import course, refresh
from adaboost_teach.jupyter.files import write_whole
from adaboost_teach.lecturer.course_copy import CourseCopy
from tests.helpers.project import python
from tests.helpers.runs import BOOK


@pytest.fixture
def small_disk():
    """Writing past 20 kB fails halfway, as it does on a full disk."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)

    def failing(write):
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
        try:
            with pytest.raises(OSError, match="too large"):
                write()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return failing


def test_a_failed_save_keeps_the_old_page(tmp_path, small_disk):
    (page := tmp_path / "a.html").write_text("old")
    small_disk(lambda: ab.play(BOOK).save(page))
    assert page.read_text() == "old" and os.listdir(tmp_path) == ["a.html"]


def test_failed_homework_can_be_written_again(tmp_path, small_disk):
    small_disk(lambda: ab.homework(range(9), tmp_path))
    assert os.listdir(tmp_path) == []
    sheets, key = ab.homework(range(9), tmp_path)
    whole = sheets.read_bytes()
    key.unlink()
    small_disk(lambda: ab.homework(range(9), tmp_path))
    assert sheets.read_bytes() == whole and not key.exists()


def test_a_failed_refresh_keeps_the_notebook(tmp_path, small_disk, monkeypatch):
    monkeypatch.setattr(refresh, "run_notebook", lambda *_: None)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("a" * 30_000)])
    nbformat.write(notebook, path := tmp_path / "a.ipynb")
    small_disk(lambda: refresh.refresh(path))
    assert nbformat.read(path, 4) == notebook


def test_a_failed_copy_leaves_no_half_lesson(tmp_path, small_disk):
    small_disk(CourseCopy(course.lessons(), tmp_path).deliver)
    CourseCopy(course.lessons(), tmp_path).deliver()
    for lesson in course.lessons().glob("*.ipynb"):
        assert (tmp_path / lesson.name).read_bytes() == lesson.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a privilege")
def test_saving_keeps_a_link_and_permissions(tmp_path):
    (real := tmp_path / "real.html").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link.html").symlink_to(real)
    ab.play(BOOK).save(link)
    assert link.is_symlink() and "AdaBoost" in real.read_text("utf-8")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


@contextmanager
def held(path, shared):
    """Hold a file as a Windows program does. Elsewhere, refuse what Windows would."""
    if sys.platform == "win32":
        import _winapi

        sharing = ["nothing", "reading", "writing", "both"].index(shared)
        access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
        handle = _winapi.CreateFile(str(path), access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    def refusing(act, allowed=()):
        def guarded(file, *arguments, **options):
            is_held = path in (file.absolute(), *arguments)
            if is_held and not {*arguments, *options.values()} & {*allowed}:
                raise PermissionError(13, "Permission denied")
            return act(file, *arguments, **options)

        return guarded

    modes = {"nothing": [], "reading": ["rb"], "both": ["rb", "ab"]}[shared]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", refusing(Path.open, modes))
        patch.setattr(Path, "rename", refusing(Path.rename))
        patch.setattr(Path, "replace", refusing(Path.replace))
        yield


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("shared", ["nothing", "reading", "both"])  # Excel shares reading
@pytest.mark.parametrize(
    ("name", "act"),
    [
        ("grades.csv", lambda _: ab.mark(".", overrides={"a": 2})),
        ("report.html", lambda _: ab.mark(".", overrides={"a": 2})),
        ("everyone.html", lambda _: ab.homework(["a", "b"], ".", question=BOOK)),
        ("book (filled).csv", lambda report: report.fill("book.csv", id="id", score="week")),
        ("key.html", lambda _: ab.play(BOOK).save("key.html")),
    ],
)
def test_a_file_that_is_open_is_named_and_nothing_changes(
    tmp_path, monkeypatch, name, act, shared
):
    monkeypatch.chdir(tmp_path)
    ab.homework(["a"], tmp_path, question=BOOK)
    Path("book.csv").write_text("id,week\na,\n")
    report = ab.mark(tmp_path, overrides={"a": 1})
    report.fill("book.csv", id="id", score="week")
    before = contents(tmp_path)
    message = f"{re.escape(name)} is open in another program"
    with held(tmp_path / name, shared), pytest.raises(PermissionError, match=message):
        act(report)
    assert contents(tmp_path) == before
    act(report)
    assert not list(tmp_path.rglob("*(2)*"))


def test_a_table_that_is_open_is_named(tmp_path):
    (table := tmp_path / "mine.csv").write_text("x,y\n1,0\n2,1\n")
    with held(table, "nothing"), pytest.raises(PermissionError, match="mine.csv is open in"):
        ab.load_table(table, label="y")


def test_a_file_is_made_in_its_own_folder_and_so_takes_its_permissions(tmp_path, monkeypatch):
    beside = []
    monkeypatch.setattr(os, "fsync", lambda _: beside.extend(os.scandir(tmp_path)))
    write_whole(tmp_path / "a", b"")
    assert [entry.is_file() for entry in beside] == [True]


def test_chinese_can_go_down_a_pipe_that_lacks_it(tmp_path):
    command = ["-m", "adaboost_teach.course", "课程 one", "--no-open", "--lang=zh"]
    copied = python(*command, cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert copied.returncode == 0 and r"\u8bfe\u7a0b one" in copied.stdout


def test_refresh_names_a_chinese_notebook_there_too(tmp_path, monkeypatch):
    monkeypatch.setattr(refresh, "refresh", lambda _: None)
    monkeypatch.setattr(sys, "argv", ["refresh", str(tmp_path / "课.ipynb")])
    with (tmp_path / "log").open("w", encoding="cp1252") as log, redirect_stdout(log):
        refresh.main()
    assert r"\u8bfe.ipynb" in (tmp_path / "log").read_text()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    ab.play(BOOK).save("~/a.html")
    assert os.listdir(tmp_path) == ["home"] and (tmp_path / "home" / "a.html").exists()


def test_one_number_of_rounds_has_two_readings(tmp_path):
    with pytest.raises(ValueError, match=r"rounds=\[2\] for round 2 alone"):
        ab.play(BOOK).save(tmp_path / "a.pdf", rounds=2)
