"""An exercise whose answer is a strategy, a test or a proof, and so has no one right value."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bowling.course.handout import Lesson
from bowling.learn.advice import (
    about_a_blank_helper,
    advice_on_error,
    advice_on_none,
    as_a_hint,
    forgot_to_return,
)
from bowling.learn.causes import what_raised, why_stopped
from bowling.learn.demands import Demand, unless_objected
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.learn.trials import name_of
from bowling.watching.attempts import Attempt

Judge = Callable[[Any, str], Feedback]  # It gets the answer and the hint.

# Of work. A search is slow in a browser. An endless loop is stopped by its steps.
MOST_SECONDS = 60


class Task(NamedTuple):
    """What the notebook says of an exercise."""

    name: str
    lesson: Lesson
    hint: str
    demands: Sequence[Demand]


# The course has two forms of test. These are the words for each.
AS_A_PROPERTY = (
    "Here the check chooses the inputs. So write a plain function with no `@given`, "
    "and let it return True or False, or use `assert`."
)
AS_A_TEST = (
    "Here a test takes the scorer as its argument `score`, and `@given` must supply any other. "
    "It fails by `assert`, and returns nothing."
)


def ask_the_judge(judge: Judge, answer: Callable[..., Any], task: Task) -> Feedback:
    attempt = Attempt(answer, MOST_SECONDS, notes_ours=bool(task.demands))
    attempt.make(lambda: judge(answer, as_a_hint(task.hint)))
    run, name = attempt.run, task.name
    if attempt.blank:
        helper = about_a_blank_helper(attempt, name, name_of(answer))
        return not_yet(helper) if helper else NOT_ATTEMPTED
    if run.stopped:
        return not_yet(f"I had to stop {name}: {why_stopped(run)}")
    feedback: Feedback = run.result
    silent = forgot_to_return(attempt)
    if silent and silent.name == name and (run.error or not feedback):
        return not_yet(f"{name} gave None.", *advice_on_none(attempt, silent))
    if run.error:
        return not_yet(f"It raised {what_raised(run.error)}.", *advice_on_error(attempt, task.hint))
    return unless_objected(feedback, [attempt], task.demands) if feedback else feedback


def right(message: str) -> Feedback:
    return Feedback("right", message)
