"""Read a number as a person types it. Text is parsed, never evaluated."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from ..words.language import _

DECIMAL = r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,3})?"
# A fraction that is written as one sign, such as ½ or ³⁄₁₄.
FRACTION = r"(?:[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/⁄][₀-₉]+|(?<![\d.])\d+⁄\d+(?![\d.]))"


def plain(text: str) -> str:
    """Full-width digits, − and ∞ as a keyboard would have them."""
    text = "".join(sign if _shape_matters(sign) else flat(sign) for sign in text)
    text = " ".join(unicodedata.normalize("NFC", text).lower().split())
    return re.sub("[−–—]", "-", text).replace("∞", "inf")


def _shape_matters(sign: str) -> bool:
    """Made flat, 1½ would read as 11/2, 10⁻¹ as 10 − 1, and 2③ as 23."""
    is_numeral = unicodedata.category(sign) in ("No", "Nl") or sign == "⁄"
    return is_numeral or unicodedata.decomposition(sign).startswith(("<super>", "<sub>"))


def flat(text: str) -> str:
    """On one line, in keyboard signs: ½ becomes 1/2."""
    return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-")


def split_numbers(text: str) -> list[str]:
    """Take "(1/4, 1/4, 1/2)" apart."""
    closed_up = re.sub(r" ?/ ?", "/", plain(text))
    return re.findall(r"[^\s,;、]+", closed_up.strip("()[] "))


def read_typed(text: str) -> tuple[Fraction, float]:
    """The value, and its decimal places: infinitely many for a fraction."""
    typed = plain(text)
    if re.fullmatch(FRACTION, typed):
        typed = flat(typed)
    value, places = _value_and_places(typed)
    if value is None or abs(value) > 10**308:
        raise ValueError(
            _(
                "Cannot read {text!r}. Write a decimal with a point, or a fraction with a /.",
                text=text.strip()[:30],
            )
        )
    return value, places


def _value_and_places(typed: str) -> tuple[Fraction | None, float]:
    quotient = re.fullmatch(f"(?P<above>{DECIMAL}) ?/ ?(?P<below>{DECIMAL})", typed)
    if quotient and Decimal(quotient["below"]):
        above = Fraction(Decimal(quotient["above"]))
        below = Fraction(Decimal(quotient["below"]))
        return above / below, math.inf
    number = re.fullmatch(f"(?P<digits>{DECIMAL}) ?(?P<percent>%?)", typed)
    if number:
        digits = Decimal(number["digits"])
        shift = 2 if number["percent"] else 0
        places = shift - int(digits.as_tuple().exponent)
        return Fraction(digits) / 10**shift, places
    return None, math.inf
