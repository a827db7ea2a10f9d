"""The rounds of a grading, and its result."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from bowling.core.rules import TEN_PIN, Rules
from bowling.show.markup import Report, pre
from bowling.testing.marking.grading.stand_ins import Mutant
from bowling.testing.mistakes.catalogue import Mistake
from bowling.testing.mistakes.derived import mistakes_under

# Run the tests with a mutant. For each test: why it failed, or "" if it passed.
# The run may stop at the first failure among the tests that are named.
Run = Callable[[Mutant, Collection[str]], Mapping[str, str]]

STRICT = (Mutant(), Mutant(refuses_late=True))
LENIENT = (Mutant(is_lenient=True),)
OWN_HABITS, OWN_SCORER = Mutant(defers="bad games"), Mutant(defers="all games")
NO_TEST_FITS = "The tests pass their own scorer, but I could not put another in its place."


class NoVerdict(str):
    """Why a test ended without saying anything about the scorer, as with a health check."""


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
) -> Grade:
    """There is more than one right scorer. Each test is judged beside the first that it passes."""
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

    def is_caught(mistake: Mistake) -> bool:
        for right, tests in sound.items():
            wrong = replace(right, mistake=mistake)
            if tests and wrong.differs_from(right):
                outcomes = run(wrong, tests)
                if any(is_a_catch(outcomes.get(test, "")) for test in tests):
                    return True
        return False

    mistakes = mistakes_under(rules, validation)
    caught = tuple(filter(is_caught, mistakes))
    missed = tuple(mistake for mistake in mistakes if mistake not in caught)
    broken = tuple(f"{test} ({why})" for test, why in failures.items())
    problem = NO_TEST_FITS if unused else problem_with(sound, broken)
    return Grade(caught, missed, broken, None if caught else problem, unused)


def is_a_catch(outcome: str) -> bool:
    return bool(outcome) and not isinstance(outcome, NoVerdict)


def problem_with(sound: Mapping[Mutant, list[str]], broken: tuple[str, ...]) -> str | None:
    """Tests that catch nothing may be weak, or we may have failed to reach them."""
    if not any(sound.values()):
        return "No test passes with a right scorer." if broken else "No tests were found."
    if not any(name == "score" for right in sound for name, _ in right.asked):
        return "No test asked for a score from the scorer that I could replace."
    return "No test that passes with a right scorer looks at a score." if broken else None
