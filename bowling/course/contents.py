"""Which exercise belongs to which notebook, and `check`."""

import inspect
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, partial
from typing import Any

from bowling.course.by_hand import BY_HAND, check_by_hand
from bowling.course.exercises import Task, ask_the_judge
from bowling.course.handout import Lesson, notebooks
from bowling.course.how import demands_in
from bowling.errors.extras import require
from bowling.errors.quoting import brief, printable
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.watching.inspection import globals_of, unwrap_function

GENERAL = {"fold"}  # To use the fold of a tree is as good as a recursion of one's own.


@cache
def lessons() -> list[Lesson]:
    return [Lesson(file_name, text) for file_name, text in notebooks().items()]


@cache
def lesson_of() -> dict[str, Lesson]:
    """By the name of each exercise, in the order of the course."""
    return {name: lesson for lesson in lessons() for name in lesson.exercises}


def check(answer: Any) -> Feedback:
    """Judge an answer to one of the course's exercises, which is found by the answer's name.

    >>> def misses(rolls):
    ...     return rolls.count(0)
    >>> check(misses)
    Not yet. The values are right. Now do it by recursion: a base case, and a call on ...
    """
    if answer is ...:
        return NOT_ATTEMPTED
    # What a lambda or `partial` makes has no name of its own, so we look where it was given one.
    caller: Any = inspect.currentframe()
    places = (caller.f_back.f_locals, caller.f_back.f_globals, globals_of(answer))
    own = str(getattr(answer, "__name__", "that"))
    names = [name for place in places for name in lesson_of() if place.get(name) is answer]
    name = own if own in names or not names else names[0]
    if not callable(answer) and not is_by_hand(name):
        return not_yet(f"{brief(answer)} is not a function. Give check the name alone, with no ().")
    if name not in lesson_of():
        guesses = [f"Did you mean {one}?" for one in get_close_matches(name, lesson_of(), n=1)]
        advice = "Keep the name that the function had."
        return not_yet(f"No exercise is called {printable(name)}. {advice}", *guesses)
    return check_as(name, answer)


def is_by_hand(name: str) -> bool:
    """The answer to such an exercise is text, and not a function."""
    return name in lesson_of() and lesson_of()[name].exercises[name].how == BY_HAND


def check_as(name: str, answer: Any) -> Feedback:
    from bowling.course.table import COMPARED  # Slow to import.

    lesson = lesson_of()[name]
    how, hint, _ = lesson.exercises[name]
    if is_by_hand(name):
        return check_by_hand(answer, Task(name, lesson, hint, demands=()))
    demands = demands_in(how, borrowed_by(name, answer), partial(lesson.value_of, name))
    task = Task(name, lesson, hint, demands)
    if name in COMPARED:
        return COMPARED[name].check(answer, task)
    require("hypothesis", extra="testing")
    from bowling.course.judges import JUDGES

    return ask_the_judge(JUDGES[name], answer, task)


def borrowed_by(name: str, answer: Callable[..., Any]) -> set[str]:
    """The other answers of its notebook, and the functions that the notebook gives.

    A helper in the answer's own cell is part of the answer, even if it has the name of a given one.
    """
    lesson, home = lesson_of()[name], globals_of(answer)
    given = {one for one in lesson.definitions if cell_of(home.get(one)) != cell_of(answer)}
    own = set(re.findall(r"^def (\w+)", lesson.exercises[name].solution, re.MULTILINE))
    return (given | lesson.exercises.keys()) - own - GENERAL


def cell_of(function: Any) -> str | None:
    return getattr(getattr(unwrap_function(function), "__code__", None), "co_filename", None)
