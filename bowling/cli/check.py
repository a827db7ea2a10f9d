"""`bowling check SCORER...`: a verdict and a mark for each scorer, or notebook of the course."""

import os
import pickle
import re
import shlex
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from bowling.cli.marking.jobs import CHECK, Job
from bowling.cli.output import WRONG_CALL, complain, missing_extra

# No command holds these, so they can stand in for the characters that shlex must leave alone.
BACKSLASH, APOSTROPHE = "\0", "\ufffe"


def run(options: Namespace) -> int:
    if problem := missing_extra("hypothesis", "psutil", "IPython"):
        return complain(problem, WRONG_CALL)
    from bowling.cli.marking.class_run import mark_class

    if options.adapter and (options.command or not os.path.isfile(options.adapter)):
        options.parser.error("--adapter must be a Python file, and does not go with --command")
    jobs = read_jobs(options)
    with TemporaryDirectory() as folder:
        exam = str(Path(folder, "exam.pickle"))
        if scorers := sum(job.verb == "check" for job in jobs):
            save_exam(options, exam, with_clauses=scorers > 2)
        return mark_class([job._replace(exam=exam) for job in jobs], CHECK, options)


def save_exam(options: Namespace, path: str, with_clauses: bool) -> None:
    """The games are the same for all, so they are worked out once. A house rule may not pickle."""
    from bowling.testing.marking.examining.exam import exam_for

    exam = exam_for(options.rules)
    parts = {**vars(exam), "rules": None}
    if options.validation:
        parts["bad"] = exam.bad
    if with_clauses:
        parts["clauses"] = exam.clauses
    Path(path).write_bytes(pickle.dumps(parts))


def read_jobs(options: Namespace) -> list[Job]:
    """A job for each submission, or one for a command that takes no file."""
    from bowling.cli.marking.paths import expanded, submissions

    job = Job(
        "check",
        validation=options.validation,
        timeout=options.timeout,
        marks=options.marks,
        rules=options.rules_word,
        adapter=options.adapter and os.path.abspath(options.adapter),
    )
    if options.command is None:
        words = submissions(options.words) or options.parser.error("give a SCORER")
        return [one for word in words for one in jobs_for(word, job)]
    try:
        command = split_command(options.command) or options.parser.error("--command is empty")
    except ValueError as error:
        options.parser.error(f"--command: {error}")
    if bool(options.words) != ("{}" in options.command):
        options.parser.error("files and a {} in --command go together")
    return [
        job._replace(submission=file, command=[word.replace("{}", file) for word in command])
        for file in expanded(options.words)
    ] or [job._replace(submission=options.command, command=command)]


def jobs_for(word: str, job: Job) -> list[Job]:
    """The course's notebooks are marked one by one, by their exercises. All else is a scorer."""
    from bowling.cli.marking.paths import course_notebooks

    exercises = [job._replace(verb="course", submission=one) for one in course_notebooks(word)]
    return exercises or [job._replace(submission=word)]


def split_command(command: str) -> list[str]:
    r"""The words of a command, in which paths of Windows may stand as they are.

    A backslash escapes only a space or a quote, and an apostrophe inside a name is no quote.

    >>> split_command(r'"C:\Program Files\node.exe" .\kata.js my\ file')
    ['C:\\Program Files\\node.exe', '.\\kata.js', 'my file']
    >>> split_command(r"node C:\Users\O'Neil\kata.js 'two words'")
    ['node', "C:\\Users\\O'Neil\\kata.js", 'two words']
    """

    def with_apostrophes_hidden(word: re.Match[str]) -> str:
        return (
            word[0]
            if word[0].startswith("-")
            else re.sub(r"(?<=\w)'(?=[\w\\/])", APOSTROPHE, word[0])
        )

    protected = re.sub(
        r"""\\(?![ "'])""", BACKSLASH, re.sub(r"\S+", with_apostrophes_hidden, command)
    )
    words = shlex.split(protected)
    return [word.replace(BACKSLASH, "\\").replace(APOSTROPHE, "'") for word in words]
