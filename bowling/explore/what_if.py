"""What a ten-pin game would have scored under other rules."""

from collections.abc import Iterable, Sequence

from returns.result import Result

from bowling.core.frames import split
from bowling.core.position import Position, advance
from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import score
from bowling.core.validation import validate
from bowling.errors import BowlingError


def rescore(rolls: Iterable[int], *, rules: Rules) -> Result[int, BowlingError]:
    """The score of the same frames. It fails if those rules need a ball that was never bowled.

    >>> from bowling import CURRENT_FRAME, DUCKPIN
    >>> rescore([5] * 21, rules=CURRENT_FRAME), rescore([4] * 20, rules=DUCKPIN).failure().ball
    (<Success: 150>, 3)
    """
    return Result.do(
        total
        for empty in validate((), rules)
        for game in validate(rolls)
        for total in score(needed(racks_of(game.rolls), empty.at), rules=rules)
    )


def racks_of(rolls: Rolls) -> list[Rolls]:
    """The balls of each ten-pin frame, and those at each rack of the fill balls."""
    return [frame.balls for frame in split(rolls, frames_left=len(rolls))]


def needed(racks: Sequence[Rolls], at: Position) -> Rolls:
    """Of the balls at each rack, those that the rules need. We stop where one is missing."""
    if at.is_over or not racks or not racks[0]:
        return ()
    pins, rest = racks[0][0], racks[0][1:]
    if pins not in at.legal:
        return (pins,)  # So `score` will say what is wrong with it.
    after = advance(at, pins)
    return (pins, *needed([rest, *racks[1:]] if after.rack else racks[1:], after))
