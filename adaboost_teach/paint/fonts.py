"""Text in figures: where lines break, and Chinese, which matplotlib's own font lacks."""

import re
import warnings
from functools import cache

import matplotlib
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.text import Text

from ..words.formats import shorten, width
from ..words.language import _

LETTER = 0.6  # the room to leave for a letter, as a share of the font's size
# A line may break at a space, or between two Chinese characters, but never before punctuation.
LINE_BREAK = re.compile(r" |(?<=[^\0-\u2e7f])[一-鿿]")
CHINESE = (  # in order of preference
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK JP",
    "Arial Unicode MS",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
)


@cache
def chinese_font() -> list[str]:
    """Return a list of the best Chinese font that is installed, or an empty list."""
    installed = font_manager.get_font_names()
    return [name for name in CHINESE if name in installed][:1]


def check_font(text: str) -> None:
    """Warn if the text has Chinese in it, and no font can draw that."""
    has_chinese = width(text) > len(text)
    if has_chinese and not chinese_font():
        advice = _(
            "Figures cannot show Chinese, because no Chinese font is installed. "
            "Install Noto Sans CJK (on Debian or Ubuntu: apt install fonts-noto-cjk). "
            "Then delete the folder that matplotlib.get_cachedir() names, "
            "and restart the kernel."
        )
        warnings.warn(advice, stacklevel=1)


def check_text(artist: Artist) -> None:
    if not chinese_font():  # gathering the text is slow, and needless with a font
        check_font("".join(text.get_text() for text in artist.findobj(Text)))


def wrap(text: str, letters: int, lines: int = 2) -> str:
    """Break a long text into lines of at most so many letters. The last may be cut short."""
    first = shorten(text, letters)
    if first == text or lines == 1:
        return first
    breaks = [found.start() for found in LINE_BREAK.finditer(first[:-1])]
    at = breaks[-1] if breaks else len(first) - 1
    return text[:at] + "\n" + wrap(text[at:].lstrip(), letters, lines - 1)


def use_in_matplotlib() -> None:
    """Add the Chinese font after matplotlib's own, so that it draws only what they lack."""
    check_font(_("The vote"))
    families = matplotlib.rcParams["font.family"]
    matplotlib.rcParams["font.family"] = list(dict.fromkeys([*families, *chinese_font()]))
