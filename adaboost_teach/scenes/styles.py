"""How marks look. Blue and orange stay apart for colour-blind readers, on any page."""

from dataclasses import dataclass

BLUE, ORANGE, PURPLE, GREEN, GREY = "#2b83d6", "#e8890c", "#a666d4", "#159c7b", "#8a9099"
INK = "currentColor"  # the page's text colour


@dataclass(frozen=True)
class Style:
    name: str
    color: str
    fill: float = 0  # an opacity
    width: float = 0  # of the outline
    dash: tuple[int, ...] = ()
    square: bool = False
    font: float = 0
    bold: bool = False


class ClassStyles:
    def __init__(self, name: str, color: str, square: bool) -> None:
        self.point = Style(name, color, 0.55, 1.2, square=square)
        self.bar = Style(f"{name} bar", color, 0.9)
        self.faint = Style(f"{name} faint", color, 0.38)
        self.region = Style(f"{name} region", color, 0.16)


CLASSES = {1: ClassStyles("plus", BLUE, False), -1: ClassStyles("minus", ORANGE, True)}
TIE_REGION = Style("tie region", GREY, 0.2)

MISTAKE = Style("mistake", INK, width=1.6)
THIN_RING = Style("thin ring", INK, width=0.8)
FLIPPED = Style("flipped", INK, 1)
STUMP = Style("stump", INK, width=2, dash=(7, 4))
VOTE = Style("vote", PURPLE, width=2.2)
WINNER = Style("winner", INK, 1)

BEFORE = Style("before", GREY, 0.7)
HALF = Style("half", GREY, width=1.3, dash=(3, 2))
GUIDE = Style("guide", GREY, width=1)
WRONG_SHARE = Style("wrong share", PURPLE, 0.5)
RIGHT_SHARE = Style("right share", GREY, 0.3)
FIRST = Style("first", PURPLE, 1, 2)
SECOND = Style("second", GREEN, 1, 2, (6, 3), square=True)
THIRD = Style("third", GREY, 1, 2, (2, 3))

LABEL = Style("label", INK, font=12)
SMALL = Style("small", INK, font=11)
STRONG = Style("strong", INK, font=13, bold=True)
