"""Turn text, a workbook or a DataFrame into a grid of strings, with no meaning yet."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..text import listing
from .source import check_cells, check_size, decode, read_bytes
from .values import EITHER, key

SEPARATORS = ("\t", ";", ",", "|", " ")  # a tie goes to the first
DECIMAL_COMMA = re.compile(r"(?<![^\s;|])(-?[\d.]+),(?=\d+(?![^\s;|]))")


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # indexed by row number in the file, with no empty row or column
    sep: str | None = None
    widths: "pd.Series[int] | None" = None  # how many cells each line of text had


def read_grid(
    source: Any, label: Any, sep: str | None, encoding: str | None, sheet: Any, notes: list[str]
) -> Grid:
    data = read_bytes(source)
    if data.startswith(b"PK\x03\x04"):
        return Grid(_workbook(data, label, sheet, notes))
    if data.startswith((b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF", b"PAR1", b"\x89PNG")):
        raise ValueError("The file is neither text nor a plain xlsx. Save it as CSV or xlsx.")
    text = decode(data, encoding, notes) if data else ""
    text = re.sub(r"\r\n?", "\n", text).replace("\0", "").replace("\ufeff", "").rstrip("\x1a")
    return _text(text, sep)


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Write typed cells as strings, so that every source is read by the same rules."""
    check_cells(*frame.shape)
    columns = (column.astype(object).where(column.notna(), "") for _, column in frame.items())
    texts = {j: list(map(cell_text, column)) for j, column in enumerate(columns)}
    return pd.DataFrame(texts, index=range(1, len(frame) + 1), dtype=object)


def cell_text(value: Any) -> str:
    text = str(value).strip()
    # A stored 1.234 is certain, and as 1.2340 it cannot be taken for a thousand.
    return text + "0" if not isinstance(value, str) and EITHER.fullmatch(text) else text


def _trimmed(cells: pd.DataFrame) -> pd.DataFrame:
    filled = cells.to_numpy() != ""
    return cells.loc[filled.any(axis=1), filled.any(axis=0)]


def _text(text: str, sep: str | None) -> Grid:
    if not text.strip():
        raise ValueError("The file is empty. Save the table again.")
    if sep is not None and sep != r"\s+" and (len(sep) != 1 or not sep.isascii()):
        raise ValueError(f'sep is one character, such as ";" or " ", not {sep!r}.')
    sep = " " if sep == r"\s+" else sep or _separator(text[:500_000])
    if sep == " ":
        text = re.sub(r"(?m)^# +", "", text)  # NumPy writes its header as a comment
    try:
        widths = _widths(text, sep)
        if len(widths) < text.count("\n"):  # a quote spans lines: does it close properly?
            _widths(text, sep, strict=True)
        check_cells(len(widths), max(widths))
        cells = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if sep == " " else sep,
            names=range(max(1, *widths)),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The text does not split into cells ({error}). Look for a quotation mark "
            "that is never closed, or give sep=."
        ) from None
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    return Grid(_trimmed(cells), sep, pd.Series(widths, index=range(1, len(widths) + 1)))


def _widths(text: str, sep: str, strict: bool = False) -> list[int]:
    """Count each row's cells. pandas must be told the most, and hides a row with fewer."""
    lines: Any = (match[0] for match in re.finditer(r".*\n|.+", text))
    if sep == " ":
        lines = (line.replace("\t", " ").strip(" \n") for line in lines)
    return list(
        map(len, csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict))
    )


def _separator(sample: str) -> str:
    """The one that splits the most rows into the same number of cells."""
    lines = [line for line in sample.split("\n") if line.strip()]
    sample = DECIMAL_COMMA.sub(r"\1", "\n".join(lines[:200]))
    agreeing: dict[str, int] = {}
    for sep in SEPARATORS:
        try:
            widths = [width for width in _widths(sample, sep) if width]
        except csv.Error:
            continue
        split = Counter(width for width in widths if width > 1)
        # Spaces are inside cells, as a rule, if there is any other way to split.
        if split.total() > len(widths) / 2 and (sep != " " or set(agreeing) <= {"\t"}):
            agreeing[sep] = max(split.values())
    return max(agreeing, key=lambda sep: agreeing[sep], default=",")


def _workbook(data: bytes, label: Any, sheet: Any, notes: list[str]) -> pd.DataFrame:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl remarks on styles, which we do not read
        with _open_workbook(data) as book:
            names = [page.title for page in book.book.worksheets]
            wanted = [
                name
                for place, name in enumerate(names)
                if sheet in (None, place)
                or (isinstance(sheet, str) and key(sheet) == key(name))
            ]
            sheets = {name: _sheet(book, name) for name in wanted}
    tables = [name for name in sheets if min(sheets[name].shape) >= 2] or wanted[:1]
    tops = {name: map(key, sheets[name].head(100).to_numpy().flat) for name in tables}
    chosen = [name for name in tables if isinstance(label, str) and key(label) in tops[name]]
    if len(chosen := chosen or tables) != 1:
        raise ValueError(
            f"The workbook has the sheets {listing(map(repr, names), most=30)}. "
            f"Choose one, such as sheet={(chosen or names)[0]!r}."
        )
    if len(names) > 1:
        notes.append(f"Read only the sheet {chosen[0]!r}; sheet= chooses another.")
    return sheets[chosen[0]]


def _open_workbook(data: bytes) -> pd.ExcelFile:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            size = sum(part.file_size for part in parts.infolist())
            check_size(size, "Unzipped, the workbook")
            merged = any(b"mergeCell " in parts.read(name) for name in parts.namelist())
        options = {"read_only": not merged}  # the fast way does not see merged cells
        return pd.ExcelFile(io.BytesIO(data), engine="openpyxl", engine_kwargs=options)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(
            "The file is a zip, but no readable xlsx. Save the table as CSV or xlsx."
        ) from None


def _sheet(book: pd.ExcelFile, name: str) -> pd.DataFrame:
    page = book.book[name]
    mend = f"Copy the table in sheet {name!r} to a new workbook."
    check_cells(page.max_row or 0, page.max_column or 0, mend)
    cells = as_text(pd.read_excel(book, name, header=None, dtype=object, na_filter=False))
    for block in getattr(page, "merged_cells", ()):  # a cell merged down is in every row
        top, left = block.min_row - 1, block.min_col - 1
        if top < len(cells) and left < cells.shape[1]:
            cells.iloc[top : block.max_row, left] = str(cells.iat[top, left])
    return _trimmed(cells)
