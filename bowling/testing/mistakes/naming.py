"""Name a mistake, but only if the scorer agrees with a known one on many games."""

from collections.abc import Callable, Sequence
from typing import Any

from bowling.core.kinds import Rolls
from bowling.core.rules import TEN_PIN
from bowling.core.scoring import score
from bowling.errors import NotAPinCount, NotEnoughPinsLeft
from bowling.testing.calling.adapters import Adapter, Answer, NoScore, answer
from bowling.testing.checking.cases import bad_games, covering_games, random_games
from bowling.testing.mistakes.catalogue import SCORING, VALIDATION, Mistake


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


def scoring_mistake(scorer: Adapter, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that gets a legal game wrong."""
    games = [wrong_on, *(m.smallest for m in SCORING), *random_games(), *covering_games()[::100]]
    return first_to_agree(scorer, SCORING, games, lambda one, other: one == other)


def validation_mistake(scorer: Adapter, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that accepts a bad game. The number that it gives is no matter."""
    games = [
        wrong_on,
        *(rolls for rolls in bad_games() if scorer.takes(rolls) and has_one_right_refusal(rolls)),
    ]
    return first_to_agree(scorer, VALIDATION, games, lambda one, other: True)


def has_one_right_refusal(rolls: Rolls) -> bool:
    """After a bad ball early in the last frame, scorers rightly differ on whether more are due."""
    match score(rolls).failure():
        case NotAPinCount(frame, ball) | NotEnoughPinsLeft(frame, ball):
            return frame < TEN_PIN.frames or ball > TEN_PIN.balls
    return True


def first_to_agree(
    scorer: Adapter,
    known: Sequence[Mistake],
    games: Sequence[Rolls],
    same: Callable[[int, int], bool],
) -> Mistake | None:
    def agrees(mistake: Mistake, rolls: Rolls, actual: Answer) -> bool:
        if isinstance(actual, NoScore):
            return isinstance(answer(mistake.scorer, Indexed(rolls)), NoScore)
        theirs = answer(mistake.scorer, rolls)
        return not isinstance(theirs, NoScore) and same(actual, theirs)

    answers = list(zip(games, scorer.ask(games), strict=True))
    return next((m for m in known if all(agrees(m, *pair) for pair in answers)), None)
