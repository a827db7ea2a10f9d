"""Records as lines of CSV or JSON, for spreadsheets and programs."""

import json
from collections.abc import Iterable, Sequence

from bowling.errors.quoting import printable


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
