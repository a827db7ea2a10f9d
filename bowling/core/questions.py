"""The other questions that can be asked about some rolls. Each uses the steps of `score`."""

from collections.abc import Iterable, Iterator

from returns.result import Failure, Result, Success
from toolz import take

from bowling.core.best import best_total
from bowling.core.inputs import problem_with_input
from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules
from bowling.core.scoring import add_up, frames_of, incomplete
from bowling.core.validation import LegalGame, validate
from bowling.errors import BowlingError, ScoreError


def split_frames(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[Frames, BowlingError]:
    """The frames begun so far.

    >>> split_frames([7, 3, 4])
    <Success: (Spare(first=7, second=3, bonus=(4,)), Unfinished(first=4))>
    >>> split_frames([7, 4]).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    return validate(rolls, rules).map(frames_of)


def running_totals(
    rolls: Iterable[int], *, rules: Rules = TEN_PIN
) -> Result[tuple[int, ...], BowlingError]:
    """The total after each settled frame.

    >>> running_totals([10, 7, 2, 10]), running_totals([10] * 13).failure()
    (<Success: (19, 28)>, GameComplete(frame=10, ball=4))
    """
    return split_frames(rolls, rules=rules).map(add_up)


def max_score(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The best total still possible.

    >>> max_score([9, 0]), max_score([9, 2]).failure()
    (<Success: 279>, NotEnoughPinsLeft(frame=1, ball=2, pins=2, standing=1))
    """
    return validate(rolls, rules).map(lambda game: best_total(game.rolls, rules.frames, rules))


def pins_standing(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The pins that the next ball faces. Fails if the game is over, as even a miss would.

    >>> pins_standing([7]), pins_standing([10] * 12).failure()
    (<Success: 3>, GameComplete(frame=10, ball=4))
    """

    def standing(game: LegalGame) -> Result[int, ScoreError]:
        return validate((*game.rolls, 0), rules).map(lambda _: game.at.standing)

    return validate(rolls, rules).bind(standing)


def roll(rolls: Iterable[int], pins: int, *, rules: Rules = TEN_PIN) -> Result[Rolls, BowlingError]:
    """The rolls with one more ball.

    >>> roll([10, 7], 3), roll([10, 7], 4).failure()
    (<Success: (10, 7, 3)>, NotEnoughPinsLeft(frame=2, ball=2, pins=4, standing=3))
    """
    longer = validate(rolls, rules).bind(lambda game: validate((*game.rolls, pins), rules))
    return longer.map(lambda game: game.rolls)


def take_game(source: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[Rolls, BowlingError]:
    """Read one game, and leave the rest unread.

    >>> balls = iter([10] * 12 + [4, 5])
    >>> len(take_game(balls).unwrap()), take_game(balls).failure()
    (12, GameIncomplete(frame=2, ball=1, so_far=9, best=279))
    """

    def take_rest(game: LegalGame) -> Result[Rolls, ScoreError]:
        if game.at.is_over:
            return Success(game.rolls)
        if one_more := tuple(take(1, balls)):
            return validate(game.rolls + one_more, rules).bind(take_rest)
        return Failure(incomplete(game))

    if error := problem_with_input(source, rules):
        return Failure(error)
    balls: Iterator[int] = iter(source)
    return validate((), rules).bind(take_rest)
