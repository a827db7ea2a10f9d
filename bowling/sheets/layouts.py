"""Which layout a section has, told from its header and its first rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from bowling.core.rules import TEN_PIN
from bowling.errors import BadSheet
from bowling.errors.quoting import brief
from bowling.sheets.bare_totals import NO_GAMES, likely_games, unexplained, with_its_header
from bowling.sheets.columns import (
    GAMES,
    MANY_CELLS,
    REPEATABLE,
    ROLES,
    ColumnRole,
    ColumnSpec,
    as_option,
    described,
    indexes_for,
    indexes_of,
    parts_of,
)
from bowling.sheets.doubts import columns_of_names, doubt_about, kept_apart
from bowling.sheets.frame_rows import read_frame_rows
from bowling.sheets.guessing import guess_balls, guess_frame_rows, guess_totals, may_be_totals
from bowling.sheets.header import KNOWN, name_columns, shape
from bowling.sheets.lines import finishes, read_lines, splits, start_of_lines
from bowling.sheets.own_tables import own_parts, read_own_table
from bowling.sheets.record import Note, RowOutcomes, refused
from bowling.sheets.rows import Row, Section
from bowling.sheets.tables import read_table
from bowling.sheets.totals import NO_BALLS, ONLY_TOTALS
from bowling.sheets.turns import ball_in, ball_on, players_in, read_turns, start_of_log

DATA_LINE = re.compile(r"\s*([{<]|\[\s*(\{|$)|- (\w+:|\S+$|\[))")  # JSON, XML, or a list in YAML.
DATA_FIELD = re.compile(r'[\s-]*"?(\w+)"?\s*[:=]')
FIELDS = {*KNOWN, "id", "games"}

FOREIGN = "This looks like JSON, YAML or XML, which I do not read. Save it as CSV."
BALLS_NEEDED = "--columns needs one ball for a turn log, or a frame and its 2 or 3 balls."
ONLY_TEN_PIN = "This layout fits only ten-pin. For other rules, write a game on each line."
IF_THE_GAMES = "If these are the games"
SAY_WHICH = " Say with --columns which are one bowler's games, without handicap."
MAY_BE_BOWLERS = "The headers may be the names of bowlers. To read one of them"
UNKNOWN = """The layout is not one that I recognise. These forms are understood:
  a game on each line, with or without a name, as in "Ann: X 7/ 9- X -8 8/ -6 X X X81"
  a table with a header, and columns for totals, lines, ten frames, 21 balls, or a frame's balls
  a turn log, with a name and one ball on each line
For a table with other headers or none, --columns says which columns to read."""
Works = Callable[[Section, str], bool]  # Would these words for --columns read the first rows?


def read_section(section: Section, works: Works) -> RowOutcomes:
    """We try each layout in turn."""
    header, sample, rows, rules = section
    if parts := own_parts(header):
        return noted(described(parts, header), read_own_table(parts, section))
    if parts := guess_frame_rows(header):
        return read_as_guessed(parts, section, works)
    if (parts := guess_balls(section)) and not may_be_totals(parts, section):
        return read_as_guessed(parts, section, works)
    if is_a_data_file(sample):
        return refuse(rows, FOREIGN)
    has_whole_games = any(finishes(game, rules) for row in sample for _, game in splits(row.text))
    if not has_whole_games and (players := players_in(sample)):
        balls = (ball_on(row, players) for row in titled(rows, start_of_log(sample, players)))
        log = noted("Read as a name and one ball on each line.", read_turns(balls))
        return log if rules == TEN_PIN else refuse(rows, ONLY_TEN_PIN)
    table, start = with_its_header(section), start_of_lines(sample)
    if parts := guess_totals(section):
        if not doubt_about(parts, table) and (cause := unexplained(parts, table)):
            return refuse(rows, cause + advice_on_totals(table, works))
        return read_as_guessed(parts, section, works)
    has_only_totals = all(ONLY_TOTALS.fullmatch(splits(row.text)[0][1]) for row in sample)
    what_to_say = "" if has_whole_games else advice_on_totals(table, works)
    above = [table.header, *(row.cells for row in sample if row.number < (start or 0))]
    has_lines = has_whole_games or not any(any(cells[1:]) for cells in above)
    if not header and has_only_totals and (what_to_say or not start):
        return refuse(rows, NO_BALLS + what_to_say)
    if start and has_lines:
        return noted("Read as a game on each line.", read_lines(sample, titled(rows, start), rules))
    if what_to_say or (header and any(any(table.numbers(n)) for n in range(table.width))):
        return refuse(rows, NO_GAMES + what_to_say)
    return refuse(titled(rows, sample[-1].number + 1), UNKNOWN)


def read_as_guessed(parts: list[ColumnRole], section: Section, works: Works) -> RowOutcomes:
    whole = section.widened(section.width)
    if doubt := doubt_about(parts, whole):
        cause, meant = doubt
        return refuse(section.rows, cause + (advice([meant], whole, works) if meant else SAY_WHICH))
    return kept_apart(read_columns(parts, section), parts, whole)


def advice_on_totals(table: Section, works: Works) -> str:
    texts = [n for n in range(table.width) if not any(table.numbers(n))]
    names = parts_of("name", name_columns(table.header) or columns_of_names(texts, table)[:1])
    likely = [games for games in likely_games(table) if games]
    titles = [table.header[n] for games in likely[:1] for n in games]
    if not names and titles[1:] and not any(shape(one)[1] or not one for one in titles):
        return advice([parts_of("game", likely[0][:1])], table, works, MAY_BE_BOWLERS)
    return advice(([*names, *parts_of("game", games)] for games in likely), table, works)


def advice(
    readings: Iterable[list[ColumnRole]], section: Section, works: Works, when: str = IF_THE_GAMES
) -> str:
    """The first reading that has been seen to work."""
    for parts in readings:
        if works(section, (option := as_option(parts, section.header)).split('"')[1]):
            return f" {when}, give {option}."
    return ""


def read_as_said(said: ColumnSpec, section: Section) -> RowOutcomes:
    """Columns that are given by their places need no header."""
    parts = []
    for role, column in said:
        indexes = indexes_of(column, section.header)
        takes_a_range = role in (*MANY_CELLS, *REPEATABLE)
        if not indexes or indexes[0] >= section.width or (indexes[1:] and not takes_a_range):
            hint = "Mind its spelling, or give its place, such as #2 for the second."
            return refuse(section.rows, f"I do not find exactly one column {brief(column)}. {hint}")
        parts += parts_of(role, indexes) if role in REPEATABLE else [ColumnRole(role, indexes)]
    balls_needed = (2, 3) if indexes_for(parts, "frame") else (1,)
    if len(indexes_for(parts, "ball")) not in (0, *balls_needed):
        return refuse(section.rows, BALLS_NEEDED)
    needed = max(indexes_for(parts, *ROLES)) + 1
    return read_columns(parts, section.widened(max(needed, len(section.header) or section.width)))


def read_columns(parts: list[ColumnRole], section: Section) -> RowOutcomes:
    if section.rules != TEN_PIN and indexes_for(parts, "ball", *MANY_CELLS):
        return refuse(section.rows, ONLY_TEN_PIN)
    if indexes_for(parts, *GAMES):
        items = read_table(parts, section)
    elif indexes_for(parts, "frame"):
        items = read_frame_rows(section.header, parts, section.rows)
    else:
        items = read_turns(ball_in(row, parts) for row in section.rows)
    return noted(described(parts, section.header), items)


def noted(sentence: str, items: RowOutcomes) -> RowOutcomes:
    yield Note(sentence)
    yield from items


def is_a_data_file(sample: Sequence[Row]) -> bool:
    """Such a file has brackets, or fields such as "id:" beside the field that holds the game."""
    fields = [
        row for row in sample if (one := DATA_FIELD.match(row.text)) and one[1].lower() in FIELDS
    ]
    has_fields = len({row.has_a_game for row in fields}) == 2
    has_brackets = sum(bool(DATA_LINE.match(row.text)) for row in sample) >= min(2, len(sample))
    return has_fields or has_brackets or sample[0].text in ("[", "{")


def titled(rows: Iterable[Row], start: int) -> Iterator[Row]:
    """The rows above the start are titles, unless they hold a game."""
    for row in rows:
        yield row.skipped("title") if row.number < start and not row.has_a_game else row


def refuse(rows: Iterable[Row], reason: str) -> RowOutcomes:
    error = BadSheet(reason, whole_file=True)
    return (row.aside or refused(row.number, None, error) for row in rows)
