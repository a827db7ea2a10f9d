"""Rolls in, answers out. Each public function validates once, then asks a pure helper."""

from collections.abc import Iterable, Iterator
from operator import add

from returns.result import Failure, Result, Success
from toolz import accumulate, take

from bowling.core.frames import FRAMES, Frame, Rolls, split
from bowling.core.position import position_after
from bowling.core.validation import is_source, validate
from bowling.errors import BowlingError, GameIncomplete


def totals(rolls: Rolls) -> tuple[int, ...]:
    """The fold: add up the frames that have their points, keeping the total after each."""
    return tuple(accumulate(add, [f.points for f in split(rolls) if f.points is not None]))


def best_total(rolls: Rolls) -> int:
    """The final total if every ball from here on clears the rack."""
    at = position_after(rolls)
    return best_total((*rolls, at.standing)) if at.legal else totals(rolls)[-1]


def final_total(rolls: Rolls) -> Result[int, BowlingError]:
    """The total after the last frame, if the game has got that far."""
    so_far = totals(rolls)
    return Success(so_far[-1]) if len(so_far) == FRAMES else Failure(incomplete(rolls))


def incomplete(rolls: Rolls) -> BowlingError:
    """The error of a game that stops too soon."""
    at, so_far = position_after(rolls), max(totals(rolls), default=0)
    return GameIncomplete(at.frame, at.ball, so_far, best_total(rolls), rolls=rolls)


def score(rolls: Iterable[int]) -> Result[int, BowlingError]:
    """The total of a finished game.

    >>> score([10] * 12)
    <Success: 300>
    >>> score([10, 7, 2]).failure()
    GameIncomplete(frame=3, ball=1, so_far=28, best=268)
    """
    return validate(rolls).bind(final_total)


def split_frames(rolls: Iterable[int]) -> Result[tuple[Frame, ...], BowlingError]:
    """The frames begun so far.

    >>> split_frames([7, 3, 4])
    <Success: (Spare(first=7, second=3, bonus=(4,)), Unfinished(first=4))>
    """
    return validate(rolls).map(split)


def running_totals(rolls: Iterable[int]) -> Result[tuple[int, ...], BowlingError]:
    """The total after each settled frame.

    >>> running_totals([10, 7, 2, 10])
    <Success: (19, 28)>
    """
    return validate(rolls).map(totals)


def max_score(rolls: Iterable[int]) -> Result[int, BowlingError]:
    """The best total still possible.

    >>> max_score([9, 0])
    <Success: 279>
    """
    return validate(rolls).map(best_total)


def roll(rolls: Iterable[int], pins: int) -> Result[Rolls, BowlingError]:
    """The rolls with one more ball.

    >>> roll([10, 7], 3)
    <Success: (10, 7, 3)>
    >>> roll([10, 7], 4).failure()
    NotEnoughPinsLeft(frame=2, ball=2, pins=4, standing=3)
    """
    return validate(rolls).bind(lambda so_far: validate((*so_far, pins)))


def pins_standing(rolls: Iterable[int]) -> Result[int, BowlingError]:
    """The pins that the next ball faces. There is a next ball only if it could be a miss.

    >>> pins_standing([7])
    <Success: 3>
    >>> pins_standing([10] * 12).failure()
    GameComplete(frame=10, ball=4)
    """
    return roll(rolls, 0).map(lambda longer: position_after(longer[:-1]).standing)


def take_game(source: Iterable[int]) -> Result[Rolls, BowlingError]:
    """One whole game from the source, which gives up no ball more than the game needs.

    >>> balls = iter([10] * 12 + [4, 5])
    >>> take_game(balls).bind(score), list(balls)
    (<Success: 300>, [4, 5])
    """
    return take_rest(iter(source), ()) if is_source(source) else validate(source)


def take_rest(balls: Iterator[int], rolls: Rolls) -> Result[Rolls, BowlingError]:
    """Add one ball after another to the rolls, until the game is over."""
    if not position_after(rolls).legal:
        return Success(rolls)
    match tuple(take(1, balls)):
        case (pins,):
            return roll(rolls, pins).bind(lambda longer: take_rest(balls, longer))
    return Failure(incomplete(rolls))
