"""The fold that checks the balls: a game that can happen, or the first ball that cannot."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from bowling.core.inputs import problem_with_input, take_balls, with_good_balls
from bowling.core.position import Position, advance, start
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.values import is_whole
from bowling.errors import GameComplete, NotAPinCount, NotEnoughPinsLeft, ScoreError
from bowling.errors.quoting import brief


def check_ball(at: Position, pins: Any) -> Result[Position, ScoreError]:
    """The position after this ball, or the reason why it cannot be bowled.

    >>> check_ball(start(), 7).unwrap().standing, check_ball(start(), 11).failure()
    (3, NotEnoughPinsLeft(frame=1, ball=1, pins=11, standing=10))
    """
    if at.is_over:
        return Failure(GameComplete(at.frame, at.ball))
    if not is_whole(pins) or pins < 0:
        return Failure(NotAPinCount(at.frame, at.ball, brief(pins), at.standing))
    if pins > at.standing:
        return Failure(NotEnoughPinsLeft(at.frame, at.ball, pins, at.standing))
    return Success(advance(at, pins))


def step(so_far: Result[Position, ScoreError], pins: Any) -> Result[Position, ScoreError]:
    """One step of the fold. After the first bad ball, `bind` skips the rest.

    >>> step(Failure("an earlier ball was bad"), 7)
    <Failure: an earlier ball was bad>
    """
    return so_far.bind(lambda at: check_ball(at, pins))


def check_balls(rolls: Rolls, rules: Rules = TEN_PIN) -> Result[Position, ScoreError]:
    """Begin at the start of the game, and check one ball after another.

    >>> check_balls((7, 4, 10)).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    return reduce(step, rolls, Result.from_value(start(rules)))


class LegalGame(NamedTuple):
    """Legal rolls, and where they lead. The game need not be over."""

    rolls: Rolls
    at: Position
    rules: Rules


def validate(rolls: Iterable[object], rules: Rules = TEN_PIN) -> Result[LegalGame, ScoreError]:
    """`check_balls` for whatever a caller gives. The game, and an error too, keep the good balls.

    >>> validate([7, 3]).unwrap().rolls, validate([7, "3"]).failure().rolls
    ((7, 3), (7,))
    """
    if error := problem_with_input(rolls, rules):
        return Failure(error)
    balls = take_balls(rolls, rules)
    game = check_balls(balls, rules).map(lambda at: LegalGame(balls, at, rules))
    return game.alt(lambda error: with_good_balls(error, balls, rules))
