"""An exercise that compares an answer with a reference, on the same inputs in every run."""

import inspect
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bowling.learn.feedback import Feedback
from bowling.learn.trials import Arguments, Examples, Trial
from bowling.watching.bytecode import has_assert
from bowling.watching.call_graph import home_of, plain, reached_from

Inputs = Callable[[], Iterable[Arguments]]  # Smallest first. They are made when first needed.


@dataclass(frozen=True)
class Compared:
    reference: Callable[..., Any]
    inputs: Inputs
    trial: Trial  # It has no examples yet.

    @cached_property
    def examples(self) -> Examples:
        return [(given, self.reference(*deepcopy(given))) for given in self.inputs()]

    def check(self, answer: Callable[..., Any]) -> Feedback:
        examples = in_their_types(self.examples, home_of(answer))
        return replace(self.trial, examples=examples).check(answer)


def exercise(inputs: Inputs, hint: str, **how: Any) -> Callable[[Callable[..., Any]], Compared]:
    """Make a function the reference of the exercise of its name. `how` has fields of `Trial`."""
    return lambda reference: Compared(reference, inputs, Trial((), hint, **how))


def each(values: Callable[[], Iterable[Any]]) -> Inputs:
    """Inputs for a function of one argument."""
    return lambda: ((value,) for value in values())


def in_their_types(value: Any, home: dict[str, Any]) -> Any:
    """A notebook defines its own `Duel`, say, and the answer's patterns match only that class."""
    if not isinstance(value, tuple | list):
        return value
    parts = [in_their_types(part, home) for part in value]
    ours: Any = type(value)
    if ours in (tuple, list):
        return ours(parts)
    theirs = home.get(ours.__name__)
    has_our_fields = getattr(theirs, "__match_args__", None) == ours._fields
    return (theirs if theirs and has_our_fields else ours)(*parts)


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
    except AssertionError:
        return False
    return NoAssertFailed() if verdict is None and asserts(answer) else verdict


def asserts(answer: Callable[..., Any]) -> bool:
    """Without an `assert`, None is only a forgotten `return`."""
    functions = map(plain, (answer, *reached_from(answer)))
    return any(has_assert(one.__code__) for one in functions if inspect.isfunction(one))
