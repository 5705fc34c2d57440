"""One small table, and a way to save it as a workbook."""

import io

import openpyxl

CLEAN = "size,colour,y\n1.5,red,no\n20,blue,yes\n3.25,red,yes\n7,blue,no\n5,red,no\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def workbook(merge=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    if merge:
        page.merge_cells(merge)
    book.save(file)
    return file.getvalue()
