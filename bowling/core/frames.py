"""What a frame is, what it earns, and the recursion that splits rolls into frames.

A frame's `size` is the number of balls that are its own. Its `points` are what it earns, or None
while it waits for a ball. Everything here trusts its input: `validate` has seen it first.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

PINS, FRAMES = 10, 10
Rolls = tuple[int, ...]


@dataclass(frozen=True)
class Strike:
    """All the pins with one ball. The next two balls are its bonus."""

    bonus: Rolls = ()
    size = 1

    @cached_property
    def points(self) -> int | None:
        return PINS + sum(self.bonus) if len(self.bonus) == 2 else None


@dataclass(frozen=True)
class Spare:
    """All the pins with two balls. The next ball is its bonus."""

    first: int
    second: int
    bonus: Rolls = ()
    size = 2

    @cached_property
    def points(self) -> int | None:
        return PINS + sum(self.bonus) if self.bonus else None


@dataclass(frozen=True)
class Open:
    """Two balls, and pins still standing. No bonus."""

    first: int
    second: int
    size = 2

    @cached_property
    def points(self) -> int:
        return self.first + self.second


@dataclass(frozen=True)
class Unfinished:
    """A frame that still lacks its own second ball."""

    first: int
    size, points = 1, None


Frame = Strike | Spare | Open | Unfinished


@lru_cache(maxsize=2048)
def first_frame(balls: Rolls) -> Frame:
    """The frame that these balls begin with. Three balls are always enough to tell.

    The function is pure and frames never change,
    so the cache can build each distinct frame just once.

    >>> first_frame((7, 3, 9))
    Spare(first=7, second=3, bonus=(9,))
    """
    if balls[0] == PINS:
        return Strike(bonus=balls[1:3])
    if len(balls) == 1:
        return Unfinished(balls[0])
    if balls[0] + balls[1] == PINS:
        return Spare(balls[0], balls[1], bonus=balls[2:3])
    return Open(balls[0], balls[1])


def split(rolls: Rolls, frames_left: int = FRAMES) -> tuple[Frame, ...]:
    """Take one frame off the front, and split the rest in the same way.

    We count the frames, so the tenth is no special case:
    its fill balls are simply its bonus.

    >>> split((10, 7, 2, 4))
    (Strike(bonus=(7, 2)), Open(first=7, second=2), Unfinished(first=4))
    """
    if frames_left == 0 or not rolls:
        return ()
    frame = first_frame(rolls[:3])
    return (frame, *split(rolls[frame.size :], frames_left - 1))
