"""A teacher's file of exercises, and the record of the exercises in one notebook."""

from collections.abc import Sequence
from typing import Any

from returns.result import Failure, Result, Success

from bowling.classroom.jobs import Record
from bowling.learn.exercises import TOO_SHALLOW, Exercise, badly_formed, too_shallow
from bowling.watching.loading import defined_in_file

EXAMPLE = 'EXERCISES = {"double": Exercise([((2,), 4)], "Add it to itself.")}'
NOT_REACHED = "Not reached. Try a longer --timeout."


def read_exercises(word: str) -> Result[dict[str, Exercise], str]:
    return defined_in_file(word, "EXERCISES", EXAMPLE).bind(usable)


def usable(exercises: Any) -> Result[dict[str, Exercise], str]:
    """A fault of the examples is told before any student is marked by them."""
    if not isinstance(exercises, dict) or not exercises:
        return Failure(f"EXERCISES must be a dict, as in: {EXAMPLE}")
    for name, one in exercises.items():
        if not isinstance(name, str) or not isinstance(one, Exercise):
            return Failure(f"EXERCISES must have an Exercise for each name, as in: {EXAMPLE}")
        if problem := badly_formed(one.examples):
            return Failure(f"{name}: {problem}")
        if one.recursive and too_shallow(one.examples):
            return Failure(f"{name}: {TOO_SHALLOW}")
    return Success(exercises)


def exercise(name: str, status: str = "not reached", feedback: str = NOT_REACHED) -> Record:
    mark = None if status == "not reached" else 100 * (status == "right")
    return {"name": name, "status": status, "mark": mark, "feedback": feedback}


def record_of_exercises(exercises: Sequence[Record]) -> Record:
    """An exercise that was never reached has no mark, and then nor has the whole."""
    right = sum(one["status"] == "right" for one in exercises)
    is_whole = all(one["mark"] is not None for one in exercises)
    message = f"{right} of {len(exercises)} exercises are right."
    return {
        "status": "pass" if right == len(exercises) else "fail" if is_whole else "timeout",
        "mark": round(100 * right / len(exercises)) if is_whole else None,
        "message": message,
        "report": "\n".join([message, *(f"{one['name']}: {one['feedback']}" for one in exercises)]),
        "exercises": list(exercises),
    }
