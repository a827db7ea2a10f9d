"""`score`, and the folds that add frames up."""

from collections.abc import Iterable
from functools import partial, reduce
from itertools import takewhile
from operator import add

from returns.result import Failure, Result, Success
from toolz.curried import accumulate, map, pipe

from bowling.core.best import best_total
from bowling.core.frames import split
from bowling.core.rules import TEN_PIN, Frame, Frames, Rolls, Rules
from bowling.core.validation import LegalGame, validate
from bowling.errors import GameIncomplete, ScoreError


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
