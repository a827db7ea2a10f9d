"""In the child: the record of one scorer."""

import gc
import os
import pickle
import time
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from returns.pipeline import is_successful

from bowling.cli.marking.jobs import Job, Record
from bowling.cli.marking.program import from_program
from bowling.cli.marking.scorer import clean_slate, find_scorer
from bowling.cli.marking.short_cut import on_its_own
from bowling.cli.marking.submission import NeverLoaded, load_submission
from bowling.cli.rules import read_rules
from bowling.core.rules import TEN_PIN
from bowling.notation.writer import Written, line_of
from bowling.testing.calling.adapters import adapter_of
from bowling.testing.calling.answers import NoScore, has_hung
from bowling.testing.calling.forms import FORMS
from bowling.testing.calling.shared_state import nothing
from bowling.testing.calling.watch import ONE_GAME, Watch
from bowling.testing.checking.check import Outcome, changed, printed, sit
from bowling.testing.checking.exam import Exam
from bowling.testing.checking.sitting import Sitting

OUR_SHARE = 0.85  # Of the time that is left. The rest is for writing the record.
FEWEST_GAMES = 100  # With fewer, to say "pass" would be a guess.


def record_of(job: Job, deadline: float, scratch: Path, save: Callable[[Record], None]) -> Record:
    """`save` keeps a record for the parent, in case we do not live to return a better one."""
    exam, watch = load_exam(job), Watch(limit=min(ONE_GAME, job.timeout / 8))
    gc.freeze()  # The games are many, and none will ever be garbage.
    deadline = time.monotonic() + OUR_SHARE * (deadline - time.monotonic())
    if job.command:
        program = from_program(list(job.command), job.marks, exam.rules)
        return as_record(sit(Sitting(program, exam, watch, nothing, deadline), job.validation))
    with watch.watching():
        try:
            with watch.limited_to(job.timeout / 4):
                work = load_submission(job, exam.rules, watch)
            os.chdir(scratch)  # What we try may write files.
            forms = tuple(form for form in FORMS if form.marks or not job.marks)
            undo = clean_slate(work, exam.rules, watch)
            way, others = find_scorer(work, exam.rules, forms, watch, undo)
        except NeverLoaded as trouble:
            return {"status": "timeout", "message": str(trouble)}
        undo()
        scorer = on_its_own(adapter_of(way, exam.rules, watch, work.homes))
        sitting = Sitting(scorer, exam, watch, undo, deadline)
        watch.on_hang = lambda: save(hung_on(sitting))
        outcome = sit(sitting, job.validation)
    notes = [printed(watch) or ""]
    notes += [f"Note: {name} also gives scores, and was not checked." for name in others]
    return as_record(changed(outcome, note=" ".join(notes).strip() or None))


def load_exam(job: Job) -> Exam:
    parts = pickle.loads(Path(job.exam).read_bytes())
    parts["rules"] = read_rules(job.rules).unwrap() if job.rules else TEN_PIN
    exam = Exam(**{one.name: parts[one.name] for one in fields(Exam)})
    vars(exam).update(parts)  # The bad games too, if the parent has worked them out.
    return exam


def hung_on(sitting: Sitting) -> Record:
    """A call that sleeps or waits cannot be ended from inside, so the parent may have to."""
    line = line_of(Written(sitting.asking, sitting.exam.rules))
    return {
        "status": "timeout",
        "rolls": list(sitting.asking),
        "message": f"It did not come back from this game: {line}",
        "called_as": sitting.scorer.called_as,
    }


def as_record(outcome: Outcome) -> Record:
    report = outcome.unwrap() if is_successful(outcome) else outcome.failure()
    record = {
        "message": report.verdict,
        "note": report.note,
        "mark": report.mark,
        "called_as": report.called_as,
        "skills": dict(report.skills),
    }
    if is_successful(outcome):
        checked = outcome.unwrap()
        if checked.left_out and checked.covering + checked.random < FEWEST_GAMES:
            slow = f"It is too slow to judge. {checked.left_out} Try a longer --timeout."
            return {**record, "status": "timeout", "message": slow, "mark": None, "skills": None}
        return {**record, "status": "pass"}
    found = outcome.failure()
    return {
        **record,
        "status": "timeout" if has_hung(found.actual) else "fail",
        "mistake": found.mistake.name if found.mistake else None,
        "rolls": list(found.rolls),
        "expected": found.expected if isinstance(found.expected, int) else None,
        "actual": str(found.actual) if isinstance(found.actual, NoScore) else found.actual,
        "report": str(found),
        "when": found.when,
    }
