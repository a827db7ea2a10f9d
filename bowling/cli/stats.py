"""`bowling stats FILE`: the league's table."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from bowling.cli.files import with_games
from bowling.cli.formats import csv_line, json_line
from bowling.cli.output import BAD_GAME, OK, complain
from bowling.errors.quoting import printable
from bowling.explore.league import LeagueRow, problem_with_handicap, standings
from bowling.sheets.record import Entry, line_and_reason, score_of
from bowling.show.columns import fit

NAME_COLUMNS = 24
# The title of each column after the name, and how its numbers are written.
COLUMNS = {
    **dict.fromkeys(("Games", "Average", "High", "Handicap"), "d"),
    **dict.fromkeys(("Strikes", "Spares"), ".1%"),
    "First ball": ".2f",
    **dict.fromkeys(("Clean", "Errors"), "d"),
}


def run(options: Namespace) -> int:
    if problem := problem_with_handicap(options.basis, options.percent):
        options.parser.error(str(problem))

    def report(games: Iterable[Entry], _: BinaryIO) -> int:
        reported = with_errors_reported(games)
        table = standings(reported, options.rules, options.basis, options.percent)
        print(*lines_of(table, options.format), sep="\n")
        return BAD_GAME if any(row.errors for row in table) else OK

    return with_games(options.words[0], options, report)


def with_errors_reported(games: Iterable[Entry]) -> Iterator[Entry]:
    """An error that all the games of a row share is reported once."""
    latest = ""
    for game in games:
        if score_of(game) is None and (message := line_and_reason(game)) != latest:
            complain(printable(message), BAD_GAME)
            latest = message
        yield game


def lines_of(table: list[LeagueRow], form: str) -> Iterator[str]:
    if form == "json":
        yield from (json_line(LeagueRow._fields, row) for row in table)
    elif form == "csv":
        yield from map(csv_line, [LeagueRow._fields, *table])
    else:
        yield "  ".join([fit("Player", NAME_COLUMNS), *COLUMNS])
        yield from map(text_line, table)


def text_line(row: LeagueRow) -> str:
    cells = (
        ("-" if value is None else format(value, form)).rjust(len(title))
        for (title, form), value in zip(COLUMNS.items(), row[1:], strict=True)
    )
    return "  ".join([fit(row.name or "(no name)", NAME_COLUMNS), *cells])
