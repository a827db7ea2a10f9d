"""Which rules can be played. The limits keep every search over a game's futures short."""

from collections.abc import Callable, Iterator
from typing import Any

from returns.pipeline import is_successful
from returns.result import safe

from bowling.core.values import is_whole
from bowling.errors.quoting import brief, raised

ALLOWED = {
    "pins": range(1, 21),
    "frames": range(1, 31),
    "balls": range(1, 4),
    "strike_bonus": range(5),
    "spare_bonus": range(5),
}
LARGEST_SIZE = 2_000_000
POINTS = range(1001)


def problem_of(rules: Any, first_frame: Callable[..., Any]) -> str | None:
    """Why these rules cannot be played, or None if they can.

    rules.py imports this file, so this file cannot import `Rules` or `first_frame`.

    >>> from bowling.core.rules import Rules, first_frame
    >>> problem_of(Rules(earns=lambda frame: None), first_frame)
    'In these rules, what Open(first=0, second=0) earns must be a whole number from 0 to 1000, ...'
    """
    return bad_numbers(rules) or bad_house_rule(rules, first_frame)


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


def bad_house_rule(rules: Any, first_frame: Callable[..., Any]) -> str | None:
    """Try a house rule on every frame now, so that it cannot fail in the middle of a game.

    >>> from bowling.core.rules import Rules, first_frame
    >>> bad_house_rule(Rules(earns=lambda frame: frame.size), first_frame) is None
    True
    """

    def standing_after(rolls: tuple[int, ...]) -> int:
        if not rolls:
            return int(rules.pins)
        frame = first_frame(rolls, rules)
        is_unfinished = frame.waits_for and frame.pins_left
        return int(frame.pins_left) if is_unfinished else standing_after(rolls[frame.size :])

    def frames_from(rolls: tuple[int, ...]) -> Iterator[object]:
        """Every frame that begins with these rolls, with every bonus that it can have."""
        if rolls and not (frame := first_frame(rolls, rules)).waits_for:
            return iter([frame])
        next_balls = range(standing_after(rolls) + 1)
        return (frame for pins in next_balls for frame in frames_from((*rolls, pins)))

    if rules.earns is None:
        return None
    problems = (bad_points(rules.earns, frame) for frame in frames_from(()))
    return next(filter(None, problems), None)


def bad_points(earns: Callable[..., int], frame: object) -> str | None:
    """The complaint about a house rule that gives no sensible points for this frame.

    >>> bad_points(lambda frame: 1 // 0, "X")
    'In these rules, earns(X) raised ZeroDivisionError: ...'
    """
    points = safe(lambda: earns(frame))()
    if is_successful(points):
        return bad_number(f"what {frame} earns", points.unwrap(), POINTS)
    return f"In these rules, earns({frame}) raised {raised(points.failure())}."
