"""gettext catalogues: one for the package's messages, and one for the lessons."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from . import ROOT

# What a translation must carry over unchanged.
FIELD = re.compile(r"\{[^{}]*\}")
TEX = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
NUMERAL = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
CODE_SPAN = re.compile(r"`[^`]*`")

# Babel's reader for each kind of file. It must not pass over a template that it cannot parse.
READERS = [("**.py", "python"), ("**/templates/*.html", "jinja2.ext:babel_extract")]
READER_OPTIONS = {"**.html": {"extensions": "jinja2.ext.do", "silent": "false"}}


def package_catalogue(code: str) -> Path:
    return ROOT / "adaboost_teach" / "words" / "locale" / code / "LC_MESSAGES" / "messages.po"


def package_messages() -> Catalog:
    found = Catalog()
    for folder in ("adaboost_teach", "tools/website"):
        messages = extract_from_dir(ROOT / folder, READERS, READER_OPTIONS)
        for file, _line, message, *_more in messages:
            found.add(message, locations=[(f"{folder}/{file}", 0)])
    return found


def read(path: Path, code: str) -> Catalog:
    if not path.exists():
        return Catalog(locale=code, project="adaboost_teach", header_comment="", fuzzy=False)
    return read_po(io.BytesIO(path.read_bytes()))


def update(path: Path, code: str, english: Catalog) -> Catalog:
    """Bring a catalogue up to date. A reworded message keeps its translation, marked fuzzy."""
    catalogue = read(path, code)
    catalogue.update(english, update_creation_date=False)
    catalogue.last_translator = ""
    catalogue.language_team = ""
    catalogue.msgid_bugs_address = ""
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "10% of" for a format, and LaTeX's braces too
    content = io.BytesIO()
    write_po(content, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def faults(english: Catalog, catalogue: Catalog) -> Iterator[str]:
    """What is wrong in a catalogue. Each fault names its file or cell."""
    for message in english:
        if not message.id:  # the catalogue's header
            continue
        if fault := _fault(message, catalogue.get(message.id)):
            where = ", ".join(place for place, _line in message.locations)
            yield f"{where}: {fault}: {str(message.id)[:70]!r}"


def _fault(message: Message, found: Message | None) -> str:
    translations = _forms(found.string) if found and not found.fuzzy else []
    if not translations or not all(translations):
        return "the English is new or has changed, and needs translating"
    english = _unchanging(_forms(message.id)[-1])
    for translation in translations:
        for name, parts in _unchanging(translation).items():
            if parts != english[name]:
                return f"the translation has other {name}"
    return ""


def _forms(text: str | Sequence[str] | None) -> list[str]:
    """A message has one form, or one for each plural."""
    return [text] if isinstance(text, str) else list(text or ())


def _unchanging(text: str) -> dict[str, set[str]]:
    """The parts of a text that its translation must have too."""
    prose = TEX.sub("", text)
    return {
        "formulas": {_bare(formula) for formula in TEX.findall(text)},
        "placeholders": set(FIELD.findall(prose)),
        "numbers": set(NUMERAL.findall(FIELD.sub("", prose))),
        "code": set(CODE_SPAN.findall(text)),
    }


def _bare(formula: str) -> str:
    """The formula less its words, its spaces and the full stop that may end it."""
    return re.sub(r"\\text\{[^}]*\}|\s|[.,](?=\$)", "", formula)
