"""In the child: the record of one of the course's notebooks, with a mark for each exercise."""

import os
from pathlib import Path

from bowling.cli.marking.exercise_marks import exercise, record_of_exercises
from bowling.cli.marking.job_parts import existing, timer_of
from bowling.cli.marking.jobs import Job, Record, Save
from bowling.cli.marking.own_exercises import read_exercises
from bowling.course.submitted import exercises_of, mark_notebook
from bowling.earlier.helper_files import offer_helper_files
from bowling.learn.feedback import Feedback
from bowling.testing.marking.files import cells_of
from bowling.watching.console import Console

ONE_STATEMENT = 4.0  # Seconds.


def record_of(job: Job, scratch: Path, save: Save) -> Record:
    """The record is saved after each exercise, in case the time runs out at a later one."""
    own = read_exercises(job.exercises).unwrap() if job.exercises else {}
    cells, timer = cells_of(existing(job.submission)), timer_of(ONE_STATEMENT)
    found = {name: exercise(name) for name in (*exercises_of(cells), *own)}

    def keep(name: str, feedback: Feedback) -> None:
        found[name] = exercise(name, feedback.status, str(feedback))
        save(record_of_exercises(list(found.values())))

    offer_helper_files()
    os.environ["MPLBACKEND"] = "agg"  # A plot must open no window.
    os.chdir(scratch)
    with timer.timing(), Console().catching():
        mark_notebook(cells, own, timer, keep)
    return record_of_exercises(list(found.values()))
