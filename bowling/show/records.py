"""Records as a table: in a terminal's columns, in HTML, and as lines of CSV or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from bowling.errors.quoting import printable, width
from bowling.show.markup import Report, table

Record = TypeVar("Record", bound=tuple[Any, ...])

MOST_ROWS_SHOWN = 60


class Records(Report, tuple[Record, ...]):
    """The records are named tuples of one type."""

    def _header(self) -> list[str]:
        return list(getattr(self[0], "_fields", ())) if self else []

    def _rows(self) -> list[list[str]]:
        rows = [[cell(value) for value in record] for record in self]
        if len(rows) > MOST_ROWS_SHOWN:
            return [*rows[:5], ["..."] * len(rows[0]), *rows[-5:]]
        return rows

    def __str__(self) -> str:
        return in_columns([self._header(), *self._rows()])

    def _repr_html_(self) -> str:
        return table(self._header(), self._rows())


def in_columns(lines: list[list[str]]) -> str:
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(pad, line, widths)).rstrip() for line in lines)


def cell(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else printable(str(value))


def pad(text: str, columns: int) -> str:
    """The text, with spaces after it to fill the columns."""
    return text + " " * (columns - width(text))


@lru_cache(maxsize=1024)
def fit(text: str, columns: int) -> str:
    """Any text, made printable and padded or cut to fill the columns exactly.

    >>> fit("Wolfgang", 7), fit("山田", 7)
    ('Wolf...', '山田   ')
    """
    shown = printable(text)
    if width(shown) > columns:
        starts = (printable(shown[:n]) + "..." for n in range(columns, -1, -1))
        shown = next(start for start in starts if width(start) <= columns)
    return pad(shown, columns)


def json_line(fields: Sequence[str], values: Iterable[object]) -> str:
    return json.dumps(dict(zip(fields, values, strict=True)))


def csv_line(values: Iterable[object]) -> str:
    """One row. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> print(csv_line([2, "=1+1", None, 'Lee, "Al"']))
    2,'=1+1,,"Lee, ""Al""\"
    """
    cells, line = list(map(as_text_only, values)), io.StringIO()
    # Some spreadsheets would start a new cell, or a formula, at a semicolon that is not in quotes.
    quoting: Any = csv.QUOTE_NONNUMERIC if ";" in str(cells) else csv.QUOTE_MINIMAL
    csv.writer(line, quoting=quoting).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def as_text_only(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
