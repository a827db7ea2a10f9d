"""Fold: add up what the frames earn. Each public function validates, and then asks a helper."""

from collections.abc import Iterable
from itertools import accumulate
from typing import cast

from returns.result import Failure, Result, Success

from bowling.core.best import best_total
from bowling.core.game import Game, split_game
from bowling.core.kinds import Frames, Rolls
from bowling.core.position import position_of
from bowling.core.rules import TEN_PIN, Rules
from bowling.core.validation import read_game
from bowling.errors import BowlingError, GameIncomplete


def add_up(game: Game) -> tuple[int, ...]:
    """The total after each frame, up to the first frame that still waits for a ball.

    >>> add_up(split_game((10, 7, 2))), add_up(split_game((10, 7)))
    ((19, 28), ())
    """
    points = [frame.points for frame in game.frames]
    settled = points[: points.index(None)] if None in points else points
    return tuple(accumulate(cast("list[int]", settled)))


def final_total(game: Game) -> Result[int, BowlingError]:
    """The total after the last frame. Fails if the game is not over.

    >>> final_total(split_game((10,) * 12))
    <Success: 300>
    >>> final_total(split_game((10, 7, 2))).failure()
    GameIncomplete(frame=3, ball=1, so_far=28, best=268)
    """
    so_far = add_up(game)
    if len(so_far) == game.rules.frames:
        return Success(so_far[-1])
    at, best = position_of(game), best_total(game)
    total = max(so_far, default=0)
    return Failure(
        GameIncomplete(at.frame, at.ball, total, best, rolls=game.rolls, rules=game.rules)
    )


def totals(rolls: Rolls, rules: Rules = TEN_PIN) -> tuple[int, ...]:
    """The running totals of rolls that are known to be legal.

    >>> totals((10, 7, 2))
    (19, 28)
    """
    return add_up(split_game(rolls, rules))


def score(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The total of a finished game.

    >>> score([10] * 12)
    <Success: 300>
    >>> score([10, 7, 2]).failure()
    GameIncomplete(frame=3, ball=1, so_far=28, best=268)
    """
    return read_game(rolls, rules).bind(final_total)


def split_frames(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[Frames, BowlingError]:
    """The frames begun so far.

    >>> split_frames([7, 3, 4])
    <Success: (Spare(first=7, second=3, bonus=(4,)), Unfinished(first=4))>
    >>> split_frames([7, 4]).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    return read_game(rolls, rules).map(lambda game: game.frames)


def running_totals(
    rolls: Iterable[int], *, rules: Rules = TEN_PIN
) -> Result[tuple[int, ...], BowlingError]:
    """The total after each settled frame.

    >>> running_totals([10, 7, 2, 10])
    <Success: (19, 28)>
    >>> running_totals([10] * 13).failure()
    GameComplete(frame=10, ball=4)
    """
    return read_game(rolls, rules).map(add_up)


def max_score(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The best total still possible.

    >>> max_score([9, 0])
    <Success: 279>
    >>> max_score([9, 2]).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=2, standing=1)
    """
    return read_game(rolls, rules).map(best_total)
