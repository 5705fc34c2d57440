"""Every sentence that a user reads passes through here, so that it can be translated.

A message is a whole sentence or phrase, with named placeholders. Grammar stays out of code.
"""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
BETWEEN_CHINESE = re.compile("(?<=[、-鿿！-～])\0+(?=[、-鿿！-～])")
code, catalogue = "en", gettext.NullTranslations()  # English, as it is written


def codes() -> list[str]:
    return ["en", *sorted(path.parts[-3] for path in LOCALE.glob("*/LC_MESSAGES/messages.mo"))]


def use(chosen: str) -> None:
    global code, catalogue
    catalogue = gettext.translation("messages", LOCALE, [chosen], fallback=chosen == "en")
    code = chosen


@contextmanager
def speaking(chosen: str) -> Iterator[None]:
    global code, catalogue
    before = code, catalogue
    use(chosen)
    try:
        yield
    finally:
        code, catalogue = before


def html_tag() -> str:
    """Browsers choose a font by it: Chinese and Japanese write some characters differently."""
    return f'<html lang="{code}">'


def _(message: str, /, **values: object) -> str:
    return _filled(catalogue.gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that fits the number {n}."""
    return _filled(catalogue.ngettext(one, many, n), values | {"n": n})


def _filled(message: str, values: dict[str, object]) -> str:
    """Chinese has a space beside a number or a Latin word, and none between its own words."""
    if code == "en":
        return message.format(**values)
    marked = message.replace(" {", "\0{").replace("} ", "}\0").format(**values)
    return BETWEEN_CHINESE.sub("", marked).replace("\0", " ")


class Name(str):
    """A name that the package gives, in the reader's language. Files store `english`."""

    english: str

    @classmethod
    def of(cls, shown: str, english: str) -> "Name":
        name = cls(shown)
        name.english = english
        return name

    def __str__(self) -> str:
        return self


def named(message: str, /, **values: str) -> Name:
    in_english = {key: english(value) for key, value in values.items()}
    return Name.of(_(message, **values), message.format(**in_english))


def english(name: str) -> str:
    return name.english if isinstance(name, Name) else name


def N_(message: str) -> str:
    """Mark a message that is kept in a table, and goes through _ when it is used."""
    return message


def sentences(*said: str) -> str:
    """One after another, less any that are empty. Chinese puts no space between them."""
    said = tuple(filter(None, said)) or ("",)
    return reduce(lambda first, then: _("{first} {then}", first=first, then=then), said)
