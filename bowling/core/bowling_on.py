"""Go on with a game: one more ball, or balls from a source until the game is over."""

from collections.abc import Iterable, Iterator

from returns.result import Failure, Result, Success
from toolz import take

from bowling.core.game import Game, split_game
from bowling.core.inputs import problem_with_input
from bowling.core.kinds import Rolls
from bowling.core.position import position_of
from bowling.core.rules import TEN_PIN, Rules
from bowling.core.scoring import final_total
from bowling.core.validation import Checked, read_game, refuse
from bowling.errors import BowlingError


def with_ball(game: Game, pins: object) -> Checked:
    """The game with one more ball.

    >>> with_ball(split_game((7,)), 3).unwrap().rolls
    (7, 3)
    >>> with_ball(split_game((7,)), None).failure()
    NotAPinCount(frame=1, ball=2, given='None', standing=3)
    """
    return read_game((*game.rolls, pins), game.rules)


def roll(rolls: Iterable[int], pins: int, *, rules: Rules = TEN_PIN) -> Result[Rolls, BowlingError]:
    """The rolls with one more ball.

    >>> roll([10, 7], 3)
    <Success: (10, 7, 3)>
    >>> roll([10, 7], 4).failure()
    NotEnoughPinsLeft(frame=2, ball=2, pins=4, standing=3)
    """
    longer = read_game(rolls, rules).bind(lambda game: with_ball(game, pins))
    return longer.map(lambda game: game.rolls)


def pins_standing(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The pins that the next ball faces. Fails if the game is over.

    >>> pins_standing([7])
    <Success: 3>
    >>> pins_standing([10] * 12).failure()
    GameComplete(frame=10, ball=4)
    """
    return read_game(rolls, rules).bind(not_over).map(lambda game: position_of(game).standing)


def not_over(game: Game) -> Checked:
    """The game, if it has a next ball.

    >>> not_over(split_game((7,))).unwrap().rolls, not_over(split_game((0,) * 20)).failure()
    ((7,), GameComplete(frame=10, ball=3))
    """
    return refuse(game, ball=None) if position_of(game).is_over else Success(game)


def take_game(source: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[Rolls, BowlingError]:
    """Read one game, and leave the rest unread.

    >>> balls = iter([10] * 12 + [4, 5])
    >>> len(take_game(balls).unwrap()), list(balls)
    (12, [4, 5])
    >>> take_game([4, 5]).failure()
    GameIncomplete(frame=2, ball=1, so_far=9, best=279)
    """
    if error := problem_with_input(source, rules):
        return Failure(error)
    return take_rest(split_game((), rules), iter(source))


def take_rest(game: Game, balls: Iterator[int]) -> Result[Rolls, BowlingError]:
    """Add one ball after another to the game, until it is over or the balls run out.

    >>> take_rest(split_game((7,), Rules(frames=1)), iter([2, 5]))
    <Success: (7, 2)>
    """
    if position_of(game).is_over:
        return Success(game.rolls)
    match tuple(take(1, balls)):
        case (pins,):
            return with_ball(game, pins).bind(lambda longer: take_rest(longer, balls))
    return final_total(game).map(lambda _: game.rolls)
