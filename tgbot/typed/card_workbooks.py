"""The rows of an .xlsx workbook, read by openpyxl once its unpacked size is known to be small."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Final

from tgbot.typed.card_lists import (
    MOST_BYTES,
    MOST_CELLS,
    MOST_LINES,
    CardFault,
    CardFaultKind,
    Unreadable,
)
from tgbot.typed.card_rows import HEADER_WITHIN_ROWS, Row, rows_of, visible

MOST_UNPACKED_BYTES: Final = 4 * MOST_BYTES
_MOST_PARTS: Final = 500
# openpyxl's time goes by the XML element. This is room for 2,000 rows of five columns.
_MOST_ELEMENTS: Final = 50_000
# Sheets are read piecemeal. The parts that are read whole are small, and slower by the element.
_MOST_ELEMENTS_AT_ONCE: Final = 5_000
# LibreOffice can save an empty last row, of which a sheet has 2**20.
_MOST_BLANKS: Final = 2**20 + MOST_CELLS
# They say nothing of the cards, and are the slowest part to read.
_STYLES: Final = "xl/styles.xml"
_TOO_BIG: Final = CardFault(CardFaultKind.TABLE_TOO_BIG)


def is_workbook(data: bytes) -> bool:
    """Whether it is a zip archive, as every .xlsx is."""
    return data.startswith(b"PK\x03\x04")


def workbook_rows(data: bytes) -> tuple[list[Row], str | None]:
    """The rows of the cards' sheet, and its name if there are others.

    That is the first with a header or more than a few rows, starting with the one that was open;
    or else the longest.
    """
    try:
        return _read(_unpacked(data))
    except Unreadable:
        raise
    except Exception:
        # A damaged archive or sheet raises whatever error the code that meets it happens to.
        raise Unreadable(CardFault(CardFaultKind.NOT_TEXT)) from None


class _Metered(io.BytesIO):
    """An uncompressed archive that refuses to give out more than so many XML elements."""

    elements = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        elements = data.count(b"<") - data.count(b"</")
        self.elements += elements
        if self.elements > _MOST_ELEMENTS or elements > _MOST_ELEMENTS_AT_ONCE:
            raise Unreadable(_TOO_BIG)
        return data


def _unpacked(data: bytes) -> _Metered:
    """A copy with no compression, so that a part cannot hold more than it declares."""
    copy = _Metered()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = source.infolist()
        if len(parts) > _MOST_PARTS or sum(p.file_size for p in parts) > MOST_UNPACKED_BYTES:
            raise Unreadable(_TOO_BIG)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            if part.filename.endswith((".xml", ".rels")) and part.filename != _STYLES:
                with source.open(part) as content:
                    target.writestr(part.filename, content.read(part.file_size))
    return copy


def _read(archive: _Metered) -> tuple[list[Row], str | None]:
    # It is slow to import, and most processes never see a workbook.
    import openpyxl

    # It warns of each feature that it would lose in saving, which is never done here.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    opened = book.active
    blanks = 0

    def records(values: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        nonlocal blanks
        for line, cells in enumerate(values, 1):
            # One cell far down or far to the right brings all the empty ones before it.
            blanks += cells.count(None) + 1
            if blanks > _MOST_BLANKS:
                raise Unreadable(_TOO_BIG)
            if any(cells):
                yield line, [_text(cell) for cell in cells]
            elif line <= MOST_LINES:
                yield line, []

    longest: tuple[list[Row], str | None] = [], None
    for sheet in sorted(sheets, key=lambda sheet: sheet is not opened):
        # Some programs declare a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        rows = list(rows_of(records(sheet.iter_rows(values_only=True))))
        found = rows, sheet.title if len(sheets) > 1 else None
        if len(rows) > HEADER_WITHIN_ROWS or any(row.card_columns() for row in rows[:-1]):
            return found
        if len(rows) > len(longest[0]):
            longest = found
    return longest


def _text(value: object) -> str:
    """Excel writes a control character, such as a line break's carriage return, as `_x000D_`."""
    return "" if value is None else visible(str(value).replace("_x000D_", " "))
