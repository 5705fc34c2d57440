"""Write the site into a folder, and touch no file that an earlier build did not make."""

import json
from pathlib import Path

from .tools import CannotBuild

LIST = ".adaboost-site.json"  # the files of the last build


def made_before(folder: Path) -> set[str]:
    """The files of the last build. A folder that holds only other files is refused."""
    if (folder / LIST).is_file():
        names = json.loads((folder / LIST).read_bytes())
        return {name for name in names if (folder / name).resolve().is_relative_to(folder)}
    is_empty = folder.is_dir() and all(path.name == ".git" for path in folder.iterdir())
    if folder.exists() and not is_empty:
        raise CannotBuild(f"{folder} holds other files. Name a new or an empty folder.")
    return set()


def write(folder: Path, files: dict[str, bytes]) -> None:
    old = made_before(folder)
    if theirs := [name for name in files.keys() - old if (folder / name).exists()]:
        raise CannotBuild(f"It would overwrite {folder / theirs[0]}, which it did not make.")
    folder.mkdir(parents=True, exist_ok=True)
    # List the new files first, in case the build is interrupted.
    (folder / LIST).write_text(json.dumps(sorted(old | files.keys())))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in old - files.keys():
        (folder / name).unlink(missing_ok=True)
    (folder / LIST).write_text(json.dumps(sorted(files)))
