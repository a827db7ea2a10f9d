"""`bowling check`: each submission is checked in a child process, and all are reported in order.

verdict     what a child is asked, and what it answers
supervisor  the parent's side: starting a child and ending it
child       the child's side, with `submission` for Python and `program` for other languages
"""

import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

from tqdm import tqdm

from bowling.cli.check.supervisor import supervise
from bowling.cli.check.verdict import Job, Verdict
from bowling.cli.formats import csv_line, json_line
from bowling.cli.output import BAD_GAME, INTERRUPTED, OK, WRONG_CALL, complain
from bowling.cli.signals import on_stop
from bowling.errors.extras import require
from bowling.errors.quoting import printable


def run(options: Namespace) -> int:
    try:
        require("hypothesis", extra="testing")
    except ModuleNotFoundError as error:
        return complain(error, WRONG_CALL)
    jobs = read_jobs(options)
    if options.format == "csv":
        print(csv_line(Verdict._fields[:-1]))
    passed, hidden = 0, len(jobs) == 1 or not sys.stderr.isatty()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with (
        ThreadPoolExecutor(cores) as pool,
        stop_signal() as stop,
        tqdm(total=len(jobs), disable=hidden, leave=False, unit=" scorers") as bar,
    ):
        for verdict in pool.map(partial(supervise, timeout=options.timeout, stop=stop), jobs):
            if stop.is_set():
                return INTERRUPTED
            bar.write(written(verdict, options.format))
            bar.update()
            passed += verdict.status == "pass"
    if len(jobs) > 1:
        print(f"{passed} of {len(jobs)} pass.", file=sys.stderr)
    return OK if passed == len(jobs) else BAD_GAME


def read_jobs(options: Namespace) -> list[Job]:
    """A job for each file, or one for a command that takes none."""
    job = partial(Job, marks=options.marks, validation=options.validation)
    if options.command is None:
        return [job(word, []) for word in options.words] or options.parser.error("give a SCORER")
    try:
        command = shlex.split(options.command) or options.parser.error("--command is empty")
    except ValueError as error:
        options.parser.error(f"--command: {error}")
    if bool(options.words) != ("{}" in options.command):
        options.parser.error("files and a {} in --command go together")
    each = [job(file, [word.replace("{}", file) for word in command]) for file in options.words]
    return each or [job(options.command, command)]


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that a signal sets, as does leaving the block, so that no child is left running."""
    stop = Event()
    try:
        with on_stop(lambda _: stop.set()):
            yield stop
    finally:
        stop.set()


def written(verdict: Verdict, form: str) -> str:
    if form == "json":
        return json_line(Verdict._fields, verdict)
    if form == "csv":
        cells = (" ".join(map(str, v)) if isinstance(v, list) else v for v in verdict[:-1])
        return csv_line(cells)
    body = [verdict.report or verdict.message, *filter(None, [verdict.note]), ""]
    return "\n".join([f"{printable(verdict.submission)}: {verdict.status}", *body])
