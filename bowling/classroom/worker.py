"""The child process: mark one submission, and write its record to a file."""

import faulthandler
import gc
import json
import os
import pickle
import sys
import time
from dataclasses import fields
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

import psutil

from bowling.classroom.jobs import Job, Record, Save, split_name
from bowling.classroom.program import from_program, in_a_copy
from bowling.classroom.supervisor import JOB, RECORD, SECONDS_BETWEEN_LOOKS, descendants, end
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors.quoting import printable
from bowling.marking import MarkingError, NeverLoaded
from bowling.marking.answers import Address, check_files
from bowling.marking.check import Check, check_program
from bowling.marking.exam import Exam
from bowling.marking.files import cells_of, files_of_tests
from bowling.marking.reports import Checked, Counterexample
from bowling.marking.verdict import report_in
from bowling.notation.writer import notate
from bowling.testing.answers import NoScore, has_hung
from bowling.testing.calls import SECONDS_FOR_A_GAME
from bowling.testing.formats import FORMATS
from bowling.watching.console import Console
from bowling.watching.limits import IDLE, Timer, WorkClock
from bowling.watching.loading import defined_in_file

OUR_SHARE = 0.85  # Of the time. The rest is for writing the record.
FEWEST_GAMES = 100  # With fewer, to say "pass" would be a guess.
SECONDS_FOR_A_STATEMENT = 4.0


def main(folder: str, marker: str) -> NoReturn:
    """`marker` is the id of the process that supervises this one."""
    job, answer = job_in(Path(folder)), Path(folder, RECORD)
    del sys.argv[1:]
    # If the marker is killed, it cannot end us. So a thread watches for that.
    Thread(target=leave_with, args=(psutil.Process(int(marker)),), daemon=True).start()
    # That thread cannot run during one long call into C, but this last limit still holds.
    faulthandler.dump_traceback_later(job.timeout / IDLE, exit=True)

    def save(record: Record) -> None:
        draft = answer.with_suffix(".draft")  # We may be ended in the middle of writing.
        draft.write_text(json.dumps(record))
        draft.replace(answer)

    def save_for_now(record: Record) -> None:
        """It may say "timeout" only if that is how we end."""
        save({**record, "is_unfinished": record["status"] == "timeout"})

    scratch = answer.resolve().with_name("scratch")
    scratch.mkdir()
    try:
        save(MARKERS[job.verb](job, scratch, save_for_now))
    except MarkingError as error:
        status = "timeout" if isinstance(error, NeverLoaded) else "error"
        save({"status": status, "message": printable(str(error))})
    leave()


def job_in(folder: Path) -> Job:
    job: Job = pickle.loads((folder / JOB).read_bytes())
    return job


def leave_with(marker: psutil.Process) -> NoReturn:
    while marker.is_running() and marker.status() != psutil.STATUS_ZOMBIE:
        time.sleep(SECONDS_BETWEEN_LOOKS)
    leave()


def leave() -> NoReturn:
    end(descendants(os.getpid()))
    os._exit(0)  # A thread that the student left running must not keep us waiting.


def existing(word: str) -> Path:
    if not os.path.exists(word):
        raise MarkingError(f"There is no file {word}.")
    return Path(word).resolve()


def timer_of(limit: float) -> Timer:
    process = psutil.Process()
    return Timer(limit, memory=lambda: process.memory_info().rss)


def rules_of(job: Job) -> Rules:
    if isinstance(job.rules, Rules):
        # `TEN_PIN` has remembered much in the clean parent, and a copy of it has not.
        return TEN_PIN if job.rules == TEN_PIN else job.rules
    rules: Rules = defined_in_file(job.rules, "RULES", example="").unwrap()
    return rules


def record_of_scorer(job: Job, scratch: Path, save: Save) -> Record:
    exam = load_exam(job)
    gc.freeze()  # The games are many, and none will ever be garbage.
    check = Check(
        exam,
        job.validation,
        seconds=OUR_SHARE * job.timeout - time.process_time(),
        timer=timer_of(min(SECONDS_FOR_A_GAME, job.timeout / 8)),
        style=tuple(job.style),
        style_cap=job.style_cap,
        formats=tuple(form for form in FORMATS if form.marks or not job.marks),
        clock=WorkClock(with_ended_children if job.command else time.process_time),
    )
    check.timer.on_wait = partial(save_the_game, save, exam.rules)
    if job.command:
        command = list(job.command)
        if job.submission:
            command = in_a_copy(command, existing(job.submission), scratch)
        program = from_program(command, job.marks, exam.rules)
        return as_record(report_in(check_program(program, check)))
    word, name = split_name(job.submission)
    path, adapter = existing(word), Path(job.adapter) if job.adapter else None
    only = Address(*job.only) if job.only else None
    answers, verdict, unmarked = check_files(path, name, adapter, scratch, check, only)
    if verdict is None:
        return {"answers": answers, "unmarked": unmarked}
    marked = os.path.normpath(os.path.join(word, answers[0].file))
    return {**as_record(report_in(verdict)), "file": marked, "unmarked": unmarked}


def with_ended_children() -> float:
    """Seconds of CPU time. A program has ended by the time that we read its answers."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


@cache
def parts_of_exam(file: str) -> dict[str, Any]:
    """A clean parent reads them once, for all its children."""
    return dict(pickle.loads(Path(file).read_bytes()))


def load_exam(job: Job) -> Exam:
    parts = {**parts_of_exam(job.exam), "rules": rules_of(job)}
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
        "rests_on_a_guess": report.rests_on_a_guess,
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


def record_of_tests(job: Job, scratch: Path, save: Save) -> Record:
    from bowling.marking.suites import grade_files  # pytest is slow to import.

    path, timer = existing(job.submission), timer_of(job.timeout / 6)
    grade = grade_files(path, rules_of(job), job.validation, scratch, timer, job.by_test)
    table = grade.by_test if job.by_test and not grade.problem else {}
    by_test = {name: [mistake.name for mistake in caught] for name, caught in table.items()}
    return {
        **({"by_test": by_test} if job.by_test else {}),
        "status": "error" if grade.problem else "fail" if grade.missed else "pass",
        "mark": grade.mark,
        "caught": None if grade.problem else [mistake.name for mistake in grade.caught],
        "missed": None if grade.problem else [mistake.name for mistake in grade.missed],
        "broken": list(grade.broken),
        "message": grade.verdict,
        "report": f"{grade}\n\n{table}" if table else str(grade),
        "file": "; ".join(map(str, files_of_tests(Path(job.submission))))
        if path.is_dir()
        else job.submission,
    }


def record_of_notebook(job: Job, scratch: Path, save: Save) -> Record:
    """The record is saved after each exercise, in case the time runs out at a later one."""
    # A scorer needs none of the course, which is slow to import.
    from bowling.classroom.exercises import exercise, read_exercises, record_of_exercises
    from bowling.course.submitted import exercises_of, mark_notebook
    from bowling.learn.feedback import Feedback

    own = read_exercises(job.exercises).unwrap() if job.exercises else {}
    cells, timer = cells_of(existing(job.submission)), timer_of(SECONDS_FOR_A_STATEMENT)
    found = {name: exercise(name) for name in (*exercises_of(cells), *own)}

    def keep(name: str, feedback: Feedback) -> None:
        found[name] = exercise(name, feedback.status, str(feedback))
        save(record_of_exercises(list(found.values())))

    os.environ["MPLBACKEND"] = "agg"  # A plot must open no window.
    os.chdir(scratch)
    with timer.timing(), Console().catching():
        too_new = mark_notebook(cells, own, timer, keep)
    if too_new and any(one["status"] != "right" for one in found.values()):
        raise MarkingError(f"{too_new} Mark it with the Python in which it was written.")
    return record_of_exercises(list(found.values()))


MARKERS = {"check": record_of_scorer, "grade": record_of_tests, "course": record_of_notebook}

if __name__ == "__main__":
    main(*sys.argv[1:])
