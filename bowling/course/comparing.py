"""An exercise that compares an answer with the solution, on the same inputs in every run."""

import inspect
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from returns.primitives.exceptions import UnwrapFailedError
from returns.result import Failure

from bowling.core.rules import Rolls
from bowling.course.handout import Lesson
from bowling.course.judging import AS_A_PROPERTY, Task
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.trials import Arguments, Trial, never
from bowling.learn.values import agree
from bowling.watching.inspection import globals_of, has_assert, reached_from, unwrap_function

Inputs = Callable[[], Iterable[Arguments]]  # Smallest first. They are made when first needed.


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


def each(values: Callable[[], Iterable[Any]]) -> Inputs:
    """Inputs for a function of one argument."""
    return lambda: ((value,) for value in values())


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
