"""One watched call of an answer: what it gave, printed, used and changed."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from types import FrameType
from typing import Any

from bowling.watching.call_graph import home_of
from bowling.watching.calls import quoted_line
from bowling.watching.changes import Changes
from bowling.watching.console import Console
from bowling.watching.tracer import MOST_SECONDS, Tracer
from bowling.watching.whose_code import is_our_work_for_them

# A student may look at frames and rules, and the course may hand them functions of its own.
NOT_THE_WORK = ("bowling.core.rules", "bowling.course")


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
            home_of(answer),
            seconds=seconds,
            on_other_call=self.note_if_ours if notes_ours else None,
            on_event=self.changes.on_event if owners else None,
        )
        self.console = Console(on_first_output=self.note_the_print)
        self.ours: list[str] = []  # The functions of this package that it called.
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

    def note_if_ours(self, frame: FrameType) -> None:
        if is_our_work_for_them(frame, self.run.is_theirs, allowed=NOT_THE_WORK):
            self.ours.append(frame.f_code.co_name)

    @property
    def blank(self) -> str | None:
        """The name of a function that still returns `...`."""
        return next((one.name for one in self.run.seen if one.returned is ...), None)
