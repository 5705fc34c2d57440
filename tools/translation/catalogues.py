"""gettext catalogues: one for the package's messages, and one for the lessons."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from . import ROOT

# What a translation must carry over unchanged.
FIELD = re.compile(r"\{[^{}]*\}")
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
CODE = re.compile(r"`[^`]*`")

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
    """A reworded message keeps its old translation, marked fuzzy until it is checked."""
    catalogue = read(path, code)
    catalogue.update(english, update_creation_date=False)
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "10% of" for a format, and LaTeX's braces too
    write_po(
        content := io.BytesIO(), catalogue, width=0, ignore_obsolete=True, include_lineno=False
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.getvalue())
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), catalogue)
    return content.getvalue()


def faults(english: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Each one names the file or cell."""
    for message in (message for message in english if message.id):
        if fault := _fault(message, catalogue.get(message.id)):
            where = ", ".join(place for place, _line in message.locations)
            yield f"{where}: {fault}: {str(message.id)[:70]!r}"


def _fault(message: Message, found: Message | None) -> str:
    texts = (
        []
        if found is None
        else [found.string]
        if isinstance(found.string, str)
        else list(found.string or ())
    )
    if not found or not texts or not all(texts) or found.fuzzy:
        return "the English has changed, and its translation has not"
    source = message.id if isinstance(message.id, str) else message.id[-1]
    differing = [
        name for text in texts for name, kept in KEPT.items() if kept(source) != kept(text)
    ]
    return f"the translation has other {differing[0]}" if differing else ""


def _formulas(text: str) -> Counter[str]:
    """Less their words, and the full stop that may end one."""
    bare = (re.sub(r"\\text\{[^}]*\}|\s|[.,](?=\$)", "", tex) for tex in FORMULA.findall(text))
    return Counter(set(bare))


def _prose(text: str) -> str:
    return FORMULA.sub("", text)


KEPT = {
    "formulas": _formulas,
    "placeholders": lambda text: Counter(set(FIELD.findall(_prose(text)))),
    "numbers": lambda text: Counter(set(NUMBER.findall(FIELD.sub("", _prose(text))))),
    "code": lambda text: Counter(set(CODE.findall(text))),
}
