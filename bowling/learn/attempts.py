"""One watched call of an answer: what it gave, printed and used."""

from collections.abc import Callable
from types import FrameType
from typing import Any

from bowling.watching.call_graph import home_of
from bowling.watching.calls import quoted_line
from bowling.watching.console import Console
from bowling.watching.tracer import MOST_SECONDS, Tracer
from bowling.watching.whose_code import is_our_work_for_them

# A student may look at frames and rules, and the course may hand them functions of its own.
NOT_THE_WORK = ("bowling.core.rules", "bowling.course")


class Attempt:
    def __init__(self, answer: Any, seconds: float = MOST_SECONDS, notes_ours: bool = True):
        on_other_call = self.note_if_ours if notes_ours else None
        self.run = Tracer(home_of(answer), seconds=seconds, on_other_call=on_other_call)
        self.console = Console(on_first_output=self.note_the_print)
        self.ours: list[str] = []  # The functions of this package that it called.
        self.printed_at = ""

    def make(self, call: Callable[[], Any]) -> "Attempt":
        with self.console.catching():
            self.run.run(call)
        return self

    def note_the_print(self) -> None:
        if self.run.under_way:
            _, call = self.run.under_way[-1]
            self.printed_at = quoted_line(call.code, call.line)

    def note_if_ours(self, frame: FrameType) -> None:
        if is_our_work_for_them(frame, self.run.is_theirs, allowed=NOT_THE_WORK):
            self.ours.append(frame.f_code.co_name)

    @property
    def blank(self) -> str | None:
        """The name of a function that still returns `...`."""
        return next((one.name for one in self.run.seen if one.returned is ...), None)
