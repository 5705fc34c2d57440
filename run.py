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
WITH_UV = [str(PYTHON), str(ROOT / "tools" / "install_with_uv.py")]
# The length of the longest name that is installed on Windows, from ".venv" on.
LONGEST_NAME = 161
TOO_DEEP = (
    "This folder lies too deep for Windows: its path has {has} characters, and may have "
    r"{most}. Move it to a place such as C:\adaboost, and run this again there."
)
# Lists what is installed: each line is a hash of pyproject.toml, followed by an extra or not.
STAMP = VENV / "installed.txt"
# Stands only in a .venv that this file made, until its first installation has finished.
UNFINISHED = VENV / "begun-by-run.py.txt"
# What a command needs beyond the course, as named in pyproject.toml.
EXTRAS = {
    "test": "[test]",
    "benchmark": "[test]",
    "site": "[site]",
    "refresh": "[text]",
    "translate": "[text]",
}
# The package in tools/ that carries out a command.
TOOLS = {"site": "website", "translate": "translation", "benchmark": "benchmarks"}
# This is python -m, but it looks in tools/ and not in the current folder. A user's own
# website.py then neither hides the tool, nor is hidden from the user's notebooks.
RUN_TOOL = """import runpy, sys
sys.path[0] = {folder!r}
runpy.run_module({package!r}, run_name="__main__", alter_sys=True)"""
# One worker more than there are cores, since a test often waits for its browser.
WORKERS = min((os.cpu_count() or 1) + 1, 4)
# tests/conftest.py groups the tests and orders them.
ON_ALL_CORES = ["-n", str(WORKERS), "--dist=loadgroup", "--no-loadscope-reorder"]


def set_up(extra: str = "") -> None:
    """Install the package and this extra into .venv, unless they are there already."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = STAMP.read_text().split() if PYTHON.exists() and STAMP.exists() else []
    if recipe + extra in installed:
        return
    if sys.platform == "win32":
        check_depth()
    print("Installing into .venv. This is done once, and may take a few minutes.", flush=True)
    prepare_venv()
    if subprocess.call([*WITH_UV, "-e", "." + extra]):
        print("Installing with pip, which takes longer.", flush=True)
        prepare_venv()
        subprocess.check_call([*PIP, "install", "-e", "." + extra])
    UNFINISHED.unlink(missing_ok=True)
    still_valid = [stamp for stamp in installed if stamp.startswith(recipe)]
    STAMP.write_text("\n".join({*still_valid, recipe, recipe + extra}))


def check_depth() -> None:
    """Windows allows a path 259 characters, unless long paths are turned on. So try one."""
    trial = ROOT / "trial".ljust(LONGEST_NAME, "-")
    try:
        trial.touch()
    except FileNotFoundError:
        sys.exit(TOO_DEEP.format(has=len(str(ROOT)), most=258 - LONGEST_NAME))
    trial.unlink()


def prepare_venv() -> None:
    """Make .venv, or see that the one that is there has pip."""
    if UNFINISHED.exists():
        shutil.rmtree(VENV)  # pip takes a half-written package for a whole one
    if not os.path.lexists(VENV):
        VENV.mkdir()
        UNFINISHED.touch()
        subprocess.check_call([sys.executable, "-m", "venv", str(VENV)])
    elif not PYTHON.exists() or fails(PYTHON, "-c", ""):
        sys.exit(".venv has no working Python. Move or delete it, and run this again.")
    elif fails(*PIP, "--version"):
        subprocess.check_call([str(PYTHON), "-m", "ensurepip"])  # uv leaves pip out


def fails(*line: object) -> bool:
    return subprocess.run([*map(str, line)], capture_output=True).returncode != 0


def python_arguments(command: str, options: list[str]) -> list[str]:
    """Return what .venv's Python is given to carry out the command."""
    if command == "test":
        # A file, or -k and a name, picks out a few tests. They start sooner in one process.
        picks_tests = any(not option.startswith("-") for option in options)
        workers = [] if picks_tests or "-s" in options else ON_ALL_CORES
        return ["-m", "pytest", "--nbval", *workers, *options]
    if command == "refresh":
        return ["-m", "adaboost_teach.refresh", *(options or ["notebooks"])]
    if command in TOOLS:
        program = RUN_TOOL.format(folder=str(ROOT / "tools"), package=TOOLS[command])
        return ["-c", program, *options]
    return ["-m", "adaboost_teach.course", "notebooks", *options]


def main() -> None:
    options = sys.argv[1:]
    command = "open"
    if options and options[0] in {*EXTRAS, *TOOLS}:
        command = options.pop(0)
    users_folder = Path.cwd()
    os.chdir(ROOT)
    # A pipe on Windows may lack Chinese. Then pip, pytest and the tools escape it, and go on.
    os.environ.setdefault("PYTHONIOENCODING", ":backslashreplace")
    try:
        set_up(EXTRAS.get(command, ""))
        if command == "benchmark":
            rivals = "tools/benchmarks/requirements.txt"
            subprocess.check_call([*PIP, "install", "-q", "-r", rivals])
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The set-up did not finish. Run the same command to try again.")
    # The installation points at this folder's old place if it was renamed or copied.
    places = [str(ROOT), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, places))
    # uv compiles nothing ahead, so without this each kernel would compile every library anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if command == "site":
        os.chdir(users_folder)  # its folders are named from where the user stands
    line = [str(PYTHON), *python_arguments(command, options)]
    if os.name != "nt":
        os.execv(PYTHON, line)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab
    sys.exit(subprocess.call(line))


if __name__ == "__main__":
    main()
