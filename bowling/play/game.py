"""One game as an immutable record. It knows no rule: it asks the core."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from returns.converters import result_to_maybe
from returns.maybe import Maybe
from returns.result import Result

from bowling.core.inputs import is_source, problem_with_rules, take_values
from bowling.core.questions import roll, split_frames
from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BowlingError
from bowling.notation.parser import read_written
from bowling.notation.writer import Written
from bowling.show.card import HasCard
from bowling.show.layout import Card, lay_out


class HasRolls(HasCard):
    rolls: Rolls  # A game and a player each make this a field, at their own place.


@dataclass(frozen=True, kw_only=True, repr=False)
class Bowled(HasRolls):
    """`fouls` and `splits` are indexes of balls. The card shows them, and they change no score."""

    rules: Rules = TEN_PIN
    fouls: tuple[int, ...] = ()
    splits: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        """Keep the rolls as a tuple: a list could change later, and an iterator is read once."""
        if is_source(self.rolls) and not isinstance(self.rolls, tuple):
            rules = TEN_PIN if problem_with_rules(self.rules) else self.rules
            object.__setattr__(self, "rolls", take_values(self.rolls, rules))

    def __iter__(self) -> Iterator[int]:
        """So a game can be given wherever its rolls can."""
        return iter(self.rolls if isinstance(self.rolls, tuple) else (self.rolls,))

    @property
    def frames(self) -> Frames:
        """The frames begun so far. Fill balls are the bonus of the frames that borrow them."""
        return split_frames(self.rolls, rules=self.rules).value_or(())

    def __repr__(self) -> str:
        """The call that builds it, without the keywords that have their defaults."""
        shown = (
            f"{one.name}={getattr(self, one.name)!r}"
            for one in sorted(fields(self), key=lambda one: bool(one.kw_only))
            if not one.kw_only or getattr(self, one.name) != one.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"


def written(game: Bowled) -> Written:
    """The part of a game or a player that a card and a line need."""
    return Written(game.rolls, game.rules, game.fouls, game.splits)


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
