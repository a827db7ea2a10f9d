"""Turn the check around: which of the known mistakes do somebody's tests catch?"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bowling.core.rules import TEN_PIN, Rules
from bowling.errors.quoting import printable
from bowling.marking.mutants import Mutant, mistakes_under
from bowling.show.markup import Report, pre, table
from bowling.show.records import in_columns
from bowling.testing.mistakes import Mistake

# Run the tests with a mutant. For each test: why it failed, or "" if it passed.
# The run may stop at the first failure among the tests that are named.
Run = Callable[[Mutant, Collection[str]], Mapping[str, str]]

STRICT = (Mutant(), Mutant(refuses_late=True))
LENIENT = (Mutant(is_lenient=True),)
OWN_HABITS, OWN_SCORER = Mutant(defers="bad games"), Mutant(defers="all games")
NO_TEST_FITS = "The tests pass their own scorer, but I could not put another in its place."
NO_TABLE = "This grade does not record which test catches which mistake."


class NoVerdict(str):
    """Why a test ended without saying anything about the scorer, as with a health check."""


class Skipped(NoVerdict):
    """The outcome of a test that did not run, or that is expected to fail."""


class ByTest(Report, dict[str, tuple[Mistake, ...]]):
    """A row for each mistake, and a numbered column for each test that counts."""

    remarks: tuple[str, ...] = ()  # About tests that do not count, or that cannot work.

    def __init__(
        self,
        catches: Iterable[Any] = (),
        mistakes: tuple[Mistake, ...] = (),
        remarks: tuple[str, ...] = (),
    ) -> None:
        super().__init__(catches)
        self.mistakes, self.remarks = mistakes, remarks

    def _not_needed(self) -> set[str]:
        """Tests that could all go at once. Of two that cover each other, the first stays."""
        kept = dict(self)
        last_first = list(self)[::-1]
        for name in sorted(last_first, key=lambda name: len(self[name])):
            by_others = {one for other in kept if other != name for one in kept[other]}
            if by_others.issuperset(kept[name]):
                del kept[name]
        return self.keys() - kept.keys()

    def _tables(self) -> list[list[list[str]]]:
        """The tests, and then the mistakes. Each table begins with its header."""
        numbered, not_needed = list(enumerate(self.items(), start=1)), self._not_needed()
        catchers = {one: [n for n, (_, its) in numbered if one in its] for one in self.mistakes}
        tests = [["Test", "Name", "Catches", "Alone", ""]]
        for number, (name, caught) in numbered:
            alone = sum(catchers[one] == [number] for one in caught)
            remark = "adds nothing to the others" if name in not_needed else ""
            remark = remark if caught else "catches nothing"
            tests.append([str(number), printable(name), str(len(caught)), str(alone), remark])
        mistakes = [["Mistake", *(str(number) for number, _ in numbered), ""]]
        for mistake, numbers in catchers.items():
            marks = ["x" if number in numbers else "." for number, _ in numbered]
            remark = f"only test {numbers[0]}" if len(numbers) == 1 else ""
            mistakes.append([mistake.name, *marks, remark if numbers else "gets through"])
        return [tests, mistakes] if self else []

    def _words(self) -> str:
        """With no test and no remark, the grade was made without a table, as by an old release."""
        return "\n".join(map(printable, self.remarks)) if self or self.remarks else NO_TABLE

    def __str__(self) -> str:
        return "\n\n".join([*map(in_columns, self._tables()), self._words()]).strip()

    def _repr_html_(self) -> str:
        tables = "".join(table(header, rows) for header, *rows in self._tables())
        return tables + (pre(self._words()) if self._words() else "")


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
    skipped: tuple[str, ...] = ()
    returning: tuple[str, ...] = ()  # Tests that return a value, which nothing looks at.

    @property
    def by_test(self) -> ByTest:
        """For each test that counts, the mistakes that it catches. It shows as a table."""
        is_unknown = self.caught and not self.catches
        return ByTest(
            self.catches, self.caught + self.missed, () if is_unknown else self._remarks()
        )

    @property
    def mark(self) -> int | None:
        """The share of the mistakes that are caught, from 0 to 100."""
        total = len(self.caught) + len(self.missed)
        return None if self.problem else round(100 * len(self.caught) / total)

    @property
    def verdict(self) -> str:
        total = len(self.caught) + len(self.missed)
        return self.problem or f"The tests catch {len(self.caught)} of {total} mistakes."

    def _remarks(self) -> tuple[str, ...]:
        kinds = {
            "fails a right scorer, so it is not counted": self.broken,
            "passes, but I cannot use it with my scorers": self.unused,
            "is skipped, so it is not counted": self.skipped,
            "returns a value, which cannot make it fail; use `assert`": self.returning,
        }
        return tuple(f"{kind}: {test}" for kind, tests in kinds.items() for test in tests)

    def __str__(self) -> str:
        missed = [f"gets through: {mistake.name}" for mistake in self.missed if not self.problem]
        return "\n  ".join([self.verdict, *missed, *self._remarks()])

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
    skipped: tuple[str, ...] = ()
    for kind in (*LENIENT * (not validation), *STRICT, OWN_HABITS, OWN_SCORER):
        if sound and (not failures or (kind is OWN_HABITS and not has_a_right_scorer)):
            break
        right = replace(kind, rules=rules)
        outcomes = run(right, ())
        if not sound:
            skipped = tuple(test for test, why in outcomes.items() if isinstance(why, Skipped))
            failures = {test: why for test, why in outcomes.items() if test not in skipped}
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
    problem = NO_TEST_FITS if unused else problem_with(sound, broken, skipped)
    problem = None if caught else problem
    return Grade(caught, missed, broken, problem, unused, tuple(catches), skipped)


def is_a_catch(outcome: str) -> bool:
    return bool(outcome) and not isinstance(outcome, NoVerdict)


def problem_with(
    sound: Mapping[Mutant, list[str]], broken: tuple[str, ...], skipped: tuple[str, ...]
) -> str | None:
    """Tests that catch nothing may be weak, or we may have failed to reach them."""
    if not any(sound.values()) and broken:
        return "No test passes with a right scorer."
    if not any(sound.values()):
        return "Every test is skipped." if skipped else "No tests were found."
    if not any(name == "score" for right in sound for name, _ in right.asked):
        return "No test asked for a score from the scorer that I could replace."
    return "No test that passes with a right scorer looks at a score." if broken else None
