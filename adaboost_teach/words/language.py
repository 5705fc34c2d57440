"""Every sentence that a user reads passes through here, so that it can be translated.

A message is a whole sentence or phrase, with named placeholders. Grammar stays out of code.
"""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
SOFT_SPACE = "\0"  # stands for a space beside a placeholder, which Chinese may drop
BETWEEN_CHINESE = re.compile(f"(?<=[、-鿿！-～]){SOFT_SPACE}+(?=[、-鿿！-～])")

# The language in use. English needs no catalogue, because the messages are written in it.
code = "en"
catalogue = gettext.NullTranslations()


def codes() -> list[str]:
    """List the languages that the package can speak."""
    catalogues = LOCALE.glob("*/LC_MESSAGES/messages.mo")
    return ["en", *sorted(path.parents[1].name for path in catalogues)]


def use(chosen: str) -> None:
    """Speak this language from now on."""
    global code, catalogue
    catalogue = gettext.translation("messages", LOCALE, [chosen], fallback=chosen == "en")
    code = chosen


@contextmanager
def speaking(chosen: str) -> Iterator[None]:
    """Speak this language inside a `with` block only."""
    global code, catalogue
    before = code, catalogue
    use(chosen)
    try:
        yield
    finally:
        code, catalogue = before


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill its placeholders with the values."""
    return _filled(catalogue.gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Do as `_` does, with the singular or the plural form, whichever fits the number n."""
    return _filled(catalogue.ngettext(one, many, n), values | {"n": n})


def _filled(message: str, values: dict[str, object]) -> str:
    """Fill the placeholders. Chinese keeps a space beside one only next to Latin or digits."""
    if code == "en":
        return message.format(**values)
    marked = message.replace(" {", SOFT_SPACE + "{").replace("} ", "}" + SOFT_SPACE)
    filled = marked.format(**values)
    return BETWEEN_CHINESE.sub("", filled).replace(SOFT_SPACE, " ")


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
    """Translate a name, and keep its English with it."""
    in_english = {key: english(value) for key, value in values.items()}
    return Name.of(_(message, **values), message.format(**in_english))


def english(name: str) -> str:
    """Return the English of a name that the package gave. A user's own name stays as it is."""
    return name.english if isinstance(name, Name) else name


def N_(message: str) -> str:
    """Mark a message that is kept in a table, and goes through _ when it is used."""
    return message


def sentences(*said: str) -> str:
    """Join sentences, and skip any that are empty. Chinese puts no space between them."""
    text = ""
    for sentence in filter(None, said):
        text = _("{first} {then}", first=text, then=sentence) if text else sentence
    return text
