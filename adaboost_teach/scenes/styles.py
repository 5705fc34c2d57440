"""How marks look. Blue and orange stay apart for colour-blind readers, on any page."""

from dataclasses import dataclass

BLUE = "#2b83d6"
ORANGE = "#e8890c"
PURPLE = "#a666d4"
GREEN = "#159c7b"
GREY = "#8a9099"
INK = "currentColor"  # the page's text colour
PAPER = "#ffffff"  # in matplotlib, the page's own colour
SHADES = 6  # how many depths of colour the vote's regions have


@dataclass(frozen=True)
class Style:
    name: str
    color: str
    fill: float = 0  # an opacity
    width: float = 0  # of the outline
    dash: tuple[int, ...] = ()
    square: bool = False
    font: float = 0  # the size of text
    bold: bool = False
    halo: bool = False  # text that a line may cross is edged with the page's colour
    hatch: str | None = None  # only in grey, which only matplotlib draws


class ClassStyles:
    """All the styles in one class's colour."""

    def __init__(self, name: str, color: str, square: bool) -> None:
        self.point = Style(name, color, fill=0.55, width=1.2, square=square)
        self.bar = Style(f"{name} bar", color, fill=0.9)
        self.faint = Style(f"{name} faint", color, fill=0.38)
        self.region = Style(f"{name} region", color, fill=0.16)
        self.band = Style(f"{name} band", color, fill=0.75)
        # The vote's regions, from barely decided to as sure as the run ever gets.
        self.shades = [
            Style(f"{name} region", color, fill=0.1 + 0.05 * k) for k in range(SHADES)
        ]


CLASSES = {
    1: ClassStyles("plus", BLUE, square=False),
    -1: ClassStyles("minus", ORANGE, square=True),
}
TIE_REGION = Style("tie region", GREY, fill=0.2)

MISTAKE = Style("mistake", INK, width=1.6)
THIN_RING = Style("thin ring", INK, width=0.8)
FLIPPED = Style("flipped", INK, fill=1)
STUMP = Style("stump", INK, width=2, dash=(7, 4))
VOTE = Style("vote", PURPLE, width=2.4)  # purple means the vote, and nothing else
NEWEST = Style("newest", INK, width=2.4)
WINNER = Style("winner", INK, fill=1)

BEFORE = Style("before", GREY, fill=0.7)
HALF = Style("half", GREY, width=1.3, dash=(3, 2))
GUIDE = Style("guide", GREY, width=1)
HAIRLINE = Style("hairline", GREY, width=0.5)
SEAM = Style("seam", PAPER, width=1)
EARLIER = Style("earlier", GREY, fill=0.9)
FLIPPED_BAND = Style("flipped band", INK, fill=0.7)
WRONG_SHARE = Style("wrong share", INK, fill=0.45)
RIGHT_SHARE = Style("right share", GREY, fill=0.3)

# A chart's first, second and third curve.
FIRST = Style("first", INK, fill=1, width=1.8)
SECOND = Style("second", GREEN, fill=1, width=2, dash=(6, 3), square=True)
THIRD = Style("third", GREY, fill=1, width=2, dash=(2, 3))

LABEL = Style("label", INK, font=12)
SMALL = Style("small", INK, font=11)
TAG = Style("label", INK, font=11, halo=True)
VALUE = Style("value", INK, font=12, bold=True)
STRONG = Style("strong", INK, font=13, bold=True)


def every_style() -> list[Style]:
    """List all the styles in this file, so that a browser can be sent them just once."""
    styles = [value for value in globals().values() if isinstance(value, Style)]
    for own in CLASSES.values():
        styles += [own.point, own.bar, own.faint, own.region, own.band, *own.shades]
    return styles
