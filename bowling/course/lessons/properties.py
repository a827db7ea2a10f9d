"""5. Property-based testing."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from hypothesis import is_hypothesis_test
from returns.pipeline import is_successful

from bowling.core.rules import Rolls
from bowling.core.scoring import score
from bowling.course.asking import holds
from bowling.course.comparing import ComparedExercise, Typed
from bowling.course.inputs import the_rolls, whole_games
from bowling.course.judging import judged, right
from bowling.course.replaying import fails, replayed
from bowling.course.searching import gives_exactly, without_shrinking
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import short_repr
from bowling.testing.marking.grading.functions import grade_tests
from bowling.testing.marking.grading.stand_ins import Mutant
from bowling.testing.mistakes.catalogue import Mistake

BAD_LUCK = 3  # To miss more mistakes than this is no matter of luck.
MORE_TRIES = 6


@judged("Choose the first ball, and the second follows. Which first balls leave a second?")
def spares(answer: Any, hint: str) -> Feedback:
    return gives_exactly(answer(), [(first, 10 - first) for first in range(10)], "spare", hint)


def scorers_and_games() -> Iterator[tuple[Typed, Rolls]]:
    """A property must be true before it is strong, so the right scorer comes first."""
    for scorer in ("right", "lambda rolls: sum(rolls) - 1", "lambda rolls: 3 * sum(rolls) + 1"):
        yield from ((Typed(scorer), rolls) for rolls in whole_games())


is_in_proportion = ComparedExercise(
    scorers_and_games,
    "Each ball counts for its own frame, and for at most two strikes before it.",
    ask=holds,
    game_in=the_rolls,
)


@judged("Give one game a big bonus, and the other a few more pins in open frames.")
def more_pins_fewer_points(answer: Any, hint: str) -> Feedback:
    """Any two such games will do, and to shrink them takes most of the time of a search."""
    with without_shrinking():
        feedback = compare_the_games(answer(), hint)
    return feedback if feedback.status == "right" else compare_the_games(answer(), hint)


def compare_the_games(games: Any, hint: str) -> Feedback:
    match games:
        case [[*more], [*fewer]]:
            pass
        case other:
            return not_yet(f"It gave {short_repr(other)}. Return two games, each a tuple of rolls.")
    for rolls in (tuple(more), tuple(fewer)):
        if not is_successful(score(rolls)):
            return not_yet(f"{short_repr(rolls)} has no score. {score(rolls).failure()}")
    low, high = score(more).unwrap(), score(fewer).unwrap()
    facts = f"The pins are {sum(more)} and {sum(fewer)}, and the scores are {low} and {high}."
    return right(facts) if sum(more) > sum(fewer) and low < high else not_yet(facts, hint)


@judged("Return a list of functions, without calling them.")
def my_tests(answer: Any, hint: str) -> Feedback:
    tests = answer()
    if not callable(tests) and not (isinstance(tests, list | tuple) and all(map(callable, tests))):
        return not_yet(f"It gave {short_repr(tests)}.", hint)
    tests = tests if isinstance(tests, list | tuple) else [tests]
    grade = grade_tests([replayed(test) for test in tests], validation=False)
    for test in grade.broken:
        return not_yet(f"{test} fails a right scorer.", "Hint: Be true first, and strong second.")
    if grade.problem:
        return not_yet(grade.problem)
    missed = grade.missed if len(grade.missed) > BAD_LUCK else missed_again(grade.missed, tests)
    if not missed:
        return right(f"The tests catch all {len(grade.caught) + len(grade.missed)} mistakes.")
    mistake = min(missed, key=lambda one: sum(one.smallest))
    catcher = f'This game would catch "{mistake.name}": {mistake.smallest}'
    return not_yet(str(grade), catcher, game=mistake.smallest)


def missed_again(missed: Sequence[Mistake], tests: Sequence[Any]) -> Sequence[Mistake]:
    """A good property can miss a rare mistake by bad luck, and that is not the student's fault."""
    properties = list(filter(is_hypothesis_test, tests))
    tries = product(range(1, 1 + MORE_TRIES), properties)
    for seed, test in islice(tries, max(MORE_TRIES, len(properties))):
        if missed and not fails(again := replayed(test, seed), Mutant(is_lenient=True), seed):
            wrong = {one: Mutant(mistake=one, is_lenient=True) for one in missed}
            missed = [one for one in missed if not fails(again, wrong[one], seed)]
    return missed
