"""Name a mistake, but only if the scorer agrees with a known one on many games."""

from collections.abc import Callable, Sequence
from typing import Any

from bowling.core.rules import TEN_PIN, Rolls
from bowling.errors import NotAPinCount, NotEnoughPinsLeft
from bowling.testing.calling.answers import Answer, NoScore, answer, has_hung
from bowling.testing.marking.examining.scorer_run import ScorerRun
from bowling.testing.mistakes.catalogue import HIDING, SCORING, VALIDATION, Mistake
from bowling.testing.mistakes.lenient_scorers import error_of


class Indexed(list[int]):
    """Rolls for which a slice past the end is an error, as an index past the end is.

    One student writes `sum(rolls[1:3])` and another `rolls[1] + rolls[2]`. With the same mistake,
    one gets a wrong number where the other gets an `IndexError`. This lets us recognise both.
    """

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(place, slice):
            return super().__getitem__(place)
        if (place.stop or 0) > len(self):
            raise IndexError("list index out of range")
        return Indexed(super().__getitem__(place))


def hiding_mistake(given: Answer) -> Mistake | None:
    """Many scorers raise on every game, so this is told by its object and not by its answers."""
    return HIDING if isinstance(given, NoScore) and given.hides_a_method else None


def scoring_mistake(run: ScorerRun, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that gets a legal game wrong."""
    exam, known = run.exam, [mistake for mistake in SCORING if mistake is not HIDING]
    games = [wrong_on, *(m.smallest for m in known), *exam.random, *exam.covering[::100]]
    return first_to_agree(run, known, games, lambda one, other: one == other)


def validation_mistake(run: ScorerRun, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that accepts a bad game. The number that it gives is no matter."""
    games = filter(has_one_right_refusal, filter(run.scorer.takes, run.exam.bad))
    return first_to_agree(run, VALIDATION, [wrong_on, *games], lambda one, other: True)


def has_one_right_refusal(rolls: Rolls) -> bool:
    """After a bad ball early in the last frame, scorers rightly differ on whether more are due."""
    match error_of(rolls):
        case NotAPinCount(frame, ball) | NotEnoughPinsLeft(frame, ball):
            return frame < TEN_PIN.frames or ball > TEN_PIN.balls
    return True


def first_to_agree(
    run: ScorerRun,
    known: Sequence[Mistake],
    games: Sequence[Rolls],
    same: Callable[[int, int], bool],
) -> Mistake | None:
    def agrees(scorer: Callable[..., int], rolls: Rolls, actual: Answer) -> bool:
        if isinstance(actual, NoScore):
            return not has_hung(actual) and isinstance(answer(scorer, Indexed(rolls)), NoScore)
        theirs = answer(scorer, rolls)
        return not isinstance(theirs, NoScore) and same(actual, theirs)

    left = [(one, scorer) for one in known for scorer in (one.scorer, *one.look_alikes)]
    for found in run.all_answers(games):
        left = [(one, scorer) for one, scorer in left if agrees(scorer, *found)]
        if not left:
            return None
    return left[0][0]
