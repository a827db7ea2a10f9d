"""The layouts with a header and a row for each bowler, which has one game or several."""

from collections.abc import Sequence
from typing import NamedTuple

from returns.result import Failure

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.errors import BadSheet
from bowling.notation.likeness import looks_like_a_game
from bowling.notation.parser import parse
from bowling.sheets.cells import NO_VALUE, Cells, ball_mark, filled, from_frames, may_be_points
from bowling.sheets.header import (
    BALL_WORDS,
    HANDICAPS,
    LINES,
    TOTALS,
    GameColumns,
    columns_called,
    families_of_a_game,
    name_columns,
    name_in,
    shape,
)
from bowling.sheets.record import Entry, has_score, refused, scored
from bowling.sheets.rows import Row
from bowling.sheets.totals import disagreement, without_balls

LINE_WORDS = {*LINES.split()}
USUAL_WORDS = {*BALL_WORDS.split(), *LINE_WORDS}
WIDEST = 100  # How many columns are tried for a line.
POINTS = BadSheet(
    "This row is ambiguous: its numbers could be the balls of each frame, or points. "
    "If they are balls, write them as 3- or 1 2, or add a column for the total."
)


class Table(NamedTuple):
    """A header, and where in each row the games, the recorded total and its handicap are."""

    header: Cells
    games: Sequence[GameColumns]
    rules: Rules
    total: int | None = None
    handicap: int | None = None

    def read(self, row: Row) -> list[Entry]:
        """A game for each set of columns that has one. A row with none is an error."""
        cells = self.cells_of(row)
        name = name_in(self.header, cells)
        if any(cells[len(self.header) :]):
            return [row.too_wide(name)]
        bowled = [game for game in self.games if any(cells[index] for index in game.indexes)]
        entries = (self.game_in(cells, one, row.number, name) for one in bowled or self.games[:1])
        return [entry._replace(header=self.header, cells=cells) for entry in entries]

    def cells_of(self, row: Row) -> Cells:
        """A cell for each column. A line with unquoted commas in it is put back together."""
        cells, (game, *others) = row.padded(self.header), self.games
        extra = len(filled(cells)) - len(self.header)
        if extra > 0 and not game.read and not others:
            span = slice(game.indexes[0], game.indexes[0] + extra + 1)
            cells[span] = [row.delimiter.join(cells[span])]
        return cells

    def game_in(self, cells: Cells, game: GameColumns, number: int, name: str) -> Entry:
        balls = [cells[index] for index in game.indexes]
        total, extra = (
            "" if n is None else ball_mark(cells[n]) for n in (self.total, self.handicap)
        )
        line = "" if balls[0].lower() in NO_VALUE else balls[0]
        parsed = game.read(balls) if game.read else parse(line, rules=self.rules)
        is_placeholder = set(balls) <= {"", "-"} and not total.isdecimal()  # For one who is away.
        if parsed.value_or(None) == () or is_placeholder:
            return without_balls(number, name, total, self.handicap is None, self.rules)
        entry = scored(number, name, parsed, self.rules)
        if not has_score(entry):
            return entry
        if game.read is from_frames and not total.isdecimal() and may_be_points(balls):
            return refused(number, name, POINTS)
        error = disagreement(total, extra, entry)
        return entry._replace(result=Failure(error)) if error else entry

    def scores_in(self, sample: Sequence[Row]) -> int:
        return sum(has_score(entry) for row in sample for entry in self.read(row))


def table_of_games(header: Cells, sample: Sequence[Row], rules: Rules) -> Table | None:
    """The columns that read best, with the total that agrees most often."""

    def table_of(*games: GameColumns) -> Table:
        return Table(header, games, TEN_PIN if games[0].read else rules)

    def lines_in(game: GameColumns) -> list[str]:
        return [table_of(game).cells_of(row)[game.indexes[0]] for row in sample]

    def rolls_in(game: GameColumns) -> list[Rolls | None]:
        return [parse(line).value_or(None) for line in lines_in(game)]

    columns = [GameColumns((n,), None, shape(name)[0]) for n, name in enumerate(header[:WIDEST])]
    unnamed = [one for one in columns if one.indexes[0] not in name_columns(tuple(header))]
    lines = [one for one in unnamed if any(map(looks_like_a_game, lines_in(one)))]
    scores = {one: table_of(one).scores_in(sample) for one in [*families_of_a_game(header), *lines]}
    found = [one for one in scores if one.read or scores[one] or {*one.words} & LINE_WORDS]
    if not found:
        return None

    def merit(one: GameColumns) -> tuple[int, ...]:
        return scores[one] > 0, -len({*one.words} - USUAL_WORDS), scores[one], len(one.indexes)

    def is_another_game(one: GameColumns) -> bool:
        """A column that only spells the same game again is none."""
        if one.read:  # The same names again may be the running totals, which have no marks.
            cells = (row.padded(header)[n].upper() for row in sample for n in one.indexes)
            has_games = one == best or scores[one] > 0 or any({*cell} & {*"X/"} for cell in cells)
            return one.words == best.words and has_games
        if one.words == best.words:  # As "Game 1" and "Game 2" are, but "Game" is their number.
            return one in found or bool(shape(header[one.indexes[0]])[1])
        return scores.get(one, 0) > 0 and rolls_in(one) != rolls_in(best)

    best = max(found, key=merit)
    alike = [one for one in dict.fromkeys([*columns, *found]) if one.read is best.read]
    table = table_of(*filter(is_another_game, alike))
    totals = columns_called(TOTALS, header) if len(table.games) == 1 else []
    handicaps = [None, *columns_called(HANDICAPS, header)]
    checked = (table._replace(total=one, handicap=more) for more in handicaps for one in totals)
    return max(checked, key=lambda one: one.scores_in(sample), default=table)
