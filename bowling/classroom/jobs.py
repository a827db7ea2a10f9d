"""What a child process is asked, and what it answers."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bowling.core.rules import TEN_PIN, Rules

# A row of the gradebook. Its status is "pass", "fail", "timeout", or "error" where there is no
# answer to judge. An error has no mark, which is not the same as a mark of 0.
Record = dict[str, Any]
# It keeps a record, in case a child does not live to give a better one.
Save = Callable[[Record], None]


class Job(NamedTuple):
    """With no `command`, the submission is Python. `exam` is the file that has the games."""

    verb: str
    submission: str = ""
    validation: bool = False
    timeout: float = 0
    marks: bool = False
    rules: Rules | str = TEN_PIN  # A house rule may not pickle, so a file of rules is run again.
    adapter: str | None = None
    command: Sequence[str] = ()
    exam: str = ""
    style: Sequence[str] = ()
    style_cap: int = 100
    exercises: str | None = None
    entry: str = ""  # As in "kata.py:score".
    by_test: bool = False
    only: Sequence[str] = ()  # The address of one answer, where a hand-in has several.
    notebooks: Sequence[str] = ()  # The numbers of those that were set, such as "2a".
    has_no_mean: bool = False  # Students handed in different notebooks, and none was named.


class Columns(NamedTuple):
    """The fields of a record, those that CSV leaves out, and the one that names mistakes.

    In CSV, the `last` fields come after the columns of the course's exercises.
    """

    fields: tuple[str, ...]
    not_in_csv: tuple[str, ...]
    mistakes: str
    last: tuple[str, ...] = ()


CHECK = Columns(
    (
        *("submission", "status", "mistake", "rolls", "expected", "actual", "message", "note"),
        *("report", "mark", "when", "called_as", "skills"),
    ),
    not_in_csv=("report", "skills"),
    mistakes="mistake",
    last=("left_out", "line", "file", "student", "student_id", "style"),
)
GRADE = Columns(
    ("submission", "status", "mark", "caught", "missed", "broken", "message", "report"),
    not_in_csv=("report",),
    mistakes="missed",
    last=("file", "student", "student_id"),
)


def split_name(word: str) -> tuple[str, str]:
    """The path and the name in "kata.py:score". The name may be missing."""
    path, colon, name = word.rpartition(":")
    return (
        (path, name) if colon and name.isidentifier() and not os.path.exists(word) else (word, "")
    )
