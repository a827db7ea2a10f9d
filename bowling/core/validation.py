"""Validate: a game that can happen, or the first ball that cannot."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

from returns.result import Failure, Result, Success

from bowling.core.game import Game, split_game
from bowling.core.inputs import is_whole, problem_with_input, take_values, whole_numbers
from bowling.core.kinds import Frames, Rolls
from bowling.core.position import position_of
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BowlingError, GameComplete, NotAPinCount, NotEnoughPinsLeft
from bowling.errors.quoting import brief

Checked = Result[Game, BowlingError]


def validate(rolls: Rolls, rules: Rules = TEN_PIN) -> Checked:
    """The game, if it can happen. It need not be over.

    If it cannot, then either it was wrong before its last ball, or that ball is to blame.
    `bind` makes the choice, because it passes an earlier failure on untouched.

    >>> validate((7, 3)).unwrap().frames
    (Spare(first=7, second=3, bonus=()),)
    >>> validate((7, 4, 10)).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    game = split_game(rolls, rules)
    if every_frame_can_happen(game) and has_no_ball_left_over(game):
        return Success(game)
    return validate(rolls[:-1], rules).bind(lambda so_far: refuse(so_far, rolls[-1]))


def every_frame_can_happen(game: Game) -> bool:
    """The fill balls count as frames too.

    >>> every_frame_can_happen(split_game((7, 3))), every_frame_can_happen(split_game((7, 4)))
    (True, False)
    """
    return all(map(attrgetter("can_happen"), game.frames + game.fill))


def has_no_ball_left_over(game: Game) -> bool:
    """A ball after the last frame is allowed only if some frame borrows it.

    >>> has_no_ball_left_over(split_game((10,) * 12)), has_no_ball_left_over(split_game((10,) * 13))
    (True, False)
    """
    return not game.fill or borrows(game.frames, sum([frame.size for frame in game.fill]))


def borrows(frames: Frames, balls: int) -> bool:
    """Does the bonus of some frame reach this many balls past the end of the frames?

    >>> frames = split_game((10, 7, 3, 4)).frames
    >>> borrows(frames[:2], 1), borrows(frames[:2], 2)
    (True, False)
    """
    if not frames:
        return False
    last = frames[-1]
    return len(last.bonus) >= balls or borrows(frames[:-1], last.size + balls)


def refuse(game: Game, ball: object) -> Checked:
    """The failure that says why this cannot be the next ball of the game.

    >>> refuse(split_game((7,)), 4).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    >>> refuse(split_game((10,) * 12), 4).failure()
    GameComplete(frame=10, ball=4)
    """
    at = position_of(game)
    error: BowlingError
    if at.is_over:
        error = GameComplete(at.frame, at.ball)
    elif is_whole(ball) and int(ball) >= 0:
        error = NotEnoughPinsLeft(at.frame, at.ball, int(ball), at.standing)
    else:
        error = NotAPinCount(at.frame, at.ball, brief(ball), at.standing)
    return Failure(replace(error, rolls=game.rolls, rules=game.rules))


def read_game(source: Iterable[object], rules: Rules = TEN_PIN) -> Checked:
    """`validate` for values from outside, which may be anything at all.

    >>> read_game([7, 3]).unwrap().rolls
    (7, 3)
    >>> read_game([7, "3"]).failure()
    NotAPinCount(frame=1, ball=2, given="'3'", standing=3)
    """
    if error := problem_with_input(source, rules):
        return Failure(error)
    values = take_values(source, rules)
    rolls = whole_numbers(values)
    if len(rolls) == len(values):
        return validate(rolls, rules)
    return validate(rolls, rules).bind(lambda so_far: refuse(so_far, values[len(rolls)]))
