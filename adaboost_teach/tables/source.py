"""Get the bytes of a path or an upload, and the text of those bytes."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

MAX_BYTES = 150_000_000
MAX_CELLS = 100_000_000
UNICODE = ("utf_8", "utf_16", "utf_32")
# In order of preference. Offered every encoding, the library misreads many short files.
ENCODINGS = (*UNICODE, "cp1252", "gbk")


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
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                f"encoding={encoding!r} does not fit this file: {error}."
            ) from None
    # Valid Unicode is right however odd it looks. The others must also look like text.
    matches = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=99, preemptive_behaviour=False
    )
    likely = (match for match in matches if match.encoding in UNICODE or match.chaos < 0.2)
    match = min(likely, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise ValueError(
            "The file is not clearly text in UTF-8, UTF-16, GBK or cp1252. "
            'Save it as "CSV UTF-8", or name its encoding, such as encoding="big5".'
        )
    if match.encoding not in UNICODE:
        notes.append(
            f"Read as {match.encoding.upper()} text. If names look wrong, give encoding=."
        )
    return str(match)
