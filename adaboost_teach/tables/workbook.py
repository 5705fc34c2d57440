"""Read one sheet of an xlsx, xls or ods workbook as text."""

import io
import re
import zipfile
from typing import TYPE_CHECKING

import pandas as pd

from ..words.formats import listing
from ..words.language import N_, _
from .source import Question, Reading, check_cells, check_size
from .values import cell_text, loose_key

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
SIGNATURES = (ZIP_SIGNATURE, XLS_SIGNATURE)
# The column's letters and the row's number of an xlsx cell that is not empty.
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br=["\']([A-Z]+)(\d+)[^>]*(?<!/)>(?!</)')
SMALLER = N_("Copy the table to a new workbook, with no stray cell far from it.")


def read_sheet(
    data: bytes, label_key: str, sheet: str | int | None, notes: list[str]
) -> pd.DataFrame:
    """Return the sheet's cells as text, by the numbers of their rows."""
    book = open_workbook(data)
    name = _choose_sheet(book, label_key, sheet)
    if len(book.sheet_names) > 1:
        notes.append(_("Read only the sheet {name!r}; sheet= chooses another.", name=name))
    is_ods = b"opendocument" in data[:200]  # calamine cannot read its merged cells
    page = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    rows = page.to_python(skip_empty_area=False)
    cells = pd.DataFrame(([cell_text(c) or None for c in row] for row in rows), dtype=object)
    merged = [] if is_ods else page.merged_cell_ranges
    for (top, left), (bottom, _right) in merged:
        if top < len(cells) and left < cells.shape[1]:  # it belongs to each of its rows
            cells.iloc[top : bottom + 1, left] = cell_text(rows[top][left]) or None
    return cells.set_axis(range(1, len(cells) + 1))


def _choose_sheet(book: "CalamineWorkbook", label_key: str, sheet: str | int | None) -> str:
    """Return the sheet that was asked for, or the one with the label, or the only table."""
    names = book.sheet_names
    wanted = [
        name
        for place, name in enumerate(names)
        if sheet in (None, place) or loose_key(str(sheet)) == loose_key(name)
    ]
    pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    tops = {page.name: page.to_python(nrows=100) for page in pages}

    def has_label(name: str) -> bool:
        return any(loose_key(str(cell)) == label_key for row in tops[name] for cell in row)

    tables = [name for name in wanted if len(tops[name]) > 1] or wanted[:1]
    likely = list(filter(has_label, tables)) or tables
    if len(likely) != 1:
        readings = [Reading(_("sheet {name}", name=n), {"sheet": n}) for n in likely or names]
        cause = _("The workbook has the sheets {names}.", names=listing(map(repr, names)))
        raise Question(cause, readings)
    return likely[0]


def open_workbook(data: bytes) -> "CalamineWorkbook":
    try:  # Colab lacks it, and text files do without it
        from python_calamine import CalamineError, CalamineWorkbook
    except ModuleNotFoundError:
        how = _("To read a workbook, run %pip install python-calamine. Or save it as CSV.")
        raise ModuleNotFoundError(how) from None
    try:
        if data.startswith(ZIP_SIGNATURE):
            _check_extent(zipfile.ZipFile(io.BytesIO(data)))
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            _(
                "The file is no readable xlsx, xls or ods ({error}). "
                "Save the table as CSV or xlsx, with no password.",
                error=error,
            )
        ) from None


def _check_extent(parts: zipfile.ZipFile) -> None:
    """Refuse a huge sheet, as calamine makes room for every cell up to the furthest one."""
    too_large = N_("Unzipped, the workbook is larger than the limit of {limit} MB.")
    check_size(sum(part.file_size for part in parts.infolist()), too_large)
    if "xl/workbook.bin" in parts.namelist():
        raise ValueError(_("The file is xlsb. Save the table as CSV or xlsx."))
    for name in parts.namelist():
        if name.endswith(".xml"):
            xml = parts.read(name)
            _check_xlsx_sheet(xml)
            _check_ods_sheets(xml)


def _check_xlsx_sheet(xml: bytes) -> None:
    rows = 0
    last_letters = b""
    for cell in FILLED_CELL.finditer(xml):
        letters, row = cell.groups()
        rows = max(rows, int(row))
        last_letters = max(last_letters, letters.rjust(3))  # padded, Z comes before AA
    columns = 0
    for letter in last_letters.strip():
        columns = 26 * columns + letter - ord("A") + 1
    check_cells(rows, columns, _(SMALLER))


def _check_ods_sheets(xml: bytes) -> None:
    if re.search(rb'table:number-rows-spanned="(?!1")', xml):
        raise ValueError(_("The ods file has cells merged across rows. Save it as xlsx."))
    for table in xml.split(b"<table:table ")[1:]:
        used = _upto_last_value(table)
        rows = used.split(b"<table:table-row")[1:]
        widths = (_count(b"cell", b"columns", _upto_last_value(row)) for row in rows)
        height = _count(b"row", b"rows", used)
        check_cells(height, max(widths, default=0), _(SMALLER))


def _upto_last_value(xml: bytes) -> bytes:
    last = xml.rfind(b"office:value-type")
    return xml[: xml.find(b">", last) + 1] if last >= 0 else b""


def _count(tag: bytes, repeated: bytes, xml: bytes) -> int:
    """Count the cells or the rows in ods, where one tag may stand for many that are alike."""
    tags = xml.count(b"<table:table-" + tag)
    pattern = rb'table-%b\b[^>]*?number-%b-repeated="(\d+)"' % (tag, repeated)
    return tags + sum(int(times) - 1 for times in re.findall(pattern, xml))
