"""Files are replaced whole or not at all."""

import os
import stat

import nbformat
import pytest

import adaboost_teach as ab
from adaboost_teach import course, refresh
from adaboost_teach.lecturer.course_copy import CourseCopy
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


def test_saving_keeps_a_link_and_permissions(tmp_path):
    (real := tmp_path / "real.html").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link.html").symlink_to(real)
    ab.play(BOOK).save(link)
    assert link.is_symlink() and "AdaBoost" in real.read_text("utf-8")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    ab.play(BOOK).save("~/a.html")
    assert os.listdir(tmp_path) == ["home"] and (tmp_path / "home" / "a.html").exists()


def test_one_number_of_rounds_has_two_readings(tmp_path):
    with pytest.raises(ValueError, match=r"rounds=\[2\] for round 2 alone"):
        ab.play(BOOK).save(tmp_path / "a.pdf", rounds=2)
