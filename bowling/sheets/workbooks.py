"""The sheets of a workbook. The library builds a sheet's whole rectangle, so we measure first."""

import io
import re
import zipfile
import zlib
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse

from bowling.errors.extras import require
from bowling.errors.quoting import printable
from bowling.sheets.record import Note, Unreadable
from bowling.sheets.rows import Row, Sheets, rows_of_cells

LARGEST_WORKBOOK, MOST_CELLS = 50 * 2**20, 2_000_000
TOO_LARGE = "A workbook can have 50 MB unpacked. Save it as CSV."
HIDDEN = Row(0, aside=Note("It is hidden, so it was left out."))
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheets_in_workbook(file: IO[bytes]) -> Sheets:
    require("python_calamine", extra="sheets")
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    try:
        data = file.read(LARGEST_WORKBOOK + 1)
        refuse_if_too_large(data)
        workbook = load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, iter([HIDDEN])
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            refuse_if_too_far(sheet.total_height + 1, sheet.total_width + 1)
            rows = rows_of_cells(sheet.to_python(skip_empty_area=False))
            yield about.name if len(workbook.sheet_names) > 1 else "", rows
    except (CalamineError, zipfile.BadZipFile, ParseError, zlib.error, ValueError) as error:
        raise Unreadable(
            f"This workbook cannot be read ({error}). Save the sheet as CSV."
        ) from error
    except BaseException as error:  # The library's PanicException has no name that we can import.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        cause = "A cell with the format of a date or a time may hold a number too large for one."
        raise Unreadable(
            f"This workbook cannot be read ({printable(str(error))}). {cause}"
        ) from None


def refuse_if_too_large(data: bytes) -> None:
    if len(data) > LARGEST_WORKBOOK:
        raise Unreadable(TOO_LARGE)
    if data.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in book.infolist()) > LARGEST_WORKBOOK:
            raise Unreadable(TOO_LARGE)
        for name in filter(
            re.compile(r".*worksheets/[^/]*\.xml|content\.xml").fullmatch, book.namelist()
        ):
            measure(book.open(name))


def refuse_if_too_far(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise Unreadable(
            f"A sheet reaches as far as row {height:,} and column {width:,}, and I can read "
            f"{MOST_CELLS:,} cells. Delete any stray cells, or save it as CSV."
        )


def measure(xml: IO[bytes]) -> None:
    """Follow the rows and the cells of .xlsx or .ods. Only a cell that holds something counts."""
    row = column = height = width = 0
    for event, element in iterparse(xml, ("start", "end")):
        match event, element.tag.rpartition("}")[2]:
            case "start", "table":
                row = height = width = 0
            case "start", "row" | "table-row":
                row, column = int(element.get("r") or row + repeats(element, "rows")), 0
            case "end", "c" | "table-cell" | "covered-table-cell":
                column = number_of(element.get("r", "")) or column + repeats(element, "columns")
                if len(element):
                    height, width = max(height, row), max(width, column)
                    refuse_if_too_far(height, width)
            case "end", "row" | "table-row":
                element.clear()


def repeats(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}-repeated", 1))


def number_of(cell: str) -> int:
    """Of a cell's column.

    >>> number_of("B7"), number_of("XFD2")
    (2, 16384)
    """
    letters = cell.rstrip("0123456789")
    return number_of(letters[:-1]) * 26 + int(letters[-1], 36) - 9 if letters else 0
