"""What a child process is asked, and what it answers. Both travel as JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple

# A row of the gradebook. Its status is "pass", "fail", "timeout", or "error" where there is no
# answer to judge. An error has no mark, which is not the same as a mark of 0.
Record = dict[str, Any]


class Job(NamedTuple):
    """With no `command`, the submission is Python. `exam` is the file that has the games."""

    verb: str
    submission: str = ""
    validation: bool = False
    timeout: float = 0
    marks: bool = False
    rules: str | None = None
    adapter: str | None = None
    command: Sequence[str] = ()
    exam: str = ""


class Columns(NamedTuple):
    """The fields of a record, those that CSV leaves out, and the one that names mistakes."""

    fields: tuple[str, ...]
    not_in_csv: tuple[str, ...]
    mistakes: str


CHECK = Columns(
    (
        *("submission", "status", "mistake", "rolls", "expected", "actual", "message", "note"),
        *("report", "mark", "when", "called_as", "skills"),
    ),
    not_in_csv=("report", "skills"),
    mistakes="mistake",
)
GRADE = Columns(
    ("submission", "status", "mark", "caught", "missed", "broken", "message", "report"),
    not_in_csv=("report",),
    mistakes="missed",
)


class Trouble(BaseException):
    """Ends the marking of a submission. A student's `except Exception` must not swallow it."""
