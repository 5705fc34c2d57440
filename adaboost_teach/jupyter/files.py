"""Read the package's own files. Write a user's whole or not at all, and show where it went."""

import io
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import eq
from pathlib import Path
from urllib.parse import quote

from ..words.language import N_, _
from ..words.markup import as_html
from . import PASSING_NOTE, kernel_shell, unchecked_output

PACKAGE = Path(__file__).parents[1]
SAVED = N_("Saved {file}.")

Files = Mapping[Path, bytes]


def asset(*paths: str | Path) -> str:
    """Scripts, styles or templates, in one text. A relative path starts at the package."""
    return "\n".join((PACKAGE / path).read_text("utf-8") for path in paths)


@contextmanager
def explaining_refusal(path: Path) -> Iterator[None]:
    """Windows says only "Permission denied" of a file that another program holds."""
    try:
        yield
    except PermissionError as error:
        message = N_("{path} is protected, or its folder is. Nothing was changed.")
        if path.is_file() and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            message = N_(
                "{path} is open in another program, such as Excel. "
                "Close it, and try again. Nothing was changed."
            )
        raise PermissionError(_(message, path=path)) from error


def read_whole(path: Path) -> bytes:
    with explaining_refusal(path):
        return path.read_bytes()


def write_whole(path: Path, content: bytes) -> None:
    """Write or replace a file. A full disk or an interruption leaves the old file as it was."""
    write_together({path: content})


def write_together(files: Files) -> None:
    """Write or replace files. None takes its place until all of them can."""
    drafts = {}
    try:
        for name, content in files.items():
            path = name.resolve()  # replace what a link points to, and keep the link
            # Not in a temporary folder: on Windows, only its owner could then read the file.
            draft = path.with_name(f".{secrets.token_hex(6)}")
            drafts[draft] = path
            with explaining_refusal(path):
                _write_draft(draft, path, content)
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(os.path.exists, drafts):
            draft.unlink()


def _write_draft(draft: Path, path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        if path.exists():
            path.open("ab").close()  # a read-only file is refused, not replaced
            path.rename(path)  # Windows refuses this while any program has the file open
            shutil.copymode(path, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def missing(files: Files, same: Callable[[bytes, bytes], bool] = eq) -> dict[Path, bytes]:
    """The files that are not there yet. One that is there with other content is an error."""
    for path, content in files.items():
        if path.exists() and not same(read_whole(path), content):
            raise FileExistsError(
                _(
                    "{path} already holds something else. Choose another folder, "
                    "or delete that file.",
                    path=path,
                )
            )
    return {path: content for path, content in files.items() if not path.exists()}


def print_any_letter() -> None:
    """A pipe on Windows may lack Chinese. Escape such letters, as stderr does, and go on."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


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
