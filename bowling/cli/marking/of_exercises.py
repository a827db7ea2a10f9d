"""In the child: the record of one of the course's notebooks, with a mark for each exercise."""

import os
from pathlib import Path

from bowling.cli.marking.job_parts import timer_of
from bowling.cli.marking.jobs import Job, Record, Save
from bowling.course.submitted import exercises_of, mark_notebook
from bowling.earlier.helper_files import offer_helper_files
from bowling.learn.feedback import Feedback
from bowling.testing.marking.files import text_of
from bowling.watching.console import Console
from bowling.watching.notebooks import code_cells

ONE_STATEMENT = 4.0  # Seconds.


def record_of(job: Job, scratch: Path, save: Save) -> Record:
    """The record is saved after each exercise, in case the time runs out at a later one."""

    cells = code_cells(text_of(Path(job.submission)))
    found: dict[str, Feedback | None] = dict.fromkeys(exercises_of(cells))
    timer = timer_of(ONE_STATEMENT)

    def keep(name: str, feedback: Feedback) -> None:
        found[name] = feedback
        save(as_record(found))

    offer_helper_files()
    os.environ["MPLBACKEND"] = "agg"  # A plot must open no window.
    os.chdir(scratch)
    with timer.timing(), Console().catching():
        mark_notebook(cells, timer, keep)
    return as_record(found)


def as_record(found: dict[str, Feedback | None]) -> Record:
    """An exercise that was never reached has no mark, and then nor has the notebook."""
    exercises = [
        {
            "name": name,
            "status": feedback.status if feedback else "not reached",
            "mark": 100 * (feedback.status == "right") if feedback else None,
            "feedback": str(feedback or "Not reached. Try a longer --timeout."),
        }
        for name, feedback in found.items()
    ]
    right = sum(one["status"] == "right" for one in exercises)
    is_whole = all(found.values())
    message = f"{right} of {len(found)} exercises are right."
    return {
        "status": "pass" if right == len(found) else "fail" if is_whole else "timeout",
        "mark": round(100 * right / len(found)) if is_whole else None,
        "message": message,
        "report": "\n".join([message, *(f"{one['name']}: {one['feedback']}" for one in exercises)]),
        "exercises": exercises,
    }
