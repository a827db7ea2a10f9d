"""The commands that read a score sheet: `score --file`, `card --file` and `stats`."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import BinaryIO

from toolz import partition_all

from bowling.cli.console import BAD_GAME, OK, WRONG_CALL, complain, showable
from bowling.errors import GameIncomplete
from bowling.errors.quoting import printable
from bowling.explore.league import League, LeagueRow, enter, problem_with_handicap, standings
from bowling.notation.writer import Written
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import (
    Account,
    Entry,
    Unreadable,
    has_score,
    line_and_reason,
    reason_of,
    score_of,
)
from bowling.sheets.sources import sheets_in
from bowling.show.card import as_text
from bowling.show.layout import lay_out
from bowling.show.records import csv_line, fit, json_line

FIELDS = ("line_number", "name", "score", "error")
Values = tuple[int, str | None, int | None, str | None]
Use = Callable[[Iterable[Entry], BinaryIO], int]
LONG_RUN = 2000  # Games. A shorter run is over before a progress bar could be read.
NAME_COLUMNS = 24
# The title of each column after the name, and how its numbers are written.
COLUMNS = {
    **dict.fromkeys(("Games", "Average", "High", "Handicap"), "d"),
    **dict.fromkeys(("Strikes", "Spares"), ".1%"),
    "First ball": ".2f",
    **dict.fromkeys(("Clean", "Errors"), "d"),
}


@contextmanager
def output_for_excel() -> Iterator[None]:
    """Excel takes a file for UTF-8 only if it has a byte-order mark. Plain ASCII needs none.

    So what is printed inside the block waits in a temporary file, until we know.
    """
    with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as held:
        try:
            with redirect_stdout(held):
                yield
        finally:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            held.seek(0)
            sys.stdout.write("" if all(map(str.isascii, held)) else "\ufeff")
            held.seek(0)
            sys.stdout.writelines(held)


@contextmanager
def reading() -> Iterator[None]:
    """Inside the block, an `OSError` is a fault of the input. Any other is one of the output."""
    try:
        yield
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error


def with_games(path: str, options: Namespace, use: Use) -> int:
    """Give the file's games to `use`, and give back its exit status."""
    account, is_csv = Account(), getattr(options, "format", None) == "csv"
    try:
        with reading():
            file = open(0 if path == "-" else path, "rb")  # noqa: SIM115
        with file, output_for_excel() if is_csv else nullcontext():
            games = games_in(file, options, account)
            # We read one game first, so a file that is refused prints no header.
            status = use(chain([next(games)], games), file)
    except Unreadable as refusal:
        reason = "This is a folder, not a file." if os.path.isdir(path) else refusal.error
        where = "Standard input" if path == "-" else printable(path)
        return complain(f"{where}: {reason}", WRONG_CALL)
    sys.stdout.flush()
    for sentence in account.sentences():
        print(sentence, file=sys.stderr)
    return status


def games_in(file: BinaryIO, options: Namespace, account: Account) -> Iterator[Entry]:
    with reading():
        sheets = sheets_in(file, options.encoding)
        yield from account.games_in(read_sheets(sheets, options.rules, options.columns))


def text_line(values: Values) -> str:
    number, name, score, error = values
    result = f"{score:5}" if error is None else f"    -  {printable(error)}"
    return f"{number:7}  {fit(name or '', NAME_COLUMNS)}  {result}"


# For each format: its header, and the line for a game.
FORMATS: dict[str, tuple[list[str], Callable[[Values], str]]] = {
    "text": ([f"   Line  {'Name':{NAME_COLUMNS}}  Score"], text_line),
    "csv": ([csv_line(FIELDS)], csv_line),
    "json": ([], lambda values: json_line(FIELDS, values)),
}


def score_file(options: Namespace) -> int:
    """Score the file and print the results; give the exit status."""
    header, line = FORMATS[options.format or "text"]
    league: League = {}
    statuses = {OK}

    def results(games: Iterable[Entry]) -> Iterator[str]:
        for game in games:
            score = game.result.value_or(None)
            enter(league, game)
            statuses.add(BAD_GAME if score is None else OK)
            reason = reason_of(game) if score is None else None
            yield line((game.line_number, game.name, score, reason))

    def report(games: Iterable[Entry], file: BinaryIO) -> int:
        write(chain(header, results(games)), file)
        print("", *summary(league), sep="\n", file=sys.stderr)
        return max(statuses)

    return with_games(options.file, options, report)


def summary(league: League) -> Iterator[str]:
    yield f"{'Player':{NAME_COLUMNS}}   Games  Errors  Average  High"
    for name, one in league.items():
        scores = f"{one.pins / one.games:7.2f}  {one.high:4}" if one.games else "      -     -"
        yield f"{fit(name or '(no name)', NAME_COLUMNS)}  {one.games:6}  {one.errors:6}  {scores}"


def write(lines: Iterator[str], source: BinaryIO) -> None:
    """Print the lines. On a terminal, a long run goes on under a bar of the bytes read."""
    for line in islice(lines, LONG_RUN if sys.stderr.isatty() else None):
        sys.stdout.write(line + "\n")
    sys.stdout.flush()
    if (more := next(lines, None)) is None:
        return
    from tqdm import tqdm

    size = os.fstat(source.fileno()).st_size if source.seekable() else None
    with tqdm(total=size, unit="B" if size else " games", unit_scale=True, leave=False) as bar:
        for batch in partition_all(LONG_RUN, chain([more], lines)):
            bar.write("\n".join(batch))
            bar.update(source.tell() - bar.n if size else len(batch))
    sys.stdout.flush()


def run_stats(options: Namespace) -> int:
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
        yield from map(league_line, table)


def league_line(row: LeagueRow) -> str:
    cells = (
        ("-" if value is None else format(value, form)).rjust(len(title))
        for (title, form), value in zip(COLUMNS.items(), row[1:], strict=True)
    )
    return "  ".join([fit(row.name or "(no name)", NAME_COLUMNS), *cells])


def draw_file(options: Namespace) -> int:
    """A game that is not over is drawn as far as it goes, as it is without --file."""

    def draw(games: Iterable[Entry], _: BinaryIO) -> int:
        status = OK
        for game in games:
            if has_score(game) or isinstance(game.result.failure(), GameIncomplete):
                name = showable(game.name or f"Line {game.line_number}", sys.stdout.encoding)
                print(as_text([lay_out(Written(game.rolls, options.rules), name)]), end="\n\n")
            else:
                status = complain(printable(line_and_reason(game)), BAD_GAME)
        return status

    return with_games(options.file, options, draw)
