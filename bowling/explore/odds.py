"""The exact chances of each final score, and so of winning. Nothing is sampled."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from returns.result import Failure, Result, Success

from bowling.core.frames import Rolls
from bowling.core.scoring import best_total, totals
from bowling.core.validation import validate
from bowling.errors import BowlingError
from bowling.explore.bowler import BadModel, Bowler, next_ball
from bowling.explore.counting import Futures, futures
from bowling.notation.marks import placed
from bowling.play.match import Match, Player
from bowling.show.markup import tag, text
from bowling.show.records import Records

Bowlers = Bowler | Mapping[str, Bowler]  # One model for all, or one for each name.

SCORES = range(best_total(()) + 1)


class ScoreChance(NamedTuple):
    score: int
    chance: float


class Distribution(Records[ScoreChance]):
    """The chance of each score from 0 to 300, at that index."""

    @property
    def mean(self) -> float:
        return sum(score * chance for score, chance in self)

    def __str__(self) -> str:
        so_far = list(accumulate(chance for _, chance in self))
        low, high = (next(n for n in SCORES if so_far[n] >= share) for share in (0.05, 0.95))
        return (
            f"Final score: mean {self.mean:.1f}, and at least 9 games in 10 from {low} to {high}."
        )

    def _repr_html_(self) -> str:
        return tag("p", text(self))


class Odds(NamedTuple):
    """A player's chance to win outright, and to share first place, after so many balls."""

    ball: int
    name: str
    win: float
    tie: float


def final_scores(bowler: Bowler, rolls: Iterable[int] = ()) -> Result[Distribution, BowlingError]:
    """How a bowler's game may end, from the start or from the rolls so far.

    >>> round(final_scores(Bowler.uniform()).unwrap().mean, 4)
    91.4127
    """
    if not isinstance(bowler, Bowler):
        return Failure(BadModel("Give a Bowler. If you have a Result of one, unwrap it."))
    return validate(rolls).map(lambda legal: distribution(bowler, legal))


def match_odds(match: Match, bowlers: Bowlers) -> Result[Records[Odds], BowlingError]:
    """Each player's chance to win or tie, as the match stands."""
    return models(match, bowlers).map(lambda each: Records(odds(match.players, each)))


def odds_by_ball(match: Match, bowlers: Bowlers) -> Result[Records[Odds], BowlingError]:
    """The odds before the first ball, and after each ball in the order of play."""
    return models(match, bowlers).map(
        lambda each: Records(one for players in replay(match) for one in odds(players, each))
    )


@lru_cache(maxsize=16)
def futures_of(bowler: Bowler) -> Futures:
    return futures(lambda at, pins: next_ball(bowler, at)[pins])


@lru_cache(maxsize=256)
def distribution(bowler: Bowler, rolls: Rolls) -> Distribution:
    """The settled frames are certain, so only the balls after them go to the recursion."""
    settled = totals(rolls)
    unsettled = tuple(pins for at, pins in placed(rolls) if at.frame > len(settled))
    to_come, so_far = futures_of(bowler)(len(settled) + 1, unsettled), max(settled, default=0)
    return Distribution(ScoreChance(n, float(to_come.get(n - so_far, 0))) for n in SCORES)


def odds(players: tuple[Player, ...], bowlers: list[Bowler]) -> list[Odds]:
    """A player wins with a score if all the others are below it. Players are independent."""
    each = [distribution(bowler, p.rolls) for p, bowler in zip(players, bowlers, strict=True)]
    below = [list(accumulate((chance for _, chance in one), initial=0.0)) for one in each]
    balls = sum(len(player.rolls) for player in players)

    def none_reach(me: int, margin: int) -> float:
        others = below[:me] + below[me + 1 :]
        return sum(chance * prod(other[n + margin] for other in others) for n, chance in each[me])

    def odds_of(me: int) -> Odds:
        win, win_or_tie = none_reach(me, 0), none_reach(me, 1)
        return Odds(balls, players[me].name, win, win_or_tie - win)

    return list(map(odds_of, range(len(players))))


def replay(match: Match) -> Iterable[tuple[Player, ...]]:
    """The players at the start and after each ball: frame by frame, in their order."""
    players = tuple(Player(player.name) for player in match.players)
    order = sorted((at.frame, n) for n, p in enumerate(match.players) for at, _ in placed(p.rolls))
    yield players
    for _, n in order:
        name, rolls = players[n].name, match.players[n].rolls[: len(players[n].rolls) + 1]
        players = (*players[:n], Player(name, rolls), *players[n + 1 :])
        yield players


def models(match: Match, bowlers: Bowlers) -> Result[list[Bowler], BowlingError]:
    """The model of each player, in their order."""
    if not isinstance(match, Match):
        return Failure(BadModel("Give a Match. If you have a Result of one, unwrap it."))
    found = []
    for player in match.players:
        bowler = bowlers.get(player.name) if isinstance(bowlers, Mapping) else bowlers
        if not isinstance(bowler, Bowler):
            return Failure(BadModel(f"There is no Bowler for {player.name!r}."))
        found.append(bowler)
    return Match.resume({p.name: p.rolls for p in match.players}).bind(lambda _: Success(found))
