"""Which numbers a rule set may have. The limits keep every search over a game's futures short."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, SupportsInt, TypeGuard, TypeVar

from returns.pipeline import is_successful
from returns.result import safe

from bowling.errors.quoting import brief, raised

T = TypeVar("T")

ALLOWED = {
    "pins": range(1, 21),
    "frames": range(1, 31),
    "balls": range(1, 4),
    "strike_bonus": range(5),
    "spare_bonus": range(5),
}
LARGEST_SIZE = 2_000_000
POINTS = range(1001)


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    """Is it an integer, of Python's or NumPy's? True and False are not.

    >>> is_whole(7), is_whole(7.0), is_whole(True)
    (True, False, False)
    """
    return isinstance(value, Integral) and not isinstance(value, bool)


def plain_int(value: T) -> T | int:
    """Any integer as one of Python's own. Everything else stays as it is.

    >>> from http import HTTPStatus
    >>> plain_int(HTTPStatus.OK), plain_int(True)
    (200, True)
    """
    return int(value) if is_whole(value) else value


def bad_numbers(rules: Any) -> str | None:
    """The first complaint about the numbers of a rule set.

    >>> from bowling import Rules
    >>> bad_numbers(Rules(pins=5)), bad_numbers(Rules(balls=4))
    (None, 'In these rules, balls must be a whole number from 1 to 3, not 4.')
    """
    complaints = (bad_number(name, getattr(rules, name), ALLOWED[name]) for name in ALLOWED)
    return (
        next(filter(None, complaints), None)
        or bad_no_tap(rules.no_tap, rules.pins)
        or bad_size(rules.frames * (rules.pins + 1) ** rules.reach)
    )


def bad_number(name: str, value: object, allowed: range) -> str | None:
    """The complaint about a value that is not one of the allowed whole numbers.

    >>> bad_number("pins", 1, range(1, 3)), bad_number("pins", True, range(1, 3))
    (None, 'In these rules, pins must be a whole number from 1 to 2, not True.')
    """
    if is_whole(value) and int(value) in allowed:
        return None
    wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    return f"In these rules, {name} must be {wanted}, not {brief(value)}."


def bad_no_tap(no_tap: int | None, pins: int) -> str | None:
    """The complaint about a no-tap count that is not below a full rack.

    >>> bad_no_tap(9, 10), bad_no_tap(1, 1)
    (None, 'In these rules, no_tap needs two pins or more.')
    """
    if no_tap is None:
        return None
    if pins == 1:
        return "In these rules, no_tap needs two pins or more."
    return bad_number("no_tap", no_tap, range(1, pins))


def bad_size(size: int) -> str | None:
    """The complaint about rules in which the frames can be bowled in too many ways.

    >>> bad_size(13_310), bad_size(10**7)
    (None, 'These rules are too large: ...')
    """
    if size <= LARGEST_SIZE:
        return None
    return (
        f"These rules are too large: their size is {size:,}, and the limit is {LARGEST_SIZE:,}. "
        "Use fewer pins, fewer frames or a shorter bonus."
    )


def bad_points(earns: Callable[..., int], frame: object) -> str | None:
    """The complaint about a house rule that gives no sensible points for this frame.

    >>> bad_points(lambda frame: 1 // 0, "X")
    'In these rules, earns(X) raised ZeroDivisionError: ...'
    """
    points = safe(lambda: earns(frame))()
    if is_successful(points):
        return bad_number(f"what {frame} earns", points.unwrap(), POINTS)
    return f"In these rules, earns({frame}) raised {raised(points.failure())}."
