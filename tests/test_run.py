"""run.py's decisions, with the slow commands replaced by a recorder."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest


def test_set_up_installs_once_and_recovers_from_an_interruption(tmp_path, monkeypatch):
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(Path(__file__).parent.parent / name, tmp_path)
    run, calls = runpy.run_path(str(tmp_path / "run.py")), []
    half_written = run["VENV"] / "half-written"

    def record(line):
        calls.append(line[2])
        run["PYTHON"].parent.mkdir(exist_ok=True)
        run["PYTHON"].touch()
        if calls == ["venv", "pip"]:
            half_written.touch()
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "check_call", record)
    with pytest.raises(KeyboardInterrupt):
        run["set_up"]()
    run["set_up"]()
    run["set_up"]()
    assert calls == ["venv", "pip", "venv", "pip"] and not half_written.exists()
    (tmp_path / "requirements.txt").write_text("numpy")
    run["set_up"]()
    assert calls[4:] == ["pip"]
    assert run["command"](["test", "-q"]) == ["pytest", "--nbval", "-q"]
    assert run["command"](["--port=9999"])[-2:] == ["notebooks", "--port=9999"]
