"""The layout with a row for each bowler, which has one game or several."""

from collections.abc import Sequence
from functools import lru_cache

from bowling.errors import BadSheet
from bowling.notation.likeness import is_only_marks
from bowling.notation.parser import parse
from bowling.sheets.cells import (
    NO_VALUE,
    NUMBER,
    Cells,
    ball_mark,
    filled,
    from_balls,
    from_boxes,
    from_frames,
    may_be_points,
)
from bowling.sheets.columns import GAMES, ROLES, ColumnRole, indexes_for, name_in
from bowling.sheets.record import (
    Entry,
    RowOutcomes,
    Skipped,
    has_score,
    refused,
    score_of,
    scored,
    with_error,
)
from bowling.sheets.rows import Row, Section
from bowling.sheets.totals import (
    A_SUM,
    MOST_ROWS_SUMMED,
    disagreement,
    labels_in,
    may_be_a_sum,
    unless_a_footer,
    with_its_cause,
    without_balls,
)

READERS = {"frames": from_frames, "boxes": from_boxes, "balls": from_balls}
NO_NAME = BadSheet("This row has no name. If it is the bowler above, write that name here too.")
POINTS = BadSheet(
    "These frames hold points or running totals, and not balls. "
    "To use only the final score, give its column with --columns."
)
POINTS_OR_BALLS = BadSheet(
    "This row is ambiguous: its numbers could be the balls of each frame, or points. "
    "If they are balls, write them as 3- or 1 2, or add a column for the total."
)


def read_table(parts: list[ColumnRole], section: Section) -> RowOutcomes:
    """Bowlers may stand side by side. Then a side that is blank is no game."""
    sides = [Table(side, section) for side in sides_of(parts)]
    labels, has_had_a_name = labels_in(section, indexes_for(parts, "name")), False
    above: list[Row] = []
    games = indexes_for(parts, "game")
    for row in section.rows:
        is_a_sum = bool(games) and may_be_a_sum(row, above, games)
        above = [*above, row][-MOST_ROWS_SUMMED:]
        used = [side for side in sides if any(map(row.cell, side.indexes))] or sides[:1]
        items = [row.aside] if row.aside else [one for side in used for one in side.read(row)]
        for item in unless_a_footer(row, items, labels):
            if isinstance(item, Entry) and is_a_sum:
                item = with_error(item, A_SUM)
            elif isinstance(item, Entry) and item.name:
                has_had_a_name = True
            elif isinstance(item, Entry) and has_had_a_name and score_of(item) is not None:
                item = with_error(item, NO_NAME)
            yield item


def sides_of(parts: list[ColumnRole]) -> list[list[ColumnRole]]:
    """A name that comes after a name and its games begins the next bowler's side."""
    sides: list[list[ColumnRole]] = [[]]
    for part in parts:
        has_a_name = part.role == "name" and indexes_for(sides[-1][:1], "name")
        if has_a_name and indexes_for(sides[-1], *GAMES):
            sides.append([])
        sides[-1].append(part)
    return sides if indexes_for(sides[-1], *GAMES) else [parts]


class Table:
    """Where in each row one bowler's name, games, recorded total and handicap are."""

    def __init__(self, parts: Sequence[ColumnRole], section: Section) -> None:
        self.header, self.sample, _, self.rules = section
        self.games = [part for part in parts if part.role in GAMES]
        self.names, self.totals = indexes_for(parts, "name"), indexes_for(parts, "total")
        self.handicaps, self.indexes = indexes_for(parts, "handicap"), indexes_for(parts, *ROLES)

    def read(self, row: Row) -> list[Entry | Skipped]:
        """A game for each set of columns that has one. A row with none is an error."""
        cells = self.cells_of(row)
        name = name_in(cells, self.names)
        if any(cells[len(self.header) :]):
            return [row.too_wide(name)]
        total = ball_mark(cells[self.totals[0]]) if self.totals else ""
        handicap = ball_mark(cells[self.handicaps[0]]) if self.handicaps else ""
        numbered = list(enumerate(self.games, start=1))
        bowled = [(n, game) for n, game in numbered if any(cells[index] for index in game.indexes)]
        own_total = total if len(self.games) == 1 else ""
        games = [
            self.game_in(cells, game, row.number, name, own_total)._replace(
                header=self.header, cells=cells, game_in_line=number
            )
            for number, game in bowled or numbered[:1]
        ]
        if error := disagreement(total, handicap, games):
            return [with_error(game, error) for game in games]
        not_played = Skipped(row.number, "game not played")
        return [not_played if game.only_total == 0 else game for game in games]

    def cells_of(self, row: Row) -> Cells:
        """A cell for each column. A line with unquoted commas in it is put back together."""
        cells, (game, *others) = row.padded(self.header), self.games
        extra = len(filled(cells)) - len(self.header)
        if extra > 0 and game.role == "marks" and not others:
            span = slice(game.indexes[0], game.indexes[0] + extra + 1)
            cells[span] = [row.delimiter.join(cells[span])]
        return cells

    def game_in(self, cells: Cells, game: ColumnRole, number: int, name: str, total: str) -> Entry:
        balls = [cells[index] for index in game.indexes]
        line = "" if balls[0].lower() in NO_VALUE else balls[0]
        if game.role == "game" and line and not is_marks(line):
            may_have_handicap = bool(self.handicaps) and not self.totals
            return without_balls(number, name, ball_mark(line), may_have_handicap, self.rules)
        read = READERS.get(game.role)
        parsed = read(balls) if read else parse(line, rules=self.rules)
        is_placeholder = set(balls) <= {"", "-"} and not total.isdecimal()  # For one who is away.
        if parsed.value_or(None) == () or is_placeholder:
            return without_balls(number, name, total, bool(self.handicaps), self.rules)
        entry = scored(number, name, parsed, self.rules)
        if not read:
            return with_its_cause(entry, line, self.rules)
        doubt = doubt_about_frames(entry, balls, total) if game.role == "frames" else None
        return refused(number, name, doubt) if doubt else entry

    def games_counted(self) -> int:
        """Of the sample. Where the balls are given, a total alone does not count."""
        entries = [one for row in self.sample for one in self.read(row) if isinstance(one, Entry)]
        if self.games[0].role == "game":
            return sum(score_of(entry) is not None for entry in entries)
        return sum(map(has_score, entries))


@lru_cache(maxsize=1024)
def is_marks(cell: str) -> bool:
    return is_only_marks(cell) and not NUMBER.fullmatch(cell)


def doubt_about_frames(game: Entry, frames: Cells, total: str) -> BadSheet | None:
    """Frames that are all numbers may be points. A recorded total can settle it."""
    if not has_score(game):
        return POINTS if may_be_points(frames, "0|[1-9][0-9]*") else None
    is_settled = total == str(score_of(game)) or total not in ("", "-", ball_mark(frames[-1]))
    return POINTS_OR_BALLS if may_be_points(frames, "[1-9][0-9]+") and not is_settled else None
