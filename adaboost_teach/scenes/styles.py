"""How marks look. Blue and orange stay apart for colour-blind readers, on any page."""

from dataclasses import dataclass

BLUE, ORANGE, PURPLE, GREEN, GREY = "#2b83d6", "#e8890c", "#a666d4", "#159c7b", "#8a9099"
INK = "currentColor"  # the page's text colour
LEVELS = 6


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
    halo: bool = False  # text that a line may cross is edged with the page's colour


class ClassStyles:
    def __init__(self, name: str, color: str, square: bool) -> None:
        self.point = Style(name, color, 0.55, 1.2, square=square)
        self.bar = Style(f"{name} bar", color, 0.9)
        self.faint = Style(f"{name} faint", color, 0.38)
        self.region = Style(f"{name} region", color, 0.16)
        # The vote's regions, from barely decided to as sure as the run ever gets.
        self.sure = [Style(f"{name} region", color, 0.1 + 0.05 * k) for k in range(LEVELS)]
        self.band = Style(f"{name} band", color, 0.75)


CLASSES = {1: ClassStyles("plus", BLUE, False), -1: ClassStyles("minus", ORANGE, True)}
TIE_REGION = Style("tie region", GREY, 0.2)

MISTAKE = Style("mistake", INK, width=1.6)
THIN_RING = Style("thin ring", INK, width=0.8)
FLIPPED = Style("flipped", INK, 1)
STUMP = Style("stump", INK, width=2, dash=(7, 4))
VOTE = Style("vote", PURPLE, width=2.4)  # purple means the vote, and nothing else
NEWEST = Style("newest", INK, width=2.4)
WINNER = Style("winner", INK, 1)

BEFORE = Style("before", GREY, 0.7)
HALF = Style("half", GREY, width=1.3, dash=(3, 2))
GUIDE = Style("guide", GREY, width=1)
HAIRLINE = Style("hairline", GREY, width=0.5)
SEAM = Style("seam", "#ffffff", width=1)
EARLIER = Style("earlier", GREY, 0.9)
FLIPPED_BAND = Style("flipped band", INK, 0.7)
WRONG_SHARE = Style("wrong share", INK, 0.45)
RIGHT_SHARE = Style("right share", GREY, 0.3)
FIRST = Style("first", INK, 1, 1.8)
SECOND = Style("second", GREEN, 1, 2, (6, 3), square=True)
THIRD = Style("third", GREY, 1, 2, (2, 3))

LABEL = Style("label", INK, font=12)
SMALL = Style("small", INK, font=11)
TAG = Style("label", INK, font=11, halo=True)
VALUE = Style("value", INK, font=12, bold=True)
STRONG = Style("strong", INK, font=13, bold=True)


def every_style() -> list[Style]:
    styles = [style for style in globals().values() if isinstance(style, Style)]
    for c in CLASSES.values():
        styles += [c.point, c.bar, c.faint, c.region, c.band, *c.sure]
    return styles
