"""The fold that checks the balls: a game that can happen, or the first ball that cannot."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import islice, takewhile
from numbers import Integral
from typing import Any, NamedTuple, SupportsInt, TypeGuard

from returns.maybe import Maybe
from returns.result import Failure, Result, Success

from bowling.core.position import Position, advance, start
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


class Game(NamedTuple):
    """Legal rolls, and where they lead. The game need not be over."""

    rolls: Rolls
    at: Position
    rules: Rules


def check_ball(at: Position | None, pins: int, rules: Rules = TEN_PIN) -> Position | None:
    """The step of the fold. After an illegal ball there is no position, and it stays so.

    >>> check_ball(start(), 7).standing, check_ball(start(), 11), check_ball(None, 7)
    (3, None, None)
    """
    return advance(at, pins, rules) if at and pins in at.legal else None


def validate(rolls: Rolls, rules: Rules = TEN_PIN) -> Result[Game, ScoreError]:
    """The game, if it can happen.

    If it cannot, then either it was wrong before its last ball, or that ball is to blame.
    `bind` makes the choice, because it passes an earlier failure on untouched.

    >>> validate((7, 4, 10)).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    before: Position | None = start(rules)
    if at := reduce(rules.remembered(check_ball), rolls, before):
        return Success(Game(rolls, at, rules))
    return validate(rolls[:-1], rules).bind(lambda so_far: refuse(so_far, rolls[-1]))


def refuse(game: Game, ball: object) -> Result[Any, ScoreError]:
    """The failure that says why this cannot be the next ball of the game.

    >>> refuse(validate((10,) * 12).unwrap(), 4).failure()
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
    return Failure(replace(error, rolls=rolls, rules=rules))


def read_game(source: Iterable[object], rules: Rules = TEN_PIN) -> Result[Game, ScoreError]:
    """`validate` for values from outside, which may be anything at all.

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
    return tuple(islice(source, rules.most_balls + 1))


def whole_numbers(values: tuple[Any, ...]) -> Rolls:
    """The values as plain ints, up to the first that is not a whole number.

    Only plain ints may reach a memory, which would take True and 1.0 for 1.

    >>> whole_numbers((7, 3, True, 4))
    (7, 3)
    """
    if set(map(type, values)) == {int}:
        return values
    return tuple(map(int, takewhile(is_whole, values)))


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    """Is it an integer, of Python's or NumPy's? True and False are not.

    >>> is_whole(7), is_whole(7.0), is_whole(True)
    (True, False, False)
    """
    return isinstance(value, Integral) and not isinstance(value, bool)
