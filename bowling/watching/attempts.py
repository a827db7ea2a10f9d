"""One watched call of an answer: what it gave, printed, used and changed."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from types import FrameType
from typing import Any

from toolz import pipe

from bowling.watching.call_graph import globals_of
from bowling.watching.calls import quoted_line
from bowling.watching.changes import Changes
from bowling.watching.console import Console
from bowling.watching.tracer import MOST_SECONDS, Tracer
from bowling.watching.whose_code import is_our_work_for_them

NOT_THE_WORK = ("bowling.course",)  # The course may hand a student functions of its own.


class Attempt:
    """To see what changes is slow. It is done only if we get the `owners` of any state."""

    def __init__(
        self,
        answer: Any,
        seconds: float = MOST_SECONDS,
        notes_ours: bool = True,
        owners: Sequence[object] = (),
    ) -> None:
        self.owners, self.changes = owners, Changes()
        self.run = Tracer(
            globals_of(answer),
            seconds=seconds,
            on_other_call=self.note_the_call if notes_ours else None,
            on_event=self.changes.on_event if owners else None,
        )
        self.console = Console(on_first_output=self.note_the_print)
        self.ours: dict[str, str] = {}  # The functions of ours that it called, and their modules.
        self.piped: list[Any] = []  # What it put into toolz's `pipe`.
        self.printed_at = ""

    def make(self, call: Callable[[], Any]) -> "Attempt":
        changes = self.changes.watching(self.owners, self.run.under_way)
        with self.console.catching(), changes if self.owners else nullcontext():
            self.run.run(call)
        return self

    def note_the_print(self) -> None:
        if self.run.under_way:
            _, call = self.run.under_way[-1]
            self.printed_at = quoted_line(call.code, call.line)

    def note_the_call(self, frame: FrameType) -> None:
        if frame.f_code is pipe.__code__:
            self.piped.append(frame.f_locals["data"])
        if is_our_work_for_them(frame, self.run.is_theirs, allowed=NOT_THE_WORK):
            self.ours[frame.f_code.co_name] = frame.f_globals.get("__name__", "")

    @property
    def blank(self) -> str | None:
        """The name of a function that still returns `...`."""
        return next((one.name for one in self.run.seen if one.returned is ...), None)
