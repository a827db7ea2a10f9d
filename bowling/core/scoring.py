"""`score`, and the other questions that can be asked about some rolls."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import takewhile
from operator import add

from returns.result import Failure, Result, Success
from toolz.curried import accumulate, map, pipe, take

from bowling.core.best import best_total
from bowling.core.frames import split
from bowling.core.rules import TEN_PIN, Frame, Frames, Rolls, Rules
from bowling.core.validation import LegalGame, problem_with_input, validate, why_illegal
from bowling.errors import BowlingError, GameIncomplete, ScoreError


def score(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, ScoreError]:
    """The total of a finished game.

    >>> score([10] * 12)
    <Success: 300>
    >>> score([10, 7, 2]).failure()
    GameIncomplete(frame=3, ball=1, so_far=28, best=268)
    """
    game = validate(rolls, rules)  # A fold checks the balls.
    frames = game.bind(all_frames)  # A recursion splits them into frames.
    return frames.map(total_of)  # A fold adds the frames up.


def all_frames(game: LegalGame) -> Result[Frames, ScoreError]:
    """Only a game that is over has all its frames.

    >>> validate((7, 2)).bind(all_frames).failure().so_far
    9
    """
    return Success(frames_of(game)) if game.at.is_over else Failure(incomplete(game))


def frames_of(game: LegalGame) -> Frames:
    """Split a game into as many frames as its rules have.

    >>> validate((10, 7, 2), Rules(frames=1)).map(frames_of)
    <Success: (Strike(bonus=(7, 2)),)>
    """
    return split(game.rolls, game.rules.frames, game.rules)


def total_of(frames: Frames) -> int:
    """Start from 0, and add one frame after another.

    >>> total_of(split((10, 7, 2)))
    28
    """
    return reduce(add_frame, frames, 0)


def add_frame(total: int, frame: Frame) -> int:
    """The step of the fold. A frame that still waits for a ball adds nothing.

    >>> add_frame(100, split((10, 7, 2))[0])
    119
    """
    return total + (frame.points or 0)


# The steps of `add_up`. Each is a function that still waits for its items.
points_of_each = map(lambda frame: frame.points)
until_one_waits = partial(takewhile, lambda points: points is not None)
running_sums = accumulate(add)


def add_up(frames: Frames) -> tuple[int, ...]:
    """The total after each frame, up to the first frame that still waits for a ball.

    >>> add_up(split((10, 7, 2))), add_up(split((10, 7)))
    ((19, 28), ())
    """
    running: tuple[int, ...] = pipe(frames, points_of_each, until_one_waits, running_sums, tuple)
    return running


def totals(rolls: Rolls, rules: Rules = TEN_PIN) -> tuple[int, ...]:
    """The running totals of rolls that are known to be legal.

    >>> totals((10, 7, 2))
    (19, 28)
    """
    return add_up(split(rolls, rules.frames, rules))


def incomplete(game: LegalGame) -> GameIncomplete:
    """The error of a game that needs another ball.

    >>> incomplete(validate((9, 0)).unwrap())
    GameIncomplete(frame=2, ball=1, so_far=9, best=279)
    """
    rolls, at, rules = game
    so_far, best = max(totals(rolls, rules), default=0), best_total(rolls, rules.frames, rules)
    return GameIncomplete(at.frame, at.ball, so_far, best, rolls=rolls, rules=rules)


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
    """The pins that the next ball faces. Fails if the game is over.

    >>> pins_standing([7]), pins_standing([10] * 12).failure()
    (<Success: 3>, GameComplete(frame=10, ball=4))
    """

    def standing(game: LegalGame) -> Result[int, ScoreError]:
        return Failure(why_illegal(game, None)) if game.at.is_over else Success(game.at.standing)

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
