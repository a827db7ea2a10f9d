"""What a game and a player have in common: balls, under some rules, as a sheet shows them."""

from dataclasses import dataclass, fields

from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules
from bowling.core.scoring import split_frames
from bowling.core.validation import is_source, problem_with_rules, take_values
from bowling.notation.writer import Written
from bowling.show.card import HasCard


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
