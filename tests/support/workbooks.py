"""Workbooks for the readers' tests."""

import io

from openpyxl import Workbook


def workbook(*sheets, hidden=None):
    """Return an .xlsx file with a sheet for each list of rows. `hidden` is the number of one."""
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {number}")
        sheet.sheet_state = "hidden" if number == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()
