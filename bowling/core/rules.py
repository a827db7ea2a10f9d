"""The rules of a game as a value, and what they say about one frame.

Rules and frames share this file because each needs the other. A frame earns by its rules,
and a house rule is checked by trying it on every frame.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from bowling.core.limits import bad_numbers, bad_points, plain_int
from bowling.core.memory import HasMemory, built_once, frames_by_balls, hash_of_fields
from bowling.errors.quoting import as_call

Rolls = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Rules(HasMemory):
    """A kind of bowling. Give only what differs from ten-pin.

    >>> Rules(pins=5, frames=3), Rules(pins=0).problem
    (Rules(pins=5, frames=3), 'In these rules, pins must be a whole number from 1 to 20, not 0.')
    """

    pins: int = 10  # The pins of a full rack.
    frames: int = 10
    balls: int = 2  # The most balls that are a frame's own.
    strike_bonus: int = 2  # How many balls a strike borrows.
    spare_bonus: int = 1  # How many balls a spare borrows.
    no_tap: int | None = None  # A first ball of this many pins, or more, counts as a strike.
    earns: Callable[["Frame"], int] | None = None  # A house rule for the points of a frame.

    @cached_property
    def reach(self) -> int:
        """The most balls that one frame can need, with its bonus: 3 in ten-pin."""
        spare = 2 + self.spare_bonus if self.balls > 1 else 0
        return max(self.balls, 1 + self.strike_bonus, spare)

    @cached_property
    def most_balls(self) -> int:
        """No game has more balls than this: 21 in ten-pin."""
        return (self.frames - 1) * self.balls + self.reach

    @cached_property
    def problem(self) -> str | None:
        """Why these rules cannot be played, or None if they can."""
        return bad_numbers(self) or bad_house_rule(self)

    @property
    def first_frame(self) -> Callable[[Rolls], "Frame"]:
        """`first_frame`, with these rules filled in."""
        return partial(first_frame, rules=self)

    known_frames = cached_property(lambda rules: frames_by_balls(first_frame, rules))
    __hash__ = hash_of_fields
    __repr__ = as_call


TEN_PIN = Rules()


def points_of(frame: "Frame") -> int | None:
    """What a frame earns, or None while it waits for a ball.

    >>> points_of(Strike(bonus=(7, 2))), points_of(Strike(bonus=(7,)))
    (19, None)
    """
    if frame.waits_for:
        return None
    if frame.rules.earns:
        return plain_int(frame.rules.earns(frame))
    return sum(frame.balls) + sum(frame.bonus)


@dataclass(frozen=True)
class AnyFrame:
    """What every kind of frame can tell. A frame never changes, so it keeps its answers."""

    rules: Rules = field(default=TEN_PIN, kw_only=True, repr=False, compare=False)
    points = cached_property(points_of)

    @property
    @abstractmethod
    def balls(self) -> Rolls:
        """The frame's own balls, without those that it borrows."""

    @cached_property
    def size(self) -> int:
        return len(self.balls)

    @property
    def pins_left(self) -> int:
        return self.rules.pins - sum(self.balls)


@dataclass(frozen=True)
class Strike(AnyFrame):
    """All the pins with one ball. In ten-pin, the next two balls are its bonus."""

    bonus: Rolls = ()

    @property
    def balls(self) -> Rolls:
        return (self.rules.pins,)

    @property
    def waits_for(self) -> int:
        return self.rules.strike_bonus - len(self.bonus)


@dataclass(frozen=True)
class Spare(AnyFrame):
    """All the pins with two balls. In ten-pin, the next ball is its bonus."""

    first: int
    second: int
    bonus: Rolls = ()

    @property
    def balls(self) -> Rolls:
        return (self.first, self.second)

    @property
    def waits_for(self) -> int:
        return self.rules.spare_bonus - len(self.bonus)


@dataclass(frozen=True)
class Open(AnyFrame):
    """All its balls are bowled, with no strike or spare. Ten-pin has no third ball."""

    first: int
    second: int | Any = None  # It is None only if a frame has one ball. `Any` lets people add it.
    third: int | None = None
    bonus = Rolls()
    waits_for = 0

    @property
    def balls(self) -> Rolls:
        return tuple(pins for pins in (self.first, self.second, self.third) if pins is not None)

    __repr__ = as_call


@dataclass(frozen=True)
class Unfinished(AnyFrame):
    """A frame that still lacks a ball of its own."""

    first: int
    second: int | None = None
    bonus = Rolls()
    waits_for = 1

    @property
    def balls(self) -> Rolls:
        return (self.first,) if self.second is None else (self.first, self.second)

    __repr__ = as_call


Frame = Strike | Spare | Open | Unfinished
Frames = tuple[Frame, ...]


@built_once
def first_frame(rolls: Rolls, rules: Rules = TEN_PIN) -> Frame:
    """The frame that these rolls begin with.

    >>> first_frame((7, 3, 9)), first_frame((7,))
    (Spare(first=7, second=3, bonus=(9,)), Unfinished(first=7))
    """
    balls = no_tap_pins(rolls, rules)  # In ten-pin, these are simply the rolls.
    own = balls[: rules.balls]
    if own[0] == rules.pins:  # All the pins with one ball.
        return Strike(bonus=balls[1 : 1 + rules.strike_bonus], rules=rules)
    if sum(own[:2]) == rules.pins:  # All the pins with two balls.
        return Spare(own[0], own[1], bonus=balls[2 : 2 + rules.spare_bonus], rules=rules)
    if len(own) < rules.balls:
        return Unfinished(*own, rules=rules)
    return Open(*own, rules=rules)


def no_tap_pins(rolls: Rolls, rules: Rules) -> Rolls:
    """What each ball counts for. In no-tap, a good first ball at a rack counts as all its pins.

    >>> no_tap_pins((9, 0, 9, 9), Rules(no_tap=9))
    (10, 0, 9, 10)
    """
    if rules.no_tap is None or not rolls:
        return rolls
    before, last = rolls[:-1], rolls[-1]
    is_strike = rules.no_tap <= last < rules.pins and rack_after(before, rules) == ()
    return (*no_tap_pins(before, rules), rules.pins if is_strike else last)


def rack_after(rolls: Rolls, rules: Rules) -> Rolls:
    """The balls already bowled at the pins that stand. Whenever a frame ends, a new rack is set up.

    >>> rack_after((10, 7), TEN_PIN), rack_after((7, 2), TEN_PIN)
    ((7,), ())
    """
    if not rolls:
        return ()
    frame = first_frame(rolls, rules)
    return frame.balls if isinstance(frame, Unfinished) else rack_after(rolls[frame.size :], rules)


def with_each_ball(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The rolls with each ball that can come next.

    >>> with_each_ball((8,), TEN_PIN)
    [(8, 0), (8, 1), (8, 2)]
    """
    standing = rules.pins - sum(rack_after(rolls, rules))
    return [(*rolls, pins) for pins in range(standing + 1)]


def settled_frames(rolls: Rolls, rules: Rules) -> Iterator[Frame]:
    """Every frame that begins with these rolls, with every bonus that it can have.

    >>> list(settled_frames((9,), TEN_PIN))[:2]
    [Open(first=9, second=0), Spare(first=9, second=1, bonus=(0,))]
    """
    if rolls and not (frame := first_frame(rolls, rules)).waits_for:
        return iter([frame])
    return (one for more in with_each_ball(rolls, rules) for one in settled_frames(more, rules))


def bad_house_rule(rules: Rules) -> str | None:
    """Try a house rule on every frame now, so that it cannot fail in the middle of a game.

    >>> bad_house_rule(Rules(earns=lambda frame: None))
    'In these rules, what Open(first=0, second=0) earns must be a whole number from 0 to 1000, ...'
    """
    if rules.earns is None:
        return None
    problems = (bad_points(rules.earns, frame) for frame in settled_frames((), rules))
    return next(filter(None, problems), None)
