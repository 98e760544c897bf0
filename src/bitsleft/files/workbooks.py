"""An .xlsx workbook as the CSV that a spreadsheet would save."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from bitsleft.errors import FileError

# openpyxl takes some seconds for this many.
MOST_FILLED_CELLS = 1_000_000
# What a row counts for when unpacked, be it only a gap between two others.
_ROW_BYTES = 40

_CELL = re.compile(rb"<(?:\w+:)?c[ >]")
_NO_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_NEEDS_QUOTES = re.compile(r'[,;|"\t\r\n]|\s#')
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def workbook_text(name: str, content: bytes, most_bytes: int) -> str:
    """Return the one sheet that shows any data, as CSV with a record for each of its rows."""
    try:
        _check_parts(name, ZipFile(io.BytesIO(content)), most_bytes)
        # openpyxl warns of what it passes over, such as styles and drop-down lists.
        with warnings.catch_warnings(action="ignore"):
            sheets = dict(_sheets(name, content, most_bytes))
    except FileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a broken part makes it meet.
        raise FileError(
            f"{name} is an archive, or a workbook that is damaged, locked or not .xlsx. "
            "Unpack it, or save it as .xlsx or CSV."
        ) from error
    if len(sheets) > 1:
        titles = ", ".join(map(repr, [*sheets][:6]))
        raise FileError(f"{name} has several sheets ({titles}). Save the one you mean as CSV.")
    return "".join(sheets.values())


def _check_parts(name: str, archive: ZipFile, most_bytes: int) -> None:
    parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
    # `zipfile` unpacks other methods without bound, and no spreadsheet uses them.
    packed_oddly = any(part.compress_type > ZIP_DEFLATED for part in parts)
    if packed_oddly or "[Content_Types].xml" not in archive.namelist():
        raise BadZipFile
    if sum(part.file_size for part in parts) > most_bytes:
        raise _too_large(name, f"{most_bytes // 10**6} MB when unpacked")
    xml = b"".join(
        archive.open(part).read(part.file_size) for part in parts if "sheets/" in part.filename
    )
    if len(_CELL.findall(xml)) > MOST_FILLED_CELLS:
        raise _too_large(name, f"{MOST_FILLED_CELLS:,} cells")
    if _NO_RESULT.search(xml):
        raise FileError(
            f"{name} has formulas with no results. Open it in a spreadsheet and save it."
        )


def _sheets(name: str, content: bytes, most_bytes: int) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    book, size = load_workbook(io.BytesIO(content), read_only=True, data_only=True), 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        # Many programs state a sheet's extent wrongly, which would cut rows off.
        sheet.reset_dimensions()
        text = io.StringIO()
        for row in sheet.iter_rows(values_only=True):
            # A few cells far apart, or one long text used often, make much out of a small file.
            size += _ROW_BYTES + sum(len(cell) + 1 if isinstance(cell, str) else 4 for cell in row)
            if size > most_bytes:
                raise _too_large(name, f"{most_bytes // 10**6} MB when unpacked")
            text.write(",".join(map(_as_text, row)).rstrip(",") + "\n")
        if text.getvalue().strip(", \n"):
            yield sheet.title, text.getvalue()


def _as_text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).upper()
    if isinstance(value, float):
        # A workbook knows that 1.234 is no thousand, and a fourth decimal says so.
        return str(value).removesuffix(".0") + "0" * bool(_LIKE_THOUSANDS.fullmatch(str(value)))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    text = str(value).replace("_x000D_", "")
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _too_large(name: str, limit: str) -> FileError:
    return FileError(f"{name} has more than {limit}, the limit for a workbook. Save it as CSV.")
