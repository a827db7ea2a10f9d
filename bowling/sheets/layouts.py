"""Which layout a section has, told from its header and its first rows."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import brief
from bowling.sheets.cells import Cells, filled
from bowling.sheets.columns import (
    EXAMPLE,
    GAMES,
    MANY_CELLS,
    ROLES,
    Part,
    Said,
    described,
    indexes_for,
    parts_said,
)
from bowling.sheets.doubts import doubt_about
from bowling.sheets.footers import labels_in, unless_a_footer
from bowling.sheets.frame_rows import read_frame_rows
from bowling.sheets.guessing import guess_balls, guess_frame_rows, guess_totals
from bowling.sheets.header import KNOWN
from bowling.sheets.lines import finishes, line_reader, splits, start_of_lines
from bowling.sheets.own_tables import own_parts, read_own_table
from bowling.sheets.record import Entry, Items, Note, refused, score_of, with_error
from bowling.sheets.rows import Row
from bowling.sheets.tables import Table
from bowling.sheets.totals import NO_BALLS, ONLY_TOTALS
from bowling.sheets.turns import ball_in, ball_on, players_in, read_turns, start_of_log

DATA_LINE = re.compile(r"\s*([{<]|\[\s*(\{|$)|- (\w+:|\S+$|\[))")  # JSON, XML, or a list in YAML.
DATA_FIELD = re.compile(r'[\s-]*"?(\w+)"?\s*[:=]')
FIELDS = {*KNOWN, "id", "games"}

NO_NAME = BadSheet("This row has no name. If it is the bowler above, write that name here too.")
FOREIGN = "This looks like JSON, YAML or XML, which I do not read. Save it as CSV."
ONLY_TEN_PIN = "This layout fits only ten-pin. For other rules, write a game on each line."
UNKNOWN = f"""The layout is not one that I recognise. These forms are understood:
  a game on each line, with or without a name, as in "Ann: X 7/ 9- X -8 8/ -6 X X X81"
  a table with a header, and columns for totals, lines, ten frames, 21 balls, or a frame's balls
  a turn log, with a name and one ball on each line
For a table with other headers or none, say which columns to read, as in {EXAMPLE}."""


def read_section(header: Cells, sample: list[Row], rows: Iterable[Row], rules: Rules) -> Items:
    """We try each layout in turn."""
    if parts := own_parts(header):
        return noted(described(parts, header), read_own_table(header, rows, rules))
    if parts := guess_frame_rows(header) or guess_balls(header, sample, rules):
        return read_as_guessed(parts, header, sample, rows, rules)
    if is_a_data_file(sample):
        return refuse(rows, FOREIGN)
    has_whole_games = any(finishes(game, rules) for row in sample for _, game in splits(row.text))
    if not has_whole_games and (players := players_in(sample)):
        balls = (ball_on(row, players) for row in titled(rows, start_of_log(sample, players)))
        log = noted("Read as a name and one ball on each line.", read_turns(balls))
        return log if rules == TEN_PIN else refuse(rows, ONLY_TEN_PIN)
    if parts := guess_totals(header, sample, rules):
        return read_as_guessed(parts, header, sample, rows, rules)
    start = start_of_lines(sample)
    if start and (has_whole_games or not (header or has_columns_above(start, sample))):
        return noted("Read as a game on each line.", read_lines(sample, titled(rows, start), rules))
    if not header and all(ONLY_TOTALS.fullmatch(splits(row.text)[0][1]) for row in sample):
        return refuse(rows, NO_BALLS)
    return refuse(titled(rows, sample[-1].number + 1), UNKNOWN)


def read_as_guessed(
    parts: list[Part], header: Cells, sample: list[Row], rows: Iterable[Row], rules: Rules
) -> Items:
    doubt = doubt_about(parts, header, sample)
    return refuse(rows, doubt) if doubt else read_columns(parts, header, sample, rows, rules)


def read_as_said(
    said: Said, header: Cells, sample: list[Row], rows: Iterable[Row], rules: Rules
) -> Items:
    """Columns that are given by their places need no header."""
    parts, width = parts_said(said, header), max(len(header), *(len(row.cells) for row in sample))
    for (_, column), part in zip(said, parts, strict=True):
        if not part.indexes or part.indexes[0] >= width:
            advice = "Mind its spelling, or give its place, such as #2 for the second."
            return refuse(rows, f"I do not find exactly one column {brief(column)}. {advice}")
        if len(part.indexes) > 1 and part.role not in MANY_CELLS:
            return refuse(rows, f"Each {part.role}= takes one column, and not {brief(column)}.")
    needed = max(indexes_for(parts, *ROLES)) + 1
    padding = [""] * ((needed if header else max(needed, width)) - len(header))
    return read_columns(parts, [*header, *padding], sample, rows, rules)


def read_columns(
    parts: list[Part], header: Cells, sample: list[Row], rows: Iterable[Row], rules: Rules
) -> Items:
    if rules != TEN_PIN and indexes_for(parts, "ball", *MANY_CELLS):
        return refuse(rows, ONLY_TEN_PIN)
    if indexes_for(parts, *GAMES):
        items = read_table(parts, header, sample, rows, rules)
    elif indexes_for(parts, "frame"):
        items = read_frame_rows(header, parts, rows)
    else:
        items = read_turns(ball_in(row, parts) for row in rows)
    return noted(described(parts, header), items)


def read_table(
    parts: list[Part], header: Cells, sample: list[Row], rows: Iterable[Row], rules: Rules
) -> Items:
    """Bowlers may stand side by side. Then a side that is blank is no game."""
    tables = [Table(header, side, rules) for side in sides_of(parts)]
    labels = labels_in(header, indexes_for(parts, "name"), sample)
    has_had_a_name = False
    for row in rows:
        if row.aside:
            yield row.aside
            continue
        used = [one for one in tables if any(map(row.cell, indexes_for(one.parts, *ROLES)))]
        items = [item for table in used or tables[:1] for item in table.read(row)]
        for item in unless_a_footer(row, items, labels):
            if isinstance(item, Entry):
                has_had_a_name = has_had_a_name or item.name is not None
                is_lost = has_had_a_name and item.name is None and score_of(item) is not None
                item = with_error(item, NO_NAME) if is_lost else item
            yield item


def sides_of(parts: list[Part]) -> list[list[Part]]:
    """A name that comes after a name and its games begins the next bowler's side."""
    sides: list[list[Part]] = [[]]
    for part in parts:
        if (
            part.role == "name"
            and sides[-1][:1]
            and sides[-1][0].role == "name"
            and indexes_for(sides[-1], *GAMES)
        ):
            sides.append([])
        sides[-1].append(part)
    return sides if indexes_for(sides[-1], *GAMES) else [parts]


def read_lines(sample: list[Row], rows: Iterable[Row], rules: Rules) -> Items:
    read = line_reader(sample, rules)
    for row in rows:
        yield from [row.aside] if row.aside else unless_a_footer(row, [read(row)], {})


def noted(sentence: str, items: Items) -> Items:
    yield Note(sentence)
    yield from items


def has_columns_above(start: int, sample: Sequence[Row]) -> bool:
    """Then rows of numbers are likely to be some other table, and no games at all."""
    return any(len(filled(row.cells)) > 1 for row in sample if row.number < start)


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


def refuse(rows: Iterable[Row], reason: str) -> Items:
    error = BadSheet(reason, whole_file=True)
    return (row.aside or refused(row.number, None, error) for row in rows)
