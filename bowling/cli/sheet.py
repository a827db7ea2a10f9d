"""`bowling score --file PATH`: a line for each game, and a summary."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import BinaryIO

from toolz import partition_all

from bowling.cli.formats import csv_line, json_line
from bowling.cli.output import BAD_GAME, OK, WRONG_CALL, complain
from bowling.cli.summary import NAME_COLUMNS, Tally, summary
from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import printable
from bowling.sheets import score_sheet
from bowling.sheets.record import SheetGame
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


class CannotRead(Exception):
    """A fault of the input. Any other `OSError` is a fault of the output."""


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRead(error.strerror) from error


def games_in(file: BinaryIO, rules: Rules) -> Iterator[SheetGame]:
    with reading():
        yield from score_sheet(file, rules=rules)


def score_file(path: str, form: str, rules: Rules) -> int:
    """Score the file and print the results; give the exit status."""
    if form == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    where = "Standard input" if path == "-" else printable(path)
    try:
        with reading():
            file = open(0 if path == "-" else path, "rb")  # noqa: SIM115
        with file:
            return score_stream(file, where, form, rules)
    except CannotRead as error:
        reason = "This is a folder, not a file" if os.path.isdir(path) else error
        return complain(f"{where}: {reason}.", WRONG_CALL)


def score_stream(file: BinaryIO, where: str, form: str, rules: Rules) -> int:
    games = games_in(file, rules)
    first = next(games, None)
    if first is None:
        return complain(f"{where}: There are no games in it.", WRONG_CALL)
    if isinstance(error := first.result.swap().value_or(None), BadSheet) and error.whole_file:
        return complain(f"{where}: {error}", WRONG_CALL)
    header, line = FORMATS[form]
    tallies: dict[str | None, Tally] = {}

    def results() -> Iterator[str]:
        for game in chain([first], games):
            score = game.result.value_or(None)
            tallies[game.name] = tallies.get(game.name, Tally()).add(score)
            reason = game.result.failure().sentence if score is None else None
            yield line((game.line_number, game.name, score, reason))

    write(chain(header, results()), file)
    print("", *summary(tallies), sep="\n", file=sys.stderr)
    return BAD_GAME if any(tally.errors for tally in tallies.values()) else OK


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
