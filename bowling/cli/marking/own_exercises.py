"""`--exercises`: a teacher's Python file that defines EXERCISES."""

from typing import Any

from returns.result import Failure, Result, Success

from bowling.cli.rules import defined_in_file
from bowling.learn.examples import TOO_SHALLOW, badly_formed, too_shallow
from bowling.learn.exercises import Exercise

EXAMPLE = 'EXERCISES = {"double": Exercise([((2,), 4)], "Add it to itself.")}'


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
