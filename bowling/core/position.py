"""Where a game stands between two balls, and so which ball is legal next."""

from functools import lru_cache, reduce
from typing import NamedTuple

from bowling.core.frames import FRAMES, PINS, Rolls, Unfinished, first_frame


class Position(NamedTuple):
    """The number of the frame being bowled, and the balls bowled in it so far."""

    frame: int = 1
    balls: Rolls = ()

    @property
    def ball(self) -> int:
        """The number of the next ball within its frame."""
        return len(self.balls) + 1

    @property
    def standing(self) -> int:
        """The pins that the next ball faces. A cleared rack is set up again."""
        return PINS - sum(self.balls) % PINS

    @property
    def legal(self) -> range:
        """The counts that the next ball may have: none, once the last frame has its points."""
        is_over = self.balls and first_frame(self.balls).points is not None
        return range(0 if is_over else self.standing + 1)


START = Position()


@lru_cache(maxsize=2048)
def advance(position: Position, pins: int) -> Position:
    """The position after one more ball. The last frame is never left: it keeps its fill balls.

    >>> advance(START, 7), advance(START, 10)
    (Position(frame=1, balls=(7,)), Position(frame=2, balls=()))
    """
    balls = (*position.balls, pins)
    if position.frame == FRAMES or isinstance(first_frame(balls), Unfinished):
        return Position(position.frame, balls)
    return Position(position.frame + 1)


def position_after(rolls: Rolls) -> Position:
    """Fold legal rolls into the position that they lead to."""
    return reduce(advance, rolls, START)


@lru_cache(maxsize=2048)
def advance_if_legal(position: Position, pins: int) -> Position | None:
    """The position after one more ball, or None if that ball cannot be bowled."""
    return advance(position, pins) if pins in position.legal else None
