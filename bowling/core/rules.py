"""The rules of a game, as a value. The defaults are ten-pin."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bowling.core.kinds import Frame


@dataclass(frozen=True, repr=False)
class Rules:
    """A kind of bowling. Give only what differs from ten-pin.

    >>> from bowling import score
    >>> score([5, 5, 5, 5], rules=Rules(pins=5, frames=2))
    <Success: 30>
    >>> score([0, 0], rules=Rules(pins=0))
    <Failure: In these rules, pins must be a whole number from 1 to 20, not 0.>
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
        """The most balls that one frame can need, with its bonus.

        >>> Rules().reach, Rules(strike_bonus=3).reach
        (3, 4)
        """
        spare = 2 + self.spare_bonus if self.balls > 1 else 0
        return max(self.balls, 1 + self.strike_bonus, spare)

    @property
    def most_balls(self) -> int:
        """No game has more balls than this.

        >>> Rules().most_balls, Rules(balls=3).most_balls
        (21, 30)
        """
        return (self.frames - 1) * self.balls + self.reach

    @cached_property
    def problem(self) -> str | None:
        """Why these rules cannot be played, or None if they can.

        >>> Rules().problem, Rules(frames=0).problem
        (None, 'In these rules, frames must be a whole number from 1 to 30, not 0.')
        """
        from bowling.core.limits import problem_with  # It builds frames, and frames need Rules.

        return problem_with(self)

    def __hash__(self) -> int:
        """Equal rules have equal pins. A cache asks for this at every frame, so it is short."""
        return self.pins

    def __repr__(self) -> str:
        given = {field: getattr(self, field.name) for field in fields(self)}
        differences = [
            f"{field.name}={getattr(value, '__name__', None) or repr(value)}"
            for field, value in given.items()
            if value != field.default
        ]
        return f"Rules({', '.join(differences)})"


TEN_PIN = Rules()
