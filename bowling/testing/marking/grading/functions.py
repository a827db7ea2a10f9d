"""Turn the check around: which of the known mistakes do somebody's tests catch?"""

import inspect
import random
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any
from unittest import TestCase
from unittest.mock import patch

from bowling.core.rules import TEN_PIN
from bowling.core.validation import is_source, take_values
from bowling.testing.marking.grading.grade import Grade, grade, is_a_catch
from bowling.testing.marking.grading.properties import seeded_and_unshrunk, why_it_failed
from bowling.testing.marking.grading.stand_ins import Mutant
from bowling.watching.bytecode import signature_of

Test = Callable[..., object]

ADVICE = "Here a test must call `score`. For a scorer of another shape, use `bowling grade`."


def grade_tests(*tests: Test | Iterable[Test] | ModuleType, validation: bool = True) -> Grade:
    """Run tests against a right scorer and each wrong one.

    Give functions, test classes, lists of them, or a module. A test gets the scorer as its one
    argument or, if it has none, as its global `score`. The scorer returns an int, and raises
    `ValueError` for a bad game. Without `validation`, a game may stop short, and only mistakes on
    legal games are tried.

    >>> def test_ones(score):
    ...     assert score([1] * 20) == 20
    >>> grade_tests(test_ones).caught[:2]
    (Mistake(name='nine frames'), Mistake(name='looks ahead past the end'))
    """
    named: dict[str, tuple[Any, Any]] = {}
    for name, test, owner in each_test(tests):
        named[f"{name} {len(named) + 1}" if name in named else name] = test, owner

    def run(mutant: Mutant, decisive: Collection[str]) -> dict[str, str]:
        outcomes = {}
        for name in decisive or named:
            outcomes[name] = failure(*named[name], partial(score_with, mutant))
            if decisive and is_a_catch(outcomes[name]):
                break
        return outcomes

    result = grade(run, validation)
    return replace(result, problem=f"{result.problem} {ADVICE}") if result.problem else result


def score_with(mutant: Mutant, rolls: Any) -> int:
    return mutant.score(take_values(rolls, TEN_PIN) if is_source(rolls) else (rolls,))


def each_test(tests: Iterable[Any]) -> Iterator[tuple[str, Any, Any]]:
    """The name of each test, its function and, for a method, the object to call it on.

    Hypothesis wants to see the same object every time.
    """
    for test in tests:
        if isinstance(test, ModuleType):
            yield from each_test(one for name, one in vars(test).items() if is_a_test(name, one))
        elif isinstance(test, list | tuple):
            yield from each_test(test)
        elif inspect.isclass(test):
            for name, method in inspect.getmembers(test, callable):
                if name.startswith("test"):
                    owner = test(name) if issubclass(test, TestCase) else test()
                    yield f"{test.__name__}.{name}", method, owner
        else:
            yield str(getattr(test, "__name__", test)), test, None


def is_a_test(name: str, thing: object) -> bool:
    if inspect.isclass(thing):
        return name.startswith("Test") or issubclass(thing, TestCase)
    return name.startswith("test") and callable(thing)


def failure(test: Any, owner: Any, scorer: Callable[..., int], seed: int = 0) -> str:
    """Why a test fails with this scorer, or "" if it passes. The test is left as it was."""
    try:
        with ExitStack() as undo:
            inner = inspect.unwrap(
                test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
            )
            undo.enter_context(seeded_and_unshrunk(test, seed))
            undo.callback(random.setstate, random.getstate())
            random.seed(seed)
            parameters = list(signature_of(test).parameters)[0 if owner is None else 1 :]
            if not parameters:
                undo.enter_context(patch.dict(inner.__globals__, score=scorer))
            call(test, owner, dict.fromkeys(parameters[:1], scorer))
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # What pytest.raises throws is no Exception.
        return why_it_failed(error)
    return ""


def call(test: Any, owner: Any, arguments: dict[str, Any]) -> None:
    if owner is None:
        test(**arguments)
    elif isinstance(owner, TestCase):
        owner.setUpClass()
        owner.debug()
    else:
        if set_up := getattr(owner, "setup_method", None):
            set_up(*[test] * len(signature_of(set_up).parameters))
        test(owner, **arguments)
