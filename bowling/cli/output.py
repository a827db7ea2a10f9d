"""How every command gives an answer or a complaint."""

import os
import re
import sys
from collections.abc import Sequence

from returns.pipeline import is_successful
from returns.result import Failure, Result

from bowling.errors.extras import require

OK, BAD_GAME, WRONG_CALL = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def complain(message: object, status: int) -> int:
    """Print a message on standard error, and give back the status."""
    print(message, file=sys.stderr)
    return status


def answer(result: Result[object, object]) -> int:
    """Print a success on standard output or a failure on standard error, and give the status."""
    if not is_successful(result):
        return complain(result.failure(), BAD_GAME)
    print(result.unwrap())
    return OK


def or_about_file(
    result: Result[object, object], words: Sequence[str], command: str
) -> Result[object, object]:
    """Where a path was given in place of a line, say so, and not which mark is wrong."""
    if is_successful(result) or not any(map(is_a_path, words)):
        return result
    return Failure(f"That is a file's name, and not a line. Use: bowling {command} --file PATH")


def is_a_path(word: str) -> bool:
    has_an_ending = re.search(r"(?i)\.(csv|tsv|txt|xlsx?|ods)$", word)
    return bool(has_an_ending) or (len(word) > 3 and os.path.isfile(word))


def missing_extra(*packages: str, extra: str = "testing") -> str | None:
    """What to install, if a package of an extra is missing."""
    try:
        for package in packages:
            require(package, extra)
    except ModuleNotFoundError as error:
        return str(error)
    return None
