"""The child process: check one submission, and write the verdict to a file."""

import io
import json
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from returns.pipeline import is_successful

from bowling.cli.check.program import from_program
from bowling.cli.check.submission import from_file
from bowling.cli.check.verdict import Job, Trouble, Verdict
from bowling.errors.quoting import printable
from bowling.testing.calling.adapters import NoScore
from bowling.testing.checking.check import check_scorer


class Sink(io.StringIO):
    """Output that is thrown away, all but the first words."""

    first = ""

    def write(self, text: str) -> int:
        self.first = self.first or printable(text[:60])
        return len(text)


class NoKeyboard(io.StringIO):
    def read(self, *_: Any) -> NoReturn:
        raise Trouble("It asks for input(). A scorer should take the rolls as its argument.")

    readline = readlines = __next__ = read


def judge(job: Job) -> Verdict:
    try:
        scorer = from_program(job.command, job.marks) if job.command else from_file(job)
        result = check_scorer(scorer, validation=job.validation)
    except Trouble as trouble:
        return Verdict(job.submission, "error", message=printable(str(trouble)))
    if is_successful(result):
        return Verdict(job.submission, "pass", message=str(result.unwrap()))
    found = result.failure()
    return Verdict(
        job.submission,
        "fail",
        mistake=found.mistake.name if found.mistake else None,
        rolls=list(found.rolls),
        expected=found.expected if isinstance(found.expected, int) else None,
        actual=str(found.actual) if isinstance(found.actual, NoScore) else found.actual,
        message=found.verdict,
        report=str(found),
    )


def main(job: str, answer: str) -> None:
    sys.stdin = NoKeyboard()
    sys.stdout = sys.stderr = sink = Sink()
    del sys.argv[1:]
    verdict = judge(Job(*json.loads(job)))
    note = f"Note: it also prints, starting with {sink.first!r}." if sink.first else None
    Path(answer).write_text(json.dumps(verdict._replace(note=note)))
    os._exit(0)  # A thread that the student left running must not keep us waiting.


if __name__ == "__main__":
    main(*sys.argv[1:])
