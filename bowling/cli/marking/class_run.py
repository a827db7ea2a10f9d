"""All the jobs of a class, a few at a time, with their records printed in order."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

from tqdm import tqdm

from bowling.cli.marking.gradebook import AT_THE_END, LINE_BY_LINE, as_text, summary
from bowling.cli.marking.jobs import Columns, Job, Record
from bowling.cli.marking.supervisor import supervise
from bowling.cli.output import BAD_GAME, INTERRUPTED, OK, complain
from bowling.cli.signals import on_stop
from bowling.errors.quoting import printable


def mark_class(jobs: Sequence[Job], columns: Columns, options: Namespace) -> int:
    if options.format == "gradescope" and len(jobs) > 1:
        options.parser.error("Gradescope marks one submission at a time, so give just one")
    if options.reports:
        Path(options.reports).mkdir(parents=True, exist_ok=True)
    records: list[Record] = []
    unmarked: list[str] = []
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    is_hidden = len(jobs) == 1 or not sys.stderr.isatty()
    with (
        ThreadPoolExecutor(cores) as pool,
        stop_signal() as stop,
        tqdm(total=len(jobs), disable=is_hidden, leave=False, unit=" submissions") as bar,
    ):
        for job, answer in zip(jobs, pool.map(partial(supervise, stop=stop), jobs), strict=True):
            if answer is None:
                unmarked.append(printable(job.submission))
                continue
            fields = dict.fromkeys([*columns.fields, *columns.last])
            record = {**fields, **answer, "submission": job.submission}
            records.append(record)
            if options.format in LINE_BY_LINE:
                bar.write(LINE_BY_LINE[options.format](record))
            bar.update()
    report(records, columns, options)
    if unmarked:
        return complain(f"Stopped. These are not marked: {', '.join(unmarked)}.", INTERRUPTED)
    passed = sum(record["status"] == "pass" for record in records)
    if len(jobs) > 1:
        partly = sum(bool(record.get("left_out")) for record in records)
        of_those = f", {partly} of them on part of the games" if partly else ""
        print(f"{passed} of {len(jobs)} pass{of_those}.", file=sys.stderr)
    return OK if passed == len(jobs) else BAD_GAME


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that a signal sets, as does leaving the block, so that no child is left running."""
    stop = Event()
    try:
        with on_stop(lambda _: stop.set()):
            yield stop
    finally:
        stop.set()


def report(records: list[Record], columns: Columns, options: Namespace) -> None:
    """What needs all the records. After Ctrl-C, it has those that were done."""
    if options.format in AT_THE_END and records:
        sys.stdout.buffer.write(AT_THE_END[options.format](records, columns))
    if options.format == "text" and len(records) > 1:
        print(summary(records, columns))
    if options.reports:
        texts = {"summary": summary(records, columns)}
        for record in records:
            texts[free_name(record["submission"], texts)] = as_text(record)
        for name, text in texts.items():
            Path(options.reports, f"{name}.txt").write_text(text + "\n", "utf-8", "replace")


def free_name(submission: str, taken: Sequence[str] | dict[str, str]) -> str:
    """A file name that every system takes, and that no other report has.

    >>> free_name("../class/Zoë Lee/kata.py", ["summary"]), free_name("Summary", ["summary"])
    ('class-Zoë-Lee-kata-py', 'Summary-2')
    """
    name = "-".join(re.findall(r"\w+", submission))[-60:] or "report"
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(one for one in names if one.lower() not in map(str.lower, taken))
