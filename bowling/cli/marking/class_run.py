"""All the hand-ins of a class, a few at a time, with their records printed in order."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from tqdm import tqdm

from bowling.cli.marking.gradebook import AT_THE_END, LINE_BY_LINE, as_text, marks_of, summary, who
from bowling.cli.marking.hand_ins import HandIn, Reader, Skip
from bowling.cli.marking.jobs import Columns, Record
from bowling.cli.marking.roster import BadRoster, Roster, filled_in, read_roster
from bowling.cli.output import BAD_GAME, INTERRUPTED, OK, complain
from bowling.cli.signals import on_stop
from bowling.errors.quoting import printable

Mark = Callable[[HandIn, Event], Record | None]  # None if the run was stopped first.

LONGEST_NAME = 60
STOPPED = {"status": "error", "message": "The marking was stopped."}


def read_class(reader: Reader, options: Namespace) -> list[HandIn]:
    """Gradescope gives one student's upload at a time, whatever is in it."""
    if options.format == "gradescope":
        return [reader.as_one(options.words)]
    found = reader.hand_ins(options.words)
    for skip in found:
        if isinstance(skip, Skip):
            print(printable(f"Skipped {skip.label}: {skip.reason}."), file=sys.stderr)
    return [one for one in found if isinstance(one, HandIn)]


def roster_of(options: Namespace) -> Roster | None:
    """It is read first, so that nobody waits for the marks to hear that it will not do."""
    if not options.roster:
        return options.parser.error("--column goes with --roster") if options.column else None
    if options.format not in ("text", "csv"):
        options.parser.error("--roster prints the roster, so it takes no other --format")
    try:
        return read_roster(options.roster, options.column)
    except BadRoster as error:
        options.parser.error(printable(f"{options.roster}: {error}"))
        raise


def mark_class(
    hand_ins: Sequence[HandIn],
    mark: Mark,
    columns: Columns,
    roster: Roster | None,
    options: Namespace,
) -> int:
    if options.reports:
        Path(options.reports).mkdir(parents=True, exist_ok=True)
    records: list[Record] = []
    unmarked: list[str] = []
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    is_hidden = len(hand_ins) == 1 or not sys.stderr.isatty()
    with (
        ThreadPoolExecutor(cores) as pool,
        stop_signal() as stop,
        tqdm(total=len(hand_ins), disable=is_hidden, leave=False, unit=" submissions") as bar,
    ):
        answers = pool.map(lambda one: answer_for(one, mark, stop), hand_ins)
        for hand_in, answer in zip(hand_ins, answers, strict=True):
            if answer is None:
                unmarked.append(printable(hand_in.label))
            if answer or options.format == "gradescope":
                records.append(record_for(hand_in, answer or STOPPED, columns))
                if options.format in LINE_BY_LINE and not roster:
                    bar.write(LINE_BY_LINE[options.format](records[-1]))
                bar.update()
    report(records, columns, roster, options)
    if unmarked:
        return complain(f"Stopped. These are not marked: {', '.join(unmarked)}.", INTERRUPTED)
    passed = sum(record["status"] == "pass" for record in records)
    if len(records) > 1:
        partly = sum(bool(record.get("left_out")) for record in records)
        of_those = f", {partly} of them on part of the games" if partly else ""
        print(f"{passed} of {len(records)} pass{of_those}.", file=sys.stderr)
    return OK if passed == len(records) else BAD_GAME


def answer_for(hand_in: HandIn, mark: Mark, stop: Event) -> Record | None:
    if hand_in.problem:
        return {"status": "error", "message": printable(hand_in.problem)}
    return mark(hand_in, stop)


def record_for(hand_in: HandIn, answer: Record, columns: Columns) -> Record:
    """Files get back the names by which the teacher knows them."""
    files = [hand_in.labels.get(file, file) for file in answer.get("file", "").split("; ")]
    return {
        **dict.fromkeys([*columns.fields, *columns.last]),
        **answer,
        "submission": hand_in.label,
        "file": "; ".join(files) or None,
        "student": hand_in.student,
        "student_id": hand_in.student_id,
    }


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that a signal sets, as does leaving the block, so that no child is left running."""
    stop = Event()
    try:
        with on_stop(lambda _: stop.set()):
            yield stop
    finally:
        stop.set()


def report(
    records: list[Record], columns: Columns, roster: Roster | None, options: Namespace
) -> None:
    """What needs all the records. After Ctrl-C, it has those that were done."""
    if roster:
        data, sentences = filled_in(roster, records)
        sys.stdout.buffer.write(data)
        for sentence in [*sentences, *about_fewer_exercises(records)]:
            print(sentence, file=sys.stderr)
    elif options.format in AT_THE_END and records:
        sys.stdout.buffer.write(AT_THE_END[options.format](records, columns))
    elif options.format == "text" and len(records) > 1:
        print(summary(records, columns))
    if options.reports:
        texts = {"summary": summary(records, columns)}
        for record in records:
            texts[free_name(who(record), record["student"], texts)] = as_text(record)
        for name, text in texts.items():
            Path(options.reports, f"{name}.txt").write_text(text + "\n", "utf-8", "replace")


def about_fewer_exercises(records: list[Record]) -> list[str]:
    """We do not know which notebooks were asked for, so a missing one costs nothing. We say so."""
    most = max(map(len, map(marks_of, records)), default=0)
    fewer = [who(record) for record in records if 0 < len(marks_of(record)) < most]
    if not fewer:
        return []
    return [f"These are marked on fewer notebooks than others: {'; '.join(fewer)}."]


def free_name(title: str, student: str | None, taken: Sequence[str] | dict[str, str]) -> str:
    """A file name that every system takes, that shows the student, and that no other report has.

    >>> free_name("../class/Zoë Lee/kata.py", None, []), free_name("Summary", None, ["summary"])
    ('class-Zoë-Lee-kata-py', 'Summary-2')
    """
    name = "-".join(re.findall(r"\w+", title))
    if len(name) > LONGEST_NAME:  # Its end has the student's name, unless a long file follows that.
        name = (
            "-".join(re.findall(r"\w+", student or ""))[:LONGEST_NAME] or name[-2 * LONGEST_NAME :]
        )
    name = name or "report"
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(one for one in names if one.lower() not in map(str.lower, taken))
