"""One watched call of an answer: what it gave, printed and used."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NoReturn

from bowling.learn.calls import quoted_line
from bowling.learn.compiled import home_of
from bowling.learn.watcher import MOST_SECONDS, Watcher

# A student may look at frames, rules and errors, and the course may hand them functions of its own.
NOT_THE_WORK = ("bowling.core.rules", "bowling.errors", "bowling.course")
MOST_PRINTED = 400  # Characters that are kept.


class Attempt(io.TextIOBase):
    """It stands in for the output too, so that a `print` in a loop cannot flood the notebook."""

    def __init__(self, answer: Any, seconds: float = MOST_SECONDS, notes_ours: bool = True):
        on_other_call = self.note_if_ours if notes_ours else None
        self.run = Watcher(home_of(answer), seconds=seconds, on_other_call=on_other_call)
        self.ours: list[str] = []  # The functions of this package that it called.
        self.printed = ""
        self.printed_at = ""

    def make(self, call: Callable[[], Any]) -> "Attempt":
        from unittest.mock import patch  # Slow to import, and `bowling explain` does not need it.

        with redirect_stdout(self), redirect_stderr(self), patch("builtins.input", no_keyboard):
            self.run.run(call)
        return self

    def write(self, text: str) -> int:
        if self.run.under_way and not self.printed:
            _, call = self.run.under_way[-1]
            self.printed_at = quoted_line(call.code, call.line)
        self.printed = (self.printed + text)[:MOST_PRINTED]
        return len(text)

    def note_if_ours(self, frame: FrameType) -> None:
        name, module = frame.f_code.co_name, module_of(frame)
        is_work = module.startswith("bowling.") and not module.startswith(NOT_THE_WORK)
        if is_work and name != "write" and self.is_their_doing(frame.f_back):
            self.ours.append(name)

    def is_their_doing(self, frame: FrameType | None) -> bool:
        """Did the student's code ask for it, perhaps through a library, or did our own?"""
        while frame and not self.run.is_theirs(frame):
            if module_of(frame).startswith("bowling."):
                return False
            frame = frame.f_back
        return frame is not None

    @property
    def blank(self) -> str | None:
        """The name of a function that still returns `...`."""
        return next((one.name for one in self.run.seen if one.returned is ...), None)


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def no_keyboard(prompt: object = "") -> NoReturn:
    raise EOFError("a check types nothing. Use the function's arguments in place of input()")
