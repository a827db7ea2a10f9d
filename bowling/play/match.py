"""Players who take turns. These records know no rule of scoring: they ask the core."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from returns.iterables import Fold
from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from bowling.core.inputs import is_source, problem_with_rules
from bowling.core.position import Position, start
from bowling.core.questions import roll, running_totals
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.validation import validate
from bowling.errors import BadPlayers, BowlingError
from bowling.errors.quoting import brief, is_not, printable, width
from bowling.notation.parser import read_written
from bowling.notation.writer import Written
from bowling.play.game import Bowled, written
from bowling.show.card import HasCard
from bowling.show.layout import Card, lay_out

RollsOrLine = Iterable[int] | str
MOST_PLAYERS = 100
LONGEST_NAME = 100


@dataclass(frozen=True, repr=False)
class Player(Bowled):
    """A name and a game so far. Players come from a `Match`, which has checked both.

    >>> red = Player("Red", (7, 2, 10))
    >>> red.total_at(1), red.total_at(2)
    (<Some: 9>, <Nothing>)
    """

    name: str
    rolls: Rolls = ()

    def total_at(self, frame: int) -> Maybe[int]:
        """The running total at a frame, counted from 1, once that frame is settled."""
        totals = running_totals(self.rolls, rules=self.rules).value_or(())
        settled = dict(enumerate(totals, start=1))
        return Maybe.from_optional(settled.get(frame))

    def _card(self) -> Card:
        return [lay_out(written(self), self.name)]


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

    def __post_init__(self) -> None:
        if not is_source(self.players):
            raise TypeError(
                is_not(brief(self.players), "a sequence of players", "Use Match.start.")
            )
        object.__setattr__(self, "players", tuple(self.players))

    @staticmethod
    def start(*names: str, rules: Rules = TEN_PIN) -> Result["Match", BowlingError]:
        """A match in which nobody has bowled yet."""
        return match_of([(name, ()) for name in names], rules)

    @staticmethod
    def resume(
        games: Mapping[str, RollsOrLine], *, rules: Rules = TEN_PIN
    ) -> Result["Match", BowlingError]:
        """A match from each player's rolls or line so far, level or not."""
        if not isinstance(games, Mapping):
            advice = "Give each name with its rolls, as in {'Red': [10, 7]}."
            return Failure(BadPlayers(is_not(brief(games), "a dict of games", advice)))
        return match_of(list(games.items()), rules)

    @property
    def current_player(self) -> Maybe[Player]:
        """The first of the players who are furthest behind, until the match is over."""
        bowling = (player for player in self.players if not where_is(player).is_over)
        return Maybe.from_optional(min(bowling, key=lambda p: where_is(p).frame, default=None))

    @property
    def current_frame(self) -> Maybe[int]:
        """The frame of the current player, until the match is over."""
        return self.current_player.map(lambda player: where_is(player).frame)

    @property
    def standings(self) -> Maybe[tuple[Standing, ...]]:
        """The results, best first, once the match is over."""
        if self.current_player != Nothing:
            return Nothing
        scores = {p.name: p.total_at(p.rules.frames).unwrap() for p in self.players}
        ranked = sorted(scores.values(), reverse=True)
        results = (Standing(ranked.index(n) + 1, name, n) for name, n in scores.items())
        return Some(tuple(sorted(results, key=lambda result: result.place)))

    def roll(self, pins: int) -> Result["Match", BowlingError]:
        """The match after the current player bowls one ball."""
        up = who_is_up(self)
        longer = roll(up.rolls, pins, rules=up.rules).alt(lambda error: named(error, up.name))
        return longer.map(lambda rolls: with_player(self, replace(up, rolls=rolls)))

    def _card(self) -> Card:
        return [lay_out(written(player), player.name) for player in self.players]


def where_is(player: Player) -> Position:
    """Where the player's game stands. A game that cannot happen has not begun."""
    return validate(player.rolls, player.rules).map(lambda game: game.at).value_or(start())


def who_is_up(match: Match) -> Player:
    """Who gets the next ball. After the end that is the last player, and the core refuses it."""
    return match.current_player.value_or(match.players[-1])


def with_player(match: Match, after: Player) -> Match:
    """The match with a new record for the player who is up."""
    up = who_is_up(match)
    return Match(tuple(after if player is up else player for player in match.players))


def named(error: BowlingError, name: str) -> BowlingError:
    """The error, with the name of the player whose ball it is about."""
    return replace(error, player=printable(name))


def match_of(games: Sequence[tuple[str, RollsOrLine]], rules: Rules) -> Result[Match, BowlingError]:
    """A match of these names and games, in this order."""
    if error := problem_with_rules(rules):
        return Failure(error)
    if problem := problem_with_names([name for name, _ in games]):
        return Failure(BadPlayers(problem))
    players = [player_of(name, game, rules) for name, game in games]
    return Fold.collect(players, Success(())).map(Match)


def player_of(name: str, game: RollsOrLine, rules: Rules) -> Result[Player, BowlingError]:
    """A player with a legal game, or an error that names the player."""
    if isinstance(game, str):
        legal = read_written(game, rules)
    else:
        legal = validate(game, rules).map(lambda checked: Written(checked.rolls, rules))
    player = legal.map(lambda sheet: Player(name, **sheet._asdict()))
    return player.alt(lambda error: named(error, name))


def problem_with_names(names: Sequence[object]) -> str | None:
    """Why these names cannot make a match. Names that look the same are the same."""
    if not names:
        return "There are no players. A match needs at least one."
    if len(names) > MOST_PLAYERS:
        return f"A match has at most {MOST_PLAYERS} players, not {len(names):,}."
    seen: set[str] = set()
    for number, name in enumerate(names, start=1):
        if not isinstance(name, str):
            return f"Player {number}'s name must be text. " + is_not(brief(name), "text")
        if len(name) > LONGEST_NAME:
            return f"Player {number}'s name is longer than {LONGEST_NAME} characters."
        if not width(shown := printable(name)):
            return f"Player {number}'s name is blank."
        if shown in seen:
            return f"Two players are called {shown}. Give each a name of their own."
        seen.add(shown)
    return None
