"""The judges of the exercises on strategies, tests and proofs. They need Hypothesis."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial, wraps
from itertools import islice, product
from numbers import Real
from typing import Any
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, given, is_hypothesis_test, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException, Unsatisfiable
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test
from returns.pipeline import is_successful

from bowling.core.frames import first_frame
from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import score
from bowling.course.boards import WRONG_BOARDS, recording, telling_steps
from bowling.course.exercises import AS_A_TEST, right
from bowling.course.games import shortest_first, starts
from bowling.learn.advice import as_a_hint
from bowling.learn.causes import what_raised
from bowling.learn.exercises import name_of
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import agree, short_repr
from bowling.marking.mutants import Mutant
from bowling.marking.replays import drawing_once
from bowling.marking.running_tests import (
    ADVICE,
    failure,
    grade_functions,
    score_with,
    seeded_and_unshrunk,
)
from bowling.testing import all_games
from bowling.testing.mistakes import Mistake
from bowling.watching.inspection import signature_of, takes
from bowling.watching.state import nothing
from bowling.watching.tracer import hooked

MOST_DRAWS = 2000
SEARCH = settings(
    settings.get_profile("default"),
    max_examples=MOST_DRAWS,
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
BAD_LUCK = 3  # To miss more mistakes than this is no matter of luck.
MORE_TRIES = 6


class SeenEnough(BaseException):
    """Ends a search. Hypothesis would take an `Exception` for a failing test."""


def gives_exactly(strategy: Any, every: Sequence[Rolls], noun: str, hint: str) -> Feedback:
    """A strategy with so few values is soon exhausted, so we can ask for each one of them."""
    if not isinstance(strategy, st.SearchStrategy):
        return not_yet(f"It gave {short_repr(strategy)}, which is not a strategy.", hint)
    drawn = draws(strategy, every)
    if strangers := [value for value in drawn if not any(agree(value, one) for one in every)]:
        simplest = min(strangers, key=lambda value: (len(short_repr(value)), short_repr(value)))
        advice = "Return a tuple." if isinstance(simplest, list) else hint
        return not_yet(f"It gives {short_repr(simplest)}, which is not a {noun}.", advice)
    if missing := [one for one in every if one not in drawn]:
        return not_yet(f"In {len(drawn):,} draws it never gave {missing[0]}.", hint)
    return right(f"In {len(drawn):,} draws it gave all {len(every)} {noun}s, and nothing else.")


def draws(strategy: st.SearchStrategy[Any], every: Sequence[Rolls]) -> list[Any]:
    """Where Hypothesis cannot exhaust it, we stop once we have plenty and nothing is missing."""
    drawn: list[Any] = []

    @seed(0)
    @SEARCH
    @given(strategy)
    def collect(value: Any) -> None:
        drawn.append(value)
        if len(drawn) % 250 == 0 and all(one in drawn for one in every):
            raise SeenEnough

    with suppress(SeenEnough, Unsatisfiable):
        collect()
    return drawn


@contextmanager
def without_shrinking() -> Iterator[None]:
    """Hypothesis's `find` takes its settings from the profile that is loaded."""
    settings.register_profile("the student's", settings())
    settings.register_profile("no shrinking", settings(phases=[Phase.generate], database=None))
    settings.load_profile("no shrinking")
    try:
        yield
    finally:
        settings.load_profile("the student's")


def replayed(test: Any, seed: int = 0) -> Any:
    """A property as a plain test of the examples that this seed gives it.

    Our time limit watches only the test itself, since it would slow Hypothesis and the scorer.
    """
    if not hasattr(test, "hypothesis") or len(signature_of(test).parameters) != 1:
        return test
    (scorer_name,) = signature_of(test).parameters
    watched, run = hooked(sys.gettrace())(test.hypothesis.inner_test), drawing_once(test, [])

    def replay(scorer: Callable[..., int]) -> None:
        with (
            hooked(None),
            patch.object(test.hypothesis, "inner_test", watched),
            seeded_and_unshrunk(test, nothing, seed),
        ):
            run(**{scorer_name: hooked(None)(scorer)})

    replay.__name__ = test.__name__
    return replay


def fails(test: Any, mutant: Mutant, seed: int = 0) -> bool:
    return bool(failure(test, None, partial(score_with, mutant), seed))


def spares(answer: Any, hint: str) -> Feedback:
    return gives_exactly(answer(), [(first, 10 - first) for first in range(10)], "spare", hint)


def more_pins_fewer_points(answer: Any, hint: str) -> Feedback:
    """Any two such games will do, and to shrink them takes most of the time of a search."""
    with without_shrinking():
        feedback = compare_the_games(answer(), hint)
    return feedback or compare_the_games(answer(), hint)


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


def my_tests(answer: Any, hint: str) -> Feedback:
    tests = answer()
    if not callable(tests) and not (isinstance(tests, list | tuple) and all(map(callable, tests))):
        return not_yet(f"It gave {short_repr(tests)}.", hint)
    tests = tests if isinstance(tests, list | tuple) else [tests]
    for test in tests:
        if fact := wrong_form_of(test):
            return not_yet(f"{name_of(test)} {fact}.", AS_A_TEST)
    grade = grade_functions([replayed(test) for test in tests], validation=False, by_test=False)
    if grade.broken:
        return false_test(grade.broken[0], tests)
    if grade.problem:
        return not_yet(grade.problem.removesuffix(ADVICE).strip(), AS_A_TEST)
    missed = grade.missed if len(grade.missed) > BAD_LUCK else missed_again(grade.missed, tests)
    if not missed:
        return right(f"The tests catch all {len(grade.caught) + len(grade.missed)} mistakes.")
    mistake = min(missed, key=lambda one: sum(one.smallest))
    catcher = f'This game would catch "{mistake.name}": {mistake.smallest}'
    return not_yet(str(grade), catcher, game=mistake.smallest)


def wrong_form_of(test: Any) -> str | None:
    """We run it once, to see what it returns."""
    if inspect.isclass(test):
        return None
    if not takes(test, 1) and not takes(test, 0):
        return f"needs the arguments {', '.join(signature_of(test).parameters)}"
    returned, has_given = [], hasattr(test, "hypothesis")
    inner = test.hypothesis.inner_test if has_given else test

    @wraps(inner)
    def once(*arguments: Any, **keywords: Any) -> None:
        returned.append(inner(*arguments, **keywords))
        raise SeenEnough

    with patch.object(test.hypothesis, "inner_test", once) if has_given else nullcontext():
        fails(test if has_given else once, Mutant(is_lenient=True))
    return next(
        (
            f"returns {one}, which no test runner looks at"
            for one in returned
            if isinstance(one, bool)
        ),
        None,
    )


def false_test(name_and_error: str, tests: Sequence[Any]) -> Feedback:
    """The game is the last that the test gave to the scorer."""
    fact = f"{name_and_error} fails a right scorer."
    for test in (one for one in tests if name_and_error.startswith(f"{name_of(one)} ")):
        scorer = Mutant(is_lenient=True)
        if fails(test, scorer) and scorer.asked:
            rolls = scorer.asked[-1][1]
            game = f"The last game that it tried was {short_repr(rolls)}."
            if is_successful(result := score(rolls)):
                return not_yet(fact, game, "Be true first, and strong second.", game=rolls)
            is_of_balls = all(type(one) is int for one in rolls)
            return not_yet(fact, game, str(result.failure()) if is_of_balls else AS_A_TEST)
    return not_yet(fact, AS_A_TEST)


def missed_again(missed: Sequence[Mistake], tests: Sequence[Any]) -> Sequence[Mistake]:
    """A good property can miss a rare mistake by bad luck, and that is not the student's fault."""
    properties = list(filter(is_hypothesis_test, tests))
    tries = product(range(1, 1 + MORE_TRIES), properties)
    for number, test in islice(tries, max(MORE_TRIES, len(properties))):
        if missed and not fails(again := replayed(test, number), Mutant(is_lenient=True), number):
            wrong = {one: Mutant(mistake=one, is_lenient=True) for one in missed}
            missed = [one for one in missed if not fails(again, wrong[one], number)]
    return missed


def last_frames(answer: Any, hint: str) -> Feedback:
    every = shortest_first(all_games(Rules(pins=3, frames=1)))
    return gives_exactly(answer(), every, "last frame", hint)


def run_machine(machine: Any, examples: int, *phases: Phase) -> None:
    how = settings(SEARCH, max_examples=examples, stateful_step_count=20, phases=phases)
    run_state_machine_as_test(seed(0)(machine), settings=how)


def machine_for(answer: Any, hint: str) -> Feedback:
    steps: list[str] = []
    machine = answer(recording(steps))
    if not (isinstance(machine, type) and issubclass(machine, RuleBasedStateMachine)):
        return not_yet(f"It gave {short_repr(machine)}. Return the machine's class, with no ().")
    try:
        run_machine(machine, 30, Phase.generate, Phase.shrink)
    except HypothesisException:
        raise
    except Exception as error:
        fact = f"Your machine fails a board that is right, with {what_raised(error)}."
        return not_yet(f"{fact} These are the steps:", *steps, hint)
    for board in WRONG_BOARDS:
        with suppress(AssertionError):
            run_machine(answer(board), 150, Phase.generate)
            return not_yet(
                f"Your machine passes a board that {board.__doc__}. These steps would show it:",
                *telling_steps(board),
                as_a_hint("Have a rule for add and one for undo, and compare with a model."),
            )
    return right(f"It passes a right board, and fails all {len(WRONG_BOARDS)} wrong ones.")


@cache
def steps() -> list[Rolls]:
    """Each frame with the two balls after it: all that a step of the induction can see."""
    return shortest_first(rolls[: first_frame(rolls[:3]).size + 2] for rolls in starts(4))


def slack(answer: Any, hint: str) -> Feedback:
    """Any function that makes the proof go through is right."""
    slacks = {pair: answer(*pair) for pair in shortest_first(starts(2))}
    for pair, value in slacks.items():
        said = f"slack{pair} is {short_repr(value)}"
        if not isinstance(value, Real):
            return not_yet(f"{said}. Return a number.")
        if not 2 * pair[0] <= float(value):
            return not_yet(f"The goal does not follow: {said}, but the goal needs {2 * pair[0]}.")
        if not value <= 3 * sum(pair):
            return not_yet(f"The base case fails: {said}, which is more than 3 * {sum(pair)}.")
    for rolls in steps():
        frame, after = first_frame(rolls), rolls[-2:]
        if frame.points + slacks[rolls[:2]] - slacks[after] > 3 * sum(frame.balls):
            return not_yet(
                f"The step fails for the frame {frame.balls} and then {after}: "
                f"{frame.points} + {slacks[rolls[:2]]} - {slacks[after]} is more than "
                f"3 * {sum(frame.balls)}.",
                hint,
                game=rolls,
            )
    return right(f"The goal, the base case and all {len(steps()):,} steps hold. That is a proof.")


JUDGES = {
    judge.__name__: judge
    for judge in (spares, more_pins_fewer_points, my_tests, last_frames, machine_for, slack)
}
