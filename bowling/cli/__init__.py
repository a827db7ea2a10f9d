"""The `bowling` command. This room only reads arguments, prints, and gives an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from bowling.cli.arguments import read_arguments
from bowling.cli.console import INTERRUPTED, PIPE_CLOSED, WRONG_CALL, complain, missing_extra
from bowling.errors.quoting import printable

MODULES = {
    "score": "score",
    "explain": "score",
    "card": "card",
    "stats": "sheets",
    "play": "play",
    "check": "marking",
    "grade": "marking",
    "course": "handouts",
    "homework": "handouts",
}
NEEDS = {  # From the extra "testing".
    "check": ("hypothesis", "psutil", "IPython"),
    "grade": ("hypothesis", "psutil", "pytest"),
    "homework": ("hypothesis",),
}
READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows gives the second for a closed pipe.


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return run_command(sys.argv[1:] if argv is None else argv)
    except OSError as error:  # Each command reports on its own input, so this is about writing.
        return cannot_write(error)
    except KeyboardInterrupt:
        return INTERRUPTED


def run_command(argv: Sequence[str]) -> int:
    """Only the module of the command that is called gets imported."""
    try:
        options = read_arguments(argv)
        if problem := missing_extra(*NEEDS.get(options.verb, ())):
            return complain(problem, WRONG_CALL)
        module = import_module(f"bowling.cli.{MODULES[options.verb]}")
        status: int = getattr(module, f"run_{options.verb}")(options)
        return status
    finally:
        sys.stdout.flush()


def cannot_write(error: OSError) -> int:
    """Say why, unless the reader has simply left. Python must not try to flush again on exit."""
    has_left = error.errno in READER_HAS_LEFT and error.filename is None
    if not has_left:
        what = printable(str(error.filename or "The output"))
        with suppress(OSError):
            complain(f"{what} cannot be written: {error.strerror}.", WRONG_CALL)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return PIPE_CLOSED if has_left else WRONG_CALL
