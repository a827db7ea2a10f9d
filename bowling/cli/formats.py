"""Records as lines of CSV or JSON, for spreadsheets and programs."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from tempfile import TemporaryFile

from bowling.errors.quoting import printable


@contextmanager
def output_for_excel() -> Iterator[None]:
    """Excel takes a file for UTF-8 only if it has a byte-order mark. Plain ASCII needs none.

    So what is printed inside the block waits in a temporary file, until we know.
    """
    with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as held:
        try:
            with redirect_stdout(held):
                yield
        finally:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            held.seek(0)
            sys.stdout.write("" if all(map(str.isascii, held)) else "\ufeff")
            held.seek(0)
            sys.stdout.writelines(held)


def json_line(fields: Sequence[str], values: Iterable[object]) -> str:
    return json.dumps(dict(zip(fields, values, strict=True)))


def csv_line(values: Iterable[object]) -> str:
    """One row. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> print(csv_line([2, "=1+1", None, 'Lee, "Al"']))
    2,'=1+1,,"Lee, ""Al""\"
    """
    return ",".join(map(csv_cell, values))


def csv_cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = printable(value)
    text = f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
    # Semicolons are quoted too: some spreadsheets would start a new cell, or a formula, there.
    return '"' + text.replace('"', '""') + '"' if set(text) & set('",;') else text
