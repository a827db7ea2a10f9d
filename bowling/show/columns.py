"""Text that fills a given number of terminal columns."""

from functools import lru_cache

from bowling.errors.quoting import printable, width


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
