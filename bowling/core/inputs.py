"""What a caller may give as rolls and as rules, and how much of it an error gives back."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, islice, takewhile
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.position import advance, start
from bowling.core.rules import Rolls, Rules
from bowling.core.values import plain_int
from bowling.errors import BadRules, NotRolls, ScoreError
from bowling.errors.quoting import brief, is_not

# Python can loop over each of these, but what comes out is not one ball after another.
NOT_IN_BALL_ORDER = (str, bytes, bytearray, set, frozenset, dict, Result, Maybe)


def problem_with_input(source: object, rules: Rules) -> BadRules | NotRolls | None:
    """The error of a call that cannot even begin.

    >>> problem_with_input([7, 3], Rules()), problem_with_input("7/", Rules())
    (None, NotRolls(given="'7/'"))
    """
    if hasattr(source, "rules") and source.rules != rules:
        return BadRules("This game has other rules. Give them too, as in rules=game.rules.")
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

    >>> len(take_values(range(10**100), Rules()))
    22
    """
    most = rules.most_balls + 1
    return tuple(source[:most] if isinstance(source, (tuple, list)) else islice(source, most))


def take_balls(source: Iterable[Any], rules: Rules) -> tuple[Any, ...]:
    """Those values, with any kind of integer as a plain int.

    >>> take_balls(iter([7, True, [3]]), Rules())
    (7, True, [3])
    """
    values = take_values(source, rules)
    return values if {int}.issuperset(map(type, values)) else tuple(map(plain_int, values))


def with_good_balls(error: Any, balls: Rolls, rules: Rules) -> ScoreError:
    """The error of a ball, with the rules and with the balls before that one.

    >>> from bowling import NotEnoughPinsLeft
    >>> with_good_balls(NotEnoughPinsLeft(2, 2, 4, 3), (10, 7, 4, 1), Rules()).rolls
    (10, 7)
    """
    positions = accumulate(balls, advance, initial=start(rules))
    good = list(takewhile(lambda at: (at.frame, at.ball) != (error.frame, error.ball), positions))
    with_its_game: ScoreError = replace(error, rolls=balls[: len(good)], rules=rules)
    return with_its_game
