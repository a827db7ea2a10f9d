"""Players who take turns. These records know no rule of scoring: they ask the core."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from returns.iterables import Fold
from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from bowling.core.frames import FRAMES, Frame, Rolls
from bowling.core.position import START, Position, position_after
from bowling.core.scoring import running_totals, split_frames
from bowling.core.validation import validate
from bowling.errors import BadPlayers, BowlingError
from bowling.errors.quoting import brief, printable, width
from bowling.show.card import HasCard
from bowling.show.layout import Card, lay_out

MOST_PLAYERS = 100
LONGEST_NAME = 100


@dataclass(frozen=True)
class Player(HasCard):
    """A name and a game so far. Players come from a `Match`, which has checked both.

    >>> red = Player("Red", (7, 2, 10))
    >>> red.total_at(1), red.total_at(2)
    (<Some: 9>, <Nothing>)
    """

    name: str
    rolls: Rolls = ()

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The frames begun so far. The tenth holds its fill balls as its bonus."""
        return split_frames(self.rolls).value_or(())

    def total_at(self, frame: int) -> Maybe[int]:
        """The running total at a frame from 1 to 10, once that frame is settled."""
        settled = dict(enumerate(running_totals(self.rolls).value_or(()), start=1))
        return Maybe.from_optional(settled.get(frame))

    def _card(self) -> Card:
        return [lay_out(self.name, self.rolls)]


class Standing(NamedTuple):
    """A player's result. Players who tie share a place."""

    place: int
    name: str
    score: int


@dataclass(frozen=True)
class Match(HasCard):
    """One or more players. Whose turn it is follows from their rolls, so it is never stored.

    >>> match = Match.start("Red", "Blue").bind(lambda match: match.roll(10)).unwrap()
    >>> match.current_player, match.current_frame
    (<Some: Player(name='Blue', rolls=())>, <Some: 1>)
    """

    players: tuple[Player, ...]

    @staticmethod
    def start(*names: str) -> Result["Match", BowlingError]:
        """A match in which nobody has bowled yet."""
        return seat([(name, ()) for name in names])

    @staticmethod
    def resume(games: Mapping[str, Iterable[int]]) -> Result["Match", BowlingError]:
        """A match from each player's rolls so far, level or not."""
        if not isinstance(games, Mapping):
            return Failure(BadPlayers("Give each name with its rolls, as in {'Red': [10, 7]}."))
        return seat(list(games.items()))

    @property
    def current_player(self) -> Maybe[Player]:
        """The first of the players who are furthest behind, until the match is over."""
        bowling = (player for player in self.players if position_of(player).legal)
        return Maybe.from_optional(min(bowling, key=lambda p: position_of(p).frame, default=None))

    @property
    def current_frame(self) -> Maybe[int]:
        """The frame of the current player, until the match is over."""
        return self.current_player.map(lambda player: position_of(player).frame)

    @property
    def standings(self) -> Maybe[tuple[Standing, ...]]:
        """The results, best first, once the match is over."""
        if self.current_player != Nothing:
            return Nothing
        scores = {player.name: player.total_at(FRAMES).unwrap() for player in self.players}
        ranked = sorted(scores.values(), reverse=True)
        results = (Standing(ranked.index(n) + 1, name, n) for name, n in scores.items())
        return Some(tuple(sorted(results, key=lambda result: result.place)))

    def roll(self, pins: int) -> Result["Match", BowlingError]:
        """The match after the current player bowls one ball."""
        up = self.current_player.value_or(self.players[-1])  # After the end, the core says no.
        return checked(up.name, (*up.rolls, pins)).map(
            lambda after: Match(tuple(after if player is up else player for player in self.players))
        )

    def _card(self) -> Card:
        return [lay_out(player.name, player.rolls) for player in self.players]


def position_of(player: Player) -> Position:
    """Where the player's game stands."""
    return validate(player.rolls).map(position_after).value_or(START)


def checked(name: str, rolls: Iterable[int]) -> Result[Player, BowlingError]:
    """A player with legal rolls, or an error that names the player."""
    player = validate(rolls).map(lambda legal: Player(name, legal))
    return player.alt(lambda error: replace(error, player=printable(name)))


def seat(games: Sequence[tuple[str, Iterable[int]]]) -> Result[Match, BowlingError]:
    """A match of these names and rolls, in this order."""
    if problem := trouble_with([name for name, _ in games]):
        return Failure(BadPlayers(problem))
    return Fold.collect([checked(*game) for game in games], Success(())).map(Match)


def trouble_with(names: Sequence[object]) -> str | None:
    """Why these names cannot make a match. Names that look the same are the same."""
    if not names:
        return "There are no players. A match needs at least one."
    if len(names) > MOST_PLAYERS:
        return f"A match has at most {MOST_PLAYERS} players, not {len(names):,}."
    seen: set[str] = set()
    for number, name in enumerate(names, start=1):
        if not isinstance(name, str):
            return f"Player {number}'s name must be text, not {brief(name)}."
        if len(name) > LONGEST_NAME:
            return f"Player {number}'s name is longer than {LONGEST_NAME} characters."
        if not width(shown := printable(name)):
            return f"Player {number}'s name is blank."
        if shown in seen:
            return f"Two players are called {shown}. Give each a name of their own."
        seen.add(shown)
    return None
