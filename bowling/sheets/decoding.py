"""Bytes to lines of text, in whichever encoding people and spreadsheets saved them."""

import codecs
import io
import re
from collections.abc import Iterator

from returns.result import Failure, Result, Success

from bowling.errors import BadSheet
from bowling.sheets.source import bounded_lines

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
NOT_UTF_8 = re.compile(r"[\udc80-\udcff]")


class Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: io.BufferedIOBase) -> None:
        self.start, self.rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self.start.readinto(buffer) or self.rest.readinto1(buffer)


def decode(stream: io.BufferedIOBase) -> Result[Iterator[str], BadSheet]:
    """The lines of a stream, lazily, unless its first bytes show that it is not text."""
    start = stream.read(512)
    if start.startswith(WORKBOOKS):
        return Failure(BadSheet("This is a workbook. Save the sheet as CSV, and use that.", True))
    encoding = encoding_of(start)
    sample = start.decode(encoding, "replace")
    if start.startswith(b"%PDF") or len(NOT_TEXT.findall(sample)) > 1 + len(sample) // 20:
        return Failure(BadSheet("This is a binary file, and a score sheet is text or CSV.", True))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BufferedReader(Rewound(start, stream)), encoding, errors)
    return Success(map(or_windows_1252, bounded_lines(text)))


def encoding_of(start: bytes) -> str:
    """By the byte-order mark. Without one, UTF-16 shows in a zero for every other byte."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    return "utf-8"


def or_windows_1252(line: str) -> str:
    """A line that is not UTF-8 is read again. The first accent may be far down a file."""
    if line.isascii() or not NOT_UTF_8.search(line):
        return line
    return line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
