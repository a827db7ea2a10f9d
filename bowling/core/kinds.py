"""The four kinds of frame. Each holds its own balls, and the bonus balls that it borrows."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, cast

from bowling.core.rules import TEN_PIN, Rules

Rolls = tuple[int, ...]


@dataclass(frozen=True)
class AnyFrame:
    """What every kind of frame can tell. A frame never changes, so it keeps its answers."""

    rules: Rules = field(default=TEN_PIN, kw_only=True, repr=False, compare=False)

    if TYPE_CHECKING:  # Each kind of frame has its own answers to these.

        @property
        def balls(self) -> Rolls:
            """The frame's own balls."""

        @property
        def bonus(self) -> Rolls:
            """The balls that it has borrowed so far."""

        @property
        def waits_for(self) -> int:
            """How many more balls it is sure to need."""

    @cached_property
    def size(self) -> int:
        """How many balls are the frame's own.

        >>> Strike(bonus=(7, 2)).size, Open(7, 2).size
        (1, 2)
        """
        return len(self.balls)

    @property
    def pins_left(self) -> int:
        """The pins that still stand.

        >>> Open(7, 2).pins_left, Spare(7, 3).pins_left
        (1, 0)
        """
        return self.rules.pins - sum(self.balls)

    @cached_property
    def can_happen(self) -> bool:
        """No ball knocks down fewer pins than none, or more than stand.

        >>> Open(7, 2).can_happen, Open(7, 4).can_happen, Open(7, -1).can_happen
        (True, False, False)
        """
        return min(self.balls) >= 0 and self.pins_left >= 0

    @cached_property
    def points(self) -> int | None:
        """What the frame earns, or None while it waits for a ball.

        >>> Strike(bonus=(7, 2)).points, Strike(bonus=(7,)).points
        (19, None)
        """
        if self.waits_for:
            return None
        if self.rules.earns:
            return self.rules.earns(cast(Frame, self))
        return sum(self.balls) + sum(self.bonus)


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
    second: int | None = None
    third: int | None = None
    bonus = ()
    waits_for = 0

    @property
    def balls(self) -> Rolls:
        return bowled(self.first, self.second, self.third)

    def __repr__(self) -> str:
        return f"Open({named(self.balls)})"


@dataclass(frozen=True)
class Unfinished(AnyFrame):
    """A frame that still lacks a ball of its own."""

    first: int
    second: int | None = None
    bonus = ()
    waits_for = 1

    @property
    def balls(self) -> Rolls:
        return bowled(self.first, self.second)

    def __repr__(self) -> str:
        return f"Unfinished({named(self.balls)})"


Frame = Strike | Spare | Open | Unfinished
Frames = tuple[Frame, ...]


def bowled(*balls: int | None) -> Rolls:
    """The balls that were really bowled.

    >>> bowled(7, 0, None)
    (7, 0)
    """
    return tuple(pins for pins in balls if pins is not None)


def named(balls: Rolls) -> str:
    """A frame's own balls, as the arguments that build it.

    >>> named((7, 0))
    'first=7, second=0'
    """
    names = ("first", "second", "third")
    return ", ".join(f"{name}={pins!r}" for name, pins in zip(names, balls, strict=False))
