"""The rules of a game as a value, and what they say about one frame."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bowling.core.limits import problem_of
from bowling.core.values import RulesBase, plain_int
from bowling.errors.quoting import as_call

Rolls = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Rules(RulesBase):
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

    @property
    def most_balls(self) -> int:
        """No game has more balls than this: 21 in ten-pin."""
        return (self.frames - 1) * self.balls + self.reach

    @cached_property
    def problem(self) -> str | None:
        """Why these rules cannot be played, or None if they can."""
        return problem_of(self, first_frame)

    @cached_property
    def without_house_rule(self) -> "Rules":
        return replace(self, earns=None)

    __hash__ = RulesBase.__hash__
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
class AnyFrame(ABC):
    """What every kind of frame can tell."""

    rules: Rules = field(default=TEN_PIN, kw_only=True, repr=False, compare=False)

    @property
    def points(self: Any) -> int | None:
        return points_of(self)

    @property
    @abstractmethod
    def balls(self) -> Rolls:
        """The frame's own balls, without those that it borrows."""

    @property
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
    # `second` is None only under rules with one ball a frame.
    # It is typed `Any`, so that `first + second` passes a type checker.
    second: int | Any = None
    third: int | None = None
    bonus = Rolls()
    waits_for = 0

    @property
    def balls(self) -> Rolls:
        if self.third is not None:
            return (self.first, self.second, self.third)
        return (self.first,) if self.second is None else (self.first, self.second)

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


def first_frame(rolls: Rolls, rules: Rules = TEN_PIN) -> Frame:
    """The frame that these rolls begin with.

    >>> first_frame((7, 3, 9)), first_frame((7,))
    (Spare(first=7, second=3, bonus=(9,)), Unfinished(first=7))
    """
    own = rolls[: rules.balls]
    if is_strike(own[0], rules):
        return Strike(borrow(rules.strike_bonus, rolls[1:], rules), rules=rules)
    if sum(own[:2]) == rules.pins:
        return Spare(own[0], own[1], borrow(rules.spare_bonus, rolls[2:], rules), rules=rules)
    if len(own) < rules.balls:
        return Unfinished(*own, rules=rules)
    return Open(*own, rules=rules)


def is_strike(first_ball: int, rules: Rules) -> bool:
    """A strike is all the pins with one ball. In no-tap, fewer pins are enough.

    >>> is_strike(10, TEN_PIN), is_strike(9, TEN_PIN), is_strike(9, Rules(no_tap=9))
    (True, False, True)
    """
    return (rules.no_tap or rules.pins) <= first_ball <= rules.pins


def borrow(count: int, later: Rolls, rules: Rules) -> Rolls:
    """A bonus is the next few balls. In no-tap, each counts as it does in its own frame.

    >>> borrow(2, (9, 0, 9), TEN_PIN), borrow(3, (9, 0, 9), Rules(no_tap=9))
    ((9, 0), (10, 0, 9))
    """
    balls = tuple(later[:count])
    if rules.no_tap is None or not balls:
        return balls
    frame = first_frame(balls[: rules.balls], rules)
    return frame.balls + borrow(count - frame.size, balls[frame.size :], rules)
