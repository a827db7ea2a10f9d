"""In the child: the record of one of the course's notebooks, with a mark for each exercise."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType

from bowling.cli.marking.jobs import Job, Record
from bowling.cli.marking.paths import text_of
from bowling.course.submitted import code_cells, exercises_of, feedback_on
from bowling.earlier.helper_files import offer_helper_files
from bowling.learn.feedback import Feedback
from bowling.testing.calling.watch import Watch

ONE_STATEMENT = 4.0  # Seconds.


def record_of(job: Job, deadline: float, scratch: Path, save: Callable[[Record], None]) -> Record:
    """The record is saved after each exercise, in case the time runs out at a later one."""
    cells = code_cells(text_of(Path(job.submission)))
    found: dict[str, Feedback | None] = dict.fromkeys(exercises_of(cells))
    notebook = sys.modules["notebook"] = ModuleType("notebook")
    watch = Watch(limit=ONE_STATEMENT)
    offer_helper_files()
    os.chdir(scratch)

    def run(statement: CodeType) -> None:
        with suppress(BaseException):  # In Jupyter too, later cells can be run after an error.
            watch.call(exec, statement, vars(notebook))

    with watch.watching():
        for name, feedback in feedback_on(cells, vars(notebook), run):
            found[name] = feedback
            save(as_record(found))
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
