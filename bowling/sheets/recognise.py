"""Which form a sheet has, told from its first lines. What stands above the games is a title."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice

from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadSheet
from bowling.notation.marks import MISSES, counts
from bowling.sheets.cells import Cells, filled, split_cells
from bowling.sheets.lines import finishes, looks_like_a_game, read_lines, splits
from bowling.sheets.record import SheetGame, refused, tidy
from bowling.sheets.source import UNREAD, UNREADABLE, Line
from bowling.sheets.tables import read_table, tables_under
from bowling.sheets.turns import Ball, ball_on, read_turns

Games = Iterator[SheetGame]

SAMPLE = 40  # Lines.
ONE_BALL = {*counts(TEN_PIN), *MISSES, "X", "/"}
COMMENT = re.compile(r'\s*"?#(?![,;\t"]|\d+\s*[:,;\t])')  # A header may begin with a # column.
UNKNOWN = """The layout is not one that I recognise. These forms are understood:
  a game on each line, with or without a name, as in "Ann: X 7/ 9- X -8 8/ -6 X X X81"
  a table with a header, and a column for the line, ten frame columns or 21 ball columns
  a turn log, with a name and one ball on each line"""


def read_any_form(lines: Iterator[Line], rules: Rules) -> Games:
    """The games of a sheet in any form, or one error that lists the forms."""
    for line in lines:
        if line[1] == UNREAD:
            yield refused(line[0], None, UNREADABLE)
        elif not COMMENT.match(line[1]):
            sample = [line, *islice(lines, SAMPLE - 1)]
            games = (
                as_table(sample, lines, rules)
                or as_turns(sample, lines, rules)
                or as_lines(sample, lines, rules)
            )
            yield from games or [refused(line[0], None, BadSheet(UNKNOWN, whole_file=True))]
            return


def headers(sample: Sequence[Line]) -> Iterator[tuple[Cells, str, Sequence[Line]]]:
    """Each line that may be a header, cut at each delimiter, with the lines below it."""
    for n, (_, text) in enumerate(sample):
        for delimiter in ",;\t":
            if len(filled(cells := split_cells(text, delimiter))) > 1:
                yield cells, delimiter, sample[n + 1 :]


def as_table(sample: Sequence[Line], rest: Iterable[Line], rules: Rules) -> Games | None:
    """The table that fits best, if there is one."""
    found = [
        (merit, table, below)
        for header, delimiter, below in headers(sample)
        for merit, table in tables_under(header, delimiter, below, rules)
    ]
    if not found:
        return None
    _, table, below = max(found, key=lambda candidate: candidate[0])
    if table.rules != rules:
        return only_ten_pin("A table with a column for each frame or ball", sample)
    return read_table(table, chain(below, rest))


def as_turns(sample: Sequence[Line], rest: Iterable[Line], rules: Rules) -> Games | None:
    """A turn log, if most lines are a name and one ball, and none is a whole game."""
    balls = list(balls_in(sample))
    good = [ball for ball in balls if ball.mark in ONE_BALL and is_a_player(ball.name)]
    names = {ball.name for ball in good}
    balls = list(dropwhile(lambda ball: ball.name not in names, balls))
    if 2 * len(good) <= len(balls) or len(good) < 2:
        return None
    if any(finishes(game, rules) for _, text in sample for _, game in splits(text)):
        return None
    if rules != TEN_PIN:
        return only_ten_pin("A turn log", sample)
    return read_turns(chain(balls, balls_in(rest)), balls)


def only_ten_pin(layout: str, sample: Sequence[Line]) -> Games:
    reason = f"{layout} fits only ten-pin. For other rules, write a game on each line."
    yield refused(sample[0][0], None, BadSheet(reason, whole_file=True))


def is_a_player(name: str) -> bool:
    """Is it a name, and not the start of a game?"""
    return not name.isdigit() and not looks_like_a_game(" ".join(name.split()[-2:]))


def balls_in(lines: Iterable[Line]) -> Iterator[Ball]:
    return (ball_on(line) for line in lines if not COMMENT.match(line[1]))


def as_lines(sample: Sequence[Line], rest: Iterable[Line], rules: Rules) -> Games | None:
    """A game on each line, if some lines look like games and are not rows of some other table."""
    ways = {text: splits(text) for _, text in sample}
    games = [way for each in ways.values() for way in each if looks_like_a_game(way[1])]
    names = {tidy(name) for name, _ in games} - {None}

    def is_game(text: str) -> bool:
        return any(way in games or tidy(way[0]) in names for way in ways[text])

    start = next((n for n, (_, text) in enumerate(sample) if is_game(text)), 0)
    while start and is_like(sample[start - 1], sample[start]):
        start -= 1
    body = sample[start:]
    has_header = any(headers(sample[:start]))
    if not games or (has_header and not any(finishes(game, rules) for _, game in games)):
        return None
    return read_lines(chain(body, rest), body, rules)


def is_like(above: Line, game: Line) -> bool:
    """Right above "Bo: X 7/", a line such as "Ann: ill" is a bad game, and not a title."""
    return above[0] + 1 == game[0] and above[1].count(":") == game[1].count(":") == 1
