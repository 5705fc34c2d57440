"""Read one sheet of an xlsx, xls or ods workbook as text."""

import io
import re
import zipfile
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from ..words.formats import listing
from ..words.language import N_, _
from .source import Question, Reading, check_cells, check_size
from .values import cell_text, key

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br=["\']([A-Z]+)(\d+)[^>]*(?<!/)>(?!</)')
SMALLER = N_("Copy the table to a new workbook, with no stray cell far from it.")


def read_sheet(data: bytes, label: Any, sheet: Any, notes: list[str]) -> pd.DataFrame:
    book = open_workbook(data)
    names = book.sheet_names
    wanted = [n for j, n in enumerate(names) if sheet in (None, j) or key(str(sheet)) == key(n)]
    pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    tops = {page.name: page.to_python(nrows=100) for page in pages}
    tables = [name for name in wanted if len(tops[name]) > 1] or wanted[:1]
    named = [n for n in tables if any(key(str(c)) == label for row in tops[n] for c in row)]
    if len(chosen := named or tables) != 1:
        readings = [Reading(_("sheet {name}", name=n), {"sheet": n}) for n in chosen or names]
        cause = _("The workbook has the sheets {names}.", names=listing(map(repr, names)))
        raise Question(cause, readings)
    if len(names) > 1:
        notes.append(_("Read only the sheet {name!r}; sheet= chooses another.", name=chosen[0]))
    merges = b"opendocument" not in data[:200]  # calamine does not read them in ods
    page = book.get_sheet_by_name(chosen[0], load_merged_cells=merges)
    rows = page.to_python(skip_empty_area=False)
    cells = pd.DataFrame(([cell_text(c) or None for c in row] for row in rows), dtype=object)
    for (top, left), (bottom, _right) in page.merged_cell_ranges if merges else []:
        if top < len(cells) and left < cells.shape[1]:  # merged down, it is in every row
            cells.iloc[top : bottom + 1, left] = cell_text(rows[top][left]) or None
    return cells.set_axis(range(1, len(cells) + 1))


def open_workbook(data: bytes) -> CalamineWorkbook:
    try:
        if data.startswith(SIGNATURES[0]):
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
    """calamine makes room for every cell up to the furthest filled one, or dies trying."""
    too_large = N_("Unzipped, the workbook is larger than the limit of {limit} MB.")
    check_size(sum(part.file_size for part in parts.infolist()), too_large)
    if "xl/workbook.bin" in parts.namelist():
        raise ValueError(_("The file is xlsb. Save the table as CSV or xlsx."))
    for xml in (parts.read(name) for name in parts.namelist() if name.endswith(".xml")):
        rows, letters = 0, b""
        for column, row in (match.groups() for match in FILLED.finditer(xml)):
            rows, letters = max(rows, int(row)), max(letters, column.rjust(3))
        columns = sum(max(c - 64, 0) * 26**k for k, c in enumerate(reversed(letters)))
        check_cells(rows, columns, _(SMALLER))
        if re.search(rb'table:number-rows-spanned="(?!1")', xml):
            raise ValueError(_("The ods file has cells merged across rows. Save it as xlsx."))
        for table in xml.split(b"<table:table ")[1:]:  # ods says how often a thing repeats
            rows_xml = _upto_last_value(table).split(b"<table:table-row")[1:]
            widths = (_repeats(b"cell", b"columns", _upto_last_value(row)) for row in rows_xml)
            height = _repeats(b"row", b"rows", _upto_last_value(table))
            check_cells(height, max(widths, default=0), _(SMALLER))


def _upto_last_value(xml: bytes) -> bytes:
    last = xml.rfind(b"office:value-type")
    return xml[: xml.find(b">", last) + 1] if last >= 0 else b""


def _repeats(tag: bytes, what: bytes, xml: bytes) -> int:
    pattern = rb'table-%b\b[^>]*?number-%b-repeated="(\d+)"' % (tag, what)
    return xml.count(b"<table:table-" + tag) + sum(int(n) - 1 for n in re.findall(pattern, xml))
