"""One game as an immutable record. It knows no rule: it asks the core."""

from dataclasses import dataclass

from returns.converters import result_to_maybe
from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import roll, score
from bowling.errors import BowlingError
from bowling.notation.remarks import read_written
from bowling.play.bowled import Bowled, written
from bowling.show.layout import Card, lay_out


@dataclass(frozen=True, repr=False)
class BowlingGame(Bowled):
    """A game so far. Rolling a ball gives the next game, and leaves this one as it was.

    >>> BowlingGame().roll(7).bind(lambda game: game.roll(3))
    <Success: BowlingGame(rolls=(7, 3))>
    >>> BowlingGame((7, 3)).score(), BowlingGame((10,) * 12).score()
    (<Nothing>, <Some: 300>)
    """

    rolls: Rolls = ()

    @staticmethod
    def from_line(text: str, *, rules: Rules = TEN_PIN) -> Result["BowlingGame", BowlingError]:
        """The game that a line of marks records, with its fouls and splits.

        >>> BowlingGame.from_line("(8)/ F9")
        <Success: BowlingGame(rolls=(8, 2, 0, 9), fouls=(2,), splits=(0,))>
        """
        return read_written(text, rules).map(lambda game: BowlingGame(**game._asdict()))

    def roll(self, pins: int) -> Result["BowlingGame", BowlingError]:
        """The game after one more ball."""
        return roll(self.rolls, pins, rules=self.rules).map(
            lambda rolls: BowlingGame(rolls, rules=self.rules, fouls=self.fouls, splits=self.splits)
        )

    def score(self) -> Maybe[int]:
        """The total, once the game is over."""
        return result_to_maybe(score(self.rolls, rules=self.rules))

    def _card(self) -> Card:
        return [lay_out(written(self))]
