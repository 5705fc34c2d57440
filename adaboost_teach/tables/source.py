"""Get a file's bytes, within the limits; and the form of a question about it."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

MAX_BYTES = 150_000_000
MAX_CELLS = 12_000_000  # with these, loading and boosting fit in 2 GB
HEAD = 300  # rows that are enough to see a file's layout
OTHER_FORMATS = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}",
    "a PDF": rb"%PDF",
    "compressed": rb"\x1f\x8b|BZh\d1AY|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
    "Parquet": rb"PAR1\x15",
    "JSON": rb'\s*(\{\s*"|\[\s*[\[{])',
    "HTML or XML": rb"\s*<(?i:\?xml|!doctype|html|table|svg)",
    "ARFF": rb"(\s*%[^\n]*\n)*\s*@(?i:relation)\s",
}


class Question(ValueError):
    """The table has several readings. Each answer is the load_table options for one."""

    def __init__(self, cause: str, answers: dict[str, dict[str, Any]]) -> None:
        self.cause, self.answers = cause, answers
        ways = [f"{_as_code(answers[words])} ({words})" for words in list(answers)[:4]]
        super().__init__(f"{cause} Give {' or '.join(ways)}." if ways else cause)


def _as_code(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        limit = f"the limit of {MAX_BYTES // 10**6} MB"
        raise ValueError(f"{what} is larger than {limit}. Save fewer rows or columns, as CSV.")


def check_cells(rows: int, columns: int, mend: str = "Use fewer of either.") -> None:
    if rows * columns > MAX_CELLS:
        size = f"{rows:,} rows of {columns:,} columns"
        raise ValueError(f"{size} are more than the limit of {MAX_CELLS:,} cells. {mend}")


def read_bytes(source: Any) -> bytes:
    """pandas is only ever given bytes, because it would fetch an address."""
    if isinstance(source, str) and re.match(r"\s*\w{2,}://", source):
        raise ValueError("load_table fetches no address. Download the file and give its path.")
    if isinstance(source, str | PathLike):
        with Path(source).expanduser().open("rb") as file:
            return read_bytes(file)
    if hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
        source = source.encode() if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        found = type(source).__name__
        raise ValueError(f"Give a path, a DataFrame, bytes or an open file, not {found}.")
    check_size(len(source))
    if not len(source):
        raise ValueError("The file is empty. Save the table again.")
    start = bytes(source[:100_000]).removeprefix(b"\xef\xbb\xbf")
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, start, re.DOTALL):
            raise ValueError(f"The file is {name}. Give the table as CSV, xlsx or a DataFrame.")
    return bytes(source)
