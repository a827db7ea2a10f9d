"""The lines of a student's code that a call runs."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from bowling.watching.whose_code import Place, is_a_students


def lines_run(call: Callable[[], object]) -> list[Place]:
    """Each line once, in the order in which they were first run."""
    found: dict[tuple[str, int], None] = {}

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        return on_line if is_a_students(frame) else None

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            found[frame.f_code.co_filename, frame.f_lineno] = None
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        call()
    finally:
        sys.settrace(before)
    return [Place(file, line) for file, line in found if file != "<string>"]  # As in a dataclass.
