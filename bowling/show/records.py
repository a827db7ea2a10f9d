"""A tuple of records that shows itself as a table. pandas takes it as it is."""

from typing import Any, TypeVar

from bowling.errors.quoting import printable, width
from bowling.show.columns import pad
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
        lines = [self._header(), *self._rows()]
        widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(pad, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        return table(self._header(), self._rows())


def cell(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else printable(str(value))
