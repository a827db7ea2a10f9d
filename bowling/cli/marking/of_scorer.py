"""In the child: the record of one scorer."""

import gc
import os
import pickle
import time
from dataclasses import fields
from functools import partial
from pathlib import Path

from bowling.cli.marking.job_parts import existing, rules_of, timer_of
from bowling.cli.marking.jobs import Job, Record, Save, split_name
from bowling.cli.marking.program import from_program
from bowling.cli.marking.supervisor import cpu_seconds
from bowling.core.rules import Rules
from bowling.notation.writer import notate
from bowling.testing.calling.answers import NoScore, has_hung
from bowling.testing.calling.formats import FORMATS
from bowling.testing.calling.usual import ONE_GAME
from bowling.testing.marking.checking import Check, check_files, check_program
from bowling.testing.marking.examining.exam import Exam
from bowling.testing.marking.explaining.reports import Checked, Counterexample
from bowling.testing.marking.explaining.verdict import report_in
from bowling.watching.clock import WorkClock

OUR_SHARE = 0.85  # Of the time. The rest is for writing the record.
FEWEST_GAMES = 100  # With fewer, to say "pass" would be a guess.


def record_of(job: Job, scratch: Path, save: Save) -> Record:
    exam = load_exam(job)
    gc.freeze()  # The games are many, and none will ever be garbage.
    check = Check(
        exam,
        job.validation,
        seconds=OUR_SHARE * job.timeout - time.process_time(),
        timer=timer_of(min(ONE_GAME, job.timeout / 8)),
        style=tuple(job.style),
        formats=tuple(form for form in FORMATS if form.marks or not job.marks),
        clock=WorkClock(partial(cpu_seconds, os.getpid())) if job.command else WorkClock(),
    )
    check.timer.on_wait = partial(save_the_game, save, exam.rules)
    if job.command:
        program = from_program(list(job.command), job.marks, exam.rules)
        return as_record(report_in(check_program(program, check)))
    word, name = split_name(job.submission)
    path, adapter = existing(word), Path(job.adapter) if job.adapter else None
    verdict, file = check_files(path, name, adapter, scratch, check)
    marked = os.path.normpath(os.path.join(word, os.path.relpath(file, path)))
    return {**as_record(report_in(verdict)), "file": marked}


def load_exam(job: Job) -> Exam:
    parts = {**pickle.loads(Path(job.exam).read_bytes()), "rules": rules_of(job)}
    exam = Exam(**{one.name: parts[one.name] for one in fields(Exam)})
    vars(exam).update(parts)  # The bad games and the clauses, if the parent has worked them out.
    return exam


def save_the_game(save: Save, rules: Rules, *arguments: object) -> None:
    """A call that sleeps or waits cannot be ended from inside, so the parent may have to."""
    match arguments:
        case [tuple(rolls)]:
            line = notate(rolls, rules=rules).value_or(str(list(rolls)))
            message = f"It did not come back from this game: {line}"
            save({"status": "timeout", "rolls": list(rolls), "message": message})


def as_record(report: Checked | Counterexample) -> Record:
    record = {
        "message": report.verdict,
        "note": report.note,
        "mark": report.mark,
        "called_as": report.called_as,
        "skills": dict(report.skills),
        "style": report.style or None,
    }
    if isinstance(report, Checked):
        if report.left_out and report.covering + report.random < FEWEST_GAMES:
            slow = f"It is too slow to judge. {report.left_out} Try a longer --timeout."
            return {**record, "status": "timeout", "message": slow, "mark": None, "skills": None}
        return {**record, "status": "pass", "left_out": report.left_out or None}
    if report.actual == report.expected:  # Only its style is wrong, so there is no game to show.
        return {**record, "status": "fail", "report": str(report)}
    return {
        **record,
        "status": "timeout" if has_hung(report.actual) else "fail",
        "mistake": report.mistake.name if report.mistake else None,
        "rolls": list(report.rolls),
        "expected": report.expected if isinstance(report.expected, int) else None,
        "actual": str(report.actual) if isinstance(report.actual, NoScore) else report.actual,
        "report": str(report),
        "when": report.when,
        "line": report.line,
    }
