"""The parts that the columns play, where the user has not said. Each guess may find none."""

from bowling.core.rules import Rolls
from bowling.notation.parser import parse
from bowling.sheets.bare_totals import called_games
from bowling.sheets.cells import Cells, may_be_points
from bowling.sheets.columns import GAMES, ColumnRole, indexes_for, parts_of, words_at
from bowling.sheets.header import (
    BALL_WORDS,
    HANDICAPS,
    LINES,
    TOTALS,
    columns_called,
    families_of,
    families_of_a_game,
    name_columns,
    shape,
)
from bowling.sheets.rows import Section
from bowling.sheets.tables import Table, is_marks

FRAME = "frame framenumber framenum frameno"
SERIES = (
    "series seriestotal scratchseries scratchtotal scratch total totalscore totalpins gametotal "
    "summe"
)
LINE_WORDS = {*LINES.split()}
USUAL_WORDS = {*BALL_WORDS.split(), *LINE_WORDS}
WIDEST = 100  # How many columns are tried for a line.


def guess_frame_rows(header: Cells) -> list[ColumnRole]:
    """The name, the number of a frame, and its two or three balls."""
    frame = parts_of("frame", columns_called(FRAME, header)[:1])
    for words, family in families_of(header) if frame else ():
        if {*words} <= {*BALL_WORDS.split()} and {*family} - {(3,), ()} == {(1,), (2,)}:
            balls = [family[number,] for number in (1, 2, 3) if (number,) in family]
            return [*parts_of("name", name_columns(header)), *frame, *parts_of("ball", balls)]
    return []


def guess_balls(section: Section) -> list[ColumnRole]:
    """The columns of balls that read best, and any others like them."""
    header, sample = section.header, section.sample

    def words(game: ColumnRole) -> tuple[str, ...]:
        return words_at(game.indexes[0], header)

    def lines_in(game: ColumnRole) -> list[str]:
        table = Table([game], section)
        return [table.cells_of(row)[game.indexes[0]] for row in sample]

    def rolls_in(game: ColumnRole) -> list[Rolls | None]:
        return [parse(line).value_or(None) for line in lines_in(game)]

    columns = parts_of("marks", range(len(header)))
    names = name_columns(header)
    unnamed = [one for one in columns[:WIDEST] if one.indexes[0] not in names]
    lines = [one for one in unnamed if any(map(is_marks, lines_in(one)))]
    families = [ColumnRole(*family) for family in families_of_a_game(header)]
    scores = {one: Table([one], section).games_counted() for one in [*families, *lines]}
    found = [one for one in scores if one in families or scores[one] or {*words(one)} & LINE_WORDS]
    if not found:
        return []

    def merit(one: ColumnRole) -> tuple[int, ...]:
        return scores[one] > 0, -len({*words(one)} - USUAL_WORDS), scores[one], len(one.indexes)

    def is_another_game(one: ColumnRole) -> bool:
        """A column that only spells the same game again is none."""
        if one in families:  # The same names again may be the running totals, which have no marks.
            cells = (cell.upper() for n in one.indexes for cell in section.column(n))
            has_games = one == best or scores[one] > 0 or any({*cell} & {*"X/"} for cell in cells)
            return words(one) == words(best) and has_games
        if words(one) == words(best):  # As "Game 1" and "Game 2" are, but "Game" is their number.
            return one in found or bool(shape(header[one.indexes[0]])[1])
        return scores.get(one, 0) > 0 and rolls_in(one) != rolls_in(best)

    best = max(found, key=merit)
    alike = [one for one in dict.fromkeys([*columns, *found]) if one.role == best.role]
    return with_name_and_total(list(filter(is_another_game, alike)), section)


def may_be_totals(parts: list[ColumnRole], section: Section) -> bool:
    """As balls, no game of these columns counts. And they look like totals, but not like points."""
    columns = indexes_for(parts, *GAMES)
    numbers = [number for n in columns for number in section.numbers(n) if 0 < number < 1000]
    is_likely = numbers and (max(numbers) >= 100 or {*columns} == {*called_games(section)})
    has_points = any(may_be_points(list(map(row.cell, columns)), r"\d+") for row in section.sample)
    if not is_likely or (has_points and indexes_for(parts, "frames")):
        return False
    return not Table(parts, section).games_counted()


def guess_totals(section: Section) -> list[ColumnRole]:
    """For a table with no balls, whose header calls some columns games."""
    header, games = section.header, called_games(section)
    if columns_called("frame", header) or not any(any(section.numbers(n)) for n in games):
        return []
    if shape(header[games[0]])[1]:
        return with_name_and_total(parts_of("game", games), section)
    # People may begin to write their balls down long after the first rows of totals.
    blank = [n for n in columns_called(LINES, header) if not any(section.column(n))]
    game = parts_of("marks", blank[:1]) + parts_of("total" if blank else "game", games)
    return [*parts_of("name", name_columns(header)), *game]


def with_name_and_total(games: list[ColumnRole], section: Section) -> list[ColumnRole]:
    """Of several totals, and with or without a handicap, we take what agrees most often."""
    header, is_one_game = section.header, len(games) == 1 and games[0].role != "game"
    parts = [*parts_of("name", name_columns(header)), *games]
    totals = parts_of("total", columns_called(TOTALS if is_one_game else SERIES, header))
    handicaps = [[], *([one] for one in parts_of("handicap", columns_called(HANDICAPS, header)))]
    ways = ([*parts, total, *handicap] for handicap in handicaps for total in totals)
    return max(ways, key=lambda way: Table(way, section).games_counted(), default=parts)
