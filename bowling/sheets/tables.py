"""The forms with a header: a column for the line, for each frame, or for each ball."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from returns.result import Failure

from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadSheet, BowlingError, WrongTotal
from bowling.errors.quoting import brief
from bowling.sheets.cells import Cells, ball_mark, filled, from_line, split_cells
from bowling.sheets.header import TOTALS, GameColumns, columns_called, game_columns, name_columns
from bowling.sheets.lines import looks_like_a_game
from bowling.sheets.record import SheetGame, has_score, refused, scored
from bowling.sheets.source import UNREAD, UNREADABLE, Line

FOOTER = re.compile(r"((grand|team) )?(totals?|sum|average|mean):?", re.IGNORECASE)


class Table(NamedTuple):
    """A header, and where in each row the game, the name and the recorded total are."""

    delimiter: str
    header: Cells
    game: GameColumns
    name: Sequence[int]
    rules: Rules
    total: int | None = None


Candidate = tuple[tuple[int, ...], Table]


def tables_under(
    header: Cells, delimiter: str, sample: Sequence[Line], rules: Rules
) -> Iterator[Candidate]:
    """Each table that a header may begin, with its merit: how well it fits the rows below."""
    name = name_columns(header)
    for game in game_columns(header):
        table = Table(delimiter, header, game, name, rules if game.read is from_line else TEN_PIN)
        if game.read is from_line and not holds_lines(table, sample):
            continue
        finished = scores_in(table, sample)
        if game.read is from_line and game.doubt and not finished:
            continue
        checked = (table._replace(total=index) for index in columns_called(TOTALS, header))
        best = max(checked, key=lambda one: scores_in(one, sample), default=table)
        yield (finished > 0, -game.doubt, finished, len(game.indexes)), best


def holds_lines(table: Table, sample: Sequence[Line]) -> bool:
    """Are there games below the header's cell, and none in it?"""
    (index,) = table.game.indexes
    below = (cells_of(table, text)[index] for _, text in sample)
    return not looks_like_a_game(table.header[index]) and any(map(looks_like_a_game, below))


def scores_in(table: Table, sample: Sequence[Line]) -> int:
    return sum(map(has_score, read_table(table, sample)))


def read_table(table: Table, lines: Iterable[Line]) -> Iterator[SheetGame]:
    """A record for each row, but not for a comment, the header again, or a row of totals."""
    for number, text in lines:
        if text == UNREAD:
            yield refused(number, None, UNREADABLE)
            continue
        cells = cells_of(table, text)
        game = read_row(table, number, cells)
        if has_score(game) or not is_aside(table, cells):
            yield game


def is_aside(table: Table, cells: Cells) -> bool:
    first = next(filter(None, cells), "")
    balls = " ".join(cells[index] for index in table.game.indexes)
    is_comment = cells[0].startswith("#") and not looks_like_a_game(balls)
    return is_comment or bool(FOOTER.fullmatch(first)) or filled(cells) == filled(table.header)


def cells_of(table: Table, text: str) -> Cells:
    """A cell for each column. A line with unquoted commas in it is put back together."""
    cells = split_cells(text, table.delimiter)
    extra = len(filled(cells)) - len(filled(table.header)) if table.game.read is from_line else 0
    if extra > 0:
        span = slice(table.game.indexes[0], table.game.indexes[0] + extra + 1)
        cells[span] = [table.delimiter.join(cells[span])]
    return cells + [""] * (len(table.header) - len(cells))


def read_row(table: Table, number: int, cells: Cells) -> SheetGame:
    name = " ".join(cells[index] for index in table.name)
    if any(cells[len(table.header) :]):
        reason = f"This row has more cells than the header. Is a {table.delimiter!r} not in quotes?"
        return refused(number, name, BadSheet(reason))
    balls = [cells[index] for index in table.game.indexes]
    parsed = (
        from_line(balls, table.rules) if table.game.read is from_line else table.game.read(balls)
    )
    game = scored(number, name, parsed, table.rules)
    recorded = "" if table.total is None else ball_mark(cells[table.total])
    is_placeholder = set(balls) <= {"", "-"} and not recorded.isdecimal()  # As for one who is away.
    if parsed.value_or(None) == () or is_placeholder:
        total = f"a total of {recorded} but " if recorded.isdecimal() else ""
        return refused(number, name, BadSheet(f"This row has {total}no balls, so it has no score."))
    if has_score(game) and (error := disagreement(recorded, game)):
        return game._replace(result=Failure(error))
    return game


def disagreement(recorded: str, game: SheetGame) -> BowlingError | None:
    """The error of a recorded total that is not the game's score."""
    score = game.result.unwrap()
    if re.fullmatch("[0-9]{1,9}", recorded):
        return (
            None if int(recorded) == score else WrongTotal(int(recorded), score, rolls=game.rolls)
        )
    reason = f"The recorded total, {brief(recorded)}, is not a score. The balls score {score}."
    return None if recorded in ("", "-") else BadSheet(reason, rolls=game.rolls)
