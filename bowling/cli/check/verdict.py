"""What a child process is asked, and what it answers. Both travel as JSON."""

from typing import Literal, NamedTuple


class Job(NamedTuple):
    """With no `command`, the submission is a Python file."""

    submission: str
    command: list[str]
    marks: bool
    validation: bool


class Verdict(NamedTuple):
    """A row of the gradebook. "fail" is a wrong answer; "error" is no answer to judge."""

    submission: str
    status: Literal["pass", "fail", "error", "timeout"]
    mistake: str | None = None
    rolls: list[int] | None = None
    expected: int | None = None
    actual: int | str | None = None
    message: str = ""
    note: str | None = None
    report: str | None = None


class Trouble(BaseException):
    """Ends the check of a submission. A student's `except Exception` must not swallow it."""
