"""Turn the check around: which of the known mistakes do somebody's tests catch?"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from types import ModuleType
from typing import Any
from unittest.mock import patch

from hypothesis import Phase, seed, settings

from bowling.errors.quoting import raised
from bowling.show.markup import Report, pre
from bowling.testing.mistakes.catalogue import SCORING, VALIDATION, Mistake
from bowling.testing.mistakes.lenient_scorers import Scorer, overlooking
from bowling.testing.mistakes.wrong_scorers import textbook

Test = Callable[..., object]


@dataclass(frozen=True, repr=False)
class Grade(Report):
    """The mistakes caught and missed. `broken` tests fail the right scorer, and earn nothing."""

    caught: tuple[Mistake, ...]
    missed: tuple[Mistake, ...]
    broken: tuple[str, ...]

    def __str__(self) -> str:
        total = len(self.caught) + len(self.missed)
        return "\n".join(
            [
                f"The tests catch {len(self.caught)} of {total} mistakes.",
                *(f"  gets through: {mistake.name}" for mistake in self.missed),
                *(f"  fails a right scorer, so it is not counted: {test}" for test in self.broken),
            ]
        )

    def _repr_html_(self) -> str:
        return pre(self)


def grade_tests(*tests: Test | Iterable[Test] | ModuleType, validation: bool = True) -> Grade:
    """Run tests against a right scorer and each wrong one.

    Give functions, lists of them, or a module of `test_` functions. A test gets the scorer as its
    one argument or, if it has none, as its global `score`. The scorer returns an int, and raises
    `ValueError` for a bad game. Without `validation`, only mistakes on legal games are tried.

    >>> def test_gutters(score):
    ...     assert score([0] * 20) == 0
    >>> grade_tests(test_gutters).caught
    (Mistake(name='looks ahead past the end'),)
    """
    trials = [(test, failure(test, validating(textbook))) for test in each_test(tests)]
    sound = [test for test, why in trials if not why]
    wrong = {mistake: validating(mistake.scorer) for mistake in SCORING}
    wrong |= {mistake: mistake.scorer for mistake in VALIDATION if validation}
    caught = tuple(m for m, scorer in wrong.items() if any(failure(t, scorer) for t in sound))
    broken = tuple(f"{getattr(test, '__name__', test)} ({why})" for test, why in trials if why)
    return Grade(caught, tuple(m for m in wrong if m not in caught), broken)


def validating(scorer: Scorer) -> Scorer:
    """The scorer with right validation, so that it has one mistake and not two."""
    return overlooking(lambda error: False, lambda rolls: scorer(list(rolls)))


def each_test(tests: Iterable[Any]) -> Iterator[Test]:
    for test in tests:
        if isinstance(test, ModuleType):
            yield from (
                f for name, f in vars(test).items() if name.startswith("test") and callable(f)
            )
        else:
            yield from each_test(test) if isinstance(test, list | tuple) else [test]


def failure(test: Any, scorer: Scorer) -> str:
    """Why a test fails with this scorer, or "" if it passes. The test is left as it was."""
    try:
        with ExitStack() as undo:
            inner = test
            if hasattr(test, "hypothesis"):
                inner = test.hypothesis.inner_test
                undo.enter_context(patch.dict(vars(test)))
                make_quick_and_repeatable(test)
            if parameters := list(inspect.signature(test).parameters):
                test(**{parameters[0]: scorer})
            else:
                undo.enter_context(patch.dict(inspect.unwrap(inner).__globals__, score=scorer))
                test()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # What pytest.raises throws is no Exception.
        return raised(error)
    return ""


def make_quick_and_repeatable(test: Any) -> None:
    """Seed a property, and skip shrinking: we need to know only whether it fails.

    Hypothesis has no public way to change the settings of a test that already has some.
    """
    seed(0)(test)
    test._hypothesis_internal_use_settings = settings(
        getattr(test, "_hypothesis_internal_use_settings", None),
        phases=[Phase.explicit, Phase.generate],
        report_multiple_bugs=False,
        deadline=None,
    )
