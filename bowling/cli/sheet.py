"""`bowling score --file PATH`: a line for each game, and a summary."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from toolz import partition_all

from bowling.cli.files import with_games
from bowling.cli.formats import csv_line, json_line
from bowling.cli.output import BAD_GAME, OK
from bowling.cli.stats import NAME_COLUMNS
from bowling.errors.quoting import printable
from bowling.explore.league import League, enter
from bowling.sheets.record import Entry, reason_of
from bowling.show.columns import fit

FIELDS = ("line_number", "name", "score", "error")
Values = tuple[int, str | None, int | None, str | None]
LONG_RUN = 2000  # Games. A shorter run is over before a progress bar could be read.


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
