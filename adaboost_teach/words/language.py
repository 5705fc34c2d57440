"""Every sentence that a user reads passes through here, so that it can be translated.

A message is a whole sentence or phrase, with named placeholders. Grammar stays out of code.
"""

import gettext
from functools import reduce

catalogue = gettext.NullTranslations()  # English, as it is written


def _(message: str, /, **values: object) -> str:
    return catalogue.gettext(message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that fits the number {n}."""
    return catalogue.ngettext(one, many, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message that is kept in a table, and goes through _ when it is used."""
    return message


def sentences(*said: str) -> str:
    """One after another, less any that are empty. Chinese puts no space between them."""
    said = tuple(filter(None, said)) or ("",)
    return reduce(lambda first, then: _("{first} {then}", first=first, then=then), said)
