"""Set up .venv where needed, then open the course.

python3 run.py [JupyterLab options]    open the start page
python3 run.py test [pytest options]   run all tests, the notebooks included
python3 run.py refresh [notebooks]     run the notebooks and store their outputs
python3 run.py benchmark               measure speed beside other tools
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL = [str(PYTHON), "-m", "pip", "install", "-r"]
STAMP = VENV / "installed.txt"
UNFINISHED = "unfinished"


def set_up() -> None:
    recipe = b"".join((ROOT / n).read_bytes() for n in ("requirements.txt", "pyproject.toml"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    found = STAMP.read_text() if STAMP.exists() else ""
    if found == wanted and PYTHON.exists():
        return
    if VENV.exists() and (found == UNFINISHED or not PYTHON.exists()):
        shutil.rmtree(VENV)  # pip takes a half-written package for a whole one
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    VENV.mkdir(exist_ok=True)
    STAMP.write_text(UNFINISHED)
    if not PYTHON.exists():
        subprocess.check_call([sys.executable, "-m", "venv", str(VENV)])
    subprocess.check_call([*PIP_INSTALL, "requirements.txt"])
    STAMP.write_text(wanted)


def command(words: list[str]) -> list[str]:
    if words[:1] == ["test"]:
        return ["pytest", "--nbval", *words[1:]]
    if words[:1] == ["refresh"]:
        return ["adaboost_teach.refresh", *(words[1:] or ["notebooks"])]
    if words[:1] == ["benchmark"]:
        subprocess.check_call([*PIP_INSTALL, "benchmarks/requirements.txt", "--quiet"])
        return ["benchmarks", *words[1:]]
    return ["adaboost_teach.course", "notebooks", *words]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    os.chdir(ROOT)
    try:
        set_up()
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The set-up did not finish. Run the same command to try again.")
    line = [str(PYTHON), "-m", *command(sys.argv[1:])]
    if os.name != "nt":
        os.execv(PYTHON, line)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab
    sys.exit(subprocess.call(line))


if __name__ == "__main__":
    main()
