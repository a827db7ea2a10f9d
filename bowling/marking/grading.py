"""Turn the check around: which of the known mistakes do somebody's tests catch?"""

import inspect
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial, wraps
from types import ModuleType
from typing import Any
from unittest import TestCase
from unittest.mock import patch

from hypothesis import is_hypothesis_test, seed
from hypothesis.errors import HypothesisException

from bowling.core.inputs import is_source, take_values
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors.quoting import printable, raised
from bowling.marking.mutants import Mutant, mistakes_under
from bowling.show.markup import Report, pre, table
from bowling.show.records import in_columns
from bowling.testing.mistakes import Mistake
from bowling.watching.inspection import signature_of
from bowling.watching.limits import Hung

# Run the tests with a mutant. For each test: why it failed, or "" if it passed.
# The run may stop at the first failure among the tests that are named.
Run = Callable[[Mutant, Collection[str]], Mapping[str, str]]

STRICT = (Mutant(), Mutant(refuses_late=True))
LENIENT = (Mutant(is_lenient=True),)
OWN_HABITS, OWN_SCORER = Mutant(defers="bad games"), Mutant(defers="all games")
NO_TEST_FITS = "The tests pass their own scorer, but I could not put another in its place."
Test = Callable[..., object]
ADVICE = "Here a test must call `score`. For a scorer of another shape, use `bowling grade`."


class NoVerdict(str):
    """Why a test ended without saying anything about the scorer, as with a health check."""


class ByTest(Report, dict[str, tuple[Mistake, ...]]):
    """A row for each mistake, and a numbered column for each test."""

    def __init__(self, catches: Iterable[Any] = (), mistakes: tuple[Mistake, ...] = ()) -> None:
        super().__init__(catches)
        self.mistakes = mistakes

    def _tables(self) -> list[list[list[str]]]:
        """The tests, and then the mistakes. Each table begins with its header."""
        numbered = list(enumerate(self.items(), start=1))
        catchers = {one: [n for n, (_, its) in numbered if one in its] for one in self.mistakes}
        tests = [["Test", "Name", "Catches", "Alone", ""]]
        for number, (name, caught) in numbered:
            alone = sum(catchers[one] == [number] for one in caught)
            remark = "" if alone else "adds nothing to the others" if caught else "catches nothing"
            tests.append([str(number), printable(name), str(len(caught)), str(alone), remark])
        mistakes = [["Mistake", *(str(number) for number, _ in numbered), ""]]
        for mistake, numbers in catchers.items():
            marks = ["x" if number in numbers else "." for number, _ in numbered]
            remark = f"only test {numbers[0]}" if len(numbers) == 1 else ""
            mistakes.append([mistake.name, *marks, remark if numbers else "gets through"])
        return [tests, mistakes]

    def __str__(self) -> str:
        return "\n\n".join(map(in_columns, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(table(header, rows) for header, *rows in self._tables())


@dataclass(frozen=True, repr=False)
class Grade(Report):
    """The mistakes caught and missed. `broken` tests fail the right scorer, and earn nothing.

    `problem` says why the tests could not be judged at all. `unused` tests pass the student's own
    right scorer, but do not fit the scorers that we put in its place.
    """

    caught: tuple[Mistake, ...]
    missed: tuple[Mistake, ...]
    broken: tuple[str, ...]
    problem: str | None = None
    unused: tuple[str, ...] = ()
    catches: tuple[tuple[str, tuple[Mistake, ...]], ...] = ()

    @property
    def by_test(self) -> ByTest:
        """For each test that counts, the mistakes that it catches. It shows as a table."""
        return ByTest(self.catches, self.caught + self.missed)

    @property
    def mark(self) -> int | None:
        """The share of the mistakes that are caught, from 0 to 100."""
        total = len(self.caught) + len(self.missed)
        return None if self.problem else round(100 * len(self.caught) / total)

    @property
    def verdict(self) -> str:
        total = len(self.caught) + len(self.missed)
        return self.problem or f"The tests catch {len(self.caught)} of {total} mistakes."

    def __str__(self) -> str:
        missed = [f"  gets through: {mistake.name}" for mistake in self.missed if not self.problem]
        broken = [f"  fails a right scorer, so it is not counted: {test}" for test in self.broken]
        unused = [f"  passes, but I cannot use it with my scorers: {test}" for test in self.unused]
        return "\n".join([self.verdict, *missed, *broken, *unused])

    def _repr_html_(self) -> str:
        return pre(self)


def grade(
    run: Run,
    validation: bool,
    rules: Rules = TEN_PIN,
    has_a_right_scorer: bool = False,
    by_test: bool = False,
) -> Grade:
    """There is more than one right scorer. Each test is judged beside the first that it passes.

    It is quicker without `by_test`, since one test that catches a mistake is then enough.
    """
    sound: dict[Mutant, list[str]] = {}
    failures: dict[str, str] = {}
    for kind in (*LENIENT * (not validation), *STRICT, OWN_HABITS, OWN_SCORER):
        if sound and (not failures or (kind is OWN_HABITS and not has_a_right_scorer)):
            break
        right = replace(kind, rules=rules)
        outcomes = run(right, ())
        failures = failures if sound else dict(outcomes)
        sound[right] = [test for test in failures if outcomes.get(test) == ""]
        failures = {test: why for test, why in failures.items() if test not in sound[right]}
    unused = tuple(sound.pop(replace(OWN_SCORER, rules=rules), ()))

    def catchers_of(mistake: Mistake) -> list[str]:
        catchers: list[str] = []
        for right, tests in sound.items():
            wrong = replace(right, mistake=mistake)
            if tests and (by_test or not catchers) and wrong.differs_from(right):
                outcomes = run(wrong, () if by_test else tests)
                catchers += [test for test in tests if is_a_catch(outcomes.get(test, ""))]
        return catchers

    mistakes = mistakes_under(rules, validation)
    catchers = {mistake: catchers_of(mistake) for mistake in mistakes}
    caught = tuple(mistake for mistake in mistakes if catchers[mistake])
    counted = [test for tests in sound.values() for test in tests] if by_test else []
    catches = [(test, tuple(one for one in caught if test in catchers[one])) for test in counted]
    missed = tuple(mistake for mistake in mistakes if mistake not in caught)
    broken = tuple(f"{test} ({why})" for test, why in failures.items())
    problem = NO_TEST_FITS if unused else problem_with(sound, broken)
    return Grade(caught, missed, broken, None if caught else problem, unused, tuple(catches))


def is_a_catch(outcome: str) -> bool:
    return bool(outcome) and not isinstance(outcome, NoVerdict)


def problem_with(sound: Mapping[Mutant, list[str]], broken: tuple[str, ...]) -> str | None:
    """Tests that catch nothing may be weak, or we may have failed to reach them."""
    if not any(sound.values()):
        return "No test passes with a right scorer." if broken else "No tests were found."
    if not any(name == "score" for right in sound for name, _ in right.asked):
        return "No test asked for a score from the scorer that I could replace."
    return "No test that passes with a right scorer looks at a score." if broken else None


class Failed(BaseException):
    """We need to know only that a property fails. Hypothesis does not shrink this."""


@contextmanager
def seeded_and_unshrunk(test: Any, number: int = 0) -> Iterator[None]:
    """Inside the block, a property raises `Failed` at its first failure. It is left as it was."""
    test = getattr(test, "__func__", test)
    with ExitStack() as changes:
        if is_hypothesis_test(test):  # With the clock stopped, no deadline depends on the machine.
            changes.enter_context(patch("time.perf_counter", lambda: 0.0))
        if hasattr(test, "hypothesis"):  # A state machine has no inner test.
            changes.enter_context(patch.dict(vars(test)))
            changes.enter_context(patch.object(test.hypothesis, "inner_test", until_it_fails(test)))
            seed(number)(test)
        yield


def until_it_fails(test: Any) -> Callable[..., Any]:
    inner = test.hypothesis.inner_test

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

    def run(mutant: Mutant, decisive: Collection[str]) -> dict[str, str]:
        outcomes = {}
        for name in decisive or named:
            outcomes[name] = failure(*named[name], partial(score_with, mutant))
            if decisive and is_a_catch(outcomes[name]):
                break
        return outcomes

    result = grade(run, validation, by_test=by_test)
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
