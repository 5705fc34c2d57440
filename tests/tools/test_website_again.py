"""A second build runs only the notebooks that a change could reach."""

import os
import re
import shutil
from functools import partial

import pytest

from tests.helpers.notebooks import code, text, write
from tests.helpers.project import need
from tests.helpers.web import everything_in
from website import kept, running, runs
from website.build import build
from website.course import Course
from website.kept import Kept

# The whole site's kernels are forks, so here the builder sees the large libraries being loaded.
READS = """import os, sys, matplotlib.pyplot, pandas, sklearn.ensemble
sys.path.append({outside!r})
import helper, library
print(open('data/a.csv').read(), open('notes.md').read(), os.environ.get('EXAM_IS_OVER'))
print(open(os.path.join({outside!r}, 'b.csv')).read(), os.listdir({outside!r} + '/more'))"""


class Ran(Exception):
    pass


def refuse(notebook, folder, name, *_):
    raise Ran(name)


def read_course(top, copy, **options):
    return Course(top / "course", copy / "copy", top / "site", Kept(**options))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A course whose notebook reads one of everything, once it has run."""
    top = tmp_path_factory.mktemp("again")
    files = ["course/data/a.csv", "course/notes.md", "course/unread.md", "course/helper.py"]
    for name in [*files, "course/unread.h5", "out/library.py", "out/b.csv", "out/more/c"]:
        (top / name).parent.mkdir(exist_ok=True, parents=True)
        (top / name).write_text("1")
    (top / "out" / "__pycache__").mkdir()  # or the run itself would change that folder
    write(top / "course" / "00.ipynb", code(READS.format(outside=str(top / "out"))))
    write(top / "course" / "unread.ipynb", text("1"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kept, "FOLDER", top / "kept")
        read_course(top, top)
    return top


@pytest.mark.slow
class TestWhatIsSeen:
    """The changes outside the course come last, since a file's dates cannot be put back."""

    @pytest.fixture
    def top(self, first, tmp_path, monkeypatch):
        """The course, as it was when it ran, and again so after the test."""
        monkeypatch.setattr(kept, "FOLDER", first / "kept")
        monkeypatch.setattr(running, "run", refuse)
        read_course(first, tmp_path / "unchanged")
        for name in ("course", "kept"):
            shutil.copytree(first / name, tmp_path / name)
        yield first
        for name in ("course", "kept"):
            shutil.rmtree(first / name)
            shutil.move(tmp_path / name, first / name)

    def test_an_edit_to_another_lesson_runs_nothing(self, top, tmp_path):
        write(top / "course" / "unread.ipynb", text("2"))
        (top / "course" / "unread.md").write_text("2")
        write(top / "course" / "handouts" / "new.ipynb")
        assert "1 1 None" in "".join(read_course(top, tmp_path).lessons["00.ipynb"].blocks)

    @pytest.mark.parametrize("name", ["data/a.csv", "notes.md", "helper.py", "unread.h5"])
    def test_an_edit_that_keeps_the_size_and_the_date(self, top, tmp_path, name):
        path = top / "course" / name
        before = path.stat()
        path.write_text("2")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(Ran):
            read_course(top, tmp_path)

    @pytest.mark.parametrize(
        "change", ["a tag", "a new file", "a variable", "a library", "damage", "afresh"]
    )
    def test_another_change(self, top, tmp_path, monkeypatch, change):
        if change == "a tag":
            notebook = (top / "course" / "00.ipynb").read_text()
            tagged = notebook.replace('"tags": []', '"tags": ["remove-output"]')
            (top / "course" / "00.ipynb").write_text(tagged)
        elif change == "a new file":
            (top / "course" / "new.md").touch()
        elif change == "a variable":
            monkeypatch.setenv("EXAM_IS_OVER", "yes")
        elif change == "a library":
            (tmp_path / "new-1.dist-info").mkdir()
            (tmp_path / "new-1.dist-info" / "METADATA").write_text("Name: new\nVersion: 1\n")
            monkeypatch.syspath_prepend(tmp_path)
        elif change == "damage":
            for path in (top / "kept").iterdir():
                path.write_bytes(path.read_bytes().replace(b"1 1 None", b"2 2 None"))
        with pytest.raises(Ran):
            read_course(top, tmp_path, afresh=change == "afresh")

    def test_a_change_outside_the_course(self, top, tmp_path):
        (top / "out" / "more" / "new").touch()
        with pytest.raises(Ran):
            read_course(top, tmp_path / "listed")
        (top / "out" / "more" / "new").unlink()
        read_course(top, tmp_path / "as it was")
        for name in ("b.csv", "library.py"):
            with pytest.MonkeyPatch.context() as patch:  # an edit to this file alone
                patch.setattr(runs, "_stamp", partial(edited, top / "out" / name, runs._stamp))
                with pytest.raises(Ran):
                    read_course(top, tmp_path / name)
        (top / "out" / "b.csv").write_text("2")
        with pytest.raises(Ran):
            read_course(top, tmp_path / "edited")


def edited(file, stamp, path):
    return (0, 0, 0) if path == str(file) else stamp(path)


@pytest.mark.slow
def test_one_that_writes_or_asks_another_program_runs_each_time(tmp_path, capsys):
    need("npm", "node")
    course = tmp_path / "course"
    write(course / "00.ipynb", text("[a](a.ipynb) [b](b.ipynb) [made](made.txt)"))
    writes = "open('made.txt', 'w').write('fresh')"
    write(course / "a.ipynb", text("[c](c.ipynb)"), code(writes))
    write(course / "b.ipynb", text("Words"))
    write(course / "c.ipynb", code("!echo said"))
    build(course, tmp_path / "first")
    capsys.readouterr()
    build(course, tmp_path / "second")
    assert {"a", "c"} <= set(re.findall(r"Running (\w+)", capsys.readouterr().out))
    assert (tmp_path / "second" / "made.txt").read_text() == "fresh"
    assert dict(everything_in(tmp_path / "first")) == dict(everything_in(tmp_path / "second"))


@pytest.mark.parametrize("folder", ["PACKAGE", "HERE"])
def test_an_edit_to_the_package_or_the_builder_is_seen(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(kept, "FOLDER", tmp_path / ".kept")
    monkeypatch.setattr(kept, folder, tmp_path)
    (tmp_path / "a.js").write_text("1")
    Kept().put("name", "value")
    assert Kept().get("name") == "value"
    (tmp_path / "a.js").write_text("2")
    assert Kept().get("name") is None


def test_what_is_kept_has_a_limit_and_need_not_work(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "FOLDER", tmp_path / "kept")
    monkeypatch.setattr(kept, "MOST_BYTES", 25_000)
    store = Kept()
    for age, name in enumerate("abc"):
        store.put(name, name * 10_000)
        os.utime(tmp_path / "kept" / kept.digest(name), (age, age))
    store.get("a")
    kept.trim()
    assert [name for name in "abc" if store.get(name)] == ["a", "c"]
    shutil.rmtree(tmp_path / "kept")
    (tmp_path / "kept").write_text("in the way")
    kept.trim()
    store.put("a", "a")
    assert store.get("a") is None
