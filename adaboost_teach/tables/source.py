"""Get a file's bytes, within the limits. Ask the user when a table has several readings."""

import re
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..jupyter.files import explaining_refusal
from ..words.formats import alternatives
from ..words.language import N_, _, sentences

# Within these two limits, loading and boosting fit in 2 GB.
MAX_BYTES = 150_000_000
MAX_CELLS = 12_000_000
HEAD_ROWS = 300  # rows that are enough to see a file's layout
OTHER_FORMATS = {
    N_("a picture"): rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}",
    N_("a PDF"): rb"%PDF",
    N_("compressed"): rb"\x1f\x8b|BZh\d1AY|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
    "Parquet": rb"PAR1\x15",
    "JSON": rb'\s*(\{\s*"|\[\s*[\[{])',
    N_("HTML or XML"): rb"\s*<(?i:\?xml|!doctype|html|table|svg)",
    "ARFF": rb"(\s*%[^\n]*\n)*\s*@(?i:relation)\s",
}
TREATMENTS = {
    "numbers": N_("numbers, where any other cell is a gap"),
    "dates": N_("dates, where any other cell is a gap"),
    "categories": N_("categories"),
    "exact": N_("categories, where letter case counts"),
    "ignore": N_("leave it out"),
}

Options = dict[str, Any]  # keyword arguments for load_table


class Reading(NamedTuple):
    """One reading of a table, and the load_table options that choose it."""

    words: str
    options: Options

    def __str__(self) -> str:
        code = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{code} ({self.words})"


class Question(ValueError):
    """The table has several readings."""

    def __init__(self, cause: str, readings: list[Reading]) -> None:
        self.cause = cause
        self.readings = readings
        ways = _("Give {options}.", options=alternatives(readings[:4])) if readings else ""
        super().__init__(sentences(cause, ways))


def ask_treatment(name: str, cause: str, *ways: str) -> Question:
    """Return the question which of these TREATMENTS a column should have."""
    readings = [Reading(_(TREATMENTS[way]), {"treat": {name: way}}) for way in ways]
    return Question(cause, readings)


def check_size(size: int, too_large: str) -> None:
    if size > MAX_BYTES:
        cause = _(too_large, limit=MAX_BYTES // 10**6)
        raise ValueError(sentences(cause, _("Save fewer rows or columns, as CSV.")))


def check_cells(rows: int, columns: int, mend: str = "") -> None:
    if rows * columns > MAX_CELLS:
        cause = _(
            "{rows:,} rows of {columns:,} columns are more than the limit of {limit:,} cells.",
            rows=rows,
            columns=columns,
            limit=MAX_CELLS,
        )
        raise ValueError(sentences(cause, mend or _("Use fewer of either.")))


def read_bytes(source: object) -> bytes:
    """Return a file's bytes. pandas is given nothing else, as it would fetch an address."""
    if isinstance(source, str) and re.match(r"\s*\w{2,}://", source):
        raise ValueError(
            _("load_table fetches no address. Download the file and give its path.")
        )
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        with explaining_refusal(path), path.open("rb") as file:
            return read_bytes(file)
    if hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        kind = type(source).__name__
        raise ValueError(
            _("Give a path, a DataFrame, bytes or an open file, not {kind}.", kind=kind)
        )
    check_size(len(source), N_("The file is larger than the limit of {limit} MB."))
    if not len(source):
        raise ValueError(_("The file is empty. Save the table again."))
    start = bytes(source[:100_000]).removeprefix(b"\xef\xbb\xbf")
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, start, re.DOTALL):
            raise ValueError(
                _(
                    "The file is {format}. Give the table as CSV, xlsx or a DataFrame.",
                    format=_(name),
                )
            )
    return bytes(source)
