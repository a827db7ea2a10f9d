"""Lines of text, a file or a workbook, to sheets of rows.

The library for workbooks builds a sheet's whole rectangle, so we measure the sheet first.
"""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from os import PathLike
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from returns.maybe import Maybe
from returns.result import Result

from bowling.errors.extras import require
from bowling.errors.quoting import brief, is_not, printable
from bowling.sheets.record import Note, Unreadable
from bowling.sheets.rows import Row, Sheets, bounded_lines, rows_of_cells, rows_of_text

MEGABYTE = 2**20
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
BINARY = "This is a binary file, or it needs --encoding. A score sheet is text, CSV or a workbook."
HOW_TO_OPEN = "Give a list of text lines, a Path, or a file from open(path, 'rb')."
TOO_LARGE = "A workbook can have 50 MB unpacked. Save it as CSV."
HIDDEN = Row(0, aside=Note("It is hidden, so it was left out."))
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheets_in(source: Any, encoding: str | None = None) -> Sheets:
    try:
        if isinstance(source, PathLike):
            with open(source, "rb") as file:
                yield from sheets_in(file, encoding)
        elif isinstance(source, io.BufferedIOBase | io.RawIOBase):
            yield from sheets_in_bytes(source, encoding)
        elif isinstance(source, str | bytes | Result | Maybe) or not isinstance(source, Iterable):
            raise Unreadable(is_not(brief(source), "the lines of a sheet", HOW_TO_OPEN))
        else:
            lines = bounded_lines(source) if isinstance(source, io.TextIOBase) else source
            yield "", rows_of_text(lines)
    except (FileNotFoundError, IsADirectoryError, PermissionError, ModuleNotFoundError) as error:
        raise Unreadable(str(error)) from error


def sheets_in_bytes(file: Any, encoding: str | None) -> Sheets:
    stream = io.BufferedReader(file, MEGABYTE)  # It lets us look ahead, even in a pipe.
    text = None
    try:
        start = stream.peek()
        if start.startswith(WORKBOOKS):
            yield from sheets_in_workbook(stream)
            return
        text = io.TextIOWrapper(stream, encoding or encoding_of(start), "backslashreplace")
        sample = codecs.decode(start[:512], text.encoding, "replace")
        if start.startswith(b"%PDF") or len(NOT_TEXT.findall(sample)) > 1 + len(sample) // 20:
            raise Unreadable(BINARY)
        note = Note(
            f"Read in the encoding {text.encoding}. If a name looks wrong, give --encoding."
        )
        is_sure = encoding or text.encoding.startswith("utf")
        yield "", chain([] if is_sure else [Row(0, aside=note)], rows_of_text(bounded_lines(text)))
    except LookupError as error:
        raise Unreadable(f"There is no text encoding called {brief(encoding)}.") from error
    finally:
        with suppress(ValueError):  # The file is the caller's to close, and they may have done so.
            (text.detach() if text else stream).detach()


def encoding_of(start: bytes) -> str:
    """That of a byte-order mark. Or else UTF-8 if that fits, and only then Windows-1252."""
    from bs4 import UnicodeDammit

    if len(start) == MEGABYTE:  # Do not end in the middle of a character.
        start = start[: next((n for n in range(MEGABYTE - 4, 0, -4) if start[n] < 128), 0)]
    # Latin-1 fits any bytes, so the library guesses no further. As UTF-8, bad lines are reported.
    found = UnicodeDammit(start, user_encodings=["utf-8", "cp1252", "latin-1"]).original_encoding
    return found if found and found != "latin-1" else "utf-8"


LARGEST_WORKBOOK, MOST_CELLS = 50 * 2**20, 2_000_000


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
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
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
