"""Legal games from any numbers at all, so that no game is ever made and then thrown away.

A bowler has an aim for each of the 21 boxes of the card. The ball knocks down that many pins, or
all that are standing if those are fewer. Boxes that the game does not need are ignored.
"""

from collections.abc import Sequence

from bowling.core.frames import FRAMES, PINS, Rolls
from bowling.core.position import START, Position, advance
from bowling.core.validation import LONGEST_GAME
from bowling.notation.marks import placed

EVEN = tuple(range(PINS + 1))
STYLES = (  # Each begins with every count in order, so that each can reach every game.
    EVEN + (PINS,) * 4 + (0,) * 2,
    EVEN + (0,) * 30 + (PINS,) * 4,
    EVEN + (PINS,) * 20,
    EVEN + (PINS,) * 100,
)
LAST_FRAME = EVEN + (PINS,) * 8 + (0,) * 2  # Whatever the style, fill balls are common.


def box(at: Position) -> int:
    """The index of the box in which the next ball is written."""
    return 2 * (at.frame - 1) + len(at.balls)


def choices(style: Rolls) -> list[Rolls]:
    """For each box, the aims that a bowler of this style picks from."""
    early = box(Position(FRAMES))
    return [style] * early + [max(style, LAST_FRAME, key=len)] * (LONGEST_GAME - early)


def bowl(aims: Sequence[int], at: Position = START) -> Rolls:
    """The game that these aims give.

    >>> bowl([10, 4, 7, 9] + [0] * 17)[:4]
    (10, 7, 3, 0)
    """
    if not at.legal:
        return ()
    pins = min(aims[box(at)], at.standing)
    return (pins, *bowl(aims, advance(at, pins)))


def aims_of(rolls: Rolls) -> list[int]:
    """Aims from which `bowl` gives this game."""
    written = {box(at): pins for at, pins in placed(rolls)}
    return [written.get(n, 0) for n in range(LONGEST_GAME)]
