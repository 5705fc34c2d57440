"""Read the package's own files. Write a user's whole or not at all, and show where it went."""

import os
import shutil
from collections.abc import Callable, Mapping
from operator import eq
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ..words.language import N_, _
from ..words.markup import as_html
from . import PASSING_NOTE, kernel_shell, unchecked_output

PACKAGE = Path(__file__).parents[1]
SAVED = N_("Saved {file}.")


def asset(*paths: str | Path) -> str:
    """Scripts, styles or templates, in one text. A relative path starts at the package."""
    return "\n".join((PACKAGE / path).read_text("utf-8") for path in paths)


def write_whole(path: Path, content: bytes) -> None:
    """Write or replace a file. A full disk or an interruption leaves the old file as it was."""
    path = path.resolve()  # replace what a link points to, and keep the link
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=path.parent) as beside:
        draft = Path(beside, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # a read-only file is refused, not replaced
            shutil.copymode(path, draft)
        draft.replace(path)


def write_new(files: Mapping[Path, bytes], same: Callable[[bytes, bytes], bool] = eq) -> None:
    """Write the files that are missing. If one is there with other content, write none."""
    for path, content in files.items():
        if path.exists() and not same(path.read_bytes(), content):
            raise FileExistsError(
                _(
                    "{path} already holds something else. Choose another folder, "
                    "or delete that file.",
                    path=path,
                )
            )
    for path, content in files.items():
        if not path.exists():
            write_whole(path, content)


def show_file(path: Path, sentence: str = SAVED) -> None:
    """In a notebook, say where a file is. A script stays silent."""
    if not kernel_shell():
        return
    path = path.resolve()
    here = Path.cwd().resolve()
    name = str(path)
    link = f"<code>{as_html(name)}</code>"
    if path.is_relative_to(here):  # JupyterLab may not serve what lies elsewhere
        name = path.relative_to(here).as_posix()
        link = f'<a href="{quote(name)}">{as_html(name)}</a>'
    note = unchecked_output()  # what it says depends on what is on the disk
    words = {"text/plain": _(sentence, file=name), "text/html": _(sentence, file=link)}
    note.update(words, raw=True, metadata=PASSING_NOTE)
