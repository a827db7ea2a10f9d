"""Tests are graded in dozens of rounds, and Hypothesis would draw the same examples in each.

To draw an example takes far longer than to test it. So the first round that passes records them,
and the later ones replay them. Wherever that could change an outcome, Hypothesis draws as usual.
"""

import marshal
import random
from collections.abc import Callable, Sized
from functools import wraps
from typing import Any, NamedTuple
from unittest.mock import patch

from hypothesis.errors import HypothesisException

from bowling.watching.inspection import signature_of

Test = Callable[..., object]
HOOKS = ("setup_example", "teardown_example", "execute_example")  # They run round each example.


class Example(NamedTuple):
    drawn: bytes  # So each round gets a copy of its own. Only plain values can be stored.
    is_rejected: bool  # The test threw it away, as `assume` does.


class Passed(BaseException):
    """Ends a property whose recorded examples have all passed."""


class TookAnotherWay(BaseException):
    """This scorer made `assume` decide otherwise, so Hypothesis would draw other examples."""


def drawing_once(test: Any, recording: list[Example], asked: Sized = ()) -> Any:
    """The test, which fills an empty recording, or replays a full one.

    `asked` grows whenever the scorer is asked. A strategy that asks it cannot be replayed.
    """
    if not hasattr(test, "hypothesis"):  # A plain test, or a state machine.
        return test

    @wraps(test)
    def run(*arguments: Any, **keywords: Any) -> Any:
        owner = getattr(test, "__self__", next(iter(arguments), None))
        if any(hasattr(owner, hook) for hook in HOOKS):
            return test(*arguments, **keywords)
        if not recording:
            return record(test, lambda: test(*arguments, **keywords), recording, asked)
        try:
            with patch.object(test.hypothesis, "inner_test", replaying(test, recording)):
                return test(*arguments, **keywords)
        except Passed:
            return None
        except TookAnotherWay:
            return test(*arguments, **keywords)

    return run


def record(test: Any, run: Callable[[], object], recording: list[Example], asked: Sized) -> object:
    inner, given = test.hypothesis.inner_test, signature_of(getattr(test, "__func__", test))
    examples: list[Example | None] = []
    asked_before, asked_by_examples = len(asked), 0

    @wraps(inner)
    def one_example(*arguments: Any, **keywords: Any) -> Any:
        nonlocal asked_by_examples
        try:
            every = signature_of(inner).bind(*arguments, **keywords).arguments
            drawn = marshal.dumps({name: every[name] for name in every.keys() - given.parameters})
        except (TypeError, ValueError):
            drawn = None
        before, is_rejected = len(asked), True
        try:
            returned, is_rejected = inner(*arguments, **keywords), False
            return returned
        finally:
            asked_by_examples += len(asked) - before
            examples.append(Example(drawn, is_rejected) if drawn else None)

    with patch.object(test.hypothesis, "inner_test", one_example):
        returned = run()
    if all(examples) and len(asked) == asked_before + asked_by_examples:
        recording += filter(None, examples)
    return returned


def replaying(test: Any, recording: list[Example]) -> Test:
    """In place of the first example, all of them. So `assume` and `note` still find Hypothesis."""
    inner = test.hypothesis.inner_test

    @wraps(inner)
    def every_example(*arguments: Any, **keywords: Any) -> None:
        call, seeded = signature_of(inner).bind(*arguments, **keywords), random.getstate()
        for drawn, was_rejected in recording:
            random.setstate(seeded)
            call.arguments.update(marshal.loads(drawn))
            if is_rejected(inner, *call.args, **call.kwargs) != was_rejected:
                raise TookAnotherWay
        raise Passed

    return every_example


def is_rejected(inner: Test, /, *arguments: Any, **keywords: Any) -> bool:
    try:
        inner(*arguments, **keywords)
    except HypothesisException:
        return True
    return False
