"""The two kinds of exercise. Most compare an answer with the solution, on fixed inputs.

A strategy, a test or a proof has no one right value, so it has a judge.
"""

import inspect
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from returns.primitives.exceptions import UnwrapFailedError
from returns.result import Failure

from bowling.core.rules import Rolls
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
from bowling.learn.exercises import Arguments, Trial, name_of, never
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.learn.values import agree
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import globals_of, has_assert, reached_from, unwrap_function

Judge = Callable[[Any, str], Feedback]  # It gets the answer and the hint.

# Of work. A search is slow in a browser. An endless loop is stopped by its steps.
MOST_SECONDS_OF_A_JUDGE = 60
# The course has two forms of test. These are the words for each.
AS_A_PROPERTY = (
    "Here the check chooses the inputs. So write a plain function with no `@given`, "
    "and let it return True or False, or use `assert`."
)
AS_A_TEST = (
    "Here a test takes the scorer as its argument `score`, and `@given` must supply any other. "
    "It fails by `assert`, and returns nothing."
)
Inputs = Callable[[], Iterable[Arguments]]  # Smallest first. They are made when first needed.


class Task(NamedTuple):
    """What the notebook says of an exercise."""

    name: str
    lesson: Lesson
    hint: str
    demands: Sequence[Demand]


def ask_the_judge(judge: Judge, answer: Callable[..., Any], task: Task) -> Feedback:
    attempt = Attempt(answer, MOST_SECONDS_OF_A_JUDGE, notes_ours=bool(task.demands))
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


def in_any_order(got: Any, wanted: list[Any]) -> bool:
    return isinstance(got, list) and Counter(map(shape_of, got)) == Counter(map(shape_of, wanted))


def shape_of(value: Any) -> Any:
    """Two values have the same shape even if one is of the student's class, and one of ours."""
    if fields := getattr(value, "__match_args__", ()):
        return type(value).__name__, *(shape_of(getattr(value, name)) for name in fields)
    return repr(value)


def listed(answer: Callable[..., Any], *arguments: Any) -> Any:
    """Where the order is free, a tuple, a set or a generator is as good as a list."""
    got = answer(*arguments)
    is_collection = type(got) in (tuple, set, frozenset) or isinstance(got, Iterator)
    return list(got) if is_collection else got


class NoAssertFailed:
    """What a property that is written with `assert` gives in place of True."""

    def __eq__(self, other: object) -> bool:
        return other is True

    def __repr__(self) -> str:
        return "None, and no assert failed"


def holds(answer: Callable[..., Any], *arguments: Any) -> Any:
    """Ask a property. It may return True or False, or use `assert`."""
    try:
        verdict = answer(*arguments)
    except (AssertionError, UnwrapFailedError):  # Hypothesis counts both as a failure.
        return False
    return NoAssertFailed() if verdict is None and asserts(answer) else verdict


def asserts(answer: Callable[..., Any]) -> bool:
    """Without an `assert`, None is only a forgotten `return`."""
    functions = map(unwrap_function, (answer, *reached_from(answer)))
    return any(has_assert(one.__code__) for one in functions if inspect.isfunction(one))


class Typed(str):
    """An argument as a student would type it into the notebook, such as `word('X')`."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class ComparedExercise:
    inputs: Inputs
    written: str = ""  # How to get a value, with {name}, and {0}, {1} and so on for the arguments.
    ask: Callable[..., Any] | None = None  # Where that cannot be written as an expression.
    same: Callable[[Any, Any], bool] = agree
    game_in: Callable[[Arguments], Rolls] = never
    any_reason: bool = False  # A `Failure` may hold anything.
    examples: list[tuple[Arguments, Any]] = field(default_factory=list, init=False)

    def check(self, answer: Callable[..., Any], task: Task) -> Feedback:
        if hasattr(answer, "hypothesis"):
            return not_yet(f"{task.name} has `@given`.", AS_A_PROPERTY)
        ask = self.way_to_ask(task.lesson)
        if not self.examples:
            self.examples[:] = [(given, self.wanted(given, ask, task)) for given in self.inputs()]
        trial = Trial(
            self.examples,
            task.hint,
            task.demands,
            ask=ask,
            written=self.written,
            fresh=partial(values_of, task.lesson, their_classes(task.lesson, answer)),
            same=self.same,
            game_in=self.game_in,
            name=task.name,
        )
        return trial.check(answer)

    def way_to_ask(self, lesson: Lesson) -> Callable[..., Any]:
        """We run the very expression that a failing example shows."""
        if self.ask or not self.written:
            return self.ask or operator.call
        call = self.written.format(*(f"given[{n}]" for n in range(9)), name="answer")
        ask: Callable[..., Any] = lesson.value_of(f"lambda answer, *given: {call}")
        return ask

    def wanted(self, given: Arguments, ask: Callable[..., Any], task: Task) -> Any:
        value = ask(task.lesson.value_of(task.name), *values_of(task.lesson, {}, given))
        return Failure if self.any_reason and isinstance(value, Failure) else value


def tried_on(*sources: Iterable[Any] | Callable[[], Iterable[Any]], **how: Any) -> ComparedExercise:
    """A source of values for each argument. We try every choice of one value from each."""
    return ComparedExercise(
        lambda: product(*(one() if callable(one) else one for one in sources)), **how
    )


def values_of(lesson: Lesson, classes: dict[str, type], arguments: Arguments) -> Arguments:
    return tuple(
        lesson.value_of(one, classes) if isinstance(one, Typed) else deepcopy(one)
        for one in arguments
    )


def their_classes(lesson: Lesson, answer: Callable[..., Any]) -> dict[str, type]:
    """A notebook defines its own `Duel`, say, and the answer's patterns match only that class."""

    def fields_of(cls: Any) -> object:
        return getattr(cls, "__match_args__", None) if inspect.isclass(cls) else None

    return {
        name: theirs
        for name, theirs in globals_of(answer).items()
        if fields_of(theirs) and fields_of(theirs) == fields_of(lesson.names.get(name))
    }
