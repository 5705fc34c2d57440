"""everyone.html asks for an id, and then is that student's page. Its script is everyone.js."""

import re
from collections import defaultdict

from ...jupyter.files import asset
from ...words.language import _
from ...words.markup import json_in_script
from .pages import FOLDER, render, screen_page
from .stored import fingerprint
from .student_page import StudentPage

# Pages are cut into pieces at these places. They share most pieces, and each is stored once.
PIECE_EDGE = re.compile(r"(?=<svg|<tr|<fieldset)|(?<=</svg>)")
FNV_START = 0xCBF29CE484222325
FNV_PRIME = 0x100000001B3


def everyone_page(pages: dict[str, StudentPage], homework: str) -> bytes:
    numbers: dict[str, int] = {}  # of the pieces
    by_hash = defaultdict(list)  # ids that differ only in their capitals share a hash
    for student, page in pages.items():
        nameless = page.body(student="")
        pieces = [
            numbers.setdefault(piece, len(numbers)) for piece in PIECE_EDGE.split(nameless)
        ]
        capitals = [k for k, letter in enumerate(student) if "A" <= letter <= "Z"]
        by_hash[lookup(homework, student)].append({"capitals": capitals, "pieces": pieces})
    about = {
        "homework": homework,
        "pieces": list(numbers),
        "pages": dict(sorted(by_hash.items())),  # this hides the order of the class list
        "unknown": _("That id is not in this class. Check it, and type it again."),
        "another": _("Not you? Type another id."),
    }
    class_code = fingerprint(" ".join([homework, str(len(pages)), *sorted(by_hash)]).encode())
    form = render(
        "everyone.html", homework=homework, class_code=class_code, about=json_in_script(about)
    )
    script = asset(FOLDER / "hand_in.js") + asset(FOLDER / "everyone.js")
    return screen_page(_("AdaBoost homework"), f"{form}<script>\n{script}</script>")


def lookup(homework: str, student: str) -> str:
    """The id's hash, FNV-1a as in everyone.js. A browser lends SHA-256 only under https."""
    value = FNV_START
    for byte in f"{student} {homework}".encode().lower():
        value = (value ^ byte) * FNV_PRIME % 2**64
    return f"{value >> 16:x}"
