"""A score sheet to a record for each game. Whatever the source, it flows one way:

sources   text, a file or a workbook, to `rows` of `cells`
reading   the rows to sections, each under its `header`
columns   the part that each column plays. The user says, or we are `guessing` and have `doubts`
layouts   how a section is read: as `lines`, `tables`, `frame_rows`, `turns` or `own_tables`
totals    totals that the games must agree with, and footers. `bare_totals` have no balls
record    what each row becomes: games, an error, or a skipped line
"""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import BinaryIO

from bowling.core.rules import TEN_PIN, Rules
from bowling.sheets.columns import Columns
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import Entry, SheetGame, Unreadable, refused
from bowling.sheets.sources import sheets_in


def score_sheet(
    lines: Iterable[str] | BinaryIO | PathLike[str],
    *,
    rules: Rules = TEN_PIN,
    encoding: str | None = None,
    columns: Columns = None,
) -> Iterator[SheetGame]:
    """A record for each game, lazily, from lines of text, a `Path`, or a file opened as bytes.

    >>> for game in score_sheet(["# Tuesday", "Ann: XXXXXXXXXXXX", "Bo: X 7/"]):
    ...     print(game.line_number, game.name, game.result.value_or("no score"))
    2 Ann 300
    3 Bo no score
    """
    try:
        items = read_sheets(sheets_in(lines, encoding), rules, columns)
        yield from (SheetGame(*item[:4]) for item in items if isinstance(item, Entry))
    except Unreadable as refusal:
        yield SheetGame(*refused(refusal.line_number, None, refusal.error)[:4])
