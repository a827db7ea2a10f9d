"""Lines of text, a file or a workbook, to sheets of rows."""

import codecs
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.errors.quoting import brief, is_not
from bowling.sheets.record import Unreadable
from bowling.sheets.rows import Sheets, bounded_lines, rows_of_text
from bowling.sheets.workbooks import sheets_in_workbook

MEGABYTE = 2**20
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
ANY_NOISE = 10  # So that the library rejects no reading for looking like noise.
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
HOW_TO_OPEN = "Give a list of text lines, a Path, or a file from open(path, 'rb')."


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
            raise Unreadable("This is a binary file. A score sheet is text, CSV or a workbook.")
        yield "", rows_of_text(bounded_lines(text))
    except LookupError as error:
        raise Unreadable(f"There is no text encoding called {brief(encoding)}.") from error
    finally:
        with suppress(ValueError):  # The file is the caller's to close, and they may have done so.
            (text.detach() if text else stream).detach()


def encoding_of(start: bytes) -> str:
    """Marks look like noise to the library, so of its readings we take the one most like ASCII."""
    from charset_normalizer import CharsetMatch, from_bytes

    def plainness(reading: CharsetMatch) -> float:
        text = str(reading)
        return (len(text.encode("ascii", "ignore")) - 4 * text.count("\0")) / (len(text) or 1)

    if len(start) == MEGABYTE:  # Do not end in the middle of a character.
        start = start[: next((n for n in range(MEGABYTE - 4, 0, -4) if start[n] < 128), 0)]
    readings = from_bytes(
        start, cp_isolation=ENCODINGS, threshold=ANY_NOISE, preemptive_behaviour=False
    )
    return max(readings, key=plainness).encoding if readings else "utf_8"
