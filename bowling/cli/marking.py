"""`bowling check SCORER...` and `bowling grade TESTS...`."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from returns.pipeline import is_successful
from tqdm import tqdm

from bowling.classroom.batch import mark_all, read_class, record_for, with_exam
from bowling.classroom.exercises import read_exercises
from bowling.classroom.gradebook import (
    AT_THE_END,
    LINE_BY_LINE,
    summary,
)
from bowling.classroom.jobs import CHECK, GRADE, Columns, Job, Record
from bowling.classroom.notebooks import have_different_notebooks
from bowling.classroom.program import split_command
from bowling.classroom.roster import BadRoster, Roster, filled_in, read_roster
from bowling.classroom.submissions import CannotTell, HandIn, Skip
from bowling.classroom.supervisor import Supervisor
from bowling.cli.console import BAD_GAME, INTERRUPTED, OK, WRONG_CALL, complain, on_stop
from bowling.cli.outputs import caught_for, why_not_written, write_output, write_reports
from bowling.cli.rules import rules_file
from bowling.course.contents import lessons
from bowling.errors.quoting import printable

STOPPED = {"status": "error", "message": "The marking was stopped."}


def run_check(options: Namespace) -> int:
    refuse_a_wrong_call(options)
    job = job_of(options)._replace(
        marks=options.marks,
        adapter=options.adapter and os.path.abspath(options.adapter),
        command=command_of(options),
        style=options.style,
        style_cap=100 if options.style_cap is None else options.style_cap,
        exercises=options.exercises,
        entry=options.entry or "",
        notebooks=options.notebooks,
    )
    return mark_class(options.words or [options.command], job, CHECK, options)


def run_grade(options: Namespace) -> int:
    return mark_class(
        options.words, job_of(options)._replace(by_test=options.by_test), GRADE, options
    )


def job_of(options: Namespace) -> Job:
    rules = rules_file(options.rules_word or "") or options.rules
    return Job(options.verb, validation=options.validation, timeout=options.timeout, rules=rules)


def refuse_a_wrong_call(options: Namespace) -> None:
    refuse = options.parser.error
    if options.adapter and (options.command or not os.path.isfile(options.adapter)):
        refuse("--adapter must be a Python file, and does not go with --command")
    if options.command is None and not options.words:
        refuse("give a SCORER")
    if options.command is not None and bool(options.words) != ("{}" in options.command):
        refuse("files and a {} in --command go together")
    if options.command and (options.style or options.exercises):
        refuse("--style and --exercises are for Python, and do not go with --command")
    if options.entry and (options.command or options.exercises or options.adapter):
        refuse("--entry names the scorer, so it takes no --command, --adapter or --exercises")
    if options.notebooks and (options.command or options.entry or options.adapter or options.style):
        refuse("--notebooks takes no --command, --entry, --adapter or --style")
    numbers = [lesson.number for lesson in lessons()] if options.notebooks else []
    if not set(numbers) >= set(options.notebooks):
        refuse(f"--notebooks: give some of {', '.join(numbers)}")
    if options.style_cap is not None and not options.style:
        refuse("--style-cap goes with --style")
    if options.exercises and not is_successful(read := read_exercises(options.exercises)):
        refuse(printable(f"--exercises: {read.failure()}"))


def command_of(options: Namespace) -> list[str]:
    words: list[str] = []
    if options.command is not None:
        try:
            words = split_command(options.command) or options.parser.error("--command is empty")
        except ValueError as error:
            options.parser.error(f"--command: {error}")
    return words


def roster_of(options: Namespace) -> Roster | None:
    """It is read first, so that nobody waits for the marks to hear that it will not do."""
    if not options.roster:
        if options.column or options.feedback:
            options.parser.error("--column and --feedback go with --roster")
        return None
    if options.format not in ("text", "csv"):
        options.parser.error("--roster gives the roster back, so it takes no other --format")
    try:
        return read_roster(options.roster, options.column, options.feedback)
    except BadRoster as error:
        options.parser.error(printable(f"{options.roster}: {error}"))
        raise


def mark_class(words: Sequence[str], job: Job, columns: Columns, options: Namespace) -> int:
    roster = roster_of(options)
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Supervisor()) as supervisor,
    ):
        scratch = Path(folder).resolve()
        try:
            found = read_class(words, job, scratch, is_one_upload=options.format == "gradescope")
        except CannotTell as doubt:
            return complain(printable(str(doubt)), WRONG_CALL)
        for skip in (one for one in found if isinstance(one, Skip)):
            print(printable(f"Skipped {skip.label}: {skip.reason}."), file=sys.stderr)
        hand_ins = [one for one in found if isinstance(one, HandIn)]
        if problem := why_not_written(hand_ins, columns, options):
            return complain(printable(problem), WRONG_CALL)
        job = with_exam(job, hand_ins, options.rules, scratch, supervisor)
        if job.verb == "check" and not job.notebooks:
            job = job._replace(has_no_mean=have_different_notebooks(hand_ins, job))
        with caught_for(options.output) as printed:
            records, unmarked = print_as_they_come(job, hand_ins, supervisor, columns, options)
            is_all_placed = print_at_the_end(records, unmarked, columns, roster, options)
    if options.output:
        write_output(Path(options.output), printed.getvalue(), is_whole=not unmarked)
    is_all_written = not options.reports or write_reports(Path(options.reports), records, columns)
    if unmarked:
        labels = ", ".join(printable(one.label) for one in unmarked)
        return complain(f"Stopped. These are not marked: {labels}.", INTERRUPTED)
    passed = sum(record["status"] == "pass" for record in records)
    if len(records) > 1:
        partly = sum(bool(record.get("left_out")) for record in records)
        of_those = f", {partly} of them on part of the games" if partly else ""
        print(f"{passed} of {len(records)} pass{of_those}.", file=sys.stderr)
    if not is_all_written or not is_all_placed:
        return WRONG_CALL
    return OK if passed == len(records) else BAD_GAME


def print_as_they_come(
    job: Job,
    hand_ins: Sequence[HandIn],
    supervisor: Supervisor,
    columns: Columns,
    options: Namespace,
) -> tuple[list[Record], list[HandIn]]:
    """Gives the records, and the hand-ins that were not marked because of Ctrl-C."""
    records, unmarked = [], []
    is_hidden = len(hand_ins) == 1 or not sys.stderr.isatty()
    with (
        on_stop(lambda _: supervisor.stop.set()),
        closing(mark_all(job, hand_ins, supervisor)) as answers,
        tqdm(total=len(hand_ins), disable=is_hidden, leave=False, unit=" submissions") as bar,
    ):
        for hand_in, answer in zip(hand_ins, answers, strict=True):
            if answer is None:
                unmarked.append(hand_in)
            if answer or options.format == "gradescope":
                records.append(record_for(hand_in, answer or STOPPED, columns))
                if options.format in LINE_BY_LINE and not options.roster:
                    bar.write(LINE_BY_LINE[options.format](records[-1]))
                bar.update()
    return records, unmarked


def print_at_the_end(
    records: list[Record],
    unmarked: list[HandIn],
    columns: Columns,
    roster: Roster | None,
    options: Namespace,
) -> bool:
    """What needs all the records, or those done before Ctrl-C. False if some reached no row."""
    if roster:
        stopped = [record_for(one, {"is_stopped": True}, columns) for one in unmarked]
        data, sentences, has_lost_work = filled_in(roster, records + stopped, options.keep)
        sys.stdout.buffer.write(data)
        for sentence in sentences:
            print(sentence, file=sys.stderr)
        return not has_lost_work
    if options.format in AT_THE_END and records:
        sys.stdout.buffer.write(AT_THE_END[options.format](records, columns))
    elif options.format == "text" and len(records) > 1:
        print(summary(records, columns))
    return True
