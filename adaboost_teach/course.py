"""The adaboost-teach command: copy the lessons to a folder, and open JupyterLab there."""

import argparse
import re
from pathlib import Path

from .jupyter.files import print_any_letter
from .lecturer import skip_iri_grammar
from .lecturer.course_copy import REPLACED, CourseCopy
from .words.formats import listing
from .words.language import _, codes, ngettext, use

START = "00-start.ipynb"
MOST_NAMED = 3  # files in a list, when JupyterLab is about to open


def lessons() -> Path:
    """The lessons' folder: inside the package if that came from a wheel, or else beside it."""
    package = Path(__file__).parent
    installed = package / "lessons"
    return installed if installed.is_dir() else package.parent / "notebooks"


def _chosen(beginnings: list[str] | None, files: list[str]) -> list[str]:
    """The files that an option names, as "03" or "zh/03-the-five-points.ipynb". Bare, all."""
    if beginnings == []:
        return files
    chosen = set()
    for beginning in beginnings or []:
        pattern = re.escape(Path(beginning).as_posix()) + r"\b"
        named = {file for file in files if re.match(pattern, file)}
        if not named:
            message = _(
                "{name} is none of the files that --no-open lists for that option.",
                name=beginning,
            )
            raise ValueError(message)
        chosen |= named
    return sorted(chosen)


def _copy(copy: CourseCopy, restore: list[str] | None, update: list[str] | None) -> None:
    restored = _chosen(restore, copy.removed())
    updated = _chosen(update, copy.outdated())
    for name in restored + updated:
        copy.ask_again(name)
    if copied := copy.deliver():
        said = ngettext(
            "Copied {n} file to {folder}; none was overwritten.",
            "Copied {n} files to {folder}; none was overwritten.",
            copied,
            folder=copy.folder,
        )
        print(said)
    if updated:
        print(_("What you had before is now in {folder}.", folder=copy.folder / REPLACED))


def _report(copy: CourseCopy, most: int) -> None:
    """Name the files that are not as we have them, and say how to get ours."""
    if removed := copy.removed():
        print(_("Removed, and so left out: {files}.", files=listing(removed, most)))
        print(" ", _("To have them back, add --restore, or --restore NAME for one."))
    if outdated := copy.outdated():
        print(_("There is a newer version of {files}.", files=listing(outdated, most)))
        print(" ", _("To take them, add --update, or --update NAME for one. Yours are kept."))
    if max(len(removed), len(outdated)) > most:
        print(" ", _("To list every file, add --no-open."))


def _first_page(folder: Path, language: str) -> str:
    """The start page. If that was renamed or removed, the first notebook that is there."""
    edition = folder if language == "en" else folder / language
    pages = [edition / START, *sorted(edition.glob("*.ipynb")), *sorted(folder.glob("*.ipynb"))]
    first = next(filter(Path.exists, pages), pages[0])
    return first.relative_to(folder).as_posix()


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
        "--restore", nargs="*", metavar="NAME", help=_("bring back files that were removed")
    )
    parser.add_argument(
        "--update", nargs="*", metavar="NAME", help=_("take newer versions, and keep yours too")
    )
    parser.add_argument(
        "--lang", choices=codes(), default="en", help=_("the lessons' language")
    )
    return parser


def main() -> None:
    print_any_letter()
    parser = _parser()
    arguments, options = parser.parse_known_args()
    use(arguments.lang)
    if arguments.no_open and options:
        parser.error(_("unrecognised arguments: {words}", words=" ".join(options)))
    folder = arguments.folder.expanduser()
    try:
        if folder.resolve() != lessons().resolve():  # run.py opens the originals
            copy = CourseCopy(lessons(), folder)
            _copy(copy, arguments.restore, arguments.update)
            _report(copy, len(copy.latest) if arguments.no_open else MOST_NAMED)
        elif arguments.restore is not None or arguments.update is not None:
            parser.error(_("These are the originals. Use git restore or git pull."))
    except OSError as error:
        parser.error(_("cannot copy the lessons there: {error}", error=error))
    except ValueError as error:
        parser.error(str(error))
    if not arguments.no_open:
        skip_iri_grammar()
        from .lecturer.launcher import open_lab

        start = _first_page(folder, arguments.lang)
        open_lab(folder.resolve(), start, arguments.lang, options)


if __name__ == "__main__":
    main()
