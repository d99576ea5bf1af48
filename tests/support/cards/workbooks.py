"""Workbooks for tests, sound or with a part replaced."""

import io
import zipfile

import openpyxl

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*, active=0, **sheets):
    """Each keyword is a sheet's name, with its rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.active = active
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def altered(data, part, old, new):
    """The workbook with some of one part's XML replaced."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(saved, "w") as target:
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            content = content.replace(old, new, 1) if name == part else content
            target.writestr(name, content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()
