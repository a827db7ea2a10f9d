"""The one way into the core: anything at all goes in, and legal rolls or an error come out."""

from collections.abc import Iterable
from itertools import accumulate, takewhile
from numbers import Integral
from typing import Any

from returns.result import Failure, Result, Success
from toolz import take

from bowling import errors
from bowling.core.frames import Rolls
from bowling.core.position import START, advance_if_legal, position_after

LONGEST_GAME = 21
NOT_IN_BALL_ORDER = (str, bytes, bytearray, set, frozenset, dict)


def validate(source: Iterable[object]) -> Result[Rolls, errors.BowlingError]:
    """The rolls as plain ints, if each ball is legal where it stands. The game need not be over.

    >>> validate([7, 3, 10])
    <Success: (7, 3, 10)>
    >>> validate([7, 4]).failure()
    NotEnoughPinsLeft(frame=1, ball=2, pins=4, standing=3)
    """
    if not is_source(source):
        return Failure(errors.NotRolls(errors.brief(source)))
    values = tuple(take(LONGEST_GAME + 1, source))  # One too many is enough to tell.
    rolls = whole_numbers(values)
    positions: Iterable[object] = accumulate(rolls, advance_if_legal, initial=START)
    good = len(list(takewhile(bool, positions))) - 1  # The balls before the first None.
    return Success(rolls) if good == len(values) else Failure(why_not(rolls[:good], values[good]))


def why_not(rolls: Rolls, value: Any) -> errors.BowlingError:
    """The reason that `value` cannot be the next ball after `rolls`."""
    at = position_after(rolls)
    if not at.legal:
        return errors.GameComplete(at.frame, at.ball, rolls=rolls)
    if is_whole(value) and value >= 0:
        return errors.NotEnoughPinsLeft(at.frame, at.ball, int(value), at.standing, rolls=rolls)
    return errors.NotAPinCount(at.frame, at.ball, errors.brief(value), at.standing, rolls=rolls)


def whole_numbers(values: tuple[Any, ...]) -> Rolls:
    """The values as plain ints, up to the first that is not a whole number.

    Only these may reach a cache, which would take True and 1.0 for 1.
    """
    return values if set(map(type, values)) == {int} else (*map(int, takewhile(is_whole, values)),)


def is_whole(value: object) -> bool:
    """Is it an integer, of Python's or NumPy's? True and False are not."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def is_source(source: object) -> bool:
    """Can balls be taken from it in order? A line of marks or a table cannot."""
    is_flat = getattr(source, "ndim", 1) == 1
    return is_flat and isinstance(source, Iterable) and not isinstance(source, NOT_IN_BALL_ORDER)
