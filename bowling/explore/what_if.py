"""What a ten-pin game would have scored under other rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

from returns.result import Result

from bowling.core.frames import split
from bowling.core.position import Position, advance
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.core.validation import LegalGame, validate
from bowling.errors import BowlingError, GameIncomplete


@dataclass(frozen=True)
class NeverBowled(GameIncomplete):
    """Under other rules, a frame would have had one more ball."""

    @property
    def sentence(self) -> str:
        return f"Those rules need ball {self.ball} of frame {self.frame}, which was never bowled."


def rescore(rolls: Iterable[int], *, rules: Rules) -> Result[int, BowlingError]:
    """The score of the same frames. It fails if those rules need a ball that was never bowled.

    >>> from bowling import CURRENT_FRAME, DUCKPIN
    >>> rescore([5] * 21, rules=CURRENT_FRAME), rescore([4] * 20, rules=DUCKPIN).failure().ball
    (<Success: 150>, 3)
    """
    return Result.do(
        total
        for empty in validate((), rules)
        for game in validate(rolls, getattr(rolls, "rules", TEN_PIN))
        for total in score(needed(racks_of(game), empty.at), rules=rules).alt(
            partial(cause_for, game)
        )
    )


def cause_for(game: LegalGame, error: BowlingError) -> BowlingError:
    """A game that goes on past the missing ball, or that is over, will never get that ball."""
    if isinstance(error, GameIncomplete) and (game.at.is_over or game.at.frame > error.frame):
        return NeverBowled(**vars(error))
    return error


def racks_of(game: LegalGame) -> list[Rolls]:
    """The balls of each frame as they were bowled, and those at each rack of the fill balls."""
    sizes = (frame.size for frame in split(game.rolls, len(game.rolls), game.rules))
    return [game.rolls[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def needed(racks: Sequence[Rolls], at: Position) -> Rolls:
    """Of the balls at each rack, those that the rules need. We stop where one is missing."""
    if at.is_over or not racks or not racks[0]:
        return ()
    pins, rest = racks[0][0], racks[0][1:]
    if pins not in at.legal:
        return (pins,)  # So `score` will say what is wrong with it.
    after = advance(at, pins)
    return (pins, *needed([rest, *racks[1:]] if after.rack else racks[1:], after))
