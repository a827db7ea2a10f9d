"""Catch what other people's code prints, and give it no keyboard."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock, get_ident
from typing import Any
from warnings import catch_warnings

MOST_CHARACTERS_KEPT = 400
ONE_AT_A_TIME = RLock()  # The standard streams belong to the whole process, so threads take turns.


class Switch:
    """One stream for the thread that made it, and another for every other thread."""

    def __init__(self, ours: Any, others: Any) -> None:
        self.thread, self.ours, self.others = get_ident(), ours, others

    def __getattr__(self, name: str) -> Any:
        return getattr(self.ours if get_ident() == self.thread else self.others, name)


class Console(io.RawIOBase):
    """Output is counted and thrown away, all but its start. So no loop can flood a notebook."""

    name = "<stdout>"

    def __init__(self, on_first_output: Callable[[], object] = lambda: None) -> None:
        self.on_first_output = on_first_output
        self.printed = ""
        self.lines = 0

    @contextmanager
    def catching(self) -> Iterator[None]:
        """The streams are real text files, since code may ask for `buffer` or `reconfigure`."""
        output = io.TextIOWrapper(self, "utf-8", "replace", newline="", write_through=True)
        with ONE_AT_A_TIME, catch_warnings(action="ignore"):
            before = sys.stdin, sys.stdout, sys.stderr, builtins.input
            sys.stdin, builtins.input = io.TextIOWrapper(io.BytesIO(), "utf-8"), read_a_line
            sys.stdout, sys.stderr = Switch(output, sys.stdout), Switch(output, sys.stderr)
            try:
                yield
            finally:
                sys.stdin, sys.stdout, sys.stderr, builtins.input = before

    def write(self, data: Any) -> int:
        if len(self.printed) < MOST_CHARACTERS_KEPT and data:
            if not self.printed:
                self.on_first_output()
            self.printed += bytes(data[:MOST_CHARACTERS_KEPT]).decode(errors="replace")
        self.lines += bytes(data).count(b"\n")
        return len(data)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It stays open, whatever their code does."""


def read_a_line(prompt: object = "", /) -> str:
    """`input` without its prompt. In a notebook, the real one would open a box and wait."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("input() has nothing more to read")
    return str(line).removesuffix("\n")
