"""Get the bytes of a path or an upload, and the text of those bytes."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

MAX_BYTES = 150_000_000
MAX_CELLS = 100_000_000
UNICODE = ("utf_8", "utf_16", "utf_32")
# In order of preference. Offered every encoding, the library misreads most short files.
ENCODINGS = (*UNICODE, "cp1252", "gb18030")
# A sign of the wrong reading: "ºÃ¹Ï" for 好瓜, or Chinese inside Latin words only.
ACCENTS_ALONE = re.compile(r"(?<![a-z])[^\0-\x7f€£¥–—…]{2}(?![A-Za-z])")
CHINESE_ALONE = re.compile(r"(?<![a-z])[\u4e00-\u9fff](?![a-z])")


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB. "
            "Save fewer rows or columns, as CSV."
        )


def check_cells(rows: int, columns: int, mend: str = "Use fewer of either.") -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"{rows:,} rows of {columns:,} columns are more than the limit of "
            f"{MAX_CELLS:,} cells. {mend}"
        )


def read_bytes(source: Any) -> bytes:
    """pandas is only ever given bytes or text, because it would fetch an address."""
    if isinstance(source, str) and re.match(r"\s*\w{2,}://", source):
        raise ValueError("load_table fetches no address. Download the file and give its path.")
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return read_bytes(file)
    if hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        raise ValueError(
            f"Give a path, a DataFrame, bytes or an open file, not {type(source).__name__}."
        )
    check_size(len(source))
    return bytes(source)


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    allowed = [encoding] if encoding else list(ENCODINGS)
    if encoding and re.fullmatch(r"utf.?8.sig", encoding, re.I):
        allowed = ["utf_8"]  # the library knows no such name, and strips a BOM anyway
    # A table is mostly digits and commas, so no reading is refused for looking messy.
    matches = from_bytes(data, cp_isolation=allowed, threshold=99, preemptive_behaviour=False)
    for match in matches if encoding else sorted(matches, key=_preference):
        text, guessed = str(match), not encoding and match.encoding not in UNICODE
        if guessed and not _plausible(text, match.encoding):
            continue
        if guessed:
            name = "GBK" if match.encoding == "gb18030" else match.encoding
            notes.append(f"Read as {name} text. If names look wrong, give encoding=.")
        return text
    raise ValueError(
        f"The file is not clearly text in {encoding or 'UTF-8, UTF-16, GBK or cp1252'}. "
        'Save it as "CSV UTF-8", or name its encoding, such as encoding="cp1252".'
    )


def _preference(match: Any) -> int:
    return ENCODINGS.index(match.encoding)


def _plausible(text: str, encoding: str) -> bool:
    if encoding == "cp1252":
        return not ACCENTS_ALONE.search(text)
    return bool(CHINESE_ALONE.search(text))
