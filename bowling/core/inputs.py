"""Values from outside, made into plain whole numbers. No rule of bowling is here."""

from collections.abc import Iterable
from itertools import islice, takewhile
from numbers import Integral
from typing import Any, SupportsInt, TypeGuard

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.kinds import Rolls
from bowling.core.rules import Rules
from bowling.errors import BadRules, BowlingError, NotRolls
from bowling.errors.quoting import brief, is_not

# Python can loop over each of these, but what comes out is not one ball after another.
NOT_IN_BALL_ORDER = (str, bytes, bytearray, set, frozenset, dict, Result, Maybe)


def problem_with_input(source: object, rules: Rules) -> BowlingError | None:
    """The error of a call that cannot even begin.

    >>> problem_with_input([7, 3], Rules()), problem_with_input("7/", Rules())
    (None, NotRolls(given="'7/'"))
    """
    return problem_with_rules(rules) or (None if is_source(source) else NotRolls(brief(source)))


def problem_with_rules(rules: object) -> BadRules | None:
    """The error of rules that cannot be played, or that are not rules.

    >>> problem_with_rules(Rules()), problem_with_rules("duckpin")
    (None, BadRules(reason="'duckpin' is not a set of rules. Give DUCKPIN, or Rules(pins=5)."))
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
    return tuple(islice(source, rules.most_balls + 1))


def whole_numbers(values: tuple[Any, ...]) -> Rolls:
    """The values as plain ints, up to the first that is not a whole number.

    Only plain ints may reach a cache, which would take True and 1.0 for 1.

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
