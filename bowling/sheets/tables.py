"""The layout with a row for each bowler, which has one game or several."""

from collections.abc import Sequence

from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.notation.likeness import looks_like_a_game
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
from bowling.sheets.columns import GAMES, Part, indexes_for, name_in
from bowling.sheets.record import Entry, Skipped, has_score, refused, score_of, scored, with_error
from bowling.sheets.rows import Row
from bowling.sheets.totals import disagreement, with_its_cause, without_balls

READERS = {"frames": from_frames, "boxes": from_boxes, "balls": from_balls}
POINTS = BadSheet(
    "These frames hold points or running totals, and not balls. "
    "To use only the final score, give its column with --columns."
)
POINTS_OR_BALLS = BadSheet(
    "This row is ambiguous: its numbers could be the balls of each frame, or points. "
    "If they are balls, write them as 3- or 1 2, or add a column for the total."
)


class Table:
    """Where in each row the name, the games, the recorded total and its handicap are."""

    def __init__(self, header: Cells, parts: Sequence[Part], rules: Rules) -> None:
        self.header, self.parts, self.rules = header, parts, rules
        self.games = [part for part in parts if part.role in GAMES]
        self.names, self.totals = indexes_for(parts, "name"), indexes_for(parts, "total")
        self.handicaps = indexes_for(parts, "handicap")

    def read(self, row: Row) -> list[Entry | Skipped]:
        """A game for each set of columns that has one. A row with none is an error."""
        cells = self.cells_of(row)
        name = name_in(cells, self.names)
        if any(cells[len(self.header) :]):
            return [row.too_wide(name)]
        total, extra = (
            ball_mark(cells[at[0]]) if at else "" for at in (self.totals, self.handicaps)
        )
        bowled = [game for game in self.games if any(cells[index] for index in game.indexes)]
        own_total = total if len(self.games) == 1 else ""
        games = [
            self.game_in(cells, one, row.number, name, own_total)
            for one in bowled or self.games[:1]
        ]
        error = disagreement(total, extra, games)
        entries = (
            (with_error(one, error) if error else one)._replace(
                header=self.header, cells=cells, game_in_line=self.games.index(game) + 1
            )
            for one, game in zip(games, bowled or self.games, strict=False)
        )
        not_played = Skipped(row.number, "game not played")
        return [not_played if entry.only_total == 0 else entry for entry in entries]

    def cells_of(self, row: Row) -> Cells:
        """A cell for each column. A line with unquoted commas in it is put back together."""
        cells, (game, *others) = row.padded(self.header), self.games
        extra = len(filled(cells)) - len(self.header)
        if extra > 0 and game.role == "marks" and not others:
            span = slice(game.indexes[0], game.indexes[0] + extra + 1)
            cells[span] = [row.delimiter.join(cells[span])]
        return cells

    def game_in(self, cells: Cells, game: Part, number: int, name: str, total: str) -> Entry:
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
        if game.role != "frames" or (has_score(entry) and total == str(score_of(entry))):
            return entry
        if not has_score(entry):
            return refused(number, name, POINTS) if may_be_points(balls, "0|[1-9][0-9]*") else entry
        is_in_doubt = may_be_points(balls, "[1-9][0-9]+") and total in (
            "",
            "-",
            ball_mark(balls[-1]),
        )
        return refused(number, name, POINTS_OR_BALLS) if is_in_doubt else entry

    def entries_in(self, sample: Sequence[Row]) -> list[Entry]:
        return [one for row in sample for one in self.read(row) if isinstance(one, Entry)]

    def scores_in(self, sample: Sequence[Row]) -> int:
        """How many games it scores from their balls."""
        return sum(map(has_score, self.entries_in(sample)))


def is_marks(cell: str) -> bool:
    return looks_like_a_game(cell) and not NUMBER.fullmatch(cell)
