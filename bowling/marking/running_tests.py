"""Run one test against one scorer, and `grade_tests`, which grades tests that are functions."""

import inspect
import random
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial, wraps
from types import MethodType, ModuleType
from typing import Any
from unittest import SkipTest, TestCase
from unittest.mock import patch

from hypothesis import is_hypothesis_test, seed
from hypothesis.errors import HypothesisException
from toolz import identity

from bowling.core.inputs import is_source, take_values
from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import raised
from bowling.marking.grading import Grade, NoVerdict, Skipped, grade, is_a_catch
from bowling.marking.mutants import Mutant
from bowling.marking.replays import Example, Test, drawing_once
from bowling.watching.inspection import signature_of
from bowling.watching.limits import Hung
from bowling.watching.state import nothing

OnReturn = Callable[[], object]
ADVICE = "Here a test must call `score`. For a scorer of another shape, use `bowling grade`."


class Failed(BaseException):
    """We need to know only that a property fails. Hypothesis does not shrink this."""


@contextmanager
def seeded_and_unshrunk(test: Any, on_return: OnReturn, number: int = 0) -> Iterator[None]:
    """Inside the block, a property raises `Failed` at its first failure. It is left as it was."""
    test = getattr(test, "__func__", test)
    with ExitStack() as changes:
        if is_hypothesis_test(test):  # With the clock stopped, no deadline depends on the machine.
            changes.enter_context(patch("time.perf_counter", lambda: 0.0))
        if hasattr(test, "hypothesis"):  # A state machine has no inner test.
            inner = until_it_fails(noting_a_return(test.hypothesis.inner_test, on_return))
            changes.enter_context(patch.dict(vars(test)))
            changes.enter_context(patch.object(test.hypothesis, "inner_test", inner))
            seed(number)(test)
        yield


def noting_a_return(test: Test, on_return: OnReturn) -> Test:
    """A beginner may write `return` for `assert`. Such a test passes, whatever it returns."""

    @wraps(test)
    def noting(*arguments: Any, **keywords: Any) -> object:
        returned = test(*arguments, **keywords)
        if returned is not None:
            on_return()
        return returned

    return noting


def until_it_fails(inner: Test) -> Test:
    @wraps(inner)
    def one_example(*arguments: Any, **keywords: Any) -> Any:
        try:
            return inner(*arguments, **keywords)
        except HypothesisException:  # As from `assume`.
            raise
        except Exception as error:
            raise Failed from error

    return one_example


def why_it_failed(error: BaseException) -> str:
    """Hypothesis's own complaints, and our time limit, say nothing about the scorer."""
    if isinstance(error, SkipTest) or type(error).__name__ == "Skipped":  # pytest has its own.
        return Skipped(raised(error))
    if isinstance(error, HypothesisException | Hung):
        return NoVerdict(raised(error))
    return raised(error.__cause__ if isinstance(error, Failed) and error.__cause__ else error)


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
    return grade_functions(tests, validation, by_test=True)


def grade_functions(tests: Iterable[Any], validation: bool, by_test: bool) -> Grade:
    named: dict[str, tuple[Any, Any]] = {}
    for name, test, owner in each_test(tests):
        named[f"{name} {len(named) + 1}" if name in named else name] = test, owner

    returning: dict[str, None] = {}
    recordings: dict[str, list[Example]] = {name: [] for name in named}

    def run(mutant: Mutant, decisive: Collection[str]) -> dict[str, str]:
        outcomes = {}
        for name in decisive or named:
            scorer, note = partial(score_with, mutant), partial(returning.setdefault, name)
            quicker = partial(drawing_once, recording=recordings[name], asked=mutant.asked)
            outcomes[name] = failure(*named[name], scorer, on_return=note, around=quicker)
            if decisive and is_a_catch(outcomes[name]):
                break
        return outcomes

    result = grade(run, validation, by_test=by_test)
    result = replace(result, returning=tuple(returning))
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


def failure(
    test: Any,
    owner: Any,
    scorer: Callable[..., int],
    seed: int = 0,
    on_return: OnReturn = nothing,
    around: Callable[[Test], Test] = identity,
) -> str:
    """Why a test fails with this scorer, or "" if it passes. The test is left as it was."""
    try:
        with ExitStack() as undo:
            inner = inspect.unwrap(
                test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
            )
            undo.enter_context(seeded_and_unshrunk(test, on_return, seed))
            undo.callback(random.setstate, random.getstate())
            random.seed(seed)
            parameters = list(signature_of(test).parameters)[0 if owner is None else 1 :]
            if not parameters:
                undo.enter_context(patch.dict(inner.__globals__, score=scorer))
            call(
                noting_a_return(around(test), on_return),
                owner,
                dict.fromkeys(parameters[:1], scorer),
            )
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
        with patch.object(owner, owner.id().rpartition(".")[2], MethodType(test, owner)):
            owner.debug()
    else:
        if set_up := getattr(owner, "setup_method", None):
            set_up(*[test] * len(signature_of(set_up).parameters))
        test(owner, **arguments)
