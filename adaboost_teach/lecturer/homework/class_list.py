"""A class list's ids, as text. One that a spreadsheet or pandas has spoiled is refused."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import SupportsFloat, TypeVar

import numpy as np

from ...practice.problems import seed_text
from ...words.formats import listing
from ...words.language import _

LONGEST_ID = 100  # characters; more would push a sheet onto a second page
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e]")  # such as a byte order mark
MISREAD_BOM = ("ï»¿", "锘")  # as Windows shows one, in the West and in China
# What is left of a long or whole number that was read as a float, and written as text.
SPOILED_ID = re.compile(r"\d([.,]\d+)?e\+\d+|\d+\.0+", re.IGNORECASE)

Id = TypeVar("Id", bound=str | SupportsFloat)  # a text or a number, as a lecturer gives it


def student_id(given: object) -> str:
    return INVISIBLE.sub("", seed_text(given)).strip()


def class_list(ids: Iterable[object]) -> list[str]:
    is_text = isinstance(ids, str | bytes)
    is_table = hasattr(ids, "columns")
    is_list = isinstance(ids, Iterable) and not is_text and not is_table
    names = [_checked_id(one) for one in ids] if is_list else []
    if not names:
        raise ValueError(
            _('ids is a list with an id for each student, such as ["s01", "s02"].')
        )
    if repeated := sorted(name for name, uses in Counter(names).items() if uses > 1):
        raise ValueError(
            _("Each id must differ, but these repeat: {ids}.", ids=listing(repeated))
        )
    longest = max(names, key=len)
    if len(longest) > LONGEST_ID:
        raise ValueError(
            _("An id has at most {n} characters: shorten {id!r}.", n=LONGEST_ID, id=longest)
        )
    return names


def _checked_id(given: object) -> str:
    """The id as text. One blank makes pandas read all ids as floats, which lose digits."""
    if INVISIBLE.sub("", str(given)).strip() in ("", "nan", "<NA>"):
        raise ValueError(
            _("An id is blank. With pandas, read the list with dtype=str, and use dropna().")
        )
    name = student_id(given)
    is_rounded = isinstance(given, float | np.floating) and abs(np.spacing(given)) > 1
    if is_rounded or SPOILED_ID.fullmatch(name):
        raise ValueError(
            _(
                "The id {id} was read as a number, and may have changed. "
                "Read the list as text: with pandas, give dtype=str.",
                id=name,
            )
        )
    if name.startswith(MISREAD_BOM):
        raise ValueError(
            _('The id {id} was misread. Open the list with encoding="utf-8-sig".', id=name)
        )
    return name
