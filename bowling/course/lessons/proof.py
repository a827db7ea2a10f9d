"""12. From testing to proof."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from numbers import Real
from typing import Any

from hypothesis import Phase, seed, settings
from hypothesis.errors import HypothesisException
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from bowling.core.frames import first_frame
from bowling.core.rules import Rolls, Rules
from bowling.course.comparing import ComparedExercise, Typed
from bowling.course.inputs import shortest_first, starts
from bowling.course.judging import judged, right
from bowling.course.lessons.boards import WRONG_BOARDS, recording, telling_steps
from bowling.course.searching import SEARCH, gives_exactly
from bowling.learn.causes import what_raised
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import short_repr
from bowling.testing import all_games


@judged("After a strike or a spare, all three pins stand again. An open frame has no third ball.")
def last_frames(answer: Any, hint: str) -> Feedback:
    every = shortest_first(all_games(Rules(pins=3, frames=1)))
    return gives_exactly(answer(), every, "last frame", hint)


def run_machine(machine: Any, examples: int, *phases: Phase) -> None:
    how = settings(SEARCH, max_examples=examples, stateful_step_count=20, phases=phases)
    run_state_machine_as_test(seed(0)(machine), settings=how)


@judged("Do to your model just what you do to the board. An empty board shows 0.")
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
                "Hint: Have a rule for add and one for undo, and compare with a model after each.",
            )
    return right(f"It passes a right board, and fails all {len(WRONG_BOARDS)} wrong ones.")


def claims_and_rules() -> Iterator[tuple[Typed, Rules]]:
    claims = ("any(rolls)", "len(rolls) > 0", "0 in rolls", "len(rolls) < 5", "rolls != (2,) * 6")
    for pins, frames in ((1, 1), (2, 1), (1, 2), (2, 2), (2, 4)):
        rules = Rules(pins=pins, frames=frames)
        yield from ((Typed(f"lambda rolls: {claim}"), rules) for claim in claims)


first_counterexample = ComparedExercise(
    claims_and_rules, "Go through all_games(rules) in order. Only at the end can you say None."
)


@cache
def steps() -> list[Rolls]:
    """Each frame with the two balls after it: all that a step of the induction can see."""
    return shortest_first(rolls[: first_frame(rolls[:3]).size + 2] for rolls in starts(4))


@judged("The first ball of a game counts once. How often can the second count?")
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
