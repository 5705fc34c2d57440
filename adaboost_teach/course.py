"""The adaboost-teach command: copy the lessons to a folder, and open JupyterLab there."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from .jupyter.files import write_whole
from .words.language import _, codes, ngettext, use

START = "00-start.ipynb"


def lessons() -> Path:
    """The lessons' folder: inside the package if that came from a wheel, or else beside it."""
    package = Path(__file__).parent
    installed = package / "lessons"
    return installed if installed.is_dir() else package.parent / "notebooks"


def _files(source: Path) -> Iterator[Path]:
    """The files of every edition, since each start page links to the others."""
    translations = [source / code for code in codes() if code != "en"]
    for edition in (source, *translations):
        yield from edition.glob("*.ipynb")
        yield from edition.glob("data/*.*")


def copy_lessons(folder: Path) -> int:
    """Copy the files that the folder lacks. A student's work is never overwritten."""
    source = lessons()
    copied = 0
    for file in _files(source):
        target = folder / file.relative_to(source)
        if not (target.exists() or target.is_symlink()):
            write_whole(target, file.read_bytes())
            copied += 1
    return copied


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="adaboost-teach",
        description=_("Copy the AdaBoost lessons to a folder and open JupyterLab there."),
        epilog=_("Any further options go to JupyterLab."),
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help=_("files that are already there are kept"))
    parser.add_argument("--no-open", action="store_true", help=_("only copy"))
    parser.add_argument(
        "--lang", choices=codes(), default="en", help=_("the lessons' language")
    )
    return parser


def main() -> None:
    parser = _parser()
    arguments, options = parser.parse_known_args()
    use(arguments.lang)
    if arguments.no_open and options:
        parser.error(_("unrecognised arguments: {words}", words=" ".join(options)))
    folder = arguments.folder.expanduser()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        parser.error(_("cannot copy the lessons there: {error}", error=error))
    if copied:
        said = ngettext(
            "Copied {n} file to {folder}; none was overwritten.",
            "Copied {n} files to {folder}; none was overwritten.",
            copied,
            folder=folder,
        )
        print(said)
    if not arguments.no_open:
        from .lecturer.launcher import open_lab

        start = START if arguments.lang == "en" else f"{arguments.lang}/{START}"
        open_lab(folder.resolve(), start, arguments.lang, options)


if __name__ == "__main__":
    main()
