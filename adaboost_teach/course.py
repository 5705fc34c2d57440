"""The adaboost-teach command: copy the lessons to a folder, and open JupyterLab there."""

import argparse
import shutil
from pathlib import Path
from typing import Any

START = "00-start.ipynb"
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
LAB_OPTIONS = (
    "--FileContentsManager.pre_save_hook=adaboost_teach.course.before_saving",
    # By default Jupyter drops an upload of over 10 MB without a word.
    "--ServerApp.tornado_settings={'websocket_max_message_size': 200_000_000}",
)


def lessons() -> Path:
    """Inside the package if it came from a wheel, and beside it in a clone."""
    package = Path(__file__).parent
    installed = package / "lessons"
    return installed if installed.is_dir() else package.parent / "notebooks"


def copy_lessons(folder: Path) -> int:
    """Copy the files that the folder lacks. A student's work is never overwritten."""
    source, copied = lessons(), 0
    for file in [*source.glob("*.ipynb"), *source.glob("data/*.*")]:
        target = folder / file.relative_to(source)
        if not (target.exists() or target.is_symlink()):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            copied += 1
    return copied


def keep_stills(notebook: dict[str, Any]) -> None:
    """Store each widget as its picture. A live one would reopen as "model not found"."""
    if "widgets" in notebook["metadata"]:  # its author chose to store the widgets' state
        return
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(LIVE_WIDGET, None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook" and model.get("content"):
        keep_stills(model["content"])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="adaboost-teach",
        description="Copy the AdaBoost lessons to a folder and open JupyterLab there.",
        epilog="Any further options go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help="files that are already there are kept")
    parser.add_argument("--no-open", action="store_true", help="only copy")
    arguments, options = parser.parse_known_args()
    if arguments.no_open and options:
        parser.error(f"unrecognised arguments: {' '.join(options)}")
    try:
        if copied := copy_lessons(arguments.folder):
            print(f"Copied {copied} files to {arguments.folder}; none was overwritten.")
    except OSError as error:
        parser.error(f"cannot copy the lessons there: {error}")
    if not arguments.no_open:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(
            [str(arguments.folder.resolve() / START), *LAB_OPTIONS, *options]
        )


if __name__ == "__main__":
    main()
