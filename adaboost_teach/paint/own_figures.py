"""A lesson's own figures, in the player's colours. No other figure is restyled."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from matplotlib import rc_context, rcParams
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from ..jupyter import kernel_shell
from ..scenes.styles import BLUE, GREEN, GREY, ORANGE, PURPLE
from ..words.language import _
from .figures import DARK, MUTED, Picture
from .fonts import chinese_font

# "C0" is class +1, "C1" class −1, "C2" a second curve, "C3" the background, and "C4" the vote.
COLOURS = [BLUE, ORANGE, GREEN, GREY, PURPLE]
FURTHER_COLOURS = ["tab:brown", "tab:pink", "tab:red", "tab:olive", "tab:cyan"]
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS + FURTHER_COLOURS),
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "text.color": DARK,
    "axes.labelcolor": MUTED,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    # A paler grey than this vanishes on a dark page.
    "axes.edgecolor": GREY,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 11,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "figure.titlesize": 10.5,
    "figure.titleweight": "bold",
    "legend.frameon": False,
    "lines.linewidth": 1.8,
}


def the_style() -> AbstractContextManager[None]:
    families = dict.fromkeys([*rcParams["font.family"], *chinese_font()])
    return rc_context(STYLE | {"font.family": list(families)})


class StyledPicture(Picture):
    """matplotlib looks up a colour such as "C0" only when it draws, which may be much later."""

    def draw(self, renderer: RendererBase) -> None:
        with the_style():
            super().draw(renderer)


@contextmanager
def picture(alt: str, size: tuple[float, float] = (5, 3.5)) -> Iterator[Figure]:
    """Draw a figure of your own in the player's style. A notebook shows it as the block ends.

    Args:
        alt: What to see in it, for a reader who cannot see it.
        size: Its width and height in inches. Up to 5 wide, its text can be read on a phone.

    Example:
        >>> with ab.picture("The mistakes hold 0.3 of the weight, and the rest 0.7.") as figure:
        ...     bars = figure.subplots().bar(["mistakes", "the rest"], [0.3, 0.7], color="C3")
        >>> figure.savefig("shares.pdf")
    """
    with the_style():
        figure = StyledPicture(figsize=size, layout="constrained")
        figure.alt = check_alt(alt)
        yield figure
    if kernel_shell():
        sys.modules["IPython.display"].display(figure)


def check_alt(alt: str) -> str:
    if not isinstance(alt, str):
        raise TypeError(_("alt must be text that says what to see in the picture."))
    return alt
