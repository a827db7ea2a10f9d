"""5. Property-based testing."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from hypothesis import is_hypothesis_test
from returns.pipeline import is_successful

from bowling.core.rules import Rolls
from bowling.core.scoring import score
from bowling.course.comparing import exercise, holds
from bowling.course.inputs import the_rolls, whole_games
from bowling.course.judging import judged, right
from bowling.course.searching import gives_exactly
from bowling.learn.demands import without_the_package
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import shown
from bowling.testing.marking.grading.functions import each_test, failure, grade_tests, score_with
from bowling.testing.marking.grading.stand_ins import StandIn
from bowling.testing.mistakes.catalogue import Mistake

Scorer = Callable[[Rolls], int]

BAD_LUCK = 3  # To miss more mistakes than this is no matter of luck.


@judged(without_the_package)
def spares(answer: Any) -> Feedback:
    hint = "Choose the first ball, and the second follows. Which first balls leave a second?"
    return gives_exactly(answer(), [(first, 10 - first) for first in range(10)], "spare", hint)


def right_scorer(rolls: Rolls) -> int:
    return score(rolls).unwrap()


def one_less_than_the_pins(rolls: Rolls) -> int:
    return sum(rolls) - 1


def one_more_than_three_times_the_pins(rolls: Rolls) -> int:
    return 3 * sum(rolls) + 1


def scorers_and_games() -> Iterator[tuple[Scorer, Rolls]]:
    """A property must be true before it is strong, so the right scorer comes first."""
    for scorer in (right_scorer, one_less_than_the_pins, one_more_than_three_times_the_pins):
        yield from ((scorer, rolls) for rolls in whole_games())


@exercise(
    scorers_and_games,
    "Each ball counts for its own frame, and for at most two strikes before it.",
    demands=[without_the_package],
    ask=holds,
    game_in=the_rolls,
)
def is_in_proportion(scorer: Scorer, rolls: Rolls) -> bool:
    return scorer is right_scorer


@judged()
def more_pins_fewer_points(answer: Any) -> Feedback:
    hint = "Hint: Give one game a big bonus, and the other a few more pins in open frames."
    match answer():
        case [[*more], [*fewer]]:
            pass
        case other:
            return not_yet(f"It gave {shown(other)}. Return two games, each a tuple of rolls.")
    for rolls in (tuple(more), tuple(fewer)):
        if not is_successful(score(rolls)):
            return not_yet(f"{shown(rolls)} has no score. {score(rolls).failure()}")
    low, high = score(more).unwrap(), score(fewer).unwrap()
    facts = f"{sum(more)} pins score {low}, and {sum(fewer)} pins score {high}."
    return right(facts) if sum(more) > sum(fewer) and low < high else not_yet(facts, hint)


@judged()
def my_tests(answer: Any) -> Feedback:
    tests = answer()
    if not callable(tests) and not (isinstance(tests, list | tuple) and all(map(callable, tests))):
        return not_yet(f"It gave {shown(tests)}. Return a list of functions, without calling them.")
    grade = grade_tests(tests, validation=False)
    for test in grade.broken:
        return not_yet(f"{test} fails a right scorer.", "Hint: Be true first, and strong second.")
    if grade.problem:
        return not_yet(grade.problem)
    missed = sorted(grade.missed, key=lambda mistake: sum(mistake.smallest))
    for mistake in missed:
        if len(missed) > BAD_LUCK or not is_caught_with_another_seed(mistake, tests):
            catcher = f'This game would catch "{mistake.name}": {mistake.smallest}'
            return not_yet(str(grade), catcher, game=mistake.smallest)
    return right(f"The tests catch all {len(grade.caught) + len(missed)} mistakes.")


def is_caught_with_another_seed(mistake: Mistake, tests: Any) -> bool:
    """A good property can miss a rare mistake by bad luck, and that is not the student's fault."""

    def fails(test: Any, stand_in: StandIn, seed: int) -> bool:
        return bool(failure(test, None, partial(score_with, stand_in), seed))

    wrong, good = StandIn(mistake=mistake, is_lenient=True), StandIn(is_lenient=True)
    properties = [test for _, test, _ in each_test([tests]) if is_hypothesis_test(test)]
    tries = product(range(1, 9), properties)
    return any(fails(test, wrong, seed) and not fails(test, good, seed) for seed, test in tries)
