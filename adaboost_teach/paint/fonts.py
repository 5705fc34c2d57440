"""Chinese in figures. matplotlib's own font has none, and would draw boxes."""

import warnings
from functools import cache

import matplotlib
from matplotlib import font_manager

from ..words.formats import width
from ..words.language import _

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


def use_in_matplotlib() -> None:
    """Add the Chinese font after matplotlib's own, so that it draws only what they lack."""
    check_font(_("The vote"))
    families = matplotlib.rcParams["font.family"]
    matplotlib.rcParams["font.family"] = list(dict.fromkeys([*families, *chinese_font()]))
