"""How every command gives an answer or a complaint."""

import sys

from returns.pipeline import is_successful
from returns.result import Result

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


def missing_extra(*packages: str) -> str | None:
    """What to install, if a package of the `testing` extra is missing."""
    try:
        for package in packages:
            require(package, extra="testing")
    except ModuleNotFoundError as error:
        return str(error)
    return None
