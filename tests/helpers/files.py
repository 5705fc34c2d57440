"""One small table, a way to save it as a workbook, and a way to count a PDF's pages."""

import io
import re

import openpyxl

CLEAN = "size,colour,y\n1.5,red,no\n20,blue,yes\n3.25,red,yes\n7,blue,no\n5,red,no\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def workbook(merge=None, **sheets):
    """Return an xlsx with these sheets of rows. `merge` is a range of the last one."""
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    if merge:
        page.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))
