"""The `bowling` command: the only layer that touches files, terminals and child processes."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bowling.cli.arguments import read_arguments
from bowling.cli.output import INTERRUPTED, PIPE_CLOSED


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status. Only that command's module is imported."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = read_arguments(sys.argv[1:] if argv is None else argv)
    try:
        status: int = import_module(f"bowling.cli.{options.module}").run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has left. Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
