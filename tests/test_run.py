"""run.py's decisions, with the slow commands replaced by a recorder."""

import ast
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import nullcontext
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.helpers.project import ROOT, python
from website import downloads


class Clone:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.calls = []
        self.offline = False
        self.has_pip = True
        self.uv_fails = False
        folder.mkdir()
        for name in ("run.py", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        monkeypatch.setattr(subprocess, "check_call", self.record)
        monkeypatch.setattr(subprocess, "call", self.call)
        monkeypatch.setattr(subprocess, "run", self.ask_for_pip)

    @property
    def run(self):
        return runpy.run_path(str(self.folder / "run.py"))

    def make_venv(self):
        self.run["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
        self.run["PYTHON"].touch()

    def ask_for_pip(self, line, **_):
        return subprocess.CompletedProcess(line, int("pip" in line and not self.has_pip))

    def call(self, line):
        if not line[1].endswith("install_with_uv.py"):
            return self.start(None, line)
        self.calls.append("uv")
        self.asked_for = line[-1]
        return int(self.offline or self.uv_fails)

    def start(self, _, line):
        self.started = line[1:]
        sys.exit()

    def record(self, line):
        self.calls.append(line[2])
        self.asked_for = line[-1]
        if line[2] == "venv":
            self.make_venv()
        if line[2] == "pip" and self.offline:
            raise subprocess.CalledProcessError(1, line)

    def set_up_offline(self):
        self.offline = True
        with pytest.raises(subprocess.CalledProcessError):
            self.run["set_up"]()
        self.offline = False

    def mark(self):
        (marker := self.folder / ".venv" / "marker").touch()
        return marker


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.setenv("PYTHONIOENCODING", "")  # so that it is put back
    monkeypatch.delenv("PYTHONIOENCODING")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return Clone(tmp_path / "clone", monkeypatch)


def started_by(clone, monkeypatch, *words):
    """Return what run.py gives to .venv's Python, when it is run in the current folder."""
    monkeypatch.setattr(sys, "argv", ["run.py", *words])
    monkeypatch.setattr(os, "execv", clone.start)
    with pytest.raises(SystemExit):
        clone.run["main"]()
    return clone.started


def test_it_installs_once_and_starts_afresh_after_an_interruption(clone):
    clone.set_up_offline()
    half_written = clone.mark()
    clone.run["set_up"]()
    clone.run["set_up"]()
    assert clone.calls[-3:] == ["pip", "venv", "uv"] and not half_written.exists()


def test_where_uv_fails_pip_starts_afresh(clone):
    clone.uv_fails = True
    clone.run["set_up"]()
    clone.run["set_up"]()
    assert clone.calls == ["venv", "uv", "venv", "pip"]


def test_what_is_imported_is_compiled_only_once(clone, monkeypatch):
    started_by(clone, monkeypatch, "test")
    assert "PYTHONDONTWRITEBYTECODE" not in os.environ


@pytest.mark.parametrize(("depth", "fits"), [(97, True), (98, False)])
def test_a_folder_too_deep_for_windows_is_told_so_at_once(clone, monkeypatch, depth, fits):
    def touch_as_windows(path, touch=Path.touch):
        if depth + len(str(path)) - len(str(clone.folder)) > 259:
            raise FileNotFoundError
        touch(path)

    set_up = clone.run["set_up"]
    monkeypatch.setattr(Path, "touch", touch_as_windows)
    monkeypatch.setattr(sys, "platform", "win32")
    with nullcontext() if fits else pytest.raises(SystemExit, match="may have 97. Move it"):
        set_up()
    left = {path.name for path in clone.folder.iterdir()} - {"run.py", "pyproject.toml"}
    assert left == ({".venv"} if fits else set())


def test_test_tools_come_only_with_the_tests(clone, monkeypatch):
    for words, wanted in [([], "."), (["test"], ".[test]"), (["refresh"], ".[text]")] * 2:
        first_time = len(clone.calls) < 4
        clone.asked_for = None
        started_by(clone, monkeypatch, *words)
        assert clone.asked_for == (wanted if first_time else None)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    plain = " ".join(project["dependencies"]) + (ROOT / "requirements.txt").read_text("utf-8")
    assert not any(tool in plain for tool in ("playwright", "hatchling", "pytest", "[test]"))


def test_a_failed_update_keeps_a_finished_venv(clone):
    clone.run["set_up"]()
    installed = clone.mark()
    (clone.folder / "pyproject.toml").write_text("changed")
    clone.set_up_offline()
    clone.run["set_up"]()
    assert clone.calls == ["venv", "uv", "uv", "pip", "uv"] and installed.exists()


@pytest.mark.parametrize("stamp", [None, "unfinished"])
def test_a_venv_that_it_did_not_make_is_never_removed(clone, stamp):
    clone.make_venv()
    theirs = clone.mark()
    clone.has_pip = False
    if stamp:  # an earlier run.py wrote this into anybody's
        clone.run["STAMP"].write_text(stamp)
    clone.set_up_offline()
    clone.set_up_offline()
    assert clone.calls == ["ensurepip", "uv", "ensurepip", "pip"] * 2 and theirs.exists()
    clone.run["PYTHON"].unlink()
    with pytest.raises(SystemExit, match="no working Python"):
        clone.run["set_up"]()
    assert theirs.exists()


def test_a_venv_whose_python_does_not_start_is_told_so(clone, monkeypatch):
    clone.make_venv()
    monkeypatch.setattr(
        subprocess, "run", lambda line, **_: subprocess.CompletedProcess(line, 1)
    )
    with pytest.raises(SystemExit, match="no working Python"):
        clone.run["set_up"]()


def test_the_sites_zip_installs_in_a_chinese_folder_on_any_system(tmp_path):
    folder = tmp_path / "桌面"
    for name, content in downloads._package().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    assert Path(runpy.run_path(str(folder / "run.py"))["WITH_UV"][1]).exists()
    (built,) = WheelBuilder(str(folder)).build(versions=["editable"])
    with ZipFile(built) as wheel:
        (line,) = [wheel.read(name) for name in wheel.namelist() if name.endswith(".pth")]
    paths = "import sys; sys.path.clear()\n" + line.decode("ascii") + "\nprint(ascii(sys.path))"
    assert python("-c", paths, cwd=tmp_path).stdout.strip() == ascii([str(folder)])


def test_a_renamed_folder_needs_no_network(clone, monkeypatch):
    clone.run["set_up"]()
    clone.folder = clone.folder.rename(clone.folder.with_name("moved"))
    clone.offline = True
    monkeypatch.setenv("PYTHONPATH", "theirs")
    started = started_by(clone, monkeypatch, "--port=9999")
    assert started == ["-m", "adaboost_teach.course", "notebooks", "--port=9999"]
    assert os.environ["PYTHONPATH"].split(os.pathsep) == [str(clone.folder), "theirs"]


@pytest.mark.parametrize(
    ("options", "is_shared"),
    [([], True), (["--quick"], True), (["a.py"], False), (["-k", "a"], False), (["-s"], False)],
)
def test_only_a_whole_run_is_shared_among_workers(clone, monkeypatch, options, is_shared):
    assert ("-n" in started_by(clone, monkeypatch, "test", *options)) == is_shared


@pytest.mark.parametrize(
    ("command", "tool"),
    [("site", "website"), ("translate", "translation"), ("benchmark", "benchmarks")],
)
def test_a_tool_is_kept_apart_from_a_module_of_its_name(clone, monkeypatch, command, tool):
    package = clone.folder / "tools" / tool
    package.mkdir(parents=True)
    (package / "__main__.py").write_text("import sys\nprint('the tool', sys.argv[1:])")
    Path(f"{tool}.py").write_text("print('the module')")
    arguments = started_by(clone, monkeypatch, command, "out")
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as started:
        assert started.stdout.read().strip() == b"the tool ['out']"
    assert os.environ["PYTHONPATH"] == str(clone.folder)  # so kernels do not see tools/


def test_what_it_starts_can_print_chinese_down_any_pipe(clone, monkeypatch):
    started_by(clone, monkeypatch, "site")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    line = [sys.executable, "-c", r"print('\u8bfe')"]
    with subprocess.Popen(line, env=environment, stdout=subprocess.PIPE) as started:
        assert started.stdout.read() and started.wait() == 0


def test_an_old_python_reaches_the_version_message(monkeypatch):
    tree = ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 5))
    first = next(
        n for n in tree.body if not isinstance(n, ast.Expr | ast.Import | ast.ImportFrom)
    )
    monkeypatch.setattr(sys, "version_info", (3, 8, 0))
    with pytest.raises(SystemExit, match="Python 3.11 or later"):
        exec(ast.unparse(first), {"sys": sys})
