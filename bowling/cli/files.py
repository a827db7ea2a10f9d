"""Open a score sheet for a command, and say how it was read."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import BinaryIO

from bowling.cli.formats import output_for_excel
from bowling.cli.output import WRONG_CALL, complain
from bowling.errors.quoting import printable
from bowling.sheets.account import Account
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import Entry, Unreadable
from bowling.sheets.sources import sheets_in

Use = Callable[[Iterable[Entry], BinaryIO], int]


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
            status = use(chain([next(games)], games), file)  # Nothing is printed for a refusal.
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
