"""Set up .venv where needed, then open the course.

python3 run.py [JupyterLab options]    open the start page
python3 run.py --lang zh               the same in Chinese (中文版)
python3 run.py test [pytest options]   run all tests, the notebooks included
python3 run.py test --quick            only those that start no browser or kernel
python3 run.py refresh [notebooks]     run the notebooks and store their outputs
python3 run.py translate               bring the Chinese edition into step
python3 run.py site [DIR]              build the website, in site/ or DIR
python3 run.py benchmark               measure speed beside other tools
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# First of all, and the file's syntax stays plain, so that an old Python gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-m", "pip"]
STAMP = VENV / "installed.txt"
# What a command needs beyond the course, as named in pyproject.toml.
EXTRAS = {"test": "[test]", "benchmark": "[test]", "refresh": "[text]", "translate": "[text]"}
# Stands only in a .venv that this file made, until its first installation has finished.
UNFINISHED = VENV / "begun-by-run.py.txt"


def set_up(extra: str = "") -> None:
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = STAMP.read_text().split() if PYTHON.exists() and STAMP.exists() else []
    if recipe + extra in installed:
        return
    if UNFINISHED.exists():
        shutil.rmtree(VENV)  # pip takes a half-written package for a whole one
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if not os.path.lexists(VENV):
        VENV.mkdir()
        UNFINISHED.touch()
        subprocess.check_call([sys.executable, "-m", "venv", str(VENV)])
    elif not PYTHON.exists():
        sys.exit(".venv has no working Python. Move or delete it, and run this again.")
    elif subprocess.run([*PIP, "--version"], capture_output=True).returncode:
        subprocess.check_call([str(PYTHON), "-m", "ensurepip"])  # uv leaves pip out
    subprocess.check_call([*PIP, "install", "-e", "." + extra])
    UNFINISHED.unlink(missing_ok=True)
    kept = [stamp for stamp in installed if stamp.startswith(recipe)]
    STAMP.write_text("\n".join({*kept, recipe, recipe + extra}))


def command(words: list[str]) -> list[str]:
    if words[:1] == ["test"]:
        return ["pytest", "--nbval", *words[1:]]
    if words[:1] == ["refresh"]:
        return ["adaboost_teach.refresh", *(words[1:] or ["notebooks"])]
    if words[:1] == ["translate"]:
        return ["translation", *words[1:]]
    if words[:1] == ["site"]:
        return ["website", *words[1:]]
    if words[:1] == ["benchmark"]:
        subprocess.check_call(
            [*PIP, "install", "-r", "tools/benchmarks/requirements.txt", "-q"]
        )
        return ["benchmarks", *words[1:]]
    return ["adaboost_teach.course", "notebooks", *words]


def main() -> None:
    here = Path.cwd()
    os.chdir(ROOT)
    try:
        set_up(EXTRAS.get("".join(sys.argv[1:2]), ""))
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The set-up did not finish. Run the same command to try again.")
    # The installation points at this folder's old place if it was renamed or copied.
    places = [str(ROOT), os.environ.get("PYTHONPATH", "")]
    if sys.argv[1:2] in (["site"], ["translate"], ["benchmark"]):
        places.insert(0, str(ROOT / "tools"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, places))
    if sys.argv[1:2] == ["site"]:  # its folders are named from where the user stands
        os.chdir(here)
    line = [str(PYTHON), "-m", *command(sys.argv[1:])]
    if os.name != "nt":
        os.execv(PYTHON, line)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab
    sys.exit(subprocess.call(line))


if __name__ == "__main__":
    main()
