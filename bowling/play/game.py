"""One game as an immutable record. It knows no rule: it asks the core."""

from dataclasses import dataclass

from returns.converters import result_to_maybe
from returns.maybe import Maybe
from returns.result import Result

from bowling.core.frames import Rolls
from bowling.core.scoring import roll, score
from bowling.errors import BowlingError
from bowling.show.card import HasCard
from bowling.show.layout import Card, lay_out


@dataclass(frozen=True)
class BowlingGame(HasCard):
    """A game so far. Rolling a ball gives the next game, and leaves this one as it was.

    >>> BowlingGame().roll(7).bind(lambda game: game.roll(3))
    <Success: BowlingGame(rolls=(7, 3))>
    >>> BowlingGame((7, 3)).score(), BowlingGame((10,) * 12).score()
    (<Nothing>, <Some: 300>)
    """

    rolls: Rolls = ()

    def roll(self, pins: int) -> Result["BowlingGame", BowlingError]:
        """The game after one more ball."""
        return roll(self.rolls, pins).map(BowlingGame)

    def score(self) -> Maybe[int]:
        """The total, once the game is over."""
        return result_to_maybe(score(self.rolls))

    def _card(self) -> Card:
        return [lay_out("", self.rolls)]
