"""The fold that checks the balls: a game that can happen, or the first ball that cannot."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, islice, takewhile
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Failure, Result, Success

from bowling.core.limits import is_whole
from bowling.core.position import Position, start
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.errors import (
    BadRules,
    GameComplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    NotRolls,
    ScoreError,
)
from bowling.errors.quoting import brief, is_not

# Python can loop over each of these, but what comes out is not one ball after another.
NOT_IN_BALL_ORDER = (str, bytes, bytearray, set, frozenset, dict, Result, Maybe)
ONLY_INT = frozenset([int])


class LegalGame(NamedTuple):
    """Legal rolls, and where they lead. The game need not be over."""

    rolls: Rolls
    at: Position
    rules: Rules


def check_ball(at: Position | None, pins: int, rules: Rules | None = None) -> Position | None:
    """The step of the fold. After an illegal ball there is no position, and it stays so.

    A position has its own rules. Give `rules` only to go on under other ones.

    >>> check_ball(start(), 7).standing, check_ball(start(), 11), check_ball(None, 7)
    (3, None, None)
    """
    if at is None:
        return None
    if rules is not None:
        return check_ball(replace(at, rules=rules), pins)
    return at.after.get(pins)


def validate(rolls: Iterable[object], rules: Rules = TEN_PIN) -> Result[LegalGame, ScoreError]:
    """The game, if it can happen. If it cannot, the first ball that is left over is to blame.

    >>> validate((7, 4, 10)).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    >>> validate([7, "3"]).failure()
    NotAPinCount(frame=1, ball=2, given="'3'", standing=3)
    """
    if error := problem_with_input(rolls, rules):
        return Failure(error)
    given = take_values(rolls, rules)
    balls = whole_numbers(given)
    steps: Iterable[Position | None] = accumulate(balls, check_ball, initial=start(rules))
    positions = list(filter(None, steps))  # The start, and one for each good ball.
    game = LegalGame(balls[: len(positions) - 1], positions[-1], rules)
    left_over = given[len(game.rolls) :]
    return Failure(why_illegal(game, left_over[0])) if left_over else Success(game)


def why_illegal(game: LegalGame, ball: object) -> ScoreError:
    """The error that says why this cannot be the next ball of the game.

    >>> why_illegal(validate((10,) * 12).unwrap(), 4)
    GameComplete(frame=10, ball=4)
    """
    rolls, at, rules = game
    error: ScoreError
    if at.is_over:
        error = GameComplete(at.frame, at.ball)
    elif is_whole(ball) and int(ball) >= 0:
        error = NotEnoughPinsLeft(at.frame, at.ball, int(ball), at.standing)
    else:
        error = NotAPinCount(at.frame, at.ball, brief(ball), at.standing)
    return replace(error, rolls=rolls, rules=rules)


def problem_with_input(source: object, rules: Rules) -> BadRules | NotRolls | None:
    """The error of a call that cannot even begin.

    >>> problem_with_input([7, 3], TEN_PIN), problem_with_input("7/", TEN_PIN)
    (None, NotRolls(given="'7/'"))
    """
    return problem_with_rules(rules) or (None if is_source(source) else NotRolls(brief(source)))


def problem_with_rules(rules: object) -> BadRules | None:
    """The error of rules that cannot be played, or that are not rules.

    >>> problem_with_rules("duckpin")
    BadRules(reason="'duckpin' is not a set of rules. Give DUCKPIN, or Rules(pins=5).")
    """
    if not isinstance(rules, Rules):
        return BadRules(is_not(brief(rules), "a set of rules", "Give DUCKPIN, or Rules(pins=5)."))
    return BadRules(rules.problem) if rules.problem else None


def is_source(source: object) -> bool:
    """Can items be taken from it in order? Not from a line of marks, a table or a `Result`.

    >>> is_source(iter([7, 3])), is_source({7, 3})
    (True, False)
    """
    if isinstance(source, (tuple, list)):
        return True
    is_flat = getattr(source, "ndim", 1) == 1
    return is_flat and isinstance(source, Iterable) and not isinstance(source, NOT_IN_BALL_ORDER)


def take_values(source: Iterable[object], rules: Rules) -> tuple[object, ...]:
    """The values of a source, which may be endless. One ball too many is enough to refuse it.

    >>> len(take_values(range(10**100), TEN_PIN))
    22
    """
    most = rules.most_balls + 1
    return tuple(source[:most] if isinstance(source, (tuple, list)) else islice(source, most))


def whole_numbers(values: tuple[Any, ...]) -> Rolls:
    """The values as plain ints, up to the first that is not a whole number.

    To a dict such as `at.after`, True and 1.0 would be the same as 1.

    >>> whole_numbers((7, 3, True, 4))
    (7, 3)
    """
    if ONLY_INT.issuperset(map(type, values)):
        return values
    return tuple(map(int, takewhile(is_whole, values)))
